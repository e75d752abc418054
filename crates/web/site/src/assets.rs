//! The pages' files, embedded in the program.

use askama::Template;
use axum::Router;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use rust_embed::Embed;

const MOST_STEPS_UP: usize = 32;

#[derive(Embed)]
#[folder = "assets"]
struct Shared;

pub(crate) fn router() -> Router {
    serve::<Shared>("/assets").route("/assets/{*unknown}", get(not_found))
}

/// Serves the scripts, style sheets and icons of a folder under `prefix`, and none of its other files.
pub fn serve<Folder: Embed>(prefix: &str) -> Router {
    let mut router = Router::new();
    for name in Folder::iter() {
        let kind = match name.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => continue,
        };
        let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache")];
        let content = Folder::get(&name).expect("the folder has listed it").data;
        router = router.route(&format!("{prefix}/{name}"), get((headers, content)));
    }
    router
}

pub(crate) async fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "There is no such file.\n").into_response()
}

/// The 404 page. Like every page it has only relative links, so that a proxy may serve us under a path of its choosing.
#[derive(Template)]
#[template(path = "missing.html")]
struct MissingPage {
    root: String,
    /// Whether the page may exist, but cannot be made without the database.
    is_outage: bool,
}

pub(crate) async fn missing_page(uri: Uri) -> Response {
    refuse_with_a_page(uri, StatusCode::NOT_FOUND.into_response()).await
}

/// Puts a page for people in the place of a refusal, and keeps its status.
pub(crate) async fn refuse_with_a_page(uri: Uri, response: Response) -> Response {
    let status = response.status();
    if status.is_success() || status == StatusCode::METHOD_NOT_ALLOWED {
        return response;
    }
    let depth = uri.path().matches('/').count().saturating_sub(1);
    let root = format!("./{}", "../".repeat(depth.min(MOST_STEPS_UP)));
    let page = MissingPage { root, is_outage: status.is_server_error() };
    (status, Html(page.to_string())).into_response()
}

/// Redirects to the address without its final slash, with which relative links would lead astray.
pub async fn without_slash(uri: Uri) -> Redirect {
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("..{}{query}", uri.path().trim_end_matches('/')))
}
