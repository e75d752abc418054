//! What the player of an unpatched game does in a title: signing in, ranked matches and stored data.

use std::collections::BTreeMap;

use lobby_core::Kind;
use lobby_core::api::{ProfileId, Results, Score, StartMatch, Verdict};
use lobby_core::hub::{Activity, Chatter, Finish, Guise, Hub};
use lobby_core::nat::Key;
use serde_json::Value;
use store::{GameRecord, RecordKey};

use super::{GameAccounts, Proven};
use crate::commands::Rename;
use crate::error::{Error, Result};
use crate::events::Connection;
use crate::service::Peer;
use crate::time::unix_time;

/// The most that one record holds.
pub const MAX_RECORD_BYTES: usize = 16 << 10;
const MAX_RECORDS_PER_GAME: u32 = 64;
/// A server may know thousands of games, and a game's name is only a claim.
const MAX_RECORDS: u32 = 128;

/// One player's part in a match, whose proof of their password the host has passed on.
#[derive(Debug)]
pub struct ProvenScore {
    /// Whose proof it was.
    pub proven: Proven,
    /// Their name by the host's word, which counts only if they have never given one themselves.
    pub name: String,
    /// A number for each of the title's measures.
    pub points: BTreeMap<String, Value>,
}

impl GameAccounts {
    /// Signs a profile in to a title for its friends. Whoever was signed in so before is signed out.
    pub async fn sign_in_buddy(
        &self,
        peer: Peer,
        title: &str,
        proven: &Proven,
        activity: Activity,
    ) -> Result<Connection> {
        let (position, profile) = (self.service.position_of(title)?, &proven.profile);
        let name = self.stored_name(title, profile.id).await?;
        let name = self.service.titles[position]
            .rules
            .text
            .mend_name(name.as_ref().unwrap_or(&profile.nick));
        self.service.connect(peer, position, &name, Some(profile.id), Guise::Buddy(activity)).await
    }

    /// Signs a player in to a title's chat. Without a `proven` profile they have the `claimed` one, if
    /// that is signed in as a buddy from the same address. Otherwise they are a guest.
    pub async fn sign_in_chatter(
        &self,
        peer: Peer,
        title: &str,
        (name, chatter): (&str, Chatter),
        proven: Option<&Proven>,
        claimed: ProfileId,
    ) -> Result<Connection> {
        let position = self.service.position_of(title)?;
        // A game whose product is unknown has its buddies in the shared title, and its chat in its own.
        let is_here =
            |hub: &Hub| hub.buddy(claimed).filter(|(_, it)| it.address == peer.address).map(drop);
        let profile = match proven {
            Some(proven) => Some(proven.profile.id),
            None if claimed == 0 => None,
            None => self.service.find(is_here).await?.map(|_| claimed),
        };
        self.service.connect(peer, position, name, profile, Guise::Chatter(chatter)).await
    }

    /// Rates a match, under the rules of a ported game's. Only those count who are signed in to the
    /// title as buddies, since a host can use a proof again. A match's `id` counts once.
    pub async fn report_match(
        &self,
        title: &str,
        id: Key,
        (start, cheats): (StartMatch, bool),
        scores: Vec<ProvenScore>,
    ) -> Result<Verdict> {
        let (title, store) = (self.service.title(title)?, &self.service.store);
        let (text, mut players) = (&title.rules.text, Vec::new());
        title.freshen().await;
        for ProvenScore { proven: Proven { profile, .. }, name, points } in scores {
            let Some(player_id) = title.hub().buddy(profile.id).map(|(id, _)| id) else { continue };
            if !name.is_empty() && self.stored_name(&title.rules.id, profile.id).await?.is_none() {
                let name = text.mend_name(&name);
                store.put_profile_name(profile.id, &title.rules.id, &name).await?;
                title.execute(Rename { profile: profile.id, name }).await?;
            }
            players.push(Score { player_id, points });
        }
        let start = StartMatch { mode: text.mend_label(&start.mode), ..start };
        let finish = title.hub().judge_proven(&start, &Results { cheats, players })?;
        match finish {
            Finish::Decided(verdict) => Ok(verdict),
            Finish::Eligible(report) => self.service.rate(title, id, report).await,
        }
    }

    /// Reads a record. Whether the reader may see it is for the wire to know.
    pub async fn record(&self, key: &RecordKey) -> Result<GameRecord> {
        Ok(self.service.store.game_record(key).await?)
    }

    /// Stores what `change` makes of a record, and returns the time of that. The wire has seen to it
    /// that the record's profile is proven.
    pub async fn change_record(
        &self,
        key: &RecordKey,
        change: impl FnOnce(Vec<u8>) -> Vec<u8>,
    ) -> Result<i64> {
        let within_limits = |before, [in_game, in_all]: [u32; 2]| {
            let data = change(before);
            let why = if data.len() > MAX_RECORD_BYTES {
                format!("a record has at most {MAX_RECORD_BYTES} bytes")
            } else if in_game >= MAX_RECORDS_PER_GAME || in_all >= MAX_RECORDS {
                format!(
                    "a profile has at most {MAX_RECORDS_PER_GAME} records in a game, and {MAX_RECORDS} in all"
                )
            } else {
                return Ok(data);
            };
            Kind::Invalid.refuse::<_, Error>("too_long", why)
        };
        self.service.store.change_game_record(key, unix_time(), within_limits).await
    }
}
