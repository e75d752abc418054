//! What the client and the platform layer read. The first byte picks the reader.
#![no_main]

// The client keeps this module private.
#[allow(dead_code)]
#[path = "../../crates/bv2/play/src/play/order.rs"]
mod order;

use bv2_babonet::{Address, Mac};
use bv2_game::Dice;
use bv2_play::settings::{self, Settings};
use order::Order;
use port_files::{Files, Memory, key};
use port_sound::{Mixer, Sample};
use rejoin_fuzz::sow;

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| {
    let Some((reader, bytes)) = input.split_first() else { return };
    let text = String::from_utf8_lossy(bytes);
    match reader {
        0 => settings(bytes),
        1 => sound(bytes),
        2 => drop(text.parse::<port_host::Script>()),
        3 => path(&text),
        4 => address(&text),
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

fn sound(bytes: &[u8]) {
    let Ok(sample) = Sample::decode(bytes) else { return };
    let (mut mixer, mut frames) = (Mixer::new(22_050, 1), [0.0; 64]);
    mixer.play(&sample);
    mixer.mix(&mut frames);
    assert!(frames.iter().all(|value| value.abs() <= 1.0));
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
    if let Ok(Order::Connect { password, .. }) = Order::parse(line) {
        assert!(password.is_empty() || order::has_secret(line));
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let mut files = no_files();
    Settings::default().save(&Settings::default(), &mut files).unwrap();
    let wav = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x03\0\x01\0\x22\x56\0\0\0\0\0\0\x04\0\x20\0\
                data\x08\0\0\0\0\0\0\x3f\0\0\0\xbf";
    let seeds: [(u8, &[u8]); 13] = [
        (0, &files.read("settings.toml").unwrap()),
        (0, b"name = 'Ann'\nvolume = 0.5\ncolours = [[1, 2]]\n[hosting]\nport = 1 # mine"),
        (1, wav),
        (1, include_bytes!("../../examples/orbs/assets/sounds/chime.wav")),
        (2, include_bytes!("../../examples/orbs/demo.txt")),
        (2, b"1 move 4 3\n2 wheel -1\n3 axis 0 0.5\n4 text Hi\n5 press Enter\n6 quit"),
        (3, b"/game/main\\..\\con.My map_20"),
        (3, b"main/maps/*.b?m"),
        (4, b"wss://[::1]:443/play?game=1#top"),
        (4, b"example.org:3333"),
        (4, b"02-00-5e-10-00-01"),
        (5, b"connect localhost 3334 open"),
        (5, b"admin ann sesame"),
    ];
    seeds.map(|(reader, bytes)| [&[reader], bytes].concat()).into()
}
