//! The messages of presence and search, and how they hide and prove a password.
//!
//! They name no encoding, so each byte is read as one character of Windows-1252, and written back so.

use std::fmt::Display;
use std::str::FromStr;

use base64::Engine;
use base64::alphabet::Alphabet;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use encoding_rs::WINDOWS_1252;
use memchr::memmem;

use super::pairs::{self, FINAL};
use super::{TooLong, md5};

/// The longest message that a client may send.
pub const MAX_MESSAGE_BYTES: usize = 8 << 10;
/// The longest nick that a game has room for.
pub const MAX_NICK_BYTES: usize = 30;

const BASE64: GeneralPurpose = {
    let Ok(alphabet) =
        Alphabet::new("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789[]")
    else {
        panic!("the alphabet has 64 different letters")
    };
    let config = GeneralPurposeConfig::new().with_encode_padding(false);
    GeneralPurpose::new(&alphabet, config.with_decode_padding_mode(DecodePaddingMode::RequireNone))
};

/// A message that has come in. Of two equal names the first counts.
#[derive(Debug, Clone)]
pub struct Fields(pub Vec<u8>);

impl Fields {
    /// Takes the next whole message.
    pub fn take(unread: &mut Vec<u8>) -> Result<Option<Self>, TooLong> {
        // A player who types "final" ends their message twice, with one backslash for both.
        let again = &FINAL[1..];
        if unread.starts_with(again) {
            unread.drain(..again.len());
        }
        let mut end = memmem::find(unread, FINAL);
        while let Some(at) = end.filter(|at| unread[at + FINAL.len()..].starts_with(again)) {
            end = Some(at + again.len());
        }
        if end.unwrap_or(unread.len().saturating_sub(FINAL.len())) > MAX_MESSAGE_BYTES {
            return Err(TooLong(MAX_MESSAGE_BYTES));
        }
        Ok(end.map(|end| Self(unread.drain(..end + FINAL.len()).take(end).collect())))
    }

    /// Returns the first name, which says what the message is.
    pub fn command(&self) -> &[u8] {
        pairs::split(&self.0).next().unwrap_or_default().0
    }

    /// Returns a value as text, if the message has it.
    pub fn get(&self, name: &str) -> Option<String> {
        pairs::find(&self.0, name).map(decode)
    }

    /// Returns a value as text, which is empty if it is missing.
    pub fn text(&self, name: &str) -> String {
        self.get(name).unwrap_or_default()
    }

    /// Returns a number, which is 0 if it is missing.
    pub fn number<T: FromStr + Default>(&self, name: &str) -> T {
        pairs::number(&self.0, name)
    }

    /// Returns all that follows a name, backslashes included.
    pub fn rest(&self, name: &str) -> String {
        let mark = format!(r"\{name}\");
        memmem::find(&self.0, mark.as_bytes())
            .map(|at| decode(&self.0[at + mark.len()..]))
            .unwrap_or_default()
    }

    /// Returns the password, under whichever of its four names it came.
    pub fn password(&self) -> Option<Vec<u8>> {
        let find = |names: [&str; 2]| names.into_iter().find_map(|name| pairs::find(&self.0, name));
        match find(["passwordenc", "passenc"]) {
            Some(hidden) => Some(reveal_password(hidden).unwrap_or_default()),
            None => find(["password", "pass"]).map(Vec::from),
        }
    }
}

/// A message that is going out. No value can pass for a name that matters, or end the message.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Reply(Vec<u8>);

impl Reply {
    /// Begins a message with its command and that command's value.
    pub fn new(command: &str, value: impl Display) -> Self {
        Self::default().with(command, value)
    }

    /// Begins an error. It must name the request's `id` if that had one, or the game waits for ever.
    pub fn error(code: u16, is_fatal: bool, id: Option<i32>, why: &str) -> Self {
        let reply = Self::new("error", "").with("err", code);
        let reply = if is_fatal { reply.with("fatal", "") } else { reply };
        let reply = id.into_iter().fold(reply, |reply, id| reply.with("id", id));
        reply.with("errmsg", cut(why, 255))
    }

    /// Adds a name and its value.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        let mut value = encode(&value.to_string());
        value.retain(|byte| !byte.is_ascii_control());
        // The SDK takes any message that holds `\id\` for the answer to a request.
        if value == b"id" {
            value.push(b' ');
        }
        self.0.extend([br"\", name.as_bytes()].concat());
        pairs::append(&mut self.0, &value);
        self
    }

    /// Ends the message, and appends it to what is to be sent.
    pub fn send(self, unsent: &mut Vec<u8>) {
        unsent.extend(self.0);
        unsent.extend(FINAL);
    }
}

/// Returns the first `max_bytes` of a text, as they count on this wire.
pub fn cut(text: &str, max_bytes: usize) -> String {
    let bytes = encode(text);
    decode(&bytes[..bytes.len().min(max_bytes)])
}

/// Reads bytes of this wire as text.
pub fn decode(bytes: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}

/// Writes text as bytes of this wire.
pub fn encode(text: &str) -> Vec<u8> {
    WINDOWS_1252.encode(text).0.into_owned()
}

/// Hides a password as a game does, with no secret involved.
pub fn hide_password(password: &[u8]) -> String {
    let text = BASE64.encode(scramble(password));
    format!("{text:_<width$}", width = text.len().next_multiple_of(4))
}

fn reveal_password(hidden: &[u8]) -> Option<Vec<u8>> {
    let unpadded = hidden.split(|&byte| byte == b'_').next()?;
    BASE64.decode(unpadded).ok().map(|bytes| scramble(&bytes))
}

fn scramble(bytes: &[u8]) -> Vec<u8> {
    let mut state: u64 = 0x7970_7367;
    let next = |byte: &u8| {
        state = state * 16_807 % 2_147_483_647;
        byte ^ (state % 255) as u8
    };
    bytes.iter().map(next).collect()
}

/// Returns the digest by which one side of a login proves the password. `who` is the login as it was
/// sent, and the `challenges` are that side's own and then the other's.
pub fn login_digest(password: &[u8], partner: i32, who: &[u8], challenges: [&[u8]; 2]) -> String {
    let hash = md5(&[password]);
    let partner = if partner == 0 { String::new() } else { format!("{partner}@") };
    let [own, other] = challenges;
    md5(&[hash.as_bytes(), &[b' '; 48], partner.as_bytes(), who, own, other, hash.as_bytes()])
}
