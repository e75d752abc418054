//! Answering a client's questions. Each answer has its closing line even if there is nothing to tell,
//! since a game waits a minute for it. Only members are told about a room.

use std::fmt::Write;

use lobby_core::hub::Lobby;
use lobby_core::room::{Handle, Keys, Seat};
use wildmatch::WildMatch;

use super::channels::{channel_name, place};
use super::lines::{Lines, SERVER, View, user};
use super::requests::Query;

/// IRC clients take lines of 512 bytes.
const NAMES_BYTES_PER_LINE: usize = 300;
const MAX_PATTERN_BYTES: usize = 64;
const MAX_ROOMS_SEARCHED: usize = 2000;
const MAX_KEYS_ASKED: usize = 128;
/// One owner's keys fit in half of this, so only a key that is asked for again and again passes it.
const MAX_VALUES_BYTES: usize = 8 << 10;
/// An answer about many players or rooms leaves out those beyond this.
const MAX_ANSWER_BYTES: usize = 1 << 20;

impl Lines<'_> {
    /// Adds the answer to a question.
    pub fn reply(&mut self, query: &Query<'_>, view: View<'_>) {
        let venue = self.venue;
        let joined =
            |channel| view.hub.seat(view.me, &place(channel, venue)).ok().map(|(it, _)| it);
        match *query {
            Query::Names(channel) => self.names(channel, joined(channel), view),
            Query::Topic(channel) => match joined(channel).map_or("", |it| &it.room.topic) {
                "" => self.answer(331, format_args!("{channel} :no topic is set")),
                topic => self.answer(332, format_args!("{channel} :{topic}")),
            },
            Query::Modes(channel) => {
                let room = joined(channel).map(|it| &it.room);
                let flags = String::from_iter(room.into_iter().flat_map(|it| &it.flags));
                let limit =
                    room.and_then(|it| it.limit).map(|it| format!("l {it}")).unwrap_or_default();
                self.answer(324, format_args!("{channel} +{flags}{limit}"));
            }
            Query::Bans(channel) => {
                for ban in joined(channel).into_iter().flat_map(|it| &it.room.bans) {
                    self.answer(367, format_args!("{channel} {ban}"));
                }
                self.answer(368, format_args!("{channel} :end of the bans"));
            }
            Query::Who(of) => {
                let lobby = joined(of);
                for who in people(of, lobby, view) {
                    let (channel, rank) = (lobby.map_or("*", |_| of), rank(seat(lobby, &who)));
                    let (nick, user, host) = (&who.nick, user(who.profile), who.host());
                    self.answer(
                        352,
                        format_args!("{channel} {user} {host} {SERVER} {nick} H{rank} :0 {nick}"),
                    );
                }
                self.answer(315, format_args!("{of} :end of the list"));
            }
            Query::WhoIs(nick) => self.who_is(nick, view),
            Query::List(pattern) => self.list(pattern, view),
            Query::Keys { of, cookie, keys } => {
                for who in people(of, joined(of), view) {
                    let own =
                        view.hub.player(who.id).ok().and_then(|it| it.chatter()).map(|it| &it.keys);
                    if let Some(values) = self.values(keys, own, Some(&who), view) {
                        self.answer(700, format_args!("{} {cookie} :{values}", who.nick));
                    }
                }
                self.answer(701, format_args!("{of} {cookie} :end of the keys"));
            }
            Query::MemberKeys { channel, of, cookie, keys } => {
                let lobby = joined(channel);
                for who in
                    members(lobby, view).filter(|it| of == "*" || it.nick.eq_ignore_ascii_case(of))
                {
                    let own = seat(lobby, &who).map(|it| &it.keys);
                    if let Some(values) = self.values(keys, own, Some(&who), view) {
                        self.answer(702, format_args!("{channel} {} {cookie} :{values}", who.nick));
                    }
                }
                self.answer(703, format_args!("{channel} {cookie} :end of the keys"));
            }
            Query::RoomKeys { channel, cookie, keys } => {
                let values = self.values(keys, joined(channel).map(|it| &it.room.keys), None, view);
                self.answer(
                    704,
                    format_args!("{channel} {cookie} :{}", values.unwrap_or_default()),
                );
            }
        }
    }

    /// Adds the members of each of the client's rooms, which it expects unasked when it stops being quiet.
    pub fn names_of_all_rooms(&mut self, view: View<'_>) {
        for lobby in view.hub.rooms_of(view.me) {
            self.names(&channel_name(&lobby.place()), Some(lobby), view);
        }
    }

    fn names(&mut self, channel: &str, lobby: Option<&Lobby>, view: View<'_>) {
        let mut names = members(lobby, view)
            .map(|it| format!("{}{}", rank(seat(lobby, &it)), it.nick))
            .peekable();
        while let Some(mut line) = names.next() {
            while let Some(name) = names.next_if(|_| line.len() < NAMES_BYTES_PER_LINE) {
                let _ = write!(line, " {name}");
            }
            self.answer(353, format_args!("= {channel} :{line}"));
        }
        self.answer(366, format_args!("{channel} :end of the names"));
    }

    fn who_is(&mut self, asked: &str, view: View<'_>) {
        if let Ok(who) = view.hub.find_nick(view.me, asked) {
            let nick = &who.nick;
            self.answer(311, format_args!("{nick} {} {} * :{nick}", user(who.profile), who.host()));
            let rooms = view.hub.rooms_of(who.id).filter(|it| it.room.is_listed());
            let rooms = Vec::from_iter(rooms.map(|it| channel_name(&it.place()).into_owned()));
            if !rooms.is_empty() {
                self.answer(319, format_args!("{nick} :{}", rooms.join(" ")));
            }
        }
        self.answer(318, format_args!("{asked} :end of the answer"));
    }

    fn list(&mut self, pattern: &str, view: View<'_>) {
        self.answer(321, "Channel :players and topic");
        let most = if pattern.len() > MAX_PATTERN_BYTES { 0 } else { MAX_ROOMS_SEARCHED };
        let (pattern, scope) = (WildMatch::new_case_insensitive(pattern), &self.venue.scope);
        let listed = view.hub.rooms().filter(|it| it.room.scope == *scope && it.room.is_listed());
        for lobby in listed.take(most) {
            let channel = channel_name(&lobby.place()).into_owned();
            if pattern.matches(&channel) && self.unsent.len() < MAX_ANSWER_BYTES {
                let topic = if lobby.is_room() { &lobby.room.topic } else { &lobby.rules.name };
                self.answer(322, format_args!("{channel} {} :{topic}", lobby.members.len()));
            }
        }
        self.answer(323, ":end of the list");
    }

    /// Returns a value for each key that is asked for, since a short list hands a game a null pointer.
    /// There are none once the answer is too long.
    fn values(
        &self,
        asked: &str,
        keys: Option<&Keys>,
        owner: Option<&Handle>,
        view: View<'_>,
    ) -> Option<String> {
        let value = |name: &str| match (owner, self.venue.dialect.rating_key()) {
            (Some(owner), _) if name.eq_ignore_ascii_case("username") => user(owner.profile),
            (Some(owner), Some(key)) if name == key.name => {
                view.hub.ratings.rating(owner.profile).min(key.max).to_string()
            }
            _ => keys.map_or("", |keys| keys.get(name)).to_owned(),
        };
        let mut names: Vec<_> = asked.split('\\').skip(1).take(MAX_KEYS_ASKED).collect();
        let wants_broadcast = names.pop_if(|last| *last == "b_*").is_some();
        let mut text = String::new();
        for name in names {
            text.push('\\');
            text.extend((text.len() < MAX_VALUES_BYTES).then(|| value(name)));
        }
        let is_wanted = |name: &&str| asked == "*" || wants_broadcast && Keys::is_broadcast(name);
        for name in keys.into_iter().flat_map(Keys::names).filter(is_wanted) {
            let _ = write!(text, r"\{name}\{}", value(name));
        }
        (self.unsent.len() < MAX_ANSWER_BYTES).then_some(text)
    }
}

fn members<'a>(lobby: Option<&'a Lobby>, view: View<'a>) -> impl Iterator<Item = Handle> {
    lobby.into_iter().flat_map(|it| &it.members).filter_map(move |&id| view.hub.handle(id).ok())
}

/// Lists the members of the `lobby` if a channel was asked about, and otherwise whoever has that nick.
fn people<'a>(
    asked: &str,
    lobby: Option<&'a Lobby>,
    view: View<'a>,
) -> impl Iterator<Item = Handle> {
    members(lobby, view).chain(view.hub.find_nick(view.me, asked))
}

fn seat<'a>(lobby: Option<&'a Lobby>, member: &Handle) -> Option<&'a Seat> {
    lobby?.room.seats.get(&member.id)
}

fn rank(seat: Option<&Seat>) -> &'static str {
    match seat {
        Some(Seat { is_operator: true, .. }) => "@",
        Some(Seat { has_voice: true, .. }) => "+",
        _ => "",
    }
}
