//! Tells outside receivers what happens on a server, as signed JSON or in Discord's format.
//!
//! It knows no game: the program describes each [`Event`], and [`Webhooks`] gives it to every
//! receiver that wants it. Each receiver has a task and a bounded queue of its own, so a dead one
//! delays nobody else.
//!
//! ```
//! use webhooks::{Event, EventKind, Quoted, Webhooks};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! let webhooks = Webhooks::start(store::Store::open(folder.path(), None).await?).await?;
//!
//! let mut full = Event::new(EventKind::GameFull, "A game is full");
//! full.lines.push(format!("{} has 16 players.", Quoted("@everyone's game")));
//! full.data = serde_json::json!({ "players": 16 });
//! webhooks.send(full).await;
//! # Ok(()) }
//! ```

mod discord;
mod event;
mod post;
mod queue;
mod registry;
mod signature;
mod stored;
mod webhook;

pub use discord::Quoted;
pub use event::{Event, EventKind};
pub use registry::Webhooks;
pub use webhook::{Delivery, Format, Subscription, Webhook};

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why an owner's request failed. No message quotes a receiver's URL, which may hold a token.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("the {0} must start with https:// or http://, and have no spaces")]
    NotAUrl(&'static str),
    #[error("the {0} is over the limit of {max} bytes", max = webhook::MAX_URL_BYTES)]
    LongUrl(&'static str),
    #[error("the address for links takes no password, query or fragment")]
    NotASite,
    #[error("that URL is Discord's, which takes only https:// and the format \"discord\"")]
    NotForDiscord,
    #[error("choose at least one event")]
    NoEvents,
    #[error("a test is sent on request, and is no event to choose")]
    TestChosen,
    #[error("another webhook has that URL, so it would hear things twice; delete that one first")]
    Duplicate,
    #[error("there are {max} webhooks already, which is the limit", max = stored::MAX_WEBHOOKS)]
    TooMany,
    #[error("there is no such webhook")]
    NoSuchWebhook,
    #[error("the stored webhooks cannot be read")]
    Unreadable,
    #[error(transparent)]
    Store(#[from] store::Error),
}
