//! What a game server sends.

use glam::Vec3;

use crate::{
    Audience, Cause, Flag, FlagState, GameType, Gun, Hundredths, Item, Look, MapChunk, Motion,
    NetId, Normal, PlayerState, Primary, ProjectileKind, RoundState, Secondary, Slot, SoundCue,
    Tally, Team, Tenths, Text, Velocity, Votable, Weapon,
};

messages! {
    /// A message from a game server. Pairs of figures are blue, then red.
    pub enum ServerMessage {
        /// Announces a player. The first one that a client receives is about itself.
        101 => NewPlayer[8] { slot: Slot = 0..1, net_id: NetId = 4..8 },
        /// Opens the state dump, and makes the client consider itself dead.
        102 => ServerInfo[32] {
            map: Text = 4..20,
            game_type: GameType = 20..21,
            scores: [i16; 2] = 22..26,
            wins: [i16; 2] = 26..30,
        },
        104 => PlayerLeft[1] { slot: Slot = 0..1 },
        105 => PlayerState[96] { state: Box<PlayerState> = 0..96 },
        106 => Ping[1] { slot: Slot = 0..1 },
        /// A player's round trip in ticks, or -1 before the first.
        107 => PlayerPing[4] { slot: Slot = 0..1, ticks: i16 = 2..4 },
        108 => Spawned[26] {
            slot: Slot = 0..1,
            primary: Primary = 1..2,
            secondary: Secondary = 2..3,
            position: Tenths = 4..10,
            look: Look = 10..26,
        },
        /// Sets a variable, by a line of the form `set <name> <value>`.
        109 => Variable[80] { line: Text = 0..80 },
        /// One ray. Naming a victim knocks them back; damage comes as `Hit`.
        110 => Shot[20] {
            shooter: Slot = 0..1,
            victim: Option<Slot> = 1..2,
            muzzle: u8 = 2..3,
            gun: Gun = 3..4,
            from: Hundredths = 4..10,
            to: Hundredths = 10..16,
            normal: Normal = 16..19,
        },
        111 => ProjectileGone[4] { id: i32 = 0..4 },
        /// Shows an explosion. It does no damage, but tells `owner` that their rocket or nuke is
        /// gone.
        113 => Explosion[32] {
            position: Vec3 = 0..12,
            normal: Vec3 = 12..24,
            radius: f32 = 24..28,
            owner: Option<Slot> = 28..29,
        },
        /// Reports damage. Clients work out deaths and scores from this.
        114 => Hit[12] {
            victim: Slot = 0..1,
            attacker: Slot = 1..2,
            weapon: Weapon = 2..3,
            life_left: f32 = 4..8,
            push: Velocity = 8..11,
        },
        115 => Sound[6] { cue: SoundCue = 0..6 },
        116 => Version[4] { version: u32 = 0..4 },
        /// Gives the time left. Clients ignore one whose frame is not the highest so far.
        117 => Clock[12] { frame: i32 = 0..4, game_seconds: f32 = 4..8, round_seconds: f32 = 8..12 },
        /// Gives a flag's new state. Clients tell a take, a return and a capture apart by the state
        /// before.
        118 => FlagChanged[3] { flag: Flag = 0..1, state: FlagState = 1..2, by: Slot = 2..3 },
        119 => FlagDropped[16] { flag: Flag = 0..1, position: Vec3 = 4..16 },
        120 => Flags[28] { states: [FlagState; 2] = 0..2, positions: [Vec3; 2] = 4..28 },
        121 => Round[2] { state: RoundState = 0..1, new_map: bool = 1..2 },
        /// Clears scores, clocks, flags and projectiles, and leaves everybody dead.
        122 => Reset[1] { game_type: GameType = 0..1 },
        123 => MapChange[17] { map: Text = 0..16, game_type: GameType = 16..17 },
        124 => PickedUp[3] { slot: Slot = 0..1, item: Item = 1..3 },
        /// Says whom a flame has caught. `index` is the flame's place in the client's list of
        /// projectiles, not its ID.
        125 => FlameSticks[4] { index: u16 = 0..2, carrier: Option<Slot> = 2..3 },
        127 => AdminAccepted[0],
        128 => AutoBalance[0],
        130 => VoteCount[2] { yes: u8 = 0..1, no: u8 = 1..2 },
        131 => VoteResult[1] { passed: bool = 0..1 },
        133 => Stats[16] { slot: Slot = 0..1, tally: Tally = 2..12, seconds_played: f32 = 12..16 },
        /// Gives a player's name. The fields for the address, account and MAC stay blank.
        201 => Introduced[122] { slot: Slot = 0..1, name: Text = 17..49 },
        202 => Chat[131] { audience: Audience = 0..1, text: Text = 1..131 },
        203 => TeamChanged[2] { slot: Slot = 0..1, team: Team = 1..2 },
        204 => Moved[32] { motion: Motion = 0..28 },
        205 => Renamed[33] { slot: Slot = 0..1, name: Text = 1..33 },
        /// Launches a projectile. For a rocket, grenade or molotov, `velocity` is the aim that each
        /// side launches it along.
        206 => Projectile[20] {
            owner: Slot = 0..1,
            weapon: Option<Weapon> = 1..2,
            muzzle: u8 = 2..3,
            kind: ProjectileKind = 3..4,
            position: Hundredths = 4..10,
            velocity: Velocity = 10..13,
            id: i32 = 16..20,
        },
        207 => UsedSecondary[1] { slot: Slot = 0..1 },
        208 => VoteCalled[81] { command: Text = 0..80, slot: Slot = 80..81 },
        210 => MapChunk[252] { chunk: MapChunk = 0..252 },
        211 => MapListed[16] { name: Text = 0..16 },
        212 => LookChanged[17] { slot: Slot = 0..1, look: Look = 1..17 },
        404 => HashSeed[8] { words: [i16; 4] = 0..8 },
        /// Places a minibot or a nuke bot.
        1001 => TurretPlaced[14] { owner: Slot = 0..1, position: Tenths = 2..8, aim: Tenths = 8..14 },
        1002 => TurretMoved[28] { motion: Motion = 0..28 },

        // The rest are rejoin's own. Other clients pass over a type that they do not know.
        /// Says why the connection is about to close. `game` is empty if its name is private, and
        /// `reason` is UTF-8.
        3001 => Farewell[1000] { cause: Cause = 0..1, game: Text = 1..65, reason: String = 65..1000 },
        /// Says which of the usual votes may be called.
        3002 => Votable[4] { motions: Votable = 0..4 },
        /// Gives the ID that the game has in links.
        3003 => GameId[64] { id: Text = 0..64 },
    }
    any_length {
        /// A line of console output, for an admin.
        126 => Console
    }
    unreliable [107, 117, 204, 1002]
}
