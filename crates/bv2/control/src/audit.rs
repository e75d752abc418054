//! The audit log, which says who did what to whom.

use std::fmt::Display;

use bv2_game::bans::Terms;
use bv2_host::SessionId;
use store::AuditEntry;

use crate::addresses::{STAND_IN, without_addresses};
use crate::backlog::Change;
use crate::{Control, Error, now};

const UNITS: [(&str, u32); 4] = [("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)];

/// Something that was done, for the audit log.
#[derive(Debug)]
pub struct Deed(AuditEntry);

impl Deed {
    /// `action` is a short phrase such as "kicked a player", and `detail` says whom or what it hit.
    pub fn new(action: &str, detail: impl Display) -> Self {
        Self(AuditEntry { action: action.into(), detail: detail.to_string(), ..Default::default() })
    }

    /// The same, for something that was done in a session.
    pub fn in_session(action: &str, session: &SessionId, detail: impl Display) -> Self {
        let detail = match detail.to_string() {
            detail if detail.is_empty() => session.to_string(),
            detail => format!("{session}: {detail}"),
        };
        Self::new(action, detail).linked_to(format_args!("sessions/{session}"))
    }

    /// Adds a reason, word for word.
    pub fn because(mut self, reason: &str) -> Self {
        if !reason.is_empty() {
            self.0.detail += &format!(": {reason}");
        }
        self
    }

    /// Adds how long a ban or a mute lasts, and why.
    pub fn on_terms(mut self, terms: &Terms) -> Self {
        self.0.detail += &format!(" for {}", terms.seconds.map_or("ever".into(), in_words));
        self.because(&terms.reason)
    }

    /// Names the address that it concerns.
    pub fn at_address(self, address: impl Display) -> Self {
        Self(AuditEntry { address: Some(address.to_string()), ..self.0 })
    }

    /// Names the place on the admin page that it is about, such as `bans/ID`.
    pub fn linked_to(self, place: impl Display) -> Self {
        Self(AuditEntry { link: Some(format!("#/{place}")), ..self.0 })
    }
}

/// Writes a length of time exactly, such as "1 hour 30 minutes".
fn in_words(mut seconds: u32) -> String {
    let parts = UNITS.into_iter().filter_map(|(unit, length)| {
        let count = seconds / length;
        seconds %= length;
        (count > 0).then(|| format!("{count} {unit}{}", if count == 1 { "" } else { "s" }))
    });
    parts.collect::<Vec<_>>().join(" ")
}

impl Control {
    /// Enters a deed in the audit log, and waits until it is [stored](Self::stored).
    pub async fn audit(&self, actor: &str, deed: Deed) -> Result<(), Error> {
        self.note(actor, deed);
        self.stored().await
    }

    /// Returns once every change so far is stored. With [`Error::NotSaved`], they wait for the
    /// database.
    pub async fn stored(&self) -> Result<(), Error> {
        self.save_all().await.map_err(Error::NotSaved)
    }

    /// Queues an audit entry. It keeps its words until addresses expire.
    pub(crate) fn note(&self, actor: &str, Deed(entry): Deed) {
        // The entry's own address is no version, even after a player who is called Patch.
        let own = entry
            .address
            .as_ref()
            .map(|it| entry.detail.replace(&format!("({it})"), &format!("({STAND_IN})")));
        let lasting_detail = Some(without_addresses(own.as_ref().unwrap_or(&entry.detail)))
            .filter(|it| *it != entry.detail);
        self.enqueue(Change::Audit(AuditEntry {
            at: now(),
            actor: actor.into(),
            lasting_detail,
            ..entry
        }));
    }
}
