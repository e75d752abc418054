//! A certificate ordered and renewed by ACME. The authority checks a domain by shaking hands with
//! its port 443 (TLS-ALPN-01), so no other port has to open.

mod authority;

mod renewal;

use std::path::PathBuf;
use std::sync::Arc;

use rustls::RootCertStore;
use rustls::pki_types::DnsName;
use store::Store;

use self::authority::Authority;

use self::renewal::Renewal;
use crate::certificates::Certificates;
use crate::pem::PemFile;
use crate::{Error, Result};

/// The directory URL of Let's Encrypt's production service.
pub const LETS_ENCRYPT: &str = instant_acme::LetsEncrypt::Production.url();

/// Let's Encrypt puts at most this many in one certificate.
pub(crate) const MAX_DOMAINS: usize = 100;
const MAX_EMAIL_BYTES: usize = 254;

/// What to order, and from whom. Using it accepts the authority's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Acme {
    /// The 1 to 100 names of one certificate, without wildcards.
    pub domains: Vec<String>,
    /// Where the authority can write to the operator.
    pub email: Option<String>,
    /// The authority's directory URL, such as [`LETS_ENCRYPT`].
    pub directory: String,
    /// A PEM file of the roots to trust for `directory`, instead of the public ones.
    pub ca: Option<PathBuf>,
}

impl Acme {
    pub(crate) fn authority(&self) -> Result<Authority> {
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
        let contacts = self.email.iter().map(|email| format!("mailto:{email}")).collect();
        Ok(Authority {
            directory: self.directory.clone(),
            contacts,
            tls: crate::trusting(self.roots()?),
        })
    }

    fn roots(&self) -> Result<RootCertStore> {
        let Some(path) = &self.ca else {
            return Ok(RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() });
        };
        let file = PemFile { role: "ACME server's root certificate", path };
        let mut roots = RootCertStore::empty();
        for root in file.certificates()? {
            roots.add(root).map_err(|_| file.error("a certificate in it is not valid X.509"))?;
        }
        Ok(roots)
    }

    /// The domains in one spelling and order, so that reordering them orders no new certificate.
    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.domains.iter().map(|d| d.to_ascii_lowercase()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Shows the stored certificate at once, and returns the task that orders and renews it.
    pub(crate) async fn follow(
        self,
        store: Store,
        certificates: Arc<Certificates>,
    ) -> Result<impl Future<Output = ()>> {
        let renewal =
            Renewal { authority: self.authority()?, names: self.names(), store, certificates };
        let due = renewal.resume().await.map_err(Error::Store)?;
        Ok(renewal.run(due))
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
        assert!(good.authority().is_ok());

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
            let error = acme.authority().unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
