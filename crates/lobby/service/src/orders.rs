//! Every change to a hub, as data. One node carries an order out at once. In a cluster it goes into
//! the title's journal, and every node carries it out from there.
//!
//! Whatever an order needs that nodes could differ on, such as a random key or a rating, is in it.

use std::any::Any;
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use lobby_core::Result;
use lobby_core::api::{
    Event, GameId, GameReport, Introduction, JoinGame, LobbyId, Player, PlayerId, Presence,
    ProfileId, Results, StartMatch, Verdict,
};
use lobby_core::hub::{Finish, Meeting, NatPort, Newcomer};
use lobby_core::nat::Key;
use lobby_core::title::Title;
use serde::{Deserialize, Serialize};

use crate::Realm;
use crate::ratings::Stale;

/// Part of each journal's name. Raise it when nodes of two versions would carry an order out
/// differently, so that they keep apart. A new journal begins as a copy of the last version's, whose
/// orders and snapshots must therefore stay readable.
pub(crate) const VERSION: u32 = 2;

pub(crate) fn journal_name(version: u32, title: &Title) -> String {
    format!("lobby/{version}/{}", title.id)
}

pub(crate) trait Order: Into<AnyOrder> {
    type Answer: Send + 'static;

    fn carry_out(self, realm: &Realm, now: Duration) -> Result<Self::Answer>;
}

pub(crate) type AnyAnswer = Result<Box<dyn Any + Send>>;

macro_rules! orders {
    ($(
        $(#[$about:meta])*
        $name:ident { $($field:ident: $type:ty),* $(,)? } -> $answer:ty,
        |$realm:pat_param, $now:pat_param| $effect:expr;
    )*) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub(crate) enum AnyOrder {
            $($name(Box<$name>),)*
        }

        impl AnyOrder {
            pub fn carry_out(self, realm: &Realm, now: Duration) -> AnyAnswer {
                Ok(match self {
                    $(Self::$name(order) => Box::new(order.carry_out(realm, now)?),)*
                })
            }
        }

        $(
            $(#[$about])*
            #[derive(Debug, Serialize, Deserialize)]
            pub(crate) struct $name {
                $(pub $field: $type,)*
            }

            impl From<$name> for AnyOrder {
                fn from(order: $name) -> Self {
                    Self::$name(Box::new(order))
                }
            }

            impl Order for $name {
                type Answer = $answer;

                fn carry_out(self, $realm: &Realm, $now: Duration) -> Result<$answer> {
                    let Self { $($field),* } = self;
                    $effect
                }
            }
        )*
    };
}

orders! {
    SignIn { newcomer: Newcomer } -> PlayerId,
    |realm, now| realm.hub().sign_in(newcomer, now);

    /// Spends one of the requests that reach the store.
    Charge { player: PlayerId } -> (),
    |realm, now| realm.hub().charge(player, now);

    End { whom: Whom, code: String, why: String } -> (),
    |realm, now| whom.each(realm, |hub, player| hub.end_session(player, &code, &why, now));

    Mute { whom: Whom, time: Duration } -> (),
    |realm, now| {
        let until = if time.is_zero() { time } else { now.saturating_add(time) };
        whom.each(realm, |hub, player| hub.mute(player, until))
    };

    EnterLobby { player: PlayerId, lobby: LobbyId, rating: u32 } -> Vec<Player>,
    |realm, now| realm.charged(player, now)?.join_lobby_rated(player, lobby, rating);

    LeaveLobby { player: PlayerId } -> (),
    |realm, _| realm.change(|hub| hub.leave_lobby(player));

    Chat { player: PlayerId, text: String } -> (),
    |realm, now| realm.hub().chat(player, &text, now);

    /// A moderator's line.
    Say { lobby: LobbyId, text: String } -> (),
    |realm, now| realm.hub().say(lobby, &text, now);

    SetMotd { motd: String } -> (),
    |realm, _| realm.change(|hub| hub.motd = motd);

    ReportGame { host: PlayerId, report: GameReport } -> GameId,
    |realm, now| realm.charged(host, now)?.report_game(host, report, now);

    StopHosting { host: PlayerId } -> (),
    |realm, _| realm.change(|hub| hub.stop_hosting(host));

    Register { key: Key, seen: SocketAddr, local_port: u16 } -> bool,
    |realm, _| Ok(realm.hub().register(key, seen, local_port));

    PlanJoin { player: PlayerId, game: GameId, request: JoinGame } -> Meeting,
    |realm, now| realm.hub().plan_join(player, game, &request, now);

    Introduce { meeting: Meeting, nonce: Key, relay_port: Option<u16> } -> Introduction,
    |realm, _| realm.hub().introduce(&meeting, nonce, relay_port);

    AddHomie { player: PlayerId, homie: ProfileId, name: String } -> (),
    |realm, _| realm.hub().add_homie(player, homie, name);

    RemoveHomie { player: PlayerId, homie: ProfileId } -> (),
    |realm, _| realm.change(|hub| hub.remove_homie(player, homie));

    /// Brings a session's list into line with the store.
    SetHomies { profile: ProfileId, homies: BTreeMap<ProfileId, String> } -> (),
    |realm, _| realm.change(|hub| hub.set_homies(profile, homies));

    Tell { profile: ProfileId, events: Vec<Event> } -> (),
    |realm, _| realm.change(|hub| hub.tell_profile(profile, &events));

    SetPresence { player: PlayerId, presence: Presence } -> (),
    |realm, now| realm.charged(player, now)?.set_presence(player, presence);

    OpenMatch { host: PlayerId, id: Key, start: StartMatch } -> (),
    |realm, now| realm.charged(host, now)?.start_match(host, id, start);

    ConfirmMatch { player: PlayerId, id: Key } -> (),
    |realm, _| realm.hub().confirm_match(player, id);

    FinishMatch { host: PlayerId, id: Key, results: Results } -> Finish,
    |realm, _| realm.hub().finish_match(host, id, &results);

    /// Follows the storing of a match, which has advanced the careers of `profiles`.
    SettleMatch { id: Key, verdict: Verdict, profiles: Vec<ProfileId> } -> (),
    |realm, _| {
        realm.ratings.mark(profiles.into_iter().map(Stale::Career));
        realm.change(|hub| hub.settle_match(id, verdict))
    };

    /// Follows a profile's deletion.
    Forget { profile: ProfileId } -> (),
    |realm, _| {
        realm.ratings.mark([Stale::Career(profile)]);
        realm.change(|hub| hub.forget_homie(profile))
    };

    /// Follows a ruling or a ban, which has changed the careers of `profiles`.
    Rerate { profiles: Vec<ProfileId> } -> (),
    |realm, _| {
        realm.ratings.mark(profiles.into_iter().map(Stale::Career));
        Ok(())
    };

    /// For when a change in the store may have gone without its order.
    Recount {} -> (),
    |realm, _| {
        realm.ratings.mark([Stale::Everything]);
        Ok(())
    };

    /// The rules of the node that started last hold for all.
    Retitle { title: Title, motd: String } -> (),
    |realm, _| realm.change(|hub| {
        hub.retitle(title);
        hub.motd = motd;
    });

    /// A node's sign of life, with the cursors of the players who have polled it.
    Beat { port: Option<NatPort>, polls: Vec<(PlayerId, u64)> } -> (),
    |realm, now| realm.change(|hub| {
        port.into_iter().for_each(|port| hub.offer_port(port, now));
        polls.into_iter().for_each(|(player, after)| hub.note_poll(player, after, now));
    });

    WithdrawPort { port: NatPort } -> (),
    |realm, _| realm.change(|hub| hub.withdraw_port(&port));
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Whom {
    Players(Vec<PlayerId>),
    /// Its session, if it has one.
    Profile(ProfileId),
}

impl Whom {
    fn each(self, realm: &Realm, act: impl Fn(&mut lobby_core::hub::Hub, PlayerId)) -> Result<()> {
        realm.change(|hub| match self {
            Self::Players(players) => players.into_iter().for_each(|player| act(hub, player)),
            Self::Profile(profile) => {
                hub.player_of(profile).into_iter().for_each(|it| act(hub, it))
            }
        })
    }
}

impl End {
    pub fn new(whom: Whom, code: &str, why: &str) -> Self {
        Self { whom, code: code.to_owned(), why: why.to_owned() }
    }
}
