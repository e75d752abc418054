//! Making a nick that a game asks for safe for the others' games.

use lobby_core::room::{Handle, breaks_nick};
use lobby_core::text::TextRules;

use crate::venues::Venue;

const MAX_NICK_BYTES: usize = 63;
/// What comes before the name is a letter, a number of 32 bits and `_`.
const MAX_PREFIX_BYTES: usize = 13;

/// A nick, with the part of it that ported games and moderators see.
#[derive(Debug, Clone, PartialEq)]
pub struct Nick {
    /// The whole of it.
    pub nick: String,
    /// The player's name.
    pub name: String,
}

impl Nick {
    /// Refuses only what the SDK would repair, since a game tries any other nick again for ever. The
    /// rest is mended to suit the title.
    pub fn new(wanted: &str, venue: &Venue) -> Option<Self> {
        let is_short = (1..=MAX_NICK_BYTES).contains(&venue.title.text.encode(wanted).len());
        let is_valid = is_short && !is_ambiguous(wanted) && !wanted.contains(['!', '\\']);
        is_valid.then(|| Self::mended(wanted, venue))
    }

    /// Returns the nearest safe nick to any text.
    pub fn mended(wanted: &str, venue: &Venue) -> Self {
        let name = venue.dialect.name_in(wanted);
        let prefix = &wanted[..wanted.len() - name.len()];
        let is_plain = prefix.len() <= MAX_PREFIX_BYTES
            && prefix.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        let prefix = if is_plain && !TextRules::is_reserved(prefix) { prefix } else { "a0_" };
        let name = venue.title.text.mend_name(name);
        let mut nick = format!("{prefix}{}", name.replace(breaks_nick, "_"));
        // The game would cut a name that stands alone at its first `_`.
        if venue.dialect.name_in(&nick).len() < name.len() {
            nick.insert_str(0, "a0_");
        }
        if is_ambiguous(&nick) || Handle::id_in(&nick).is_some() {
            nick.insert(0, 'x');
        }
        while venue.title.text.encode(&nick).len() > MAX_NICK_BYTES {
            nick.pop();
        }
        Self { nick, name }
    }

    /// Returns the nick with another name in it.
    pub fn renamed(&self, name: &str, venue: &Venue) -> Self {
        let prefix = &self.nick[..self.nick.len() - venue.dialect.name_in(&self.nick).len()];
        Self::mended(&format!("{prefix}{name}"), venue)
    }

    /// Returns another nick for the same name, for a client that cannot be asked to choose one.
    pub fn numbered(&self, number: u16, venue: &Venue) -> Self {
        Self { name: self.name.clone(), ..Self::mended(&format!("a{number}_{}", self.name), venue) }
    }
}

/// Tells whether a nick would pass for a room, an operator, a last parameter or everybody.
fn is_ambiguous(nick: &str) -> bool {
    nick.starts_with(['#', '@', '+', ':']) || nick == "*"
}
