//! A `settings.toml` that a person or an accident has been at.

use bv2_babonet::Offline;
use bv2_play::Launch;
use bv2_play::settings::{Action, Settings};
use port_files::Store;
use port_host::Button;

use crate::player::{Disk, Player};

const SOUND: &str = "name = \"Zoé\"\nvolume = 0.25\n\n[hosting]\nbots = 2\n";

fn notice(settings: &Settings) -> &str {
    settings.notice.as_deref().unwrap_or_default()
}

#[test]
fn what_the_game_saves_is_read_back_without_remark() {
    let (disk, mut settings) = (Disk::default(), Disk::default().settings());
    settings.name = "^3#1 \"'\\".into();
    settings.bindings.bind(Action::Fire, Button::KEY_W);
    settings.save(&Settings::default(), &mut disk.files()).unwrap();
    assert_eq!(disk.settings(), settings);
}

#[test]
fn any_editors_encoding_is_read() {
    let windows = format!("\u{feff}{}", SOUND.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = SOUND.chars().map(|character| character as u8).collect();
    let plain = Disk::with_settings(SOUND).settings();
    assert_eq!((plain.name.as_str(), plain.hosting.bots, notice(&plain)), ("Zoé", 2, ""));
    for bytes in [windows.into_bytes(), wide, latin] {
        assert_eq!(Disk::with_settings(bytes).settings(), plain);
    }
}

#[test]
fn one_broken_line_costs_only_itself_and_the_player_is_told() {
    let text = "name = \"Ada\nskin = 4\ncolours = [\n[1, 2, 3],\n[4, 5, 6],\n[7, 8, 9]\n]\n[hosting]\nbots = 2";
    let mut player = Player::offline(Disk::with_settings(text));
    player.expects("line 1.");
    player.expects("settings-old-1.toml");
    player.press(&[Button::ENTER]);
    player.expects("Quick game");

    let settings = player.disk.settings();
    assert_eq!((settings.skin, settings.colours[2], settings.hosting.bots), (4, [7, 8, 9], 2));
    assert_eq!(notice(&settings), "");
    assert_eq!(player.disk.files().read("settings-old-1.toml").unwrap(), text.as_bytes());
}

#[test]
fn what_is_out_of_range_is_clamped() {
    let text = "skin = 900\nvolume = 7\nmusic_volume = nan\nsecondary = -1\ncolours = [[300, -5, 9]]\n\
        quick_messages = ['Hi']\n[hosting]\nbots = 255\nport = 80\n\
        [bindings]\nfire = 'KeyQ'\nup = ['NoSuchKey']";
    let settings = Disk::with_settings(text).settings();
    assert_eq!((settings.skin, settings.volume, settings.music_volume), (23, 1.0, 0.5));
    assert_eq!((settings.secondary, settings.colours[0]), (10, [255, 0, 9]));
    assert_eq!(settings.quick_messages[..2], ["Hi", "Nice shot!"]);
    assert_eq!((settings.hosting.bots, settings.hosting.port), (15, 3333));
    assert_eq!(settings.bindings.buttons(Action::Fire), [Button::KEY_Q]);
    assert_eq!(settings.bindings.buttons(Action::Up), [Button::KEY_W]);
}

#[test]
fn whatever_a_save_would_lose_is_named_and_no_earlier_copy_is_replaced() {
    let disk = Disk::default();
    let cases = [
        ("volum = 1", "volum"),
        ("# Mine", "comments"),
        ("skin = 1\nskin = 2", "earlier skin"),
        ("show_names = 'yes'", "show_names"),
    ];
    for (text, loss) in cases {
        disk.files().write("settings.toml", text.as_bytes()).unwrap();
        assert!(notice(&disk.settings()).contains(loss), "{:?}", disk.settings().notice);
    }
    for (number, (text, _)) in (1..).zip(cases) {
        assert_eq!(
            disk.files().read(&format!("settings-old-{number}.toml")).unwrap(),
            text.as_bytes()
        );
    }
}

#[test]
fn a_file_that_cannot_be_put_aside_is_left_alone() {
    let player = Player::offline(Disk { is_full: true, ..Disk::with_settings("skin = ?") });
    player.expects("will not be saved");
    assert_eq!(player.disk.files().read("settings.toml").unwrap(), b"skin = ?");
}

#[test]
fn a_save_that_fails_is_reported_on_whatever_screen_is_up() {
    let mut player = Player::offline(Disk { is_full: true, ..Disk::default() });
    player.wait(1);
    player.expects("Your settings could not be saved");
    player.wait(9 * 60);
    assert!(!player.sees("could not be saved"));

    player.click("Game Browser");
    player.click("Hide full");
    player.wait(1);
    player.expects("Your settings could not be saved");

    player.disk.memory.lock().unwrap().set("settings.toml", b"").unwrap();
    player.click("Hide empty");
    player.wait(1);
    assert!(!player.sees("could not be saved") && player.disk.settings().hide_full_games);
}

#[test]
fn a_name_given_at_launch_does_not_damage_the_file() {
    for (given, kept) in
        [("x".repeat(40), "x".repeat(31)), ("Ж1".into(), "Zh1".into()), (" ".into(), "Zoé".into())]
    {
        let launch = Launch { name: Some(given), ..Launch::default() };
        let settings = Player::start(Disk::with_settings(SOUND), Offline, launch).disk.settings();
        assert_eq!((&settings.name, notice(&settings)), (&kept, ""));
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_keeps_its_whole_lines() {
    for end in SOUND.find('\n').unwrap()..SOUND.len() {
        assert_eq!(Disk::with_settings(&SOUND[..end]).settings().name, "Zoé");
    }
    let noise: Vec<u8> =
        (0..200_000_u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    assert!(notice(&Disk::with_settings(noise).settings()).contains("all but the first 64 KiB"));
}

#[test]
fn a_line_in_another_encoding_spoils_no_other() {
    for mark in ["", "\u{feff}"] {
        for last_line in [&b"# caf\xe9"[..], b"# cut short in an \xc3"] {
            let bytes = [mark.as_bytes(), SOUND.as_bytes(), b"\n", last_line].concat();
            assert_eq!(Disk::with_settings(bytes).settings().name, "Zoé");
        }
    }
}
