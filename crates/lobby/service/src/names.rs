//! The names that profiles own. Each node has them all in memory, so that a guest is checked without
//! the database.

use std::collections::HashMap;

use lobby_core::Kind;
use lobby_core::api::ProfileId;
use lobby_core::text::{TextRules, likeness};
use parking_lot::RwLock;
use store::off_thread;

use crate::error::Result;
use crate::service::Service;

#[derive(Default)]
pub(crate) struct Names {
    /// The profile that owns each likeness.
    owners: RwLock<HashMap<String, ProfileId>>,
    /// The store's edition of `owners`, unless the last refresh failed. Refreshes take turns at it.
    edition: tokio::sync::Mutex<Option<(i64, i64)>>,
}

fn taken<T>(name: &str) -> Result<T> {
    Kind::Conflict
        .refuse("name_taken", format!("another player has the name {name}, or one like it"))
}

impl Service {
    /// Returns the profile that owns this name, or one like it.
    pub fn owner_of(&self, name: &str) -> Option<ProfileId> {
        self.names.owners.read().get(&likeness(name)).copied()
    }

    /// Does what [`Service::owner_of`] does, with what other nodes have stored until now.
    pub async fn find_owner(&self, name: &str) -> Result<Option<ProfileId>> {
        self.refresh_names().await?;
        Ok(self.owner_of(name))
    }

    /// Refuses a name that is owned by another than `profile`.
    pub(crate) fn check_unowned(&self, name: &str, profile: Option<ProfileId>) -> Result<()> {
        if self.owner_of(name).is_some_and(|owner| Some(owner) != profile) {
            taken(name)
        } else {
            Ok(())
        }
    }

    /// Refuses a name that `profile`, or with `None` a new one, could not claim. A name under which only
    /// other profiles have played in the lobby is kept for them.
    pub(crate) async fn check_claim(&self, name: &str, profile: Option<ProfileId>) -> Result<()> {
        TextRules::default().player_name(name)?;
        self.refresh_names().await?;
        self.check_unowned(name, profile)?;
        let (wanted, mut users) = (likeness(name), self.store.unclaimed_names().await?);
        let users = off_thread(move || {
            users.retain(|(other, _)| likeness(other) == wanted);
            users
        });
        let users = users.await;
        let has_a_right = self.owner_of(name).is_some()
            || users.is_empty()
            || users.iter().any(|&(_, user)| Some(user) == profile);
        if has_a_right { Ok(()) } else { taken(name) }
    }

    /// Gives a profile a name that nobody else may use, in place of the one that it had.
    pub async fn claim_name(&self, profile: ProfileId, name: &str) -> Result<()> {
        self.check_claim(name, Some(profile)).await?;
        match self.store.claim_name(profile, name, &likeness(name)).await {
            Err(store::Error::Duplicate) => return taken(name),
            claimed => claimed?,
        }
        Ok(self.refresh_names().await?)
    }

    /// Takes a profile's names from it, so that others may claim them. If it owned one, it gets a plain one.
    pub async fn reset_name(&self, profile: ProfileId) -> Result<()> {
        let mut plain = (u64::from(profile)..).map(|number| format!("Player {number}"));
        let name = plain
            .find(|it| self.check_unowned(it, Some(profile)).is_ok())
            .expect("some number is free");
        for (title, _) in self.store.profile_names(profile).await? {
            self.store.put_profile_name(profile, &title, &name).await?;
        }
        if self.store.player_name(profile).await?.is_some() {
            self.store.claim_name(profile, &name, &likeness(&name)).await?;
        }
        Ok(self.refresh_names().await?)
    }

    pub(crate) async fn refresh_names(&self) -> store::Result<()> {
        let mut known = self.names.edition.lock().await;
        let (before, edition) = (known.take(), self.store.names_edition().await?);
        if before != Some(edition) {
            let owners = self.store.owned_names().await?.into_iter().collect();
            *self.names.owners.write() = owners;
        }
        *known = Some(edition);
        Ok(())
    }

    /// Takes in the names that were claimed on other nodes, or whose refresh here has failed.
    pub(crate) async fn follow_names(&self) {
        if self.is_cluster() || self.names.edition.lock().await.is_none() {
            // While the database is away, the names stay as they are.
            let _ = self.refresh_names().await;
        }
    }
}
