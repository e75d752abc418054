//! TLS without an authority: a server makes its own certificate, and its callers trust that one only.

use std::io;
use std::sync::Arc;

use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde::{Deserialize, Serialize};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use crate::certificates::Certificates;
use crate::trusting;

/// Every such certificate has this name, since it is the key that tells one server from another.
const NAME: &str = "rejoin";

/// A connection that we opened, and whose handshake is done.
pub type ClientStream = tokio_rustls::client::TlsStream<TcpStream>;

/// The certificate of an [`Acceptor::self_signed`](crate::Acceptor::self_signed), as PEM text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PinnedCertificate(String);

impl PinnedCertificate {
    pub(crate) fn generate(certificates: &Certificates) -> Self {
        let made = rcgen::generate_simple_self_signed([NAME.into()]).expect("the name is valid");
        let pem = made.signing_key.serialize_pem() + &made.cert.pem();
        certificates.install(pem.as_bytes()).expect("ring reads the keys that it makes");
        Self(made.cert.pem())
    }

    /// Shakes hands, and fails unless the other end has this certificate's key.
    pub async fn connect(&self, socket: TcpStream) -> io::Result<ClientStream> {
        let certificate = CertificateDer::from_pem_slice(self.0.as_bytes())
            .map_err(|_| io::Error::other("it has published no certificate"))?;
        let mut roots = RootCertStore::empty();
        roots.add(certificate).map_err(io::Error::other)?;
        let name = NAME.try_into().map_err(io::Error::other)?;
        TlsConnector::from(Arc::new(trusting(roots))).connect(name, socket).await
    }
}
