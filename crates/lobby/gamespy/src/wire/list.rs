//! The list on port 28910. Requests come in clear, and all but the reply's header is encrypted.

use std::net::{Ipv4Addr, SocketAddrV4};

use super::enctype_x::{Cipher, mix_key};
use super::{Reader, address_bytes};
use crate::keys::{Keys, Name};

/// The limit on one request, with its header.
pub const MAX_REQUEST_BYTES: usize = 1024;
/// Closes the list of hosts or groups.
pub const END_OF_LIST: [u8; 5] = [0, 0xFF, 0xFF, 0xFF, 0xFF];
/// The client sends this message back.
pub const KEEP_ALIVE: [u8; 3] = [0, 3, 3];
/// A client drops the connection at an entry or a message over 4,096 bytes. Headers need the rest.
const MAX_KEYS_BYTES: usize = 4000;
/// Every entry names its port, so no client uses this one.
const DEFAULT_PORT: u16 = 6500;
/// A client reads a refusal in clear only if it is shorter than the longest header.
const MAX_REFUSAL_BYTES: usize = 170;

/// A client's request.
#[derive(Debug, PartialEq, Eq)]
pub enum Request<'a> {
    /// Each connection opens with this.
    List(ListRequest<'a>),
    /// The client wants all that is known of a host.
    Details(SocketAddrV4),
    /// The client wants this passed on to a host.
    Message(SocketAddrV4, &'a [u8]),
    /// This needs no answer: a keep-alive, or something that we do not offer.
    Other,
}

/// What a client wants listed.
#[derive(Debug, PartialEq, Eq)]
pub struct ListRequest<'a> {
    /// The name of the game whose hosts it wants.
    pub listed_game: &'a [u8],
    /// The name of the game whose key it has.
    pub asking_game: &'a [u8],
    /// Its part of the cipher's key.
    pub challenge: [u8; 8],
    /// Which hosts it wants.
    pub filter: &'a [u8],
    /// Which of their keys it wants.
    pub fields: Vec<&'a [u8]>,
    /// What kind of list it wants.
    pub subject: Subject,
    /// Whether it wants values even of the hosts that it could ask itself.
    pub wants_all_values: bool,
    /// Whether it wants changes after the list.
    pub wants_pushes: bool,
    /// The most entries that it wants.
    pub limit: Option<u32>,
}

/// What a list holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// The game's hosts.
    Hosts,
    /// The game's lobbies.
    Groups,
    /// There is no list. The connection is for details and messages.
    Nothing,
}

/// Why a client's stream cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum BadRequest {
    #[error("it announced a request of {0} bytes, and one has from 3 to {MAX_REQUEST_BYTES}")]
    Length(usize),
    #[error("its request of type {0} is cut short")]
    Short(u8),
}

/// Takes the first request off the bytes that have been received, or returns `None` until it is whole.
pub fn take_request(unread: &mut Vec<u8>) -> Result<Option<Vec<u8>>, BadRequest> {
    let Some(&length) = unread.first_chunk() else { return Ok(None) };
    match usize::from(u16::from_be_bytes(length)) {
        length @ 3..=MAX_REQUEST_BYTES => {
            Ok((length <= unread.len()).then(|| unread.drain(..length).collect()))
        }
        length => Err(BadRequest::Length(length)),
    }
}

/// Reads a whole request.
pub fn decode(request: &[u8]) -> Result<Request<'_>, BadRequest> {
    let &[_, _, kind, ref body @ ..] = request else {
        return Err(BadRequest::Length(request.len()));
    };
    let mut body = Reader(body);
    let request = match kind {
        0 => ListRequest::read(body).map(Request::List),
        1 => body.address().map(Request::Details),
        2 => body.address().map(|host| Request::Message(host, body.0)),
        _ => Some(Request::Other),
    };
    request.ok_or(BadRequest::Short(kind))
}

impl<'a> ListRequest<'a> {
    fn read(mut body: Reader<'a>) -> Option<Self> {
        let _versions: [u8; 6] = body.array()?;
        let (listed_game, asking_game, challenge) = (body.string()?, body.string()?, body.array()?);
        let (filter, fields, options) = (body.string()?, body.string()?, body.array()?);
        let has = |option: u32| u32::from_be_bytes(options) & option != 0;
        if has(0x08) {
            let _source: [u8; 4] = body.array()?;
        }
        let fields = fields.split(|&byte| byte == b'\\').filter(|name| !name.is_empty());
        Some(Self {
            listed_game,
            asking_game,
            challenge,
            filter,
            fields: fields.take(u8::MAX.into()).collect(),
            subject: match (has(0x02), has(0x20)) {
                (true, _) => Subject::Nothing,
                (_, true) => Subject::Groups,
                _ => Subject::Hosts,
            },
            wants_all_values: has(0x01),
            wants_pushes: has(0x04),
            limit: if has(0x80) { Some(u32::from_le_bytes(body.array()?)) } else { None },
        })
    }
}

/// Writes a refusal for a client whose key is unknown. The game is handed the text.
pub fn refusal_in_clear(why: &str) -> Vec<u8> {
    let why = why.bytes().filter(|byte| (b' '..=b'~').contains(byte)).take(MAX_REFUSAL_BYTES);
    b"Query Error: ".iter().copied().chain(why).chain([0]).collect()
}

/// The random bytes of a reply's header.
#[derive(Debug, Clone, Copy)]
pub struct Salt(pub [u8; 8], pub [u8; 25]);

/// Where a host is, and how to reach it.
#[derive(Debug, Clone, Copy)]
pub struct Whereabouts {
    /// Where it takes queries.
    pub address: SocketAddrV4,
    /// Its address on its own network, if it is behind a NAT.
    pub private: Option<SocketAddrV4>,
    /// Whether the client can query it without negotiating.
    pub is_reachable: bool,
    /// Whether it takes part in NAT negotiation.
    pub negotiates: bool,
}

// The flags of an entry.
const REACHABLE: u8 = 0x01;
const HAS_PRIVATE_IP: u8 = 0x02;
const NEGOTIATES: u8 = 0x04;
const HAS_PORT: u8 = 0x10;
const HAS_PRIVATE_PORT: u8 = 0x20;
const HAS_VALUES: u8 = 0x40;
const HAS_ALL_KEYS: u8 = 0x80;
// The types of the messages after the list.
const HOST: u8 = 2;
const GONE: u8 = 4;

/// All that is written to one client.
#[derive(Debug)]
pub struct Reply {
    cipher: Cipher,
    fields: Vec<Name<Vec<u8>>>,
    unsent: Vec<u8>,
    /// This much of `unsent` is the header.
    clear_bytes: usize,
}

impl Reply {
    /// Begins with the header, and the `client`'s own address.
    pub fn new(
        key: &[u8],
        request: &ListRequest<'_>,
        Salt(filler, salt): Salt,
        hosts_demand_token: bool,
        client: Ipv4Addr,
    ) -> Self {
        let flags = [0, if hosts_demand_token { 0x80 } else { 0 }];
        let lengths = [(filler.len() as u8 + 2) ^ 0xEC, salt.len() as u8 ^ 0xEA];
        let header = [&lengths[..1], &flags, &filler, &lengths[1..], &salt].concat();
        Self {
            cipher: Cipher::new(mix_key(key, request.challenge, &salt)),
            fields: request.fields.iter().map(|name| Name::new(name.to_vec())).collect(),
            clear_bytes: header.len(),
            unsent: [&header[..], &client.octets()].concat(),
        }
    }

    /// Goes on with an error, which the game is handed. Nothing may follow.
    pub fn refuse(&mut self, why: &str) {
        self.unsent.extend([0xFF, 0xFF].into_iter().chain(why.bytes()).chain([0]));
    }

    /// Goes on with the list's fields, all of which are text, unless there is to be no list.
    pub fn accept(&mut self, subject: Subject) {
        self.unsent.extend(DEFAULT_PORT.to_be_bytes());
        if subject != Subject::Nothing {
            self.unsent.push(self.fields.len() as u8);
            for name in &self.fields {
                self.unsent.extend([b"\0", name.as_bytes(), b"\0"].concat());
            }
            let common_values = 0;
            self.unsent.push(common_values);
        }
    }

    /// Adds a host to the list, with the values of the fields if there are `keys`.
    pub fn list_host(&mut self, host: Whereabouts, keys: Option<&Keys>) {
        self.write_whereabouts(host, if keys.is_some() { HAS_VALUES } else { 0 });
        if let Some(keys) = keys {
            self.write_values(keys, b"\xFF");
        }
    }

    /// Adds a lobby to the list.
    pub fn list_group(&mut self, id: u32, keys: &Keys) {
        self.unsent.push(HAS_VALUES);
        self.unsent.extend(id.to_be_bytes());
        self.write_values(keys, b"\xFF");
    }

    /// Adds bytes that are always the same, such as [`END_OF_LIST`].
    pub fn add(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    /// Tells of a host that is new or has changed. Only a connection that has had a list may hear this.
    pub fn push_host(&mut self, host: Whereabouts, keys: &Keys) {
        self.write_message(HOST, |reply| {
            reply.write_whereabouts(host, HAS_VALUES);
            reply.write_values(keys, b"");
        });
    }

    /// Tells of a host that has gone.
    pub fn push_departure(&mut self, host: SocketAddrV4) {
        self.write_message(GONE, |reply| reply.add(&address_bytes(host)));
    }

    /// Tells all that is known of a host.
    pub fn give_details(&mut self, host: Whereabouts, keys: &Keys) {
        self.write_message(HOST, |reply| {
            reply.write_whereabouts(host, HAS_ALL_KEYS);
            reply.add(keys.packed(MAX_KEYS_BYTES));
            reply.add(b"\0");
        });
    }

    /// Tells that nothing is known of a host. Without this a game would wait for ever.
    pub fn give_no_details(&mut self, address: SocketAddrV4) {
        let host = Whereabouts { address, private: None, is_reachable: false, negotiates: false };
        self.write_message(HOST, |reply| reply.write_whereabouts(host, 0));
    }

    /// Returns how many bytes wait for [`Reply::take`].
    pub fn unsent_bytes(&self) -> usize {
        self.unsent.len()
    }

    /// Returns what has been written since the last call, ready for the socket.
    pub fn take(&mut self) -> Vec<u8> {
        self.cipher.encrypt(&mut self.unsent[std::mem::take(&mut self.clear_bytes)..]);
        std::mem::take(&mut self.unsent)
    }

    fn write_message(&mut self, kind: u8, write_body: impl FnOnce(&mut Self)) {
        let start = self.unsent.len();
        self.unsent.extend([0, 0, kind]);
        write_body(self);
        let length = (self.unsent.len() - start) as u16;
        self.unsent[start..][..2].copy_from_slice(&length.to_be_bytes());
    }

    fn write_whereabouts(&mut self, host: Whereabouts, content: u8) {
        let flag = |is_set, flag| if is_set { flag } else { 0 };
        let flags = flag(host.is_reachable, REACHABLE)
            | flag(host.negotiates, NEGOTIATES)
            | flag(host.private.is_some(), HAS_PRIVATE_IP | HAS_PRIVATE_PORT);
        self.unsent.push(flags | HAS_PORT | content);
        self.unsent.extend(address_bytes(host.address));
        self.unsent.extend(host.private.map(address_bytes).into_iter().flatten());
    }

    /// A value that does not fit any more is left empty.
    fn write_values(&mut self, keys: &Keys, mark: &[u8]) {
        let mut room = MAX_KEYS_BYTES - 2 * self.fields.len();
        for name in &self.fields {
            let value = Some(keys.get(name)).filter(|it| it.len() <= room).unwrap_or_default();
            room -= value.len();
            self.unsent.extend_from_slice(mark);
            self.unsent.extend_from_slice(value);
            self.unsent.push(0);
        }
    }
}
