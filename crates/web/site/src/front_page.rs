//! The page at `/`: the games, who is playing, the last results, how to join, and the leaderboards.

use std::net::Ipv4Addr;
use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Html;
use lobby_gamespy::GameSpy;

use crate::community::Community;
use crate::figures::grouped;
use crate::game_database::our_ipv4;
use crate::games::Game;
use crate::gamespy::Hosted;
use crate::leaderboards::Leaderboard;
use crate::pages::{Pages, Snapshot};
use crate::problem::{Problem, Result};
use crate::results::MatchSummary;
use crate::visitor::Visitor;

#[derive(Debug, Template)]
#[template(path = "public.html")]
pub(crate) struct FrontPage<'a> {
    root: &'static str,
    pub community: Arc<Community>,
    games: &'a [Game],
    results: &'a [MatchSummary],
    leaderboards: &'a [Leaderboard],
    gamespy: Option<&'a GameSpy>,
    hosted: &'a [Hosted],
    /// The server's name, without a port.
    host: String,
    /// The start of the server's WebSocket URLs.
    pub websocket: String,
    pub ipv4: Option<Ipv4Addr>,
    offers_play: bool,
}

impl<'a> FrontPage<'a> {
    pub async fn new(pages: &'a Pages, snapshot: &'a Snapshot, visitor: &Visitor) -> Result<Self> {
        let asked_for = visitor.authority()?;
        let public_address = pages.control.host().edge().config().public_address.as_ref();
        Ok(Self {
            root: "./",
            community: pages.community(),
            games: &snapshot.games,
            results: &snapshot.results,
            leaderboards: &snapshot.leaderboards,
            gamespy: pages.config.gamespy.as_deref(),
            hosted: &snapshot.hosted,
            host: public_address.map_or_else(|| asked_for.host().into(), ToString::to_string),
            websocket: visitor.base_url("ws")?,
            ipv4: our_ipv4(&pages.control, visitor).await,
            offers_play: pages.config.web_module.is_some(),
        })
    }

    pub fn title(&self) -> String {
        self.community.name.clone().unwrap_or_else(|| format!("Babo Violent 2 on {}", self.host))
    }
}

pub(crate) async fn show(
    State(pages): State<Arc<Pages>>,
    visitor: Visitor,
) -> Result<Html<String>> {
    let snapshot = pages.snapshot().await;
    let page = FrontPage::new(&pages, &snapshot, &visitor).await?;
    page.render().map(Html).map_err(|error| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error))
}
