use std::fmt;

use serde::Deserialize;

/// How rejoin is registered with the provider.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Config {
    /// Exactly as the provider spells it, down to a final slash. HTTPS, unless on loopback.
    pub issuer: String,
    /// What the provider calls this server.
    pub client_id: String,
    /// Absent for a public client.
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
