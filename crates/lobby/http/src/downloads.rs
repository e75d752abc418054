//! The files that games download from a title's folder, such as top lists.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use lobby_core::ratings::{Month, Ratings};
use lobby_core::title::Title;
use lobby_service::{Service, this_month};

use crate::error::Result;

type Writer = fn(name: &str, &Title, &Ratings, motd: &str, Month) -> Option<Vec<u8>>;

/// A set of files in some game's own format. Every title offers them.
#[derive(Debug, Clone, Copy)]
pub struct Downloads {
    /// The files' names in a title's folder.
    pub names: &'static [&'static str],
    /// Writes the file of that name.
    pub write: Writer,
    /// The files that a game fetches from its publisher's own host, each as that host's name, the
    /// title's id and the file's name.
    pub by_host: &'static [[&'static str; 3]],
}

impl Downloads {
    /// Returns the routes of every title's files.
    pub fn router(self, service: &Arc<Service>) -> Router {
        let mut router = Router::new();
        for (position, title) in service.titles().iter().enumerate() {
            for folder in title.rules.paths() {
                for &name in self.names {
                    let download = async move |State(it)| self.download(it, position, name).await;
                    router = router.route(&format!("/{folder}/{name}"), get(download));
                }
            }
            for &[host, _, name] in self.by_host.iter().filter(|[_, id, _]| *id == title.rules.id) {
                let download = async move |State(it), headers: HeaderMap| {
                    let asked = headers
                        .get(header::HOST)
                        .and_then(|it| it.to_str().ok()?.split(':').next());
                    match asked.is_some_and(|asked| asked.eq_ignore_ascii_case(host)) {
                        true => self.download(it, position, name).await,
                        false => Ok(StatusCode::NOT_FOUND.into_response()),
                    }
                };
                router = router.route(&format!("/{name}"), get(download));
            }
        }
        router.with_state(Arc::clone(service))
    }

    async fn download(self, service: Arc<Service>, title: usize, name: &str) -> Result<Response> {
        service.check_in_touch()?;
        let title = &service.titles()[title];
        title.freshen().await;
        let hub = title.hub();
        let file = (self.write)(name, &title.rules, &hub.ratings, &hub.motd, this_month());
        let headers =
            [(header::CONTENT_TYPE, "text/plain"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
        Ok((headers, file.unwrap_or_default()).into_response())
    }
}
