//! The nodes of a cluster.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use serde::Serialize;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use crate::app::AppState;
use crate::caller::{Owner, Viewer};
use crate::extract::Path;

#[derive(Serialize, ToSchema)]
pub(super) struct Nodes {
    /// The nodes in order of name. On SQLite there are none.
    nodes: Vec<Node>,
}

#[derive(Serialize, ToSchema)]
struct Node {
    /// A node gets a new id each time it starts.
    id: String,
    name: String,
    /// Where the other nodes reach it. Viewers do not see it.
    address: Option<String>,
    public_address: Option<String>,
    version: String,
    started_at: i64,
    /// Whether it is the one that answered.
    is_this: bool,
    draining: bool,
    /// Whether it has renewed its lease in the last three seconds.
    renewing: bool,
    /// The ids of the sessions that it holds, running or not.
    sessions: Vec<String>,
    /// How many people are in those sessions.
    players: usize,
}

/// List the cluster's nodes
#[utoipa::path(get, path = "/nodes", tag = "viewer", responses((status = 200, description = "The nodes", body = Nodes)))]
pub(super) async fn list(caller: Viewer, State(app): AppState) -> Json<Nodes> {
    let describe = |node: cluster::Node| Node {
        address: caller.may_see(Some(node.address.address.to_string())),
        renewing: node.is_renewing(),
        players: node.players(),
        id: node.id,
        name: node.name,
        public_address: node.public_address,
        version: node.version,
        started_at: node.started_at,
        is_this: node.is_this,
        draining: node.draining,
        sessions: node.sessions,
    };
    let roster = app.control.cluster().roster().unwrap_or_default();
    let mut nodes: Vec<_> = roster.nodes.iter().cloned().map(describe).collect();
    nodes.sort_by(|one, other| one.name.cmp(&other.name));
    Json(Nodes { nodes })
}

/// Drain a node, given by id or name: it takes no new players, and stops when its games end
#[utoipa::path(post, path = "/nodes/{id}/drain", tag = "owner", params(("id" = String, Path)), responses((status = 204, description = "Begun")))]
pub(super) async fn drain(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let roster = app.control.cluster().roster().unwrap_or_default();
    let mut named = roster.nodes.iter().filter(|node| node.id == id || node.name == id);
    let node = named.next().ok_or_else(|| Problem::not_found("there is no such node"))?;
    if named.next().is_some() {
        return Err(Problem::new(StatusCode::CONFLICT, "two nodes have that name; give the id"));
    }
    app.store().drain_node(&node.id).await?;
    caller.audit(Deed::new("drained a node", &node.name)).await?;
    Ok(StatusCode::NO_CONTENT)
}
