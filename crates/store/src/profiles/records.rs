//! What games keep for a player, such as settings and a campaign's progress.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::sql::{blob, number, text};
use crate::{Error, Result, Store};

/// Names a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordKey {
    /// Whose it is.
    pub profile: u32,
    /// The game that keeps it.
    pub game: String,
    /// Whether other players may read it.
    pub is_public: bool,
    /// The game's own number for it.
    pub slot: i32,
}

/// A record's content. One that was never written is empty, and was changed at 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameRecord {
    /// The game's own bytes.
    pub data: Vec<u8>,
    /// When it was changed, in Unix seconds. Each change has a later time than the last.
    pub changed_at: i64,
}

const ONE_RECORD: &str = "SELECT * FROM game_records WHERE profile_id = $1 AND game = $2 AND is_public = $3 AND slot = $4";

impl Store {
    /// Reads a record.
    pub async fn game_record(&self, key: &RecordKey) -> Result<GameRecord> {
        let row = key.bind(ONE_RECORD)?.fetch_optional(&self.pool).await?;
        Ok(row.as_ref().map(record).transpose()?.unwrap_or_default())
    }

    /// Lists all of a profile's records.
    pub async fn game_records(&self, profile: u32) -> Result<Vec<(RecordKey, GameRecord)>> {
        let query = sqlx::query(
            "SELECT * FROM game_records WHERE profile_id = $1 ORDER BY game, is_public, slot",
        );
        let rows = query.bind(i64::from(profile)).fetch_all(&self.pool).await?;
        let entry = |row: &AnyRow| {
            let (game, slot) = (row.try_get("game")?, number(row, "slot")?);
            let is_public = number::<u32>(row, "is_public")? != 0;
            Ok((RecordKey { profile, game, is_public, slot }, record(row)?))
        };
        rows.iter().map(entry).collect()
    }

    /// Replaces a record by what `change` makes of it, and returns the time of that. `change` also
    /// learns how many other records the profile has, in this game and in all, and may refuse.
    pub async fn change_game_record<E: From<Error>>(
        &self,
        key: &RecordKey,
        now: i64,
        change: impl FnOnce(Vec<u8>, [u32; 2]) -> Result<Vec<u8>, E>,
    ) -> Result<i64, E> {
        let others = "SELECT COUNT(CASE WHEN game = $2 THEN 1 END) AS in_game, COUNT(*) AS in_all
            FROM game_records WHERE profile_id = $1 AND NOT (game = $2 AND is_public = $3 AND slot = $4)";
        let put = "INSERT INTO game_records (profile_id, game, is_public, slot, data, changed_at)
            VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (profile_id, game, is_public, slot)
            DO UPDATE SET data = excluded.data, changed_at = excluded.changed_at";
        self.for_profile(key.profile, async |database| {
            let row = key.bind(ONE_RECORD)?.fetch_optional(&mut *database).await?;
            let before = row.as_ref().map(record).transpose()?.unwrap_or_default();
            let counts = key.bind(others)?.fetch_one(&mut *database).await?;
            let data = match change(
                before.data,
                [number(&counts, "in_game")?, number(&counts, "in_all")?],
            ) {
                Ok(data) => data,
                Err(refusal) => return Ok(Err(refusal)),
            };
            let changed_at = now.max(before.changed_at + 1);
            key.bind(put)?.bind(blob(&data)?).bind(changed_at).execute(database).await?;
            Ok(Ok(changed_at))
        })
        .await?
    }
}

impl RecordKey {
    fn bind(&self, sql: &'static str) -> Result<super::Statement> {
        let query = sqlx::query(sql).bind(i64::from(self.profile)).bind(text(&self.game)?);
        Ok(query.bind(i64::from(self.is_public)).bind(i64::from(self.slot)))
    }
}

fn record(row: &AnyRow) -> Result<GameRecord> {
    Ok(GameRecord { data: row.try_get("data")?, changed_at: row.try_get("changed_at")? })
}
