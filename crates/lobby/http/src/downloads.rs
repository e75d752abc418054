//! The files that games download from a title's folder, such as top lists.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header;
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
}

impl Downloads {
    pub(crate) fn router(self, service: &Service) -> Router<Arc<Service>> {
        let mut router = Router::new();
        for (position, title) in service.titles().iter().enumerate() {
            for folder in title.rules.paths() {
                for &name in self.names {
                    let download = async move |State(it)| self.download(it, position, name).await;
                    router = router.route(&format!("/{folder}/{name}"), get(download));
                }
            }
        }
        router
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
