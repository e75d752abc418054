//! Signing in, as a guest or with a profile.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use identity::Device;
use lobby_core::Kind;
use lobby_core::api::{Credentials, ProfileId, SignIn, SignInRequest, SignedIn};
use lobby_core::hub::{Guise, Newcomer, Profile};
use lobby_core::nat::Key;

use crate::commands::{self, Mute, Whom};
use crate::error::Result;
use crate::events::Connection;
use crate::limits::Guesser;
use crate::nat::bracketed;
use crate::player::{PlayerHandle, fingerprint};
use crate::profiles::{check_login, wrong_password};
use crate::sanctions::check_not_banned;
use crate::served::ServedTitle;
use crate::service::{Peer, Service};
use crate::time::time_until;

impl Peer {
    fn newcomer(self, name: &str, token: Key, nat_key: Key) -> Newcomer {
        let Self { address, neighbourhood, .. } = self;
        Newcomer { address, neighbourhood, ..Newcomer::guest(name, token, nat_key) }
    }
}

impl Service {
    /// Signs a player in, and signs out whoever had the profile in that title. `reached_as` is the name
    /// or address by which the player found this service.
    pub async fn sign_in(
        self: &Arc<Self>,
        peer: Peer,
        reached_as: &str,
        SignInRequest { sign_in, device_key }: SignInRequest,
    ) -> Result<(PlayerHandle, SignedIn)> {
        let SignIn { title, name, login, password } = sign_in;
        self.check_takes_newcomers()?;
        if password.is_some() {
            peer.check_confidential()?;
        }
        let position = self.position_of(&title)?;
        let title = &self.titles[position];
        if !title.rules.ported {
            return Kind::Forbidden.refuse("no_such_title", "only unpatched games use this title");
        }
        let name = title.rules.text.player_name(&name)?;
        let verified = match (login, password) {
            (None, None) => self.admit_guest(peer).map(|()| None)?,
            (Some(login), Some(password)) => {
                Some(self.identify(peer, &login, password, device_key).await?)
            }
            _ => {
                let why = "send both login and password, or neither for a guest";
                return Kind::Invalid.refuse("bad_body", why);
            }
        };
        let (token, nat_key) = (Key(rand::random()), Key(rand::random()));
        let nat_host = self.nat_port.host.as_deref().unwrap_or(reached_as).to_owned();
        let newcomer = Newcomer {
            service_host: bracketed(&nat_host),
            nat_port: title.replica.as_ref().map(|_| self.nat_port.clone()),
            ..peer.newcomer(&name, fingerprint(token), fingerprint(nat_key))
        };
        let player = self.admit(position, newcomer, verified.as_ref()).await?;
        let signed_in = SignedIn {
            player_id: player.id,
            token: token.to_string(),
            profile_id: verified.as_ref().map(|profile| profile.id),
            device_key: verified.map(|profile| Device::new_key(&profile.password_hash)),
            nat_key: nat_key.to_string(),
            nat_host,
            nat_port: self.nat_port.port,
            motd: title.hub().motd.clone(),
        };
        Ok((player, signed_in))
    }

    /// Returns the profile that has this login and password, for a caller who signs in to no title.
    pub async fn prove(&self, peer: Peer, credentials: Credentials) -> Result<ProfileId> {
        peer.check_confidential()?;
        let verified = self.identify(peer, &credentials.login, credentials.password, None).await?;
        Ok(self.admit_profile(&verified).await?.id)
    }

    /// Signs in the connection of an unpatched game, whose wire has made sure of the `profile`.
    pub(crate) async fn connect(
        self: &Arc<Self>,
        peer: Peer,
        title: usize,
        name: &str,
        profile: Option<ProfileId>,
        guise: Guise,
    ) -> Result<Connection> {
        self.check_takes_newcomers()?;
        let verified = match profile {
            Some(profile) => Some(self.store.profile(profile).await?),
            None => self.admit_guest(peer).map(|()| None)?,
        };
        let [token, nat_key] = [(); 2].map(|()| Key(rand::random()));
        let newcomer = Newcomer { guise: Some(guise), ..peer.newcomer(name, token, nat_key) };
        self.admit(title, newcomer, verified.as_ref()).await?.hold().await
    }

    async fn admit(
        self: &Arc<Self>,
        position: usize,
        mut newcomer: Newcomer,
        verified: Option<&store::Profile>,
    ) -> Result<PlayerHandle> {
        let (title, token, address) = (&self.titles[position], newcomer.token, newcomer.address);
        let has_homies = !matches!(newcomer.guise, Some(Guise::Chatter(_)));
        // A buddy's name is a stand-in, and a title of many games has nicks that are registered apart.
        if newcomer
            .guise
            .as_ref()
            .is_none_or(|it| matches!(it, Guise::Chatter(it) if it.scope.is_empty()))
        {
            self.check_unowned(&newcomer.name, verified.map(|profile| profile.id))?;
        }
        if let Some(verified) = verified {
            newcomer.profile = Some(self.load(title, verified, has_homies).await?);
        }
        // A buddy's name is a stand-in until their first chatter or a match gives the true one.
        let is_named = match (&newcomer.guise, verified) {
            (Some(Guise::Chatter(_)), Some(it)) => title.hub().chatters_of(it.id).next().is_none(),
            (guise, _) => guise.is_none(),
        };
        let name = newcomer.name.clone();
        let id = title.execute(commands::SignIn { newcomer }).await?;
        let player = PlayerHandle { service: Arc::clone(self), title: position, id, token };
        // A ban or a new password that came just before the sign-in found nobody to sign out.
        let settled = match verified {
            Some(it) => self.settle(title, it, is_named.then_some(&name), has_homies).await,
            None => self.admit_address(address),
        };
        match settled {
            Ok(()) => Ok(player),
            Err(refusal) => title.execute(player.farewell()).await.and(Err(refusal)),
        }
    }

    fn admit_guest(&self, peer: Peer) -> Result<()> {
        self.admit_address(peer.address)?;
        peer.neighbourhood.iter().try_for_each(|it| self.limits.guest_sign_ins.spend(it))?;
        self.arrivals.lock().push((Instant::now(), peer.address));
        Ok(())
    }

    /// Returns the profile, if this is its password. A known device spends none of its address's
    /// allowances.
    async fn identify(
        &self,
        peer: Peer,
        login: &str,
        password: String,
        device_key: Option<String>,
    ) -> Result<store::Profile> {
        check_login(login)?;
        let (guesser, profile) = if let Some(key) = device_key
            && let Some(profile) = self.store.profile_by_login(login).await?
            && let Some(device) = Device::recognize(&key, &profile.password_hash)
            // A profile that signs in without pause must not hold up its neighbours' known devices.
            && self.limits.known_sign_ins.spend(&profile.id).is_ok()
        {
            (Guesser::Device(device), Some(profile))
        } else {
            peer.neighbourhood.iter().try_for_each(|it| self.limits.stranger_sign_ins.spend(it))?;
            let guesser = Guesser::Stranger(peer.neighbourhood, login.to_ascii_lowercase());
            (guesser, self.store.profile_by_login(login).await?)
        };
        let verified = self.verify(peer, guesser, profile, password).await?;
        verified.ok_or_else(|| wrong_password(Kind::SignedOut))
    }

    async fn load(
        &self,
        title: &ServedTitle,
        verified: &store::Profile,
        has_homies: bool,
    ) -> Result<Profile> {
        let muted_for = time_until(self.admit_profile(verified).await?.muted_until);
        let homies =
            if has_homies { title.stored_homies(verified.id).await? } else { BTreeMap::new() };
        let muted_until = if muted_for.is_zero() { muted_for } else { title.now() + muted_for };
        Ok(Profile { id: verified.id, homies, muted_until })
    }

    /// Returns the profile as it is now, since it may have changed during the sign-in.
    async fn admit_profile(&self, verified: &store::Profile) -> Result<store::Profile> {
        let current = self.profile(verified.id).await?;
        if current.password_hash != verified.password_hash {
            return Err(wrong_password(Kind::SignedOut));
        }
        check_not_banned(&current).map(|()| current)
    }

    /// Brings a player up to date with what happened during the sign-in, and while they were away.
    async fn settle(
        &self,
        title: &ServedTitle,
        verified: &store::Profile,
        name: Option<&str>,
        has_homies: bool,
    ) -> Result<()> {
        let store::Profile { id, muted_until, .. } = self.admit_profile(verified).await?;
        if let Some(name) = name {
            self.store.put_profile_name(id, &title.rules.id, name).await?;
        }
        if muted_until != verified.muted_until {
            title.execute(Mute { whom: Whom::Profile(id), time: time_until(muted_until) }).await?;
        }
        if !has_homies {
            return Ok(());
        }
        title.align_homies(id).await?;
        title.announce_requests(id, |_| true).await?;
        title.announce_followers(id, |_| true).await
    }
}
