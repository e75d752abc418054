//! Every byte of the wire. The 1995 layout is unpublished, so this one is our own.
//!
//! A frame is a [`Header`] and then a body. Numbers are little-endian.

use std::time::Duration;

use zerocopy::little_endian::{U16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::{Error, Result};

/// A host's number. 0 is the console, and pods count from 1 in the egg's order.
pub type HostId = u32;
/// The part of a game that a message is for.
pub type ClientId = u32;
/// A number that tells one mission from the next.
pub type GameId = u32;

/// The console is the same host in every mission.
pub const CONSOLE: HostId = 0;
/// The client that is the network layer itself.
pub const MANAGER: ClientId = 0;
/// The longest frame in bytes, with its header. A longer one closes its connection.
pub const MAX_FRAME: usize = 1596;
/// The most bytes in one [`Message`]: 1,576.
pub const MAX_BODY: usize = MAX_FRAME - size_of::<Header>();
/// The most hosts in one send.
pub const MAX_DESTINATIONS: usize = 10;
/// What an egg part can hold, after the egg's length.
pub(crate) const EGG_PART: usize = MAX_BODY - size_of::<U32>();
const VERSION: &[u8] = b"RJM1";

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    client: U32,
    game: U32,
    from: U32,
    time_stamp: U32,
    id: U16,
    length: U16,
}

/// What a game sends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Message<'a> {
    /// The part of the game that it is for, which is any but [`MANAGER`].
    pub client: ClientId,
    /// The game's own number for this kind of message.
    pub id: u16,
    /// The contents, of at most [`MAX_BODY`] bytes.
    pub body: &'a [u8],
}

/// A message as it arrives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Packet {
    /// The client, as in the sender's [`Message`].
    pub client: ClientId,
    /// The mission in which it was sent.
    pub game: GameId,
    /// The sender. A pump takes it from the connection, whatever the header says.
    pub from: HostId,
    /// Milliseconds on the sender's own clock, which wrap.
    pub time_stamp: u32,
    /// The id, as in the sender's [`Message`].
    pub id: u16,
    /// The contents, of at most [`MAX_BODY`] bytes.
    pub body: Vec<u8>,
}

impl Message<'_> {
    /// Checks that a game may send this.
    pub(crate) fn check(&self) -> Result<()> {
        match self {
            Self { client: MANAGER, .. } => Err(Error::ManagersClient),
            Self { body, .. } if body.len() > MAX_BODY => {
                Err(Error::TooLarge(size_of::<Header>() + body.len()))
            }
            _ => Ok(()),
        }
    }

    /// Returns the header and the body, as they go on the wire. The size is not checked here.
    pub fn frame(&self, game: GameId, from: HostId, now: Duration) -> Vec<u8> {
        let header = Header {
            client: self.client.into(),
            game: game.into(),
            from: from.into(),
            time_stamp: (now.as_millis() as u32).into(),
            id: self.id.into(),
            length: (self.body.len() as u16).into(),
        };
        [header.as_bytes(), self.body].concat()
    }
}

impl Packet {
    /// Returns the first packet in `bytes` and its size, once all of it is there.
    pub fn decode(bytes: &[u8]) -> Result<Option<(Self, usize)>, String> {
        let Ok((header, rest)) = Header::ref_from_prefix(bytes) else { return Ok(None) };
        let length = usize::from(header.length.get());
        let size = size_of::<Header>() + length;
        if size > MAX_FRAME {
            return Err(format!("it sent a frame of {size} bytes; the limit is {MAX_FRAME}"));
        }
        let packet = |body: &[u8]| Self {
            client: header.client.get(),
            game: header.game.get(),
            from: header.from.get(),
            time_stamp: header.time_stamp.get(),
            id: header.id.get(),
            body: body.to_vec(),
        };
        Ok(rest.get(..length).map(|body| (packet(body), size)))
    }
}

/// How far a mission has come, for a pod or for the console.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
pub enum Phase {
    /// There is no egg yet.
    Lobby,
    /// The pods have the egg, and are connecting to each other.
    Meshing,
    /// The console has ordered the load.
    Loading,
    /// This pod has loaded, and waits for the others.
    Loaded,
    /// The game is being played.
    Running,
    /// Pods are saying goodbye, and what is in flight still arrives.
    Ending,
    /// The counts are final.
    Ended,
}

/// One end's view of a link.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
pub enum LinkState {
    /// It broke, or fell silent.
    Lost,
    /// This end calls, and has not been welcomed yet.
    Dialling,
    /// This end waits for the call.
    Listening,
    /// It was closed in good order.
    Closed,
    /// Messages can be sent.
    Up,
}

/// What a pod knows of its link to another. The counts are of the game's messages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LinkStatus {
    /// The state, as this end sees it.
    pub state: LinkState,
    /// The round trip of the last ping, or `None` until one is answered.
    pub round_trip: Option<Duration>,
    /// The messages written or queued for the other pod.
    pub sent: u64,
    /// The messages from the other pod that were handed to the game.
    pub delivered: u64,
}

/// What a pod reports to the console, on each change and four times a second.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Status {
    /// The pod's own phase, which may be behind the console's.
    pub phase: Phase,
    /// Messages that failed the game's own checks.
    pub damaged: u64,
    /// The pod's links, in the egg's order. The pod's own entry is `Closed`.
    pub links: Vec<LinkStatus>,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct LinkRecord {
    state: u8,
    round_trip_micros: U32,
    sent: U64,
    delivered: U64,
}

/// A message between network managers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Control {
    /// The dialler's first frame, with the protocol's version.
    Hello,
    /// The first frame back, also with the protocol's version.
    Welcome,
    /// Asks for a pong. It holds microseconds on the sender's clock, which the pong echoes.
    Ping(u64),
    /// Answers a ping, and holds its number.
    Pong(u64),
    /// The last frame on a link between pods, or to a console that is dropped for its silence.
    /// `early` is before the mission's end.
    Goodbye {
        /// Whether the pod is leaving a mission that goes on.
        early: bool,
    },
    /// Why a caller or an egg is turned away, for the operator.
    Refusal(String),
    /// A piece of the egg, from the console. They come in order.
    EggPart {
        /// The length of the whole egg, in bytes.
        total: u32,
        /// The egg's next bytes.
        bytes: Vec<u8>,
    },
    /// The pod has read the egg, and found itself in it.
    AcknowledgeEgg,
    /// A report from a pod to the console.
    Status(Status),
    /// The console's order to load, once the mesh is whole. Pods pass it on to each other.
    Load,
    /// The console's order to play, once every pod has loaded. Pods pass this on too.
    Run,
    /// The console's order to stop, when the time is up or the mission is called off.
    End,
}

impl Control {
    /// Returns the message as it goes on the wire, from the client [`MANAGER`].
    pub fn frame(&self, game: GameId, from: HostId, now: Duration) -> Vec<u8> {
        let (id, body) = match self {
            Self::Hello => (1, VERSION.to_vec()),
            Self::Welcome => (2, VERSION.to_vec()),
            Self::Ping(sent) => (3, sent.to_le_bytes().to_vec()),
            Self::Pong(sent) => (4, sent.to_le_bytes().to_vec()),
            Self::Goodbye { early } => (5, vec![u8::from(*early)]),
            Self::Refusal(why) => (6, why[..why.floor_char_boundary(MAX_BODY)].into()),
            Self::EggPart { total, bytes } => (7, [&total.to_le_bytes(), &bytes[..]].concat()),
            Self::AcknowledgeEgg => (8, Vec::new()),
            Self::Status(status) => (9, status.encode()),
            Self::Load => (10, Vec::new()),
            Self::Run => (11, Vec::new()),
            Self::End => (12, Vec::new()),
        };
        Message { client: MANAGER, id, body: &body }.frame(game, from, now)
    }

    /// Reads a control message. It returns `None` for a game's packet, a malformed one, or another
    /// version's greeting.
    pub fn decode(packet: &Packet) -> Option<Self> {
        Some(match (packet.client, packet.id, &packet.body[..]) {
            (MANAGER, 1, VERSION) => Self::Hello,
            (MANAGER, 2, VERSION) => Self::Welcome,
            (MANAGER, 3, sent) => Self::Ping(u64::from_le_bytes(sent.try_into().ok()?)),
            (MANAGER, 4, sent) => Self::Pong(u64::from_le_bytes(sent.try_into().ok()?)),
            (MANAGER, 5, [early]) => Self::Goodbye { early: *early != 0 },
            (MANAGER, 6, why) => {
                // It is bound for an operator's terminal.
                Self::Refusal(String::from_utf8_lossy(why).replace(char::is_control, "?"))
            }
            (MANAGER, 7, body) => {
                let (total, bytes) = U32::read_from_prefix(body).ok()?;
                Self::EggPart { total: total.get(), bytes: bytes.to_vec() }
            }
            (MANAGER, 8, []) => Self::AcknowledgeEgg,
            (MANAGER, 9, body) => Self::Status(Status::decode(body)?),
            (MANAGER, 10, []) => Self::Load,
            (MANAGER, 11, []) => Self::Run,
            (MANAGER, 12, []) => Self::End,
            _ => return None,
        })
    }
}

impl Status {
    fn encode(&self) -> Vec<u8> {
        let mut body = [&[self.phase as u8], &self.damaged.to_le_bytes()[..]].concat();
        for link in &self.links {
            let micros = link.round_trip.map_or(0, |it| it.as_micros().clamp(1, u32::MAX.into()));
            let record = LinkRecord {
                state: link.state as u8,
                round_trip_micros: (micros as u32).into(),
                sent: link.sent.into(),
                delivered: link.delivered.into(),
            };
            body.extend(record.as_bytes());
        }
        body
    }

    fn decode(body: &[u8]) -> Option<Self> {
        let (&phase, rest) = body.split_first()?;
        let (damaged, records) = U64::read_from_prefix(rest).ok()?;
        let link = |record: &LinkRecord| {
            let micros = record.round_trip_micros.get();
            Some(LinkStatus {
                state: LinkState::from_repr(record.state.into())?,
                round_trip: (micros > 0).then(|| Duration::from_micros(micros.into())),
                sent: record.sent.get(),
                delivered: record.delivered.get(),
            })
        };
        let records = <[LinkRecord]>::ref_from_bytes(records).ok()?;
        Some(Self {
            phase: Phase::from_repr(phase.into())?,
            damaged: damaged.get(),
            links: records.iter().map(link).collect::<Option<_>>()?,
        })
    }
}
