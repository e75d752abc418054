//! rejoin, with a title made for the benchmark and a guest session for each player.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use lobby_bench::http::{self, Response};
use serde_json::{Value, json};

use crate::process::Process;
use crate::server::{Audience, LOBBY_SIZE, Seat, Server};

const ARGUMENTS: &str = "serve --bind 127.0.0.1 --http-port 0 --master-port 0 --game-port 0 \
    --nat-port 0 --lan-discovery false --data data --config rejoin.toml --title title.toml";

#[derive(Debug)]
pub struct Rejoin {
    process: Process,
    port: u16,
}

impl Rejoin {
    pub fn start(program: &Path, audience: Audience) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let limits = format!("[limits]\nconnections = {}\n", audience.connections() + 64);
        fs::write(folder.path().join("rejoin.toml"), limits)?;
        fs::write(folder.path().join("title.toml"), title(audience))?;
        let arguments: Vec<_> = ARGUMENTS.split_whitespace().collect();
        let mut process = Process::start(program, &arguments, folder)?;
        let port = process.wait_until(|banner| {
            banner.lines().find_map(|line| {
                line.trim().strip_prefix("127.0.0.1:")?.strip_suffix("  HTTP")?.parse().ok()
            })
        })?;
        Ok(Self { process, port })
    }
}

fn title(audience: Audience) -> String {
    let mut title = "id = 'bench'\nname = 'Benchmark'\n".to_owned();
    title += "[chat]\nburst = 1000\nper_minute = 60000\n";
    for id in 1..=audience.lobbies() {
        title += &format!("[[lobbies]]\nid = {id}\nname = 'Lobby {id}'\n");
        title += &format!("max_players = {LOBBY_SIZE}\nmax_games = 20\n");
    }
    title
}

fn bearer(seat: &Seat) -> String {
    format!("Authorization: Bearer {}\r\n", seat.token)
}

impl Server for Rejoin {
    fn process(&self) -> &Process {
        &self.process
    }

    fn port(&self) -> u16 {
        self.port
    }

    fn seat(&self, audience: Audience) -> Result<Vec<Seat>> {
        let mut stream = http::connect(self.port)?;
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
