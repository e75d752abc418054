//! Guests in the lobbies of a title that is made for the benchmark.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result};
use bench_rig::{Audience, http, line};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::link::Link;

/// Players arrive this many at a time.
const ARRIVALS: usize = 32;

/// Signs everybody in, at each of `nodes` in turn, and has them join their lobbies.
pub async fn seat(audience: Audience, nodes: &[SocketAddr]) -> Result<Vec<Player>> {
    let seat = |(number, &node)| Player::seat(node, number, number / audience.lobby_size);
    few_at_a_time((0..audience.players).zip(nodes.iter().cycle()).map(seat)).await
}

#[derive(Debug, Clone)]
pub struct Player {
    pub lobby: usize,
    authorization: String,
    cursor: u64,
}

impl Player {
    async fn seat(node: SocketAddr, number: usize, lobby: usize) -> Result<Self> {
        let mut link = Link::open(node).await?;
        let guest = json!({"title": "bench", "name": format!("Guest{number:05}")}).to_string();
        let session: Value =
            serde_json::from_str(&link.call(&http::post("/v1/sessions", "", &guest)).await?)?;
        let token = session["token"].as_str().context("a session has no token")?;
        let authorization = format!("Authorization: Bearer {token}\r\n");
        let choice = json!({"lobby": lobby + 1}).to_string();
        link.call(&http::post("/v1/lobby/join", &authorization, &choice)).await?;
        Ok(Self { lobby, authorization, cursor: 0 })
    }

    /// Opens the connection for polls, and reads the news of those who came later.
    pub async fn tune_in(mut self, node: SocketAddr) -> Result<(Self, Link)> {
        let mut link = Link::open(node).await?;
        self.poll(&mut link, 0).await?;
        Ok((self, link))
    }

    pub async fn say(&self, link: &mut Link, number: usize) -> Result<()> {
        let chat = json!({"text": line::text(self.lobby, number)}).to_string();
        link.call(&http::post("/v1/lobby/chat", &self.authorization, &chat)).await.map(drop)
    }

    /// The lobby and number of each line that came.
    pub async fn poll(&mut self, link: &mut Link, seconds: u64) -> Result<Vec<(usize, usize)>> {
        let path = format!("/v1/events?after={}&wait={seconds}", self.cursor);
        let body = link.call(&http::get(&path, &self.authorization)).await?;
        // Parsing all of the JSON would take time from the nodes.
        let next = body.rsplit_once("\"next\":").and_then(|(_, it)| it.split([',', '}']).next());
        self.cursor = next.context("an answer has no cursor")?.parse()?;
        line::all_in(&body).collect()
    }
}

/// Keeps their order.
pub async fn few_at_a_time<T: Send + 'static>(
    jobs: impl Iterator<Item = impl Future<Output = Result<T>> + Send + 'static>,
) -> Result<Vec<T>> {
    let door = Arc::new(Semaphore::new(ARRIVALS));
    let (mut started, mut done) = (Vec::new(), Vec::new());
    for job in jobs {
        let turn = Arc::clone(&door).acquire_owned().await?;
        started.push(tokio::spawn(async move { (job.await, turn).0 }));
    }
    for job in started {
        done.push(job.await??);
    }
    Ok(done)
}
