//! What a one-time link gives an account: a password, or an identity at a single sign-on provider.

use sqlx::AnyConnection;

use crate::sql::{found, key, text};
use crate::{Account, CredentialKind, Error, Result, Store, accounts, credentials};

/// A person as a provider knows them. Unlike an e-mail address, it never passes to anybody else.
#[derive(Clone, Copy, Debug)]
pub struct Identity<'a> {
    /// The provider's URL.
    pub issuer: &'a str,
    /// The provider's id for the person.
    pub subject: &'a str,
}

/// How an account's holder signs in.
#[derive(Clone, Copy, Debug)]
pub enum WayIn<'a> {
    /// They know the password with this hash.
    PasswordHash(&'a str),
    /// A provider knows them.
    Provider(Identity<'a>),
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

    /// Uses up an unexpired link, and returns the account that now has only this `way_in`.
    ///
    /// A link without an account creates `first_owner`, as long as there are no accounts. Fails with
    /// [`Error::NotFound`] for any other link, and [`Error::Duplicate`] if the identity is taken.
    pub async fn redeem_link(
        &self,
        digest: &str,
        now: i64,
        way_in: WayIn<'_>,
        first_owner: Option<&Account>,
    ) -> Result<Account> {
        self.alone(async |connection| {
            let link = credentials::find(&mut *connection, CredentialKind::Link, digest, now);
            let id = match link.await?.ok_or(Error::NotFound)?.account_id {
                Some(id) => id,
                None => add_first_owner(connection, first_owner.ok_or(Error::NotFound)?).await?,
            };
            replace_way_in(connection, &id, way_in).await?;
            accounts::find(connection, &id).await?.ok_or(Error::NotFound)
        })
        .await
    }
}

/// Fails with [`Error::NotFound`] once there is an account, since it is too late to be the first.
async fn add_first_owner(connection: &mut AnyConnection, owner: &Account) -> Result<String> {
    let delete = sqlx::query(
        "DELETE FROM credentials
         WHERE kind = 'link' AND account_id IS NULL AND NOT EXISTS (SELECT 1 FROM accounts)",
    );
    found(delete.execute(&mut *connection).await?)?;
    accounts::insert(connection, owner).await?;
    Ok(owner.id.clone())
}

/// Ends both of the old ways in, because a link is also how an account is taken back from a thief.
async fn replace_way_in(connection: &mut AnyConnection, id: &str, new: WayIn<'_>) -> Result<()> {
    let unbind = sqlx::query("DELETE FROM identities WHERE account_id = $1").bind(text(id)?);
    unbind.execute(&mut *connection).await?;
    match new {
        WayIn::PasswordHash(hash) => accounts::replace_password(connection, id, Some(hash)).await,
        WayIn::Provider(Identity { issuer, subject }) => {
            let bind = "INSERT INTO identities (account_id, issuer, subject) VALUES ($1, $2, $3)";
            let bind = sqlx::query(bind).bind(text(id)?).bind(text(issuer)?).bind(text(subject)?);
            bind.execute(&mut *connection).await?;
            accounts::replace_password(connection, id, None).await
        }
    }
}
