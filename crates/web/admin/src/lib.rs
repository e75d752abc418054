//! The operator's page at `/admin`, and the API behind it at `/admin/api`.
//!
//! The page is static files. It does everything through the API, so each action has one
//! implementation, one check of the caller's role and one audit entry.
//!
//! A new screen is a file in `assets/pages/` with a line in `PAGES` in `assets/admin.js`. Its
//! handlers are a file in `src/api/` with their lines in `src/api.rs`.
//!
//! ```
//! use bv2_control::{Control, content::Content};
//! use web_admin::{Admin, Config};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let store = store::Store::open(folder.path(), None).await?;
//! # let host = bv2_host::Host::new(Default::default(), edge::Edge::new(Default::default()), Default::default());
//! let control = Control::start(host, Content::load(None)?, store, 30).await?;
//! let pages = web_site::Pages::new(control.clone(), Default::default());
//! let admin = Admin::start(control, pages.clone(), Config::default());
//! let routes = web_site::router(pages, admin.router());
//!
//! let link = admin.first_owner_link().await?.expect("there is no account yet");
//! assert!(link.starts_with("/admin#/welcome/"));
//! # Ok(()) }
//! ```

mod api;
mod app;
mod caller;
mod cookies;
mod extract;
mod forward;
mod page;
pub mod program;
mod samples;
mod watchers;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_extractor_with_state;
use bv2_control::Control;
use identity::Operators;
use web_site::Pages;

use crate::app::App;
pub use crate::app::Config;
use crate::caller::Viewer;
pub use crate::page::password_link;
use crate::samples::Samples;

/// The admin page of one node.
#[derive(Debug)]
pub struct Admin(Arc<App>);

impl Admin {
    /// Starts to sample the load for the overview. `public_pages` are told of each change.
    pub fn start(control: Arc<Control>, public_pages: Arc<Pages>, config: Config) -> Self {
        let Config { admin_token_digest, oidc, lobby, gamespy, program } = config;
        let operators = Operators::new(control.store().clone(), admin_token_digest);
        let (samples, watchers) = (Samples::start(&control), Default::default());
        Self(Arc::new(App {
            control,
            lobby,
            gamespy,
            program,
            public_pages,
            operators,
            oidc,
            watchers,
            samples,
        }))
    }

    /// Returns the routes of the page and the API, for [`web_site::router`].
    pub fn router(&self) -> Router {
        page::router(&self.0).merge(api::router(&self.0))
    }

    /// Closes `routes` to all but operators, of any role.
    pub fn guard(&self, routes: Router) -> Router {
        routes.route_layer(from_extractor_with_state::<Viewer, _>(Arc::clone(&self.0)))
    }

    /// Returns a path at which to create the owner, as long as there is no account.
    pub async fn first_owner_link(&self) -> Result<Option<String>, identity::Error> {
        page::first_owner_link(&self.0).await
    }
}
