//! Reading PEM files, with errors that name them.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::{Error, Result};

/// This is room for a system's whole bundle of authorities.
const MAX_BYTES: u64 = 1 << 20;

pub(crate) struct PemFile<'a> {
    pub role: &'static str,
    pub path: &'a Path,
}

impl PemFile<'_> {
    /// Reads the certificates, of which there must be at least one.
    pub fn certificates(&self) -> Result<Vec<CertificateDer<'static>>> {
        match CertificateDer::pem_slice_iter(&self.read()?).collect() {
            Ok::<Vec<_>, _>(found) if found.is_empty() => {
                Err(self.error("it has no \"BEGIN CERTIFICATE\" section"))
            }
            found => found.map_err(|_| self.damaged()),
        }
    }

    pub fn key(&self) -> Result<PrivateKeyDer<'static>> {
        PrivateKeyDer::from_pem_slice(&self.read()?).map_err(|error| match error {
            pem::Error::NoItemsFound => self.error("it has no unencrypted \"PRIVATE KEY\" section"),
            _ => self.damaged(),
        })
    }

    pub fn error(&self, why: impl Display) -> Error {
        Error::File { role: self.role, path: self.path.into(), why: why.to_string() }
    }

    /// The parser's own words may quote a line of a key.
    fn damaged(&self) -> Error {
        self.error("its PEM text is damaged or cut short")
    }

    fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match File::open(self.path).and_then(|f| f.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
            Ok(count) if count as u64 > MAX_BYTES => {
                Err(self.error(format_args!("it is over the limit of {MAX_BYTES} bytes")))
            }
            Ok(_) => Ok(bytes),
            Err(error) => Err(self.error(store::Error::with_remedy(&error))),
        }
    }
}
