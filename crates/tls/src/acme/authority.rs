//! The conversation with an ACME authority: an account, an order, its challenges, a certificate.

use std::pin::Pin;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bytes::Bytes;
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeStatus, ChallengeType,
    HttpClient, Identifier, Key, NewAccount, NewOrder, Order, OrderStatus, RetryPolicy,
};
use rustls::ClientConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use store::{Store, secrets};

use crate::certificates::Certificates;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
const POLLING: RetryPolicy = RetryPolicy::new()
    .initial_delay(Duration::from_millis(500))
    .backoff(1.5)
    .timeout(Duration::from_secs(300));

#[derive(Debug)]
pub(crate) struct Authority {
    pub directory: String,
    /// These are `mailto:` URLs.
    pub contacts: Vec<String>,
    pub tls: ClientConfig,
}

impl Authority {
    /// Names one of this authority's values in the store, where a backup finds it. The names are
    /// hashed, since a hundred of them would make a long key.
    pub(super) fn key_for(&self, kind: &str, names: &[String]) -> String {
        let hash = secrets::digest(&format!("{} {}", self.directory, names.join(" ")));
        format!("acme/{kind}/{}", &hash[..32])
    }

    /// Opens the account whose key is stored, or makes one and stores its key as PKCS #8.
    pub(super) async fn account(&self, store: &Store) -> Result<Account> {
        let slot = self.key_for("account", &self.contacts);
        let https = reqwest::Client::builder().use_preconfigured_tls(self.tls.clone());
        let https = https.https_only(true).no_proxy().timeout(REQUEST_TIMEOUT).build()?;
        let builder = Account::builder_with_http(Box::new(Https(https)));
        let directory = self.directory.clone();

        if let Some(stored) = store.value(&slot).await? {
            let stored = PrivatePkcs8KeyDer::from(stored);
            let key = Key::from_pkcs8_der(stored.clone_key())?;
            return Ok(builder.create_from_key((key, stored.into()), directory).await?.0);
        }
        let contact: &Vec<_> = &self.contacts.iter().map(String::as_str).collect();
        let new =
            NewAccount { contact, terms_of_service_agreed: true, only_return_existing: false };
        let (account, credentials) = builder.create(&new, directory, None).await?;
        store.put_value(&slot, credentials.private_key().secret_pkcs8_der()).await?;
        Ok(account)
    }
}

/// Orders a certificate, and returns its new key and its chain as PEM.
pub(super) async fn order(
    account: &Account,
    names: &[String],
    certificates: &Certificates,
) -> Result<String> {
    let identifiers: Vec<_> = names.iter().cloned().map(Identifier::Dns).collect();
    let mut order = account.new_order(&NewOrder::new(&identifiers)).await?;
    answer_challenges(&mut order, certificates).await?;
    if order.poll_ready(&POLLING).await? != OrderStatus::Ready {
        bail!(objection(&mut order).await?);
    }
    let key = order.finalize().await?;
    Ok(format!("{key}\n{}", order.poll_certificate(&POLLING).await?))
}

async fn answer_challenges(order: &mut Order, certificates: &Certificates) -> Result<()> {
    let mut authorizations = order.authorizations();
    while let Some(mut authorization) = authorizations.next().await.transpose()? {
        if authorization.status != AuthorizationStatus::Pending {
            continue;
        }
        let challenge = authorization.challenge(ChallengeType::TlsAlpn01);
        let mut challenge = challenge.context("the authority offers no TLS-ALPN-01 challenge")?;
        let name = challenge.identifier().to_string();
        certificates.answer(name, challenge.key_authorization().digest().as_ref())?;
        // An earlier attempt may have started it, and Let's Encrypt refuses a second start.
        if challenge.status == ChallengeStatus::Pending {
            challenge.set_ready().await?;
        }
    }
    Ok(())
}

/// Why an order has failed, which only its challenges say.
async fn objection(order: &mut Order) -> Result<String> {
    let mut authorizations = order.authorizations();
    while let Some(mut authorization) = authorizations.next().await.transpose()? {
        let state = authorization.refresh().await?;
        if let Some(problem) = state.challenges.iter().find_map(|it| it.error.as_ref()) {
            return Ok(format!("{}: {problem}", state.identifier()));
        }
    }
    Ok("the authority gave no reason".into())
}

/// The library's own client has no timeouts, and takes only one private root.
struct Https(reqwest::Client);

impl HttpClient for Https {
    fn request(
        &self,
        request: http::Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, instant_acme::Error>> + Send>> {
        let client = self.0.clone();
        let send =
            async move { client.execute(request.map(reqwest::Body::wrap).try_into()?).await };
        Box::pin(async move {
            let response = send.await.map_err(|why| instant_acme::Error::Other(why.into()))?;
            Ok(http::Response::from(response).into())
        })
    }
}
