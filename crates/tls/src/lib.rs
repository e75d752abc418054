//! TLS for rejoin's ports, with a certificate that stays current: read again when its files change,
//! or ordered and renewed by ACME.
//!
//! ```
//! use tls::{Acceptor, Files, Source};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! # let made = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
//! # std::fs::write(folder.join("cert.pem"), made.cert.pem())?;
//! # std::fs::write(folder.join("key.pem"), made.signing_key.serialize_pem())?;
//! let files = Files { certificate: folder.join("cert.pem"), key: folder.join("key.pem") };
//! let store = store::Store::open(folder, None).await?;
//! let acceptor = Acceptor::start(Source::Files(files), store).await?;
//!
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
//! drop(tokio::net::TcpStream::connect(listener.local_addr()?).await?);
//! let (socket, _) = listener.accept().await?;
//! assert!(acceptor.accept(socket).await.is_err(), "it left without a handshake");
//! # Ok(()) }
//! ```
//!
//! Handshakes happen on tokio. A connection that goes on to a thread with a poll of its own takes
//! its keys along as a [`Tunnel`].

mod acme;
mod certificates;
mod files;
mod pem;
mod pinned;
mod tunnel;

use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, RootCertStore, ServerConfig};

use store::Store;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;

pub use self::acme::{Acme, LETS_ENCRYPT};
use self::certificates::{CHALLENGE_PROTOCOL, Certificates};
pub use self::files::Files;
pub use self::pinned::{ClientStream, PinnedCertificate};
pub use self::tunnel::{Received, Tunnel};

/// The first byte that a TLS client sends. No HTTP request starts with it.
pub const FIRST_BYTE: u8 = 0x16;

/// What may wait on one connection, encrypted, for the socket to take it.
const MAX_UNSENT_BYTES: usize = 32 * 1024;

/// A connection whose handshake is done.
pub type Stream = tokio_rustls::server::TlsStream<TcpStream>;
/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why the certificate's settings cannot be used, for the operator.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("cannot use {} as the {role}: {why}", path.display())]
    File { role: &'static str, path: PathBuf, why: String },
    #[error("the key in {} does not belong to the first certificate in {}", .0.key.display(), .0.certificate.display())]
    Mismatch(Files),
    #[error("cannot order a certificate for \"{domain}\": {why}")]
    Domain { domain: String, why: &'static str },
    #[error("a certificate holds 1 to {max} domains, not {0}", max = acme::MAX_DOMAINS)]
    DomainCount(usize),
    #[error("\"{0}\" is not an email address")]
    Email(String),
    #[error("the ACME directory \"{0}\" is not an https:// URL")]
    Directory(String),
    #[error("cannot look for a stored certificate: {0}")]
    Store(store::Error),
}

/// Where the certificate comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// It is in files, which are read again every 5 s.
    Files(Files),
    /// It is ordered and renewed by ACME, and kept in the store.
    Acme(Acme),
}

impl Source {
    /// Finds every mistake that can be found without the network.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Files(files) => files.load().map(drop),
            Self::Acme(acme) => acme.authority().map(drop),
        }
    }
}

/// Shakes hands with the current certificate, which is kept fresh until the last clone is dropped.
#[derive(Clone, Debug)]
pub struct Acceptor {
    config: Arc<ServerConfig>,
    certificates: Arc<Certificates>,
    upkeep: Arc<Mutex<JoinSet<()>>>,
}

impl Acceptor {
    /// Starts without waiting for a first ACME order, since the authority has to reach our port for
    /// that.
    pub async fn start(source: Source, store: Store) -> Result<Self> {
        let (certificates, mut upkeep) = (Arc::new(Certificates::default()), JoinSet::new());
        let mut protocols = vec![b"http/1.1".to_vec()];
        match source {
            Source::Files(files) => {
                certificates.show(files.load()?);
                upkeep.spawn(files.follow(Arc::clone(&certificates)));
            }
            Source::Acme(acme) => {
                protocols.push(CHALLENGE_PROTOCOL.to_vec());
                upkeep.spawn(acme.follow(store, Arc::clone(&certificates)).await?);
            }
        }
        Ok(Self::new(certificates, protocols, upkeep))
    }

    /// Makes a new key, which lives in memory only. Callers trust it by the certificate returned.
    pub fn self_signed() -> (Self, PinnedCertificate) {
        let certificates = Arc::new(Certificates::default());
        let pinned = PinnedCertificate::generate(&certificates);
        (Self::new(certificates, Vec::new(), JoinSet::new()), pinned)
    }

    fn new(certificates: Arc<Certificates>, protocols: Vec<Vec<u8>>, upkeep: JoinSet<()>) -> Self {
        let mut config = ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .expect("ring has ciphers for the default versions")
            .with_no_client_auth()
            .with_cert_resolver(certificates.clone());
        config.alpn_protocols = protocols;
        Self { config: Arc::new(config), certificates, upkeep: Arc::new(Mutex::new(upkeep)) }
    }

    /// Shows the certificate in `files` from now on, and follows them in place of its old source.
    pub fn switch_to(&self, files: Files) -> Result<()> {
        let (pair, mut upkeep) = (files.load()?, self.upkeep.lock());
        *upkeep = JoinSet::new();
        self.certificates.show(pair);
        upkeep.spawn(files.follow(Arc::clone(&self.certificates)));
        Ok(())
    }

    /// When the current certificate is valid, in seconds since 1970. There is none until a first
    /// ACME order has succeeded.
    pub fn validity(&self) -> Option<Range<i64>> {
        self.certificates.validity()
    }

    /// Shakes hands. It returns `None` for an ACME authority, which wants only the handshake. The
    /// caller sets the deadline.
    pub async fn accept(&self, socket: TcpStream) -> io::Result<Option<Box<Stream>>> {
        let handshake = TlsAcceptor::from(Arc::clone(&self.config));
        // It is boxed, or every task that might shake hands would be as large as rustls's state.
        let mut stream = Box::new(Box::pin(handshake.accept(socket)).await?);
        let (_, session) = stream.get_mut();
        session.set_buffer_limit(Some(MAX_UNSENT_BYTES));
        Ok((session.alpn_protocol() != Some(CHALLENGE_PROTOCOL)).then_some(stream))
    }
}

/// The settings of a client that trusts `roots`, and shows no certificate of its own.
pub fn trusting(roots: RootCertStore) -> ClientConfig {
    ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .expect("ring has ciphers for the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth()
}

/// The cryptography behind all of it, for callers that set up a client.
#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone"
)]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}
