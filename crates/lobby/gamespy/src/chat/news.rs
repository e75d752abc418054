//! Telling a client what others have done, and what came of its own acts.

use std::fmt::Write;

use lobby_core::Refusal;
use lobby_core::event::{Event, Letter};
use lobby_core::hub::Hub;
use lobby_core::room::{Act, Audience, Change, Handle, Manner, Owner, Place};

use super::channels::channel_name;
use super::lines::{Lines, SERVER, View};
use super::requests::Query;

/// This wire's number among the encodings of an event.
const WIRE: usize = 1;

/// Which events a client gets.
#[derive(Debug, Clone, Copy, Default)]
pub struct Listener {
    /// It has emptied its lists, and wants only what is about itself.
    pub is_quiet: bool,
    /// It is an IRC client, which would show the games' signals as chat that no moderator sees.
    pub is_person: bool,
}

impl Lines<'_> {
    /// Adds an event.
    pub fn hear(&mut self, letter: &Letter, View { hub, me }: View<'_>, listener: Listener) {
        let Event::Acted { by, act } = &letter.event else { return };
        let is_chatter = matches!(act, Act::Say { to: Audience::Room(_), .. });
        let is_traffic = matches!(
            act,
            Act::Enter { .. } | Act::Leave { .. } | Act::Quit { .. } | Act::Rename { .. }
        );
        let is_old_signal = matches!(act, Act::Say { manner: Manner::OldSignal, .. });
        if listener.is_quiet && (is_chatter || is_traffic && by.id != me)
            || listener.is_person && is_old_signal
        {
            return;
        }
        self.unsent.extend_from_slice(letter.encoded(WIRE, |_| {
            let mut unsent = Vec::new();
            Lines { unsent: &mut unsent, venue: self.venue, nick: "*" }.tell(by, act, hub);
            unsent
        }));
    }

    /// Adds the answer to one of the client's own acts. The act itself comes back as an event.
    pub fn acted(&mut self, act: &Act, outcome: Result<(), Refusal>, view: View<'_>) {
        let Err(Refusal { code, message, .. }) = outcome else {
            if let Act::Enter { place, .. } = act {
                self.introduce(place, view);
            }
            return;
        };
        match (act, code) {
            (Act::Enter { place, .. }, _) => {
                self.refuse_entry(&channel_name(place), code, &message)
            }
            (Act::Rename { nick, .. }, _) => self.answer(433, format_args!("{nick} :{message}")),
            // The Peer SDK goes on for a moment in a room that it has been kicked from.
            (Act::Leave { .. } | Act::SetKeys { .. }, "not_in_lobby") => {}
            (
                Act::Say { to: Audience::Player(nick), .. }
                | Act::Kick { nick, .. }
                | Act::Invite { nick, .. },
                "no_such_player",
            ) => {
                self.answer(401, format_args!("{nick} :{message}"));
            }
            (Act::Say { to: Audience::Room(place), .. }, "not_in_lobby") => {
                self.answer(404, format_args!("{} :{message}", channel_name(place)));
            }
            // Games show no numbered error, and some no private message.
            (Act::Say { to, manner, .. }, _) if manner.is_spoken() => {
                let to = if let Audience::Room(place) = to {
                    channel_name(place)
                } else {
                    self.nick.into()
                };
                self.by(&Handle::moderator(), format_args!("NOTICE {to} :{message}"));
            }
            _ => self.answer(
                482,
                format_args!("{} :{message}", place_of(act).map_or("*".into(), channel_name)),
            ),
        }
    }

    /// Refuses a channel, with the number that stands for a refusal's `code`.
    pub fn refuse_entry(&mut self, channel: &str, code: &str, why: &str) {
        let number = match code {
            "too_many_lobbies" => 405,
            "lobby_full" => 471,
            "not_invited" => 473,
            "banned_from_room" | "rating_out_of_range" => 474,
            "wrong_room_password" => 475,
            _ => 403,
        };
        self.answer(number, format_args!("{channel} :{why}"));
    }

    fn introduce(&mut self, place: &Place, view: View<'_>) {
        let channel = channel_name(place);
        if view.hub.seat(view.me, place).is_ok_and(|(lobby, _)| !lobby.room.topic.is_empty()) {
            self.reply(&Query::Topic(&channel), view);
        }
        self.reply(&Query::Names(&channel), view);
    }

    fn tell(&mut self, by: &Handle, act: &Act, hub: &Hub) {
        let channel = place_of(act).map(channel_name).unwrap_or_default();
        match act {
            Act::Enter { .. } => {
                self.by(by, format_args!("JOIN {channel}"));
                // A ported game does not announce its player's rating, so we do.
                if let Some(key) = self.venue.dialect.rating_key()
                    && by.profile.is_some()
                    && Handle::id_in(&by.nick).is_some()
                {
                    let rating = hub.ratings.rating(by.profile).min(key.max);
                    self.add(format_args!(
                        r":{SERVER} 702 {channel} {channel} {} BCAST :\{}\{rating}",
                        by.nick, key.name
                    ));
                }
            }
            Act::Leave { why, .. } => self.by(by, format_args!("PART {channel} :{why}")),
            Act::Quit { why } => self.by(by, format_args!("QUIT :{why}")),
            Act::Say { to, manner, text } => {
                let to = if let Audience::Player(nick) = to { nick } else { &*channel };
                match manner {
                    Manner::Speech | Manner::OldSignal => {
                        self.by(by, format_args!("PRIVMSG {to} :{text}"))
                    }
                    Manner::Action => {
                        self.by(by, format_args!("PRIVMSG {to} :\x01ACTION {text}\x01"))
                    }
                    Manner::Notice => self.by(by, format_args!("NOTICE {to} :{text}")),
                    Manner::Signal => self.by(by, format_args!("UTM {to} :{text}")),
                    Manner::CheckedSignal => self.by(by, format_args!("ATM {to} :{text}")),
                }
            }
            Act::Rename { nick, .. } => self.by(by, format_args!("NICK :{nick}")),
            Act::SetTopic { text, .. } => self.by(by, format_args!("TOPIC {channel} :{text}")),
            Act::Change { change, .. } => {
                self.by(by, format_args!("MODE {channel} {}", mode(change)))
            }
            Act::Kick { nick, why, .. } => {
                self.by(by, format_args!("KICK {channel} {nick} :{why}"))
            }
            Act::Invite { nick, .. } => self.by(by, format_args!("INVITE {nick} :{channel}")),
            Act::SetKeys { owner, pairs } => self.broadcast(by, owner, pairs, &channel, hub),
        }
    }

    fn broadcast(
        &mut self,
        by: &Handle,
        owner: &Owner,
        pairs: &[(String, String)],
        channel: &str,
        hub: &Hub,
    ) {
        let mut text = String::new();
        for (name, value) in pairs {
            let _ = match (self.venue.dialect.rating_key(), owner) {
                (None, _) => write!(text, r"\{name}\{value}"),
                (Some(key), Owner::Member(_, nick)) if key.name == name && *nick == by.nick => {
                    write!(text, r"\{name}\{}", hub.ratings.rating(by.profile).min(key.max))
                }
                _ => Ok(()),
            };
        }
        match owner {
            _ if text.is_empty() => {}
            Owner::Member(_, nick) => {
                self.add(format_args!(":{SERVER} 702 {channel} {channel} {nick} BCAST :{text}"))
            }
            _ => self.add(format_args!(":{SERVER} 704 {channel} {channel} BCAST :{text}")),
        }
    }
}

fn place_of(act: &Act) -> Option<&Place> {
    match act {
        Act::Enter { place, .. }
        | Act::Leave { place, .. }
        | Act::Say { to: Audience::Room(place), .. }
        | Act::SetTopic { place, .. }
        | Act::Change { place, .. }
        | Act::Kick { place, .. }
        | Act::Invite { place, .. }
        | Act::SetKeys { owner: Owner::Room(place) | Owner::Member(place, _), .. } => Some(place),
        Act::Quit { .. } | Act::Say { .. } | Act::Rename { .. } | Act::SetKeys { .. } => None,
    }
}

fn mode(change: &Change) -> String {
    let sign = |is_on: &bool| if *is_on { '+' } else { '-' };
    match change {
        Change::Flag(letter, is_on) => format!("{}{letter}", sign(is_on)),
        Change::Limit(Some(limit)) => format!("+l {limit}"),
        Change::Limit(None) => "-l".into(),
        Change::Password(Some(password)) => format!("+k {password}"),
        Change::Password(None) => "-k *".into(),
        Change::Operator(nick, is_on) => format!("{}o {nick}", sign(is_on)),
        Change::Voice(nick, is_on) => format!("{}v {nick}", sign(is_on)),
        Change::Ban(pattern, is_on) => format!("{}b {pattern}", sign(is_on)),
    }
}
