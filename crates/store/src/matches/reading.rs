//! Reading matches: the operator's history, the public one, and a player's own.

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe, FromRow, Row};

use super::{Match, MatchCapture, MatchPlayer};
use crate::ladder::shown_name;
use crate::sql::{containing, page_rows};
use crate::{Result, Store};

impl Store {
    /// Returns a page of the matches whose session, map, teams or a player's name contains
    /// `search`, newest first. Pass its last id as `before` to get the next.
    pub async fn matches(
        &self,
        search: &str,
        before: Option<i64>,
        limit: u32,
    ) -> Result<Vec<Match>> {
        let query = sqlx::query(
            "SELECT * FROM matches WHERE id < $1 AND (
                 LOWER(session || ' ' || session_name || ' ' || map
                       || COALESCE(' ' || blue_name || ' ' || red_name, ''))
                     LIKE LOWER($3) ESCAPE '!'
                 OR EXISTS (SELECT 1 FROM match_players l
                            LEFT JOIN player_names n ON n.profile_id = l.profile_id
                            WHERE match_id = matches.id
                            AND LOWER(COALESCE(n.name, l.name)) LIKE LOWER($3) ESCAPE '!')
             ) ORDER BY id DESC LIMIT $2",
        );
        self.read_matches(page(query, before, limit).bind(containing(search)?)).await
    }

    /// Returns a page of the public matches, newest first.
    pub async fn public_matches(&self, before: Option<i64>, limit: u32) -> Result<Vec<Match>> {
        let query = sqlx::query(
            "SELECT * FROM matches WHERE is_public = 1 AND id < $1 ORDER BY id DESC LIMIT $2",
        );
        self.read_matches(page(query, before, limit)).await
    }

    /// Returns a page of a signed-in player's matches, newest first.
    pub async fn matches_of(
        &self,
        profile: u32,
        only_public: bool,
        before: Option<i64>,
        limit: u32,
    ) -> Result<Vec<Match>> {
        let query = sqlx::query(
            "SELECT m.* FROM match_players l JOIN matches m ON m.id = l.match_id
             WHERE l.profile_id = $3 AND l.match_id < $1 AND m.is_public >= $4
             ORDER BY l.match_id DESC LIMIT $2",
        );
        let query = page(query, before, limit).bind(i64::from(profile));
        self.read_matches(query.bind(i64::from(only_public))).await
    }

    /// Returns the match with this id, public or not.
    pub async fn match_by_id(&self, id: i64) -> Result<Option<Match>> {
        let query = sqlx::query("SELECT * FROM matches WHERE id = $1").bind(id);
        Ok(self.read_matches(query).await?.pop())
    }

    /// Runs a query for matches, newest first, and adds their players and captures.
    async fn read_matches(&self, query: Statement) -> Result<Vec<Match>> {
        let rows = query.fetch_all(&self.pool).await?;
        let mut matches = rows.iter().map(heading).collect::<Result<Vec<_>>>()?;
        if matches.is_empty() {
            return Ok(matches);
        }
        let ids: Vec<_> = matches.iter().map(|played| played.id.to_string()).collect();
        let ids = ids.join(", ");
        let players = format!(
            "SELECT l.match_id, p.id AS profile_id, COALESCE({}, l.name) AS name, team, is_bot,
                    l.score, kills, deaths, captures, returns, damage, shots_fired, shots_hit,
                    s.points AS rating, s.gain AS rating_change, is_late, address
             FROM match_players l
             LEFT JOIN profiles p ON p.id = l.profile_id
             LEFT JOIN player_names n ON n.profile_id = p.id
             LEFT JOIN rating_steps s ON s.match_id = l.match_id AND s.profile_id = p.id
             WHERE l.match_id IN ({ids}) ORDER BY l.match_id, position",
            shown_name("p.id")
        );
        for (index, row) in self.rows_of(&matches, players).await? {
            matches[index].players.push(player(&row)?);
        }
        let captures = format!(
            "SELECT * FROM match_captures WHERE match_id IN ({ids}) ORDER BY match_id, position"
        );
        for (index, row) in self.rows_of(&matches, captures).await? {
            matches[index].captures.push(MatchCapture::from_row(&row)?);
        }
        Ok(matches)
    }

    /// Returns each row that `query` finds, with the index of its match.
    async fn rows_of(&self, matches: &[Match], query: String) -> Result<Vec<(usize, AnyRow)>> {
        let query = sqlx::query(AssertSqlSafe(query)).persistent(false);
        let mut found = Vec::new();
        for row in query.fetch_all(&self.pool).await? {
            let id: i64 = row.try_get("match_id")?;
            if let Ok(index) = matches.binary_search_by(|played| id.cmp(&played.id)) {
                found.push((index, row));
            }
        }
        Ok(found)
    }
}

type Statement = Query<'static, Any, AnyArguments>;

fn page(query: Statement, before: Option<i64>, limit: u32) -> Statement {
    query.bind(before.unwrap_or(i64::MAX)).bind(page_rows(limit))
}

pub(super) fn heading(row: &AnyRow) -> Result<Match> {
    let [blue, red]: [Option<String>; 2] = [row.try_get("blue_name")?, row.try_get("red_name")?];
    Ok(Match { team_names: blue.zip(red).map(Into::into), ..Match::from_row(row)? })
}

fn player(row: &AnyRow) -> Result<MatchPlayer> {
    let profile_id: Option<i64> = row.try_get("profile_id")?;
    let profile_id = profile_id.and_then(|id| id.try_into().ok());
    Ok(MatchPlayer { profile_id, ..MatchPlayer::from_row(row)? })
}
