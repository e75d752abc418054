//! News that passes straight from node to node, for what is too short-lived for the database.
//!
//! Each node offers its news at a route, as an endless answer with one line of JSON for each piece,
//! and follows that route on every other node. News may be lost while a connection is broken, so a
//! feed opens with all that still holds.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Extension, Router};
use edge::Client;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::AsyncBufReadExt;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};
use tokio_util::io::StreamReader;
use tracing::debug;

use crate::call::{FromNode, NodeAddress};
use crate::membership::Cluster;

/// A feed without news sends an empty line this often, so that a dead connection is noticed.
const PULSE: Duration = Duration::from_secs(4);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
const LINES_PER_WRITE: usize = 256;

/// Offers a feed at `path`. `open` gives the news for one more follower. Only nodes find the route.
pub fn offer_feed<S: Stream<Item: Serialize + Send> + Send + 'static>(
    path: &str,
    open: impl FnOnce() -> S + Clone + Send + Sync + 'static,
) -> Router {
    let answer = async |from_node: Option<Extension<FromNode>>| {
        let Extension(FromNode) = from_node.ok_or(StatusCode::NOT_FOUND)?;
        let batches = Box::pin(open().ready_chunks(LINES_PER_WRITE));
        let writes = stream::unfold(batches, async |mut batches| {
            let batch = timeout(PULSE, batches.next()).await.unwrap_or(Some(Vec::new()))?;
            let lines: serde_json::Result<Vec<_>> =
                batch.iter().map(serde_json::to_string).collect();
            Some((lines.map(|lines| lines.join("\n") + "\n"), batches))
        });
        Ok::<_, StatusCode>(Body::from_stream(writes).into_response())
    };
    Router::new().route(path, get(answer))
}

impl Cluster {
    /// Gives `hear` the news that each other node offers at `path`, until the future is dropped.
    pub async fn follow_feeds<T: DeserializeOwned + 'static>(
        &self,
        path: &'static str,
        hear: impl Fn(T) + Send + Sync + 'static,
    ) {
        let (hear, mut tasks, mut roster) = (Arc::new(hear), JoinSet::new(), Arc::default());
        let mut followed = HashMap::<String, AbortHandle>::new();
        loop {
            roster = self.roster_after(&roster).await;
            let has_left = |id: &String| roster.others().all(|node| node.id != *id);
            followed.extract_if(|id, _| has_left(id)).for_each(|(_, task)| task.abort());
            while tasks.try_join_next().is_some() {}
            for node in roster.others() {
                let (address, hear) = (node.address.clone(), Arc::clone(&hear));
                followed.entry(node.id.clone()).or_insert_with(|| {
                    tasks.spawn(async move {
                        loop {
                            let ending = follow(&address, path, &*hear).await;
                            debug!(node = ?address, "the feed at {path} has ended: {ending:?}");
                            sleep(RETRY_INTERVAL).await;
                        }
                    })
                });
            }
        }
    }
}

async fn follow<T: DeserializeOwned>(
    node: &NodeAddress,
    path: &str,
    hear: impl Fn(T),
) -> io::Result<()> {
    let request = Request::get(path).body(Body::empty()).map_err(io::Error::other)?;
    let body = node.ask(Client::LOCAL, request).await?.into_body().into_data_stream();
    let mut lines = StreamReader::new(body.map_err(io::Error::other)).lines();
    while let Some(line) = timeout(LONGEST_SILENCE, lines.next_line()).await?? {
        // This skips the pulse, and whatever a newer version has added.
        if let Ok(news) = serde_json::from_str(&line) {
            hear(news);
        }
    }
    Ok(())
}
