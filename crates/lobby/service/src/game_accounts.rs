//! The accounts of unpatched games, whose protocols cannot keep a password secret.
//!
//! So a game password is for games only. Its profiles are apart from those of `/v1`, whatever their
//! logins, and nothing here opens anything over HTTP.

mod editing;
mod guesses;
mod playing;

use std::net::IpAddr;
use std::sync::Arc;

use identity::Limiter;
use lobby_core::Kind;
use lobby_core::api::ProfileId;
use store::{Directory, GameLookup, GameProfile, Keyring, off_thread};
use tracing::error;

pub use self::editing::Registered;
use self::guesses::Guesses;
pub use self::playing::{MAX_RECORD_BYTES, ProvenScore};
use crate::error::{Error, Result};
use crate::profiles::wrong_password;
use crate::sanctions::check_not_banned;
use crate::service::{Peer, Service};

const MAX_PROFILES_PER_ACCOUNT: u32 = 32;
const MAX_SEARCH_RESULTS: u32 = 20;
const MAX_PASSWORD_BYTES: usize = 30;

/// How a game names the profile whose password it is about to prove.
#[derive(Debug, Clone, Copy)]
pub enum GameLogin<'a> {
    /// By its nick, and its account's e-mail address.
    Nick(&'a str, &'a str),
    /// By its unique nick.
    UniqueNick(&'a str),
    /// By its id.
    Id(ProfileId),
    /// By its account's e-mail address alone, which names the account's first profile.
    Email(&'a str),
}

/// A profile whose password has been proved.
#[derive(Debug, Clone)]
pub struct Proven {
    /// The profile, with its unique nick in the `directory`.
    pub profile: GameProfile,
    /// Where it was looked up.
    pub directory: Directory,
}

/// Every call that registers, proves or finds the profile of an unpatched game.
#[derive(Debug)]
pub struct GameAccounts {
    service: Arc<Service>,
    keys: Arc<Keyring>,
    guesses: Guesses,
    /// Games need to learn who is registered, so all that stops a stranger's survey is its pace.
    inquiries: Limiter<IpAddr>,
}

impl GameAccounts {
    /// Serves the accounts whose passwords are sealed under these `keys`.
    pub fn new(service: Arc<Service>, keys: Arc<Keyring>) -> Self {
        let inquiries = Limiter::new("logins and searches from your address", 300, 120);
        Self { service, keys, guesses: Guesses::default(), inquiries }
    }

    /// Finds a profile, and has `is_right` judge a proof by its password. Every way of testing a
    /// password ends here, and so shares one limit. A banned profile is refused.
    pub async fn prove(
        &self,
        peer: Peer,
        directory: Directory,
        login: GameLogin<'_>,
        is_right: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Proven> {
        self.admit_inquiry(peer)?;
        let profile = self.find(directory, login).await?;
        let password = self.unseal(&profile)?;
        if !self.guesses.judge(peer, profile.account, || is_right(&password))? {
            return Err(wrong_password(Kind::SignedOut));
        }
        // A proof by id comes from whoever hosts the player's match.
        if !matches!(login, GameLogin::Id(_)) {
            self.guesses.note_home(peer, profile.account);
        }
        check_not_banned(&self.service.profile(profile.id).await?)?;
        Ok(Proven { profile, directory })
    }

    /// Refuses a proof whose profile has since been banned or deleted, or has a new password.
    pub async fn check_still_proven(&self, Proven { profile, directory }: &Proven) -> Result<()> {
        let current = self.find(*directory, GameLogin::Id(profile.id)).await?;
        if current.sealed_password != profile.sealed_password {
            return Err(wrong_password(Kind::SignedOut));
        }
        check_not_banned(&self.service.profile(profile.id).await?)
    }

    /// Tells whether an account has this e-mail address.
    pub async fn is_registered(
        &self,
        peer: Peer,
        directory: Directory,
        email: &str,
    ) -> Result<bool> {
        self.admit_inquiry(peer)?;
        Ok(!self
            .service
            .store
            .game_profiles(directory, GameLookup::Email(email), 1)
            .await?
            .is_empty())
    }

    /// Lists all profiles of a proven one's account.
    pub async fn siblings(
        &self,
        Proven { profile, directory }: &Proven,
    ) -> Result<Vec<GameProfile>> {
        self.of_account(Directory { partner: profile.partner, ..*directory }, &profile.email).await
    }

    /// Lists up to 20 profiles that have this whole nick, or the one that has this unique nick.
    pub async fn search(
        &self,
        peer: Peer,
        directory: Directory,
        lookup: GameLookup<'_>,
    ) -> Result<Vec<GameProfile>> {
        self.admit_inquiry(peer)?;
        if let GameLookup::Email(_) = lookup {
            return Ok(Vec::new());
        }
        Ok(self.service.store.game_profiles(directory, lookup, MAX_SEARCH_RESULTS).await?)
    }

    /// Returns all that other players may learn of any profile: its nick and its unique nick. One of a
    /// ported game has its name in the `title` for a nick.
    pub async fn nicks_of(
        &self,
        directory: Directory,
        title: &str,
        id: ProfileId,
    ) -> Result<[String; 2]> {
        let store = &self.service.store;
        if let Some(it) = store.game_profiles(directory, GameLookup::Id(id), 1).await?.pop() {
            return Ok([it.nick, it.unique_nick]);
        }
        store.profile(id).await?;
        Ok([self.stored_name(title, id).await?.unwrap_or_else(|| format!("#{id}")), String::new()])
    }

    /// Lists the followers of a profile that is signed in from the `peer`'s address under this key,
    /// and otherwise nobody. It also returns the title in which they follow.
    pub async fn followers(
        &self,
        peer: Peer,
        id: ProfileId,
        session_key: u32,
    ) -> Result<(&str, Vec<ProfileId>)> {
        self.admit_inquiry(peer)?;
        let is_theirs = |it: &lobby_core::hub::Player| {
            it.address == peer.address && it.session_key() == session_key
        };
        let found = self
            .service
            .find(|hub| hub.buddy(id).filter(|(_, it)| is_theirs(it)).map(drop))
            .await?;
        let Some((position, ())) = found else { return Ok(("", Vec::new())) };
        let title = &self.service.titles[position].rules.id;
        Ok((
            title,
            self.service.store.followers(id, title).await?.into_iter().map(|(id, _)| id).collect(),
        ))
    }

    fn admit_inquiry(&self, peer: Peer) -> Result<()> {
        self.service.check_in_touch()?;
        Ok(peer.neighbourhood.iter().try_for_each(|it| self.inquiries.spend(it))?)
    }

    async fn of_account(&self, directory: Directory, email: &str) -> Result<Vec<GameProfile>> {
        // Two that were made at the same moment may have passed the limit together.
        let most = 2 * MAX_PROFILES_PER_ACCOUNT;
        Ok(self.service.store.game_profiles(directory, GameLookup::Email(email), most).await?)
    }

    async fn find(&self, directory: Directory, login: GameLogin<'_>) -> Result<GameProfile> {
        let one = async |lookup, code, why| match self
            .service
            .store
            .game_profiles(directory, lookup, 1)
            .await?
            .pop()
        {
            Some(profile) => Ok(profile),
            None => Kind::NotFound.refuse(code, why),
        };
        let no_email = ("no_such_email", "no account has that e-mail address");
        match login {
            GameLogin::Id(id) => {
                one(GameLookup::Id(id), "not_found", "there is no such profile").await
            }
            GameLogin::Email(email) => one(GameLookup::Email(email), no_email.0, no_email.1).await,
            GameLogin::UniqueNick(nick) => {
                one(
                    GameLookup::UniqueNick(nick),
                    "no_such_unique_nick",
                    "nobody has that unique nick",
                )
                .await
            }
            GameLogin::Nick(nick, email) => {
                let profiles = self.of_account(directory, email).await?;
                let no_nick = ("no_such_nick", "that account has no profile with that nick");
                let (code, why) = if profiles.is_empty() { no_email } else { no_nick };
                let found = profiles.into_iter().find(|it| it.nick.eq_ignore_ascii_case(nick));
                found.map_or_else(|| Kind::NotFound.refuse(code, why), Ok)
            }
        }
    }

    async fn stored_name(&self, title: &str, id: ProfileId) -> Result<Option<String>> {
        let names = self.service.store.profile_names(id).await?;
        Ok(names.into_iter().find(|(played, _)| played == title).map(|(_, name)| name))
    }

    async fn seal(&self, password: &[u8], partner: i32, email: &str) -> Result<Vec<u8>> {
        if !(1..=MAX_PASSWORD_BYTES).contains(&password.len()) || password.contains(&0) {
            let why = format!("a game password has 1 to {MAX_PASSWORD_BYTES} bytes");
            return Kind::Invalid.refuse("bad_password", why);
        }
        // Once passwords are stored there is a key, which another node or the operator has yet to bring.
        if self.keys.lines().is_empty() && !self.service.store.has_game_accounts().await? {
            let keys = Arc::clone(&self.keys);
            off_thread(move || keys.make_first()).await?;
        }
        // The padding hides the password's length.
        let mut padded = password.to_vec();
        padded.resize(MAX_PASSWORD_BYTES, 0);
        self.keys.seal(&padded, &owner(partner, email)).ok_or_else(|| self.missing_key())
    }

    fn unseal(&self, profile: &GameProfile) -> Result<Vec<u8>> {
        let password =
            self.keys.unseal(&profile.sealed_password, &owner(profile.partner, &profile.email));
        let mut password = password.ok_or_else(|| self.missing_key())?;
        password.retain(|&byte| byte != 0);
        Ok(password)
    }

    fn missing_key(&self) -> Error {
        let path = self.keys.path().display();
        error!(
            "{path} lacks the key of a game password; put back the file that came with the database, and restart"
        );
        Kind::NoDatabase.because("no_key", "this server lacks the key of its game passwords").into()
    }
}

/// A password opens only for its own account, so that it cannot be copied to another row.
fn owner(partner: i32, email: &str) -> String {
    format!("{partner} {}", email.to_ascii_lowercase())
}
