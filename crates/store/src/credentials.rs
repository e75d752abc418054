//! Secrets that stand for an operator. Only their digests are kept, so that a copy of the
//! database signs nobody in.

use sqlx::{AnyExecutor, FromRow};

use crate::sql::{optional_text, text};
use crate::{Account, Result, Role, Store};

/// What a secret is good for. It is never taken as another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub enum CredentialKind {
    /// A signed-in browser.
    Login,
    /// The secret that signs the keys of an account's known browsers. It opens nothing.
    /// Players' keys are signed with the password's hash, which an account may not have.
    Device,
    /// An API token.
    Token,
    /// A one-time link that sets its account's password or, having none, creates the first owner.
    Link,
}

/// A login, an API token or a link, without its secret.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct Credential {
    /// The id names it in lists and for revoking, and is no secret.
    pub id: String,
    /// The secret's [`digest`](crate::secrets::digest).
    pub digest: String,
    /// The account that it stands for. A link that creates the first owner has none.
    pub account_id: Option<String>,
    /// The label tells a person which token this is.
    pub label: String,
    /// The most that a token may do, whatever its account may. A login goes by its account.
    #[sqlx(try_from = "String")]
    pub role: Role,
    /// When it was made.
    pub created_at: i64,
    /// The first second in which it no longer works.
    pub expires_at: Option<i64>,
    /// When [`Store::touch_credential`] last noted a use.
    pub last_used_at: Option<i64>,
}

impl Store {
    /// Adds a credential. Fails with [`crate::Error::NotFound`] if it names an account that does not exist.
    pub async fn add_credential(
        &self,
        kind: CredentialKind,
        credential: &Credential,
    ) -> Result<()> {
        sqlx::query(
            "INSERT INTO credentials
                 (id, kind, digest, account_id, label, role, created_at, expires_at, last_used_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        )
        .bind(text(&credential.id)?)
        .bind(kind.as_ref())
        .bind(text(&credential.digest)?)
        .bind(optional_text(&credential.account_id)?)
        .bind(text(&credential.label)?)
        .bind(credential.role.as_ref())
        .bind(credential.created_at)
        .bind(credential.expires_at)
        .bind(credential.last_used_at)
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Returns the unexpired credential with that digest, and its account if it has one.
    pub async fn credential(
        &self,
        kind: CredentialKind,
        digest: &str,
        now: i64,
    ) -> Result<Option<(Credential, Option<Account>)>> {
        let Some(credential) = find(&self.pool, kind, digest, now).await? else { return Ok(None) };
        let Some(account_id) = &credential.account_id else { return Ok(Some((credential, None))) };
        // An account that was deleted between the two queries has taken the credential with it.
        Ok(self.account(account_id).await?.map(|account| (credential, Some(account))))
    }

    /// Notes that a credential was used, if it still exists.
    pub async fn touch_credential(&self, id: &str, now: i64) -> Result<()> {
        let query = sqlx::query("UPDATE credentials SET last_used_at = $2 WHERE id = $1");
        query.bind(text(id)?).bind(now).execute(&self.pool).await?;
        Ok(())
    }

    /// Lists one account's credentials of a kind, or everybody's, oldest first.
    pub async fn credentials(
        &self,
        kind: CredentialKind,
        account_id: Option<&str>,
    ) -> Result<Vec<Credential>> {
        let query = sqlx::query_as(
            "SELECT * FROM credentials WHERE kind = $1 AND (account_id = $2 OR $2 IS NULL)
             ORDER BY position",
        )
        .bind(kind.as_ref())
        .bind(account_id.map(text).transpose()?);
        Ok(query.fetch_all(&self.pool).await?)
    }

    /// Deletes a credential, if it exists.
    pub async fn delete_credential(&self, id: &str) -> Result<()> {
        let query = sqlx::query("DELETE FROM credentials WHERE id = $1").bind(text(id)?);
        query.execute(&self.pool).await?;
        Ok(())
    }
}

pub(crate) async fn find(
    database: impl AnyExecutor<'_>,
    kind: CredentialKind,
    digest: &str,
    now: i64,
) -> Result<Option<Credential>> {
    let query = sqlx::query_as(
        "SELECT * FROM credentials
         WHERE kind = $1 AND digest = $2 AND (expires_at IS NULL OR expires_at > $3)",
    )
    .bind(kind.as_ref())
    .bind(text(digest)?)
    .bind(now);
    Ok(query.fetch_optional(database).await?)
}
