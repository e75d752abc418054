//! Signing in with a password, and signing out.
//!
//! Guessing costs the guesser and nobody else. A browser that has signed in to an account keeps a
//! key that says so, and its attempts are counted apart. Strangers are counted by name and address.

use std::net::IpAddr;

use store::{Account, CredentialKind, secrets};

use super::Operators;
use super::callers::Operator;
use crate::device::Device;
use crate::error::{Error, Result};
use crate::names::folded;
use crate::passwords::Queue;

/// How long a login lasts.
pub const LOGIN_SECONDS: i64 = 14 * 24 * 3600;
/// Known browsers have so few attempts that they cannot flood the queue which they share.
const TRUSTED: Queue = Queue { address: None, is_known: false };

/// Where an attempt to sign in comes from.
#[derive(Debug)]
pub struct Browser {
    /// The address by which to count it, if it is a stranger.
    pub address: IpAddr,
    /// The key that it was given when it last signed in.
    pub device_key: Option<String>,
}

/// What a browser keeps after signing in.
#[derive(Debug)]
pub struct SignedIn {
    /// The secret for [`Operators::by_login`].
    pub login: String,
    /// The key for its next attempt to sign in.
    pub device_key: String,
}

impl Operators {
    /// Counts an attempt, and returns the account if this is its password.
    pub async fn check_password(
        &self,
        browser: &Browser,
        name: &str,
        password: String,
    ) -> Result<Account> {
        let account = self.account_named(name.trim()).await?;
        let known_to = self.known_to(browser).await?;
        let queue = match account.as_ref().filter(|it| Some(&it.id) == known_to.as_ref()) {
            Some(account) => self.by_account.spend(&account.id).map(|()| TRUSTED)?,
            None => {
                // A digest is short, however long the name that a stranger sends.
                let name = secrets::digest(&folded(name.trim()));
                self.by_name_and_address.spend(&(name.clone(), browser.address))?;
                self.by_address.spend(&browser.address)?;
                self.by_name.spend(&name)?;
                Queue { address: Some(browser.address), is_known: false }
            }
        };
        let hash = account.as_ref().and_then(|account| account.password_hash.clone());
        let is_right = self.hashers.verify(queue, password, hash).await?;
        account.filter(|_| is_right).ok_or(Error::WrongPassword)
    }

    /// Counts an attempt that names no account, such as a step of a single sign-on.
    pub async fn count_attempt(&self, browser: &Browser) -> Result<()> {
        Ok(match self.known_to(browser).await? {
            Some(account_id) => self.by_account.spend(&account_id),
            None => self.by_address.spend(&browser.address),
        }?)
    }

    /// Signs a browser in, once it has proved that it may use `account`.
    pub async fn sign_in(&self, account: &Account) -> Result<SignedIn> {
        let issue = |kind, seconds| self.issue(kind, Some(account), "", account.role, seconds);
        let signer =
            match self.store.credentials(CredentialKind::Device, Some(&account.id)).await?.pop() {
                Some(signer) => signer,
                None => issue(CredentialKind::Device, None).await?.1,
            };
        let (login, _) = issue(CredentialKind::Login, Some(LOGIN_SECONDS)).await?;
        Ok(SignedIn { login, device_key: Device::new_key(&signer.digest) })
    }

    /// Ends a person's login. For a token it does nothing.
    pub async fn sign_out(&self, operator: &Operator) -> Result<()> {
        let Some(id) = &operator.login_id else { return Ok(()) };
        Ok(self.store.delete_credential(id).await?)
    }

    /// Changes a person's own password, which signs all their browsers out.
    pub async fn change_password<'a>(
        &self,
        operator: &'a Operator,
        current: String,
        new: String,
    ) -> Result<&'a Account> {
        let account = operator.person()?;
        self.by_account.spend(&account.id)?;
        if !self.hashers.verify(TRUSTED, current, account.password_hash.clone()).await? {
            return Err(Error::WrongCurrentPassword);
        }
        self.store.set_password(&account.id, &self.hash_new_password(new).await?).await?;
        Ok(account)
    }

    /// Returns the id of the account that this browser has signed in to before.
    async fn known_to(&self, browser: &Browser) -> Result<Option<String>> {
        let Some(key) = &browser.device_key else { return Ok(None) };
        let mut signers = self.store.credentials(CredentialKind::Device, None).await?.into_iter();
        let signer = signers.find(|signer| Device::recognize(key, &signer.digest).is_some());
        Ok(signer.and_then(|signer| signer.account_id))
    }
}
