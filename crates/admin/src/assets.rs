//! The pages' files, embedded in the program.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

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
    (StatusCode::NOT_FOUND, Html(include_str!("../assets/missing.html"))).into_response()
}
