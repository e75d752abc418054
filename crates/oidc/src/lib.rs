//! Signs operators in through an OpenID Connect provider, by the authorization code flow with
//! PKCE and a nonce. The outcome is a [`Person`].
//!
//! A sign-in under way lives in the browser's cookie, so any node can finish it.
//!
//! ```
//! # #[tokio::main] async fn main() -> Result<(), oidc::Error> {
//! let issuer = oidc::mock::Issuer::start("ada@example.org", true).await;
//! let provider = oidc::Provider::new(issuer.config())?;
//! let callback = "http://127.0.0.1:8080/callback";
//!
//! // Keep `pending` in an HttpOnly cookie and send the browser to `url`.
//! let (url, pending) = provider.begin(callback).await?;
//! let back = issuer.visit(&url).await;
//!
//! let person = provider.finish(callback, &pending, &back.state, &back.code).await?;
//! assert_eq!(person.verified_email.unwrap(), "ada@example.org");
//! # Ok(()) }
//! ```

mod config;
mod error;
mod http;
#[cfg(feature = "mock")]
pub mod mock;
mod pending;
mod provider;

pub use config::Config;
pub use error::{Error, Result};
pub use provider::{Person, Provider};
