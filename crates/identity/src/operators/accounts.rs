//! Making, finding and changing accounts.

use store::{Account, Role, secrets};

use super::{Operators, now};
use crate::error::{Error, Result};
use crate::names::{folded, one_line};

impl Operators {
    /// Returns the account with this id.
    pub async fn account(&self, id: &str) -> Result<Account> {
        self.store.account(id).await?.ok_or(Error::NoSuchAccount)
    }

    /// Finds an account by name, whatever the letter case and the way of writing accents.
    pub async fn account_named(&self, name: &str) -> Result<Option<Account>> {
        let (mut accounts, wanted) = (self.store.accounts().await?, folded(name));
        accounts.retain(|account| folded(&account.name) == wanted);
        // Release 0.1.0 could store both `Åsa` and `åsa`.
        Ok(accounts.into_iter().max_by_key(|account| account.name.eq_ignore_ascii_case(name)))
    }

    /// Creates an account without a password. Its holder chooses one at a [link](Self::new_link).
    pub async fn create_account(&self, name: &str, role: Role, email: &str) -> Result<Account> {
        let account = new_account(name, role, email)?;
        // Any account ends the link that creates the owner, and nobody could then manage accounts.
        if role != Role::Owner && self.store.accounts().await?.is_empty() {
            return Err(Error::FirstMustBeOwner);
        }
        let name = folded(&account.name);
        self.store.add_account(&account, |other| folded(other) == name).await?;
        Ok(account)
    }

    /// Changes whichever of the two is given. An empty e-mail address removes the one there is.
    pub async fn change_account(
        &self,
        id: &str,
        role: Option<Role>,
        email: Option<String>,
    ) -> Result<Account> {
        let old = self.account(id).await?;
        let email = check_email(&email.or(old.email).unwrap_or_default())?;
        let account = Account { role: role.unwrap_or(old.role), email, ..old };
        self.store.update_account(id, account.role, account.email.as_deref()).await?;
        Ok(account)
    }
}

pub(super) fn new_account(name: &str, role: Role, email: &str) -> Result<Account> {
    Ok(Account {
        id: secrets::new_id(),
        name: one_line("a name", name, 1..=64)?.into(),
        role,
        password_hash: None,
        email: check_email(email)?,
        created_at: now(),
    })
}

fn check_email(email: &str) -> Result<Option<String>> {
    match one_line("an e-mail address", email, 0..=254)? {
        "" => Ok(None),
        email if email.contains('@') => Ok(Some(email.into())),
        _ => Err(Error::BadEmail),
    }
}
