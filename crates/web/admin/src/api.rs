//! `/admin/api`. The routes and their OpenAPI description are declared together.

mod accounts;
mod bans;
mod console;
mod gamespy;
mod history;
mod live;
mod lobby;
mod maps;
mod mutes;
mod nodes;
mod overview;
mod planned_match;
mod players;
mod reports;
mod server;
mod sessions;
mod settings;
mod sign_in;
mod single_sign_on;
mod summaries;
mod tokens;

use std::sync::{Arc, LazyLock};

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Json, Router};
use utoipa::OpenApi;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use web_site::{Problem, Visitor};

use crate::app::{App, AppState};
use crate::caller::Viewer;
use crate::{cookies, forward};

const MAX_JSON_BYTES: usize = 64 * 1024;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "rejoin admin API",
        description = "Each operation's tag is the least role that may use it. With the sign-in \
            cookie, a change also needs the `X-CSRF-Token` header, whose value `GET /admin/api/me` \
            gives. Times are seconds since 1970.",
    ),
    components(schemas(Problem, live::Frame)),
    security(("bearer" = []), ("cookie" = [])),
)]
struct Description;

fn described_routes() -> OpenApiRouter<Arc<App>> {
    let routes = OpenApiRouter::new()
        .routes(routes!(sign_in::ways, sign_in::sign_in))
        .routes(routes!(sign_in::redeem_link))
        .routes(routes!(sign_in::link_holder))
        .routes(routes!(single_sign_on::begin, single_sign_on::begin_by_link))
        .routes(routes!(single_sign_on::finish))
        .routes(routes!(sign_in::sign_out))
        .routes(routes!(sign_in::me))
        .routes(routes!(sign_in::change_password))
        .routes(routes!(tokens::list, tokens::create))
        .routes(routes!(tokens::revoke))
        .routes(routes!(accounts::list, accounts::create))
        .routes(routes!(accounts::change, accounts::delete))
        .routes(routes!(accounts::new_link))
        .routes(routes!(overview::overview))
        .routes(routes!(nodes::list))
        .routes(routes!(nodes::drain))
        .routes(routes!(sessions::list, sessions::create))
        .routes(routes!(sessions::show, sessions::edit, sessions::delete))
        .routes(routes!(sessions::restart))
        .routes(routes!(sessions::stop))
        .routes(routes!(console::run))
        .routes(routes!(live::watch))
        .routes(routes!(players::list))
        .routes(routes!(players::act))
        .routes(routes!(players::say))
        .routes(routes!(players::change_map))
        .routes(routes!(planned_match::show, planned_match::create, planned_match::cancel))
        .routes(routes!(planned_match::start))
        .routes(routes!(planned_match::restart))
        .routes(routes!(reports::list))
        .routes(routes!(reports::close))
        .routes(routes!(reports::visits))
        .routes(routes!(reports::ban))
        .routes(routes!(mutes::list))
        .routes(routes!(mutes::lift))
        .routes(routes!(maps::list))
        .routes(routes!(maps::upload, maps::delete))
        .routes(routes!(bans::list, bans::create))
        .routes(routes!(bans::lift))
        .routes(routes!(lobby::titles))
        .routes(routes!(lobby::show))
        .routes(routes!(lobby::set_motd))
        .routes(routes!(lobby::say))
        .routes(routes!(lobby::players::act))
        .routes(routes!(lobby::players::bans, lobby::players::ban))
        .routes(routes!(lobby::players::lift))
        .routes(routes!(lobby::mutes::list))
        .routes(routes!(lobby::mutes::lift))
        .routes(routes!(lobby::profiles::find))
        .routes(routes!(lobby::profiles::export, lobby::profiles::delete))
        .routes(routes!(lobby::profiles::reset))
        .routes(routes!(lobby::profiles::set_game_password))
        .routes(routes!(lobby::matches::list))
        .routes(routes!(lobby::matches::rule))
        .routes(routes!(gamespy::show))
        .merge(history::routes())
        .merge(server::routes());
    OpenApiRouter::with_openapi(Description::openapi()).nest("/admin/api", routes)
}

pub(crate) fn router(app: &Arc<App>) -> Router {
    // The description takes most of a megabyte, and most servers are never asked for it.
    static DESCRIPTION: LazyLock<utoipa::openapi::OpenApi> =
        LazyLock::new(|| complete(described_routes().into_openapi()));

    Router::from(described_routes())
        .route("/admin/api/openapi.json", get(async || Json(&*DESCRIPTION)))
        .method_not_allowed_fallback(async || {
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .route(
            "/admin/api/{*unknown}",
            any(async |_: Viewer| Problem::not_found("the API has no such route")),
        )
        .layer(DefaultBodyLimit::max(MAX_JSON_BYTES))
        .layer(from_fn_with_state(Arc::clone(app), see_through))
        .layer(from_fn_with_state(Arc::clone(app), forward::to_right_node))
        .with_state(Arc::clone(app))
        .merge(summaries::router(Arc::clone(app)))
}

/// Finishes a change even if its caller hangs up, since a handler that is dropped halfway could
/// leave it applied but not stored or audited.
async fn see_through(
    State(app): AppState,
    visitor: Visitor,
    request: Request,
    next: Next,
) -> Response {
    if request.method().is_safe() {
        return next.run(request).await;
    }
    if let Err(refusal) = visitor.check_confidential() {
        return refusal.into_response();
    }
    let change = async move {
        let response = next.run(request).await;
        app.watchers.note_change();
        response
    };
    let failed = |_| {
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "rejoin hit a bug; the log has it")
            .into_response()
    };
    tokio::spawn(change).await.unwrap_or_else(failed)
}

/// Adds what all operations share: the ways to authenticate, and the form of an error.
fn complete(mut description: utoipa::openapi::OpenApi) -> utoipa::openapi::OpenApi {
    let components = description.components.get_or_insert_default();
    components
        .add_security_scheme("bearer", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    components.add_security_scheme(
        "cookie",
        SecurityScheme::ApiKey(ApiKey::Cookie(ApiKeyValue::new(cookies::LOGIN.name))),
    );

    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let problem =
        ResponseBuilder::new().description("Refused").content("application/json", problem).build();
    for (path, item) in &mut description.paths.paths {
        let methods = [
            ("get", &mut item.get),
            ("post", &mut item.post),
            ("put", &mut item.put),
            ("patch", &mut item.patch),
            ("delete", &mut item.delete),
        ];
        for (method, operation) in methods {
            let Some(operation) = operation else { continue };
            operation.responses.responses.insert("default".into(), problem.clone().into());
            // The id comes from the path, because handlers' names repeat from file to file.
            let words = path.split(['/', '{', '}', '-']).filter(|word| !word.is_empty()).skip(2);
            operation.operation_id =
                Some([method].into_iter().chain(words).collect::<Vec<_>>().join("_"));
        }
    }
    description
}
