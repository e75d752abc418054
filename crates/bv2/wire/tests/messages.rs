//! The bytes of the game's messages.

use bv2_wire::*;
use glam::vec3;
use proptest::prelude::*;

fn payload(message: &impl Message) -> Vec<u8> {
    let mut bytes = Vec::new();
    message.encode(&mut bytes);
    bytes
}

fn slot(index: usize) -> Slot {
    Slot::new(index).unwrap()
}

#[test]
fn a_shot_has_the_bytes_that_clients_expect() {
    let shot = ServerMessage::Shot {
        shooter: slot(3),
        victim: None,
        muzzle: 1,
        gun: Gun::Minibot,
        from: vec3(1.019, -2.019, 0.25).into(),
        to: vec3(400.0, -400.0, 0.0).into(),
        normal: vec3(-1.0, 0.0, 0.5).into(),
    };
    let expected = [3, 255, 1, 100, 101, 0, 55, 255, 25, 0, 255, 127, 0, 128, 0, 0, 136, 0, 60, 0];
    assert_eq!((shot.kind(), payload(&shot)), (110, expected.to_vec()));
}

#[test]
fn text_is_cut_terminated_and_made_harmless() {
    let name = Text::from_bytes(b"\x04%n\n\x1b\xe9 and far more than thirty-one bytes");
    let bytes = payload(&ServerMessage::Renamed { slot: slot(0), name });
    assert_eq!(&bytes[1..], b"\x04#n  \xe9 and far more than thirty\0");
}

#[test]
fn text_in_a_log_has_no_colours_or_control_characters() {
    assert_eq!(Text::from_bytes(b"\x04Zo\x89\n\x1b[2J\0junk").to_string(), "Zoë  [2J");
}

#[test]
fn markup_goes_both_ways() {
    let text = Text::from_markup("^4Café ^_^");
    assert_eq!(text.as_bytes(), b"\x04Caf\x82 ^_^");
    assert_eq!(text.to_markup(), "^4Café ^_^");
    assert!(text.looks_like(&"CAFé ^_^".into()));
    // Clients are shown a space for any other control character.
    for byte in (0x0a..0x20).chain([0x7f]) {
        assert!(Text::from_bytes(&[b'A', byte, b'B']).looks_like(&"a b".into()), "{byte}");
    }
}

#[test]
fn a_password_travels_verbatim_and_is_never_printed() {
    let ready = ClientMessage::Ready { slot: slot(0), password: "100%Sure".into() };
    let Ok(Some(ClientMessage::Ready { password, .. })) =
        ClientMessage::decode(4, &payload(&ready))
    else {
        panic!("it did not decode");
    };
    assert!(password.matches(b"100%sure"));
    assert!(!password.matches(b"100%sur") && !password.matches(b"100%sure!"));
    assert!(!format!("{ready:?}").contains("Sure"));
}

#[test]
fn a_skin_that_is_a_path_becomes_the_default() {
    assert_eq!(Look::new(b"../../", [[0; 3]; 3]).skin(), "skin10".into());
    assert_eq!(Look::new(b"skin03", [[0; 3]; 3]).skin(), "skin03".into());
}

#[test]
fn bad_payloads_name_their_fault() {
    let fault = |kind, payload| ClientMessage::decode(kind, payload).unwrap_err().to_string();
    assert_eq!(fault(204, &[]), "Move has 0 bytes and needs 32");
    assert_eq!(fault(1, &[32]), "Pong has an impossible slot");
    assert_eq!(fault(3, &[9; 16]), "Shoot has an impossible weapon");
    assert_eq!(ClientMessage::decode(9999, &[1, 2, 3]), Ok(None));
}

fn survives_a_round_trip<M: Message>(kind: u16, bytes: &[u8]) {
    if let Ok(Some(message)) = M::decode(kind, bytes) {
        let clean = payload(&message);
        let again = M::decode(kind, &clean).unwrap().unwrap();
        assert_eq!((again.kind(), payload(&again)), (kind, clean));
    }
}

proptest! {
    #[test]
    fn whatever_decodes_encodes_to_a_fixed_point(
        bytes in prop::collection::vec(prop_oneof![4 => 0..4u8, 1 => any::<u8>()], 0..600),
    ) {
        for kind in 0..1100 {
            survives_a_round_trip::<ClientMessage>(kind, &bytes);
            survives_a_round_trip::<ServerMessage>(kind, &bytes);
        }
    }
}

#[test]
fn what_phones_type_becomes_what_the_font_has() {
    use bv2_wire::Text;

    let (typed, plain) =
        ("It’s “ope\u{301}n” – so\u{a0}gro\u{ad}ß…", "It's \"opén\" - so gross...");
    let all = [Text::from(typed), Text::from_markup(typed), Text::literal(typed).unwrap()];
    assert_eq!(all.map(|text| text.to_string()), [plain; 3]);
    assert_eq!(Text::try_from_markup("^2it’s"), Ok(Text::from_bytes(b"\x02it's")));
    assert_eq!(Text::literal("a^2b"), Ok(Text::from_bytes(b"a^2b")));
    assert_eq!(Text::try_from_markup("to 東京"), Err('東'));
}
