//! What anybody may see in a browser: the games and leaderboards at `/` and `/api/status`, the matches,
//! players and ladders, the game itself at `/play`, `/bv2.db`, a GameSpy game's lines for a hosts
//! file, and pictures of the maps.
//!
//! The admin page builds on this crate. It has the same style sheet, security headers and 404 page,
//! reads a request's [`Visitor`] in the same way, and refuses with the same [`Problem`].
//!
//! ```
//! use axum::{Router, routing::get};
//! use bv2_control::{Control, content::Content};
//! use web_site::{Config, Pages};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let store = store::Store::open(folder.path(), None).await?;
//! # let host = bv2_host::Host::new(Default::default(), edge::Edge::new(Default::default()), Default::default());
//! let control = Control::start(host, Content::load(None)?, store, 30).await?;
//! let pages = Pages::new(control, Config::default());
//!
//! let rules = Router::new().route("/rules", get(async || "Be kind."));
//! assert!(web_site::router(pages, rules).has_routes());
//! # Ok(()) }
//! ```

mod account;
pub mod assets;
mod community;
pub mod demos;
mod figures;
mod front_page;
mod game_database;
mod games;
mod gamespy;
mod headers;
mod leaderboards;
pub mod nodes;
mod pages;
mod pictures;
mod play;
mod problem;
mod rejections;
mod results;
mod status;
mod visitor;

use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};
pub use community::Community;
pub use pages::{Config, Pages};
pub use pictures::picture_in_play;
pub use play::WebModule;
pub use problem::{Problem, Result};
pub use visitor::Visitor;

/// Joins the public routes with `others`, and gives all of them the security headers.
pub fn router(pages: Arc<Pages>, others: Router) -> Router {
    Router::new()
        .route("/", get(front_page::show))
        .route("/bv2.db", get(game_database::download))
        .route("/gamespy/hosts", get(gamespy::hosts_file))
        .with_state(Arc::clone(&pages))
        .merge(account::router(Arc::clone(&pages)))
        .merge(results::router(Arc::clone(&pages)))
        .merge(status::router(Arc::clone(&pages)))
        .merge(games::router(Arc::clone(&pages.control)))
        .merge(pictures::router(Arc::clone(&pages.control)))
        .merge(play::router(pages.config.web_module.clone()))
        .merge(assets::router())
        .merge(others)
        .fallback(assets::missing_page)
        .layer(middleware::map_response(headers::protect))
}
