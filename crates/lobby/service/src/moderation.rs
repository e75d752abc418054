//! What operators do to the lobby. Times are Unix seconds.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::time::Duration;

use jiff::Timestamp;
use lobby_core::Kind;
use lobby_core::api::{LobbyId, PlayerId, ProfileId};
use store::{FOR_EVER, Standing};

use crate::error::{Error, Result};
use crate::orders::{End, Mute, Rerate, Say, SetMotd, Whom};
use crate::{Realm, Service, lock, time_until, unix_time};

/// Longer than a ban takes to reach every node.
const ARRIVALS_WATCHED_FOR: Duration = Duration::from_secs(10);
/// A hub's clock and Unix seconds round differently.
const ROUNDING: Duration = Duration::from_secs(2);

impl Realm {
    /// A moderator's line.
    pub async fn say(&self, lobby: LobbyId, text: &str) -> Result<()> {
        self.order(Say { lobby, text: text.to_owned() }).await
    }

    /// Ends the session and closes its relays. The player is told `why`, and may sign in again.
    pub async fn kick(&self, player: PlayerId, why: &str) -> Result<()> {
        self.order(End::new(Whom::Players(vec![player]), "kicked", why)).await
    }

    /// For a guest, and for the guests who sign in from their address meanwhile. 0 lifts the mute, and
    /// any other time is refused while a longer mute holds.
    pub async fn mute(&self, player: PlayerId, until: i64) -> Result<()> {
        let time = time_until(until);
        let holds_until = self.hub().players().find(|it| it.id == player).map(|it| it.muted_until);
        let left = holds_until.unwrap_or_default().saturating_sub(self.now());
        if until != 0 && left > time + ROUNDING {
            let end = unix_time().saturating_add_unsigned((left + ROUNDING).as_secs());
            return Err(outlasted("mute", end, ""));
        }
        self.order(Mute { whom: Whom::Players(vec![player]), time }).await
    }

    async fn rerate(&self, profiles: Vec<ProfileId>) -> Result<()> {
        self.order(Rerate { profiles }).await?;
        Ok(self.refresh_ratings().await?)
    }
}

impl Service {
    /// Stores it, to win over the title's own from now on.
    pub async fn set_motd(&self, realm: &Realm, motd: &str) -> Result<()> {
        let motd = realm.title.text.fit(motd);
        realm.title.text.check_motd(&motd)?;
        let _saving = realm.saving.lock().await;
        self.store.put_value(&realm.motd_key(), motd.as_bytes()).await?;
        realm.order(SetMotd { motd }).await
    }

    /// Counts or voids a match. Every rating follows at once. False if it stood so already. With `was`,
    /// it is refused if somebody has ruled otherwise since.
    pub async fn set_standing(
        &self,
        realm: &Realm,
        id: i64,
        standing: Standing,
        was: Option<Standing>,
    ) -> Result<bool> {
        let profiles = self.store.profiles_in_match(id).await?;
        let has_changed = self.store.set_standing(&realm.title.id, id, standing, was).await?;
        // Also without a change, since an earlier try may have got no further than the store.
        realm.rerate(profiles).await.map(|()| has_changed)
    }

    /// Ends the sessions of guests. Players with profiles answer for themselves.
    pub async fn drop_addresses(&self, is_banned: impl Fn(IpAddr) -> bool) -> Result<()> {
        for realm in &self.realms {
            realm.catch_up().await;
            let guests: Vec<_> = (realm.hub().players())
                .filter(|it| it.profile.is_none() && is_banned(it.address))
                .map(|it| (it.id, it.address))
                .collect();
            let mut by_reason = BTreeMap::<_, Vec<_>>::new();
            for (guest, address) in guests {
                by_reason
                    .entry((self.address_ban)(address).unwrap_or_default())
                    .or_default()
                    .push(guest);
            }
            for (reason, guests) in by_reason {
                realm
                    .order(End::new(Whom::Players(guests), "banned", &address_notice(&reason)))
                    .await?;
            }
        }
        Ok(())
    }

    /// For guests and new profiles only: a whole campus may share the address of one abuser.
    pub(crate) fn admit_address(&self, address: IpAddr) -> Result<()> {
        match (self.address_ban)(address) {
            Some(reason) => Err(Kind::Forbidden.because("banned", address_notice(&reason)).into()),
            None => Ok(()),
        }
    }

    /// Notes a guest's address for [`Service::drop_banned_arrivals`].
    pub(crate) fn note_arrival(&self, address: IpAddr) {
        lock(&self.arrivals).push((self.uptime(), address));
    }

    pub(crate) async fn drop_banned_arrivals(&self) -> Result<()> {
        let mut banned: BTreeSet<_> = {
            let mut arrivals = lock(&self.arrivals);
            arrivals.retain(|&(at, _)| self.uptime() < at + ARRIVALS_WATCHED_FOR);
            arrivals.iter().map(|&(_, address)| address).collect()
        };
        banned.retain(|&address| (self.address_ban)(address).is_some());
        if banned.is_empty() {
            return Ok(());
        }
        self.drop_addresses(|address| banned.contains(&address)).await
    }

    /// Other relays outlive their sessions, so that a game goes on without the lobby.
    pub(crate) fn close_relays_of_the_expelled(&self) {
        let expelled = |token| {
            let ending =
                self.realms.iter().find_map(|realm| realm.hub().authenticate(token)?.err());
            ending.is_some_and(|why| matches!(why.code, "kicked" | "banned"))
        };
        self.relays.close(expelled);
    }

    /// In every title but `spared`.
    pub(crate) async fn end_sessions(
        &self,
        profile: ProfileId,
        spared: Option<&Realm>,
        code: &str,
        why: &str,
    ) -> Result<()> {
        for realm in &self.realms {
            if spared.is_none_or(|it| it.title.id != realm.title.id) {
                realm.order(End::new(Whom::Profile(profile), code, why)).await?;
            }
        }
        Ok(())
    }
}

pub(crate) fn ban_notice(until: i64, reason: &str) -> String {
    let end = date(until).map(|end| format!(" (until {end})")).unwrap_or_default();
    format!("this profile is banned{}{end}", because(reason))
}

fn address_notice(reason: &str) -> String {
    format!("your address is banned, except for profiles that exist already{}", because(reason))
}

fn because(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(": {reason}") }
}

/// `None` for what has no end.
fn date(end: i64) -> Option<String> {
    let end = Timestamp::from_second(end).ok().filter(|_| end < FOR_EVER)?;
    Some(end.strftime("%F %R UTC").to_string())
}

pub(crate) fn outlasted(what: &str, end: i64, reason: &str) -> Error {
    let span = date(end).map_or("for ever".into(), |end| format!("until {end}"));
    let why =
        format!("a longer {what} holds {span}{}. To shorten it, lift it first", because(reason));
    Kind::Conflict.because("longer_holds", why).into()
}
