//! The parts through which operators and players sign in.

use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier};
use identity::{Device, Hashers, Limiter, Queue};

async fn hash_password(password: String) -> String {
    Hashers::new(1).hash(None, password).await.unwrap()
}

async fn verify_password(password: String, hash: Option<String>) -> bool {
    Hashers::new(1).verify(Queue { address: None, is_known: false }, password, hash).await.unwrap()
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

#[test]
fn each_key_has_its_own_allowance_until_it_is_forgiven() {
    let guesses = Limiter::new("wrong passwords", 2, 1);
    for name in ["ada", "ada", "bob", "bob"] {
        guesses.spend(&name).unwrap();
    }
    let refusal = guesses.spend(&"ada").unwrap_err().to_string();
    assert!(refusal.starts_with("too many wrong passwords; try again in "), "{refusal}");

    guesses.forgive(&"ada");
    assert!(guesses.spend(&"ada").is_ok());
    assert!(guesses.spend(&"bob").is_err());
}

#[test]
fn a_crowd_of_other_keys_does_not_make_the_limiter_forget_a_guesser() {
    let guesses = Limiter::new("wrong passwords", 1, 1);
    assert!((0..3000).all(|key| guesses.spend(&key).is_ok()));
    assert!(guesses.spend(&0).is_err());
}

#[test]
fn a_device_is_known_only_under_the_secret_that_signed_its_key() {
    let [key, other] = [(); 2].map(|()| Device::new_key("old"));
    assert!(Device::recognize(&key, "old").is_some());
    assert_ne!(Device::recognize(&key, "old"), Device::recognize(&other, "old"));

    assert_eq!(Device::recognize(&key, "new"), None);
    for forged in ["", "-", "0-0", &format!("{}{}", &other[..32], &key[32..])] {
        assert_eq!(Device::recognize(forged, "old"), None);
    }
}
