//! The game's small numbered sets: teams, weapons, states.

use crate::Slot;
use crate::layout::Field;

/// Implements a one-byte field, for a type with `code` and `from_code`.
macro_rules! one_byte {
    ($($name:ident),*) => {$(
        impl Field for $name {
            fn put(&self, bytes: &mut [u8]) {
                self.code().put(bytes);
            }

            fn get(bytes: &[u8]) -> Option<Self> {
                Self::from_code(i8::get(bytes)?)
            }
        }
    )*};
}

macro_rules! codes {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $code:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[allow(missing_docs, reason = "a table of the game's own names and numbers")]
        pub enum $name {
            $($(#[$variant_doc])* $variant = $code),*
        }

        impl $name {
            /// Every value, in the order of its code.
            pub const ALL: [Self; [$($code),*].len()] = [$(Self::$variant),*];

            /// Returns the byte that stands for it on the wire.
            pub const fn code(self) -> i8 {
                self as i8
            }

            /// Looks a code up, and returns `None` for a number that is not in the table.
            pub const fn from_code(code: i8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        one_byte!($name);
    )*};
}

codes! {
    /// A player's side. Players are blue or red in a free-for-all too.
    #[derive(Default)]
    Team { #[default] Spectator = -1, Blue = 0, Red = 1 }

    /// Why a server hangs up. A game that is `Restarting` is expected back, and a player who is
    /// `Dropped` broke a rule that the reason names.
    Cause {
        Dropped = 0, Restarting = 1, Stopped = 2, Full = 3, Kicked = 4, Banned = 5,
        WrongPassword = 6, TooManyGuesses = 7, TimedOut = 8,
    }

    /// What a player may ask to join. `Automatic` leaves it to the server.
    TeamChoice { Spectator = -1, Blue = 0, Red = 1, Automatic = 2 }

    /// Who a chat line is for.
    Audience {
        /// A line from the server to one player.
        Private = -3,
        Everyone = -2,
        Spectators = -1,
        Blue = 0,
        Red = 1,
    }

    /// Whether a player has a babo in play.
    Status {
        Alive = 0,
        Dead = 1,
        /// The status until the first team change or game reset.
        Loading = 2,
    }

    /// The four modes, numbered as in `sv_gameType`.
    #[derive(Default)]
    GameType { #[default] Deathmatch = 0, TeamDeathmatch = 1, CaptureTheFlag = 2, Champion = 3 }

    /// Whether a game is being played, or what its intermission shows.
    #[derive(Default)]
    RoundState {
        #[default] Playing = -1,
        BlueWins = 0,
        RedWins = 1,
        Draw = 2,
        /// The scoreboard, with no winner shown.
        Over = 3,
        ChangingMap = 4,
    }

    /// The guns. Each has the code of the [`Weapon`] of its name.
    #[derive(Default)]
    Primary {
        #[default] Smg = 0, Shotgun = 1, Sniper = 2, DualMachineGun = 3,
        ChainGun = 4, Bazooka = 5, PhotonRifle = 6, FlameThrower = 7,
    }

    /// What a babo carries beside its gun. Each has the code of the [`Weapon`] of its name.
    #[derive(Default)]
    Secondary { #[default] Knives = 10, Nuke = 11, Shield = 12, Minibot = 13 }

    /// Anything that a hit can be credited to.
    Weapon {
        Smg = 0, Shotgun = 1, Sniper = 2, DualMachineGun = 3,
        ChainGun = 4, Bazooka = 5, PhotonRifle = 6, FlameThrower = 7,
        Grenade = 8, Molotov = 9, Knives = 10, Nuke = 11, Shield = 12, Minibot = 13,
    }

    /// Whatever flies or lies on the floor, items included.
    ProjectileKind {
        Rocket = 2, Grenade = 3, LifePack = 4, DroppedWeapon = 5,
        DroppedGrenade = 6, Molotov = 7, Flame = 8,
    }

    /// A flag, named after the team that defends it.
    Flag { Blue = 0, Red = 1 }

    /// The sounds that travel as messages of their own.
    Sound { GrenadeBounce = 1, Molotov = 2, Overheat = 3, PhotonCharge = 4 }
}

impl Team {
    /// Returns the team's own flag, which also indexes whatever is kept per side.
    pub fn flag(self) -> Option<Flag> {
        Flag::from_code(self.code())
    }

    /// Returns what a member's chat line starts with, and the tag of a line to the team alone.
    pub fn chat_tags(self) -> (&'static [u8], &'static [u8]) {
        match self {
            Self::Blue => (b"{\x01 ", b"(team)\x01"),
            Self::Red => (b"}\x04 ", b"(team)\x04"),
            Self::Spectator => (b"\x08(spectator)", b"(team)\x08"),
        }
    }

    /// Returns whether this team plays, which spectators do not.
    pub fn plays(self) -> bool {
        self != Self::Spectator
    }
}

impl From<Team> for Audience {
    fn from(team: Team) -> Self {
        match team {
            Team::Spectator => Self::Spectators,
            Team::Blue => Self::Blue,
            Team::Red => Self::Red,
        }
    }
}

impl GameType {
    /// Returns whether blue and red fight as sides, and not each player alone.
    pub fn has_teams(self) -> bool {
        matches!(self, Self::TeamDeathmatch | Self::CaptureTheFlag)
    }

    /// Returns the name as it stands in the middle of a sentence.
    pub fn label(self) -> &'static str {
        match self {
            Self::Deathmatch => "deathmatch",
            Self::TeamDeathmatch => "team deathmatch",
            Self::CaptureTheFlag => "capture the flag",
            Self::Champion => "Champion",
        }
    }
}

impl Primary {
    /// Returns how many muzzles the gun has. Clients index an array by a shot's muzzle number.
    pub fn muzzles(self) -> u8 {
        match self {
            Self::DualMachineGun => 2,
            Self::ChainGun => 4,
            _ => 1,
        }
    }
}

impl Weapon {
    /// Returns the gun of this name, or `None` for a throw or a secondary.
    pub fn primary(self) -> Option<Primary> {
        Primary::from_code(self.code())
    }
}

impl From<Primary> for Weapon {
    fn from(primary: Primary) -> Self {
        Self::ALL[primary as usize]
    }
}

impl From<Secondary> for Weapon {
    fn from(secondary: Secondary) -> Self {
        Self::ALL[secondary as usize]
    }
}

impl Flag {
    /// Returns 0 for blue and 1 for red, the order of every pair that is kept per side.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Returns the flag that this one's team tries to capture.
    pub fn other(self) -> Self {
        Self::ALL[1 - self.index()]
    }

    /// Returns the team that defends the flag.
    pub fn team(self) -> Team {
        match self {
            Self::Blue => Team::Blue,
            Self::Red => Team::Red,
        }
    }
}

/// Where a flag is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FlagState {
    /// It stands on its pod.
    #[default]
    Home,
    /// It lies on the floor, where its carrier lost it.
    Dropped,
    /// It is with the player in this slot.
    Carried(Slot),
    /// This is sent before `Home` to make clients count a capture that nobody made.
    Awarded,
}

impl FlagState {
    fn code(self) -> i8 {
        match self {
            Self::Awarded => -3,
            Self::Home => -2,
            Self::Dropped => -1,
            Self::Carried(slot) => slot.index() as i8,
        }
    }

    fn from_code(code: i8) -> Option<Self> {
        match code {
            -3 => Some(Self::Awarded),
            -2 => Some(Self::Home),
            -1 => Some(Self::Dropped),
            _ => Slot::new(code.try_into().ok()?).map(Self::Carried),
        }
    }
}

/// What fired a ray.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gun {
    /// The weapon in a player's hands.
    Held(Primary),
    /// The turret that a player has placed.
    Minibot,
}

impl Gun {
    const MINIBOT: i8 = 100;

    fn code(self) -> i8 {
        match self {
            Self::Held(primary) => primary.code(),
            Self::Minibot => Self::MINIBOT,
        }
    }

    fn from_code(code: i8) -> Option<Self> {
        match code {
            Self::MINIBOT => Some(Self::Minibot),
            _ => Primary::from_code(code).map(Self::Held),
        }
    }
}

one_byte!(FlagState, Gun);

/// Something picked up from the floor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// A life pack, which gives back half a life.
    LifePack,
    /// A gun, which takes the place of the primary in hand.
    Weapon(Primary),
    /// One more grenade to throw.
    Grenade,
}

impl Field for Item {
    fn put(&self, bytes: &mut [u8]) {
        match self {
            Self::LifePack => [1, 0],
            Self::Weapon(primary) => [2, primary.code()],
            Self::Grenade => [3, 0],
        }
        .put(bytes);
    }

    fn get(bytes: &[u8]) -> Option<Self> {
        match <[i8; 2]>::get(bytes)? {
            [1, _] => Some(Self::LifePack),
            [2, code] => Primary::from_code(code).map(Self::Weapon),
            [3, _] => Some(Self::Grenade),
            _ => None,
        }
    }
}
