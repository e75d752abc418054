use std::collections::HashMap;
use std::time::Duration;

pub use lobby_core::api::*;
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

#[track_caller]
pub fn code<T: std::fmt::Debug>(outcome: lobby_core::Result<T>) -> &'static str {
    outcome.unwrap_err().code
}

impl World {
    pub fn new() -> Self {
        Self::of(Title::thug())
    }

    pub fn of(title: Title) -> Self {
        Self { hub: Hub::new(title), now: Duration::ZERO, keys: 0, clients: HashMap::new() }
    }

    pub fn key(&mut self) -> Key {
        self.keys += 1;
        Key(self.keys.to_be_bytes())
    }

    /// Everybody is at one address.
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
        self.hub.join_lobby(id, 1).unwrap();
        id
    }

    pub fn host(&mut self, host: PlayerId, changes: Value) -> lobby_core::Result<GameId> {
        let mut report = json!({"name": "Session", "mode": "nettrickattack", "level": "load_nj", "max_players": 4});
        report.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.hub.report_game(host, parse(report), self.now)
    }

    pub fn register(&mut self, player: PlayerId, seen: &str) {
        assert!(self.hub.register(self.clients[&player].0, seen.parse().unwrap(), 5150));
    }

    /// Returns the addresses that the joiner is told.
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
        self.hub.begin_poll(player, *after, self.now).unwrap();
        let Events { events, next } =
            serde_json::from_str(&self.hub.take_events(player, self.now).unwrap()).unwrap();
        *after = next;
        events
    }

    pub fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.hub.expire(self.now);
    }
}
