//! Tokens for scripts. Each belongs to an account, and can do no more than that account.

use store::{Credential, CredentialKind, Role};

use super::Operators;
use super::callers::Operator;
use crate::error::{Error, Result};
use crate::names::one_line;

const MOST_PER_ACCOUNT: usize = 100;

impl Operators {
    /// Lists an operator's own tokens, or everybody's for an owner, each with its account's name.
    pub async fn tokens(&self, operator: &Operator) -> Result<Vec<(Credential, String)>> {
        let own = operator.account.as_ref().filter(|_| operator.role < Role::Owner);
        let tokens = self.store.credentials(CredentialKind::Token, own.map(|it| &*it.id)).await?;
        let accounts = self.store.accounts().await?;
        let with_name = |token: Credential| {
            let account = accounts.iter().find(|it| Some(&it.id) == token.account_id.as_ref())?;
            Some((token, account.name.clone()))
        };
        Ok(tokens.into_iter().filter_map(with_name).collect())
    }

    /// Makes a token for a person, by default with their own role, and returns it with its secret.
    pub async fn create_token(
        &self,
        operator: &Operator,
        label: &str,
        role: Option<Role>,
    ) -> Result<(String, Credential)> {
        let (account, label) = (operator.person()?, one_line("a label", label, 1..=64)?);
        let role = role.unwrap_or(operator.role);
        operator.require(role).map_err(|_| Error::TokenTooStrong)?;
        let earlier = self.store.credentials(CredentialKind::Token, Some(&account.id)).await?;
        if earlier.len() >= MOST_PER_ACCOUNT {
            return Err(Error::TooManyTokens(MOST_PER_ACCOUNT));
        }
        self.issue(CredentialKind::Token, Some(account), label, role, None).await
    }

    /// Revokes one of the [tokens](Self::tokens) that the operator sees, and returns it.
    pub async fn revoke_token(
        &self,
        operator: &Operator,
        id: &str,
    ) -> Result<(Credential, String)> {
        // A lesser token must not be able to revoke its account's greater ones.
        if operator.role < Role::Owner {
            operator.person()?;
        }
        let token = self.tokens(operator).await?.into_iter().find(|(token, _)| token.id == id);
        let token = token.ok_or(Error::NoSuchToken)?;
        self.store.delete_credential(id).await?;
        Ok(token)
    }
}
