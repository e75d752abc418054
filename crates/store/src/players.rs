//! What makes a profile a player whom others know: the name that it owns, the secrets that stand for
//! it, and its link to an operator's account.

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use crate::sql::{number, text};
use crate::{Error, Result, Role, Store, secrets};

/// Beyond this many secrets of a kind, a profile's oldest stop working.
const MOST_SECRETS: i64 = 16;

/// A profile that owns a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// The profile's id.
    pub profile: u32,
    /// The name that it owns.
    pub name: String,
    /// The role of the operator's account that is linked to it.
    pub role: Option<Role>,
    /// When its ban ends.
    pub banned_until: i64,
    /// When its mute ends.
    pub muted_until: i64,
    /// It changes whenever the password is set. It is no help in guessing one, as it hides the salt.
    pub password_stamp: String,
}

/// What a player's secret is good for. It is never taken as the other kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub enum SecretKind {
    /// A browser or a client that has signed in.
    Login,
    /// A code that is typed into a game, once.
    Code,
}

impl Store {
    /// Returns the name that a profile owns.
    pub async fn player_name(&self, profile: u32) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT name FROM player_names WHERE profile_id = $1");
        Ok(query.bind(i64::from(profile)).fetch_optional(&self.pool).await?)
    }

    /// Returns those of the profiles that own a name.
    pub async fn players(&self, profiles: &[u32]) -> Result<Vec<Player>> {
        let ids = String::from_iter(profiles.iter().map(|id| format!(", {id}")));
        let query = sqlx::query(AssertSqlSafe(format!(
            "SELECT p.id, p.banned_until, p.muted_until, p.password_hash, n.name, a.role
             FROM profiles p JOIN player_names n ON n.profile_id = p.id
             LEFT JOIN account_profiles l ON l.profile_id = p.id
             LEFT JOIN accounts a ON a.id = l.account_id WHERE p.id IN (0{ids})"
        )));
        query.persistent(false).fetch_all(&self.pool).await?.iter().map(player).collect()
    }

    /// Gives a profile a name in place of its last. If another has one with this `outline`, that is an
    /// [`Error::Duplicate`].
    pub async fn claim_name(&self, profile: u32, name: &str, outline: &str) -> Result<()> {
        self.alone(async |database| {
            let release = sqlx::query("DELETE FROM player_names WHERE profile_id = $1");
            release.bind(i64::from(profile)).execute(&mut *database).await?;
            let claim = "INSERT INTO player_names (profile_id, name, outline) VALUES ($1, $2, $3)";
            let claim = sqlx::query(claim).bind(i64::from(profile));
            claim.bind(text(name)?).bind(text(outline)?).execute(database).await?;
            Ok(())
        })
        .await
    }

    /// Lists the outline of every owned name, with its profile.
    pub async fn owned_names(&self) -> Result<Vec<(String, u32)>> {
        let rows = sqlx::query("SELECT outline, profile_id FROM player_names");
        let read = |row: &AnyRow| Ok((row.try_get("outline")?, number(row, "profile_id")?));
        rows.fetch_all(&self.pool).await?.iter().map(read).collect()
    }

    /// Returns two numbers, of which one changes whenever [`Store::owned_names`] does.
    pub async fn names_edition(&self) -> Result<(i64, i64)> {
        let query = sqlx::query_as("SELECT COUNT(*), COALESCE(MAX(id), 0) FROM player_names");
        Ok(query.fetch_one(&self.pool).await?)
    }

    /// Lists the names that profiles which own none have last played under in the lobby.
    pub async fn unclaimed_names(&self) -> Result<Vec<(String, u32)>> {
        let rows = sqlx::query(
            "SELECT DISTINCT name, profile_id FROM profile_names
             WHERE profile_id NOT IN (SELECT profile_id FROM player_names)",
        );
        let read = |row: &AnyRow| Ok((row.try_get("name")?, number(row, "profile_id")?));
        rows.fetch_all(&self.pool).await?.iter().map(read).collect()
    }

    /// Adds a secret for a profile, by its digest.
    pub async fn add_player_secret(
        &self,
        kind: SecretKind,
        digest: &str,
        profile: u32,
        expires_at: i64,
    ) -> Result<()> {
        let add = "INSERT INTO player_secrets (profile_id, kind, digest, expires_at)
                   VALUES ($1, $2, $3, $4)";
        let trim = "DELETE FROM player_secrets WHERE profile_id = $1 AND kind = $2 AND id NOT IN (
                        SELECT id FROM player_secrets WHERE profile_id = $1 AND kind = $2
                        ORDER BY id DESC LIMIT $3)";
        let query = |sql| sqlx::query(sql).bind(i64::from(profile)).bind(kind.as_ref().to_owned());
        self.for_profile(profile, async |database| {
            query(add).bind(text(digest)?).bind(expires_at).execute(&mut *database).await?;
            query(trim).bind(MOST_SECRETS).execute(database).await?;
            Ok(())
        })
        .await
    }

    /// Returns the profile that an unexpired secret stands for.
    pub async fn secret_holder(
        &self,
        kind: SecretKind,
        digest: &str,
        now: i64,
    ) -> Result<Option<u32>> {
        let query = sqlx::query(
            "SELECT profile_id FROM player_secrets WHERE kind = $1 AND digest = $2 AND expires_at > $3",
        );
        let query = query.bind(kind.as_ref()).bind(text(digest)?).bind(now);
        query.fetch_optional(&self.pool).await?.map(|row| number(&row, "profile_id")).transpose()
    }

    /// Deletes a secret, and tells whether it was still there.
    pub async fn delete_player_secret(&self, digest: &str) -> Result<bool> {
        let query = sqlx::query("DELETE FROM player_secrets WHERE digest = $1").bind(text(digest)?);
        Ok(query.execute(&self.pool).await?.rows_affected() > 0)
    }

    /// Links an operator's account to a profile, or to none. A profile that is another account's is an
    /// [`Error::Duplicate`].
    pub async fn link_account(&self, account: &str, profile: Option<u32>) -> Result<()> {
        self.alone(async |database| {
            crate::accounts::find(&mut *database, account).await?.ok_or(Error::NotFound)?;
            let unlink = sqlx::query("DELETE FROM account_profiles WHERE account_id = $1");
            unlink.bind(text(account)?).execute(&mut *database).await?;
            if let Some(profile) = profile {
                let link = "INSERT INTO account_profiles (account_id, profile_id) VALUES ($1, $2)";
                let link = sqlx::query(link).bind(text(account)?).bind(i64::from(profile));
                link.execute(database).await?;
            }
            Ok(())
        })
        .await
    }

    /// Returns the name of the profile that an account is linked to.
    pub async fn linked_player(&self, account: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar(
            "SELECT n.name FROM account_profiles l
             JOIN player_names n ON n.profile_id = l.profile_id WHERE l.account_id = $1",
        );
        Ok(query.bind(text(account)?).fetch_optional(&self.pool).await?)
    }

    /// Returns the id of the account that is linked to a profile.
    pub async fn account_linked_to(&self, profile: u32) -> Result<Option<String>> {
        let query =
            sqlx::query_scalar("SELECT account_id FROM account_profiles WHERE profile_id = $1");
        Ok(query.bind(i64::from(profile)).fetch_optional(&self.pool).await?)
    }
}

fn player(row: &AnyRow) -> Result<Player> {
    Ok(Player {
        profile: number(row, "id")?,
        name: row.try_get("name")?,
        role: row.try_get::<Option<String>, _>("role")?.and_then(|role| role.parse().ok()),
        banned_until: row.try_get("banned_until")?,
        muted_until: row.try_get("muted_until")?,
        password_stamp: secrets::digest(&row.try_get::<String, _>("password_hash")?),
    })
}
