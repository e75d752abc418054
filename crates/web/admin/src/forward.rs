//! Makes a cluster's nodes answer as one, by passing a request on to the node that can answer it.

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use cluster::{FromNode, Node, Roster};
use edge::Client;
use web_site::{Problem, Result};

use crate::app::{App, AppState};

/// Has the node that holds a session answer for it. Other requests are answered here, once this
/// node has taken in what the others have changed.
pub(crate) async fn to_right_node(
    State(app): AppState,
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

fn unavailable(message: &str) -> Problem {
    Problem::new(StatusCode::SERVICE_UNAVAILABLE, message)
}
