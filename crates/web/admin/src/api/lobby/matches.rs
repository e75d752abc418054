//! Reviewing and voiding ranked matches.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use serde::{Deserialize, Serialize};
use store::Standing;
use utoipa::{IntoParams, ToSchema};
use web_site::{Problem, Result};

use super::service;
use crate::api::history::Page;
use crate::app::AppState;
use crate::caller::{Moderator, Viewer};
use crate::extract::{Body, Path, Query, Search};

#[derive(Serialize, ToSchema)]
pub(crate) struct RankedMatches {
    /// The title's measures, in order.
    measures: Vec<String>,
    matches: Vec<RankedMatch>,
}

#[derive(Serialize, ToSchema)]
struct RankedMatch {
    id: i64,
    level: String,
    mode: String,
    /// `counted`, `held` or `void`.
    standing: &'static str,
    played_at: i64,
    scores: Vec<RankedScore>,
}

#[derive(Serialize, ToSchema)]
struct RankedScore {
    profile_id: u32,
    name: String,
    /// Each of the title's measures is a field, such as `score` and `combo`.
    #[serde(flatten)]
    points: BTreeMap<String, u32>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Filter {
    /// `counted`, `held` or `void`.
    standing: Option<String>,
}

fn standing(key: &str) -> Result<Standing> {
    Standing::from_key(key).ok_or_else(|| Problem::invalid("a standing is counted, held or void"))
}

/// List a title's ranked matches, newest first
///
/// A search looks at the players' names.
#[utoipa::path(get, path = "/titles/{id}/matches", tag = "viewer", params(("id" = String, Path), Search, Page, Filter), responses((status = 200, description = "The matches", body = RankedMatches)))]
pub(crate) async fn list(
    _: Viewer,
    State(app): AppState,
    Path(title): Path<String>,
    Query(page): Query<Page>,
    Query(search): Query<Search>,
    Query(filter): Query<Filter>,
) -> Result<Json<RankedMatches>> {
    let ranking = &service(&app)?.title(&title)?.rules.ranking;
    let only = filter.standing.as_deref().map(standing).transpose()?;
    let found =
        app.store().ranked_matches(&title, only, search.text()?, page.before, page.limit()).await?;
    let score = |store::RankedScore { profile_id, name, points }| RankedScore {
        profile_id,
        name,
        points: ranking.by_name(points),
    };
    let matches = found.into_iter().map(|(id, played)| RankedMatch {
        id,
        level: ranking
            .position(&played.level)
            .map_or(played.level, |level| ranking.levels[level].name.clone()),
        mode: played.mode,
        standing: played.standing.key(),
        played_at: played.played_at,
        scores: played.scores.into_iter().map(score).collect(),
    });
    Ok(Json(RankedMatches { measures: ranking.measures.clone(), matches: matches.collect() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ruling {
    /// `counted`, `held` or `void`.
    standing: String,
    /// The standing as it was last read. If somebody has changed it since, the answer is 409 `stale`.
    was: Option<String>,
}

/// Count or void a ranked match
#[utoipa::path(put, path = "/titles/{id}/matches/{match}", tag = "moderator", params(("id" = String, Path), ("match" = i64, Path)), request_body = Ruling, responses((status = 204, description = "Ratings follow at once")))]
pub(crate) async fn rule(
    caller: Moderator,
    State(app): AppState,
    Path((title, id)): Path<(String, i64)>,
    Body(ruling): Body<Ruling>,
) -> Result<StatusCode> {
    let service = service(&app)?;
    let was = ruling.was.as_deref().map(standing).transpose()?;
    let now = standing(&ruling.standing)?;
    if service.title(&title)?.set_standing(id, now, was).await? {
        app.public_pages.refresh().await;
        // The ruling holds, so it is entered even if its players cannot be read.
        let page = app.store().ranked_matches(&title, None, "", id.checked_add(1), 1).await;
        let scores = page.into_iter().flatten().flat_map(|(_, played)| played.scores);
        let players: Vec<_> = scores.map(|score| score.name).collect();
        let detail = format!("{title}: match {id} of {} is now {}", players.join(", "), now.key());
        let deed = Deed::new("ruled on a ranked match", detail);
        caller.audit(deed.linked_to(format!("lobby/{title}/matches/{id}"))).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}
