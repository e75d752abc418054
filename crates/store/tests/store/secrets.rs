use store::secrets::{digest, hash_password, new_id, new_secret, verify_password};

#[test]
fn secrets_are_fresh_and_digests_are_sha256() {
    assert_ne!(new_secret(), new_secret());
    assert_eq!((new_secret().len(), new_id().len()), (43, 12));
    assert_eq!(digest("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

#[tokio::test]
async fn only_the_password_matches_its_hash() {
    let hash = hash_password("open sesame".into()).await;
    assert!(hash.starts_with("$argon2id$"));
    assert_ne!(hash, hash_password("open sesame".into()).await);

    assert!(verify_password("open sesame".into(), Some(hash.clone())).await);
    for hash in [Some(hash), Some("not a hash".into()), None] {
        assert!(!verify_password(String::new(), hash).await);
    }
}
