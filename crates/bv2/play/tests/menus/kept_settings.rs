//! What is saved, and what is not, also when two tabs or windows share the settings.

use bv2_play::Launch;
use bv2_play::settings::Action;
use port_files::Store;
use port_host::Button;

use crate::master::Pretend;
use crate::player::{Disk, Player};

fn holds(disk: &Disk, secret: &str) -> bool {
    let text =
        |key: &String| String::from_utf8_lossy(&disk.get(key).unwrap().unwrap()).into_owned();
    disk.keys().unwrap().iter().any(|key| text(key).replace('\0', "").contains(secret))
}

#[test]
fn a_hosted_games_password_is_not_saved_and_the_game_does_not_come_back_open() {
    let network = Pretend { can_listen: true, ..Pretend::default() };
    let mut player = Player::start(Disk::default(), network, Launch::default());
    player.click("Host a game");
    player.click("Let others join");
    assert!(player.disk.settings().hosting.open);

    player.click_at(player.place_of("None"));
    player.type_in("sesame");
    player.wait(2);
    player.expects("sesame");
    assert!(!holds(&player.disk, "sesame") && !player.disk.settings().hosting.open);
}

#[test]
fn a_password_that_is_found_in_the_file_is_written_nowhere() {
    let sound = "name = \"Ada\"\n[hosting]\nopen = true\npassword = \"sesame\"\nbots = 2\n";
    assert_eq!(Disk::with_settings(sound).settings().notice, None);

    let damaged = format!("\u{feff}skin = ?\n{sound}");
    let wide: Vec<u8> = damaged.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [sound.as_bytes(), damaged.as_bytes(), &wide] {
        let disk = Disk::with_settings(bytes);
        disk.files().write("settings-old-7.toml", bytes).unwrap();
        let settings = Player::offline(disk.clone()).disk.settings();
        assert_eq!((settings.name.as_str(), settings.hosting.bots), ("Ada", 2));
        assert!(!holds(&disk, "sesame") && !settings.hosting.open);
    }
}

#[test]
fn a_second_tab_does_not_undo_the_first_ones_name() {
    let disk = Disk::with_settings("name = \"Ada\"");
    let [mut first, mut second] = [(); 2].map(|()| Player::offline(disk.clone()));
    first.click("Profile");
    first.click("Ada");
    first.press(&[Button::END]);
    first.type_in("lia");
    first.wait(1);

    second.click("Game Browser");
    second.click("Hide full");
    second.wait(1);
    assert_eq!((disk.settings().name.as_str(), disk.settings().hide_full_games), ("Adalia", true));
}

#[test]
fn changes_to_one_table_from_two_tabs_are_both_kept() {
    let disk = Disk::with_settings("[bindings]\nfire = ['KeyQ']");
    let before = disk.settings();
    let (mut first, mut second) = (before.clone(), before.clone());
    (first.hosting.bots, first.bindings) = (9, Default::default());
    second.hosting.minutes = 3;
    second.bindings.bind(Action::Chat, Button::KEY_Z);
    for tab in [&first, &second] {
        tab.save(&before, &mut disk.files()).unwrap();
    }

    first.hosting.minutes = 3;
    first.bindings.bind(Action::Chat, Button::KEY_Z);
    assert_eq!(disk.settings(), first);
}
