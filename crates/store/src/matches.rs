//! Finished matches and their scoreboards.

use sqlx::{AssertSqlSafe, FromRow, Row};

use crate::sql::{containing, optional_text, page_rows, text};
use crate::{Result, Store};

/// One finished game of Babo Violent.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct Match {
    /// The store gives out ids in rising order.
    pub id: i64,
    /// The id of the session that played it, which may be gone.
    pub session: String,
    /// The session's name at the time. It is empty in what release 0.1.0 stored.
    pub session_name: String,
    /// The map's name.
    pub map: String,
    /// The game type: `dm`, `tdm`, `ctf` or `champion`.
    pub game_type: String,
    /// When it ended.
    pub ended_at: i64,
    /// How long it was played.
    pub seconds: i64,
    /// The blue team's score.
    pub blue: i64,
    /// The red team's score.
    pub red: i64,
    /// Whether it was cut short, so that nobody won it.
    #[sqlx(try_from = "i64")]
    pub interrupted: bool,
    /// The name of its recording, if one was made.
    pub demo: Option<String>,
    /// Those who played in it, in the order in which they were given.
    #[sqlx(skip)]
    pub players: Vec<MatchPlayer>,
}

/// One row of a match's final scoreboard, as it is stored and as the admin API shows it.
#[derive(Clone, Debug, PartialEq, Eq, FromRow, serde::Serialize, utoipa::ToSchema)]
pub struct MatchPlayer {
    /// The player's name at the end.
    pub name: String,
    /// The player's team: `blue` or `red`.
    pub team: String,
    /// Whether it was one of the server's own bots.
    #[sqlx(try_from = "i64")]
    pub is_bot: bool,
    /// The score, by the game type's rules.
    pub score: i64,
    /// How often the player killed.
    pub kills: i64,
    /// How often the player died.
    pub deaths: i64,
    /// The player's address, until it expires.
    pub address: Option<String>,
}

impl Store {
    /// Adds a match and returns its id. Trying again is safe, because a second match with this
    /// `receipt` fails with [`Error::Duplicate`](crate::Error::Duplicate).
    pub async fn add_match(&self, played: &Match, receipt: &str) -> Result<i64> {
        let work = async {
            let mut transaction = self.begin().await?;
            let id: i64 = sqlx::query_scalar(
                "INSERT INTO matches (session, map, game_type, ended_at, seconds, blue, red, demo,
                                      interrupted, receipt, session_name)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id",
            )
            .bind(text(&played.session)?)
            .bind(text(&played.map)?)
            .bind(text(&played.game_type)?)
            .bind(played.ended_at)
            .bind(played.seconds)
            .bind(played.blue)
            .bind(played.red)
            .bind(optional_text(&played.demo)?)
            .bind(i64::from(played.interrupted))
            .bind(text(receipt)?)
            .bind(text(&played.session_name)?)
            .fetch_one(&mut *transaction)
            .await?;
            for (position, player) in (0_i64..).zip(&played.players) {
                sqlx::query(
                    "INSERT INTO match_players (match_id, position, name, team, is_bot, score,
                                                kills, deaths, address, seen_at)
                     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
                )
                .bind(id)
                .bind(position)
                .bind(text(&player.name)?)
                .bind(text(&player.team)?)
                .bind(i64::from(player.is_bot))
                .bind(player.score)
                .bind(player.kills)
                .bind(player.deaths)
                .bind(optional_text(&player.address)?)
                .bind(played.ended_at)
                .execute(&mut *transaction)
                .await?;
            }
            transaction.commit().await?;
            Ok(id)
        };
        self.pool.in_time(work).await
    }

    /// Returns a page of the matches whose session, map or a player's name contains `search`, newest
    /// first. Pass its last id as `before` to get the next.
    pub async fn matches(
        &self,
        search: &str,
        before: Option<i64>,
        limit: u32,
    ) -> Result<Vec<Match>> {
        let query = sqlx::query_as(
            "SELECT * FROM matches WHERE id < $1 AND (
                 LOWER(session || ' ' || session_name || ' ' || map) LIKE LOWER($3) ESCAPE '!'
                 OR EXISTS (SELECT 1 FROM match_players
                            WHERE match_id = matches.id AND LOWER(name) LIKE LOWER($3) ESCAPE '!')
             ) ORDER BY id DESC LIMIT $2",
        );
        let query =
            query.bind(before.unwrap_or(i64::MAX)).bind(page_rows(limit)).bind(containing(search)?);
        self.with_players(query.fetch_all(&self.pool).await?).await
    }

    /// Returns the match with this id, and its players.
    pub async fn match_by_id(&self, id: i64) -> Result<Option<Match>> {
        let query = sqlx::query_as("SELECT * FROM matches WHERE id = $1").bind(id);
        Ok(self.with_players(query.fetch_all(&self.pool).await?).await?.pop())
    }

    /// Adds the players to some matches, newest first, in one query.
    async fn with_players(&self, mut matches: Vec<Match>) -> Result<Vec<Match>> {
        if matches.is_empty() {
            return Ok(matches);
        }
        let ids: Vec<_> = matches.iter().map(|played| played.id.to_string()).collect();
        let players = sqlx::query(AssertSqlSafe(format!(
            "SELECT * FROM match_players WHERE match_id IN ({}) ORDER BY match_id, position",
            ids.join(", ")
        )));
        for row in players.persistent(false).fetch_all(&self.pool).await? {
            let id: i64 = row.try_get("match_id")?;
            if let Ok(index) = matches.binary_search_by(|played| id.cmp(&played.id)) {
                matches[index].players.push(MatchPlayer::from_row(&row)?);
            }
        }
        Ok(matches)
    }
}
