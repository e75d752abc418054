//! Blocks that messages share, or that are too large to spell out in a message's row.

use crate::layout::Field;
use crate::{Hundredths, Primary, Slot, Sound, Status, Team, Text, Velocity};

/// The server's number for a connection: positive, and never used twice.
pub type NetId = i32;

/// A babo's skin and its three colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Look {
    skin: [u8; 6],
    /// The RGB colours that replace the skin's red, green and blue channels.
    pub decals: [[u8; 3]; 3],
}

impl Look {
    const DEFAULT_SKIN: [u8; 6] = *b"skin10";

    /// Makes a look. Clients make a file path of the skin, so anything but letters and digits gives
    /// the default.
    pub fn new(skin: &[u8], decals: [[u8; 3]; 3]) -> Self {
        let mut name = Self::DEFAULT_SKIN;
        if (1..=name.len()).contains(&skin.len()) && skin.iter().all(u8::is_ascii_alphanumeric) {
            name.fill(0);
            name[..skin.len()].copy_from_slice(skin);
        }
        Self { skin: name, decals }
    }

    /// Returns the skin's name: one to six letters and digits, such as `skin10`.
    pub fn skin(&self) -> Text {
        Text::from_bytes(&self.skin)
    }
}

impl Default for Look {
    fn default() -> Self {
        Self { skin: Self::DEFAULT_SKIN, decals: [[128, 128, 255], [0, 0, 255], [0, 0, 128]] }
    }
}

impl Field for Look {
    fn put(&self, bytes: &mut [u8]) {
        bytes[..6].copy_from_slice(&self.skin);
        self.decals.put(&mut bytes[7..]);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        Some(Self::new(Text::get(&bytes[..7])?.as_bytes(), Field::get(&bytes[7..])?))
    }
}

record! {
    /// Where a babo or its bot is, and where it is going.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Motion {
        /// The player, or the owner of the bot.
        slot: Slot = 0..1,
        /// The sender's tick counter for this player.
        frame: i32 = 4..8,
        /// The position of its centre.
        position: Hundredths = 8..14,
        /// The velocity with which others carry it on until the next report.
        velocity: Velocity = 14..17,
        /// The point that it faces: for a babo, the floor under the cursor.
        aim: Hundredths = 18..24,
        /// The player's connection. Clients ignore a babo's report if this is not the connection
        /// that they know in the slot.
        net_id: NetId = 24..28,
    }
}

record! {
    /// A player's line on the scoreboard.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
    pub struct Tally {
        /// The number of kills. Outside team games, a suicide takes one away.
        kills: i16 = 0..2,
        /// The number of deaths. A team kill counts as the killer's death, not the victim's.
        deaths: i16 = 2..4,
        /// Points from kills, or captures in capture the flag.
        score: i16 = 4..6,
        /// Fallen flags sent home.
        returns: i16 = 6..8,
        /// Flags picked up, from the pod or the floor.
        flag_attempts: i16 = 8..10,
    }
}

record! {
    /// All that a newcomer is told about another player. The field for the address stays blank.
    #[derive(Debug, Clone, PartialEq)]
    pub struct PlayerState {
        /// Their slot, which is never the receiver's own.
        slot: Slot = 0..1,
        /// Their name, of up to 31 bytes, colours included.
        name: Text = 1..33,
        /// Their team. It is blue or red in a free-for-all too, unless they are watching.
        team: Team = 33..34,
        /// Whether they have a babo in play.
        status: Status = 34..35,
        /// Their figures so far in this game. The client counts on from here.
        tally: Tally = 36..46,
        /// The life left, where a full life is 1.
        life: f32 = 48..52,
        /// The damage done to others, in full lives.
        damage_dealt: f32 = 52..56,
        /// The gun in hand; the submachine gun for the dead.
        primary: Primary = 56..57,
        /// The number that their position reports will carry.
        net_id: NetId = 76..80,
        /// Their skin and colours.
        look: Look = 80..96,
    }
}

record! {
    /// A sound for clients to play at a place on the map.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct SoundCue {
        /// Which sound it is. Clients may send only `Overheat` and `PhotonCharge`.
        sound: Sound = 0..1,
        /// How loud it is. The server passes on at most 150 from a client.
        volume: u8 = 1..2,
        /// How far it carries. The server passes on 1 to 5 from a client.
        range: i8 = 2..3,
        /// Where it comes from, in whole cells.
        cell: [u8; 3] = 3..6,
    }
}

/// A piece of a map file. An empty one ends the file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MapChunk(Box<[u8]>);

impl MapChunk {
    /// The most of a file that one message carries.
    pub const BYTES: usize = 250;

    /// Returns the chunk at the start of `rest`.
    pub fn first_of(rest: &[u8]) -> Self {
        Self(rest[..rest.len().min(Self::BYTES)].into())
    }

    /// Returns the part of the message that is used.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl Field for MapChunk {
    fn put(&self, bytes: &mut [u8]) {
        (self.0.len() as u16).put(&mut bytes[..2]);
        bytes[2..][..self.0.len()].copy_from_slice(&self.0);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        let used = u16::get(&bytes[..2])?;
        bytes[2..].get(..used.into()).map(Self::first_of)
    }
}

record! {
    /// Which of the usual votes a game allows.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Votable {
        /// `changemap`.
        map: bool = 0..1,
        /// `set sv_gameType`.
        game_type: bool = 1..2,
        /// `kickid`.
        kick_by_slot: bool = 2..3,
        /// `kick`.
        kick_by_name: bool = 3..4,
    }
}
