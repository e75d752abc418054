//! One match's page, and its demo.

use std::sync::Arc;

use askama::Template;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Request, State};
use axum::response::{Html, Response};
use store::{Match, MatchCapture, MatchPlayer};

use super::summary::{MatchSummary, team_names};
use crate::pages::Pages;
use crate::problem::{Problem, Result};
use crate::{demos, figures};

/// The link to a capture starts the demo this many seconds before it.
const RUN_UP: i64 = 5;

#[derive(Template)]
#[template(path = "match.html")]
struct MatchPage<'a> {
    root: &'static str,
    played: &'a Match,
    summary: MatchSummary,
    has_demo: bool,
    can_be_watched: bool,
}

/// One team's part of the scoreboard, or all of a free-for-all's.
struct Table<'a> {
    team: &'static str,
    title: String,
    players: Vec<&'a MatchPlayer>,
}

/// A capture, with the score that it made.
struct Moment<'a> {
    clock: String,
    watch_from: i64,
    team: &'a str,
    carrier: &'a str,
    scores: [u32; 2],
}

impl<'a> MatchPage<'a> {
    fn tables(&self) -> Vec<Table<'a>> {
        let (played, [blues, reds]) = (self.played, team_names(self.played));
        if !played.has_teams() {
            let players = played.players.iter().collect();
            return vec![Table { team: "", title: "Scores".into(), players }];
        }
        let table = |(team, name, score)| Table {
            team,
            title: format!("{name}: {score}"),
            players: played.players.iter().filter(|player| player.team == team).collect(),
        };
        [("blue", blues, played.blue), ("red", reds, played.red)].map(table).into()
    }

    fn timeline(&self) -> Vec<Moment<'a>> {
        let (played, mut scores) = (self.played, [0, 0]);
        let moment = |MatchCapture { second, team, player }: &'a MatchCapture| {
            let side = usize::from(team == "red");
            scores[side] += 1;
            let carrier = player.and_then(|position| played.players.get(position as usize));
            Moment {
                clock: figures::clock(*second),
                watch_from: (second - RUN_UP).max(0),
                team,
                carrier: carrier.map_or(team_names(played)[side], |it| &it.name),
                scores,
            }
        };
        played.captures.iter().map(moment).collect()
    }

    fn is_rated(&self) -> bool {
        self.played.players.iter().any(|player| player.rating.is_some())
    }

    fn why_unrated(&self) -> Option<&'static str> {
        if self.played.is_void {
            Some("A moderator has voided this match, so it does not count.")
        } else if self.played.interrupted {
            Some("This match was cut short, so it does not count.")
        } else {
            let why =
                "This match is not rated: that takes signed-in opponents, who joined in time.";
            (!self.is_rated()).then_some(why)
        }
    }
}

/// A private match gets the same answer as one that was never played.
async fn public_match(pages: &Pages, id: Result<Path<i64>, PathRejection>) -> Result<Match> {
    let played = pages.control.store().match_by_id(id?.0).await?;
    played.filter(|it| it.is_public).ok_or_else(|| Problem::not_found("there is no such match"))
}

pub(super) async fn show(
    State(pages): State<Arc<Pages>>,
    id: Result<Path<i64>, PathRejection>,
) -> Result<Html<String>> {
    let played = public_match(&pages, id).await?;
    let has_demo = pages.control.has_demo(&played).await;
    let page = MatchPage {
        root: "../",
        played: &played,
        summary: MatchSummary::of(&played),
        has_demo,
        can_be_watched: has_demo && pages.config.web_module.is_some(),
    };
    Ok(Html(page.to_string()))
}

pub(super) async fn demo(
    State(pages): State<Arc<Pages>>,
    id: Result<Path<i64>, PathRejection>,
    request: Request,
) -> Result<Response> {
    demos::send(&pages.control, &public_match(&pages, id).await?, request).await
}
