//! Secrets that stand for an operator. Only their digests are kept, so that a copy of the
//! database signs nobody in.

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use crate::sql::{found, optional_text, text};
use crate::{Account, Error, Result, Role, Store, accounts, identities};

/// What a secret is good for. It is never taken as another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CredentialKind {
    /// A signed-in browser.
    Login,
    /// A browser that has signed in before. It opens nothing, but its guesses are counted apart.
    Device,
    /// An API token.
    Token,
    /// A one-time link that sets its account's password or, having none, creates the first owner.
    Link,
}

impl CredentialKind {
    fn as_str(self) -> &'static str {
        match self {
            Self::Login => "login",
            Self::Device => "device",
            Self::Token => "token",
            Self::Link => "link",
        }
    }
}

/// A sign-in, an API token or a link, without its secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credential {
    /// Names it in lists and for revoking. It is no secret.
    pub id: String,
    /// A look-up must ask for the same one.
    pub kind: CredentialKind,
    /// The secret's [`digest`](crate::secrets::digest).
    pub digest: String,
    /// `None` for a link that creates the first owner.
    pub account_id: Option<String>,
    /// Tells a person which one it is.
    pub label: String,
    /// The most that a token may do, whatever its account may. A sign-in goes by its account.
    pub role: Role,
    /// In Unix seconds.
    pub created_at: i64,
    /// The first second in which it no longer works.
    pub expires_at: Option<i64>,
    /// As of the last [`Store::touch_credential`].
    pub last_used_at: Option<i64>,
}

impl Store {
    /// [`Error::NotFound`] if it names an account that does not exist.
    pub async fn add_credential(&self, credential: &Credential) -> Result<()> {
        sqlx::query(
            "INSERT INTO credentials
                 (id, kind, digest, account_id, label, role, created_at, expires_at, last_used_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        )
        .bind(text(&credential.id)?)
        .bind(credential.kind.as_str())
        .bind(text(&credential.digest)?)
        .bind(optional_text(&credential.account_id)?)
        .bind(text(&credential.label)?)
        .bind(credential.role.as_str())
        .bind(credential.created_at)
        .bind(credential.expires_at)
        .bind(credential.last_used_at)
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// The unexpired credential with that digest, and its account if it has one.
    pub async fn credential(
        &self,
        kind: CredentialKind,
        digest: &str,
        now: i64,
    ) -> Result<Option<(Credential, Option<Account>)>> {
        let work = async {
            let mut connection = self.pool.connections.acquire().await?;
            let Some(credential) = find(&mut connection, kind, digest, now).await? else {
                return Ok(None);
            };
            let Some(account_id) = &credential.account_id else {
                return Ok(Some((credential, None)));
            };
            // An account that was deleted between the two queries has taken the credential with it.
            let account = accounts::find(&mut connection, account_id).await?;
            Ok(account.map(|account| (credential, Some(account))))
        };
        self.pool.in_time(work).await
    }

    /// Notes a use. Succeeds if the credential has just been deleted, too.
    pub async fn touch_credential(&self, id: &str, now: i64) -> Result<()> {
        let query = sqlx::query("UPDATE credentials SET last_used_at = $2 WHERE id = $1");
        query.bind(text(id)?).bind(now).execute(&self.pool).await?;
        Ok(())
    }

    /// One account's or everybody's, in creation order.
    pub async fn credentials(
        &self,
        kind: CredentialKind,
        account_id: Option<&str>,
    ) -> Result<Vec<Credential>> {
        let rows = sqlx::query(
            "SELECT * FROM credentials WHERE kind = $1 AND (account_id = $2 OR $2 IS NULL)
             ORDER BY position",
        )
        .bind(kind.as_str())
        .bind(account_id.map(text).transpose()?)
        .fetch_all(&self.pool)
        .await?;
        rows.iter().map(|row| credential(row, kind)).collect()
    }

    /// Succeeds if there is no such credential, too.
    pub async fn delete_credential(&self, id: &str) -> Result<()> {
        let query = sqlx::query("DELETE FROM credentials WHERE id = $1").bind(text(id)?);
        query.execute(&self.pool).await?;
        Ok(())
    }

    /// Uses up an unexpired link and returns the account that now has `password_hash`: the link's
    /// own or, while there are no accounts at all, `first_owner`. Otherwise [`Error::NotFound`].
    pub async fn redeem_link(
        &self,
        digest: &str,
        now: i64,
        password_hash: &str,
        first_owner: &Account,
    ) -> Result<Account> {
        let work = async {
            let mut transaction = self.begin_alone().await?;
            let link = find(&mut transaction, CredentialKind::Link, digest, now).await?;
            let account_id = match link.ok_or(Error::NotFound)?.account_id {
                Some(account_id) => account_id,
                None => {
                    void_first_owner_links(&mut transaction).await?;
                    accounts::insert(&mut transaction, first_owner).await?;
                    first_owner.id.clone()
                }
            };
            accounts::replace_password(&mut transaction, &account_id, Some(password_hash)).await?;
            // A link is also how an account is taken back from a thief.
            identities::unbind(&mut transaction, &account_id).await?;
            let account = accounts::find(&mut transaction, &account_id).await?;
            transaction.commit().await?;
            account.ok_or(Error::NotFound)
        };
        self.pool.in_time(work).await
    }
}

/// [`Error::NotFound`] once there is an account: it is then too late to be the first.
async fn void_first_owner_links(connection: &mut AnyConnection) -> Result<()> {
    let delete = sqlx::query(
        "DELETE FROM credentials
         WHERE kind = 'link' AND account_id IS NULL AND NOT EXISTS (SELECT 1 FROM accounts)",
    );
    found(delete.execute(connection).await?)
}

pub(crate) async fn find(
    connection: &mut AnyConnection,
    kind: CredentialKind,
    digest: &str,
    now: i64,
) -> Result<Option<Credential>> {
    let row = sqlx::query(
        "SELECT * FROM credentials
         WHERE kind = $1 AND digest = $2 AND (expires_at IS NULL OR expires_at > $3)",
    )
    .bind(kind.as_str())
    .bind(text(digest)?)
    .bind(now)
    .fetch_optional(connection)
    .await?;
    row.map(|row| credential(&row, kind)).transpose()
}

fn credential(row: &AnyRow, kind: CredentialKind) -> Result<Credential> {
    Ok(Credential {
        id: row.try_get("id")?,
        kind,
        digest: row.try_get("digest")?,
        account_id: row.try_get("account_id")?,
        label: row.try_get("label")?,
        role: accounts::role(row)?,
        created_at: row.try_get("created_at")?,
        expires_at: row.try_get("expires_at")?,
        last_used_at: row.try_get("last_used_at")?,
    })
}
