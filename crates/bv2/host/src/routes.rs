//! Babo Violent's paths on the HTTP port: `/master`, `/bv2/<id>` and `/bv2/port/<port>`.

use std::future::ready;
use std::sync::Arc;

use cluster::Cluster;
use edge::{BoxFuture, Route, WebSockets};

use crate::destination::Destination;
use crate::list::{GameList, Via};
use crate::sessions::Directory;

#[derive(Debug)]
pub(crate) struct Routes {
    pub sessions: Arc<Directory>,
    pub list: Arc<GameList>,
    pub cluster: Arc<Cluster>,
}

impl WebSockets for Routes {
    fn route<'a>(&'a self, path: &'a str) -> Option<BoxFuture<'a, Route>> {
        let mut parts = path.trim_matches('/').splitn(3, '/');
        Some(match (parts.next()?, parts.next(), parts.next()) {
            ("master", None, None) => {
                let list = Destination::GameList(Arc::clone(&self.list), Via::HttpPort);
                Box::pin(ready(Route::To(Box::new(list))))
            }
            ("bv2", Some("port"), Some(wanted)) => {
                Box::pin(self.to_session(move |_, port| wanted.parse() == Ok(port)))
            }
            ("bv2", Some(wanted), None) => {
                Box::pin(self.to_session(move |id, _| id.eq_ignore_ascii_case(wanted)))
            }
            _ => return None,
        })
    }
}

impl Routes {
    /// Finds a session by its id and port, on this node or another.
    async fn to_session(&self, is_wanted: impl Fn(&str, u16) -> bool) -> Route {
        if let Some(why) = self.cluster.why_unavailable() {
            return Route::Unavailable(why);
        }
        if let Some(here) = self.sessions.find(|it| is_wanted(it.id.as_str(), it.address.port())) {
            return Route::To(Box::new(Destination::Session(here, Arc::clone(&self.cluster))));
        }
        match self.cluster.tunnel_to(|it| is_wanted(&it.id, it.port)).await {
            Some(tunnel) => Route::To(Box::new(Destination::OtherNode(tunnel))),
            None => Route::NotFound("No such session.\n"),
        }
    }
}
