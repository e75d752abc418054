//! `/v1`, declared together with its OpenAPI description, and each title's files.

mod events;
mod extract;
mod followers;
mod games;
mod homies;
mod lobbies;
mod matches;
mod profiles;
mod sessions;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::routing::{any, get};
use axum::{Json, Router};
use lobby_core::api::{Done, Problem};
use lobby_core::{Kind, lists};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Service;
use crate::error::{Error, Result};
use crate::results::this_month;

const MAX_BODY_BYTES: usize = 32 * 1024;
const DONE: Reply<Done> = Ok(Json(Done {}));

type State = axum::extract::State<Arc<Service>>;
type Reply<T> = Result<Json<T>>;

#[derive(OpenApi)]
#[openapi(
    info(title = "rejoin lobby API", description = "A refusal is a 4xx or 5xx status with a `Problem`. 429 carries `Retry-After`."),
    components(schemas(Problem)),
    security(("bearer" = [])),
)]
struct Description;

pub(crate) fn router(service: &Arc<Service>) -> Router {
    let (mut router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(profiles::create_profile))
        .routes(routes!(profiles::export_profile))
        .routes(routes!(profiles::change_password))
        .routes(routes!(profiles::delete_profile))
        .routes(routes!(sessions::sign_in, sessions::sign_out))
        .routes(routes!(events::poll))
        .routes(routes!(lobbies::list_lobbies))
        .routes(routes!(lobbies::join_lobby))
        .routes(routes!(lobbies::leave_lobby))
        .routes(routes!(lobbies::chat))
        .routes(routes!(games::list_games))
        .routes(routes!(games::report_game, games::stop_hosting))
        .routes(routes!(games::join_game))
        .routes(routes!(homies::list_homies))
        .routes(routes!(homies::add_homie, homies::remove_homie))
        .routes(routes!(homies::set_presence))
        .routes(routes!(followers::list_followers))
        .routes(routes!(followers::accept_follower, followers::remove_follower))
        .routes(routes!(followers::block, followers::unblock))
        .routes(routes!(matches::start_match))
        .routes(routes!(matches::confirm_match))
        .routes(routes!(matches::report_results))
        .routes(routes!(matches::stats))
        .split_for_parts();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("bearer", bearer);
    let description = Arc::new(description);

    for (index, realm) in service.realms.iter().enumerate() {
        for (folder, name) in
            realm.title.paths().flat_map(|folder| lists::FILES.map(|name| (folder, name)))
        {
            let download = async move |service: State| {
                let realm = &service.realms[index];
                realm.freshen().await;
                let hub = realm.hub();
                let file = lists::file(name, &realm.title, &hub.book, &hub.motd, this_month());
                (
                    [
                        (header::CONTENT_TYPE, "text/plain"),
                        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
                    ],
                    file.unwrap_or_default(),
                )
            };
            router = router.route(&format!("/{folder}/{name}"), get(download));
        }
    }
    router
        .route("/v1/openapi.json", get(async move || Json(description.as_ref().clone())))
        .route(
            "/v1/{*unknown}",
            any(async || {
                Error::from(
                    Kind::NotFound.because("no_such_route", "see /v1/openapi.json for the routes"),
                )
            }),
        )
        .method_not_allowed_fallback(async || {
            Error::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "wrong_method",
                "this route takes another method".into(),
            )
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Arc::clone(service))
}

/// Finishes a change even if its caller hangs up, which could leave the store and a hub at odds.
async fn see_through<T: Send + 'static>(
    change: impl Future<Output = Reply<T>> + Send + 'static,
) -> Reply<T> {
    let bug = |_| {
        Err(Error::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "bug",
            "the service hit a bug; its log has it".into(),
        ))
    };
    tokio::spawn(change).await.unwrap_or_else(bug)
}
