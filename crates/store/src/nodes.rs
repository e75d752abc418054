//! The nodes of a cluster, on PostgreSQL. A node's row is its lease: a session is its to run for as
//! long as the row exists, and deleting the row frees all of them in one step.

use std::time::Duration;

use sqlx::{AssertSqlSafe, PgConnection};

use crate::line::Line;
use crate::pool::within;
use crate::sql::{found, text};
use crate::{Result, Store, StoredSession};

/// This is well within a lease, so that a node learns in time that it is out of touch.
const PATIENCE: Duration = Duration::from_secs(2);
const NOW_MILLIS: &str = "(extract(epoch FROM now()) * 1000)::bigint";

/// A node's row, and the sessions that hang from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The id that the node chose when it joined.
    pub id: String,
    /// What the node tells the others, in a form that the store does not read.
    pub report: String,
    /// The time since it last renewed its lease.
    pub silent_for: Duration,
    /// Whether [`Store::drain_node`] has marked it, or it joined as draining.
    pub draining: bool,
    /// The ids of the sessions that it holds, sorted.
    pub sessions: Vec<String>,
}

/// The cluster as a node finds it.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The nodes, sorted by id.
    pub nodes: Vec<Node>,
    /// The ids of the stored sessions, in creation order.
    pub stored_sessions: Vec<String>,
    /// This changes whenever the bans do.
    pub bans_edition: String,
    /// This changes whenever the uploaded maps do.
    pub maps_edition: String,
}

/// What a node keeps its lease through.
#[derive(Debug)]
pub struct Registrar(Line);

impl Registrar {
    /// Adds the node `id`, in place of the same node's `earlier` self.
    pub async fn join(
        &mut self,
        id: &str,
        report: &str,
        earlier: &str,
        draining: bool,
    ) -> Result<()> {
        let query = sqlx::query(AssertSqlSafe(format!(
            "WITH gone AS (DELETE FROM nodes WHERE id = $3 AND id <> $1)
             INSERT INTO nodes (id, report, renewed_at, draining) VALUES ($1, $2, {NOW_MILLIS}, $4)
             ON CONFLICT (id) DO NOTHING"
        )));
        let query =
            query.bind(id).bind(text(report)?).bind(text(earlier)?).bind(i64::from(draining));
        let mut connection = self.0.take(PATIENCE).await?;
        within(PATIENCE, query.execute(&mut connection)).await?;
        self.0.put_back(connection);
        Ok(())
    }

    /// Renews the lease of `id`, and ends those that have not been renewed for `lapse`. If `id`'s
    /// own has been ended, the survey lacks it.
    pub async fn renew(
        &mut self,
        id: &str,
        report: &str,
        lapse: Option<Duration>,
    ) -> Result<Survey> {
        // A database that was frozen runs this late, when every lease looks lapsed, `id`'s included.
        let renewal = sqlx::query(AssertSqlSafe(format!(
            "WITH lapsed AS (
                 DELETE FROM nodes WHERE id IN (
                     SELECT id FROM nodes WHERE id <> $1 AND renewed_at < {NOW_MILLIS} - $3
                     AND (SELECT renewed_at FROM nodes WHERE id = $1) > {NOW_MILLIS} - $3 / 3
                     FOR UPDATE SKIP LOCKED
                 )
             )
             UPDATE nodes SET report = $2, renewed_at = {NOW_MILLIS} WHERE id = $1"
        )));
        let lapse_millis = lapse.map(|lapse| lapse.as_millis() as i64);
        let renewal = renewal.bind(id).bind(text(report)?).bind(lapse_millis);
        let mut connection = self.0.take(PATIENCE).await?;
        let both = async {
            renewal.execute(&mut connection).await?;
            survey(&mut connection).await
        };
        let survey = within(PATIENCE, both).await?;
        self.0.put_back(connection);
        Ok(survey)
    }
}

async fn survey(connection: &mut PgConnection) -> sqlx::Result<Survey> {
    let nodes = sqlx::query_as(AssertSqlSafe(format!(
        "SELECT id, report, GREATEST({NOW_MILLIS} - renewed_at, 0), draining <> 0,
                ARRAY(SELECT session_id FROM session_holders WHERE node_id = id
                      ORDER BY session_id COLLATE \"C\")
         FROM nodes ORDER BY id"
    )));
    let node = |(id, report, silent_millis, draining, sessions): (_, _, i64, _, _)| {
        let silent_for = Duration::from_millis(silent_millis.unsigned_abs());
        Node { id, report, silent_for, draining, sessions }
    };
    let nodes = nodes.fetch_all(&mut *connection).await?.into_iter().map(node).collect();
    // A ban is only ever added or deleted. A map's `xmin` changes when it is replaced.
    let rest = sqlx::query_as(
        "SELECT ARRAY(SELECT id FROM sessions ORDER BY position),
                (SELECT concat(count(*), ' ', max(position)) FROM bans),
                (SELECT concat(count(*), ' ', sum(xmin::text::bigint)) FROM maps)",
    );
    let (stored_sessions, bans_edition, maps_edition) = rest.fetch_one(connection).await?;
    Ok(Survey { nodes, stored_sessions, bans_edition, maps_edition })
}

impl Store {
    /// What a node keeps its lease through. There is none on SQLite, which one node has to itself.
    pub fn registrar(&self) -> Option<Registrar> {
        self.postgres.clone().map(|options| Registrar(Line::new(options)))
    }

    /// PostgreSQL's host and port, unless it is reached through a Unix socket.
    pub fn postgres_address(&self) -> Option<(&str, u16)> {
        let options = self.postgres.as_ref().filter(|options| options.get_socket().is_none())?;
        Some((options.get_host().trim_matches(['[', ']']), options.get_port()))
    }

    /// Marks a node to give up its sessions. It learns that at its next renewal.
    pub async fn drain_node(&self, id: &str) -> Result<()> {
        let query = sqlx::query("UPDATE nodes SET draining = 1 WHERE id = $1");
        found(query.bind(text(id)?).execute(&self.pool).await?)
    }

    /// Ends a node's lease, which frees its sessions. It also succeeds if there is no such node.
    pub async fn remove_node(&self, id: &str) -> Result<()> {
        sqlx::query("DELETE FROM nodes WHERE id = $1").bind(id).execute(&self.pool).await?;
        Ok(())
    }

    /// Reserves an id for a session that is not stored. It returns false if the id is another's.
    pub async fn hold_new_session(&self, node: &str, id: &str) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO session_holders SELECT $2, $1
             WHERE NOT EXISTS (SELECT FROM sessions WHERE id = $2)
             ON CONFLICT (session_id) DO UPDATE SET node_id = $1 WHERE session_holders.node_id = $1",
        );
        Ok(query.bind(node).bind(text(id)?).execute(&self.pool).await?.rows_affected() > 0)
    }

    /// Claims a stored session and returns it, unless another node holds it or it is gone.
    pub async fn hold_stored_session(&self, node: &str, id: &str) -> Result<Option<StoredSession>> {
        let hold = sqlx::query(
            "INSERT INTO session_holders SELECT id, $1 FROM sessions WHERE id = $2
             ON CONFLICT DO NOTHING",
        );
        hold.bind(node).bind(text(id)?).execute(&self.pool).await?;
        // It is read afterwards, to see the last change by the holder before.
        let read = sqlx::query(
            "SELECT s.* FROM sessions s JOIN session_holders h ON h.session_id = s.id
             WHERE h.node_id = $1 AND s.id = $2",
        );
        let row = read.bind(node).bind(text(id)?).fetch_optional(&self.pool).await?;
        row.as_ref().map(crate::sessions::session).transpose()
    }

    /// Frees a session for any node to take. Does nothing unless `node` holds it.
    pub async fn release_session(&self, node: &str, id: &str) -> Result<()> {
        let query =
            sqlx::query("DELETE FROM session_holders WHERE node_id = $1 AND session_id = $2");
        query.bind(node).bind(text(id)?).execute(&self.pool).await?;
        Ok(())
    }

    /// Stores a session, or fails with [`Error::NotFound`](crate::Error::NotFound) unless `node` holds
    /// it.
    pub async fn put_held_session(&self, node: &str, session: &StoredSession) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO sessions (id, setup, running)
             SELECT session_id, $3, $4 FROM session_holders WHERE node_id = $1 AND session_id = $2
             FOR SHARE
             ON CONFLICT (id) DO UPDATE SET setup = excluded.setup, running = excluded.running",
        );
        let query = query.bind(node).bind(text(&session.id)?).bind(text(&session.setup)?);
        found(query.bind(i64::from(session.running)).execute(&self.pool).await?)
    }

    /// Deletes and releases a session, unless it is gone already.
    /// [`Error::NotFound`](crate::Error::NotFound) if it is stored and `node` does not hold it.
    pub async fn delete_held_session(&self, node: &str, id: &str) -> Result<()> {
        let query = sqlx::query(
            "WITH held AS (
                 DELETE FROM session_holders WHERE node_id = $1 AND session_id = $2 RETURNING *
             ), gone AS (DELETE FROM sessions WHERE id IN (SELECT session_id FROM held))
             SELECT 1 FROM held
             UNION SELECT 1 WHERE NOT EXISTS (SELECT FROM sessions WHERE id = $2)",
        );
        let held = query.bind(node).bind(text(id)?).fetch_optional(&self.pool).await?;
        held.map(drop).ok_or(crate::Error::NotFound)
    }
}
