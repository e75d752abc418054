//! Makes a page about all sessions out of one part from each node of a cluster.

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use bv2_control::Control;
use cluster::{FromNode, Node};
use futures_util::future::join_all;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::assets;

/// What a page shows of one session.
pub trait Entry: Serialize + DeserializeOwned {
    /// Returns the session's id.
    fn id(&self) -> &str;

    /// Notes that the session is on another node.
    fn place_on(&mut self, _node: &Node) {}
}

/// What one node has to show, or all nodes together.
#[derive(Debug, Serialize, Deserialize)]
pub struct Part<T> {
    /// An entry for each session.
    pub sessions: Vec<T>,
    /// What an operator should know is wrong.
    pub warnings: Vec<String>,
}

/// Answers other nodes at `path` with this node's part. Nobody else finds anything there.
pub fn offer<T: Entry, F: Future<Output = Part<T>> + Send>(
    path: &str,
    own: impl FnOnce() -> F + Clone + Send + Sync + 'static,
) -> Router {
    let answer = async |from_node: Option<Extension<FromNode>>| match from_node {
        Some(_) => Json(own().await).into_response(),
        None => assets::not_found().await,
    };
    Router::new().route(path, get(answer))
}

/// Adds to this node's part those that the others [`offer`] at `path`, in the sessions' stored order.
pub async fn gather<T: Entry>(control: &Control, path: &str, mut whole: Part<T>) -> Part<T> {
    let Some(roster) = control.cluster().roster() else { return whole };
    let parts = join_all(roster.others().map(|node| node.fetch::<Part<T>>(path))).await;
    for (node, part) in roster.others().zip(parts) {
        let Some(Part { mut sessions, warnings }) = part else {
            whole.warnings.push(silent(node));
            continue;
        };
        // The node may have lost its lease, or handed a session on, since it answered.
        let is_there = |id: &str| {
            control.session(id).is_err() && roster.holder(id).is_none_or(|it| it.id == node.id)
        };
        sessions.retain(|session| is_there(session.id()));
        sessions.iter_mut().for_each(|session| session.place_on(node));
        whole.sessions.extend(sessions);
        whole.warnings.extend(warnings);
    }
    whole.sessions.sort_by_cached_key(|session| {
        let place = roster.stored_sessions.iter().position(|stored| stored == session.id());
        (place.unwrap_or(usize::MAX), session.id().to_owned())
    });
    whole.sessions.dedup_by(|one, other| one.id() == other.id());
    whole
}

/// Returns the answer to `request` of the node that holds `session`, if that is another than this one.
pub(crate) async fn ask_holder(
    control: &Control,
    session: &str,
    request: Request,
) -> Option<Response> {
    let extensions = request.extensions();
    let client = *extensions.get().filter(|_| extensions.get::<FromNode>().is_none())?;
    let roster = control.cluster().roster()?;
    let holder = roster.holder(session).filter(|node| !node.is_this)?;
    holder.address.ask(client, request).await.ok()
}

fn silent(node: &Node) -> String {
    let (name, address) = (&node.name, node.address.address);
    format!(
        "The node {name} does not answer at {address}, so its sessions are not shown. If it has \
         died, they start elsewhere within 15 s. If not, check its --node-address and the firewall."
    )
}
