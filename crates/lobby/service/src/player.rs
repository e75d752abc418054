//! A signed-in player, as a wire holds them.

use std::sync::Arc;

use lobby_core::Kind;
use lobby_core::api::{PlayerId, ProfileId};
use lobby_core::hub::{Ending, Hub};
use lobby_core::nat::Key;
use parking_lot::MutexGuard;
use sha2::{Digest, Sha256};

use crate::commands::{Charge, Command, SignOut};
use crate::error::Result;
use crate::served::ServedTitle;
use crate::service::Service;

/// Makes calls for one player. Once the player is signed out, each call is refused with the reason.
#[derive(Debug, Clone)]
pub struct PlayerHandle {
    pub(crate) service: Arc<Service>,
    /// The position of the player's title in the service.
    pub(crate) title: usize,
    pub(crate) id: PlayerId,
    /// The token's fingerprint.
    pub(crate) token: Key,
}

impl Service {
    /// Finds the player who was given this token, on any node.
    pub async fn authenticate(self: &Arc<Self>, token: &str) -> Result<PlayerHandle> {
        self.check_in_touch()?;
        if let Ok(token) = token.parse().map(fingerprint)
            && let Some((title, id)) = self.find(|hub| hub.authenticate(token)).await?
        {
            return Ok(PlayerHandle { service: Arc::clone(self), title, id: id?, token });
        }
        Kind::SignedOut.refuse("signed_out", "no session has this token; sign in again")
    }
}

impl PlayerHandle {
    /// Returns the id by which the hub knows the player.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// Signs the player out, and unlists their game.
    pub async fn sign_out(&self) -> Result<()> {
        self.execute(self.farewell()).await
    }

    pub(crate) fn farewell(&self) -> SignOut {
        SignOut::of(self.id, Ending::SignedOut, "the session has signed out")
    }

    /// Returns the player's title.
    pub fn title(&self) -> &ServedTitle {
        &self.service.titles[self.title]
    }

    /// Locks the hub, or says why the player is no longer in it.
    pub(crate) fn hub(&self) -> Result<MutexGuard<'_, Hub>> {
        let hub = self.title().hub();
        // Token and id must agree, since a hub that starts anew or is repaired may give the id to another.
        match hub.authenticate(self.token).transpose()? {
            Some(id) if id == self.id => Ok(hub),
            _ => Kind::SignedOut.refuse("signed_out", "the session has ended; sign in again"),
        }
    }

    /// Locks the hub once it shows all that any node has acknowledged.
    pub(crate) async fn fresh_hub(&self) -> Result<MutexGuard<'_, Hub>> {
        self.title().freshen().await;
        self.hub()
    }

    pub(crate) async fn execute<C: Command>(&self, command: C) -> Result<C::Answer> {
        if self.title().replica.is_some() {
            self.service.limits.spend_command(self.token)?;
        }
        self.execute_unpaid(command).await
    }

    pub(crate) async fn execute_unpaid<C: Command>(&self, command: C) -> Result<C::Answer> {
        drop(self.hub()?);
        let answer = self.title().execute(command).await;
        answer.or_else(|refusal| self.hub().and(Err(refusal)))
    }

    /// Spends one of the player's requests that reach the store, and returns their profile.
    pub(crate) async fn charge_profile(&self) -> Result<ProfileId> {
        self.execute(Charge { player: self.id }).await?;
        self.profile()
    }

    pub(crate) fn profile(&self) -> Result<ProfileId> {
        match self.hub()?.player(self.id)?.profile {
            Some(profile) => Ok(profile),
            None => Kind::Forbidden.refuse("guest", "this needs a profile, and you are a guest"),
        }
    }

    pub(crate) async fn see_through<T, F>(&self, change: impl FnOnce(Self) -> F) -> Result<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        see_through(change(self.clone())).await
    }
}

/// Finishes a change even if its caller hangs up, which could leave the store and a hub at odds.
pub(crate) async fn see_through<T: Send + 'static>(
    change: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    let bug = |_| Kind::Bug.refuse("bug", "the service hit a bug; its log has it");
    tokio::spawn(change).await.unwrap_or_else(bug)
}

/// Returns what a hub knows a token or a NAT key by, so that a cluster's database holds neither.
pub(crate) fn fingerprint(Key(secret): Key) -> Key {
    Key(*Sha256::digest(secret).first_chunk().expect("a digest has 32 bytes"))
}
