//! The people who run the server. Each module below adds the calls for one subject.

mod accounts;
pub(crate) mod callers;
mod links;
pub(crate) mod sign_in;
mod tokens;

use std::net::IpAddr;
use std::time::UNIX_EPOCH;

use store::{Account, Credential, CredentialKind, Role, Store, secrets};

use crate::error::{Error, Result};
use crate::limiter::Limiter;
use crate::passwords::Hashers;

/// Operators' accounts, and every way of proving that one holds an account.
#[derive(Debug)]
pub struct Operators {
    store: Store,
    admin_token_digest: Option<String>,
    hashers: Hashers,
    /// Counts the attempts of browsers that have signed in to an account before, by its id.
    by_account: Limiter<String>,
    by_name_and_address: Limiter<(String, IpAddr)>,
    /// Stops a stranger who tries many names.
    by_address: Limiter<IpAddr>,
    /// Stops a stranger who has many addresses.
    by_name: Limiter<String>,
}

impl Operators {
    /// Works on the accounts in `store`. The token with `admin_token_digest` has an owner's rights.
    pub fn new(store: Store, admin_token_digest: Option<String>) -> Self {
        Self {
            store,
            admin_token_digest,
            hashers: Hashers::new(1),
            by_account: Limiter::new("attempts", 10, 2),
            by_name_and_address: Limiter::new("attempts", 10, 2),
            by_address: Limiter::new("attempts", 40, 12),
            by_name: Limiter::new("attempts", 200, 60),
        }
    }

    async fn hash_new_password(&self, password: String) -> Result<String> {
        match password.chars().count() {
            10..=1024 => Ok(self.hashers.hash(None, password).await?),
            _ => Err(Error::BadPassword),
        }
    }

    /// Makes a secret that lasts for `seconds` or for ever, and stores only its digest.
    async fn issue(
        &self,
        kind: CredentialKind,
        account: Option<&Account>,
        label: &str,
        role: Role,
        seconds: Option<i64>,
    ) -> Result<(String, Credential)> {
        let secret = secrets::new_secret();
        let credential = Credential {
            id: secrets::new_id(),
            digest: secrets::digest(&secret),
            account_id: account.map(|account| account.id.clone()),
            label: label.into(),
            role,
            created_at: now(),
            expires_at: seconds.map(|seconds| now() + seconds),
            last_used_at: None,
        };
        self.store.add_credential(kind, &credential).await?;
        Ok((secret, credential))
    }
}

fn now() -> i64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().cast_signed()
}
