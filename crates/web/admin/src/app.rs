//! What every handler works with.

use std::sync::Arc;

use bv2_control::Control;
use identity::Operators;
use store::Store;
use web_site::Pages;

use crate::program::Program;
use crate::samples::Samples;
use crate::watchers::Watchers;

/// What the admin page manages besides the games, and how operators get in.
#[derive(Debug, Default)]
pub struct Config {
    /// The [digest](store::secrets::digest) of a bearer token with an owner's rights.
    pub admin_token_digest: Option<String>,
    /// The provider for single sign-on.
    pub oidc: Option<oidc::Provider>,
    /// The lobby. Without one, the API's lobby routes answer 404.
    pub lobby: Option<Arc<lobby_service::Service>>,
    /// GameSpy's services, if they are on.
    pub gamespy: Option<Arc<lobby_gamespy::GameSpy>>,
    /// The program around it all. Without one, the routes for the server and webhooks answer 404.
    pub program: Option<Arc<dyn Program>>,
}

#[derive(Debug)]
pub(crate) struct App {
    pub control: Arc<Control>,
    pub lobby: Option<Arc<lobby_service::Service>>,
    pub gamespy: Option<Arc<lobby_gamespy::GameSpy>>,
    pub program: Option<Arc<dyn Program>>,
    pub public_pages: Arc<Pages>,
    pub operators: Operators,
    pub oidc: Option<oidc::Provider>,
    pub watchers: Watchers,
    pub samples: Samples,
}

pub(crate) type AppState = axum::extract::State<Arc<App>>;

impl App {
    pub fn store(&self) -> &Store {
        self.control.store()
    }
}
