//! Every change to a hub, as data. A lone server applies a command at once. In a cluster it goes into
//! the title's journal as a line of JSON, and every node applies it from there.
//!
//! A command holds whatever it needs that nodes could differ on, such as a random key or a rating.

use std::any::Any;
use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use lobby_core::Result;
use lobby_core::api::{
    GameId, GameReport, Introduction, JoinGame, LobbyId, Player, PlayerId, Presence, ProfileId,
    Results, StartMatch, Verdict,
};
use lobby_core::event::{Event, Signal};
use lobby_core::hub::{Activity, Ending, Finish, Hub, Meeting, NatPort, Newcomer, NodeId};
use lobby_core::nat::Key;
use lobby_core::ratings::Stale;
use lobby_core::room::{Act, Audience};
use lobby_core::title::Title;
use serde::{Deserialize, Serialize};

pub(crate) trait Command: Into<AnyCommand> {
    type Answer: Send + 'static;

    fn apply(self, hub: &mut Hub, now: Duration) -> Result<Self::Answer>;
}

pub(crate) type AnyAnswer = Result<Box<dyn Any + Send>>;

/// Declares each command's struct with its effect, and [`AnyCommand`] of them all. An effect may refuse
/// with `?`.
macro_rules! commands {
    ($(
        $(#[$about:meta])*
        $name:ident { $($(#[$how:meta])* $field:ident: $type:ty),* } -> $answer:ty,
        |$hub:ident, $now:pat_param| $effect:expr;
    )*) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub(crate) enum AnyCommand {
            $($(#[$about])* $name(Box<$name>),)*
        }

        impl AnyCommand {
            #[cfg(test)]
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            pub fn apply(self, hub: &mut Hub, now: Duration) -> AnyAnswer {
                Ok(match self {
                    $(Self::$name(command) => Box::new(command.apply(hub, now)?),)*
                })
            }
        }

        $(
            #[derive(Debug, Serialize, Deserialize)]
            pub(crate) struct $name {
                $($(#[$how])* pub $field: $type,)*
            }

            impl From<$name> for AnyCommand {
                fn from(command: $name) -> Self {
                    Self::$name(Box::new(command))
                }
            }

            impl Command for $name {
                type Answer = $answer;

                fn apply(self, $hub: &mut Hub, $now: Duration) -> Result<$answer> {
                    let Self { $($field),* } = self;
                    Ok($effect)
                }
            }
        )*
    };
}

// Each alias and each default is for the entries of version 1.
commands! {
    SignIn { newcomer: Newcomer } -> PlayerId,
    |hub, now| hub.sign_in(newcomer, now)?;

    Hold { player: PlayerId, node: NodeId } -> (),
    |hub, _| hub.hold(player, node)?;

    /// Spends one of the player's requests that reach the store.
    Charge { player: PlayerId } -> (),
    |hub, now| _ = hub.charge(player, now)?;

    #[serde(alias = "End")]
    SignOut { whom: Whom, code: Ending, why: String } -> (),
    |hub, now| for player in whom.players(hub) { hub.sign_out(player, code, &why, now) };

    Mute { whom: Whom, time: Duration } -> (),
    |hub, now| {
        let until = if time.is_zero() { time } else { now.saturating_add(time) };
        whom.players(hub).into_iter().for_each(|player| hub.mute(player, until))
    };

    UnmuteGuests { home: IpAddr } -> (),
    |hub, _| hub.unmute_guests(home);

    EnterLobby { player: PlayerId, lobby: LobbyId, rating: u32 } -> Vec<Player>,
    |hub, now| hub.charge(player, now)?.enter_lobby(player, lobby, rating)?;

    LeaveLobby { player: PlayerId } -> (),
    |hub, _| hub.leave_lobby(player);

    Chat { player: PlayerId, text: String } -> (),
    |hub, now| hub.chat(player, &text, now)?;

    ActInChat { player: PlayerId, act: Act, rating: u32 } -> (),
    |hub, now| hub.act(player, act, rating, now)?;

    /// Counts a message that goes through the store as a line of chat.
    AllowLine { player: PlayerId } -> (),
    |hub, now| hub.allow_line(player, now)?;

    SetActivity { player: PlayerId, activity: Activity } -> (),
    |hub, now| hub.set_activity(player, activity, now)?;

    SendSignal { player: PlayerId, to: ProfileId, signal: Signal } -> (),
    |hub, now| hub.signal(player, to, signal, now)?;

    Rename { profile: ProfileId, name: String } -> (),
    |hub, _| hub.rename_profile(profile, &name);

    /// Says a line as the moderator.
    Say { lobby: LobbyId, text: String } -> (),
    |hub, now| hub.say(lobby, &text, now)?;

    SetMotd { motd: String } -> (),
    |hub, _| hub.motd = motd;

    ReportGame { host: PlayerId, report: GameReport } -> GameId,
    |hub, now| hub.charge(host, now)?.report_game(host, report, now)?;

    StopHosting { host: PlayerId } -> (),
    |hub, _| hub.stop_hosting(host);

    Register { key: Key, seen: SocketAddr, local_port: u16 } -> bool,
    |hub, _| hub.register(key, seen, local_port);

    PlanJoin { player: PlayerId, game: GameId, request: JoinGame } -> Meeting,
    |hub, now| hub.plan_join(player, game, &request, now)?;

    Introduce { meeting: Meeting, nonce: Key, relay_port: Option<u16> } -> Introduction,
    |hub, _| hub.introduce(&meeting, nonce, relay_port)?;

    AddHomie { player: PlayerId, homie: ProfileId, name: String } -> (),
    |hub, _| hub.add_homie(player, homie, name)?;

    RemoveHomie { player: PlayerId, homie: ProfileId } -> (),
    |hub, _| _ = hub.remove_homie(player, homie);

    /// Brings a player's list into line with the store.
    SetHomies { profile: ProfileId, homies: BTreeMap<ProfileId, String> } -> (),
    |hub, _| hub.set_homies(profile, homies);

    Tell { profile: ProfileId, events: Vec<Event> } -> (),
    |hub, _| if let Some(player) = hub.player_of(profile) {
        events.into_iter().for_each(|event| hub.tell(player, event));
    };

    SetPresence { player: PlayerId, presence: Presence } -> (),
    |hub, now| hub.charge(player, now)?.set_presence(player, presence)?;

    OpenMatch { host: PlayerId, id: Key, start: StartMatch } -> (),
    |hub, now| hub.charge(host, now)?.start_match(host, id, start)?;

    ConfirmMatch { player: PlayerId, id: Key } -> (),
    |hub, _| hub.confirm_match(player, id)?;

    FinishMatch { host: PlayerId, id: Key, results: Results } -> Finish,
    |hub, _| hub.finish_match(host, id, &results)?;

    /// Follows the storing of a match, which has advanced the careers of `profiles`.
    SettleMatch { id: Key, verdict: Verdict, profiles: Vec<ProfileId> } -> (),
    |hub, _| {
        hub.stale_ratings.extend(profiles.into_iter().map(Stale::Career));
        hub.settle_match(id, verdict)
    };

    /// Follows a profile's deletion.
    Forget { profile: ProfileId } -> (),
    |hub, _| {
        hub.stale_ratings.push(Stale::Career(profile));
        hub.forget_homie(profile)
    };

    /// Follows a ruling or a ban, which has changed the careers of `profiles`.
    Rerate { profiles: Vec<ProfileId> } -> (),
    |hub, _| hub.stale_ratings.extend(profiles.into_iter().map(Stale::Career));

    /// Has all ratings read again, because a change in the store may have gone without its command.
    Recount {} -> (),
    |hub, _| hub.stale_ratings.push(Stale::Everything);

    /// Puts a starting node's rules into force on all nodes.
    #[serde(alias = "Retitle")]
    SetTitle { title: Title, motd: String } -> (),
    |hub, _| {
        hub.set_title(title);
        hub.motd = motd
    };

    /// Gives a node's sign of life, with the cursors of the players who have read events there.
    #[serde(alias = "Beat")]
    Heartbeat { #[serde(default)] node: NodeId, port: Option<NatPort>, polls: Vec<Cursor> } -> (),
    |hub, now| {
        hub.note_node(node, now);
        port.into_iter().for_each(|port| hub.offer_port(port, now));
        polls.into_iter().for_each(|it| hub.note_reading(it.player, it.after, now))
    };

    WithdrawPort { port: NatPort } -> (),
    |hub, _| hub.withdraw_port(&port);
}

impl AnyCommand {
    /// Returns who speaks, if the command only says something in one of their lobbies or rooms.
    pub fn speaker(&self) -> Option<PlayerId> {
        match self {
            Self::Chat(chat) => Some(chat.player),
            Self::ActInChat(it) if matches!(it.act, Act::Say { to: Audience::Room(_), .. }) => {
                Some(it.player)
            }
            _ => None,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Cursor {
    pub player: PlayerId,
    pub after: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Whom {
    Players(Vec<PlayerId>),
    /// This names whoever is signed in with the profile, if anybody is.
    Profile(ProfileId),
}

impl Whom {
    fn players(self, hub: &Hub) -> Vec<PlayerId> {
        match self {
            Self::Players(players) => players,
            Self::Profile(profile) => hub.players_of(profile),
        }
    }
}

impl SignOut {
    pub fn of(player: PlayerId, code: Ending, why: &str) -> Self {
        Self { whom: Whom::Players(vec![player]), code, why: why.to_owned() }
    }
}
