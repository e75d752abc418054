//! Which of the entries that the database announces are worth reading at once.
//!
//! An entry of nothing but chat is announced with its speakers. A node where nobody hears them reads it
//! with its next entry, a second later at most, and so pays for one query instead of many.

use std::collections::BTreeSet;

use lobby_core::api::PlayerId;
use lobby_core::hub::Hub;

/// More would not fit into an announcement.
const MAX_SPEAKERS: usize = 500;

/// What has been announced since the follower last looked.
#[derive(Debug, Default)]
pub(super) struct News {
    /// The position of the newest entry that every node must read.
    pub urgent: i64,
    /// The position of the newest entry of chat.
    chat: i64,
    speakers: Vec<PlayerId>,
}

/// Returns the hint for an entry, given the speaker of each line. Only chat has a speaker.
pub(super) fn hint(speakers: impl IntoIterator<Item = Option<PlayerId>>) -> String {
    let distinct: Option<BTreeSet<_>> = speakers.into_iter().collect();
    let distinct = distinct.filter(|it| it.len() <= MAX_SPEAKERS).unwrap_or_default();
    Vec::from_iter(distinct.iter().map(PlayerId::to_string)).join(" ")
}

impl News {
    pub fn note(&mut self, position: i64, hint: &str) {
        match hint.split(' ').map(str::parse).collect::<Result<Vec<PlayerId>, _>>() {
            Ok(speakers) => {
                self.chat = position;
                self.speakers.extend(speakers);
            }
            Err(_) => self.urgent = self.urgent.max(position),
        }
    }

    /// Whether a hub that shows the entries up to `applied` should read on.
    pub fn concerns(&self, hub: &Hub, applied: i64) -> bool {
        self.urgent > applied
            || self.chat > applied && self.speakers.iter().any(|&it| hub.is_heard_here(it))
    }
}
