//! The options, and `rejoin gamespy hosts`.

use std::net::{TcpListener, TcpStream};
use std::process::Command;

use super::*;

const FILE: &str = "gamespy = true\ngamespy-list = ['gslist.cfg']\npublic-address = '203.0.113.7'\n\
    [[gamespy-game]]\nname = 'mine'\nkey = 'aB3dE6'\n\
    [[gamespy-game]]\nname = 'gmtest'\nkey = 'rotated'\nlobbies = ['Europe', 'Asia']\n";

fn folder() -> Folder {
    Folder::new()
        .with("rejoin.toml", FILE)
        .with("gslist.cfg", format!("{:54}{:19}k4RtZz\r\n", "Kart Club (DS)", "kartds"))
}

#[test]
fn without_the_switch_no_port_opens_and_no_page_speaks_of_it() {
    let address = spare_address();
    let mut server = Server::start_in(Folder::new(), &format!("--bind {address}"));
    assert!(
        TcpStream::connect((address, 28910)).is_err() && UdpSocket::bind((address, 27900)).is_ok()
    );
    assert!(!(server.nobody().page("/").text() + &server.program.banner()).contains("GameSpy"));
    assert_eq!(server.root().get("/gamespy")["enabled"], false);
}

#[test]
fn the_file_adds_games_loads_a_list_overrides_a_key_and_names_lobbies() {
    let (_server, address) = start_in(folder(), "");
    let host = |game, key| {
        Host::list(HOSTS_HOME, address, key, &Report::of(game))
            .map(drop)
            .map_err(|why| why.to_string())
    };
    assert_eq!(
        [host("mine", "aB3dE6"), host("kartds", "k4RtZz"), host("gmtest", "rotated")],
        [Ok(()), Ok(()), Ok(())]
    );
    assert_eq!(host("gmtest", KEY), Err("Wrong key for this game".into()));

    let groups = Browser::open(
        address,
        &Wish { asking: ("kartds", "k4RtZz"), options: Wish::GROUPS, ..Wish::ALL },
    )
    .unwrap();
    assert_eq!(groups.reply.column("hostname"), ["Europe", "Asia"]);
}

#[test]
fn the_hosts_command_finds_a_game_of_the_servers_configuration() {
    let (server, _) = start_in(folder(), "");
    let hosts = |folder: &str, words: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rejoin"));
        let output = command
            .env_clear()
            .current_dir(server.program.path(folder))
            .args(["gamespy", "hosts"])
            .args(words.split(' '))
            .output()
            .unwrap();
        String::from_utf8(if output.status.success() { output.stdout } else { output.stderr })
            .unwrap()
    };
    for (folder, words, expected) in [
        (".", "kart club", "\n203.0.113.7  kartds.available.gamespy.com kartds.master.gamespy.com"),
        (".", "mine --public-address 192.0.2.1", "\n192.0.2.1  mine.available"),
        (".", "tony hawk pc", "fits 4 games; give one's name:\n  thps3pc "),
        ("rejoin-data", "kart club", "name a public list with --gamespy-list"),
        ("rejoin-data", "gmtest", "say where players reach this server with --public-address"),
    ] {
        assert!(hosts(folder, words).contains(expected), "{}", hosts(folder, words));
    }
}

#[test]
fn a_mistake_stops_the_start_and_names_its_cause() {
    let address = spare_address();
    let failure = |file: &str, flags: &str| {
        folder()
            .with("rejoin.toml", file)
            .serve(&format!("--gamespy --bind {address} {flags}"))
            .failure()
    };
    for (file, flags, expected) in [
        ("", "--gamespy-list rejoin.toml", "cannot use the list rejoin.toml: it holds no games"),
        ("[[gamespy-game]]\nname = 'a'", "", "cannot use the game \"a\": it is not known yet"),
        ("[[gamespy-game]]\nname = 'ut'\nsecret = 'a'", "", "rejoin.toml:3: secret: unknown field"),
        ("[[gamespy-game]]\nname = 'ut'\nlobbies-of = 'karts'", "", "the titles here are thug"),
        ("", "--http-port 28910", "http-port and gamespy both use port 28910"),
    ] {
        assert!(failure(file, flags).contains(expected), "{}", failure(file, flags));
    }
    let _rival = TcpListener::bind((address, 28900)).unwrap();
    assert!(failure("", "").contains(
        "TCP port 28900 is in use by another program or service. Games know no other port"
    ));
}

#[test]
fn a_console_is_told_the_servers_address_and_no_other() {
    let (_server, address) = start("--gamespy-dns-port 5300");
    let console = socket(PLAYERS_HOME).unwrap();
    let ask = |name: &str| {
        console
            .send_to(
                format!("id\x01\0\0\x01\0\0\0\0\0\0{name}\0\0\x01\0\x01").as_bytes(),
                (address, 5300),
            )
            .unwrap();
        receive(&console).unwrap().0
    };
    assert!(ask("\x06master\x07gamespy\x03com").ends_with(&address.octets()));
    const REFUSED: u8 = 5;
    assert_eq!(ask("\x07example\x03org")[3], REFUSED);
}
