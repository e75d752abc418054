//! A host's question whether a joiner's CD key is good. Nobody has the publishers' lists, so every key is.

use super::{masked, pairs};

const MASK: &[u8] = b"gamespy";
const RESPONSE_DIGITS: usize = 72;
const HASH_DIGITS: usize = 32;

/// Hides or reveals a datagram.
pub fn mask(datagram: &[u8]) -> Vec<u8> {
    masked(datagram, MASK)
}

/// Agrees to a well-formed question, in fewer bytes than it had. Anything else gets no answer.
pub fn answer(datagram: &[u8]) -> Option<Vec<u8>> {
    let request = mask(datagram);
    let response = pairs::find(&request, "resp").filter(|_| request.starts_with(br"\auth\"))?;
    let is_response =
        response.len() == RESPONSE_DIGITS && response.iter().all(u8::is_ascii_hexdigit);
    let hash = response.get(..HASH_DIGITS).filter(|_| is_response)?.escape_ascii();
    let ticket: i64 = pairs::number(&request, "skey");
    Some(mask(format!(r"\uok\\cd\{hash}\skey\{ticket}").as_bytes()))
}
