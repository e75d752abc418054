//! A provider on loopback for tests. It signs everybody in at once as the same person, and checks
//! the client's secret, the redirect URI and PKCE as a real one would. It panics on misuse.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::UNIX_EPOCH;

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Json, Router};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use openidconnect::core::{CoreEdDsaPrivateSigningKey, CoreJwsSigningAlgorithm};
use openidconnect::url::{Url, form_urlencoded};
use openidconnect::{
    CsrfToken, JsonWebKeyId, PkceCodeChallenge, PkceCodeVerifier, PrivateSigningKey,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use crate::Config;

const CLIENT_ID: &str = "rejoin";
const CLIENT_SECRET: &str = "mock-secret";
const SUBJECT: &str = "the-only-user";

/// A way to depart from the plainest correct behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// Its metadata is answered with 503.
    Down,
    /// Its metadata is longer than a client reads.
    OversizedMetadata,
    /// Its metadata is behind a redirect.
    RedirectsMetadata,
    /// The ID token lacks the address, so the client must ask for it.
    EmailOnlyInUserInfo,
    /// Neither the ID token nor the user info has an address.
    NoEmail,
    /// Nothing says whether the address is verified, as with Entra ID.
    SilentOnVerification,
    /// The ID token has a second audience and names the client in `azp`, as with Zitadel.
    SecondAudience,
    /// The ID token has a second audience, and names that one in `azp`.
    IssuedToAnother,
    /// The ID token is for somebody else with the same address.
    AnotherSubject,
    /// The ID token's nonce is not the one that the client sent.
    WrongNonce,
    /// The ID token is for another client.
    WrongAudience,
    /// The ID token names another provider.
    WrongIssuer,
    /// The ID token ran out ten minutes ago.
    ExpiredToken,
    /// The ID token is signed with a key that is not in its key set.
    UnpublishedKey,
}

/// A provider that serves until it is dropped.
#[derive(derive_more::Debug)]
pub struct Issuer {
    #[debug(skip)]
    shared: Shared,
    server: JoinHandle<()>,
}

/// What the browser brings back to the redirect URI.
#[derive(Clone, Debug)]
pub struct Callback {
    /// The state that the client put in the sign-in URL.
    pub state: String,
    /// The code that the client exchanges for an ID token.
    pub code: String,
}

type Shared = Arc<Mutex<Records>>;

struct Records {
    url: String,
    email: String,
    verified: bool,
    quirk: Option<Quirk>,
    key: CoreEdDsaPrivateSigningKey,
    grants_by_code: HashMap<String, Grant>,
}

#[derive(Deserialize)]
struct Grant {
    redirect_uri: String,
    state: String,
    nonce: String,
    code_challenge: String,
}

impl Issuer {
    /// Starts on a free port. Everybody signs in as `email`.
    pub async fn start(email: &str, verified: bool) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let shared = Arc::new(Mutex::new(Records {
            url: format!("http://{}", listener.local_addr().unwrap()),
            email: email.to_owned(),
            verified,
            quirk: None,
            key: new_key(),
            grants_by_code: HashMap::new(),
        }));
        let routes = Router::new()
            .route("/.well-known/openid-configuration", get(discovery))
            .route("/moved", get(|State(shared): State<Shared>| async move { metadata(&shared) }))
            .route("/keys", get(keys))
            .route("/authorize", get(authorize))
            .route("/token", post(token))
            .route("/userinfo", get(user_info))
            .with_state(shared.clone());
        let server = tokio::spawn(async { axum::serve(listener, routes).await.unwrap() });
        Self { shared, server }
    }

    /// Returns what a client needs to sign in here.
    pub fn config(&self) -> Config {
        Config {
            issuer: self.shared.lock().unwrap().url.clone(),
            client_id: CLIENT_ID.into(),
            client_secret: Some(CLIENT_SECRET.into()),
        }
    }

    /// Misbehaves from the next request on, or with `None` behaves again.
    pub fn set_quirk(&self, quirk: Option<Quirk>) {
        self.shared.lock().unwrap().quirk = quirk;
    }

    /// Signs with a new key from now on, and publishes only that one.
    pub fn rotate_key(&self) {
        self.shared.lock().unwrap().key = new_key();
    }

    /// Plays the browser: opens a sign-in URL and reports how it is sent back.
    pub async fn visit(&self, url: &str) -> Callback {
        let browser = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
        let answer = browser.no_proxy().build().unwrap().get(url).send().await.unwrap();
        let back = Url::parse(answer.headers()[header::LOCATION].to_str().unwrap()).unwrap();
        let query: HashMap<_, _> = back.query_pairs().collect();
        Callback { state: query["state"].to_string(), code: query["code"].to_string() }
    }
}

impl Drop for Issuer {
    fn drop(&mut self) {
        self.server.abort();
    }
}

async fn discovery(State(shared): State<Shared>) -> axum::response::Result<Json<Value>> {
    let quirk = shared.lock().unwrap().quirk;
    match quirk {
        Some(Quirk::Down) => Err(StatusCode::SERVICE_UNAVAILABLE.into()),
        Some(Quirk::RedirectsMetadata) => Err(Redirect::temporary("/moved").into()),
        Some(Quirk::OversizedMetadata) => {
            Ok(Json("a".repeat(crate::http::MAX_ANSWER_BYTES).into()))
        }
        _ => Ok(metadata(&shared)),
    }
}

fn metadata(shared: &Shared) -> Json<Value> {
    let url = &shared.lock().unwrap().url;
    Json(json!({
        "issuer": url,
        "authorization_endpoint": format!("{url}/authorize"),
        "token_endpoint": format!("{url}/token"),
        "userinfo_endpoint": format!("{url}/userinfo"),
        "jwks_uri": format!("{url}/keys"),
        "response_types_supported": ["code"],
        "subject_types_supported": ["public"],
        "id_token_signing_alg_values_supported": ["EdDSA"],
    }))
}

async fn keys(State(shared): State<Shared>) -> Json<Value> {
    Json(json!({ "keys": [shared.lock().unwrap().key.as_verification_key()] }))
}

async fn authorize(State(shared): State<Shared>, Query(grant): Query<Grant>) -> Redirect {
    let code = random_text();
    let mut back = Url::parse(&grant.redirect_uri).unwrap();
    back.query_pairs_mut().append_pair("code", &code).append_pair("state", &grant.state);
    shared.lock().unwrap().grants_by_code.insert(code, grant);
    Redirect::to(back.as_str())
}

async fn token(
    State(shared): State<Shared>,
    headers: HeaderMap,
    form: String,
) -> (StatusCode, Json<Value>) {
    let client = format!("Basic {}", STANDARD.encode(format!("{CLIENT_ID}:{CLIENT_SECRET}")));
    if headers.get(header::AUTHORIZATION).is_none_or(|given| *given != client) {
        return (StatusCode::UNAUTHORIZED, Json(json!({ "error": "invalid_client" })));
    }
    let form: HashMap<_, _> = form_urlencoded::parse(form.as_bytes()).collect();
    let verifier = PkceCodeVerifier::new(form["code_verifier"].to_string());
    let challenge = PkceCodeChallenge::from_code_verifier_sha256(&verifier);
    let mut records = shared.lock().unwrap();
    let grant = records.grants_by_code.remove(&*form["code"]).filter(|grant| {
        grant.redirect_uri == form["redirect_uri"] && grant.code_challenge == challenge.as_str()
    });
    let Some(grant) = grant else {
        return (StatusCode::BAD_REQUEST, Json(json!({ "error": "invalid_grant" })));
    };
    let id_token = records.id_token(&grant.nonce);
    let tokens = json!({ "access_token": "opaque", "token_type": "Bearer", "id_token": id_token });
    (StatusCode::OK, Json(tokens))
}

async fn user_info(State(shared): State<Shared>) -> Json<Value> {
    let records = shared.lock().unwrap();
    let email = (records.quirk != Some(Quirk::NoEmail)).then_some(&records.email);
    let verified = (records.quirk != Some(Quirk::SilentOnVerification)).then_some(records.verified);
    Json(json!({ "sub": SUBJECT, "email": email, "email_verified": verified }))
}

impl Records {
    fn id_token(&self, nonce: &str) -> String {
        let now = UNIX_EPOCH.elapsed().unwrap().as_secs();
        let mut claims = json!({
            "iss": self.url, "sub": SUBJECT, "aud": CLIENT_ID, "iat": now, "exp": now + 600,
            "nonce": nonce, "email": self.email, "email_verified": self.verified,
        });
        match self.quirk {
            Some(Quirk::EmailOnlyInUserInfo | Quirk::NoEmail) => claims["email"] = Value::Null,
            Some(Quirk::SilentOnVerification) => claims["email_verified"] = Value::Null,
            Some(quirk @ (Quirk::SecondAudience | Quirk::IssuedToAnother)) => {
                claims["aud"] = json!([CLIENT_ID, "project"]);
                claims["azp"] = claims["aud"][usize::from(quirk == Quirk::IssuedToAnother)].clone();
            }
            Some(Quirk::AnotherSubject) => claims["sub"] = "somebody-else".into(),
            Some(Quirk::WrongNonce) => claims["nonce"] = random_text().into(),
            Some(Quirk::WrongAudience) => claims["aud"] = "another-client".into(),
            Some(Quirk::WrongIssuer) => claims["iss"] = format!("{}/other", self.url).into(),
            Some(Quirk::ExpiredToken) => claims["exp"] = (now - 600).into(),
            _ => {}
        }
        let published = json!(self.key.as_verification_key());
        let header = json!({ "alg": "EdDSA", "kid": published["kid"] });
        let message = [header, claims].map(|part| URL_SAFE_NO_PAD.encode(part.to_string()));
        let message = message.join(".");
        let key = if self.quirk == Some(Quirk::UnpublishedKey) { &new_key() } else { &self.key };
        let signature = key.sign(&CoreJwsSigningAlgorithm::EdDsa, message.as_bytes()).unwrap();
        format!("{message}.{}", URL_SAFE_NO_PAD.encode(signature))
    }
}

/// Makes an Ed25519 key, because any 32 bytes are a key, while making an RSA key takes seconds unoptimised.
fn new_key() -> CoreEdDsaPrivateSigningKey {
    const PKCS8_PREFIX: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
    let key = STANDARD.encode([PKCS8_PREFIX, &rand::random::<[u8; 32]>()].concat());
    let pem = format!("-----BEGIN PRIVATE KEY-----\n{key}\n-----END PRIVATE KEY-----\n");
    let id = JsonWebKeyId::new(random_text());
    CoreEdDsaPrivateSigningKey::from_ed25519_pem(&pem, Some(id)).unwrap()
}

fn random_text() -> String {
    CsrfToken::new_random().into_secret()
}
