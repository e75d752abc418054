//! The profiles of unpatched games. An account has an e-mail address and a password, and owns profiles.

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use crate::secrets::new_secret;
use crate::sql::{found, key, number, text};
use crate::{Result, Store};

/// Where names are looked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directory {
    /// Each partner has accounts of its own. Most games use 0.
    pub partner: i32,
    /// A profile may have one unique nick in each namespace.
    pub namespace: i32,
}

/// A profile with its account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameProfile {
    /// Its id among all profiles.
    pub id: u32,
    /// Its account's id.
    pub account: u32,
    /// Its account's partner.
    pub partner: i32,
    /// Its account's address, in lower case. Nobody has checked that it is theirs.
    pub email: String,
    /// Its account's password, as a [`Keyring`](crate::Keyring) has sealed it.
    pub sealed_password: Vec<u8>,
    /// Its nick, which is unique within the account.
    pub nick: String,
    /// Its unique nick in the namespace that was asked for, which is empty if it has none.
    pub unique_nick: String,
}

/// Which profiles are wanted. Names are whole, and their letter case does not matter.
#[derive(Clone, Copy, Debug)]
pub enum GameLookup<'a> {
    /// The one with this id, whatever its partner.
    Id(u32),
    /// Those of the account with this address.
    Email(&'a str),
    /// Those with this nick.
    Nick(&'a str),
    /// The one with this unique nick.
    UniqueNick(&'a str),
}

/// Whose a new profile is.
#[derive(Clone, Copy, Debug)]
pub enum GameOwner<'a> {
    /// The account with this id.
    Account(u32),
    /// A new account, with this sealed password.
    New(&'a [u8]),
}

macro_rules! profiles_where {
    ($condition:literal) => {
        concat!(
            "SELECT g.profile_id, g.account_id, g.nick, a.partner, a.email, a.sealed_password,
                 COALESCE(u.nick, '') AS unique_nick
             FROM game_profiles g JOIN game_accounts a ON a.id = g.account_id
             LEFT JOIN unique_nicks u ON u.profile_id = g.profile_id AND u.namespace = $1
             WHERE ",
            $condition,
            " ORDER BY g.profile_id LIMIT $2"
        )
    };
}

impl Store {
    /// Lists up to `limit` profiles, oldest first.
    pub async fn game_profiles(
        &self,
        directory: Directory,
        lookup: GameLookup<'_>,
        limit: u32,
    ) -> Result<Vec<GameProfile>> {
        let query =
            |sql| sqlx::query(sql).bind(i64::from(directory.namespace)).bind(i64::from(limit));
        let named =
            |sql, name| key(name).map(|it| query(sql).bind(it).bind(i64::from(directory.partner)));
        let query = match lookup {
            GameLookup::Id(id) => query(profiles_where!("g.profile_id = $3")).bind(i64::from(id)),
            GameLookup::Email(it) => named(profiles_where!("a.email = $3 AND a.partner = $4"), it)?,
            GameLookup::Nick(it) => {
                named(profiles_where!("g.nick_key = $3 AND a.partner = $4"), it)?
            }
            GameLookup::UniqueNick(it) => {
                named(profiles_where!("u.nick_key = $3 AND u.partner = $4"), it)?
            }
        };
        query.fetch_all(&self.pool).await?.iter().map(game_profile).collect()
    }

    /// Tells whether any game password is stored.
    pub async fn has_game_accounts(&self) -> Result<bool> {
        Ok(sqlx::query("SELECT 1 FROM game_accounts LIMIT 1")
            .fetch_optional(&self.pool)
            .await?
            .is_some())
    }

    /// Makes a profile, with a unique nick unless that is empty. A name that is taken is an
    /// [`Error::Duplicate`](crate::Error::Duplicate), and nothing is made then.
    pub async fn create_game_profile(
        &self,
        directory: Directory,
        owner: GameOwner<'_>,
        [email, nick, unique_nick]: [&str; 3],
        now: i64,
    ) -> Result<u32> {
        self.alone(async |database| {
            let account = match owner {
                GameOwner::Account(id) => id,
                GameOwner::New(sealed) => {
                    let sql = "INSERT INTO game_accounts (partner, email, sealed_password)
                        VALUES ($1, $2, $3) RETURNING id";
                    let query =
                        sqlx::query(sql).bind(i64::from(directory.partner)).bind(key(email)?);
                    number(&query.bind(sealed).fetch_one(&mut *database).await?, "id")?
                }
            };
            // No login has a space, so nobody can sign in to this row by its key.
            let sql = "INSERT INTO profiles (login, login_key, password_hash, created_at)
                VALUES ($1, $2, '', $3) RETURNING id";
            let query = sqlx::query(sql).bind(key(email)?).bind(format!("game {}", new_secret()));
            let id = number(&query.bind(now).fetch_one(&mut *database).await?, "id")?;
            let sql = "INSERT INTO game_profiles (profile_id, account_id, nick, nick_key)
                VALUES ($1, $2, $3, $4)";
            let query = sqlx::query(sql).bind(i64::from(id)).bind(i64::from(account));
            query.bind(text(nick)?).bind(key(nick)?).execute(&mut *database).await?;
            if !unique_nick.is_empty() {
                put_unique_nick(database, id, directory, unique_nick).await?;
            }
            Ok(id)
        })
        .await
    }

    /// Changes the password of all of an account's profiles.
    pub async fn set_game_password(&self, account: u32, sealed: &[u8]) -> Result<()> {
        let query = sqlx::query("UPDATE game_accounts SET sealed_password = $1 WHERE id = $2");
        found(query.bind(sealed).bind(i64::from(account)).execute(&self.pool).await?)
    }

    /// Changes a profile's nick, unless another of its account has that.
    pub async fn set_game_nick(&self, id: u32, nick: &str) -> Result<()> {
        let query =
            sqlx::query("UPDATE game_profiles SET nick = $1, nick_key = $2 WHERE profile_id = $3");
        found(
            query
                .bind(text(nick)?)
                .bind(key(nick)?)
                .bind(i64::from(id))
                .execute(&self.pool)
                .await?,
        )
    }

    /// Gives a profile a unique nick in place of its last, unless another profile has that.
    pub async fn set_unique_nick(&self, id: u32, directory: Directory, nick: &str) -> Result<()> {
        self.alone(async |database| put_unique_nick(database, id, directory, nick).await).await
    }

    /// Lists a profile's namespaces, each with its unique nick there.
    pub async fn unique_nicks(&self, id: u32) -> Result<Vec<(i64, String)>> {
        let query = sqlx::query_as(
            "SELECT namespace, nick FROM unique_nicks WHERE profile_id = $1 ORDER BY 1",
        );
        Ok(query.bind(i64::from(id)).fetch_all(&self.pool).await?)
    }

    /// Lists what a player has said about themselves, by name.
    pub async fn profile_details(&self, id: u32) -> Result<Vec<(String, String)>> {
        let query = sqlx::query_as(
            "SELECT name, value FROM profile_details WHERE profile_id = $1 ORDER BY 1",
        );
        Ok(query.bind(i64::from(id)).fetch_all(&self.pool).await?)
    }

    /// Adds details, or replaces those of the same names.
    pub async fn put_profile_details(&self, id: u32, details: &[(&str, String)]) -> Result<()> {
        let sql = "INSERT INTO profile_details (profile_id, name, value) VALUES ($1, $2, $3)
            ON CONFLICT (profile_id, name) DO UPDATE SET value = excluded.value";
        self.for_profile(id, async |database| {
            for (name, value) in details {
                let query = sqlx::query(sql).bind(i64::from(id)).bind(text(name)?);
                query.bind(text(value)?).execute(&mut *database).await?;
            }
            Ok(())
        })
        .await
    }

    /// Does `work` in a transaction that runs beside no other for the same profile, on any node.
    pub(crate) async fn for_profile<T>(
        &self,
        id: u32,
        work: impl AsyncFnOnce(&mut AnyConnection) -> Result<T>,
    ) -> Result<T> {
        let whole = async {
            let mut transaction = self.begin().await?;
            // Of the ways to lock a row, this is the one that both databases have.
            let lock = sqlx::query("UPDATE profiles SET created_at = created_at WHERE id = $1");
            found(lock.bind(i64::from(id)).execute(&mut *transaction).await?)?;
            let outcome = work(&mut transaction).await?;
            transaction.commit().await?;
            Ok(outcome)
        };
        self.pool.in_time(whole).await
    }
}

async fn put_unique_nick(
    database: &mut AnyConnection,
    id: u32,
    Directory { partner, namespace }: Directory,
    nick: &str,
) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO unique_nicks (profile_id, partner, namespace, nick, nick_key)
         VALUES ($1, $2, $3, $4, $5) ON CONFLICT (profile_id, namespace)
         DO UPDATE SET nick = excluded.nick, nick_key = excluded.nick_key",
    );
    let query = query.bind(i64::from(id)).bind(i64::from(partner)).bind(i64::from(namespace));
    found(query.bind(text(nick)?).bind(key(nick)?).execute(database).await?)
}

fn game_profile(row: &AnyRow) -> Result<GameProfile> {
    Ok(GameProfile {
        id: number(row, "profile_id")?,
        account: number(row, "account_id")?,
        partner: number(row, "partner")?,
        email: row.try_get("email")?,
        sealed_password: row.try_get("sealed_password")?,
        nick: row.try_get("nick")?,
        unique_nick: row.try_get("unique_nick")?,
    })
}
