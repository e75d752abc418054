//! Operators' changes that are stored, or that reach every title. Times are Unix seconds.

use std::net::IpAddr;

use lobby_core::api::ProfileId;
use store::{FOR_EVER, Standing};

use crate::error::Result;
use crate::{Realm, Service, unix_time};

pub(crate) const ADDRESS_BANNED: &str =
    "your address is banned, except for profiles that exist already";

impl Service {
    pub async fn set_motd(&self, realm: &Realm, motd: &str) -> Result<()> {
        realm.title.text.check_motd(motd)?;
        let _saving = realm.saving.lock().await;
        self.store.put_value(&realm.motd_key(), motd.as_bytes()).await?;
        motd.clone_into(&mut realm.hub().motd);
        Ok(())
    }

    /// Counts or voids a match. Every rating follows at once.
    pub async fn set_standing(&self, realm: &Realm, id: i64, standing: Standing) -> Result<()> {
        self.store.set_standing(&realm.title.id, id, standing).await?;
        Ok(realm.recount(&self.store).await?)
    }

    /// In every title. A time in the past lifts the mute.
    pub async fn mute(&self, profile: ProfileId, until: i64) -> Result<()> {
        let _no_sign_ins = self.profiles.write().await;
        self.store.mute_profile(profile, until).await?;
        for mut hub in self.realms.iter().map(Realm::hub) {
            if let Some(player) = hub.player_of(profile) {
                hub.mute(player, self.uptime_at(until));
            }
        }
        Ok(())
    }

    /// A ban for ever also takes the profile's scores out of every rating and list.
    pub async fn ban(&self, profile: ProfileId, until: i64, reason: &str) -> Result<()> {
        let no_sign_ins = self.profiles.write().await;
        let before = self.store.profile(profile).await?.banned_until;
        self.store.ban_profile(profile, until, reason).await?;
        if until > unix_time() {
            self.end_sessions(profile, None, "banned", &ban_notice(reason));
        }
        drop(no_sign_ins);
        if (before == FOR_EVER) != (until == FOR_EVER) {
            for realm in &self.realms {
                realm.recount(&self.store).await?;
            }
        }
        Ok(())
    }

    pub async fn unban(&self, profile: ProfileId) -> Result<()> {
        self.ban(profile, 0, "").await
    }

    /// Ends the sessions of guests. Players with profiles answer for themselves.
    pub fn drop_addresses(&self, is_banned: impl Fn(IpAddr) -> bool) {
        for mut hub in self.realms.iter().map(Realm::hub) {
            let banned = hub.players().filter(|it| it.profile.is_none() && is_banned(it.address));
            for player in banned.map(|it| it.id).collect::<Vec<_>>() {
                hub.end_session(player, "banned", ADDRESS_BANNED, self.uptime());
            }
        }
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
    pub(crate) fn end_sessions(
        &self,
        profile: ProfileId,
        spared: Option<&Realm>,
        code: &'static str,
        why: &str,
    ) {
        let others = self
            .realms
            .iter()
            .filter(|realm| spared.is_none_or(|it| it.title.id != realm.title.id));
        for mut hub in others.map(Realm::hub) {
            if let Some(player) = hub.player_of(profile) {
                hub.end_session(player, code, why, self.uptime());
            }
        }
    }
}

pub(crate) fn ban_notice(reason: &str) -> String {
    match reason {
        "" => "this profile is banned".to_owned(),
        _ => format!("this profile is banned: {reason}"),
    }
}
