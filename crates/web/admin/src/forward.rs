//! Makes a cluster's nodes answer as one, by passing a request on to the node that can answer it.

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use bv2_control::{Node, Roster};
use bv2_host::{Client, FromNode};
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
    app.control.catch_up().await;
    if let Some(roster) = app.control.roster()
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
        app.control.catch_up().await;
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
        ["sessions"] if method == Method::POST && app.control.host().nodes().is_draining() => {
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

/// Asks the other nodes in turn for a file that only one of them has.
pub(crate) async fn ask_around(app: &App, request: Request) -> Option<Response> {
    let (head, _) = request.into_parts();
    let client = *head.extensions.get().filter(|_| head.extensions.get::<FromNode>().is_none())?;
    for node in app.control.roster()?.others().filter(|node| node.is_renewing()) {
        let asked =
            node.address.ask(client, Request::from_parts(head.clone(), Body::empty())).await;
        if let Some(response) = asked.ok().filter(|response| response.status().is_success()) {
            return Some(response);
        }
    }
    None
}

fn unavailable(message: &str) -> Problem {
    Problem::new(StatusCode::SERVICE_UNAVAILABLE, message)
}
