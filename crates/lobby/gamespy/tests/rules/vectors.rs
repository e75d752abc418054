//! What GameSpy's own code computes.

use std::sync::LazyLock;

use gamespy_client::packets::Wish;
use lobby_gamespy::keys::Keys;
use lobby_gamespy::names::list_server_number;
use lobby_gamespy::wire::enctype_2;
use lobby_gamespy::wire::enctype_x::{Cipher, mix_key};
use lobby_gamespy::wire::list::{self, Reply, Request, Salt, Whereabouts};
use lobby_gamespy::wire::proof::{proof, proof_for_enctype_2};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::world::at;

static VECTORS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("vectors.json")).unwrap());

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
