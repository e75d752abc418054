//! Sign-ins against a provider on loopback.

use oidc::mock::{Issuer, Quirk};
use oidc::{Config, Error, Provider};

const ADA: &str = "ada@example.org";
const CALLBACK: &str = "http://127.0.0.1:8080/admin/callback";

async fn ada_and_her_provider() -> (Issuer, Provider) {
    let issuer = Issuer::start(ADA, true).await;
    let provider = Provider::new(issuer.config()).unwrap();
    (issuer, provider)
}

/// The signature also proves that a web handler may await both halves.
#[expect(clippy::manual_async_fn)]
fn sign_in(
    issuer: &Issuer,
    provider: &Provider,
) -> impl Future<Output = oidc::Result<Option<String>>> + Send {
    async {
        let (url, pending) = provider.begin(CALLBACK).await?;
        let back = issuer.visit(&url).await;
        Ok(provider.finish(CALLBACK, &pending, &back.state, &back.code).await?.verified_email)
    }
}

#[tokio::test]
async fn another_node_finishes_a_sign_in_and_its_code_works_once() {
    let (issuer, provider) = ada_and_her_provider().await;
    let (url, pending) = provider.begin(CALLBACK).await.unwrap();
    assert!(url.contains("scope=openid+email") && url.contains("code_challenge_method=S256"));
    assert!(pending.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)));
    let back = issuer.visit(&url).await;

    let other_node = Provider::new(issuer.config()).unwrap();
    let finish = || other_node.finish(CALLBACK, &pending, &back.state, &back.code);

    assert_eq!(finish().await.unwrap().verified_email.unwrap(), ADA);
    assert!(matches!(finish().await, Err(Error::Refused(_))));
}

#[tokio::test]
async fn only_a_verified_address_counts_wherever_it_is_given() {
    for quirk in [None, Some(Quirk::EmailOnlyInUserInfo), Some(Quirk::SecondAudience)] {
        let (issuer, provider) = ada_and_her_provider().await;
        issuer.set_quirk(quirk);
        assert_eq!(sign_in(&issuer, &provider).await.unwrap().unwrap(), ADA);

        let issuer = Issuer::start(ADA, false).await;
        issuer.set_quirk(quirk);
        let outcome = sign_in(&issuer, &Provider::new(issuer.config()).unwrap()).await;
        assert_eq!(outcome.unwrap(), None);
    }
}

#[tokio::test]
async fn a_provider_that_vouches_for_no_address_gives_none() {
    let (issuer, provider) = ada_and_her_provider().await;
    for quirk in [Quirk::NoEmail, Quirk::SilentOnVerification] {
        issuer.set_quirk(Some(quirk));
        assert_eq!(sign_in(&issuer, &provider).await.unwrap(), None);
    }
}

#[tokio::test]
async fn a_callback_needs_the_cookie_of_its_own_sign_in() {
    let (issuer, provider) = ada_and_her_provider().await;
    let (url, _) = provider.begin(CALLBACK).await.unwrap();
    let back = issuer.visit(&url).await;
    let (other_url, other) = provider.begin(CALLBACK).await.unwrap();

    for (cookie, state) in [(&*other, &*back.state), ("", ""), ("..", ""), ("a.b", "a")] {
        let outcome = provider.finish(CALLBACK, cookie, state, &back.code).await;
        assert!(matches!(outcome, Err(Error::StrayCallback)), "{cookie}: {outcome:?}");
    }
    // With a matching state, PKCE still ties the code to the first sign-in.
    let other_state = issuer.visit(&other_url).await.state;
    let outcome = provider.finish(CALLBACK, &other, &other_state, &back.code).await;
    assert!(matches!(outcome, Err(Error::Refused(_))), "{outcome:?}");
}

#[tokio::test]
async fn a_faulty_token_is_not_trusted() {
    let (issuer, provider) = ada_and_her_provider().await;
    for (quirk, cause) in [
        (Quirk::WrongNonce, "nonce"),
        (Quirk::WrongAudience, "audience"),
        (Quirk::IssuedToAnother, "azp"),
        (Quirk::WrongIssuer, "issuer"),
        (Quirk::ExpiredToken, "expired"),
        (Quirk::UnpublishedKey, "Signature"),
    ] {
        issuer.set_quirk(Some(quirk));
        let outcome = sign_in(&issuer, &provider).await;
        assert!(
            matches!(&outcome, Err(Error::Untrusted(why)) if why.contains(cause)),
            "{outcome:?}"
        );
    }
}

#[tokio::test]
async fn sign_in_follows_a_change_of_keys() {
    let (issuer, provider) = ada_and_her_provider().await;
    sign_in(&issuer, &provider).await.unwrap();
    issuer.rotate_key();
    assert_eq!(sign_in(&issuer, &provider).await.unwrap().unwrap(), ADA);
}

#[tokio::test]
async fn a_provider_that_starts_out_broken_is_used_once_it_recovers() {
    for (quirk, cause) in [
        (Quirk::Down, "503"),
        (Quirk::RedirectsMetadata, "307"),
        (Quirk::OversizedMetadata, "over 1048576 bytes"),
    ] {
        let issuer = Issuer::start(ADA, true).await;
        issuer.set_quirk(Some(quirk));
        let provider = Provider::new(issuer.config()).unwrap();
        let error = provider.begin(CALLBACK).await.unwrap_err();
        assert!(matches!(&error, Error::Unavailable(why) if why.contains(cause)), "{error}");

        issuer.set_quirk(None);
        assert_eq!(sign_in(&issuer, &provider).await.unwrap().unwrap(), ADA);
    }
}

#[tokio::test]
async fn a_wrong_client_secret_is_reported_but_never_shown() {
    let issuer = Issuer::start(ADA, true).await;
    let config = Config { client_secret: Some("swordfish".into()), ..issuer.config() };
    let provider = Provider::new(config).unwrap();

    let error = sign_in(&issuer, &provider).await.unwrap_err();

    assert_eq!(error.to_string(), "the sign-in provider refused the sign-in: invalid_client");
    assert!(!format!("{provider:?}").contains("swordfish"));
}

#[test]
fn a_bad_configuration_is_refused_at_start_up() {
    for (issuer, client, problem) in [
        ("id.invalid", "rejoin", "not a URL"),
        ("http://id.invalid", "rejoin", "not an https:// address"),
        ("https://id.invalid", "", "client-id is empty"),
    ] {
        let config =
            Config { issuer: issuer.into(), client_id: client.into(), client_secret: None };
        let error = Provider::new(config).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}
