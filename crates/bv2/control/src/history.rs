//! The history of matches, and the expiry of the addresses in it and in the audit log.

mod demos;
mod recording;

use std::time::Duration;

use bv2_host::unix_time;
use bv2_wire::{GameType, Team};
use store::Store;
use tracing::warn;

use crate::Control;

/// The game types' names in the store and in the API, in the order of their codes.
pub const GAME_TYPE_KEYS: [&str; 4] = ["dm", "tdm", "ctf", "champion"];

/// A replay that a stop, an outage or a node's death has cut short is taken up this soon.
const REPLAY_INTERVAL: Duration = Duration::from_secs(60);
const EXPIRY_INTERVAL: Duration = Duration::from_secs(3600);
const SECONDS_PER_DAY: i64 = 86_400;

/// Seconds since 1970, as the store counts them.
pub fn now() -> i64 {
    unix_time().cast_signed()
}

/// A game type's name in the store and in the API.
pub fn game_type_key(game_type: GameType) -> &'static str {
    GAME_TYPE_KEYS[game_type as usize]
}

/// The game type that has this name in the store and in the API.
pub fn game_type_of(key: &str) -> Option<GameType> {
    GameType::ALL.into_iter().find(|&game_type| game_type_key(game_type) == key)
}

/// A team's name in the store and in the API.
pub fn team_key(team: Team) -> &'static str {
    match team {
        Team::Spectator => "spectator",
        Team::Blue => "blue",
        Team::Red => "red",
    }
}

impl Control {
    /// Starts to rate again whatever matches a ruling has left out of date.
    pub fn resume_replays(&self) {
        self.spawn(finish_replays(self.store.clone()));
    }
}

async fn finish_replays(store: Store) {
    if let Err(error) = store.finish_replays().await {
        warn!("cannot bring the ladder up to date yet: {error}");
    }
}

/// Finishes the replays of the ladder that no node is working on any more.
pub(crate) async fn replay_for_ever(store: Store) {
    loop {
        if store.is_replaying().await.unwrap_or(false) {
            finish_replays(store.clone()).await;
        }
        tokio::time::sleep(REPLAY_INTERVAL).await;
    }
}

pub(crate) async fn expire_for_ever(store: Store, keep_addresses_days: u32) {
    loop {
        if let Err(error) =
            store.expire(now(), now() - i64::from(keep_addresses_days) * SECONDS_PER_DAY).await
        {
            warn!("cannot erase old addresses and expired bans yet: {error}");
        }
        tokio::time::sleep(EXPIRY_INTERVAL).await;
    }
}
