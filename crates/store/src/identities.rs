//! Which account a single sign-on provider's user signs in to.

use sqlx::AnyConnection;

use crate::sql::{key, text};
use crate::{Account, CredentialKind, Error, Result, Store, accounts, credentials};

/// A person as a provider knows them. Unlike an e-mail address, it never passes to anybody else.
#[derive(Clone, Copy, Debug)]
pub struct Identity<'a> {
    /// The provider's URL.
    pub issuer: &'a str,
    /// The provider's id for the person.
    pub subject: &'a str,
}

impl Store {
    /// Returns the account that is bound to `identity`, or else the one with `verified_email`,
    /// ignoring ASCII case, unless it is bound to somebody else at the same provider.
    pub async fn account_of(
        &self,
        identity: Identity<'_>,
        verified_email: Option<&str>,
    ) -> Result<Option<Account>> {
        let query = sqlx::query_as(
            "SELECT accounts.* FROM accounts
             LEFT JOIN identities ON account_id = id AND issuer = $1
             WHERE subject = $2 OR (subject IS NULL AND email_key = $3)
             ORDER BY subject IS NULL LIMIT 1",
        )
        .bind(text(identity.issuer)?)
        .bind(text(identity.subject)?)
        .bind(verified_email.map(key).transpose()?);
        Ok(query.fetch_optional(&self.pool).await?)
    }

    /// Uses up an account's unexpired link, and binds that account to `identity` in place of a password.
    /// Fails with [`Error::NotFound`] without such a link, and with [`Error::Duplicate`] if the identity is taken.
    pub async fn bind_by_link(
        &self,
        digest: &str,
        now: i64,
        identity: Identity<'_>,
    ) -> Result<Account> {
        let work = async {
            let mut transaction = self.begin_alone().await?;
            let link =
                credentials::find(&mut transaction, CredentialKind::Link, digest, now).await?;
            let id = link.and_then(|link| link.account_id).ok_or(Error::NotFound)?;
            unbind(&mut transaction, &id).await?;
            sqlx::query("INSERT INTO identities (account_id, issuer, subject) VALUES ($1, $2, $3)")
                .bind(&id)
                .bind(text(identity.issuer)?)
                .bind(text(identity.subject)?)
                .execute(&mut *transaction)
                .await?;
            // A link is also how an account is taken back from a thief.
            accounts::replace_password(&mut transaction, &id, None).await?;
            let account = accounts::find(&mut transaction, &id).await?;
            transaction.commit().await?;
            account.ok_or(Error::NotFound)
        };
        self.pool.in_time(work).await
    }
}

pub(crate) async fn unbind(connection: &mut AnyConnection, account_id: &str) -> Result<()> {
    let delete = sqlx::query("DELETE FROM identities WHERE account_id = $1");
    delete.bind(text(account_id)?).execute(connection).await?;
    Ok(())
}
