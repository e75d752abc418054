use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier};
use store::passwords::PLAYERS;
use store::secrets::{digest, new_id, new_secret};

async fn hash_password(password: String) -> String {
    PLAYERS.hash(None, password).await.unwrap()
}

async fn verify_password(password: String, hash: Option<String>) -> bool {
    PLAYERS.verify(None, password, hash).await.unwrap()
}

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

#[tokio::test]
async fn hashes_are_those_of_the_argon2_crate_whatever_their_costs() {
    let ours = hash_password("open sesame".into()).await;
    assert!(ours.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
    Argon2::default().verify_password(b"open sesame", ours.as_str()).unwrap();

    let cheap = Argon2::from(Params::new(64, 1, 2, Some(20)).unwrap());
    let theirs = cheap.hash_password(b"open sesame").unwrap().to_string();
    assert!(verify_password("open sesame".into(), Some(theirs.clone())).await);
    assert!(!verify_password("open barley".into(), Some(theirs.clone())).await);

    let without_output = theirs.rsplit_once('$').unwrap().0;
    assert!(!verify_password("open sesame".into(), Some(without_output.into())).await);
}

#[tokio::test]
async fn a_stored_hash_of_separate_accents_still_matches() {
    let typed = "cre\u{300}me";
    let released = Argon2::default().hash_password(typed.as_bytes()).unwrap().to_string();
    assert!(verify_password(typed.into(), Some(released)).await);
}
