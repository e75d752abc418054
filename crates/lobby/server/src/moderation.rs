//! Operators' changes that are stored, or that reach every title. Times are Unix seconds.

use std::net::IpAddr;

use lobby_core::api::ProfileId;
use store::Standing;

use crate::error::Result;
use crate::{Realm, Service};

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

    pub async fn ban(&self, profile: ProfileId, until: i64, reason: &str) -> Result<()> {
        let _no_sign_ins = self.profiles.write().await;
        self.store.ban_profile(profile, until, reason).await?;
        self.end_sessions(profile, None, "banned", &ban_notice(reason));
        Ok(())
    }

    pub async fn unban(&self, profile: ProfileId) -> Result<()> {
        Ok(self.store.ban_profile(profile, 0, "").await?)
    }

    pub fn drop_addresses(&self, is_banned: impl Fn(IpAddr) -> bool) {
        for mut hub in self.realms.iter().map(Realm::hub) {
            let banned: Vec<_> =
                hub.players().filter(|it| is_banned(it.address)).map(|it| it.id).collect();
            for player in banned {
                hub.end_session(player, "banned", "your address is banned", self.uptime());
            }
        }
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
