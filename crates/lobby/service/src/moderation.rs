//! What operators do to a title, and how address bans reach the lobby. Times are Unix seconds.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::time::Duration;

use lobby_core::Kind;
use lobby_core::api::{LobbyId, PlayerId, ProfileId};
use lobby_core::hub::{Author, Ending};
use store::Standing;
use tracing::warn;

use crate::commands::{Mute, Rerate, Say, SetMotd, SignOut, UnmuteGuests, Whom};
use crate::error::Result;
use crate::sanctions::{because, outlasted};
use crate::served::ServedTitle;
use crate::service::Service;
use crate::time::{time_until, unix_time};

/// This is longer than a ban takes to reach every node.
const ARRIVALS_WATCHED_FOR: Duration = Duration::from_secs(10);
/// A hub's clock and Unix seconds round differently.
const ROUNDING: Duration = Duration::from_secs(2);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

impl ServedTitle {
    /// Says a line as the moderator.
    pub async fn say(&self, lobby: LobbyId, text: &str) -> Result<()> {
        self.execute(Say { lobby, text: text.to_owned() }).await
    }

    /// Signs a player out and closes their relays. They are told `why`, and may sign in again.
    pub async fn kick(&self, player: PlayerId, why: &str) -> Result<()> {
        let profile = self.hub().player(player).ok().and_then(|it| it.profile);
        let whom = profile.map_or(Whom::Players(vec![player]), Whom::Profile);
        self.execute(SignOut { whom, code: Ending::Kicked, why: why.to_owned() }).await
    }

    /// Mutes a guest, and the guests who sign in from their address meanwhile. 0 lifts the mute, and
    /// any other time is refused while a longer mute holds.
    pub async fn mute(&self, player: PlayerId, until: i64) -> Result<()> {
        let time = time_until(until);
        let left = self.muted_until(player).saturating_sub(self.now());
        if until != 0 && left > time + ROUNDING {
            let end = unix_time().saturating_add_unsigned((left + ROUNDING).as_secs());
            return Err(outlasted("mute", end, ""));
        }
        self.execute(Mute { whom: Whom::Players(vec![player]), time }).await
    }

    fn muted_until(&self, guest: PlayerId) -> Duration {
        let hub = self.hub();
        match (hub.player(guest), hub.identify(guest)) {
            (Ok(present), _) => present.muted_until,
            (_, Some((_, Author::Guest { home, .. }))) => {
                hub.guest_mutes().get(&home).map_or(Duration::ZERO, |mute| mute.until)
            }
            _ => Duration::ZERO,
        }
    }

    /// Lifts the mutes of all guests from a neighbourhood, whether they are signed in or not.
    pub async fn unmute_guests(&self, home: IpAddr) -> Result<()> {
        self.execute(UnmuteGuests { home }).await
    }

    /// Stores a message of the day, which wins over the title's own from now on. It may be empty.
    pub async fn set_motd(&self, motd: &str) -> Result<()> {
        let motd = self.rules.text.fit(motd);
        if !motd.is_empty() {
            self.rules.text.check_motd(&motd)?;
        }
        let _saving = self.saving.lock().await;
        self.store.put_value(&self.motd_key(), motd.as_bytes()).await?;
        self.execute(SetMotd { motd }).await
    }

    /// Counts or voids a match, and returns false if it stood so already. Every rating follows at once.
    /// With `was`, it is refused if somebody has ruled otherwise since.
    pub async fn set_standing(
        &self,
        id: i64,
        standing: Standing,
        was: Option<Standing>,
    ) -> Result<bool> {
        let profiles = self.store.profiles_in_match(id).await?;
        let has_changed = self.store.set_standing(&self.rules.id, id, standing, was).await?;
        // This is needed without a change too, since an earlier try may have stopped at the store.
        self.execute(Rerate { profiles }).await?;
        self.refresh_ratings().await?;
        Ok(has_changed)
    }

    pub(crate) async fn sign_out_profile(
        &self,
        profile: ProfileId,
        code: Ending,
        why: &str,
    ) -> Result<()> {
        self.execute(SignOut { whom: Whom::Profile(profile), code, why: why.to_owned() }).await
    }
}

impl Service {
    /// Signs out the guests whose addresses a new ban `covers`. Players with profiles answer for
    /// themselves. It keeps trying while a cluster's database is away.
    pub async fn enforce_ban(&self, covers: impl Fn(IpAddr) -> bool) {
        while self.drop_banned(&covers).await.is_err() {
            tokio::time::sleep(RETRY_INTERVAL).await;
        }
    }

    /// Refuses a banned address. Existing profiles are spared this, since a whole campus may share the
    /// address of one abuser.
    pub(crate) fn admit_address(&self, address: IpAddr) -> Result<()> {
        self.address_notice(address).map_or(Ok(()), |why| Kind::Forbidden.refuse("banned", why))
    }

    /// A ban takes a moment to reach this node, and a guest may sign in here meanwhile.
    pub(crate) async fn drop_banned_arrivals(&self) {
        self.arrivals.lock().retain(|(at, _)| at.elapsed() < ARRIVALS_WATCHED_FOR);
        let mut banned = BTreeSet::from_iter(self.arrivals.lock().iter().map(|&(_, it)| it));
        banned.retain(|&address| self.node.ban_reason(address).is_some());
        if !banned.is_empty()
            && let Err(error) = self.drop_banned(|address| banned.contains(&address)).await
        {
            warn!("cannot drop a banned guest yet: {error}");
        }
    }

    async fn drop_banned(&self, covers: impl Fn(IpAddr) -> bool) -> Result<()> {
        for title in &self.titles {
            title.catch_up().await;
            let guests: Vec<_> = {
                let hub = title.hub();
                let guests =
                    hub.players().filter(|(_, it)| it.profile.is_none() && covers(it.address));
                guests.map(|(id, it)| (it.address, id)).collect()
            };
            // The node is asked about each address, since the ban may have been lifted by now.
            let mut by_notice = BTreeMap::<_, Vec<_>>::new();
            for (address, guest) in guests {
                let Some(notice) = self.address_notice(address) else { continue };
                by_notice.entry(notice).or_default().push(guest);
            }
            for (why, guests) in by_notice {
                title
                    .execute(SignOut { whom: Whom::Players(guests), code: Ending::Banned, why })
                    .await?;
            }
        }
        Ok(())
    }

    fn address_notice(&self, address: IpAddr) -> Option<String> {
        let reason = because(&self.node.ban_reason(address)?);
        Some(format!("your address is banned, except for profiles that exist already{reason}"))
    }
}
