use proptest::prelude::*;
use rejoin_mesh::reference::{Checker, State};

use crate::world::*;

fn decode(frame: &[u8]) -> Packet {
    let (packet, size) = Packet::decode(frame).unwrap().unwrap();
    assert_eq!(size, frame.len());
    packet
}

#[test]
fn a_frame_is_client_game_host_time_stamp_and_then_the_message() {
    assert_eq!(
        say(b"hi").frame(0x0a0b_0c0d, 2, Duration::from_millis(0x1_0000_0102)),
        b"\x07\0\0\0\x0d\x0c\x0b\x0a\x02\0\0\0\x02\x01\0\0\x03\0\x02\0hi"
    );
}

#[test]
fn the_managers_messages_have_these_bytes() {
    let link = LinkStatus {
        state: LinkState::Up,
        round_trip: Some(Duration::from_micros(5)),
        sent: 6,
        delivered: 7,
    };
    let status = Status { phase: Phase::Running, damaged: 1, links: vec![link] };
    let messages: [(Control, &[u8]); 12] = [
        (Control::Hello, b"RJM1"),
        (Control::Welcome, b"RJM1"),
        (Control::Ping(1), b"\x01\0\0\0\0\0\0\0"),
        (Control::Pong(2), b"\x02\0\0\0\0\0\0\0"),
        (Control::Goodbye { early: true }, b"\x01"),
        (Control::Refusal("no".into()), b"no"),
        (Control::EggPart { total: 9, bytes: b"[".to_vec() }, b"\x09\0\0\0["),
        (Control::AcknowledgeEgg, b""),
        (
            Control::Status(status),
            b"\x04\x01\0\0\0\0\0\0\0\x04\x05\0\0\0\x06\0\0\0\0\0\0\0\x07\0\0\0\0\0\0\0",
        ),
        (Control::Load, b""),
        (Control::Run, b""),
        (Control::End, b""),
    ];
    for (id, (control, body)) in (1..).zip(messages) {
        let packet = decode(&control.frame(1, 2, Duration::ZERO));
        assert_eq!((packet.client, packet.id, &packet.body[..]), (0, id, body));
        assert_eq!(Control::decode(&packet), Some(control));
    }
}

#[test]
fn a_refusal_cannot_drive_the_operator_s_terminal() {
    let packet = decode(&Control::Refusal("\x1b[2J\n".into()).frame(1, 2, Duration::ZERO));
    assert_eq!(Control::decode(&packet), Some(Control::Refusal("?[2J?".into())));
}

#[test]
fn the_reference_game_notices_gaps_swaps_and_damage() {
    let state = |number| decode(&State::new(2, number).message().frame(1, 2, Duration::ZERO));
    let mut checker = Checker::default();
    assert_eq!(
        [0, 1, 3, 4, 2].map(|number| checker.check(&state(number)).is_ok()),
        [true, true, false, true, false]
    );
    let mut damaged = state(3);
    damaged.body[40] ^= 1;
    assert_eq!(checker.check(&damaged).unwrap_err(), "state 3 of host 2 is damaged");
}

#[test]
fn the_reference_game_takes_any_host_number() {
    let state = decode(&State::new(u32::MAX, 0).message().frame(1, u32::MAX, Duration::ZERO));
    assert_eq!(state.body[..6], [0, 0, 0, 0, 3, 4]);
    assert_eq!(Checker::default().check(&state), Ok(()));
}

proptest! {
    #[test]
    fn no_manager_s_message_from_one_host_harms_the_links_between_others(
        from in 0..2u32,
        messages in prop::collection::vec((0..14u16, prop::collection::vec(0..7u8, 0..80)), 1..5),
    ) {
        let mut world = World::running(3);
        let end = world.network.borrow().between(at(1 - from), at(from))[0];
        for (id, body) in &messages {
            let frame = Message { client: MANAGER, id: *id, body }.frame(1, from, Duration::ZERO);
            world.network.borrow_mut().ends[end].arrived.extend(frame);
        }
        world.pass(0.5);
        prop_assert!(world.seat(2).pod.peers().any(|peer| peer == 3));
    }
}
