use std::collections::HashMap;
use std::time::Duration;

pub use lobby_core::api::*;
pub use lobby_core::event::Event;
pub use lobby_core::hub::Ending;
use lobby_core::hub::{Hub, Newcomer, Profile};
pub use lobby_core::nat::Key;
pub use lobby_core::title::Title;
pub use serde_json::{Value, json};

pub struct World {
    pub hub: Hub,
    pub now: Duration,
    keys: u128,
    /// Each player's token, which is their NAT key too, and their cursor.
    pub clients: HashMap<PlayerId, (Key, u64)>,
}

pub fn parse<T: serde::de::DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

pub fn title(file: &str) -> Result<Title, String> {
    Title::parse(file, &lobby_thug::MEASURES).map_err(|error| error.to_string())
}

/// Returns the events after a cursor, with a `Resync` for a gap, and the next cursor.
pub fn read(hub: &mut Hub, player: PlayerId, after: u64) -> (Vec<Event>, u64) {
    hub.begin_wait(player, after).unwrap();
    let unread = hub.unread(player, after).unwrap();
    let resync = unread.has_gap.then_some(Event::Resync);
    (resync.into_iter().chain(unread.letters.map(|it| it.event.clone())).collect(), unread.next)
}

#[track_caller]
pub fn code<T: std::fmt::Debug>(outcome: lobby_core::Result<T>) -> &'static str {
    outcome.unwrap_err().code
}

impl World {
    pub fn new() -> Self {
        Self::of(lobby_thug::title())
    }

    pub fn of(title: Title) -> Self {
        Self { hub: Hub::new(title), now: Duration::ZERO, keys: 0, clients: HashMap::new() }
    }

    pub fn key(&mut self) -> Key {
        self.keys += 1;
        Key(self.keys.to_be_bytes())
    }

    /// Signs a player in. Everybody is at one address.
    pub fn sign_in(
        &mut self,
        name: &str,
        profile: Option<ProfileId>,
    ) -> lobby_core::Result<PlayerId> {
        let key = self.key();
        let profile = profile.map(|id| Profile {
            id,
            homies: Default::default(),
            muted_until: Duration::ZERO,
        });
        let newcomer = Newcomer {
            profile,
            neighbourhood: Some([203, 0, 113, 1].into()),
            ..Newcomer::guest(name, key, key)
        };
        let id = self.hub.sign_in(newcomer, self.now)?;
        self.clients.insert(id, (key, 0));
        Ok(id)
    }

    pub fn member(&mut self, name: &str, profile: Option<ProfileId>) -> PlayerId {
        let id = self.sign_in(name, profile).unwrap();
        self.enter(id, 1).unwrap();
        id
    }

    /// Enters a lobby with the player's own rating, and leaves any other.
    pub fn enter(&mut self, player: PlayerId, lobby: LobbyId) -> lobby_core::Result<Vec<Player>> {
        let rating = self.hub.ratings.rating(self.hub.player(player)?.profile);
        self.hub.enter_lobby(player, lobby, rating)
    }

    pub fn host(&mut self, host: PlayerId, changes: Value) -> lobby_core::Result<GameId> {
        let mut report = json!({"name": "Session", "mode": "nettrickattack", "level": "load_nj", "max_players": 4});
        report.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.hub.report_game(host, parse(report), self.now)
    }

    pub fn register(&mut self, player: PlayerId, seen: &str) {
        assert!(self.hub.register(self.clients[&player].0, seen.parse().unwrap(), 5150));
    }

    /// Joins a game, and returns the addresses that the joiner is told.
    pub fn join(
        &mut self,
        player: PlayerId,
        game: GameId,
        request: Value,
    ) -> lobby_core::Result<Vec<String>> {
        let meeting = self.hub.plan_join(player, game, &parse(request), self.now)?;
        let nonce = self.key();
        Ok(self.hub.introduce(&meeting, nonce, Some(50000))?.addresses)
    }

    pub fn poll(&mut self, player: PlayerId) -> Vec<Event> {
        let after = &mut self.clients.get_mut(&player).unwrap().1;
        let (events, next) = read(&mut self.hub, player, *after);
        self.hub.note_reading(player, *after, self.now);
        *after = next;
        events
    }

    pub fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.hub.expire(self.now);
    }
}
