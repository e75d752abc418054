//! Profiles and their passwords: making one, changing its password, and deleting it.

use std::sync::Arc;

use identity::{Device, Queue};
use lobby_core::Kind;
use lobby_core::api::{Credentials, PasswordChange, ProfileId};
use lobby_core::hub::Ending;
use store::Profile;

use crate::commands::Forget;
use crate::error::{Error, Result};
use crate::limits::Guesser;
use crate::player::{PlayerHandle, see_through};
use crate::service::{Peer, Service};
use crate::time::unix_time;

const MAX_LOGIN_BYTES: usize = 254;
/// There is no least length, because the games' own password fields hold as few as ten bytes.
const MAX_PASSWORD_BYTES: usize = 256;

impl Peer {
    /// Every call that takes a password begins with this check.
    pub(crate) fn check_confidential(self) -> Result<()> {
        let ways_out = "this service takes no password over plain HTTP from the internet. Use its \
            https:// address, or play as a guest. Its operator can offer HTTPS with a certificate or \
            through a trusted proxy, or accept the risk with --allow-plain-passwords";
        if self.confidential { Ok(()) } else { Kind::Forbidden.refuse("plain_password", ways_out) }
    }
}

impl Service {
    /// Makes a profile, which serves every title.
    pub async fn create_profile(&self, peer: Peer, credentials: Credentials) -> Result<ProfileId> {
        self.create(peer, credentials, None).await
    }

    /// Makes a profile that owns `name`. If that is taken, none is made.
    pub async fn create_named_profile(
        &self,
        peer: Peer,
        credentials: Credentials,
        name: &str,
    ) -> Result<ProfileId> {
        let profile = self.create(peer, credentials, Some(name)).await?;
        let Err(refusal) = self.claim_name(profile, name).await else { return Ok(profile) };
        // Somebody else was quicker.
        self.store.delete_profile(profile).await?;
        Err(refusal)
    }

    async fn create(
        &self,
        peer: Peer,
        credentials: Credentials,
        name: Option<&str>,
    ) -> Result<ProfileId> {
        let Credentials { login, password } = credentials;
        self.check_in_touch()?;
        peer.check_confidential()?;
        check_login(&login)?;
        check_password(&password)?;
        self.admit_address(peer.address)?;
        peer.neighbourhood.iter().try_for_each(|it| self.limits.new_profiles.spend(it))?;
        if let Some(name) = name {
            self.check_claim(name, None).await?;
        }
        let hash = self.hashers.hash(peer.neighbourhood, password).await?;
        // The address may have been banned while the request waited for its turn.
        self.admit_address(peer.address)?;
        match self.store.create_profile(&login, &hash, unix_time()).await {
            Err(store::Error::Duplicate) => {
                Kind::Conflict.refuse("login_taken", "that login has a profile already")
            }
            created => Ok(created?),
        }
    }

    /// Deletes a profile with all that [`Service::export`] lists, and signs it out.
    pub async fn delete_profile(self: &Arc<Self>, profile: ProfileId) -> Result<()> {
        let service = Arc::clone(self);
        see_through(async move {
            service.store.delete_profile(profile).await?;
            // The next second's refresh makes up for a failure.
            let _ = service.refresh_names().await;
            for title in &service.titles {
                title.sign_out_profile(profile, Ending::Deleted, "the profile was deleted").await?;
            }
            for title in &service.titles {
                title.execute(Forget { profile }).await?;
                title.refresh_ratings().await?;
            }
            Ok(())
        })
        .await
    }

    /// Gives a profile a password, and signs it out everywhere. The caller has made sure of the right to.
    pub async fn set_password(
        self: &Arc<Self>,
        profile: ProfileId,
        password: String,
    ) -> Result<()> {
        check_password(&password)?;
        if self.store.profile(profile).await?.password_hash.is_empty() {
            let why = "this profile belongs to an unpatched game; set its game password instead";
            return Kind::Conflict.refuse("unpatched", why);
        }
        let (service, hash) = (Arc::clone(self), self.hashers.hash(None, password).await?);
        see_through(async move { service.store_password(profile, &hash, None).await }).await
    }

    /// Changes a profile's password if `current` is right, as [`Service::set_password`] does.
    pub async fn change_password(
        self: &Arc<Self>,
        peer: Peer,
        profile: ProfileId,
        PasswordChange { current, new }: PasswordChange,
    ) -> Result<()> {
        peer.check_confidential()?;
        check_password(&new)?;
        self.reverify(peer, profile, current).await?;
        self.set_password(profile, new).await
    }

    async fn store_password(
        &self,
        profile: ProfileId,
        hash: &str,
        spared: Option<usize>,
    ) -> Result<()> {
        self.store.set_profile_password(profile, hash).await?;
        for (_, title) in self.titles.iter().enumerate().filter(|&(at, _)| Some(at) != spared) {
            let why = "the profile's password was changed";
            title.sign_out_profile(profile, Ending::PasswordChanged, why).await?;
        }
        Ok(())
    }

    /// Checks a signed-in player's password again. A mistake does not count as being signed out.
    pub async fn reverify(&self, peer: Peer, profile: ProfileId, password: String) -> Result<()> {
        let (stored, guesser) =
            (self.store.profile(profile).await?, Guesser::Owner(peer.neighbourhood, profile));
        let verified = self.verify(peer, guesser, Some(stored), password).await?;
        verified.map(drop).ok_or_else(|| wrong_password(Kind::Forbidden))
    }

    /// Returns the profile, if there is one and this is its password.
    pub(crate) async fn verify(
        &self,
        peer: Peer,
        guesser: Guesser,
        profile: Option<Profile>,
        password: String,
    ) -> Result<Option<Profile>> {
        self.limits.guesses.spend(&guesser)?;
        let is_known = matches!(guesser, Guesser::Device(_));
        let hash = profile.as_ref().map(|it| it.password_hash.clone());
        if !self
            .hashers
            .verify(Queue { address: peer.neighbourhood, is_known }, password, hash)
            .await?
        {
            return Ok(None);
        }
        self.limits.guesses.forgive(&guesser);
        Ok(profile)
    }
}

impl PlayerHandle {
    /// Changes the password, signs the profile out of other titles, and returns this device's new key.
    pub async fn change_password(&self, peer: Peer, change: PasswordChange) -> Result<String> {
        peer.check_confidential()?;
        check_password(&change.new)?;
        let profile = self.reverify(peer, change.current).await?;
        let hash = self.service.hashers.hash(peer.neighbourhood, change.new).await?;
        self.see_through(|Self { service, title: own, .. }| async move {
            service.store_password(profile, &hash, Some(own)).await?;
            Ok(Device::new_key(&hash))
        })
        .await
    }

    /// Deletes the player's profile, as [`Service::delete_profile`] does.
    pub async fn delete_profile(&self, peer: Peer, password: String) -> Result<()> {
        peer.check_confidential()?;
        let profile = self.reverify(peer, password).await?;
        self.service.delete_profile(profile).await
    }

    async fn reverify(&self, peer: Peer, password: String) -> Result<ProfileId> {
        let profile = self.charge_profile().await?;
        self.service.reverify(peer, profile, password).await.map(|()| profile)
    }
}

pub(crate) fn wrong_password(kind: Kind) -> Error {
    kind.because("wrong_password", "the login or the password is wrong").into()
}

pub(crate) fn check_login(login: &str) -> Result<()> {
    let plain = login.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_@+".contains(&byte));
    if plain && (1..=MAX_LOGIN_BYTES).contains(&login.len()) {
        return Ok(());
    }
    let why = format!("a login is 1 to {MAX_LOGIN_BYTES} letters, digits and . - _ @ +");
    Kind::Invalid.refuse("bad_login", why)
}

fn check_password(password: &str) -> Result<()> {
    if (1..=MAX_PASSWORD_BYTES).contains(&password.len()) {
        return Ok(());
    }
    Kind::Invalid.refuse("bad_password", format!("a password has 1 to {MAX_PASSWORD_BYTES} bytes"))
}
