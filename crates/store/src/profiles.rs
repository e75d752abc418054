//! The lobby's players: their logins, the names they play under, and their mutes and bans.

mod games;
mod homies;
mod messages;
mod records;

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, Row};

pub use self::games::{Directory, GameLookup, GameOwner, GameProfile};
pub use self::messages::Message;
pub use self::records::{GameRecord, RecordKey};
use crate::sql::{containing, found, key, number, page_rows, text};
use crate::{Error, Result, Store};

type Statement = Query<'static, Any, AnyArguments>;

/// A page of the profiles under a sanction, which `$4` finds by number, login, name or reason. The
/// first condition is that of the index.
macro_rules! sanctioned {
    ($until:literal) => {
        concat!(
            "SELECT * FROM profiles WHERE ",
            $until,
            " > 0 AND ",
            $until,
            " > $1 AND id < $2 AND (
                 LOWER(CAST(id AS TEXT) || ' ' || login || ' ' || ban_reason)
                     LIKE LOWER($4) ESCAPE '!'
                 OR EXISTS (SELECT 1 FROM profile_names
                            WHERE profile_id = id AND LOWER(name) LIKE LOWER($4) ESCAPE '!')
             ) ORDER BY id DESC LIMIT $3"
        )
    };
}

/// The end of a mute or a ban that has none: the last second of the year 9999.
pub const FOR_EVER: i64 = 253_402_300_799;

/// A player's account, which serves every title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// The id that the store gave it.
    pub id: u32,
    /// The login, which is unique, ignoring ASCII case. Other players never see it.
    pub login: String,
    /// The password's Argon2id hash. It is empty for the profile of an unpatched game.
    pub password_hash: String,
    /// When the profile was made, in Unix seconds.
    pub created_at: i64,
    /// When the mute ends, in Unix seconds. A time that has passed means no mute.
    pub muted_until: i64,
    /// When the ban ends, in Unix seconds or as [`FOR_EVER`]. A time that has passed means no ban.
    pub banned_until: i64,
    /// What the player is told. It may be empty.
    pub ban_reason: String,
}

impl Store {
    /// Makes a profile with an id never used before. A taken login is an [`Error::Duplicate`].
    pub async fn create_profile(&self, login: &str, password_hash: &str, now: i64) -> Result<u32> {
        let work = async {
            let query = sqlx::query(
                "INSERT INTO profiles (login, login_key, password_hash, created_at)
                 VALUES ($1, $2, $3, $4) RETURNING id",
            );
            let query =
                query.bind(text(login)?).bind(key(login)?).bind(text(password_hash)?).bind(now);
            // In a transaction, because SQLite returns the row before it has committed.
            let mut transaction = self.begin().await?;
            let id = number(&query.fetch_one(&mut *transaction).await?, "id")?;
            transaction.commit().await?;
            Ok(id)
        };
        self.pool.in_time(work).await
    }

    /// Reads a profile, or fails with [`Error::NotFound`].
    pub async fn profile(&self, id: u32) -> Result<Profile> {
        let query = sqlx::query("SELECT * FROM profiles WHERE id = $1").bind(i64::from(id));
        profile(&query.fetch_optional(&self.pool).await?.ok_or(Error::NotFound)?)
    }

    /// Finds a profile by its login, ignoring ASCII case.
    pub async fn profile_by_login(&self, login: &str) -> Result<Option<Profile>> {
        let query = sqlx::query("SELECT * FROM profiles WHERE login_key = $1").bind(key(login)?);
        query.fetch_optional(&self.pool).await?.as_ref().map(profile).transpose()
    }

    /// Lists the profiles that have this number, this login or this e-mail address in a game.
    pub async fn profiles_known_as(&self, known_as: &str) -> Result<Vec<Profile>> {
        let query = sqlx::query(
            "SELECT * FROM profiles WHERE id IN (
                 SELECT id FROM profiles WHERE id = $1 OR login_key = $2
                 UNION SELECT g.profile_id FROM game_profiles g
                 JOIN game_accounts a ON a.id = g.account_id WHERE a.email = $2
             ) ORDER BY id LIMIT $3",
        );
        let query = query.bind(known_as.parse().unwrap_or(0_i64)).bind(key(known_as)?);
        query.bind(page_rows(u32::MAX)).fetch_all(&self.pool).await?.iter().map(profile).collect()
    }

    /// Lists a page of the profiles that are banned at `now` and match `search`, newest first, from
    /// below the id `before`.
    pub async fn banned_profiles(
        &self,
        now: i64,
        search: &str,
        before: Option<i64>,
        limit: u32,
    ) -> Result<Vec<Profile>> {
        let query =
            sqlx::query(sanctioned!("banned_until")).bind(now).bind(before.unwrap_or(i64::MAX));
        let query = query.bind(page_rows(limit)).bind(containing(search)?);
        query.fetch_all(&self.pool).await?.iter().map(profile).collect()
    }

    /// Lists the newest profiles that are muted at `now` and match `search`.
    pub async fn muted_profiles(&self, now: i64, search: &str, limit: u32) -> Result<Vec<Profile>> {
        let query = sqlx::query(sanctioned!("muted_until")).bind(now).bind(i64::MAX);
        let query = query.bind(page_rows(limit)).bind(containing(search)?);
        query.fetch_all(&self.pool).await?.iter().map(profile).collect()
    }

    /// Changes a profile's password, and deletes its logins and codes. Signing the player out of the
    /// lobby is left to the caller.
    pub async fn set_profile_password(&self, id: u32, password_hash: &str) -> Result<()> {
        let query = sqlx::query("UPDATE profiles SET password_hash = $1 WHERE id = $2");
        self.for_profile(id, async |database| {
            query.bind(text(password_hash)?).bind(i64::from(id)).execute(&mut *database).await?;
            let secrets = sqlx::query("DELETE FROM player_secrets WHERE profile_id = $1");
            secrets.bind(i64::from(id)).execute(database).await?;
            Ok(())
        })
        .await
    }

    /// Sets a mute, or lifts it with 0. Returns false if a longer one holds or the profile is gone.
    pub async fn mute_profile(&self, id: u32, until: i64) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE profiles SET muted_until = $1 WHERE id = $2 AND (muted_until <= $1 OR $1 = 0)",
        );
        Ok(query.bind(until).bind(i64::from(id)).execute(&self.pool).await?.rows_affected() > 0)
    }

    /// Sets a ban, or lifts it with 0. Returns false if a longer one holds or the profile is gone.
    pub async fn ban_profile(&self, id: u32, until: i64, reason: &str) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE profiles SET banned_until = $1, ban_reason = $2
             WHERE id = $3 AND (banned_until <= $1 OR $1 = 0)",
        );
        let query = query.bind(until).bind(text(reason)?).bind(i64::from(id));
        Ok(query.execute(&self.pool).await?.rows_affected() > 0)
    }

    /// Deletes a profile with all that names it. A game account goes with its last profile.
    pub async fn delete_profile(&self, id: u32) -> Result<()> {
        self.alone(async |database| {
            let account = "SELECT account_id FROM game_profiles WHERE profile_id = $1";
            let account = sqlx::query_scalar(account).bind(i64::from(id));
            let account: Option<i64> = account.fetch_optional(&mut *database).await?;
            let query = sqlx::query("DELETE FROM profiles WHERE id = $1").bind(i64::from(id));
            found(query.execute(&mut *database).await?)?;
            let orphan = "DELETE FROM game_accounts WHERE id = $1
                AND NOT EXISTS (SELECT 1 FROM game_profiles WHERE account_id = $1)";
            sqlx::query(orphan).bind(account.unwrap_or(0)).execute(database).await?;
            Ok(())
        })
        .await
    }

    /// Notes the name that the profile now plays under in `title`.
    pub async fn put_profile_name(&self, id: u32, title: &str, name: &str) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO profile_names (profile_id, title, name) VALUES ($1, $2, $3)
             ON CONFLICT (profile_id, title) DO UPDATE SET name = excluded.name
             WHERE profile_names.name <> excluded.name",
        );
        query.bind(i64::from(id)).bind(text(title)?).bind(text(name)?).execute(&self.pool).await?;
        Ok(())
    }

    /// Lists each title that the profile has played, with the name that it last used there.
    pub async fn profile_names(&self, id: u32) -> Result<Vec<(String, String)>> {
        let query = sqlx::query_as(
            "SELECT title, name FROM profile_names WHERE profile_id = $1 ORDER BY title",
        );
        Ok(query.bind(i64::from(id)).fetch_all(&self.pool).await?)
    }
}

fn profile(row: &AnyRow) -> Result<Profile> {
    Ok(Profile {
        id: number(row, "id")?,
        login: row.try_get("login")?,
        password_hash: row.try_get("password_hash")?,
        created_at: row.try_get("created_at")?,
        muted_until: row.try_get("muted_until")?,
        banned_until: row.try_get("banned_until")?,
        ban_reason: row.try_get("ban_reason")?,
    })
}
