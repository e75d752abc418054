//! rejoin, with a title made for the benchmark and a guest session for each player.

use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, Result};
use bench_rig::http::{self, Response};
use bench_rig::{Audience, LOBBY_SIZE, Node, Recipe, Usage};
use serde_json::{Value, json};

use crate::server::{Seat, Server};

pub fn start(program: &Path, audience: Audience) -> Result<Node> {
    let mut recipe = Recipe::new(program);
    recipe.add_file("--title", "title.toml", audience.title());
    Node::start(&recipe)
}

fn bearer(seat: &Seat) -> String {
    format!("Authorization: Bearer {}\r\n", seat.token)
}

impl Server for Node {
    fn usage(&self) -> Usage {
        self.process.usage()
    }

    fn address(&self) -> SocketAddr {
        self.http
    }

    fn seat(&self, audience: Audience) -> Result<Vec<Seat>> {
        let mut stream = http::connect(self.http)?;
        let mut post = |path, headers: &str, body: Value| {
            http::call(&mut stream, &http::post(path, headers, &body.to_string()))
        };
        let seat = |player| {
            let guest = json!({ "title": "bench", "name": format!("Guest{player:05}") });
            let session: Value = serde_json::from_str(&post("/v1/sessions", "", guest)?)?;
            let token = session["token"].as_str().context("a session has no token")?.to_owned();
            let seat = Seat { lobby: player / LOBBY_SIZE, token, cursor: "0".to_owned() };
            post("/v1/lobby/join", &bearer(&seat), json!({ "lobby": seat.lobby + 1 }))?;
            Ok(seat)
        };
        (0..audience.players).map(seat).collect()
    }

    fn poll_request(&self, seat: &Seat) -> String {
        http::get(&format!("/v1/events?after={}", seat.cursor), &bearer(seat))
    }

    fn chat_request(&self, seat: &Seat, text: &str) -> String {
        http::post("/v1/lobby/chat", &bearer(seat), &json!({ "text": text }).to_string())
    }

    fn cursor<'a>(&self, answer: &Response<'a>) -> Option<&'a str> {
        // Parsing the JSON would slow the client down for one server only.
        let (_, rest) = answer.body.rsplit_once("\"next\":")?;
        rest.split([',', '}']).next()
    }
}
