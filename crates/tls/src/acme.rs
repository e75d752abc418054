//! A certificate ordered and renewed by ACME. The authority checks a domain by shaking hands with
//! its port 443 (TLS-ALPN-01), so no other port has to open.

use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use futures_util::StreamExt;
use ring::digest::{SHA256, digest};
use rustls::pki_types::DnsName;
use rustls::{ClientConfig, RootCertStore};
use rustls_acme::{
    AccountCache, AcmeConfig, CertCache, Event, EventError, EventOk, ResolvesServerCertAcme,
};
use store::Store;
use tokio::task::JoinSet;
use tracing::{debug, info, warn};

use crate::pem::PemFile;
use crate::{Error, Result, provider};

/// The directory URL of Let's Encrypt's production service.
pub const LETS_ENCRYPT: &str = rustls_acme::acme::LETS_ENCRYPT_PRODUCTION_DIRECTORY;

/// As many as Let's Encrypt puts in one certificate.
pub(crate) const MAX_DOMAINS: usize = 100;
const MAX_EMAIL_BYTES: usize = 254;

/// What to order, and from whom. Using it accepts the authority's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Acme {
    /// 1 to 100 names, with no wildcards, for one certificate.
    pub domains: Vec<String>,
    /// Where the authority can write to the operator.
    pub email: Option<String>,
    /// The authority's directory URL, such as [`LETS_ENCRYPT`].
    pub directory: String,
    /// A PEM file of the roots to trust for `directory`, instead of the public ones.
    pub ca: Option<PathBuf>,
}

impl Acme {
    pub(crate) fn client(&self) -> Result<AcmeConfig<std::convert::Infallible>> {
        if !(1..=MAX_DOMAINS).contains(&self.domains.len()) {
            return Err(Error::DomainCount(self.domains.len()));
        }
        self.domains.iter().try_for_each(|domain| check_domain(domain))?;
        if let Some(email) = self.email.as_ref().filter(|email| !is_email(email)) {
            return Err(Error::Email(email.clone()));
        }
        if self.directory.strip_prefix("https://").is_none_or(str::is_empty) {
            return Err(Error::Directory(self.directory.clone()));
        }

        let client = AcmeConfig::new_with_provider(self.names(), provider())
            .directory(&self.directory)
            .contact(self.email.iter().map(|email| format!("mailto:{email}")));
        let Some(path) = &self.ca else { return Ok(client) };
        let file = PemFile { role: "ACME server's root certificate", path };
        let mut roots = RootCertStore::empty();
        for root in file.certificates()? {
            roots.add(root).map_err(|_| file.error("a certificate in it is not valid X.509"))?;
        }
        let trusting = ClientConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .expect("ring has ciphers for the default versions")
            .with_root_certificates(roots)
            .with_no_client_auth();
        Ok(client.client_tls_config(Arc::new(trusting)))
    }

    /// In one spelling, so that reordering the configuration orders no new certificate.
    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.domains.iter().map(|d| d.to_ascii_lowercase()).collect();
        names.sort();
        names.dedup();
        names
    }

    pub(crate) async fn follow(
        self,
        store: Store,
        tasks: &mut JoinSet<()>,
    ) -> Result<Arc<ResolvesServerCertAcme>> {
        let (client, shelf, names) = (self.client()?, Shelf(store), self.names());
        let stored = shelf.load_cert(&names, &self.directory).await.map_err(Error::Store)?;
        let mut orders = client.cache(shelf).state();
        let (resolver, names) = (orders.resolver(), names.join(", "));
        if stored.is_none() {
            info!("ordering a certificate for {names} from {}", self.directory);
        } else if let Some(event) = orders.next().await {
            // Now, so that the first client after a restart already gets it.
            report(event, &names);
        }
        tasks.spawn(async move {
            while let Some(event) = orders.next().await {
                report(event, &names);
            }
        });
        Ok(resolver)
    }
}

fn check_domain(domain: &str) -> Result<()> {
    let why = if domain.starts_with("*.") {
        "a wildcard needs a DNS challenge; get the certificate elsewhere and give its files"
    } else if domain.ends_with('.') || DnsName::try_from(domain).is_err() {
        "expected a name such as play.example.org, without a scheme or a port"
    } else {
        return Ok(());
    };
    Err(Error::Domain { domain: domain.into(), why })
}

fn is_email(text: &str) -> bool {
    text.len() <= MAX_EMAIL_BYTES
        && !text.contains([' ', ',', ':'])
        && text.split_once('@').is_some_and(|(user, host)| !user.is_empty() && !host.is_empty())
}

fn report(event: Event<store::Error, store::Error>, names: &str) {
    match event {
        Ok(EventOk::DeployedCachedCert) => info!("using the stored certificate for {names}"),
        Ok(EventOk::DeployedNewCert) => info!("using a new certificate for {names}"),
        Ok(EventOk::CertCacheStore) => info!("stored the certificate for {names}"),
        Ok(EventOk::AccountCacheStore) => debug!("stored the ACME account"),
        Err(EventError::Order(why)) => warn!(
            "cannot get a certificate for {names}, and will try again: {why}. \
             Port 443 of each name has to lead to the HTTP port"
        ),
        Err(why) => warn!("trouble with the certificate for {names}: {why}"),
    }
}

/// Keeps accounts and certificates in the database, where a backup finds them.
struct Shelf(Store);

/// Hashed, since a hundred names make a long key.
fn key(kind: &str, names: &[String], directory: &str) -> String {
    let hash = digest(&SHA256, format!("{directory} {}", names.join(" ")).as_bytes());
    let hex: String = hash.as_ref()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("acme/{kind}/{hex}")
}

type Stored<T> = std::result::Result<T, store::Error>;

#[async_trait]
impl CertCache for Shelf {
    type EC = store::Error;

    async fn load_cert(&self, domains: &[String], directory: &str) -> Stored<Option<Vec<u8>>> {
        self.0.value(&key("certificate", domains, directory)).await
    }

    async fn store_cert(&self, domains: &[String], directory: &str, pem: &[u8]) -> Stored<()> {
        self.0.put_value(&key("certificate", domains, directory), pem).await
    }
}

#[async_trait]
impl AccountCache for Shelf {
    type EA = store::Error;

    async fn load_account(&self, contact: &[String], directory: &str) -> Stored<Option<Vec<u8>>> {
        self.0.value(&key("account", contact, directory)).await
    }

    async fn store_account(&self, contact: &[String], directory: &str, pair: &[u8]) -> Stored<()> {
        self.0.put_value(&key("account", contact, directory), pair).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hopeless_order_is_refused_before_it_is_placed() {
        let good = Acme {
            domains: vec!["play.example.test".into()],
            email: Some("ada@example.test".into()),
            directory: "https://localhost:1/dir".into(),
            ca: None,
        };
        assert!(good.client().is_ok());

        let named = |name: &str| Acme { domains: vec![name.into()], ..good.clone() };
        for (acme, expected) in [
            (named("*.example.test"), "a wildcard needs a DNS challenge"),
            (named("https://example.test"), "without a scheme or a port"),
            (named("192.0.2.1"), "expected a name"),
            (Acme { domains: Vec::new(), ..good.clone() }, "1 to 100 domains, not 0"),
            (Acme { email: Some("ada".into()), ..good.clone() }, "not an email address"),
            (Acme { directory: "localhost".into(), ..good.clone() }, "not an https:// URL"),
            (Acme { ca: Some("gone.pem".into()), ..good.clone() }, "cannot use gone.pem"),
        ] {
            let error = acme.client().unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
