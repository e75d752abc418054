//! Puts the routes together, with their OpenAPI description.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use cluster::{Cluster, FromNode};
use edge::{Client, Site};
use lobby_core::Kind;
use lobby_core::api::Problem;
use lobby_service::Service;
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::downloads::Downloads;
use crate::error::Error;
use crate::extract::MAX_BODY_BYTES;
use crate::poll::{self, FastPolls};
use crate::routes as v1;

#[derive(OpenApi)]
#[openapi(
    info(title = "rejoin lobby API", description = "A refusal is a 4xx or 5xx status with a `Problem`. 429 carries `Retry-After`."),
    components(schemas(Problem)),
    security(("bearer" = [])),
)]
struct Description;

/// Returns the lobby's routes and its fast path for polls. A draining node passes newcomers on to
/// another node of the `cluster`.
pub fn site(service: &Arc<Service>, cluster: Arc<Cluster>, downloads: &[Downloads]) -> Site {
    let pass_on = from_fn_with_state((Arc::clone(service), cluster), pass_on_newcomers);
    let (router, description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(v1::sign_in))
        .routes(routes!(v1::join_game))
        .route_layer(pass_on)
        .routes(routes!(v1::sign_out))
        .routes(routes!(v1::create_profile))
        .routes(routes!(v1::export_profile))
        .routes(routes!(v1::change_password))
        .routes(routes!(v1::delete_profile))
        .routes(routes!(poll::poll))
        .routes(routes!(v1::list_lobbies))
        .routes(routes!(v1::join_lobby))
        .routes(routes!(v1::leave_lobby))
        .routes(routes!(v1::chat))
        .routes(routes!(v1::list_games))
        .routes(routes!(v1::report_game, v1::stop_hosting))
        .routes(routes!(v1::list_homies))
        .routes(routes!(v1::add_homie, v1::remove_homie))
        .routes(routes!(v1::set_presence))
        .routes(routes!(v1::list_followers))
        .routes(routes!(v1::accept_follower, v1::remove_follower))
        .routes(routes!(v1::block, v1::unblock))
        .routes(routes!(v1::start_match))
        .routes(routes!(v1::confirm_match))
        .routes(routes!(v1::report_results))
        .routes(routes!(v1::stats))
        .split_for_parts();
    let description = complete(json!(description), service).to_string();
    let no_route = Kind::NotFound.because("no_such_route", "see /v1/openapi.json for the routes");
    let wrong_method = "this route takes another method";
    let router = downloads
        .iter()
        .map(|it| it.router(service).with_state(()))
        .fold(router, Router::merge)
        .route("/v1/openapi.json", get(([(header::CONTENT_TYPE, "application/json")], description)))
        .route("/v1/{*unknown}", any(async || Error::from(no_route)))
        .method_not_allowed_fallback(async || {
            Error::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", wrong_method)
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Arc::clone(service));
    Site { fast_path: Some(Arc::new(FastPolls(Arc::clone(service)))), ..router.into() }
}

/// Adds to the description how to authenticate, and the measures of the titles that are served.
fn complete(mut description: Value, service: &Service) -> Value {
    let components = &mut description["components"];
    components["securitySchemes"]["bearer"] = json!({"type": "http", "scheme": "bearer"});
    for measure in service.titles().iter().flat_map(|title| &title.rules.ranking.measures) {
        for schema in ["Score", "LevelStats", "ExportedMatch"] {
            components["schemas"][schema]["properties"][measure] =
                json!({"type": "integer", "format": "int64"});
        }
    }
    description
}

/// Has another node answer a request that this one refuses because it is draining.
async fn pass_on_newcomers(
    State((service, cluster)): State<(Arc<Service>, Arc<Cluster>)>,
    request: Request,
    next: Next,
) -> Response {
    let Err(refusal) = service.check_takes_newcomers() else { return next.run(request).await };
    let (roster, extensions) = (cluster.roster().unwrap_or_default(), request.extensions());
    if refusal.0.kind == Kind::Draining
        && extensions.get::<FromNode>().is_none()
        && let (Some(node), Some(&client)) = (roster.stand_in(), extensions.get::<Client>())
        && let Ok(response) = node.address.ask(client, request).await
    {
        return response;
    }
    Error::from(refusal).into_response()
}
