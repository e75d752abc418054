//! What a game client sends.

use crate::{
    Audience, Hundredths, Look, Motion, Primary, ProjectileKind, Secondary, Secret, Slot, SoundCue,
    TeamChoice, Text, Velocity, Weapon,
};

messages! {
    /// A message from a game client. An `Option` is `None` when the client sent nonsense that the
    /// rules have an answer to.
    pub enum ClientMessage {
        1 => Pong[1] { slot: Slot = 0..1 },
        2 => Spawn[19] {
            slot: Slot = 0..1,
            primary: Option<Primary> = 1..2,
            secondary: Option<Secondary> = 2..3,
            look: Look = 3..19,
        },
        /// One pull of the trigger. The server makes the pellets.
        3 => Shoot[16] {
            slot: Slot = 0..1,
            weapon: Primary = 1..2,
            muzzle: u8 = 2..3,
            origin: Hundredths = 4..10,
            direction: Hundredths = 10..16,
        },
        /// Asks for the state dump: on joining, and after each map download.
        4 => Ready[17] { slot: Slot = 0..1, password: Secret = 1..17 },
        5 => PickUp[1] { slot: Slot = 0..1 },
        /// Logs in as an admin. Both fields are MD5 digests in hex. An empty one logs out.
        6 => AdminLogin[66] { user: Secret = 0..33, password: Secret = 33..66 },
        7 => Ballot[2] { yes: bool = 0..1, slot: Slot = 1..2 },
        8 => ListMaps[2] { slot: Slot = 0..1, all: bool = 1..2 },
        115 => Sound[6] { cue: SoundCue = 0..6 },
        /// Gives the player's name and MAC. The account name and password hash in this message are
        /// never read.
        201 => Introduce[122] { slot: Slot = 0..1, name: Text = 17..49, mac: Text = 102..122 },
        /// The finished line, with the sender's name already in it.
        202 => Chat[131] { audience: Audience = 0..1, text: Text = 1..131 },
        203 => ChooseTeam[2] { slot: Slot = 0..1, team: Option<TeamChoice> = 1..2 },
        204 => Move[32] { motion: Motion = 0..28, camera_height: i32 = 28..32 },
        205 => Rename[33] { slot: Slot = 0..1, name: Text = 1..33 },
        /// Throws a grenade or molotov, or fires or detonates a rocket.
        206 => Launch[20] {
            slot: Slot = 0..1,
            weapon: Weapon = 1..2,
            muzzle: u8 = 2..3,
            kind: ProjectileKind = 3..4,
            origin: Hundredths = 4..10,
            direction: Velocity = 10..13,
        },
        207 => UseSecondary[1] { slot: Slot = 0..1 },
        208 => CallVote[81] { command: Text = 0..80, slot: Slot = 80..81 },
        209 => RequestMap[20] { name: Text = 0..16 },
        212 => ChangeLook[17] { slot: Slot = 0..1, look: Look = 1..17 },
        405 => HashReply[8] { words: [i16; 4] = 0..8 },
        /// Says that this is rejoin's client, which understands the messages from 3001 up.
        3000 => Hello[4],
    }
    any_length {
        /// A console command from an admin.
        126 => Console
    }
    unreliable [204]
}

impl ClientMessage {
    /// Returns the slot that the message says it is from. Only the connection knows the truth.
    pub fn claimed_slot(&self) -> Option<Slot> {
        match self {
            Self::Pong { slot }
            | Self::Spawn { slot, .. }
            | Self::Shoot { slot, .. }
            | Self::Ready { slot, .. }
            | Self::PickUp { slot }
            | Self::Ballot { slot, .. }
            | Self::ListMaps { slot, .. }
            | Self::Introduce { slot, .. }
            | Self::ChooseTeam { slot, .. }
            | Self::Move { motion: Motion { slot, .. }, .. }
            | Self::Rename { slot, .. }
            | Self::Launch { slot, .. }
            | Self::UseSecondary { slot }
            | Self::CallVote { slot, .. }
            | Self::ChangeLook { slot, .. } => Some(*slot),
            Self::AdminLogin { .. }
            | Self::Sound { .. }
            | Self::Chat { .. }
            | Self::RequestMap { .. }
            | Self::HashReply { .. }
            | Self::Hello
            | Self::Console { .. } => None,
        }
    }
}
