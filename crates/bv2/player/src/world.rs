//! A client's copy of the game. No message carries a death or a score, so it keeps its own books.

mod flags;
mod players;
mod projectiles;

use bv2_game::scoring::TeamScores;
use bv2_game::variables::Assignment;
use bv2_game::{TrackedFlag, Variables};
use bv2_map::Map;
use bv2_wire::{
    FlagState, GameType, Gun, Motion, ProjectileKind, RoundState, ServerMessage, Slot, Text,
};
use smart_default::SmartDefault;

use self::players::Roster;
pub use self::players::{Player, Turret};
pub use self::projectiles::Projectile;

const BUILT_IN_NUKE_DELAY: f32 = 12.0;

/// All that the server has said, and what follows from it.
#[derive(Debug, Clone, SmartDefault)]
pub struct World {
    /// The variables that the server has announced. The rest keep their defaults.
    pub variables: Variables,
    /// The type of the game being played, which `sv_gameType` can be ahead of.
    pub game_type: GameType,
    /// Whether play goes on, and if not, who won.
    pub state: RoundState,
    /// The teams' scores from the last state dump, and counted on from there.
    pub teams: TeamScores,
    /// The blue flag, and then the red one.
    pub flags: [TrackedFlag; 2],
    /// The projectiles, oldest first.
    pub projectiles: Vec<Projectile>,
    /// The time left in the game, as of the server's last word. It does not run down in between.
    pub game_seconds_left: f32,
    /// The time left in a Champion round, as of the server's last word.
    pub round_seconds_left: f32,
    /// The vote under way. There is none if it was called before this client joined.
    pub vote: Option<Vote>,
    /// The delay between nukes. It is `sv_nukeReload`, unless the server type was announced after
    /// that.
    #[default(BUILT_IN_NUKE_DELAY)]
    pub(crate) nuke_delay: f32,
    players: Roster,
    #[default(i32::MIN)]
    clock_frame: i32,
}

/// A vote that is under way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Vote {
    /// Who proposed it.
    pub caller: Slot,
    /// The console line that runs if it passes.
    pub command: Text,
    /// Ballots in favour so far.
    pub yes: u8,
    /// Ballots against so far.
    pub no: u8,
}

impl World {
    /// Returns whether play goes on, which it does not in the intermission.
    pub fn is_playing(&self) -> bool {
        self.state == RoundState::Playing
    }

    /// Takes in a message that concerns every client alike. One about an empty slot does nothing.
    pub(crate) fn apply(&mut self, message: &ServerMessage) {
        use ServerMessage::*;

        match *message {
            Moved { motion } => self.update(motion.slot, |player| player.follow(motion)),
            PlayerPing { slot, ticks } => self.update(slot, |player| player.ping_ticks = ticks),
            Clock { frame, game_seconds, round_seconds } if frame > self.clock_frame => {
                self.clock_frame = frame;
                (self.game_seconds_left, self.round_seconds_left) = (game_seconds, round_seconds);
            }

            ServerInfo { game_type, scores, wins, .. } => {
                (self.game_type, self.teams) = (game_type, TeamScores { scores, wins });
            }
            Variable { ref line } => self.set_variable(line),
            Round { state, .. } => self.state = state,
            Reset { game_type } => self.reset(game_type),

            NewPlayer { slot, net_id } => self.players.seat(Player::new(slot, net_id)),
            PlayerState { ref state } => self.players.seat(Player::from_state(state)),
            PlayerLeft { slot } => self.remove(slot),
            Introduced { slot, ref name } | Renamed { slot, ref name } => {
                self.update(slot, |player| player.name = name.clone());
            }
            LookChanged { slot, look } => self.update(slot, |player| player.look = look),
            TeamChanged { slot, team } => self.change_team(slot, team),
            Stats { slot, tally, .. } => self.update(slot, |player| player.tally = tally),

            Spawned { slot, primary, secondary, position, look } => {
                self.update(slot, |player| player.spawn(position.get(), primary, secondary, look));
            }
            Shot { shooter, gun: Gun::Held(_), .. } => self.update(shooter, Player::give_away),
            Hit { victim, attacker, life_left, .. } => self.hit(victim, attacker, life_left),
            PickedUp { slot, item } => self.update(slot, |player| player.pick_up(item)),
            TurretPlaced { owner, position, aim } => {
                self.update(owner, |player| player.place_turret(position.get(), aim.get()));
            }
            TurretMoved { motion: Motion { slot, position, aim, .. } } => {
                self.update(slot, |player| player.place_turret(position.get(), aim.get()));
            }
            Explosion { owner: Some(owner), radius, .. } => {
                self.update(owner, |player| player.lose_nuke_to(radius));
            }

            Projectile { owner, weapon, kind, position, velocity, id, .. } => {
                let flight = bv2_game::flight::Flight::launch(kind, position, velocity);
                self.launch(id, owner, weapon, flight);
                if let ProjectileKind::Rocket | ProjectileKind::Grenade | ProjectileKind::Molotov =
                    kind
                {
                    self.update(owner, Player::give_away);
                }
            }
            ProjectileGone { id } => self.projectiles.retain(|projectile| projectile.id != id),
            FlameSticks { index, carrier } => self.stick_flame(index.into(), carrier),

            FlagChanged { flag, state, by } => self.change_flag(flag, state, by),
            FlagDropped { flag, position } => {
                self.flags[flag.index()] =
                    TrackedFlag { state: FlagState::Dropped, fell_at: position };
            }
            Flags { states, positions } => {
                self.flags =
                    [0, 1].map(|i| TrackedFlag { state: states[i], fell_at: positions[i] });
            }

            VoteCalled { ref command, slot } => {
                self.vote = Some(Vote { caller: slot, command: command.clone(), yes: 0, no: 0 });
            }
            VoteCount { yes, no } => {
                self.vote = self.vote.take().map(|vote| Vote { yes, no, ..vote });
            }
            VoteResult { .. } => self.vote = None,
            // The rest is the connection's business, or only sound and picture.
            _ => {}
        }
    }

    /// Applies a `set` line. A server may set its own variables, and none of the player's.
    fn set_variable(&mut self, line: &Text) {
        let mut words = line.as_bytes().splitn(3, |&byte| byte == b' ');
        let (Some(b"set"), Some(name), Some(value)) = (words.next(), words.next(), words.next())
        else {
            return;
        };
        let name = str::from_utf8(name).ok().filter(|name| name.starts_with("sv_"));
        let Some(Ok(assignment)) = name.map(|name| Assignment::parse(name, value)) else { return };
        assignment.apply(&mut self.variables);
        match assignment.variable().name {
            "sv_serverType" => self.nuke_delay = BUILT_IN_NUKE_DELAY,
            "sv_nukeReload" => self.nuke_delay = self.variables.nuke_reload,
            _ => {}
        }
    }

    fn reset(&mut self, game_type: GameType) {
        self.game_type = game_type;
        self.teams = TeamScores::default();
        self.flags = Default::default();
        self.projectiles.clear();
        self.game_seconds_left = self.variables.game_time_limit;
        self.round_seconds_left = self.variables.round_time_limit;
        self.players.iter_mut().for_each(Player::start_over);
    }

    /// Advances the world by a tick. Players stand still in the intermission, but what they threw
    /// flies on.
    pub(crate) fn tick(&mut self, map: &Map) {
        if self.is_playing() {
            self.players.iter_mut().for_each(|player| player.tick(&self.variables));
        }
        self.fly_projectiles(map);
    }
}
