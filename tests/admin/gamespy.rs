//! GameSpy's services, as games and operators meet them.

mod accounts;
mod buddies;
mod chat;
mod cluster;
mod configuration;
mod lists;
mod operators;
mod stored;
mod underground;

use std::net::{Ipv4Addr, SocketAddrV4, UdpSocket};

use gamespy_client::list::Message;
use gamespy_client::packets::{self, MAGIC, Wish};
use gamespy_client::presence::search;
use gamespy_client::{Account, Browser, Chat, Host, KEY, Presence, Report, Stats, Way};
use gamespy_client::{negotiate, receive, socket, value};

use crate::program::Folder;
use crate::server::*;

const HOSTS_HOME: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 11);
const PLAYERS_HOME: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 12);

const GMTEST: (&str, &str) = ("gmtest", KEY);
const THUG: (&str, &str) = ("thps5ps2", "G2k8cF");
const NOTHING: [&str; 0] = [];

/// A loopback address that no other test has, so that the standard ports are free there.
fn spare_address() -> Ipv4Addr {
    let [high, low] = spare_port::reserve().to_be_bytes();
    Ipv4Addr::new(127, 77, high, low)
}

fn start_in(folder: Folder, flags: &str) -> (Server, Ipv4Addr) {
    let address = spare_address();
    (
        Server::start_in(folder, &format!("--gamespy --bind {address} --relay-ports 0 {flags}")),
        address,
    )
}

fn start(flags: &str) -> (Server, Ipv4Addr) {
    start_in(Folder::new(), flags)
}

fn park() -> Report {
    Report::of("gmtest")
        .with("hostname", "Park")
        .with("mapname", "Harbour")
        .with("maxplayers", 8)
        .with("natneg", 1)
}

fn list(server: Ipv4Addr, report: &Report) -> Host {
    Host::list(HOSTS_HOME, server, KEY, report).unwrap()
}

fn names(server: Ipv4Addr) -> Vec<String> {
    Browser::open(server, &Wish::ALL)
        .unwrap()
        .reply
        .column("hostname")
        .into_iter()
        .map(Into::into)
        .collect()
}

fn watch(server: Ipv4Addr, filter: &str) -> Browser {
    Browser::open(server, &Wish { filter, options: Wish::PUSHES, ..Wish::ALL }).unwrap()
}

#[track_caller]
fn pushed(browser: &mut Browser, field: &str) -> String {
    match browser.reply.message().unwrap() {
        Message::Host(host) => host.keys[field].clone(),
        other => format!("{other:?}"),
    }
}

/// Has a player of `server` join a host, and returns the player's socket with where each finds the other.
fn join(server: Ipv4Addr, host: &mut Host) -> (UdpSocket, [SocketAddrV4; 2]) {
    let (player, cookie, hosts_server) =
        (socket(PLAYERS_HOME).unwrap(), rand::random::<u32>(), *host.server.ip());
    let invitation = [&MAGIC[..], &cookie.to_be_bytes()].concat();
    Browser::tell(server, host.address().unwrap(), &invitation).unwrap();
    assert_eq!(host.next_message().unwrap(), invitation);
    let peers = std::thread::scope(|threads| {
        let hosting = threads.spawn(|| negotiate(&host.socket, [hosts_server; 3], cookie, 1));
        [negotiate(&player, [server; 3], cookie, 0), hosting.join().unwrap()]
    });
    (player, peers.map(|peer| peer.unwrap().unwrap()))
}

#[track_caller]
fn assert_arrives(from: &UdpSocket, through: SocketAddrV4, at: &UdpSocket, seen_as: SocketAddrV4) {
    from.send_to(b"ollie", through).unwrap();
    while receive(at).unwrap() != (b"ollie".into(), seen_as) {}
}

fn register(server: Ipv4Addr, name: &str) -> Presence {
    let mut presence = Presence::register(server, &Account::of(name)).unwrap();
    presence.until(r"\blk\").unwrap();
    presence
}

fn chatter(server: impl Into<Way>, game: (&str, &str), nick: &str, profile: u32) -> Chat {
    Chat::encrypted(server, game).unwrap().sign_on(nick, profile).unwrap()
}

/// Has `asker` gain `asked` as a buddy, and reads all that either is told of that.
fn befriend(asker: &mut Presence, asked: &mut Presence) {
    asker.exchange(&format!(r"\addbuddy\\newprofileid\{}\reason\", asked.profile)).unwrap();
    asked.until(r"\bm\2\").unwrap();
    asked.exchange(&format!(r"\authadd\\fromprofileid\{}\sig\x", asker.profile)).unwrap();
    asker.until(r"\bm\100\").unwrap();
}

/// Returns the number of the error that a request or a login gets, or 0.
fn error_of(outcome: anyhow::Result<impl std::fmt::Debug>) -> u16 {
    let text = outcome
        .map_or_else(|error| format!("{error:#}"), |it| format!("{it:?}").replace(r"\\", r"\"));
    value(&text, '\\', "err").map_or(0, |code| code.parse().unwrap())
}

/// Returns the id under which the admin page shows a player.
fn player_id(server: &Server, title: &str, name: &str) -> Value {
    server.root().get(&format!("/titles/{title}?name={name}"))["players"][0]["id"].clone()
}

fn moderate(server: &Server, title: &str, name: &str, action: Value) {
    server.root().ok(
        "POST",
        &format!("/titles/{title}/players/{}", player_id(server, title, name)),
        action,
    );
}
