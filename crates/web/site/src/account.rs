//! Signing in as a player.

use std::sync::Arc;

use axum::Router;

use crate::pages::Pages;

pub(crate) fn router(_: Arc<Pages>) -> Router {
    Router::new()
}

#[allow(dead_code)]
pub(crate) fn description() -> utoipa::openapi::OpenApi {
    Default::default()
}
