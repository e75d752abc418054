//! The lobby service as games and moderators meet it.

mod connections;
mod homies;
mod journals;
mod moderation;
mod outages;
mod passwords;
mod profiles;
mod ranking;

use crate::program::Folder;
use crate::server::*;

const KARTS: &str = include_str!("../../crates/lobby/core/titles/example.toml");

struct Player {
    caller: Caller,
    session: Value,
}

fn send(caller: &Caller, method: &str, path: &str, body: Value) -> Answer {
    caller.send(method, &format!("/v1{path}"), body.to_string().as_bytes())
}

fn through_proxy(caller: Caller, address: &str, scheme: &str) -> Caller {
    caller.with("x-forwarded-for", address).with("x-forwarded-proto", scheme)
}

fn sign_in(server: &Server, request: Value) -> Player {
    let answer = send(&server.nobody(), "POST", "/sessions", request);
    let session = answer.json();
    let token = session["token"].as_str().unwrap_or_else(|| panic!("{}", answer.text()));
    Player { caller: server.bearer(token), session }
}

fn credentials(name: &str) -> Value {
    let login: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    json!({"title": "thug", "name": name, "login": format!("{login}@a.test"), "password": "x"})
}

/// In the first lobby. The profile is made unless it exists.
fn member(server: &Server, name: &str) -> Player {
    send(&server.nobody(), "POST", "/profiles", credentials(name));
    sign_in(server, credentials(name)).in_lobby()
}

/// Signed in to the example title, with the profile of [`member`].
fn racer(server: &Server, name: &str) -> Player {
    let mut request = credentials(name);
    request["title"] = "karts".into();
    send(&server.nobody(), "POST", "/profiles", request.clone());
    sign_in(server, request).in_lobby()
}

fn with_title(file: &str, flags: &str) -> Server {
    Server::start_in(Folder::new().with("karts.toml", file), &format!("--title karts.toml {flags}"))
}

fn guest(server: &Server, name: &str) -> Player {
    sign_in(server, json!({"title": "thug", "name": name})).in_lobby()
}

impl Player {
    fn in_lobby(self) -> Self {
        self.post("/lobby/join", json!({"lobby": 1}));
        self
    }

    fn call(&self, method: &str, path: &str, body: Value) -> Answer {
        send(&self.caller, method, path, body)
    }

    #[track_caller]
    fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        let answer = self.call(method, path, body);
        assert_eq!(answer.status, 200, "{method} {path}: {}", answer.text());
        answer.json()
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        self.ok("POST", path, body)
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null)
    }

    fn rating(&self) -> Value {
        self.get("/stats")["rating"].clone()
    }

    fn host(&self) -> Value {
        self.post(
            "/games",
            json!({"name": "Al's #1", "mode": "netlobby", "level": "load_nj", "max_players": 4}),
        )["id"]
            .clone()
    }

    /// Hosts a match that the others confirm, and returns the path of its results.
    fn start_match(&self, level: &str, others: &[&Player]) -> String {
        self.host();
        let id =
            self.post("/matches", json!({"level": level, "mode": "nettrickattack"}))["id"].clone();
        let path = format!("/matches/{}", id.as_str().unwrap());
        others.iter().for_each(|other| drop(other.post(&format!("{path}/confirm"), json!({}))));
        format!("{path}/results")
    }

    /// Stands still while `winner` scores, and returns the verdict.
    fn lose_to(&self, winner: &Player, points: u64) -> Value {
        self.post(&self.start_match("load_nj", &[winner]), results(&[(self, 0), (winner, points)]))
    }
}

fn results(scores: &[(&Player, u64)]) -> Value {
    let score = |(player, points): &(&Player, u64)| json!({"player_id": player.session["player_id"], "score": points, "combo": points});
    json!({"cheats": false, "players": Value::from_iter(scores.iter().map(score))})
}
