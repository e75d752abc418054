//! The public results: the history of matches, each match and player, and the ladders.

mod ladder;
mod match_page;
mod player;
mod summary;

use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::middleware::map_response;
use axum::response::Html;
use axum::routing::get;
use bv2_control::game_type_of;
use serde::Deserialize;
use store::Match;

pub(crate) use self::summary::MatchSummary;
use crate::assets;
use crate::pages::Pages;
use crate::problem::Result;

const MATCHES_A_PAGE: u32 = 25;

pub(crate) fn router(pages: Arc<Pages>) -> Router {
    Router::new()
        .route("/matches", get(history))
        .route("/matches/{id}", get(match_page::show))
        .route("/players/{id}", get(player::show))
        .route("/ladder", get(ladder::overview))
        .route("/ladder/{game_type}", get(ladder::show))
        .route_layer(map_response(assets::refuse_with_a_page))
        .route("/matches/{id}/demo", get(match_page::demo))
        .route("/matches/", get(assets::without_slash))
        .route("/ladder/", get(assets::without_slash))
        .with_state(pages)
}

/// Which page of a list of matches is wanted.
#[derive(Deserialize)]
struct Older {
    before: Option<i64>,
}

/// Cuts off the one match too many that was read, and returns the `before` of the next page.
fn turn_page(matches: &mut Vec<Match>) -> Option<i64> {
    let has_more = matches.len() > MATCHES_A_PAGE as usize;
    matches.truncate(MATCHES_A_PAGE as usize);
    matches.last().filter(|_| has_more).map(|last| last.id)
}

#[derive(Template)]
#[template(path = "matches.html")]
struct History {
    root: &'static str,
    results: Vec<MatchSummary>,
    older: Option<i64>,
}

async fn history(
    State(pages): State<Arc<Pages>>,
    page: Result<Query<Older>, QueryRejection>,
) -> Result<Html<String>> {
    let mut matches =
        pages.control.store().public_matches(page?.before, MATCHES_A_PAGE + 1).await?;
    let older = turn_page(&mut matches);
    let results = matches.iter().map(MatchSummary::of).collect();
    Ok(Html(History { root: "./", results, older }.to_string()))
}

/// Returns a stored game type's name as it heads a line.
fn game_type_title(key: &str) -> String {
    let mut letters = game_type_of(key).map_or(key, |it| it.label()).chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
