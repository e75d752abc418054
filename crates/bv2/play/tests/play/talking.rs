//! Chat and votes.

use bv2_game::Setup;
use bv2_wire::{GameType, TeamChoice};
use port_host::{Button, Event};

use crate::player::*;

fn bob_heard(ada: &mut Player, words: &str) -> usize {
    ada.said_to_bob.iter().filter(|line| line.contains(words)).count()
}

#[test]
fn a_line_reaches_everybody_and_a_team_line_only_the_team() {
    let mut ada = Player::playing(&setup(GameType::TeamDeathmatch));
    for (key, letter, words) in
        [(Button::KEY_T, 't', "^2good luck"), (Button::KEY_Y, 'y', "go left")]
    {
        ada.send(Event::Character(letter));
        ada.press(key);
        ada.enter(words);
    }
    ada.wait_for("(team)Ada : go left");
    assert_eq!([bob_heard(&mut ada, "Ada : good luck"), bob_heard(&mut ada, "go left")], [1, 0]);

    ada.bob().say(&"and you".into(), false);
    ada.wait_for("Bob : and you");
}

#[test]
fn a_curly_apostrophe_arrives_as_a_straight_one() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.press(Button::KEY_T);
    ada.enter("it\u{2019}s mine");
    ada.wait_for("Ada : it's mine");
    assert_eq!(bob_heard(&mut ada, "Ada : it's mine"), 1);
}

#[test]
fn escape_drops_a_line_and_opens_no_menu() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.press(Button::KEY_T);
    ada.send(Event::Character('!'));
    ada.press(Button::ESCAPE);
    ada.wait(0.5);
    assert!(!ada.sees("Resume") && bob_heard(&mut ada, "Ada") == 0);
}

#[test]
fn quick_messages_cannot_flood() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    (0..4).for_each(|_| ada.press(Button::DIGIT_2));
    assert_eq!(bob_heard(&mut ada, "Nice shot!"), 1);
}

#[test]
fn a_vote_from_the_menu_changes_the_map() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.bob().choose_team(TeamChoice::Automatic);
    ada.press(Button::ESCAPE);
    ada.click("Call a vote");
    ada.wait_for("CTF-Orchard");
    ada.click("CTF-Orchard");
    ada.click("Call the vote");
    ada.wait_for("Change the map to CTF-Orchard? Yes  1 No  0");
    ada.bob().cast_ballot(true);
    ada.wait_for("The vote passed");
    ada.wait_for("Respawn");
    ada.press(Button::ESCAPE);
    assert!(ada.sees("Deathmatch on CTF-Orchard"));
}

#[test]
fn a_key_votes_against() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.bob().call_vote("changemap".into());
    ada.wait_for("Bob calls a vote Go to the next map?");
    ada.press(Button::F2);
    ada.wait_for("The vote failed: 0 for and 1 against");
}

#[test]
fn a_vote_that_the_server_ignores_is_said_to_be_refused() {
    let mut ada = Player::dialling(&Setup { scripted: true, ..setup(GameType::Deathmatch) });
    ada.wires.exchange().is_original = true;
    ada.join();
    ada.press(Button::ESCAPE);
    ada.click("Call a vote");
    ada.click("Kick");
    ada.click("Call the vote");
    ada.wait_for("The server does not allow that vote");
}

#[test]
fn the_menu_offers_the_votes_that_the_server_allows_now() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.press(Button::ESCAPE);
    ada.click("Call a vote");
    assert!(ada.sees("The next map") && !ada.sees("Game type") && !ada.sees("Kick"));

    ada.operator("novote");
    ada.wait(0.2);
    ada.click("Call a vote");
    assert!(ada.sees("Resume"));

    ada.operator("voteon kick");
    ada.wait(0.2);
    ada.click("Call a vote");
    ada.click("Call the vote");
    ada.wait_for("The vote passed");
    assert!(ada.bob.is_none());
}

#[test]
fn a_running_vote_is_shown_and_answered_in_the_menu() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.press(Button::ESCAPE);
    ada.bob().call_vote("changemap".into());
    ada.wait_for("Bob calls a vote Go to the next map?");
    ada.click("No  0");
    ada.wait(0.2);
    assert_eq!(bob_heard(&mut ada, "The vote failed: 0 for and 1 against"), 1);
}

#[test]
fn the_chat_line_shows_what_will_arrive() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.press(Button::KEY_T);
    "żółć привет 5% café".chars().for_each(|typed| ada.send(Event::Character(typed)));
    ada.frame();
    assert!(ada.sees("zolc privet 5# café"), "{:?}", ada.screen());
    ada.enter("");
    assert_eq!(bob_heard(&mut ada, "Ada : zolc privet 5# café"), 1);
}

#[test]
fn control_a_selects_the_line_but_alt_gr_a_types() {
    let mut ada = Player::playing(&setup(GameType::Deathmatch));
    ada.press(Button::KEY_T);
    for (modifiers, typed) in [
        (&[][..], "never mind"),
        (&[Button::CONTROL_LEFT], "m"),
        (&[Button::CONTROL_LEFT, Button::ALT_RIGHT], "ąka"),
    ] {
        modifiers.iter().for_each(|&key| ada.send(Event::Down(key)));
        ada.press(Button::KEY_A);
        modifiers.iter().for_each(|&key| ada.send(Event::Up(key)));
        typed.chars().for_each(|typed| ada.send(Event::Character(typed)));
        ada.frame();
    }
    ada.enter("");
    assert_eq!(bob_heard(&mut ada, "Ada : maka"), 1);
}
