//! Honest players play on through whatever crashes or slows the original server, and through a want
//! of disk, descriptors or room. The real program runs under a cap on memory; `REJOIN_PROGRAM` names it.

use std::fs::{self, File};
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::thread::sleep;
use std::time::{Duration, Instant};

use bench_rig::{Caller, KARTS, Node, Recipe, credentials, eventually, http};
use bv2_wire::ClientMessage;
use bv2_wire::framing::Packet;
use game_bench::{FRAME, Gamer, Swarm, Tally, Transport, endless_game, open_games};
use serde_json::json;
use socket2::{Domain, SockRef, Socket, Type};

const TRANSPORTS: [Transport; 2] = [Transport::BaboNet, Transport::WebSocket];
/// Heap and stacks together, in KiB. An allocation beyond it ends the process.
const MEMORY_CAP: &str = "ulimit -d 131072";

struct Game {
    node: Node,
    address: SocketAddr,
    honest: [Swarm; 2],
}

impl Game {
    /// `prelude` is shell code that runs before the server.
    fn start(mut recipe: Recipe, prelude: &str) -> Self {
        // Each thread has a stack, so their number must not depend on the machine.
        let script = format!("{prelude} && {MEMORY_CAP} && TOKIO_WORKER_THREADS=2 exec \"$@\"");
        recipe.wrapper.extend(["sh", "-c", &script, "sh"].map(String::from));
        recipe.add_file("--title", "title.toml", KARTS);
        let (node, mut settings) = (Node::start(&recipe).unwrap(), endless_game("CTF-Terminus"));
        settings["record"] = true.into();
        settings["variables"]["sv_timeToSpawn"] = 0.into();
        let address = open_games(&node, 1, &settings)[0];
        let honest = TRANSPORTS.map(|transport| Swarm::join(&[address], 6, &transport).unwrap());
        Self { node, address, honest }
    }

    fn with_limits(limits: &str, prelude: &str) -> Self {
        let mut recipe = Recipe::for_tests();
        recipe.add_file("--config", "rejoin.toml", format!("[limits]\n{limits}"));
        Self::start(recipe, prelude)
    }

    fn plays_on(&self, after: &str) {
        for swarm in &self.honest {
            swarm.plays_on().unwrap_or_else(|why| panic!("after {after}: {why}"));
        }
    }

    /// Nobody else is left, and a newcomer gets in.
    fn has_recovered(&self) {
        eventually(json!(12), || self.node.owner().get("/sessions/game-0")["players"].take());
        Swarm::join(&[self.address], 1, &Transport::WebSocket).unwrap();
        self.plays_on("a newcomer");
        let restarts = self.node.errors().into_iter().filter(|line| line.contains("bug"));
        assert_eq!(restarts.collect::<Vec<_>>(), [""; 0]);
    }

    /// One who has spawned, and a second handle on its socket. Its receive buffer is small.
    fn odd_client(&self, transport: &Transport) -> (Gamer, TcpStream) {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.set_recv_buffer_size(4096).unwrap();
        socket.connect(&self.address.into()).unwrap();
        let handle = TcpStream::from(socket);
        let mut gamer = Gamer::over(handle.try_clone().unwrap(), transport, 20).unwrap();
        let mut frames = 0..;
        eventually(true, || {
            gamer.read(&mut [0; 4096], &mut Tally::default()).unwrap();
            gamer.player.play(frames.next().unwrap());
            gamer.write().unwrap();
            gamer.player.has_spawned()
        });
        (gamer, handle)
    }

    /// Connections to each TCP service that say nothing, or stop in the middle of a handshake.
    fn half_open(&self, count: usize) -> Vec<TcpStream> {
        let openings = [&b""[..], b"GET / HTTP/1.1\r\nHost: a", b"\x16\x03\x01\x02\x00", b"RND"];
        let ports = [self.address, self.node.http, self.node.http];
        let open = |(&to, opening): (&SocketAddr, &[u8])| {
            let mut stream = http::connect(to).unwrap();
            // It may have been refused already.
            let _ = stream.write_all(opening);
            stream
        };
        ports.iter().cycle().zip(openings.into_iter().cycle()).take(count).map(open).collect()
    }
}

#[test]
#[ignore = "needs REJOIN_PROGRAM"]
fn clients_that_go_silent_close_or_reset() {
    let game = Game::with_limits("", "true");
    for transport in &TRANSPORTS {
        let _silent = game.odd_client(transport);
        game.plays_on("silence");

        drop([(); 4].map(|()| game.odd_client(transport)));
        game.plays_on("four closes in one tick");

        let (gamer, socket) = game.odd_client(transport);
        SockRef::from(&socket).set_linger(Some(Duration::ZERO)).unwrap();
        drop((gamer, socket));
        game.plays_on("a reset");
    }
    game.has_recovered();
}

#[test]
#[ignore = "needs REJOIN_PROGRAM"]
fn a_client_that_answers_pings_and_never_reads_is_dropped() {
    let game = Game::with_limits("send-queue-bytes = 32768", "true");
    let mut deaf = Vec::from(TRANSPORTS.map(|transport| game.odd_client(&transport).0));
    let deadline = Instant::now() + Duration::from_secs(120);
    while !deaf.is_empty() {
        assert!(Instant::now() < deadline, "its queue grows without end");
        deaf.retain_mut(|gamer| {
            let slot = gamer.player.slot().unwrap();
            gamer.player.outbox.push(ClientMessage::Pong { slot });
            gamer.write().is_ok()
        });
        sleep(5 * FRAME);
    }
    assert_eq!(game.node.process.output().matches("it stopped reading").count(), 2);
    game.has_recovered();
}

#[test]
#[ignore = "needs REJOIN_PROGRAM"]
fn packets_that_are_short_cut_off_or_name_what_is_not_there() {
    let game = Game::with_limits("", "true");
    let from = |id| [&[id][..], &[0; 31]].concat();
    let packets = [(204, vec![]), (204, vec![0])];
    let packets = packets.into_iter().chain(
        [32, 100, 200]
            .into_iter()
            .flat_map(|id| [1, 2, 3, 203, 204, 207].map(|kind| (kind, from(id)))),
    );
    for transport in &TRANSPORTS {
        let (mut gamer, _) = game.odd_client(transport);
        for (kind, payload) in packets.clone() {
            gamer.queue(Packet { kind, payload: &payload });
        }
        gamer.write().unwrap();
        game.plays_on("bad packets");

        let (mut gamer, _) = game.odd_client(transport);
        gamer.player.outbox.push(ClientMessage::RequestMap { name: "Nowhere".into() });
        gamer.write().unwrap();
        game.plays_on("a request for a missing map");

        let (mut gamer, _) = game.odd_client(transport);
        gamer.queue(Packet { kind: 204, payload: &from(0) });
        gamer.write_at_most(20).unwrap();
        game.plays_on("half a packet");
    }
    game.has_recovered();
}

/// The original asks an account server about each newcomer. All that rejoin dials is a master.
#[test]
#[ignore = "needs REJOIN_PROGRAM"]
fn forty_connections_at_once_while_an_outside_service_refuses() {
    let refusing = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    refusing.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
    let mut recipe = Recipe::for_tests();
    recipe
        .add_option("--report-to", refusing.local_addr().unwrap().as_socket().unwrap().to_string());
    let game = Game::start(recipe, "true");

    let connect = |seat| Gamer::connect(game.address, &Transport::BaboNet, seat).unwrap();
    let mut crowd: Vec<_> = (0..40).map(connect).collect();
    // The 20 free slots are filled, and the rest are closed.
    eventually((20, 20), || {
        crowd.retain_mut(|gamer| gamer.read(&mut [0; 4096], &mut Tally::default()).is_ok());
        (crowd.len(), crowd.iter().filter(|gamer| gamer.player.slot().is_some()).count())
    });
    game.plays_on("a rush");
    drop(crowd);
    game.has_recovered();
}

#[test]
#[ignore = "needs REJOIN_PROGRAM"]
fn a_flood_of_half_open_connections_is_shed() {
    bench_rig::allow_open_files(4000).unwrap();
    let game = Game::with_limits("connections = 3000\nhandshake-seconds = 5", "true");
    let idle = game.node.usage().open_files().unwrap();

    let _flood = game.half_open(4000);
    game.plays_on("a flood");

    eventually(true, || game.node.usage().open_files().unwrap() <= idle + 4);
    game.has_recovered();
}

#[test]
#[ignore = "needs REJOIN_PROGRAM"]
fn running_out_of_descriptors_passes() {
    let game = Game::with_limits("", "ulimit -n 128");

    let flood = game.half_open(300);
    eventually(true, || game.node.process.output().contains("Too many open files"));
    game.plays_on("the last descriptor");

    drop(flood);
    game.has_recovered();
}

#[test]
#[ignore = "needs REJOIN_PROGRAM, and a system that permits mount namespaces"]
fn a_full_disk_refuses_changes_until_there_is_room() {
    let mut recipe = Recipe::for_tests();
    recipe.wrapper = ["unshare", "--map-root-user", "--mount"].map(String::from).into();
    let game = Game::start(recipe, "mkdir data && mount -t tmpfs -o size=8m none data");
    let (owner, lobby) = (game.node.owner(), Caller::new(game.node.http).under("/v1"));
    let filler = game.node.data().join("filler");
    File::create(&filler).unwrap().write_all(&vec![0; 8 << 20]).unwrap_err();

    owner.send("POST", "/bans", json!({"subject": "203.0.113.7"})).is_refused(503, "disk is full");
    lobby.send("POST", "/profiles", credentials("Ada")).is_refused(503, "database");
    // This ends one demo and starts another.
    let change = owner.send("POST", "/sessions/game-0/map", json!({"map": "CTF-Sluice"}));
    change.is_refused(503, "holds for now");
    eventually(true, || game.node.process.output().contains("No space left"));
    game.plays_on("a full disk");

    fs::remove_file(filler).unwrap();
    lobby.post("/profiles", credentials("Ada"));
    owner.post("/bans", json!({"subject": "203.0.113.8"}));
    game.has_recovered();
}
