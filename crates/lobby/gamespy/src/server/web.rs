//! What games fetch over HTTP: the check for a patch, and the message of the day.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::IntoResponse;
use axum::routing::{any, get};
use edge::Site;

use super::GameSpy;

/// Games download and run whatever patch they are told of, so there is never one.
const NO_PATCH: &str = r"\newver\0";

impl GameSpy {
    /// Returns the routes of `motd.gamespy.com`.
    pub fn web_router(self: &Arc<Self>) -> Router {
        let router = Router::new().route("/motd/vercheck.asp", get(NO_PATCH));
        router.route("/motd/motd.asp", get(motd)).with_state(Arc::clone(self))
    }

    /// Returns all that the games' own HTTP port serves: those routes, and the titles' `downloads`. What
    /// else is asked for there shows the operator what a game needs.
    pub fn web_site(self: &Arc<Self>, downloads: Router) -> Site {
        let router = self
            .web_router()
            .merge(downloads)
            .fallback_service(any(note_unknown).with_state(Arc::clone(self)));
        Site { title_case_headers: true, ..router.into() }
    }
}

async fn motd(
    State(server): State<Arc<GameSpy>>,
    Query(query): Query<HashMap<String, String>>,
) -> impl IntoResponse {
    let field = |name| query.get(name).map_or("", String::as_str);
    let venue = server.venues.of_login(field("productid").parse().unwrap_or(0), field("gamename"));
    let motd = server.lobby.title(&venue.title.id).map(|title| title.hub().motd.clone());
    let headers =
        [(header::CONTENT_TYPE, "text/plain"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (headers, venue.title.text.encode(&motd.unwrap_or_default()).into_owned())
}

/// The query stays out of the note, since it may identify a machine. So does a request that names no
/// host, as the internet's scanners send all day.
async fn note_unknown(
    State(server): State<Arc<GameSpy>>,
    headers: HeaderMap,
    uri: Uri,
) -> StatusCode {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if host.contains(|it: char| it.is_ascii_alphabetic()) {
        let url = format!("http://{host}{}", uri.path());
        server.with_master(|master, now| master.note_unknown(url.as_bytes(), now));
    }
    StatusCode::NOT_FOUND
}
