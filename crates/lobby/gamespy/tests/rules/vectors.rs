//! What GameSpy's own code computes.

use std::sync::LazyLock;

use gamespy_client::packets::Wish;
use gamespy_client::rehearsal::Rehearsal;
use lobby_gamespy::keys::Keys;
use lobby_gamespy::names::list_server_number;
use lobby_gamespy::wire::enctype_2;
use lobby_gamespy::wire::enctype_x::{Cipher, mix_key};
use lobby_gamespy::wire::list::{self, Reply, Request, Salt, Whereabouts};
use lobby_gamespy::wire::proof::{proof, proof_for_enctype_2};
use lobby_gamespy::wire::{cd_key, chat, presence, stats};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use crate::world::at;

static VECTORS: LazyLock<Value> = LazyLock::new(|| {
    let files = [include_str!("vectors.json"), include_str!("vectors-presence.json")];
    files.into_iter().flat_map(|file| serde_json::from_str::<Map<_, _>>(file).unwrap()).collect()
});

fn cases(name: &str) -> &'static [Value] {
    let cases = VECTORS[name].as_array().unwrap();
    assert!(!cases.is_empty());
    cases
}

fn text<'a>(case: &'a Value, field: &str) -> &'a [u8] {
    case[field].as_str().unwrap().as_bytes()
}

fn bytes(case: &Value, field: &str) -> Vec<u8> {
    hex::decode(text(case, field)).unwrap()
}

#[test]
fn a_games_list_server_has_the_sdks_number() {
    for (game, number) in VECTORS["list_server_number"].as_object().unwrap() {
        assert_eq!(list_server_number(game), *number, "{game}");
    }
}

#[test]
fn a_proof_is_the_sdks() {
    for case in cases("proof") {
        assert_eq!(proof(text(case, "key"), text(case, "challenge")), case["proof"]);
    }
    for case in cases("proof_enctype2") {
        assert_eq!(proof_for_enctype_2(text(case, "key"), text(case, "challenge")), case["proof"]);
    }
}

#[test]
fn enctype_x_is_the_sdks_however_the_stream_is_cut() {
    for case in cases("enctypex") {
        let key = mix_key(
            text(case, "key"),
            text(case, "challenge").try_into().unwrap(),
            &bytes(case, "salt_hex"),
        );
        assert_eq!(key[..], bytes(case, "mixed_key_hex"));

        let (mut stream, mut cipher) = (bytes(case, "plain_hex"), Cipher::new(key));
        stream.chunks_mut(7).for_each(|piece| cipher.encrypt(piece));
        assert_eq!(stream, bytes(case, "encrypted_hex"));
        Cipher::new(key).decrypt(&mut stream);
        assert_eq!(stream, bytes(case, "plain_hex"));
    }
}

#[test]
fn a_whole_reply_is_the_one_that_the_sdk_has_read() {
    let (case, request) = (&cases("enctypex")[0], Wish::ALL.encode());
    let Ok(Request::List(request)) = list::decode(&request) else { panic!() };
    let salt = Salt([9; 8], bytes(case, "salt_hex").try_into().unwrap());
    let host = Whereabouts {
        address: at("203.0.113.7:6501"),
        private: None,
        is_reachable: false,
        negotiates: true,
    };

    let mut reply = Reply::new(text(case, "key"), &request, salt, false, [203, 0, 113, 9].into());
    reply.accept(request.subject);
    reply.list_host(
        host,
        Some(&Keys::without_rows([(&b"NumPlayers"[..], &b"3"[..]), (b"hostname", b"Park")])),
    );
    reply.add(&list::END_OF_LIST);

    let header = [&[10 ^ 0xEC, 0, 0][..], &[9; 8], &[25 ^ 0xEA], &salt.1].concat();
    assert_eq!(reply.take(), [header, bytes(case, "encrypted_hex")].concat());
}

#[test]
fn enctype_2_is_the_older_clients() {
    for case in cases("enctype2") {
        let stream: Vec<_> = enctype_2::stream(bytes(case, "k_hex").try_into().unwrap()).collect();

        assert_eq!(stream[..140], bytes(case, "first_140_bytes_hex"));
        assert_eq!(stream.len(), enctype_2::MAX_BYTES);
        assert_eq!(Sha256::digest(&stream)[..], bytes(case, "sha256_of_258048_bytes_hex"));
    }
}

#[test]
fn a_login_is_proved_as_the_sdk_proves_it() {
    for case in cases("login") {
        let who = text(case, if case["user"].is_null() { "uniquenick" } else { "user" });
        let (ours, theirs) = (text(case, "server_challenge"), text(case, "client_challenge"));
        let partner = case["partnerid"].as_i64().unwrap() as i32;
        for (digest, challenges) in [("response", [theirs, ours]), ("proof", [ours, theirs])] {
            assert_eq!(
                presence::login_digest(text(case, "password"), partner, who, challenges),
                case[digest]
            );
        }
    }
}

#[test]
fn a_password_is_hidden_as_the_sdk_hides_it() {
    for case in cases("passenc") {
        assert_eq!(presence::hide_password(text(case, "plain")), case["encoded"]);
        let fields = presence::Fields([br"\check\\passenc\", text(case, "encoded")].concat());
        assert_eq!(fields.password().unwrap(), text(case, "plain"));
    }
}

#[test]
fn chat_is_enciphered_as_the_sdk_does_it_however_it_is_cut() {
    for case in cases("chat_cipher") {
        let mut cipher = chat::Cipher::new(text(case, "challenge"), text(case, "secret_key"));
        let mut stream = bytes(case, "plain_hex");
        stream.chunks_mut(7).for_each(|piece| cipher.apply(piece));
        assert_eq!(stream, bytes(case, "cipher_hex"));
    }
}

#[test]
fn a_user_name_holds_an_address_and_a_profile_as_the_sdks_does() {
    for case in cases("chat_user") {
        let (address, profile) =
            (case["address"].as_str().unwrap(), case["profile_id"].as_u64().unwrap());
        assert_eq!(chat::user_name(address.parse().unwrap(), profile as u32), case["user"]);
        assert_eq!(chat::claimed_profile(case["user"].as_str().unwrap()), Some(profile as u32));
    }
}

#[test]
fn the_sdks_staging_rooms_have_an_operator_and_are_not_listed() {
    for case in cases("staging_room") {
        let (mut room, channel) = (Rehearsal::of("gmtest"), case["channel"].as_str().unwrap());
        let host = room.chatter("Host", 0).unwrap();
        assert!(room.chat(host, format!("JOIN {channel}"))[1].ends_with(" :@Host"));
        assert!(!room.chat(host, "LIST\nWHOIS Host").concat().contains(channel));
    }
}

#[test]
fn stats_are_framed_and_answered_as_the_sdk_does_it() {
    for case in cases("stats_frame") {
        assert_eq!(stats::frame(text(case, "message")), bytes(case, "wire_hex"));
        assert_eq!(
            stats::take_message(&mut bytes(case, "wire_hex")).unwrap().unwrap(),
            text(case, "message")
        );
    }
    assert_eq!(stats::greeting(*b"ABCDEFGHIJ"), bytes(&cases("stats_frame")[0], "wire_hex"));
    for case in cases("stats_response") {
        assert_eq!(
            stats::game_response(text(case, "challenge"), text(case, "secret_key")),
            case["response"]
        );
    }
    for case in cases("stats_player") {
        let connection = case["connection_id"].as_u64().unwrap() as u32;
        assert_eq!(stats::player_response(connection, text(case, "password")), case["resp"]);
    }
}

#[test]
fn the_sdks_cd_key_is_agreed_to_and_nothing_else_is_answered() {
    for case in cases("cd_key") {
        let response = case["resp"].as_str().unwrap();
        let answer = |request: String| {
            cd_key::answer(&cd_key::mask(request.as_bytes())).map(|it| cd_key::mask(&it))
        };
        let agreed = format!(r"\uok\\cd\{}\skey\7", &response[..32]);
        assert_eq!(
            answer(format!(r"\auth\\pid\1\ch\chal\resp\{response}\ip\1\skey\7\reqproof\1\")),
            Some(agreed.into())
        );
        for other in [
            format!(r"\auth\\resp\{}", &response[1..]),
            format!(r"\disc\\resp\{response}"),
            r"\ka\".into(),
        ] {
            assert_eq!(answer(other), None);
        }
    }
}
