//! Profiles' mutes and bans. Times are Unix seconds.

use jiff::Timestamp;
use lobby_core::Kind;
use lobby_core::api::ProfileId;
use lobby_core::hub::Ending;
use store::{FOR_EVER, Profile};

use crate::backlog::{Change, Sanction};
use crate::commands::{Mute, Rerate, Whom};
use crate::error::{Error, Result, no_database};
use crate::served::ServedTitle;
use crate::service::Service;
use crate::time::{time_until, unix_time};

impl Sanction {
    /// Changes a profile as the store will. Returns false, with nothing changed, if a longer one holds.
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
    /// Mutes a profile in every title. 0 lifts the mute, and any other time is refused while a longer
    /// mute holds. [`Service::check_saved`] tells whether it is stored yet.
    pub async fn mute(&self, profile: ProfileId, until: i64) -> Result<()> {
        self.impose(profile, Sanction::Mute { until }).await?;
        for title in &self.titles {
            title.execute(Mute { whom: Whom::Profile(profile), time: time_until(until) }).await?;
        }
        self.save().await;
        Ok(())
    }

    /// Bans a profile, unless a longer ban holds. A ban for ever also takes the profile's scores out of
    /// every rating and list, once it is stored. [`Service::check_saved`] tells whether it is.
    pub async fn ban(&self, profile: ProfileId, until: i64, reason: &str) -> Result<()> {
        self.impose(profile, Sanction::Ban { until, reason: reason.to_owned() }).await?;
        if until > unix_time() {
            for title in &self.titles {
                title.sign_out_profile(profile, Ending::Banned, &ban_notice(until, reason)).await?;
            }
        }
        self.save().await;
        Ok(())
    }

    /// Lifts a profile's ban. Scores that a ban for ever took out count again.
    pub async fn unban(&self, profile: ProfileId) -> Result<()> {
        self.ban(profile, 0, "").await
    }

    /// Reads a profile, with the sanctions that wait to be stored.
    pub(crate) async fn profile(&self, id: ProfileId) -> store::Result<Profile> {
        let theirs = |change: &Change| match change {
            Change::Sanction(whose, sanction) if *whose == id => Some(sanction.clone()),
            _ => None,
        };
        // These are taken first, so that one which is stored meanwhile is not missed in both places.
        let waiting: Vec<_> = self.backlog.waiting().iter().filter_map(theirs).collect();
        let mut profile = self.store.profile(id).await?;
        waiting.iter().for_each(|sanction| _ = sanction.apply(&mut profile));
        Ok(profile)
    }

    /// Stores a sanction. Returns false if a longer one holds, or there is no such profile.
    pub(crate) async fn store_sanction(&self, id: ProfileId, it: &Sanction) -> store::Result<bool> {
        let is_stored = match it {
            Sanction::Mute { until } => return self.store.mute_profile(id, *until).await,
            Sanction::Ban { until, reason } => self.store.ban_profile(id, *until, reason).await?,
        };
        for title in &self.titles {
            // A cluster makes up for a lost command with a recount.
            let _ = title.execute(Rerate { profiles: vec![id] }).await;
            title.refresh_ratings_if_possible().await;
        }
        Ok(is_stored)
    }

    /// Sees to it that every later sign-in meets the sanction.
    async fn impose(&self, id: ProfileId, sanction: Sanction) -> Result<()> {
        if self.titles.iter().any(ServedTitle::is_journal_down) {
            return Err(no_database(", so nothing was changed; try again"));
        }
        // Other nodes would not know of what waits in this one's memory.
        if self.is_cluster() {
            return match self.store_sanction(id, &sanction).await? {
                true => Ok(()),
                false => Err(sanction.outlasted_in(&self.profile(id).await?)),
            };
        }
        let _turn = self.sanctioning.lock().await;
        match self.profile(id).await {
            Ok(it) if !sanction.apply(&mut it.clone()) => Err(sanction.outlasted_in(&it)),
            Err(missing @ store::Error::NotFound) => Err(missing.into()),
            // If the store cannot even be read, it keeps a longer one when the turn comes.
            _ => Change::Sanction(id, sanction).join(&mut self.backlog.waiting()),
        }
    }
}

pub(crate) fn check_not_banned(profile: &Profile) -> Result<()> {
    if profile.banned_until > unix_time() {
        let notice = ban_notice(profile.banned_until, &profile.ban_reason);
        return Kind::Forbidden.refuse("banned", notice);
    }
    Ok(())
}

fn ban_notice(until: i64, reason: &str) -> String {
    let end = date(until).map(|end| format!(" (until {end})")).unwrap_or_default();
    format!("this profile is banned{}{end}", because(reason))
}

pub(crate) fn outlasted(what: &str, end: i64, reason: &str) -> Error {
    let span = date(end).map_or("for ever".into(), |end| format!("until {end}"));
    let why =
        format!("a longer {what} holds {span}{}. To shorten it, lift it first", because(reason));
    Kind::Conflict.because("longer_holds", why).into()
}

pub(crate) fn because(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(": {reason}") }
}

/// Writes out the end of a sanction, if it has one.
fn date(end: i64) -> Option<String> {
    let end = Timestamp::from_second(end).ok().filter(|_| end < FOR_EVER)?;
    Some(end.strftime("%F %R UTC").to_string())
}
