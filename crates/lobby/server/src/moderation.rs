//! What operators do to the lobby. Times are Unix seconds.

use std::net::IpAddr;

use lobby_core::api::{LobbyId, PlayerId, ProfileId};
use store::{FOR_EVER, Standing};

use crate::error::Result;
use crate::orders::{End, Mute, Recount, Say, SetMotd, Whom};
use crate::{Realm, Service, time_until, unix_time};

pub(crate) const ADDRESS_BANNED: &str =
    "your address is banned, except for profiles that exist already";

impl Realm {
    /// A moderator's line.
    pub async fn say(&self, lobby: LobbyId, text: &str) -> Result<()> {
        self.order(Say { lobby, text: text.to_owned() }).await
    }

    /// Ends the session and closes its relays. The player is told `why`, and may sign in again.
    pub async fn kick(&self, player: PlayerId, why: &str) -> Result<()> {
        self.order(End::new(Whom::Players(vec![player]), "kicked", why)).await
    }

    /// For this session alone, which is all that a guest has.
    pub async fn mute(&self, player: PlayerId, until: i64) -> Result<()> {
        self.order(Mute { whom: Whom::Players(vec![player]), time: time_until(until) }).await
    }

    async fn recount_everywhere(&self) -> Result<()> {
        self.order(Recount {}).await?;
        Ok(self.refresh_ratings().await?)
    }
}

impl Service {
    /// Stores it, to win over the title's own from now on.
    pub async fn set_motd(&self, realm: &Realm, motd: &str) -> Result<()> {
        realm.title.text.check_motd(motd)?;
        let _saving = realm.saving.lock().await;
        self.store.put_value(&realm.motd_key(), motd.as_bytes()).await?;
        realm.order(SetMotd { motd: motd.to_owned() }).await
    }

    /// Counts or voids a match. Every rating follows at once.
    pub async fn set_standing(&self, realm: &Realm, id: i64, standing: Standing) -> Result<()> {
        self.store.set_standing(&realm.title.id, id, standing).await?;
        realm.recount_everywhere().await
    }

    /// In every title. A time in the past lifts the mute.
    pub async fn mute(&self, profile: ProfileId, until: i64) -> Result<()> {
        self.store.mute_profile(profile, until).await?;
        for realm in &self.realms {
            realm.order(Mute { whom: Whom::Profile(profile), time: time_until(until) }).await?;
        }
        Ok(())
    }

    /// A ban for ever also takes the profile's scores out of every rating and list.
    pub async fn ban(&self, profile: ProfileId, until: i64, reason: &str) -> Result<()> {
        let before = self.store.profile(profile).await?.banned_until;
        self.store.ban_profile(profile, until, reason).await?;
        if until > unix_time() {
            self.end_sessions(profile, None, "banned", &ban_notice(reason)).await?;
        }
        if (before == FOR_EVER) != (until == FOR_EVER) {
            for realm in &self.realms {
                realm.recount_everywhere().await?;
            }
        }
        Ok(())
    }

    /// Scores that a ban for ever took out count again.
    pub async fn unban(&self, profile: ProfileId) -> Result<()> {
        self.ban(profile, 0, "").await
    }

    /// Ends the sessions of guests. Players with profiles answer for themselves.
    pub async fn drop_addresses(&self, is_banned: impl Fn(IpAddr) -> bool) -> Result<()> {
        for realm in &self.realms {
            realm.catch_up().await;
            let guests: Vec<_> = (realm.hub().players())
                .filter(|it| it.profile.is_none() && is_banned(it.address))
                .map(|it| it.id)
                .collect();
            if !guests.is_empty() {
                realm.order(End::new(Whom::Players(guests), "banned", ADDRESS_BANNED)).await?;
            }
        }
        Ok(())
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

pub(crate) fn ban_notice(reason: &str) -> String {
    match reason {
        "" => "this profile is banned".to_owned(),
        _ => format!("this profile is banned: {reason}"),
    }
}
