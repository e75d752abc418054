//! Getting maps into the editor, and out of it.

use bv2_map::MapLibrary;
use port_host::{Button, Event, File};

use crate::player::{Disk, Player};

fn editing() -> Player {
    let mut player = Player::offline(Disk::default());
    player.click("Map editor");
    player
}

fn drop_file(player: &mut Player, name: &str, bytes: &[u8]) {
    player.send([Event::File(File { name: name.into(), bytes: Ok(bytes.into()) })]);
    player.wait(1);
}

fn kiln() -> Vec<u8> {
    MapLibrary::built_in().get("DM-Kiln").unwrap().bvm().into()
}

#[test]
fn an_unplayable_map_is_saved_only_after_a_warning() {
    let mut player = editing();
    player.click("Save");
    player.expects("My-Map cannot be played as it is.");
    player.press(&[Button::ENTER]);
    assert!(player.disk.files().read("maps/My-Map.bvm").is_err());

    player.click("Save");
    player.click("Save anyway");
    assert!(player.disk.files().read("maps/My-Map.bvm").is_ok());
    player.expects("uploads the .bvm file under Maps on the admin page");
}

#[test]
fn a_file_from_disk_opens_whole_and_is_saved_under_a_name_that_a_map_may_have() {
    for (file, name) in [
        ("Oven.BVM", "Oven"),
        ("DM-Kiln.bvm", "My-Map"),
        ("A map with a very long name (1).bvm", "My-Map"),
    ] {
        let mut player = editing();
        drop_file(&mut player, file, &kiln());
        player.expects(&format!("{name} (unsaved)"));
        player.click("Save");
        assert_eq!(player.disk.files().read(&format!("maps/{name}.bvm")).unwrap(), kiln());
    }
}

#[test]
fn a_file_that_is_no_map_or_would_replace_unsaved_work_changes_nothing() {
    let mut player = editing();
    drop_file(&mut player, "Oven.bvm", &kiln());
    for bytes in [&b""[..], b"A shopping list", &kiln()[..100], &vec![0; 2 << 20]] {
        drop_file(&mut player, "Odd.bvm", bytes);
        player.expects("Odd.bvm cannot be opened");
    }
    drop_file(&mut player, "Other.bvm", &kiln());
    player.click("Cancel");
    player.expects("Oven (unsaved)");
}

#[test]
fn a_map_is_deleted_after_a_question_and_stays_open_as_unsaved() {
    let mut player = editing();
    drop_file(&mut player, "Oven.bvm", &kiln());
    player.click("Save");
    player.click("Open");
    player.click("Delete");
    player.press(&[Button::ENTER]);
    player.expects("Oven Yours");

    player.click("Delete");
    player.click("Delete");
    assert!(!player.sees("Yours") && player.disk.files().read("maps/Oven.bvm").is_err());
    player.click("Cancel");
    player.expects("Oven (unsaved)");
}

#[test]
fn a_host_without_a_file_chooser_says_to_drop_the_file() {
    let mut player = editing();
    player.click("Open");
    player.click("From disk…");
    player.expects("Drop a .bvm file on this window");
}
