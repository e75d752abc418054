//! Makes a cluster's nodes answer as one. A request about a session goes to the node that holds it,
//! and a page about all of them asks each node for its part.

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use cluster::{FromNode, Node, Roster};
use edge::Client;
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};

use crate::error::{Problem, Result};
use crate::{App, api, assets, public};

pub(crate) const PART_PATH: &str = "/node/part";

/// One node's sessions, or all nodes'.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Part {
    pub sessions: Vec<api::Session>,
    pub warnings: Vec<String>,
    pub games: Vec<public::Game>,
}

/// Whether to fill in [`Part::games`], for which every worker is asked.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Games {
    Wanted,
    Unwanted,
}

impl Part {
    async fn own(app: &App, games: Games) -> Self {
        let sessions = app.control.sessions();
        Self {
            sessions: sessions.iter().map(|session| api::Session::new(app, session)).collect(),
            warnings: api::node_warnings(app, &sessions),
            games: if games == Games::Wanted { public::games(app).await } else { Vec::new() },
        }
    }

    pub async fn of_all_nodes(app: &App, games: Games) -> Self {
        let mut whole = Self::own(app, games).await;
        let Some(roster) = app.control.cluster().roster() else { return whole };
        let parts = join_all(roster.others().map(|node| Self::of(node, games))).await;
        for (node, part) in roster.others().zip(parts) {
            let mut part =
                part.unwrap_or_else(|| Self { warnings: vec![silent(node)], ..Self::default() });
            // Their node may have lost its lease, or handed them on, since it answered.
            let is_there = |id: &str| {
                app.control.session(id).is_err()
                    && roster.holder(id).is_none_or(|it| it.id == node.id)
            };
            part.sessions.retain(|session| is_there(&session.id));
            part.games.retain(|game| is_there(&game.id));
            part.games.iter_mut().for_each(|game| game.ipv4 = node.ipv4);
            whole.sessions.extend(part.sessions);
            whole.warnings.extend(part.warnings);
            whole.games.extend(part.games);
        }
        let place = |id: &String| {
            let stored = roster.stored_sessions.iter().position(|stored| stored == id);
            (stored.unwrap_or(usize::MAX), id.clone())
        };
        whole.sessions.sort_by_cached_key(|session| place(&session.id));
        whole.games.sort_by_cached_key(|game| place(&game.id));
        whole.sessions.dedup_by(|one, other| one.id == other.id);
        whole.games.dedup_by(|one, other| one.id == other.id);
        whole
    }

    async fn of(node: &Node, games: Games) -> Option<Self> {
        let query = if games == Games::Wanted { "?games" } else { "" };
        node.fetch(&format!("{PART_PATH}{query}")).await
    }
}

fn silent(node: &Node) -> String {
    let (name, address) = (&node.name, node.address.address);
    format!(
        "The node {name} does not answer at {address}, so its sessions are not shown. If it has \
         died, they start elsewhere within 15 s. If not, check its --node-address and the firewall."
    )
}

pub(crate) async fn part(
    State(app): crate::State,
    from_node: Option<Extension<FromNode>>,
    request: Request,
) -> Response {
    if from_node.is_none() {
        return assets::not_found().await;
    }
    let games = request.uri().query().map_or(Games::Unwanted, |_| Games::Wanted);
    Json(Part::own(&app, games).await).into_response()
}

/// For the API: answers here, with all that other nodes have changed, or has the right node answer.
pub(crate) async fn route(
    State(app): crate::State,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let Some(path) = request.uri().path().strip_prefix("/admin/api/") else {
        return Ok(next.run(request).await);
    };
    let is_change = !request.method().is_safe();
    app.control.cluster().catch_up().await;
    if let Some(roster) = app.control.cluster().roster()
        && request.extensions().get::<FromNode>().is_none()
        && let Some(node) = better_node(&app, &roster, request.method(), path)?
    {
        return node.address.ask(client, request).await.map_err(|why| {
            tracing::warn!("the node {} does not answer: {why}", node.name);
            unavailable("the session's node does not answer; if it has died, try again in 15 s")
        });
    }
    let response = next.run(request).await;
    if is_change && response.status().is_success() {
        app.control.cluster().catch_up().await;
    }
    Ok(response)
}

fn better_node<'a>(
    app: &App,
    roster: &'a Roster,
    method: &Method,
    path: &str,
) -> Result<Option<&'a Node>> {
    match path.split('/').collect::<Vec<_>>()[..] {
        ["sessions"] if method == Method::POST && app.control.cluster().is_draining() => {
            Ok(roster.stand_in())
        }
        ["sessions", id, ..] if app.control.session(id).is_err() => {
            let holder = roster.holder(id).filter(|node| !node.is_this);
            let is_stored = roster.stored_sessions.iter().any(|it| it.eq_ignore_ascii_case(id));
            if holder.is_none() && is_stored {
                return Err(unavailable("the session is between two nodes; try again"));
            }
            Ok(holder)
        }
        _ => Ok(None),
    }
}

/// The first success of the other nodes at a GET, for a file that only one of them has.
pub(crate) async fn ask_around(app: &App, request: Request) -> Option<Response> {
    app.control.cluster().roster()?.ask_around(request).await
}

fn unavailable(message: &str) -> Problem {
    Problem::new(StatusCode::SERVICE_UNAVAILABLE, message)
}
