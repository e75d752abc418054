//! The server as a whole: its state, a reload and a stop. In a cluster, that is one node.

mod webhooks;

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bv2_control::Deed;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use web_site::{Problem, Result, Visitor};

use crate::app::{App, AppState};
use crate::caller::Owner;
use crate::extract::{Body, Query};
use crate::program::{MAX_STOP_WAIT_SECONDS, Program, Reload, ServerState};

pub(super) fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(show))
        .routes(routes!(reload))
        .routes(routes!(stop))
        .routes(routes!(webhooks::list, webhooks::create))
        .routes(routes!(webhooks::delete))
        .routes(routes!(webhooks::test))
}

fn program(app: &App) -> Result<&dyn Program> {
    app.program.as_deref().ok_or_else(|| Problem::not_found("this server cannot be managed here"))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WhichNode {
    /// The id of a node of the cluster. By default it is the one that the request reaches.
    node: Option<String>,
}

impl WhichNode {
    /// Returns the answer of the node that is meant, unless that is this one.
    async fn ask(
        self,
        app: &App,
        visitor: Visitor,
        method: Method,
        path: &str,
    ) -> Result<Option<Response>> {
        let Some(id) = self.node else { return Ok(None) };
        let roster = app.control.cluster().roster().unwrap_or_default();
        let node = roster.nodes.iter().find(|node| node.id == id);
        let node = node.ok_or_else(|| Problem::not_found("there is no such node"))?;
        if node.is_this {
            return Ok(None);
        }
        let request = Request::builder().method(method).uri(path).body(Default::default());
        let mut request: Request = request.expect("the path is one of ours");
        *request.headers_mut() = visitor.headers;
        request.headers_mut().remove(header::CONTENT_LENGTH);
        let silent = |_| Problem::new(StatusCode::SERVICE_UNAVAILABLE, "that node does not answer");
        node.address.ask(visitor.client, request).await.map(Some).map_err(silent)
    }
}

/// Show the server's troubles, certificate, backups and last reload
#[utoipa::path(get, path = "/server", tag = "owner", params(WhichNode), responses((status = 200, description = "Its state", body = ServerState)))]
async fn show(
    _: Owner,
    State(app): AppState,
    visitor: Visitor,
    Query(node): Query<WhichNode>,
) -> Result<Response> {
    if let Some(answer) = node.ask(&app, visitor, Method::GET, "/admin/api/server").await? {
        return Ok(answer);
    }
    Ok(Json(program(&app)?.state().await).into_response())
}

/// Read the configuration again. A mistake in it is refused with 409, and changes nothing
#[utoipa::path(post, path = "/reload", tag = "owner", params(WhichNode), responses((status = 200, description = "What was applied, and what needs a restart", body = Reload)))]
async fn reload(
    caller: Owner,
    State(app): AppState,
    visitor: Visitor,
    Query(node): Query<WhichNode>,
) -> Result<Response> {
    if let Some(answer) = node.ask(&app, visitor, Method::POST, "/admin/api/reload").await? {
        return Ok(answer);
    }
    let reload = program(&app)?.reload().await;
    if let Some(why) = &reload.error {
        return Err(Problem::new(StatusCode::CONFLICT, format!("no setting was changed: {why}")));
    }
    caller.audit_anyhow(Deed::new("reloaded the configuration", reload.applied.join(", "))).await;
    Ok(Json(reload).into_response())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StopRequest {
    /// How long to wait for matches to end, from 0 to 86400. A second request can only shorten it.
    wait_seconds: u32,
}

/// Warn the players and stop the server, or the node that the request reaches. Nothing here can start it again
#[utoipa::path(post, path = "/stop", tag = "owner", request_body = StopRequest, responses((status = 204, description = "Begun")))]
async fn stop(
    caller: Owner,
    State(app): AppState,
    Body(StopRequest { wait_seconds }): Body<StopRequest>,
) -> Result<StatusCode> {
    if wait_seconds > MAX_STOP_WAIT_SECONDS {
        return Err(Problem::invalid(format!("wait_seconds is at most {MAX_STOP_WAIT_SECONDS}")));
    }
    let (program, how) = (program(&app)?, format!("waiting up to {wait_seconds} s for matches"));
    caller.audit_anyhow(Deed::new("stopped the server", how)).await;
    program.stop(Duration::from_secs(wait_seconds.into()));
    Ok(StatusCode::NO_CONTENT)
}
