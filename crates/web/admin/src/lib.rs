//! What people see of rejoin in a browser: the public page at `/`, the game at `/play`, the admin
//! page at `/admin`, the API behind it at `/admin/api`, and `/metrics`.
//!
//! The admin page is static files, embedded here. It does everything through the API, so each action
//! has one implementation, one check of the caller's role and one audit entry.
//!
//! ```
//! use std::net::Ipv4Addr;
//!
//! use bv2_host::{Config, Host};
//! use bv2_control::{Control, content::Content};
//! use store::Store;
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! let edge = edge::Edge::new(edge::Config { bind: Some(Ipv4Addr::LOCALHOST.into()), ..Default::default() });
//! let host = Host::new(Config::default(), edge.clone(), Default::default());
//! let store = Store::open(folder.path(), None).await?;
//! let control = Control::start(host, Content::load(None)?, store.clone(), 30).await?;
//!
//! let listener = edge.listen(0)?;
//! let address = listener.address();
//! tokio::spawn(edge.serve_site(listener, web_admin::router(control.clone(), Default::default()).into()));
//! let path = web_admin::first_owner_link(&store).await?.expect("there is no account yet");
//!
//! println!("open http://{address}{path}");
//! control.stop().await;
//! # Ok(()) }
//! ```

mod api;
mod assets;
mod caller;
mod cluster;
mod error;
mod game_database;
mod headers;
mod leaderboards;
mod links;
mod metrics;
mod pictures;
mod play;
mod public;
mod samples;
mod visitor;

use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};
use bv2_control::Control;
pub use links::{another_owner_link, first_owner_link, password_link};
pub use play::WebModule;
use store::Store;

/// The operator's choices, for [`router`].
#[derive(Debug, Default)]
pub struct Config {
    /// The digest (`store::secrets::digest`) of a bearer token with an owner's rights.
    pub admin_token_digest: Option<String>,
    /// Without it, there is no single sign-on.
    pub oidc: Option<oidc::Provider>,
    /// Whether `/metrics` needs no token.
    pub public_metrics: bool,
    /// The ports that players are told about.
    pub master_port: u16,
    /// Without it, the API's lobby routes answer 404.
    pub lobby: Option<Arc<lobby_service::Service>>,
    /// Without it, `/play` says how to build one.
    pub web_module: Option<WebModule>,
}

#[derive(Debug)]
struct App {
    control: Arc<Control>,
    config: Config,
    attempts: api::Attempts,
    watchers: api::Watchers,
    samples: samples::Samples,
    pictures: pictures::Pictures,
    showing: public::Cache,
}

type State = axum::extract::State<Arc<App>>;

impl App {
    fn store(&self) -> &Store {
        self.control.store()
    }
}

/// Every route. Requests must carry a [`edge::Client`], as those from a `Host` do.
pub fn router(control: Arc<Control>, config: Config) -> Router {
    let (attempts, watchers, samples, pictures, showing) = Default::default();
    let app = Arc::new(App { control, config, attempts, watchers, samples, pictures, showing });
    app.control.spawn(samples::take_for_ever(Arc::clone(&app)));
    if let Some(lobby) = &app.config.lobby {
        api::extend_bans(&app.control, Arc::clone(lobby));
    }

    Router::new()
        .route("/", get(public::page))
        .route("/play", get(play::page))
        .route("/play/", get(assets::without_slash))
        .route("/play/game.wasm", get(play::module))
        .route("/play/{name}", get(play::file))
        .route("/bv2.db", get(game_database::download))
        .route("/maps/{name}/picture.svg", get(pictures::picture))
        .route("/metrics", get(metrics::scrape))
        .route("/admin", get(assets::admin_page))
        .route("/admin/", get(assets::without_slash))
        .route("/assets/{*path}", get(assets::file))
        .route(cluster::PART_PATH, get(cluster::part))
        .merge(
            api::router(&app)
                .layer(middleware::from_fn_with_state(Arc::clone(&app), cluster::route)),
        )
        .fallback(assets::missing_page)
        .layer(middleware::from_fn_with_state(Arc::clone(&app), headers::protect))
        .with_state(app)
}
