//! The settings for a provider.

/// How rejoin is registered with the provider.
#[derive(Clone, derive_more::Debug, PartialEq, Eq)]
pub struct Config {
    /// The provider's URL exactly as it spells it, down to a final slash. Only loopback may use HTTP.
    pub issuer: String,
    /// What the provider calls this server.
    pub client_id: String,
    /// The secret that goes with the id. A public client has none.
    #[debug(skip)]
    pub client_secret: Option<String>,
}
