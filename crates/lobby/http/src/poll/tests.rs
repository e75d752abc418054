use std::time::Duration;

use lobby_core::event::Event;
use lobby_core::hub::{Hub, Newcomer};
use lobby_core::nat::Key;

use super::answer;

const NOW: Duration = Duration::ZERO;

fn two_in_a_lobby() -> Hub {
    let mut hub = Hub::new(lobby_thug::title());
    for (number, name) in [(1, "Ada"), (2, "Bob")] {
        let player = hub.sign_in(Newcomer::guest(name, Key([number; 16]), Key([number; 16])), NOW);
        hub.enter_lobby(player.unwrap(), 1, 0).unwrap();
    }
    hub
}

#[test]
fn an_event_without_a_form_is_passed_over_and_the_cursor_moves_on() {
    let mut hub = two_in_a_lobby();
    hub.tell(2, Event::MessagesWaiting);
    assert_eq!(answer(hub.unread(2, 0).unwrap()), r#"{"events":[],"next":1}"#);

    hub.chat(1, "hi", NOW).unwrap();
    hub.tell(2, Event::MessagesWaiting);
    hub.leave_lobby(1);

    assert_eq!(
        answer(hub.unread(2, 0).unwrap()),
        r#"{"events":[{"type":"chat","player_id":1,"name":"Ada","text":"hi"},{"type":"player_left","id":1,"name":"Ada"}],"next":4}"#
    );
}

#[test]
fn a_gap_is_answered_with_a_resync_in_front() {
    let mut hub = two_in_a_lobby();
    (0..300).for_each(|_| hub.say(1, "noise", NOW).unwrap());

    let json = answer(hub.unread(2, 0).unwrap());
    assert!(json.starts_with(r#"{"events":[{"type":"resync"},{"type":"chat""#), "{json}");
    assert_eq!(json.matches("type").count(), 256);
}
