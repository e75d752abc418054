//! Making a game profile, and changing its names, its details and its account's password.

use lobby_core::Kind;
use lobby_core::api::ProfileId;
use lobby_core::hub::Ending;
use lobby_core::text::TextRules;
use store::{Directory, GameLookup, GameOwner, GameProfile};

use super::{GameAccounts, GameLogin, MAX_PROFILES_PER_ACCOUNT, Proven};
use crate::commands::{SignOut, Whom};
use crate::error::{Error, Result};
use crate::player::PlayerHandle;
use crate::service::Peer;
use crate::time::unix_time;

const MAX_EMAIL_BYTES: usize = 50;
const MAX_NICK_BYTES: usize = 30;
const MAX_UNIQUE_NICK_BYTES: usize = 20;
/// Games choose their namespace, so nothing else would bound a profile's unique nicks.
const MAX_NAMESPACES: usize = 32;

/// What came of a registration with the right password.
#[derive(Debug)]
pub enum Registered {
    /// This profile was made.
    New(GameProfile),
    /// The account has this profile with that nick already. Games go on to log in to it.
    Before(GameProfile),
}

impl GameAccounts {
    /// Makes a profile, and its account if the e-mail address has none. The unique nick may be empty.
    pub async fn register(
        &self,
        peer: Peer,
        directory: Directory,
        names @ [email, nick, _]: [&str; 3],
        password: &[u8],
    ) -> Result<Registered> {
        check_email(email)?;
        match self.prove(peer, directory, GameLogin::Email(email), |it| it == password).await {
            Ok(first) => {
                let siblings = self.siblings(&first).await?;
                match siblings.into_iter().find(|it| it.nick.eq_ignore_ascii_case(nick)) {
                    Some(profile) => Ok(Registered::Before(profile)),
                    None => self
                        .add_profile(peer, &first, names[1], names[2])
                        .await
                        .map(Registered::New),
                }
            }
            Err(Error(refusal)) if refusal.code == "no_such_email" => {
                let sealed = self.seal(password, directory.partner, email).await?;
                self.create(peer, directory, GameOwner::New(&sealed), names)
                    .await
                    .map(Registered::New)
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// Adds a profile to a proven one's account.
    pub async fn add_profile(
        &self,
        peer: Peer,
        to: &Proven,
        nick: &str,
        unique_nick: &str,
    ) -> Result<GameProfile> {
        let siblings = self.siblings(to).await?;
        if siblings.iter().any(|it| it.nick.eq_ignore_ascii_case(nick)) {
            return Err(nick_taken());
        }
        if siblings.len() >= MAX_PROFILES_PER_ACCOUNT as usize {
            let why =
                format!("this account has {MAX_PROFILES_PER_ACCOUNT} profiles, which is the limit");
            return Kind::Conflict.refuse("too_many_profiles", why);
        }
        let owner = GameOwner::Account(to.profile.account);
        self.create(peer, to.directory, owner, [&to.profile.email, nick, unique_nick]).await
    }

    /// Changes the nick of the profile that has the `old` one, in a proven one's account.
    pub async fn change_nick(&self, proven: &Proven, old: &str, new: &str) -> Result<ProfileId> {
        check_nick(new)?;
        let id = self.find(proven.directory, GameLogin::Nick(old, &proven.profile.email)).await?.id;
        match self.service.store.set_game_nick(id, new).await {
            Err(store::Error::Duplicate) => Err(nick_taken()),
            changed => Ok(changed.map(|()| id)?),
        }
    }

    /// Gives a proven profile a unique nick in its namespace.
    pub async fn take_unique_nick(
        &self,
        Proven { profile, directory }: &Proven,
        nick: &str,
    ) -> Result<()> {
        check_unique_nick(nick)?;
        let held = self.service.store.unique_nicks(profile.id).await?;
        if held.iter().filter(|(it, _)| *it != i64::from(directory.namespace)).count()
            >= MAX_NAMESPACES
        {
            let why = format!("this profile has {MAX_NAMESPACES} unique nicks, which is the limit");
            return Kind::Conflict.refuse("too_many_namespaces", why);
        }
        match self.service.store.set_unique_nick(profile.id, *directory, nick).await {
            Err(store::Error::Duplicate) => Err(unique_nick_taken()),
            taken => Ok(taken?),
        }
    }

    /// Lists a few unique nicks that are free and like the `wanted` one.
    pub async fn suggest_unique_nicks(
        &self,
        peer: Peer,
        directory: Directory,
        wanted: &str,
    ) -> Result<Vec<String>> {
        self.admit_inquiry(peer)?;
        let stem: String = wanted
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(MAX_UNIQUE_NICK_BYTES - 4)
            .collect();
        let numbered = [9, 99, 999, 9999]
            .map(|most| format!("{stem}{}", rand::random_range(most / 10 + 1..=most)));
        let mut free = Vec::new();
        for nick in [wanted.to_owned()].into_iter().chain(numbered) {
            if check_unique_nick(&nick).is_ok() && !self.is_taken(directory, &nick).await? {
                free.push(nick);
            }
        }
        Ok(free)
    }

    /// Reads a proven profile again, with what its player has said about themselves.
    pub async fn own_profile(
        &self,
        proven: &Proven,
    ) -> Result<(GameProfile, Vec<(String, String)>)> {
        let profile = self.find(proven.directory, GameLogin::Id(proven.profile.id)).await?;
        Ok((profile, self.service.store.profile_details(proven.profile.id).await?))
    }

    /// Stores what a player says about themselves. The wire bounds the names and the values.
    pub async fn put_details(&self, proven: &Proven, details: &[(&str, String)]) -> Result<()> {
        Ok(self.service.store.put_profile_details(proven.profile.id, details).await?)
    }

    /// Sets the password of a profile's account, and signs all of the account's profiles out, apart
    /// from the connections of the game that has asked `by` itself.
    pub async fn set_password(
        &self,
        profile: ProfileId,
        password: &[u8],
        by: Option<&PlayerHandle>,
    ) -> Result<()> {
        let profile = self.find(Directory::default(), GameLogin::Id(profile)).await?;
        let sealed = self.seal(password, profile.partner, &profile.email).await?;
        self.service.store.set_game_password(profile.account, &sealed).await?;
        let asker =
            by.and_then(|it| Some((it.title, it.title().hub().player(it.id).ok()?.address)));
        for sibling in self
            .siblings(&Proven { profile: profile.clone(), directory: Directory::default() })
            .await?
        {
            for (position, title) in self.service.titles.iter().enumerate() {
                let whom = match asker.filter(|it| (it.0, profile.id) == (position, sibling.id)) {
                    Some((_, address)) => {
                        let hub = title.hub();
                        let is_elsewhere =
                            |id: &_| hub.player(*id).is_ok_and(|it| it.address != address);
                        Whom::Players(hub.chatters_of(sibling.id).filter(is_elsewhere).collect())
                    }
                    None => Whom::Profile(sibling.id),
                };
                let why = "the game password was changed".into();
                title.execute(SignOut { whom, code: Ending::PasswordChanged, why }).await?;
            }
        }
        Ok(())
    }

    async fn create(
        &self,
        peer: Peer,
        directory: Directory,
        owner: GameOwner<'_>,
        names @ [_, nick, unique_nick]: [&str; 3],
    ) -> Result<GameProfile> {
        check_nick(nick)?;
        if !unique_nick.is_empty() {
            check_unique_nick(unique_nick)?;
            if self.is_taken(directory, unique_nick).await? {
                return Err(unique_nick_taken());
            }
        }
        self.service.admit_address(peer.address)?;
        peer.neighbourhood.iter().try_for_each(|it| self.service.limits.new_profiles.spend(it))?;
        match self.service.store.create_game_profile(directory, owner, names, unix_time()).await {
            Err(store::Error::Duplicate) => Kind::Conflict
                .refuse("stale", "somebody has just taken one of those names; try again"),
            created => self.find(directory, GameLogin::Id(created?)).await,
        }
    }

    async fn is_taken(&self, directory: Directory, unique_nick: &str) -> Result<bool> {
        let lookup = GameLookup::UniqueNick(unique_nick);
        Ok(!self.service.store.game_profiles(directory, lookup, 1).await?.is_empty())
    }
}

/// A login is the nick, `@` and the address, so a second `@` in the address would move the cut.
fn check_email(email: &str) -> Result<()> {
    if is_plain(email, MAX_EMAIL_BYTES) && email.matches('@').count() == 1 {
        return Ok(());
    }
    let why = format!("an e-mail address has one @, and up to {MAX_EMAIL_BYTES} characters");
    Kind::Invalid.refuse("bad_email", why)
}

fn check_nick(nick: &str) -> Result<()> {
    if !is_plain(nick, MAX_NICK_BYTES) {
        let why = format!("a nick has 1 to {MAX_NICK_BYTES} characters, and no backslash");
        return Kind::Invalid.refuse("bad_nick", why);
    }
    check_not_reserved(nick, "bad_nick")
}

/// A unique nick is also a nick in chat.
fn check_unique_nick(nick: &str) -> Result<()> {
    let fits = |byte: u8| byte.is_ascii_graphic() && !b"!,\\".contains(&byte);
    if !is_plain(nick, MAX_UNIQUE_NICK_BYTES)
        || !nick.bytes().all(fits)
        || nick.starts_with(['@', '#', '+', ':', '*'])
    {
        let why = format!(
            "a unique nick has 1 to {MAX_UNIQUE_NICK_BYTES} letters, digits and signs, and no space"
        );
        return Kind::Invalid.refuse("bad_unique_nick", why);
    }
    check_not_reserved(nick, "reserved_unique_nick")
}

fn check_not_reserved(nick: &str, code: &'static str) -> Result<()> {
    match TextRules::is_reserved(nick) {
        true => Kind::Invalid.refuse(code, "that name is kept for the moderators"),
        false => Ok(()),
    }
}

/// Wires read each byte of these names as one character.
fn is_plain(text: &str, max_bytes: usize) -> bool {
    let is_bad = |glyph: char| glyph.is_ascii_control() || glyph == '\\';
    !text.trim().is_empty() && text.chars().count() <= max_bytes && !text.contains(is_bad)
}

fn nick_taken() -> Error {
    Kind::Conflict.because("nick_taken", "this account has a profile with that nick").into()
}

fn unique_nick_taken() -> Error {
    Kind::Conflict.because("unique_nick_taken", "somebody else has that unique nick").into()
}
