//! Profiles' mutes and bans. Times are Unix seconds.

use lobby_core::api::ProfileId;
use store::Profile;

use crate::error::{Error, Result};
use crate::moderation::{ban_notice, outlasted};
use crate::orders::{Mute, Rerate, Whom};
use crate::replica::no_database;
use crate::{Realm, Service, time_until, unix_time};

/// One that ends at 0 lifts the one before it.
#[derive(Debug, Clone)]
pub(crate) enum Sanction {
    Mute { until: i64 },
    Ban { until: i64, reason: String },
}

impl Sanction {
    /// Does as the store will. False, with nothing changed, if a longer one holds.
    fn apply(&self, profile: &mut Profile) -> bool {
        match *self {
            Self::Mute { until } if until == 0 || until >= profile.muted_until => {
                profile.muted_until = until;
            }
            Self::Ban { until, ref reason } if until == 0 || until >= profile.banned_until => {
                (profile.banned_until, profile.ban_reason) = (until, reason.clone());
            }
            _ => return false,
        }
        true
    }

    fn outlasted_in(&self, profile: &Profile) -> Error {
        match self {
            Self::Mute { .. } => outlasted("mute", profile.muted_until, ""),
            Self::Ban { .. } => outlasted("ban", profile.banned_until, &profile.ban_reason),
        }
    }
}

impl Service {
    /// In every title. 0 lifts the mute, and any other time is refused while a longer mute holds.
    /// [`Service::check_saved`] tells whether it is stored yet.
    pub async fn mute(&self, profile: ProfileId, until: i64) -> Result<()> {
        self.impose(profile, Sanction::Mute { until }).await?;
        for realm in &self.realms {
            realm.order(Mute { whom: Whom::Profile(profile), time: time_until(until) }).await?;
        }
        self.save().await;
        Ok(())
    }

    /// Refused while a longer ban holds. One for ever also takes the profile's scores out of every
    /// rating and list, once it is stored. [`Service::check_saved`] tells whether it is.
    pub async fn ban(&self, profile: ProfileId, until: i64, reason: &str) -> Result<()> {
        self.impose(profile, Sanction::Ban { until, reason: reason.to_owned() }).await?;
        if until > unix_time() {
            self.end_sessions(profile, None, "banned", &ban_notice(until, reason)).await?;
        }
        self.save().await;
        Ok(())
    }

    /// Scores that a ban for ever took out count again.
    pub async fn unban(&self, profile: ProfileId) -> Result<()> {
        self.ban(profile, 0, "").await
    }

    /// With the sanctions that wait to be stored.
    pub(crate) async fn profile(&self, id: ProfileId) -> store::Result<Profile> {
        // Taken first, so that one which is stored meanwhile is not missed in both places.
        let waiting = self.backlog.sanctions_of(id);
        let mut profile = self.store.profile(id).await?;
        waiting.iter().for_each(|sanction| _ = sanction.apply(&mut profile));
        Ok(profile)
    }

    /// False if a longer one holds, or there is no such profile.
    pub(crate) async fn store_sanction(
        &self,
        profile: ProfileId,
        sanction: &Sanction,
    ) -> store::Result<bool> {
        let (until, reason) = match sanction {
            Sanction::Mute { until } => return self.store.mute_profile(profile, *until).await,
            Sanction::Ban { until, reason } => (*until, reason),
        };
        let is_stored = self.store.ban_profile(profile, until, reason).await?;
        for realm in &self.realms {
            // A cluster makes up for a lost order with a recount.
            let _ = realm.order(Rerate { profiles: vec![profile] }).await;
            realm.refresh_ratings_if_possible().await;
        }
        Ok(is_stored)
    }

    /// From here on, each sign-in meets the sanction.
    async fn impose(&self, id: ProfileId, sanction: Sanction) -> Result<()> {
        if self.realms.iter().any(Realm::is_cut_off) {
            return Err(no_database(", so nothing was changed; try again").into());
        }
        // Other nodes would not know of what waits in this one's memory.
        if self.realms.iter().any(|realm| realm.replica.is_some()) {
            return match self.store_sanction(id, &sanction).await? {
                true => Ok(()),
                false => Err(sanction.outlasted_in(&self.profile(id).await?)),
            };
        }
        let _turn = self.sanctioning.lock().await;
        match self.profile(id).await {
            Ok(profile) if !sanction.apply(&mut profile.clone()) => {
                Err(sanction.outlasted_in(&profile))
            }
            Err(missing @ store::Error::NotFound) => Err(missing.into()),
            // If the store cannot even be read, it keeps a longer one when the turn comes.
            _ => self.backlog.add_sanction(id, sanction),
        }
    }
}
