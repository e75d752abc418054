//! `/healthz`, by which a load balancer learns whether to send players here.

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::any;

use crate::membership::Cluster;

impl Cluster {
    /// Why this node takes no new players, as a line for whoever asked. `None` if it takes them.
    pub fn why_unavailable(&self) -> Option<&'static str> {
        if self.is_draining() {
            return Some("This node is being drained.\n");
        }
        self.is_cut_off().then_some("This node cannot reach the database.\n")
    }

    /// The route `/healthz`.
    pub fn health_router(self: Arc<Self>) -> Router {
        let health = any(async move || match self.why_unavailable() {
            None => (StatusCode::OK, "ok\n"),
            Some(why) => (StatusCode::SERVICE_UNAVAILABLE, why),
        });
        Router::new().route("/healthz", health.clone()).route("/healthz/", health)
    }
}
