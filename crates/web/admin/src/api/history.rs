//! Finished matches with their demos, and the audit log. Both come in pages, newest first.

mod rulings;

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use store::{AuditEntry, MatchPlayer};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use web_site::{Problem, Result};

use crate::app::{App, AppState};
use crate::caller::{Caller, Moderator, Viewer};
use crate::extract::{Path, Query, Search};

pub(super) fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(matches))
        .routes(routes!(rulings::rule, rulings::delete))
        .routes(routes!(demo, rulings::delete_demo))
        .routes(routes!(rulings::keep_demo, rulings::release_demo))
        .routes(routes!(audit_log))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Page {
    /// Lists only entries with a lower id than this.
    pub before: Option<i64>,
    /// How many entries to list: 50 by default, and 500 at most.
    limit: Option<u32>,
}

impl Page {
    pub fn limit(&self) -> u32 {
        self.limit.unwrap_or(50).clamp(1, 500)
    }
}

#[derive(Serialize, ToSchema)]
struct Match {
    id: i64,
    session: String,
    /// The session's name when the match ended.
    session_name: String,
    map: String,
    game_type: String,
    ended_at: i64,
    seconds: i64,
    /// Blue's score, and then red's.
    scores: [i64; 2],
    /// Whether it was cut short, so that nobody won it.
    interrupted: bool,
    /// Blue's name and red's, in a match that a moderator set up.
    team_names: Option<[String; 2]>,
    /// Whether anybody may see it and its demo, at `/matches/ID`.
    is_public: bool,
    /// Whether a moderator has ruled that it does not count.
    is_void: bool,
    has_demo: bool,
    /// Whether its demo is safe from automatic deletion.
    is_demo_kept: bool,
    /// The players, best first, including those who left early. Viewers see no addresses.
    players: Vec<MatchPlayer>,
}

async fn stored_match(app: &App, id: i64) -> Result<store::Match> {
    app.store().match_by_id(id).await?.ok_or_else(|| Problem::not_found("there is no such match"))
}

impl Match {
    fn new(app: &App, played: store::Match, has_demo: bool, caller: &Caller) -> Self {
        let session_name = match played.session_name.trim() {
            "" => {
                app.control.session(&played.session).map_or(played.session.clone(), |it| it.title())
            }
            name => name.into(),
        };
        let shown = |it: MatchPlayer| MatchPlayer { address: caller.may_see(it.address), ..it };
        Self {
            id: played.id,
            session: played.session,
            session_name,
            map: played.map,
            game_type: played.game_type,
            ended_at: played.ended_at,
            seconds: played.seconds,
            scores: [played.blue, played.red],
            interrupted: played.interrupted,
            team_names: played.team_names,
            is_public: played.is_public,
            is_void: played.is_void,
            has_demo,
            is_demo_kept: played.is_demo_kept,
            players: played.players.into_iter().map(shown).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Matches {
    matches: Vec<Match>,
}

/// List finished matches
///
/// A search looks at the names of the session, the map, the teams and the players.
#[utoipa::path(get, path = "/matches", tag = "viewer", params(Search, Page), responses((status = 200, description = "A page of matches", body = Matches)))]
pub(super) async fn matches(
    caller: Viewer,
    State(app): AppState,
    Query(page): Query<Page>,
    Query(search): Query<Search>,
) -> Result<Json<Matches>> {
    let mut matches = Vec::new();
    for played in app.store().matches(search.text()?, page.before, page.limit()).await? {
        let has_demo = app.control.has_demo(&played).await;
        matches.push(Match::new(&app, played, has_demo, &caller));
    }
    Ok(Json(Matches { matches }))
}

/// Download a match's demo
#[utoipa::path(get, path = "/matches/{id}/demo", tag = "viewer", params(("id" = i64, Path)), responses((status = 200, description = "The file", body = String, content_type = "application/octet-stream")))]
pub(super) async fn demo(
    _: Viewer,
    State(app): AppState,
    Path(id): Path<i64>,
    request: Request,
) -> Result<Response> {
    web_site::demos::send(&app.control, &stored_match(&app, id).await?, request).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct AuditLog {
    entries: Vec<AuditEntry>,
}

/// Read the audit log
#[utoipa::path(get, path = "/audit", tag = "moderator", params(Search, Page), responses((status = 200, description = "A page of entries", body = AuditLog)))]
pub(super) async fn audit_log(
    _: Moderator,
    State(app): AppState,
    Query(page): Query<Page>,
    Query(search): Query<Search>,
) -> Result<Json<AuditLog>> {
    Ok(Json(AuditLog {
        entries: app.store().audit_log(search.text()?, page.before, page.limit()).await?,
    }))
}
