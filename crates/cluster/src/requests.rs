//! The ways in which several nodes answer a request as one.

use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::response::Response;
use edge::Client;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::call::FromNode;
use crate::roster::{Node, Roster};

const TIME_TO_FETCH: Duration = Duration::from_secs(2);
const MAX_FETCHED_BYTES: usize = 16 << 20;

impl Node {
    /// Gets JSON from one of this node's routes, for a page that shows all nodes' parts. It returns
    /// `None` if the node is silent.
    pub async fn fetch<T: DeserializeOwned>(&self, path: &str) -> Option<T> {
        let request = Request::get(path).body(Body::empty()).ok().filter(|_| self.is_renewing())?;
        let fetch = async {
            let body = self.address.ask(Client::LOCAL, request).await.ok()?.into_body();
            serde_json::from_slice(&to_bytes(body, MAX_FETCHED_BYTES).await.ok()?).ok()
        };
        timeout(TIME_TO_FETCH, fetch).await.ok()?
    }
}

impl Roster {
    /// Passes a request without a body to one node after another until one succeeds, for a file that only one
    /// of them has. A request that came from a node goes no further.
    pub async fn ask_around(&self, request: Request) -> Option<Response> {
        let (head, _) = request.into_parts();
        let client =
            *head.extensions.get().filter(|_| head.extensions.get::<FromNode>().is_none())?;
        for node in self.others().filter(|node| node.is_renewing()) {
            let asked =
                node.address.ask(client, Request::from_parts(head.clone(), Body::empty())).await;
            if let Some(response) = asked.ok().filter(|response| response.status().is_success()) {
                return Some(response);
            }
        }
        None
    }
}
