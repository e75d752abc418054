//! Addresses, ranges and MACs in text that somebody has typed.
//!
//! Four numbers with dots between them may as well be a version, so no text is changed on a guess
//! while that can be avoided.

use std::collections::HashSet;

use bv2_game::bans::Subject;

use crate::{BanEntry, Control};

pub(crate) const STAND_IN: &str = "[address]";
const BEFORE_A_VERSION: [&str; 6] = ["version", "ver", "v", "build", "release", "patch"];

impl Control {
    /// Returns a reason as a player may be told it, which is as it was written unless it gives away
    /// the address of somebody who is banned or has played here lately.
    pub(crate) fn reason_for_players(&self, reason: &str) -> String {
        self.with_bans(|bans| self.reasons_for_players(bans)(reason))
    }

    /// Returns a function that does the same for many reasons, under these bans.
    pub(crate) fn reasons_for_players(&self, bans: &[BanEntry]) -> impl Fn(&str) -> String + use<> {
        let banned: HashSet<Subject> = bans.iter().map(|entry| entry.ban.subject).collect();
        let sessions = self.sessions();
        move |reason| {
            hide_addresses(reason, |subject, word_before| {
                banned.contains(&subject)
                    || sessions.iter().any(|session| session.feed.visitor_of(subject).is_some())
                    || !names_a_version(word_before)
                        && wider(subject).any(|it| banned.contains(&it))
            })
        }
    }
}

/// Returns every range that holds `subject`.
fn wider(subject: Subject) -> impl Iterator<Item = Subject> {
    let range = if let Subject::Range(range) = subject { range.supernet() } else { None };
    std::iter::successors(range, |range| range.supernet()).map(Subject::Range)
}

fn names_a_version(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    BEFORE_A_VERSION.iter().any(|label| label.eq_ignore_ascii_case(word))
}

/// Returns `text` as it may be kept for good, without anything that could be an address.
pub(crate) fn without_addresses(text: &str) -> String {
    hide_addresses(text, |_, word_before| !names_a_version(word_before))
}

/// Replaces each address for which `is_private` holds, given the word before it.
fn hide_addresses(text: &str, is_private: impl Fn(Subject, &str) -> bool) -> String {
    let (mut words, mut word_before) = (Vec::new(), "");
    for word in text.split(' ') {
        let pieces = word.split(|c: char| !c.is_alphanumeric() && !":./-".contains(c));
        let mut rest = word.to_owned();
        for (found, subject) in pieces.flat_map(addresses_in) {
            // The word before may be joined to it, as in "v2.11.0.4".
            let joined = word.split(found).next().filter(|it| it.contains(char::is_alphanumeric));
            if is_private(subject, joined.unwrap_or(word_before)) {
                rest = rest.replacen(found, STAND_IN, 1);
            }
        }
        words.push(rest);
        word_before = word;
    }
    words.join(" ")
}

/// Finds the address that a piece of a word is, or else the IPv4 addresses in it.
fn addresses_in(piece: &str) -> Vec<(&str, Subject)> {
    let runs =
        || piece.split(|c: char| !c.is_ascii_digit() && c != '.').filter_map(address_in).collect();
    address_in(piece).map_or_else(runs, |whole| vec![whole])
}

/// Finds an address among punctuation. Colons are trimmed last, since IPv6 may begin or end with two.
fn address_in(piece: &str) -> Option<(&str, Subject)> {
    let bare = piece.trim_matches(['.', '/', '-']);
    let without_port = bare.rsplit_once(':').map(|(address, _)| address);
    let without_label = bare.split_once(':').map(|(_, address)| address);
    [Some(bare), without_port, without_label, Some(bare.trim_matches([':', '.', '/', '-']))]
        .into_iter()
        .flatten()
        .filter(|&text| text != "::" && text.contains(['.', ':', '-']))
        .find_map(|text| Some((text, text.parse().ok()?)))
}
