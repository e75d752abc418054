//! The game list's messages. Their kinds are a numbering of their own.
//!
//! The original master also keeps bans, relays players' addresses between servers and tells
//! servers where to post account details. Those messages are left out on purpose: each can be
//! turned against a server or its players, and a list works without them.

use std::net::Ipv4Addr;

use crate::layout::Field;
use crate::{GameType, Text};

/// What a 2.11 client or server has in its `bv2.db`.
pub const VERSION: &str = "2.11";
/// The version of `bv2.db` that our rows claim.
pub const DATABASE_VERSION: u16 = 8;
/// The game subtracts this from the master's port in that file.
pub const DATABASE_PORT_OFFSET: u32 = 1000;

messages! {
    /// What browsing clients and game servers tell the master.
    pub enum ToMaster {
        /// Lists a game, or renews its row. Servers repeat it every 20 seconds.
        997 => Report[134] { row: Row = 0..134 },
        /// Asks for the list.
        999 => List[5] { version: Text = 0..5 },
        /// The sender's game on this port has ended.
        1001 => Withdraw[2] { port: u16 = 0..2 },
        /// Answers to the game's questionnaire, which nobody reads any more.
        1016 => SurveyAnswered[0],
        1017 => SurveyDeclined[0],
    }
}

messages! {
    /// What the master tells a browsing client.
    pub enum FromMaster {
        997 => Game[134] { row: Row = 0..134 },
        /// Empties the client's list. `rows` rows follow; -1 says that the client is outdated.
        1002 => Count[2] { rows: i16 = 0..2 },
        /// Makes the client stop offering its questionnaire.
        1018 => SurveyDone[0],
    }
}

record! {
    /// One line of the Game Browser.
    ///
    /// There is no `Priority`: with it, the original master lets a sender list any address.
    #[derive(Debug, Clone, PartialEq)]
    pub struct Row {
        /// The name of the map being played.
        map: Text = 0..17,
        /// The value of `sv_gameName`, up to 63 bytes.
        name: Text = 17..81,
        /// Whether joining takes a password.
        access: Access = 81..97,
        /// Where clients connect to.
        host: RowHost = 97..113,
        /// The port, which takes TCP for the game and UDP for its ping.
        port: u16 = 114..116,
        /// The number of players, spectators included.
        players: u8 = 116..117,
        /// The value of `sv_maxPlayer`.
        max_players: u8 = 117..118,
        /// The type of the game being played.
        game_type: GameType = 120..121,
        /// The game's version. Original servers leave this uninitialised.
        version: Text = 124..129,
        /// The version of `bv2.db`, which is [`DATABASE_VERSION`] in our own rows.
        database_version: u16 = 130..132,
    }
}

/// Whether a game has a password. Original servers report the password itself; it stops here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Anybody may join.
    Open,
    /// Joining takes a password. This is sent as `*`.
    Password,
}

impl Field for Access {
    fn put(&self, bytes: &mut [u8]) {
        if *self == Self::Password {
            bytes[0] = b'*';
        }
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        Some(if bytes[0] == 0 { Self::Open } else { Self::Password })
    }
}

/// Where a listed game runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowHost {
    /// The row names no host. In a report, the master fills this in. In a list, openbv takes it for
    /// the master's own host and the original client cannot use it.
    Unstated,
    /// The game runs at this address, which is sent as dotted text.
    At(Ipv4Addr),
}

impl Field for RowHost {
    fn put(&self, bytes: &mut [u8]) {
        if let Self::At(address) = self {
            Text::from(address.to_string().as_str()).put(bytes);
        }
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        Some(Text::get(bytes)?.to_string().parse().map_or(Self::Unstated, Self::At))
    }
}
