//! The account and the certificate in the database, where a backup finds them.

use ring::digest::{SHA256, digest};
use store::{Error, Store};

use super::Authority;

pub(super) struct Shelf {
    /// The account's private key, as PKCS #8.
    pub account: Slot,
    /// The certificate's private key and then its chain, as PEM.
    pub certificate: Slot,
}

impl Shelf {
    pub fn new(store: Store, authority: &Authority, names: &[String]) -> Self {
        // The names are hashed, since a hundred of them would make a long key.
        let slot = |kind: &str, names: &[String]| {
            let subject = format!("{} {}", authority.directory, names.join(" "));
            let hash = digest(&SHA256, subject.as_bytes());
            let hex: String =
                hash.as_ref()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
            Slot { store: store.clone(), key: format!("acme/{kind}/{hex}") }
        };
        Self {
            account: slot("account", &authority.contacts),
            certificate: slot("certificate", names),
        }
    }
}

pub(super) struct Slot {
    store: Store,
    key: String,
}

impl Slot {
    pub async fn get(&self) -> Result<Option<Vec<u8>>, Error> {
        self.store.value(&self.key).await
    }

    pub async fn put(&self, value: &[u8]) -> Result<(), Error> {
        self.store.put_value(&self.key, value).await
    }
}
