//! Who stands behind a login or a token, and what they may do.

use store::{Account, Credential, CredentialKind, Role, secrets};

use super::{Operators, now};
use crate::error::{Error, Result};

/// A credential's last use is noted this coarsely, to spare the database.
const USE_PRECISION_SECONDS: i64 = 60;

/// A person who has signed in, or a script with a token.
#[derive(Debug)]
pub struct Operator {
    /// The name under which the audit log records what they do.
    pub name: String,
    /// The most that they may do.
    pub role: Role,
    /// The server's own admin token has no account.
    pub(super) account: Option<Account>,
    /// A token has no login.
    pub(super) login_id: Option<String>,
}

impl Operator {
    /// Refuses an operator whose role is less than `least`.
    pub fn require(&self, least: Role) -> Result<()> {
        if self.role >= least { Ok(()) } else { Err(Error::RoleTooLow(self.role)) }
    }

    /// Returns the account of a person. A token can make no other token and change no password.
    pub(super) fn person(&self) -> Result<&Account> {
        self.account.as_ref().filter(|_| self.login_id.is_some()).ok_or(Error::NotAPerson)
    }
}

impl Operators {
    /// Returns the person who was given `secret` when they signed in.
    pub async fn by_login(&self, secret: &str) -> Result<Operator> {
        let (login, account) = self.use_credential(CredentialKind::Login, secret).await?;
        let (name, role) = (account.name.clone(), account.role);
        Ok(Operator { name, role, account: Some(account), login_id: Some(login.id) })
    }

    /// Returns the holder of an API token, or of the server's own admin token.
    pub async fn by_token(&self, secret: &str) -> Result<Operator> {
        if self.admin_token_digest == Some(secrets::digest(secret)) {
            let name = "REJOIN_ADMIN_TOKEN".into();
            return Ok(Operator { name, role: Role::Owner, account: None, login_id: None });
        }
        let (token, account) = self.use_credential(CredentialKind::Token, secret).await?;
        let name = format!("{} (token {})", account.name, token.label);
        // A token follows its account's role down, but never up.
        let role = account.role.min(token.role);
        Ok(Operator { name, role, account: Some(account), login_id: None })
    }

    async fn use_credential(
        &self,
        kind: CredentialKind,
        secret: &str,
    ) -> Result<(Credential, Account)> {
        let found = self.store.credential(kind, &secrets::digest(secret), now()).await?;
        let Some((credential, Some(account))) = found else { return Err(Error::UnknownSecret) };
        if credential.last_used_at.is_none_or(|used| used < now() - USE_PRECISION_SECONDS) {
            // A full disk must not shut out those who could mend it.
            let _ = self.store.touch_credential(&credential.id, now()).await;
        }
        Ok((credential, account))
    }
}
