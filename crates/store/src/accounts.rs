//! Operators and their roles.

use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AnyExecutor, FromRow};

use crate::sql::{found, key, optional_text, text};
use crate::{Error, Result, Store};

/// What an operator may do. Each role may do all that the lesser ones may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::AsRefStr, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// A viewer looks on, and sees no player's address.
    Viewer,
    /// A moderator also acts on players, and reads the audit log.
    Moderator,
    /// An owner also changes sessions, maps and accounts.
    Owner,
}

impl TryFrom<String> for Role {
    type Error = strum::ParseError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

/// An operator's account. Names and e-mail addresses are unique, ignoring ASCII case.
#[derive(Clone, derive_more::Debug, PartialEq, Eq, FromRow)]
pub struct Account {
    /// The caller chooses the id, and it never changes.
    pub id: String,
    /// The name with which the operator signs in.
    pub name: String,
    /// The most that it and its tokens may do.
    #[sqlx(try_from = "String")]
    pub role: Role,
    /// The password's hash, once one has been chosen.
    #[debug(skip)]
    pub password_hash: Option<String>,
    /// Single sign-on finds the account by this too, if the provider has verified it.
    pub email: Option<String>,
    /// When the account was made.
    pub created_at: i64,
}

impl Store {
    /// Lists the accounts, oldest first.
    pub async fn accounts(&self) -> Result<Vec<Account>> {
        let query = sqlx::query_as("SELECT * FROM accounts ORDER BY position");
        Ok(query.fetch_all(&self.pool).await?)
    }

    /// Returns the account with this id.
    pub async fn account(&self, id: &str) -> Result<Option<Account>> {
        find(&self.pool, id).await
    }

    /// Adds an account. Fails with [`Error::Duplicate`] if its id or e-mail address is taken, or if
    /// another account's name `is_namesake`. The two databases do not agree on what lower case is.
    pub async fn add_account(
        &self,
        account: &Account,
        is_namesake: impl Fn(&str) -> bool,
    ) -> Result<()> {
        self.alone(async |connection| {
            let names = sqlx::query_scalar("SELECT name FROM accounts");
            let names: Vec<String> = names.fetch_all(&mut *connection).await?;
            if names.iter().any(|name| is_namesake(name)) {
                return Err(Error::Duplicate);
            }
            insert(connection, account).await
        })
        .await
    }

    /// Sets an account's role and e-mail address. The last owner cannot be demoted.
    pub async fn update_account(&self, id: &str, role: Role, email: Option<&str>) -> Result<()> {
        let update =
            sqlx::query("UPDATE accounts SET role = $2, email = $3, email_key = $4 WHERE id = $1")
                .bind(text(id)?)
                .bind(role.as_ref())
                .bind(email.map(text).transpose()?)
                .bind(email.map(key).transpose()?);
        self.alone(async |connection| {
            if role != Role::Owner {
                spare_last_owner(connection, id).await?;
            }
            found(update.execute(connection).await?)
        })
        .await
    }

    /// Sets a password, and deletes all the account's credentials but its API tokens.
    pub async fn set_password(&self, id: &str, hash: &str) -> Result<()> {
        self.alone(async |connection| replace_password(connection, id, Some(hash)).await).await
    }

    /// Deletes an account with its credentials, unless it is the last owner.
    pub async fn delete_account(&self, id: &str) -> Result<()> {
        let delete = sqlx::query("DELETE FROM accounts WHERE id = $1").bind(text(id)?);
        self.alone(async |connection| {
            spare_last_owner(connection, id).await?;
            found(delete.execute(connection).await?)
        })
        .await
    }
}

pub(crate) async fn find(database: impl AnyExecutor<'_>, id: &str) -> Result<Option<Account>> {
    let query = sqlx::query_as("SELECT * FROM accounts WHERE id = $1").bind(text(id)?);
    Ok(query.fetch_optional(database).await?)
}

pub(crate) async fn insert(connection: &mut AnyConnection, account: &Account) -> Result<()> {
    sqlx::query(
        "INSERT INTO accounts
             (id, name, name_key, role, password_hash, email, email_key, created_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
    )
    .bind(text(&account.id)?)
    .bind(text(&account.name)?)
    .bind(key(&account.name)?)
    .bind(account.role.as_ref())
    .bind(optional_text(&account.password_hash)?)
    .bind(optional_text(&account.email)?)
    .bind(account.email.as_deref().map(key).transpose()?)
    .bind(account.created_at)
    .execute(connection)
    .await?;
    Ok(())
}

pub(crate) async fn replace_password(
    connection: &mut AnyConnection,
    id: &str,
    hash: Option<&str>,
) -> Result<()> {
    let update = sqlx::query("UPDATE accounts SET password_hash = $2 WHERE id = $1");
    found(
        update.bind(text(id)?).bind(hash.map(text).transpose()?).execute(&mut *connection).await?,
    )?;
    sqlx::query("DELETE FROM credentials WHERE account_id = $1 AND kind <> 'token'")
        .bind(text(id)?)
        .execute(connection)
        .await?;
    Ok(())
}

async fn spare_last_owner(connection: &mut AnyConnection, id: &str) -> Result<()> {
    let owners = sqlx::query_scalar("SELECT id FROM accounts WHERE role = 'owner' LIMIT 2");
    let owners: Vec<String> = owners.fetch_all(connection).await?;
    if owners == [text(id)?] { Err(Error::LastOwner) } else { Ok(()) }
}
