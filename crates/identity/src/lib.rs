//! Finds out who somebody is, in a way that a flood of guesses costs the guesser and nobody else.
//!
//! Operators and players sign in through the same three parts, each with numbers of their own:
//!
//! - [`Hashers`] hash and check passwords on a few cores, at which addresses take turns.
//! - A [`Limiter`] counts attempts, by whatever key the caller chooses.
//! - A [`Device`] that has signed in before shows a key, so that its attempts can be counted apart
//!   from those of strangers at its address.
//!
//! ```
//! use identity::{Device, Hashers, Limiter, Queue};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let hashers = Hashers::new(1);
//! let guesses = Limiter::new("wrong passwords", 10, 2);
//! let address = Some([192, 0, 2, 1].into());
//! let hash = hashers.hash(address, "open sesame".into()).await?;
//!
//! guesses.spend(&(address, "ada"))?;
//! let queue = Queue { address, is_known: false };
//! assert!(hashers.verify(queue, "open sesame".into(), Some(hash.clone())).await?);
//! guesses.forgive(&(address, "ada"));
//!
//! let key = Device::new_key(&hash);
//! assert!(Device::recognize(&key, &hash).is_some());
//! # Ok(()) }
//! ```
//!
//! [`Operators`] builds the admin page's accounts, links, tokens and roles on them.
//!
//! The crate knows no game and no protocol. Callers tell it which address to count by.

mod device;
mod error;
mod limiter;
mod names;
mod operators;
mod passwords;

pub use device::Device;
pub use error::Error;
pub use limiter::{Limiter, TooMany};
pub use names::{BadLine, one_line};
pub use operators::Operators;
pub use operators::callers::Operator;
pub use operators::sign_in::{Browser, LOGIN_SECONDS, SignedIn};
pub use passwords::{Busy, Hashers, Queue};
