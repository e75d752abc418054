//! The benchmark's games and hosts. The first hosts are those of the game that is listed.

use std::net::Ipv4Addr;

use gamespy_client::{KEY, Report, packets};
use serde_json::{Value, json};

pub const HOSTS: u32 = 50_000;
pub const OF_GAME: u32 = 2000;
pub const GAME: &str = "bench0";
const GAMES: u32 = 100;
const PLAYERS: [&str; 8] = ["Ada", "Bam", "Chad", "Elissa", "Kareem", "Rodney", "Rune", "Tony"];

pub fn games_json() -> String {
    let game = |number| json!({"gamename": format!("bench{number}"), "label": "A game", "cipher": KEY, "port": 0});
    Value::from_iter((0..GAMES).map(game)).to_string()
}

pub fn game(host: u32) -> String {
    format!("bench{}", if host < OF_GAME { 0 } else { 1 + host % (GAMES - 1) })
}

pub fn address(host: u32) -> Ipv4Addr {
    Ipv4Addr::from_bits(Ipv4Addr::new(127, 1, 0, 1).to_bits() + host)
}

/// Every host has eight players, and every other one has room for more.
pub fn report(host: u32) -> Report {
    let usual = [
        ("localip0", "192.168.1.20"),
        ("localport", "6500"),
        ("natneg", "1"),
        ("gamever", "1.41"),
        ("hostport", "16567"),
        ("mapname", "Strike at Karkand"),
        ("gametype", "gpm_cq"),
        ("gamevariant", "bf2"),
        ("gamemode", "openplaying"),
        ("password", "0"),
        ("timelimit", "30"),
        ("roundtime", "3"),
        ("teamplay", "1"),
        ("fraglimit", "0"),
        ("groupid", "0"),
    ];
    let report = usual
        .into_iter()
        .fold(Report::of(&game(host)), |report, (name, value)| report.with(name, value));
    let report = report.with("hostname", format!("Friday night server {host}"));
    report.with("maxplayers", 8 << (host % 2)).with_players(&PLAYERS)
}

pub fn heartbeat_kib() -> f64 {
    packets::heartbeat([0; 4], &report(HOSTS / 2)).len() as f64 / 1024.0
}
