//! Taking a password: where it may come from, whose allowance a wrong one costs, and its turn to be
//! hashed.

use std::time::Duration;

use lobby_core::Kind;
use store::Profile;
use store::passwords::{Busy, Line, PLAYERS};

use crate::device::recognize;
use crate::error::{Error, Result};
use crate::limits::Guesser;
use crate::{Peer, Service};

const MAX_LOGIN_BYTES: usize = 254;
/// There is no least length, because the games' own password fields hold as few as ten bytes.
const MAX_PASSWORD_BYTES: usize = 256;

impl Peer {
    /// Comes first in every route that takes a password.
    pub(crate) fn check_confidential(self) -> Result<()> {
        let ways_out = "this service takes no password over plain HTTP from the internet. Use its \
            https:// address, or play as a guest. Its operator can offer HTTPS with a certificate or \
            through a trusted proxy, or accept the risk with --allow-plain-passwords";
        match self.confidential {
            true => Ok(()),
            false => Err(Kind::Forbidden.because("plain_password", ways_out).into()),
        }
    }
}

impl Service {
    /// The profile, if this is its password. A known device spends none of its address's allowances.
    pub(crate) async fn verify_sign_in(
        &self,
        peer: Peer,
        login: &str,
        password: String,
        device_key: Option<&str>,
    ) -> Result<Profile> {
        check_login(login)?;
        let guesser = match self.known_device(login, device_key).await? {
            Some(device) => device,
            None => {
                self.limits.sign_in(peer, false, self.uptime())?;
                Guesser::Stranger(peer.neighbourhood, login.to_ascii_lowercase())
            }
        };
        let profile = self.store.profile_by_login(login).await?;
        self.verify(peer, guesser, profile, password)
            .await?
            .ok_or_else(|| wrong_password(Kind::SignedOut))
    }

    /// The profile, if there is one and this is its password.
    pub(crate) async fn verify(
        &self,
        peer: Peer,
        guesser: Guesser,
        profile: Option<Profile>,
        password: String,
    ) -> Result<Option<Profile>> {
        self.limits.guess(&guesser, self.uptime())?;
        let is_known = matches!(guesser, Guesser::Device(_));
        let line = Line { address: peer.neighbourhood, is_known };
        let hash = profile.as_ref().map(|it| it.password_hash.clone());
        if !PLAYERS.verify(line, password, hash).await? {
            return Ok(None);
        }
        self.limits.guessed_right(guesser);
        Ok(profile)
    }

    /// A profile that signs in without pause is a stranger again, so that it does not hold up the
    /// known devices of its neighbours.
    async fn known_device(&self, login: &str, key: Option<&str>) -> Result<Option<Guesser>> {
        let Some(key) = key else { return Ok(None) };
        let Some(profile) = self.store.profile_by_login(login).await? else { return Ok(None) };
        let device = recognize(key, &profile.password_hash);
        let device =
            device.filter(|_| self.limits.known_sign_in(profile.id, self.uptime()).is_ok());
        Ok(device.map(Guesser::Device))
    }
}

impl From<Busy> for Error {
    fn from(busy: Busy) -> Self {
        Kind::TooFast(Duration::from_secs(5)).because("rate_limited", busy).into()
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
    Err(Kind::Invalid
        .because(
            "bad_login",
            format_args!("a login is 1 to {MAX_LOGIN_BYTES} letters, digits and . - _ @ +"),
        )
        .into())
}

pub(crate) fn check_password(password: &str) -> Result<()> {
    if (1..=MAX_PASSWORD_BYTES).contains(&password.len()) {
        return Ok(());
    }
    Err(Kind::Invalid
        .because("bad_password", format_args!("a password has 1 to {MAX_PASSWORD_BYTES} bytes"))
        .into())
}
