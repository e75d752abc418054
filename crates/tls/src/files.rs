//! A certificate that something else renews, in two files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rustls::sign::CertifiedKey;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::{info, warn};

use crate::certificates::Certificates;
use crate::pem::PemFile;
use crate::{Error, Result, provider};

/// Reading again notices every kind of renewal: a rewrite, a rename or a link that moved.
const READ_INTERVAL: Duration = Duration::from_secs(5);

/// The PEM files of a certificate and its key, which may be one and the same file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Files {
    /// The server's certificate, then its intermediates.
    pub certificate: PathBuf,
    /// Its private key: RSA, ECDSA or Ed25519, without a passphrase.
    pub key: PathBuf,
}

impl Files {
    pub(crate) fn load(&self) -> Result<CertifiedKey> {
        let chain_file = PemFile { role: "TLS certificate", path: &self.certificate };
        let key_file = PemFile { role: "TLS key", path: &self.key };
        let chain = chain_file.certificates()?;
        let key = provider().key_provider.load_private_key(key_file.key()?).map_err(|_| {
            key_file.error("it is not RSA of 2048 to 4096 bits, ECDSA P-256 or P-384, or Ed25519")
        })?;
        let pair = CertifiedKey::new(chain, key);
        match pair.keys_match() {
            Ok(()) => Ok(pair),
            Err(rustls::Error::InconsistentKeys(_)) => Err(Error::Mismatch(self.clone())),
            Err(_) => Err(chain_file.error("its first certificate is not valid X.509 version 3")),
        }
    }

    /// Shows the files' certificate anew whenever they change.
    pub(crate) async fn follow(self, certificates: Arc<Certificates>) {
        let mut complaint = None;
        loop {
            sleep(READ_INTERVAL).await;
            let files = self.clone();
            let Ok(loaded) = spawn_blocking(move || files.load()).await else { return };
            let previous = complaint.take();
            match loaded.map(|pair| certificates.show(pair)) {
                Ok(false) => {}
                Ok(true) => info!("using the new certificate in {}", self.certificate.display()),
                // Perhaps only one of the two has been replaced so far.
                Err(error) => {
                    complaint = Some(error.to_string());
                    if complaint != previous {
                        warn!("keeping the old certificate: {error}");
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_bad_file_is_named_with_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        let files = Files {
            certificate: folder.path().join("cert.pem"),
            key: folder.path().join("key.pem"),
        };
        assert!(files.load().unwrap_err().to_string().contains("cert.pem as the TLS certificate"));

        let pair = || rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        let (ours, other) = (pair(), pair());
        let (certificate, key) = (ours.cert.pem(), ours.signing_key.serialize_pem());
        let (other_key, huge) = (other.signing_key.serialize_pem(), " ".repeat(2 << 20));
        for (certificate, key, expected) in [
            (&key[..], &key[..], "cert.pem as the TLS certificate: it has no \"BEGIN CERT"),
            (&certificate, &certificate, "key.pem as the TLS key: it has no unencrypted"),
            (&certificate, &key[..60], "key.pem as the TLS key: its PEM text is damaged"),
            (&certificate, &other_key, "key.pem does not belong to the first certificate in"),
            (&huge, &key, "cert.pem as the TLS certificate: it is over the limit"),
        ] {
            fs::write(&files.certificate, certificate).unwrap();
            fs::write(&files.key, key).unwrap();
            let error = files.load().unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
