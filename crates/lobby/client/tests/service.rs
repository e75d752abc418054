//! The library against the real service, from Rust and from C.
#![cfg(unix)]

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, io, thread};

use rejoin_lobby::{Client, Error, Event, Reply, Request, api};
use tempfile::TempDir;

const PASSWORD: &str = "kickflip";

fn program() -> PathBuf {
    env::var_os("REJOIN_PROGRAM").expect("REJOIN_PROGRAM names the rejoin program").into()
}

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Process {
    fn start(command: &mut Command) -> Self {
        Self(command.stdout(Stdio::piped()).spawn().unwrap())
    }

    fn output(mut self) -> String {
        let output = io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        assert!(self.0.wait().unwrap().success(), "{output}");
        output
    }
}

struct Service {
    url: String,
    _process: Process,
    folder: TempDir,
}

impl Service {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let options = "serve --bind 127.0.0.1 --http-port 0 --master-port 0 --game-port 0 \
                       --nat-port 0 --lan-discovery false --data";
        let mut process =
            Process::start(Command::new(program()).args(options.split(' ')).arg(folder.path()));
        let mut lines =
            BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let address =
            lines.find_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
                [address, "HTTP", ..] => Some(address.to_owned()),
                _ => None,
            });
        thread::spawn(|| lines.count());
        Self { url: format!("http://{}", address.unwrap()), _process: process, folder }
    }
}

struct Player {
    client: Client,
    socket: UdpSocket,
    unread: VecDeque<Event>,
}

impl Player {
    fn new(service: &Service) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(5))).unwrap();
        let (port, sender) = (socket.local_addr().unwrap().port(), socket.try_clone().unwrap());
        let mut client = Client::new(Some(&service.url)).unwrap();
        client.attach_socket(port, move |to, data| drop(sender.send_to(data, to))).unwrap();
        Self { client, socket, unread: VecDeque::new() }
    }

    /// Makes a profile, and enters the first lobby with it.
    fn enter(service: &Service, name: &str) -> (Self, api::ProfileId) {
        let mut player = Self::new(service);
        let credentials = api::Credentials { login: login(name), password: PASSWORD.into() };
        let Ok(Reply::ProfileCreated(id)) = player.ask(Request::CreateProfile(credentials)) else {
            panic!("no profile")
        };
        player.ask(sign_in(name, PASSWORD)).unwrap();
        let Ok(Reply::Lobbies(lobbies)) = player.ask(Request::Lobbies) else { panic!("no list") };
        player.ask(Request::JoinLobby(lobbies[0].id)).unwrap();
        (player, id)
    }

    fn frame(&mut self) {
        let mut datagram = [0; 64];
        if let Ok((size, from)) = self.socket.recv_from(&mut datagram) {
            self.client.receive(from, &datagram[..size]);
        }
        self.unread.extend(self.client.pump());
    }

    fn hear(&mut self, is_awaited: impl Fn(&Event) -> bool) -> Event {
        self.hear_beside(None, is_awaited)
    }

    fn hear_beside(
        &mut self,
        mut other: Option<&mut Self>,
        is_awaited: impl Fn(&Event) -> bool,
    ) -> Event {
        for _ in 0..3000 {
            if let Some(index) = self.unread.iter().position(&is_awaited) {
                return self.unread.remove(index).unwrap();
            }
            self.frame();
            other.iter_mut().for_each(|other| other.frame());
        }
        panic!("heard only {:#?}", self.unread);
    }

    fn ask(&mut self, request: Request) -> Result<Reply, Error> {
        self.ask_beside(None, request)
    }

    fn ask_beside(&mut self, other: Option<&mut Self>, request: Request) -> Result<Reply, Error> {
        let ticket = self.client.request(request)?;
        match self
            .hear_beside(other, |event| matches!(event, Event::Finished(it, _) if *it == ticket))
        {
            Event::Finished(_, result) => result,
            _ => unreachable!(),
        }
    }

    fn losses(&self) -> usize {
        self.unread.iter().filter(|event| matches!(event, Event::Lost(_))).count()
    }
}

fn login(name: &str) -> String {
    format!("{name}@example.com")
}

fn sign_in(name: &str, password: &str) -> Request {
    let (login, password) = (Some(login(name)), Some(password.into()));
    Request::SignIn(api::SignIn { title: "thug".into(), name: name.into(), login, password })
}

#[test]
#[ignore = "needs the rejoin program; scripts/test runs it"]
fn a_static_host_and_a_shared_joiner_finish_a_ranked_match_in_c() {
    let service = Service::start();
    let libraries = program().canonicalize().unwrap().with_file_name("");
    let libraries = libraries.display();
    let play = |role: &str, name: &str, link: &[&str]| {
        let example = service.folder.path().join(role);
        let mut compiler = Command::new("cc");
        compiler.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")));
        compiler
            .args("-std=c11 -Wall -Wextra -pedantic -Werror -Iinclude examples/match.c".split(' '));
        assert!(compiler.args(link).arg("-o").arg(&example).status().unwrap().success());
        Process::start(Command::new(example).args([&service.url, role, name]))
    };

    let host = play(
        "host",
        "Tony",
        &[&format!("{libraries}librejoin_lobby.a"), "-lpthread", "-ldl", "-lm"],
    );
    let joiner = play(
        "join",
        "Bam",
        &[&format!("-L{libraries}"), &format!("-Wl,-rpath,{libraries}"), "-lrejoin_lobby"],
    );

    let (joiner, host) = (joiner.output(), host.output());
    for line in ["<Bam> Hello!\n", "joining Tony on load_nj\n", "path direct\n", "rating 210\n"] {
        assert!(joiner.contains(line), "{joiner}");
    }
    assert!(host.contains("<Tony> Hello!\n") && host.contains("rating 10\n"), "{host}");
}

#[test]
#[ignore = "needs the rejoin program; scripts/test runs it"]
fn a_player_follows_a_homie_into_a_game_through_the_relay() {
    let service = Service::start();
    let (mut tony, tony_id) = Player::enter(&service, "Tony");
    let (mut bam, _) = Player::enter(&service, "Bam");
    tony.hear(|event| matches!(event, Event::PlayerJoined(player) if player.name == "Bam"));
    bam.ask(Request::AddHomie(tony_id)).unwrap();
    let report = r#"{"name":"Al's #1","mode":"netctf","level":"load_nj","max_players":4,
                     "relay_only":true,"skilllevel":3}"#;
    let hosting = tony.ask(Request::Host(serde_json::from_str(report).unwrap()));
    let Ok(Reply::Hosting(game)) = hosting else { panic!("{hosting:?}") };
    tony.ask(Request::LeaveLobby).unwrap();

    bam.hear(|event| matches!(event, Event::PlayerLeft { name, .. } if name == "Tony"));
    bam.hear(|event| matches!(event, Event::HomieStatus(homie) if homie.game == Some(game)));
    let Ok(Reply::Games(games)) = bam.ask(Request::Games) else { panic!("no games") };
    assert_eq!((&*games[0].name, &games[0].keys["skilllevel"]), ("Al's #1", &3.into()));

    let joined = bam.ask_beside(Some(&mut tony), Request::JoinGame(game, api::JoinGame::default()));
    assert!(matches!(joined, Ok(Reply::Connected(path)) if path.relayed), "{joined:?}");
    tony.hear(|event| matches!(event, Event::Visitor { name, .. } if name == "Bam"));

    bam.ask(Request::SetPresence(api::Presence { game: Some(game), observing: true })).unwrap();
    bam.ask(Request::RemoveHomie(tony_id)).unwrap();
    assert_eq!(bam.ask(Request::Homies), Ok(Reply::Homies(vec![])));
    tony.ask(Request::StopHosting).unwrap();
    assert_eq!(bam.ask(Request::Games), Ok(Reply::Games(vec![])));
}

#[test]
#[ignore = "needs the rejoin program; scripts/test runs it"]
fn a_second_login_costs_the_first_its_session_once() {
    let service = Service::start();
    let (mut first, _) = Player::enter(&service, "Tony");
    let mut second = Player::new(&service);
    second.ask(sign_in("Tony", PASSWORD)).unwrap();

    first.hear(|event| matches!(event, Event::Lost(Error::Refused { status: 401, .. })));

    assert_eq!(first.ask(Request::Stats), Err(Error::SignedOut));
    assert_eq!(first.losses(), 0);
}

#[test]
#[ignore = "needs the rejoin program; scripts/test runs it"]
fn a_profile_changes_its_password_and_is_exported_and_deleted() {
    let service = Service::start();
    let (mut tony, _) = Player::enter(&service, "Tony");
    let change = |current: &str| {
        Request::ChangePassword(api::PasswordChange {
            current: current.into(),
            new: "ollie".into(),
        })
    };
    assert!(matches!(tony.ask(change("wrong")), Err(Error::Refused { .. })));
    tony.ask(change(PASSWORD)).unwrap();
    tony.ask(Request::SignOut).unwrap();
    tony.ask(sign_in("Tony", "ollie")).unwrap();
    let Ok(Reply::ProfileExported(json)) = tony.ask(Request::ExportProfile) else { panic!() };
    assert!(json.contains(r#""name":"Tony""#), "{json}");

    tony.ask(Request::DeleteProfile(api::Password { password: "ollie".into() })).unwrap();

    assert!(matches!(tony.ask(sign_in("Tony", "ollie")), Err(Error::Refused { .. })));
    assert_eq!(tony.losses(), 0);
}

#[test]
#[ignore = "needs the rejoin program; scripts/test runs it"]
fn closing_signs_out_in_the_background() {
    let service = Service::start();
    let (mut tony, _) = Player::enter(&service, "Tony");

    drop(Player::enter(&service, "Bam"));

    let left = tony.hear(|event| matches!(event, Event::PlayerLeft { .. }));
    assert!(matches!(left, Event::PlayerLeft { name, .. } if name == "Bam"));
}

#[test]
#[ignore = "needs the rejoin program; scripts/test runs it"]
fn a_player_hears_of_a_follower_and_blocks_them() {
    let service = Service::start();
    let [(mut tony, tony_id), (mut bam, bam_id)] =
        ["Tony", "Bam"].map(|it| Player::enter(&service, it));
    bam.ask(Request::AddHomie(tony_id)).unwrap();
    tony.hear(|event| matches!(event, Event::NewFollower(who) if who.profile_id == bam_id));

    let Ok(Reply::Followers(lists)) = tony.ask(Request::Block(bam_id)) else { panic!("no lists") };

    assert_eq!((lists.followers.len(), &*lists.blocked[0].name), (0, "Bam"));
    bam.hear(|event| *event == Event::HomieRemoved(tony_id));
    assert!(matches!(bam.ask(Request::AddHomie(tony_id)), Err(Error::Refused { status: 403, .. })));
}

#[test]
#[ignore = "needs the rejoin program; scripts/test runs it"]
fn a_saved_device_key_gets_past_a_neighbour_s_guesses() {
    let service = Service::start();
    let (tony, _) = Player::enter(&service, "Tony");
    let saved = tony.client.device_key(&login("Tony")).unwrap();
    let mut neighbour = Player::new(&service);
    let mut is_locked = || {
        matches!(neighbour.ask(sign_in("Tony", "guess")), Err(Error::Refused { status: 429, .. }))
    };
    assert!((0..40).any(|_| is_locked()));

    let mut restarted = Player::new(&service);
    restarted.client.set_device_key(&login("Tony"), saved);
    restarted.ask(sign_in("Tony", PASSWORD)).unwrap();
}
