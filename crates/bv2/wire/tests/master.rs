//! The game list's messages, byte for byte.

use std::net::Ipv4Addr;

use bv2_wire::master::{Access, FromMaster, Row, RowHost, ToMaster};
use bv2_wire::{DecodeError, GameType, Message};

fn encoded(message: &impl Message) -> (u16, Vec<u8>) {
    let mut payload = Vec::new();
    message.encode(&mut payload);
    (message.kind(), payload)
}

fn payload(background: u8, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![background; 134];
    for (offset, field) in fields {
        bytes[*offset..][..field.len()].copy_from_slice(field);
    }
    bytes
}

#[test]
fn a_row_has_the_originals_layout() {
    let row = Row {
        map: "CTF-Yard".into(),
        name: "Friday flags".into(),
        access: Access::Password,
        host: RowHost::At(Ipv4Addr::new(203, 100, 113, 200)),
        port: 3333,
        players: 5,
        max_players: 16,
        game_type: GameType::CaptureTheFlag,
        version: "2.11".into(),
        database_version: 8,
    };
    let expected = payload(
        0,
        &[
            (0, b"CTF-Yard"),
            (17, b"Friday flags"),
            (81, b"*"),
            (97, b"203.100.113.200"),
            (114, b"\x05\x0d\x05\x10"),
            (120, b"\x02"),
            (124, b"2.11\0\0\x08"),
        ],
    );

    let message = FromMaster::Game { row };
    assert_eq!(encoded(&message), (997, expected.clone()));
    assert_eq!(FromMaster::decode(997, &expected), Ok(Some(message)));
}

#[test]
fn an_original_servers_report_is_relayed_without_its_password_or_garbage() {
    let report = payload(b'%', &[(81, b"hunter2\0"), (97, b"\0"), (120, b"\0")]);
    let Ok(Some(ToMaster::Report { row })) = ToMaster::decode(997, &report) else {
        panic!("the report was refused");
    };
    assert_eq!((row.access, row.host), (Access::Password, RowHost::Unstated));

    let (_, relayed) = encoded(&FromMaster::Game { row });

    assert!(!relayed[..81].contains(&b'%'));
    assert_eq!((relayed[16], relayed[80]), (0, 0), "map and name are terminated");
    assert_eq!(&relayed[81..89], b"*\0\0\0\0\0\0\0");
    assert_eq!(relayed[129], 0, "the priority is dropped");
}

#[test]
fn the_short_messages_have_the_originals_bytes() {
    assert_eq!(encoded(&ToMaster::List { version: "2.11".into() }), (999, b"2.11\0".to_vec()));
    assert_eq!(encoded(&ToMaster::Withdraw { port: 3333 }), (1001, vec![0x05, 0x0d]));
    assert_eq!(encoded(&FromMaster::Count { rows: 3 }), (1002, vec![3, 0]));
    assert_eq!(encoded(&FromMaster::SurveyDone), (1018, vec![]));
}

#[test]
fn bans_and_account_addresses_are_unknown_kinds() {
    for kind in [1010, 1012, 1013, 1019] {
        assert_eq!(ToMaster::decode(kind, &[0; 88]), Ok(None));
    }
    assert_eq!(FromMaster::decode(1015, &[0; 512]), Ok(None));
}

#[test]
fn a_short_report_is_an_error() {
    let error = DecodeError::Short { message: "Report", found: 10, needed: 134 };
    assert_eq!(ToMaster::decode(997, &[0; 10]), Err(error));
}
