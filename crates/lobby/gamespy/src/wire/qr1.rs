//! The first generation of reporting. Its heartbeat says almost nothing, so the server must ask.

use std::collections::BTreeMap;

use memchr::memmem;

use super::pairs::{self, FINAL};
use crate::keys::{MAX_REPORT_BYTES, Pair};
use crate::listing::parse;

/// Asks a host for all its keys.
pub const STATUS_QUERY: &[u8] = br"\status\";
const QUERY_ID: &[u8] = br"\queryid\";
const MAX_ID_BYTES: usize = 24;
const MAX_PARTS: u8 = 64;

/// A datagram from a game.
#[derive(Debug, PartialEq, Eq)]
pub enum FromHost<'a> {
    /// The host wants to be asked.
    Heartbeat {
        /// The name of its game.
        game: &'a [u8],
        /// Where it takes queries. 0 is the port that it has sent from.
        query_port: u16,
        /// Whether something has changed, which may be that the game is over.
        has_changed: bool,
    },
    /// The answer to a challenge.
    Proof(&'a [u8]),
    /// The letters of our echo request.
    Echo(&'a [u8]),
    /// A part of the answer to [`STATUS_QUERY`].
    Part(Part<'a>),
}

/// One datagram of a status.
#[derive(Debug, PartialEq, Eq)]
pub struct Part<'a> {
    text: &'a [u8],
    /// All parts of one status name the same query.
    query: &'a [u8],
    number: Option<u8>,
    is_last: bool,
}

/// Reads a datagram, or returns `None` if it is malformed.
pub fn decode(datagram: &[u8]) -> Option<FromHost<'_>> {
    let end = datagram.iter().rposition(|byte| !b"\0\r\n".contains(byte))?;
    let part = Part::read(Some(&datagram[..=end]).filter(|text| text.starts_with(br"\"))?);
    let first = |name| pairs::find(part.text, name);
    Some(if let Some(port) = first("heartbeat").filter(|_| part.query.is_empty()) {
        let game = first("gamename").filter(|name| !name.is_empty())?;
        let has_changed = first("statechanged").is_some();
        FromHost::Heartbeat { game, query_port: parse(port)?, has_changed }
    } else if let Some(proof) = first("validate") {
        FromHost::Proof(proof)
    } else if let Some(letters) = first("echo").or_else(|| first("echo_reply")) {
        FromHost::Echo(letters)
    } else {
        FromHost::Part(part)
    })
}

/// Asks a host to prove its key on these letters.
pub fn challenge(letters: [u8; 6]) -> Vec<u8> {
    [br"\secure\", &letters[..]].concat()
}

/// Asks a host to send these letters back.
pub fn echo(letters: [u8; 6]) -> Vec<u8> {
    [br"\echo\", &letters[..]].concat()
}

impl<'a> Part<'a> {
    /// The marks are looked for only at the end, since a player may be called `final`.
    fn read(text: &'a [u8]) -> Self {
        let without_final = |text: &'a [u8]| match text.strip_suffix(FINAL) {
            Some(text) => (text, true),
            None => (text, false),
        };
        let (text, is_last) = without_final(text);
        let split = memmem::rfind(text, QUERY_ID).and_then(|at| {
            let id = &text[at + QUERY_ID.len()..];
            let id = id.strip_suffix(br"\").unwrap_or(id);
            (id.len() <= MAX_ID_BYTES && !id.contains(&b'\\')).then_some((&text[..at], id))
        });
        let Some((text, id)) = split else {
            return Self { text, query: b"", number: None, is_last };
        };
        let (text, ends_before_id) = without_final(text);
        let (query, number) = match id.iter().position(|&byte| byte == b'.') {
            Some(dot) => (&id[..dot], parse(&id[dot + 1..])),
            None => (&b"any"[..], None),
        };
        Self { text, query, number, is_last: is_last || ends_before_id }
    }
}

/// Collects the parts of a status, which may come in any order.
#[derive(Debug, Default)]
pub struct Status {
    query: Vec<u8>,
    parts: BTreeMap<u8, Vec<u8>>,
    last: Option<u8>,
}

impl Status {
    /// Takes in a part, and returns whether the status is whole. What exceeds the limit is left out.
    pub fn add(&mut self, part: &Part<'_>) -> bool {
        if self.query != part.query {
            *self = Self { query: part.query.into(), ..Self::default() };
        }
        let number = part.number.unwrap_or(self.parts.len() as u8 + 1);
        if (1..=MAX_PARTS).contains(&number) {
            let room = MAX_REPORT_BYTES - self.parts.values().map(Vec::len).sum::<usize>();
            let whole_pairs = pairs::split(part.text).scan(0, |end, (name, value)| {
                *end += name.len() + value.len() + 2;
                Some(part.text.len().min(*end)).filter(|&end| end <= room)
            });
            let kept = &part.text[..whole_pairs.last().unwrap_or(0)];
            self.parts.entry(number).or_insert_with(|| kept.into());
            self.last = self.last.or(part.is_last.then_some(number));
        }
        self.last.is_some_and(|last| (1..=last).all(|number| self.parts.contains_key(&number)))
    }

    /// Returns the host's own keys, and then its rows: the teams' first, and each in order.
    pub fn keys_and_rows(&self) -> (Vec<Pair<'_>>, Vec<Pair<'_>>) {
        let all = self.parts.values().flat_map(|text| pairs::split(text));
        let (keys, mut rows): (Vec<_>, Vec<_>) = all.partition(|(name, _)| row_of(name).is_none());
        rows.sort_by_key(|(name, _)| row_of(name));
        (keys, rows)
    }
}

/// Tells of a name such as `score_t1` or `player_0` whether it is a player's, and its number.
fn row_of(name: &[u8]) -> Option<(bool, u16)> {
    match &name[name.iter().rposition(|&byte| byte == b'_')? + 1..] {
        [b't', number @ ..] => Some((false, parse(number)?)),
        number => Some((true, parse(number)?)),
    }
}
