//! Deleting what has expired.

use crate::{Result, Store};

const REPORT_SECONDS: i64 = 90 * 86_400;

impl Store {
    /// Deletes the bans, secrets and reports that have ended by `now`, and erases the addresses in
    /// audit entries, matches and visits from before `forget_addresses_before`. Each step follows an
    /// index, so the cost is that of what it removes.
    pub async fn expire(&self, now: i64, forget_addresses_before: i64) -> Result<()> {
        let steps = [
            ("DELETE FROM bans WHERE expires_at <= $1", now),
            ("DELETE FROM credentials WHERE expires_at <= $1", now),
            ("DELETE FROM player_secrets WHERE expires_at <= $1", now),
            ("DELETE FROM reports WHERE at < $1", now - REPORT_SECONDS),
            ("DELETE FROM visits WHERE at < $1", forget_addresses_before),
            (
                "UPDATE audit_log SET address = NULL WHERE address IS NOT NULL AND at < $1",
                forget_addresses_before,
            ),
            (
                "UPDATE audit_log SET detail = lasting_detail, lasting_detail = NULL
                 WHERE lasting_detail IS NOT NULL AND at < $1",
                forget_addresses_before,
            ),
            (
                "UPDATE match_players SET address = NULL
                 WHERE address IS NOT NULL AND seen_at < $1",
                forget_addresses_before,
            ),
        ];
        let mut forgotten = 0;
        for (step, time) in steps {
            forgotten +=
                sqlx::query(step).bind(time).execute(&self.pool.patient()).await?.rows_affected();
        }
        if forgotten > 0 && self.is_sqlite() {
            // The write-ahead log still holds the pages as they were.
            sqlx::raw_sql("PRAGMA wal_checkpoint(TRUNCATE)").execute(&self.pool).await?;
        }
        Ok(())
    }
}
