//! What receivers are told.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What a webhook can ask to hear.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    utoipa::ToSchema,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum EventKind {
    /// A match has begun.
    MatchStarted,
    /// A match has a result.
    MatchEnded,
    /// A game's last place has been taken.
    GameFull,
    /// A player has reported another.
    Report,
    /// The server needs its owner, or no longer does.
    Trouble,
    /// An owner is trying the webhook out.
    Test,
}

/// One thing that has happened, described both for programs and for people.
#[derive(Debug)]
pub struct Event {
    /// Which webhooks hear of it.
    pub kind: EventKind,
    /// Whether it is only for the webhooks that have asked for private games.
    pub is_private: bool,
    /// Whether it is about everyday play, which a webhook can do without.
    pub is_everyday: bool,
    /// An object with the facts, for the JSON format.
    pub data: Value,
    /// The heading in Discord.
    pub title: &'static str,
    /// The lines below that, in Markdown. Any text that is not ours must be [`Quoted`](crate::Quoted).
    pub lines: Vec<String>,
    /// The page that says more, as a path without a leading slash.
    pub page: Option<String>,
    /// It is the same on each try, so that a receiver can tell a repeat.
    pub(crate) id: String,
    pub(crate) at: Timestamp,
}

impl Event {
    /// Makes a public event that happens now, and says nothing yet.
    pub fn new(kind: EventKind, title: &'static str) -> Self {
        let id = format!("msg_{:032x}", rand::random::<u128>());
        let (data, lines, at) = (json!({}), Vec::new(), Timestamp::now());
        Self { kind, is_private: false, is_everyday: false, data, title, lines, page: None, id, at }
    }

    pub(crate) fn link(&self, site: &str) -> Option<String> {
        self.page.as_ref().map(|page| format!("{site}/{page}"))
    }

    pub(crate) fn timestamp(&self) -> String {
        format!("{:.0}", self.at)
    }

    /// The body in the JSON format, as Standard Webhooks lays it out.
    pub(crate) fn to_json(&self, site: &str) -> Value {
        let mut data = self.data.clone();
        data["url"] = self.link(site).into();
        json!({ "type": self.kind, "timestamp": self.timestamp(), "data": data })
    }
}
