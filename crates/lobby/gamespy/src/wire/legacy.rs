//! The legacy list on port 28900. The server greets, answers one request, and closes.

use std::net::SocketAddrV4;

use memchr::memmem;

use super::pairs::{self, FINAL};
use super::{address_bytes, enctype_2};
use crate::keys::Keys;

/// The limit on all that a client sends.
pub const MAX_REQUEST_BYTES: usize = 1024;
/// A client holds one row of a table in 2 KiB, which values of this length cannot fill.
const MAX_VALUE_BYTES: usize = 128;
/// A table of hosts has these keys, after `ip`.
const HOST_FIELDS: [&str; 10] = [
    "hostname",
    "hostport",
    "mapname",
    "gametype",
    "gamemode",
    "gamever",
    "numplayers",
    "maxplayers",
    "password",
    "groupid",
];
/// A table of groups has these keys, and then `other` for all the rest.
const GROUP_FIELDS: [&str; 7] =
    ["groupid", "hostname", "numplayers", "maxwaiting", "numwaiting", "numservers", "password"];

/// What a client wants listed.
#[derive(Debug, PartialEq, Eq)]
pub struct Request<'a> {
    /// The name of the game whose key it has.
    pub asking_game: &'a [u8],
    /// The name of the game whose hosts it wants.
    pub listed_game: &'a [u8],
    /// Its answer to the greeting, which need not be right: TCP has proven its address, keys are
    /// public, and several games give no valid one.
    pub proof: &'a [u8],
    /// Whether it wants enctype 2.
    pub is_encrypted: bool,
    /// How it wants them.
    pub form: Form,
    /// Which of them it wants.
    pub filter: &'a [u8],
}

/// How a list is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Six bytes for each host.
    Compact,
    /// Each host's address as text.
    Text,
    /// A table of hosts and their keys.
    Table,
    /// A table of lobbies.
    Groups,
}

/// Why a client gets no list.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum BadRequest {
    #[error("its first {MAX_REQUEST_BYTES} bytes hold no request for a list")]
    TooLong,
    #[error("it asked for enctype {0}, and there are only 0 and 2")]
    Enctype(String),
    #[error("it asked for a list of the unknown form {0}")]
    Form(String),
}

/// Writes the greeting. Clients count on its 21 bytes coming at once.
pub fn greeting(letters: [u8; 6]) -> Vec<u8> {
    [br"\basic\\secure\", &letters[..]].concat()
}

/// Reads all that a client has sent so far, or returns `None` until its request is whole.
pub fn decode(stream: &[u8]) -> Result<Option<Request<'_>>, BadRequest> {
    let stream = &stream[..stream.len().min(MAX_REQUEST_BYTES)];
    // A stray `\queryid\1.1\` may stand between the two messages, which upsets the pairing.
    let halves = memmem::find(stream, br"\list\").and_then(|start| {
        let (hello, rest) = stream.split_at(start);
        Some((hello, &rest[..memmem::find(rest, FINAL)?]))
    });
    let Some((hello, wish)) = halves else {
        return if stream.len() < MAX_REQUEST_BYTES { Ok(None) } else { Err(BadRequest::TooLong) };
    };
    let value = |text, name| pairs::find(text, name).unwrap_or_default();
    let is_encrypted = match value(hello, "enctype") {
        b"" | b"0" => false,
        b"2" => true,
        other => return Err(BadRequest::Enctype(other.escape_ascii().to_string())),
    };
    let form = match value(wish, "list") {
        b"cmp" => Form::Compact,
        b"" => Form::Text,
        b"info2" => Form::Table,
        b"groups" => Form::Groups,
        other => return Err(BadRequest::Form(other.escape_ascii().to_string())),
    };
    let asking_game = value(hello, "gamename");
    let listed_game = pairs::find(wish, "gamename").unwrap_or(asking_game);
    Ok(Some(Request {
        asking_game,
        listed_game,
        proof: value(hello, "validate"),
        is_encrypted,
        form,
        filter: value(wish, "where"),
    }))
}

/// Writes the list of hosts, as far as it fits the longest reply that enctype 2 can carry.
pub fn hosts<'a>(form: Form, hosts: impl Iterator<Item = (SocketAddrV4, &'a Keys)>) -> Vec<u8> {
    let head =
        if form == Form::Table { head(&[&["ip"], &HOST_FIELDS[..]].concat()) } else { vec![] };
    let row = |(address, keys): (SocketAddrV4, &Keys)| match form {
        Form::Compact => address_bytes(address).to_vec(),
        Form::Table => with_values(format!(r"\{address}").into(), &HOST_FIELDS, keys),
        _ => format!(r"\ip\{address}").into(),
    };
    finish(head, hosts.map(row))
}

/// Writes the list of lobbies.
pub fn groups<'a>(groups: impl Iterator<Item = &'a Keys>) -> Vec<u8> {
    let row = |keys: &Keys| {
        let is_other = |name: &[u8]| GROUP_FIELDS.iter().all(|field| field.as_bytes() != name);
        let others = keys.pairs().filter(|(name, _)| is_other(name));
        let others = others.flat_map(|(name, value)| [b"\x01", name, b"\x01", value].concat());
        let mut row = with_values(Vec::new(), &GROUP_FIELDS, keys);
        pairs::append(&mut row, &others.collect::<Vec<_>>());
        row
    };
    finish(head(&[&GROUP_FIELDS[..], &["other"]].concat()), groups.map(row))
}

fn head(fields: &[&str]) -> Vec<u8> {
    format!(r"\fieldcount\{}\{}", fields.len(), fields.join(r"\")).into()
}

fn with_values(mut row: Vec<u8>, fields: &[&str], keys: &Keys) -> Vec<u8> {
    for value in fields.iter().map(|field| keys.value(field)) {
        pairs::append(&mut row, &value[..value.len().min(MAX_VALUE_BYTES)]);
    }
    row
}

fn finish(mut reply: Vec<u8>, rows: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    for row in rows {
        if reply.len() + row.len() + FINAL.len() >= enctype_2::MAX_BYTES {
            break;
        }
        reply.extend(row);
    }
    reply.extend(FINAL);
    reply
}
