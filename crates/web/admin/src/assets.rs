//! The pages' files, embedded in the program.

use askama::Template;
use axum::extract::Path;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};

const MOST_STEPS_UP: usize = 32;

macro_rules! embed {
    ($folder:literal: $($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!($folder, $path)))),*]
    };
}
pub(crate) use embed;

static FILES: &[(&str, &str)] = &embed![
    "../assets/":
    "icon.svg",
    "style.css",
    "public.js",
    "admin.js",
    "api.js",
    "arena.js",
    "chart.js",
    "dom.js",
    "format.js",
    "widgets.js",
    "pages/accounts.js",
    "pages/audit.js",
    "pages/bans.js",
    "pages/lobby.js",
    "pages/ranked.js",
    "pages/console.js",
    "pages/entrance.js",
    "pages/live.js",
    "pages/maps.js",
    "pages/matches.js",
    "pages/nodes.js",
    "pages/overview.js",
    "pages/profile.js",
    "pages/rotation.js",
    "pages/session.js",
    "pages/settings.js",
    "pages/variables.js",
];

pub(crate) async fn admin_page() -> Html<&'static str> {
    Html(include_str!("../assets/admin.html"))
}

pub(crate) async fn file(Path(path): Path<String>) -> Response {
    one_of(FILES, &path).await
}

pub(crate) async fn one_of(files: &[(&str, &'static str)], path: &str) -> Response {
    let Some((_, text)) = files.iter().find(|(name, _)| *name == path) else {
        return not_found().await;
    };
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache")], *text).into_response()
}

pub(crate) async fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "There is no such file.\n").into_response()
}

/// Every link is relative, so that a proxy may serve us under a path of its choosing.
#[derive(Template)]
#[template(path = "missing.html")]
struct MissingPage {
    root: String,
}

pub(crate) async fn missing_page(uri: Uri) -> Response {
    let depth = uri.path().matches('/').count().saturating_sub(1);
    let page = MissingPage { root: format!("./{}", "../".repeat(depth.min(MOST_STEPS_UP))) };
    (StatusCode::NOT_FOUND, Html(page.to_string())).into_response()
}

/// With a slash at the end of a page's address, its relative links would lead astray.
pub(crate) async fn without_slash(uri: Uri) -> Redirect {
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("..{}{query}", uri.path().trim_end_matches('/')))
}
