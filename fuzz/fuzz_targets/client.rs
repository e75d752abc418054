//! What the client and the platform layer read. The first byte picks the reader.
#![no_main]

// The client keeps this module private.
#[allow(dead_code)]
#[path = "../../crates/bv2/play/src/play/command.rs"]
mod command;

use bv2_babonet::{Address, Mac};
use bv2_game::Dice;
use bv2_play::letters;
use bv2_play::settings::{self, Settings};
use command::PlayerCommand;
use port_files::{Files, Memory, key};
use rejoin_fuzz::sow;

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let Some((reader, bytes)) = input.split_first() else { return };
    let text = String::from_utf8_lossy(bytes);
    match reader {
        0 => settings(bytes),
        1 => drop(text.parse::<port_host::Script>()),
        2 => path(&text),
        3 => address(&text),
        _ => console(&text),
    }
});

fn no_files() -> Files {
    Files::new(Box::new(Memory::default()), Box::new(Memory::default()))
}

/// Whatever is salvaged loads again without a complaint, and without a password.
fn settings(bytes: &[u8]) {
    let mut files = no_files();
    files.write("settings.toml", bytes).unwrap();
    let salvaged = Settings::load(&mut files, &mut Dice::new(1));
    salvaged.save(&salvaged, &mut files).unwrap();
    let mut expected = Settings { notice: None, ..salvaged };
    expected.hosting.open &= std::mem::take(&mut expected.hosting.password).is_empty();
    assert_eq!(Settings::load(&mut files, &mut Dice::new(1)), expected);
}

fn path(text: &str) {
    key::decode(text);
    if let Ok(encoded) = key::encode(text) {
        let path = key::decode(&encoded).unwrap();
        assert!(!path.split('/').any(|name| matches!(name, "" | "..")));
    }
    let mut files = no_files();
    if files.write(text, b"kept").is_ok() {
        assert_eq!(files.read(text).unwrap(), b"kept");
    }
    files.write("main/maps/Yard.bvm", b"").ok();
    files.find(text).ok();
}

fn address(text: &str) {
    if let Ok(address) = Address::parse(text, 3333) {
        // An address near the limit grows past it as a URL.
        assert!(
            text.len() > 2000 || Address::parse(&address.url(), 1).unwrap().url() == address.url()
        );
    }
    if let Some(mac) = Mac::parse(text) {
        assert_eq!(Mac::parse(&mac.to_string()), Some(mac));
    }
}

/// A line with a password must stay out of the history.
fn console(line: &str) {
    if let Ok(PlayerCommand::Connect { password, .. }) = PlayerCommand::parse(line) {
        assert!(password.is_empty() || command::has_secret(line));
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let mut files = no_files();
    Settings::default().save(&Settings::default(), &mut files).unwrap();
    let seeds: [(u8, &[u8]); 11] = [
        (0, &files.read("settings.toml").unwrap()),
        (0, b"name = 'Ann'\nvolume = 0.5\ncolours = [[1, 2]]\n[hosting]\nport = 1 # mine"),
        (1, include_bytes!("../../examples/orbs/demo.txt")),
        (1, b"1 move 4 3\n2 wheel -1\n3 axis 0 0.5\n4 text Hi\n5 press Enter\n6 quit"),
        (2, b"/game/main\\..\\con.My map_20"),
        (2, b"main/maps/*.b?m"),
        (3, b"wss://[::1]:443/play?game=1#top"),
        (3, b"example.org:3333"),
        (3, b"02-00-5e-10-00-01"),
        (4, b"connect localhost 3334 open"),
        (4, b"admin ann sesame"),
    ];
    seeds.map(|(reader, bytes)| [&[reader], bytes].concat()).into()
}
