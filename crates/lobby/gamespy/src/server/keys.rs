//! Passing the keys of the game passwords between nodes, so that a new node needs no copy of the file.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use cluster::Cluster;
use futures_util::{StreamExt, stream};
use lobby_service::Keyring;
use tokio::time::sleep;
use tracing::error;

const FEED_PATH: &str = "/gamespy/keys";
/// A node makes a key only for the very first password, so there is seldom one to pass on.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

pub(super) fn offer(keys: Arc<Keyring>) -> Router {
    cluster::offer_feed(FEED_PATH, move || {
        let news = stream::unfold((keys, 0), async |(keys, told)| {
            while keys.lines().len() == told {
                sleep(LOOK_INTERVAL).await;
            }
            let new = keys.lines().split_off(told);
            let told = told + new.len();
            Some((stream::iter(new), (keys, told)))
        });
        news.flatten()
    })
}

pub(super) async fn follow(keys: Arc<Keyring>, cluster: Arc<Cluster>) {
    let learn = move |line: String| {
        if let Err(why) = keys.learn(&line) {
            error!("cannot keep another node's key of the game passwords: {why}");
        }
    };
    cluster.follow_feeds(FEED_PATH, learn).await;
}
