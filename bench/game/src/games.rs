//! Sessions for scripted players.

use std::net::SocketAddr;

use bench_rig::Node;
use serde_json::{Value, json};

/// The settings of a capture the flag on `map` that has room for 32, no bots and no end.
pub fn endless_game(map: &str) -> Value {
    let variables = json!({
        "sv_gameTimeLimit": 0, "sv_roundTimeLimit": 0, "sv_scoreLimit": 0, "sv_winLimit": 0,
        "sv_minTilesPerBabo": 0, "sv_maxTilesPerBabo": 0,
    });
    json!({
        "port": 0, "game_type": "ctf", "max_players": 32, "bots": 0, "rotation": [map],
        "variables": variables,
    })
}

/// Replaces a new server's own session with `count` others, named `game-0` and so on.
pub fn open_games(node: &Node, count: usize, settings: &Value) -> Vec<SocketAddr> {
    let owner = node.owner();
    owner.ok("DELETE", "/sessions/default", Value::Null);
    let open = |number| {
        let mut settings = settings.clone();
        settings["name"] = format!("game-{number}").into();
        let port = serde_json::from_value(owner.post("/sessions", settings)["port"].take());
        (node.address, port.expect("a session has a port")).into()
    };
    (0..count).map(open).collect()
}
