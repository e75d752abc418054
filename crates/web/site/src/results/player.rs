//! A signed-in player's page.

use std::sync::Arc;

use askama::Template;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::response::Html;
use store::ladder::{Rung, Totals};
use store::{Match, MatchPlayer};

use super::{MATCHES_A_PAGE, MatchSummary, Older, game_type_title, turn_page};
use crate::figures::{self, grouped};
use crate::pages::Pages;
use crate::problem::{Problem, Result};

#[derive(Template)]
#[template(path = "player.html")]
struct PlayerPage<'a> {
    root: &'static str,
    name: &'a str,
    rungs: Vec<Rung>,
    totals: Totals,
    /// Each of their matches, with their own line in it.
    results: Vec<(MatchSummary, &'a MatchPlayer)>,
    older: Option<i64>,
}

impl PlayerPage<'_> {
    fn sums(&self) -> [(&'static str, String); 7] {
        let totals = &self.totals;
        [
            ("Matches", grouped(totals.matches)),
            ("Kills", grouped(totals.kills)),
            ("Deaths", grouped(totals.deaths)),
            ("Captures", grouped(totals.captures)),
            ("Returns", grouped(totals.returns)),
            ("Damage", grouped(totals.damage)),
            ("Accuracy", figures::accuracy(Some(totals.shots_hit), Some(totals.shots_fired))),
        ]
    }
}

fn line_of(played: &Match, profile: u32) -> Option<&MatchPlayer> {
    played.players.iter().find(|player| player.profile_id == Some(profile))
}

pub(super) async fn show(
    State(pages): State<Arc<Pages>>,
    id: Result<Path<u32>, PathRejection>,
    page: Result<Query<Older>, QueryRejection>,
) -> Result<Html<String>> {
    let (store, Path(id), Query(Older { before })) = (pages.control.store(), id?, page?);
    let mut matches = store.matches_of(id, true, before, MATCHES_A_PAGE + 1).await?;
    let older = turn_page(&mut matches);
    let results: Vec<_> = matches
        .iter()
        .filter_map(|played| Some((MatchSummary::of(played), line_of(played, id)?)))
        .collect();
    let owned = store.player_name(id).await?;
    // Somebody whose name has been taken from them keeps their page.
    let name = owned.as_ref().or(results.first().map(|(_, line)| &line.name));
    let page = PlayerPage {
        root: "../",
        name: name.ok_or_else(|| Problem::not_found("there is no such player"))?,
        rungs: store.rungs_of(id).await?,
        totals: store.totals_of(id).await?,
        results,
        older,
    };
    Ok(Html(page.to_string()))
}
