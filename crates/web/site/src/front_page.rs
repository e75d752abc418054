//! The page at `/`: the games, who is playing, how to join, and the leaderboards.

use std::net::Ipv4Addr;
use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Html;
use lobby_gamespy::GameSpy;

use crate::community::Community;
use crate::game_database::our_ipv4;
use crate::games::Game;
use crate::gamespy::Hosted;
use crate::leaderboards::Leaderboard;
use crate::pages::Pages;
use crate::problem::{Problem, Result};
use crate::visitor::Visitor;

#[derive(Debug, Template)]
#[template(path = "public.html")]
struct FrontPage<'a> {
    root: &'static str,
    community: Arc<Community>,
    games: &'a [Game],
    leaderboards: &'a [Leaderboard],
    gamespy: Option<&'a GameSpy>,
    hosted: &'a [Hosted],
    /// The server's name, without a port.
    host: String,
    /// The start of the server's WebSocket URLs.
    websocket: String,
    ipv4: Option<Ipv4Addr>,
    offers_play: bool,
}

impl FrontPage<'_> {
    fn title(&self) -> String {
        self.community.name.clone().unwrap_or_else(|| format!("Babo Violent 2 on {}", self.host))
    }
}

/// Writes a count with a comma between its thousands.
fn grouped(count: impl ToString) -> String {
    let mut digits = count.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

pub(crate) async fn show(
    State(pages): State<Arc<Pages>>,
    visitor: Visitor,
) -> Result<Html<String>> {
    let asked_for = visitor.authority()?;
    let public_address = pages.control.host().edge().config().public_address.as_ref();
    let snapshot = pages.snapshot().await;
    let page = FrontPage {
        root: "./",
        community: pages.community(),
        games: &snapshot.games,
        leaderboards: &snapshot.leaderboards,
        gamespy: pages.config.gamespy.as_deref(),
        hosted: &snapshot.hosted,
        host: public_address.map_or_else(|| asked_for.host().into(), ToString::to_string),
        websocket: visitor.base_url("ws")?,
        ipv4: our_ipv4(&pages.control, &visitor).await,
        offers_play: pages.config.web_module.is_some(),
    };
    page.render().map(Html).map_err(|error| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error))
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_set_apart() {
        let written = [0, 999, 1000, 180_000, 1_234_567].map(super::grouped);
        assert_eq!(written, ["0", "999", "1,000", "180,000", "1,234,567"]);
    }
}
