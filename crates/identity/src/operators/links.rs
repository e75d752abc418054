//! One-time links, at which an account's holder chooses a password or single sign-on.

use store::{Account, CredentialKind, Identity, Role, WayIn, secrets};

use super::accounts::new_account;
use super::{Operators, now};
use crate::error::{Error, Result};

const LINK_SECONDS: i64 = 24 * 3600;

impl Operators {
    /// Returns the secret of a new link for `account`. Without one, the link creates the first owner.
    pub async fn new_link(&self, account: Option<&Account>) -> Result<String> {
        let link = self.issue(CredentialKind::Link, account, "", Role::Owner, Some(LINK_SECONDS));
        Ok(link.await?.0)
    }

    /// Ends the links of `account`, or without one all links.
    pub async fn revoke_links(&self, account: Option<&Account>) -> Result<()> {
        let id = account.map(|account| &*account.id);
        for link in self.store.credentials(CredentialKind::Link, id).await? {
            self.store.delete_credential(&link.id).await?;
        }
        Ok(())
    }

    /// Returns the account that a link is for, or `None` if it creates the first owner.
    pub async fn link_holder(&self, link: &str) -> Result<Option<Account>> {
        let found =
            self.store.credential(CredentialKind::Link, &secrets::digest(link), now()).await?;
        match found.ok_or(Error::SpentLink)?.1 {
            None if !self.store.accounts().await?.is_empty() => Err(Error::SpentLink),
            holder => Ok(holder),
        }
    }

    /// Uses up a link to set its account's password. Only the first owner's link needs `name`.
    pub async fn choose_password(
        &self,
        link: &str,
        name: &str,
        password: String,
    ) -> Result<Account> {
        let account = match self.link_holder(link).await? {
            Some(holder) => holder,
            None => new_account(name, Role::Owner, "")?,
        };
        let hash = self.hash_new_password(password).await?;
        self.redeem(link, WayIn::PasswordHash(&hash), Some(&account)).await
    }

    /// Returns the account of somebody who has signed in at a single sign-on provider.
    ///
    /// A `link` binds its account to them, in place of a password, so no provider has to vouch for
    /// an e-mail address. Without one, `verified_email` finds an account that is not bound yet.
    pub async fn single_sign_on(
        &self,
        identity: Identity<'_>,
        verified_email: Option<&str>,
        link: Option<&str>,
    ) -> Result<Account> {
        if let Some(link) = link {
            return self.redeem(link, WayIn::Provider(identity), None).await;
        }
        self.store.account_of(identity, verified_email).await?.ok_or(Error::NoSuchAccount)
    }

    async fn redeem(&self, link: &str, way: WayIn<'_>, owner: Option<&Account>) -> Result<Account> {
        match self.store.redeem_link(&secrets::digest(link), now(), way, owner).await {
            Err(store::Error::NotFound) => Err(Error::SpentLink),
            Err(store::Error::Duplicate) => Err(Error::IdentityTaken),
            redeemed => Ok(redeemed?),
        }
    }
}
