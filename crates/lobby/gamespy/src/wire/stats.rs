//! The messages of the stats service. Each is masked, and followed by its end in clear.

use lobby_core::api::ProfileId;
use memchr::memmem;

use super::pairs::{self, FINAL};
use super::{TooLong, masked, md5, name_hash};

/// The longest message in either direction.
pub const MAX_MESSAGE_BYTES: usize = 64 << 10;
const MASK: &[u8] = b"GameSpy3D";
const DATA: &[u8] = br"\data\";
/// All that comes before a record's data fits in this.
const MAX_HEAD_BYTES: usize = 256;

/// What a game asks of the service.
#[derive(Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Request<'a> {
    /// The game names itself, and answers the greeting's challenge.
    Open { game: &'a [u8], response: &'a [u8] },
    /// A player proves their password. The forms that name no profile have 0 for one.
    Prove { label: i32, profile: ProfileId, response: &'a [u8] },
    /// The game wants the profile that belongs to a CD key.
    FindByKey { label: i32 },
    /// The game reads a record, or some `keys` of it, unless it has not changed `since` a time.
    Read { at: Address, keys: Vec<&'a [u8]>, since: i64 },
    /// The game replaces a record, or merges pairs into it.
    Write { at: Address, is_merge: bool, data: &'a [u8] },
    /// A match has ended. The `snapshot` is pairs, with byte 1 for each backslash.
    Report { number: i32, snapshot: &'a [u8] },
    /// This needs nothing done, such as the start of a match or one that was played offline.
    Other,
}

/// Which record a request is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Address {
    /// The game's own label for the request, which the answer repeats.
    pub label: i32,
    /// Whose record it is.
    pub profile: ProfileId,
    /// Whether others may read it.
    pub is_public: bool,
    /// Whether its player may write it. Otherwise only the service does.
    pub is_writable: bool,
    /// The game's own number for it.
    pub index: i32,
}

/// Masks a message and ends it.
pub fn frame(message: &[u8]) -> Vec<u8> {
    [&masked(message, MASK), FINAL].concat()
}

/// Takes the next whole message, and unmasks it. Masked data may hold the end mark, so its stated
/// length counts.
pub fn take_message(unread: &mut Vec<u8>) -> Result<Option<Vec<u8>>, TooLong> {
    let mut end = memmem::find(unread, FINAL);
    if let Some(first) = end {
        let head = masked(&unread[..first.min(MAX_HEAD_BYTES)], MASK);
        if let Some(at) = memmem::find(&head, DATA) {
            end = Some((at + DATA.len()).saturating_add(pairs::number(&head[..at], "length")));
        }
    }
    if end.unwrap_or(unread.len().saturating_sub(FINAL.len())) > MAX_MESSAGE_BYTES {
        return Err(TooLong(MAX_MESSAGE_BYTES));
    }
    let Some(end) = end.filter(|end| end + FINAL.len() <= unread.len()) else { return Ok(None) };
    let message = masked(&unread[..end], MASK);
    unread.drain(..end + FINAL.len());
    Ok(Some(message))
}

/// Reads an unmasked message.
pub fn decode(message: &[u8]) -> Request<'_> {
    let (head, data) = match memmem::find(message, DATA) {
        Some(at) => (&message[..at], &message[at + DATA.len()..]),
        None => (message, &[][..]),
    };
    let text = |name| pairs::find(head, name).unwrap_or_default();
    let number = |name| pairs::number::<i32>(head, name);
    let (label, profile, kind) = (number("lid"), pairs::number(head, "pid"), number("ptype"));
    let (is_public, is_writable) = (matches!(kind, 2 | 3), matches!(kind, 1 | 3));
    let at = Address { label, profile, is_public, is_writable, index: number("dindex") };
    match pairs::split(head).next().unwrap_or_default().0 {
        b"auth" => Request::Open { game: text("gamename"), response: text("response") },
        b"authp" => Request::Prove { label, profile, response: text("resp") },
        b"getpid" => Request::FindByKey { label },
        b"getpd" => {
            let keys = text("keys").split(|&byte| byte == 1).filter(|key| !key.is_empty());
            Request::Read { at, keys: keys.collect(), since: pairs::number(head, "mod") }
        }
        b"setpd" => Request::Write { at, is_merge: number("kv") != 0, data },
        b"updgame" if number("done") != 0 && number("dl") == 0 => {
            Request::Report { number: number("sesskey"), snapshot: text("gamedata") }
        }
        _ => Request::Other,
    }
}

/// Writes the first message, which a game takes only if it has exactly this length.
pub fn greeting(challenge: [u8; 10]) -> Vec<u8> {
    frame(&[br"\lc\1\challenge\", &challenge[..], br"\id\1"].concat())
}

/// Returns the right answer to the greeting's challenge.
pub fn game_response(challenge: &[u8], game_key: &[u8]) -> String {
    md5(&[name_hash(challenge).cast_signed().to_string().as_bytes(), game_key])
}

/// Returns the answer by which a player proves their password to the connection with this id.
pub fn player_response(connection: u32, password: &[u8]) -> String {
    let digits = format!("{:08x}", connection ^ 0x38F3_71E6);
    md5(&[password, &Vec::from_iter(digits.bytes().zip(17..).map(|(digit, shift)| digit + shift))])
}

/// Writes the answer to a read. `outcome` is 1 with the data, 2 for a record that has not changed, or
/// 0 for a refusal.
pub fn read_answer(at: Address, outcome: u8, changed_at: i64, data: &[u8]) -> Vec<u8> {
    let Address { label, profile, .. } = at;
    let padded = |zeros: usize| {
        let (zeros, length) = ("0".repeat(zeros), data.len());
        let head = format!(
            r"\getpdr\{outcome}\lid\{label}\pid\{profile}\mod\{zeros}{changed_at}\length\{length}\data\"
        );
        frame(&[head.as_bytes(), data].concat())
    };
    // A game cuts at the first end mark, so zeros shift the data against the mask until it forms none.
    let ends_once = |it: &Vec<u8>| memmem::find(it, FINAL) == Some(it.len() - FINAL.len());
    let answer =
        (0..MASK.len()).map(padded).find(ends_once).filter(|it| it.len() <= MAX_MESSAGE_BYTES);
    answer.unwrap_or_else(|| read_answer(at, 0, 0, b""))
}

/// Writes the answer to a write, which was refused if it has no time.
pub fn write_answer(Address { label, profile, .. }: Address, changed_at: Option<i64>) -> Vec<u8> {
    let (outcome, time) = (u8::from(changed_at.is_some()), changed_at.unwrap_or(0));
    frame(format!(r"\setpdr\{outcome}\lid\{label}\pid\{profile}\mod\{time}").as_bytes())
}
