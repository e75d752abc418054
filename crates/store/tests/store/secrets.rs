use store::secrets::{digest, new_id, new_secret};

#[test]
fn secrets_are_fresh_and_digests_are_sha256() {
    assert_ne!(new_secret(), new_secret());
    assert_eq!((new_secret().len(), new_id().len()), (43, 12));
    assert_eq!(digest("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}
