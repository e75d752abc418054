//! Operators and their roles.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use unicode_normalization::UnicodeNormalization;

use crate::sql::{found, key, optional_text, text};
use crate::{Error, Result, Store};

/// Each role may do all that the lesser ones may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Looks on, and sees no player's address.
    Viewer,
    /// Also acts on players, and reads the audit log.
    Moderator,
    /// Also changes sessions, maps and accounts.
    Owner,
}

/// The text names no [`Role`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a role is viewer, moderator or owner")]
pub struct UnknownRole;

impl Role {
    /// From the least to the greatest.
    pub const ALL: [Self; 3] = [Self::Viewer, Self::Moderator, Self::Owner];

    /// Its name in the database and in the API.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Viewer => "viewer",
            Self::Moderator => "moderator",
            Self::Owner => "owner",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Role {
    type Err = UnknownRole;

    fn from_str(name: &str) -> Result<Self, UnknownRole> {
        Self::ALL.into_iter().find(|role| role.as_str() == name).ok_or(UnknownRole)
    }
}

/// Names are unique as [`folded`], and e-mail addresses ignoring ASCII case.
#[derive(Clone, PartialEq, Eq)]
pub struct Account {
    /// Chosen by the caller, and never changed.
    pub id: String,
    /// What the operator signs in with.
    pub name: String,
    /// The most that it and its tokens may do.
    pub role: Role,
    /// `None` until a password is chosen.
    pub password_hash: Option<String>,
    /// Single sign-on finds the account by this too, if the provider has verified it.
    pub email: Option<String>,
    /// In Unix seconds.
    pub created_at: i64,
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Account")
            .field("id", &self.id)
            .field("name", &self.name)
            .field("role", &self.role)
            .field("email", &self.email)
            .field("created_at", &self.created_at)
            .finish_non_exhaustive()
    }
}

impl Store {
    /// In creation order.
    pub async fn accounts(&self) -> Result<Vec<Account>> {
        let query = sqlx::query("SELECT * FROM accounts ORDER BY position");
        query.fetch_all(&self.pool).await?.iter().map(account).collect()
    }

    /// By its id.
    pub async fn account(&self, id: &str) -> Result<Option<Account>> {
        let work = async { find(&mut *self.pool.connections.acquire().await?, id).await };
        self.pool.in_time(work).await
    }

    /// In any spelling that is the same once [`folded`].
    pub async fn account_named(&self, name: &str) -> Result<Option<Account>> {
        let work = async { named(&mut *self.pool.connections.acquire().await?, name).await };
        self.pool.in_time(work).await
    }

    /// [`Error::Duplicate`] if its id, name or e-mail address is taken.
    pub async fn add_account(&self, account: &Account) -> Result<()> {
        let work = async {
            let mut transaction = self.begin_alone().await?;
            insert(&mut transaction, account).await?;
            Ok(transaction.commit().await?)
        };
        self.pool.in_time(work).await
    }

    /// Sets both; `None` removes the e-mail address.
    pub async fn update_account(&self, id: &str, role: Role, email: Option<&str>) -> Result<()> {
        let work = async {
            let mut transaction = self.begin_alone().await?;
            if role != Role::Owner {
                spare_last_owner(&mut transaction, id).await?;
            }
            let update = sqlx::query(
                "UPDATE accounts SET role = $2, email = $3, email_key = $4 WHERE id = $1",
            )
            .bind(text(id)?)
            .bind(role.as_str())
            .bind(email.map(text).transpose()?)
            .bind(email.map(key).transpose()?);
            found(update.execute(&mut *transaction).await?)?;
            Ok(transaction.commit().await?)
        };
        self.pool.in_time(work).await
    }

    /// Also ends the account's logins, forgets its browsers and voids its links. Its API tokens stay.
    pub async fn set_password(&self, id: &str, hash: &str) -> Result<()> {
        let work = async {
            let mut transaction = self.begin_alone().await?;
            replace_password(&mut transaction, id, Some(hash)).await?;
            Ok(transaction.commit().await?)
        };
        self.pool.in_time(work).await
    }

    /// Its credentials go with it.
    pub async fn delete_account(&self, id: &str) -> Result<()> {
        let work = async {
            let mut transaction = self.begin_alone().await?;
            spare_last_owner(&mut transaction, id).await?;
            let delete = sqlx::query("DELETE FROM accounts WHERE id = $1").bind(text(id)?);
            found(delete.execute(&mut *transaction).await?)?;
            Ok(transaction.commit().await?)
        };
        self.pool.in_time(work).await
    }
}

pub(crate) async fn find(connection: &mut AnyConnection, id: &str) -> Result<Option<Account>> {
    let query = sqlx::query("SELECT * FROM accounts WHERE id = $1").bind(text(id)?);
    query.fetch_optional(connection).await?.as_ref().map(account).transpose()
}

/// The form in which names are compared: without letter case, and with one way to write an accent.
pub fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().nfc().collect()
}

/// There are few accounts, and the two databases do not agree on what lower case is.
async fn named(connection: &mut AnyConnection, name: &str) -> Result<Option<Account>> {
    let rows = sqlx::query("SELECT * FROM accounts").fetch_all(connection).await?;
    let (name, mut accounts) = (text(name)?, rows.iter().map(account).collect::<Result<Vec<_>>>()?);
    let wanted = folded(&name);
    accounts.retain(|account| folded(&account.name) == wanted);
    // Release 0.1.0 could store both `Åsa` and `åsa`.
    Ok(accounts.into_iter().max_by_key(|account| account.name.eq_ignore_ascii_case(&name)))
}

pub(crate) async fn insert(connection: &mut AnyConnection, account: &Account) -> Result<()> {
    if named(connection, &account.name).await?.is_some() {
        return Err(Error::Duplicate);
    }
    sqlx::query(
        "INSERT INTO accounts
             (id, name, name_key, role, password_hash, email, email_key, created_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
    )
    .bind(text(&account.id)?)
    .bind(text(&account.name)?)
    .bind(key(&account.name)?)
    .bind(account.role.as_str())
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

pub(crate) fn role(row: &AnyRow) -> Result<Role> {
    let name: String = row.try_get("role")?;
    name.parse().map_err(|error: UnknownRole| sqlx::Error::Decode(error.into()).into())
}

pub(crate) fn account(row: &AnyRow) -> Result<Account> {
    Ok(Account {
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        role: role(row)?,
        password_hash: row.try_get("password_hash")?,
        email: row.try_get("email")?,
        created_at: row.try_get("created_at")?,
    })
}
