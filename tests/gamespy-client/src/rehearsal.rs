//! Chat and presence without sockets or a store: clients' bytes go through the server's translation to
//! a bare hub, and back. Whatever a client is sent must pass its checks, or this panics.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Wake, Waker};
use std::time::Duration;

use lobby_core::api::PlayerId;
use lobby_core::dialect::{Dialect, Plain};
use lobby_core::hub::{Activity, Chatter, Guise, Hub, Mail, Newcomer, Profile};
use lobby_core::nat::Key;
use lobby_core::room::Act;
use lobby_gamespy::chat::{Lines, Listener, Nick, Request, View};
use lobby_gamespy::games::Games;
use lobby_gamespy::presence::{self as buddies, BuddyList, Sight};
use lobby_gamespy::venues::{Venue, Venues, shared_title};
use lobby_gamespy::wire::chat::take_line;
use lobby_gamespy::wire::presence::{Fields, decode};

use crate::{chat, cut_at, presence};

/// One title's hub, and its clients.
#[derive(Debug)]
pub struct Rehearsal {
    /// The hub, into which a test may put players of ported games too.
    pub hub: Hub,
    /// Where the clients are.
    pub venue: Venue,
    /// The time by the hub's clock.
    pub now: Duration,
    /// Whether locations may give away addresses.
    pub shows_addresses: bool,
    venues: Venues,
    clients: BTreeMap<PlayerId, Client>,
}

#[derive(Debug, Default)]
struct Client {
    token: u128,
    cursor: u64,
    unsent: Vec<u8>,
    listener: Listener,
    list: BuddyList,
}

#[derive(Default)]
struct Alarm(AtomicBool);

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Relaxed);
    }
}

impl Rehearsal {
    /// Opens the venue of a built-in game, with nobody in it.
    pub fn of(game: &str) -> Self {
        let titles: [(_, &dyn Dialect); 2] =
            [(lobby_thug::title(), &lobby_thug::Underground), (shared_title(), &Plain)];
        let venues = Venues::new(Arc::new(Games::built_in()), titles);
        let venue = venues.named(game).expect("the game is built in");
        let hub = Hub::new((*venue.title).clone());
        Self {
            hub,
            venue,
            now: Duration::ZERO,
            shows_addresses: false,
            venues,
            clients: BTreeMap::new(),
        }
    }

    /// Signs on to chat, as a guest if the `profile` is 0. There is nobody if the nick is refused.
    pub fn chatter(&mut self, nick: &str, profile: u32) -> Option<PlayerId> {
        let Nick { nick, name } = Nick::new(nick, &self.venue)?;
        let chatter = Chatter { scope: self.venue.scope.clone(), nick, ..Chatter::default() };
        self.sign_in(&name, profile, &[], Some(Guise::Chatter(chatter)))
    }

    /// Logs in to presence with the SDK of 2008, and with these profiles as buddies.
    pub fn buddy(&mut self, profile: u32, homies: &[u32]) -> PlayerId {
        let activity = Activity { scope: self.venue.scope.clone(), code: 1, ..Activity::default() };
        let me = self
            .sign_in("Buddy", profile, homies, Some(Guise::Buddy(activity)))
            .expect("there is room");
        let sight =
            Sight { hub: &self.hub, me, venue: &self.venue, shows_addresses: self.shows_addresses };
        let client = self.clients.get_mut(&me).expect("it has just signed in");
        client.list = BuddyList::open(11, 0, &[], sight, &mut client.unsent);
        me
    }

    /// Signs in a player, whose game is ported if they have no `guise`.
    pub fn sign_in(
        &mut self,
        name: &str,
        profile: u32,
        homies: &[u32],
        guise: Option<Guise>,
    ) -> Option<PlayerId> {
        let token = self.clients.len() as u128 + 1;
        let homies = homies.iter().map(|&id| (id, String::new())).collect();
        let profile = (profile != 0).then(|| Profile { id: profile, homies, ..Profile::default() });
        let key = Key(token.to_be_bytes());
        let id = self
            .hub
            .sign_in(Newcomer { profile, guise, ..Newcomer::guest(name, key, key) }, self.now)
            .ok()?;
        self.clients.insert(id, Client { token, ..Client::default() });
        Some(id)
    }

    /// Takes a chatter's bytes, and returns the lines that they have been sent since they last looked.
    pub fn chat(&mut self, me: PlayerId, bytes: impl AsRef<[u8]>) -> Vec<String> {
        self.answer_lines(me, bytes.as_ref());
        self.take(me, b"\r\n", chat::check)
    }

    /// Takes a chatter's bytes, and drops what they have been sent.
    pub fn chat_unchecked(&mut self, me: PlayerId, bytes: impl AsRef<[u8]>) {
        self.answer_lines(me, bytes.as_ref());
        self.take(me, b"\r\n", |_| Ok(()));
    }

    /// Lets a client's connection wait. The result tells whether the hub has woken it since.
    pub fn doze(&mut self, me: PlayerId) -> impl Fn() -> bool + use<> {
        let (client, alarm) = (&self.clients[&me], Arc::new(Alarm::default()));
        let (token, waker) = (Key(client.token.to_be_bytes()), Waker::from(Arc::clone(&alarm)));
        let client = self.clients.entry(me).or_default();
        let mail = self.hub.collect_mail(me, token, &mut client.cursor, Some(&waker));
        let mut lines = Lines { unsent: &mut client.unsent, venue: &self.venue, nick: "*" };
        let view = View { hub: &self.hub, me };
        mail.iter().flatten().for_each(|letter| lines.hear(letter, view, client.listener));
        move || alarm.0.load(Relaxed)
    }

    /// Takes a buddy's bytes, and returns the messages that they have been sent since they last looked.
    /// A message or a request goes straight to its recipient, as if it had come out of the store.
    pub fn presence(&mut self, me: PlayerId, bytes: impl AsRef<[u8]>) -> Vec<String> {
        let mut unread = [bytes.as_ref(), br"\final\"].concat();
        while let Ok(Some(fields)) = Fields::take(&mut unread) {
            if let Ok(request) = buddies::Request::read(&fields) {
                self.carry_out(me, request);
            }
        }
        self.with_list(me, |_, _, _| {});
        self.take(me, br"\final\", presence::check)
    }

    fn answer_lines(&mut self, me: PlayerId, bytes: &[u8]) {
        let (mut unread, title) = ([bytes, b"\r\n"].concat(), Arc::clone(&self.venue.title));
        while let Ok(Some(line)) = take_line(&mut unread) {
            self.answer_line(me, &title.text.decode(&line));
        }
        self.tell(me, |_, _| {});
    }

    fn answer_line(&mut self, me: PlayerId, line: &str) {
        match Request::read(line, &self.venue) {
            Request::Act(acts) => acts.into_iter().for_each(|act| self.act(me, act)),
            Request::Join(channels) => {
                for (channel, password) in channels {
                    match Request::entry(channel, password, &self.venue, &self.venues) {
                        Ok(entry) => self.act(me, entry),
                        Err(why) => self.tell(me, |lines, _| lines.refuse_entry(channel, "", why)),
                    }
                }
            }
            Request::Nick(wanted) => {
                let mut act = None;
                self.tell(me, |lines, _| act = lines.renaming(wanted));
                act.into_iter().for_each(|act| self.act(me, act));
            }
            Request::Ask(query) => self.tell(me, |lines, view| lines.reply(&query, view)),
            Request::Quiet(is_quiet) => {
                self.tell(me, |lines, view| {
                    if !is_quiet {
                        lines.names_of_all_rooms(view)
                    }
                });
                self.clients.entry(me).or_default().listener.is_quiet = is_quiet;
            }
            other => {
                self.tell(me, |lines, _| lines.answer_anybody(&other, [203, 0, 113, 7].into()))
            }
        }
    }

    fn act(&mut self, me: PlayerId, act: Act) {
        let rating = self.hub.ratings.rating(self.hub.player(me).ok().and_then(|it| it.profile));
        let outcome = self.hub.act(me, act.clone(), rating, self.now);
        self.tell(me, |lines, view| lines.acted(&act, outcome, view));
    }

    fn tell(&mut self, me: PlayerId, answer: impl FnOnce(&mut Lines<'_>, View<'_>)) {
        let (mail, Ok(handle)) = (self.mail(me), self.hub.handle(me)) else { return };
        let (client, view) = (self.clients.entry(me).or_default(), View { hub: &self.hub, me });
        let mut lines =
            Lines { unsent: &mut client.unsent, venue: &self.venue, nick: &handle.nick };
        mail.iter().for_each(|letter| lines.hear(letter, view, client.listener));
        answer(&mut lines, view);
    }

    fn carry_out(&mut self, me: PlayerId, request: buddies::Request) {
        let (from, scope) = (
            self.hub.player(me).ok().and_then(|it| it.profile).unwrap_or(0),
            self.venue.scope.clone(),
        );
        let (to, reply) = match request {
            buddies::Request::Message { to, text } => {
                (to, BuddyList::message(from, 1, &text, &self.venue))
            }
            buddies::Request::AddBuddy { profile, reason } => {
                (profile, BuddyList::request(from, 1, &reason, &self.venue))
            }
            buddies::Request::Status { code, text, location } => {
                return drop(self.hub.set_activity(
                    me,
                    Activity { scope, code, text, location },
                    self.now,
                ));
            }
            buddies::Request::Signal { to, signal } => {
                return drop(self.hub.signal(me, to, signal, self.now));
            }
            buddies::Request::Quiet(bits) => {
                return self
                    .with_list(me, |list, sight, unsent| list.set_quiet(bits, sight, unsent));
            }
            _ => return,
        };
        if let Some(recipient) = self.hub.player_of(to) {
            self.with_list(recipient, |_, _, unsent| reply.send(unsent));
        }
    }

    fn with_list(
        &mut self,
        me: PlayerId,
        more: impl FnOnce(&mut BuddyList, Sight<'_>, &mut Vec<u8>),
    ) {
        let mail = self.mail(me);
        let sight =
            Sight { hub: &self.hub, me, venue: &self.venue, shows_addresses: self.shows_addresses };
        let Client { list, unsent, .. } = self.clients.entry(me).or_default();
        mail.iter().for_each(|letter| list.hear(&letter.event, sight, unsent));
        more(list, sight, unsent);
    }

    fn mail(&mut self, me: PlayerId) -> Mail {
        let Client { token, cursor, .. } = self.clients.entry(me).or_default();
        self.hub.collect_mail(me, Key(token.to_be_bytes()), cursor, None).unwrap_or_default()
    }

    fn take(
        &mut self,
        me: PlayerId,
        end: &[u8],
        check: fn(&str) -> anyhow::Result<()>,
    ) -> Vec<String> {
        let unsent = &mut self.clients.entry(me).or_default().unsent;
        let all = Vec::from_iter(std::iter::from_fn(|| cut_at(unsent, end)).map(|it| decode(&it)));
        all.iter().for_each(|it| check(it).expect("the client can take it"));
        assert!(unsent.is_empty(), "a part has no end: {}", unsent.escape_ascii());
        all
    }
}
