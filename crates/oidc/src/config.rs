//! The settings for a provider.

use std::fmt;

/// How rejoin is registered with the provider.
#[derive(Clone, PartialEq, Eq)]
pub struct Config {
    /// The provider's URL exactly as it spells it, down to a final slash. Only loopback may use HTTP.
    pub issuer: String,
    /// What the provider calls this server.
    pub client_id: String,
    /// The secret that goes with the id. A public client has none.
    pub client_secret: Option<String>,
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config")
            .field("issuer", &self.issuer)
            .field("client_id", &self.client_id)
            .field("client_secret", &self.client_secret.as_ref().map(|_| "(hidden)"))
            .finish()
    }
}
