//! What a handshake is shown: the issued certificate, or to the authority, a challenge's answer.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use crate::provider;

/// The only protocol that an authority offers when it checks a name (RFC 8737).
pub(crate) const CHALLENGE_PROTOCOL: &[u8] = b"acme-tls/1";

#[derive(Debug, Default)]
pub(crate) struct Certificates(Mutex<Shown>);

#[derive(Debug, Default)]
struct Shown {
    issued: Option<Arc<CertifiedKey>>,
    answers: HashMap<String, Arc<CertifiedKey>>,
}

impl Certificates {
    /// Shows `pair` from now on, and returns whether it differs from the one before.
    pub(crate) fn show(&self, pair: CertifiedKey) -> bool {
        let mut shown = self.0.lock();
        let is_new = shown.issued.as_ref().is_none_or(|old| old.cert != pair.cert);
        *shown = Shown { issued: Some(Arc::new(pair)), answers: HashMap::new() };
        is_new
    }

    /// Serves the key and chain in `pem`, and returns when a third of their life will be left.
    pub(crate) fn install(&self, pem: &[u8]) -> Result<SystemTime> {
        // The parser's own words may quote a line of the key.
        let key = PrivateKeyDer::from_pem_slice(pem).ok().context("its key is damaged")?;
        let chain = CertificateDer::pem_slice_iter(pem).collect::<Result<_, _>>();
        let chain = chain.ok().context("its chain is damaged")?;
        let pair = CertifiedKey::from_der(chain, key, &provider())?;

        let Range { start, end } = validity(&pair)?;
        let due = end - (end - start) / 3;

        self.show(pair);
        Ok(SystemTime::UNIX_EPOCH + Duration::from_secs(due.try_into().unwrap_or(0)))
    }

    pub(crate) fn validity(&self) -> Option<Range<i64>> {
        let issued = self.0.lock().issued.clone()?;
        validity(&issued).ok()
    }

    /// Shows the authority `proof` when it asks for `name`.
    pub(crate) fn answer(&self, name: String, proof: &[u8]) -> Result<()> {
        let key = KeyPair::generate()?;
        let mut contents = CertificateParams::new([name.clone()])?;
        contents.custom_extensions.push(CustomExtension::new_acme_identifier(proof));
        let chain = vec![contents.self_signed(&key)?.into()];
        let key = provider().key_provider.load_private_key(key.into())?;
        self.0.lock().answers.insert(name, Arc::new(CertifiedKey::new(chain, key)));
        Ok(())
    }
}

fn validity(pair: &CertifiedKey) -> Result<Range<i64>> {
    let (_, leaf) = x509_parser::parse_x509_certificate(pair.end_entity_cert()?)?;
    Ok(leaf.validity.not_before.timestamp()..leaf.validity.not_after.timestamp())
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        match hello.alpn().is_some_and(|offered| offered.eq([CHALLENGE_PROTOCOL])) {
            true => self.0.lock().answers.get(hello.server_name()?).cloned(),
            false => self.0.lock().issued.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use rcgen::date_time_ymd;

    use super::*;

    #[test]
    fn renewal_is_due_when_a_third_of_the_life_is_left() {
        let key = KeyPair::generate().unwrap();
        let mut contents = CertificateParams::new(["play.example.test".to_owned()]).unwrap();
        contents.not_before = date_time_ymd(2030, 1, 1);
        contents.not_after = date_time_ymd(2030, 1, 31);
        let pem = key.serialize_pem() + &contents.self_signed(&key).unwrap().pem();

        let due = Certificates::default().install(pem.as_bytes()).unwrap();

        assert_eq!(due, SystemTime::from(date_time_ymd(2030, 1, 21)));
    }
}
