//! Carrying out what a player asks for after the login.

use lobby_core::Kind;
use lobby_core::api::{Contact, ProfileId};
use lobby_core::hub::Activity;
use lobby_service::FollowerChange;

use super::Buddy;
use crate::presence::{Request, SIGNATURE};
use crate::server::duplex::Parting;
use crate::wire::presence::{MAX_NICK_BYTES, Reply, cut};

impl Buddy<'_> {
    /// Carries out a request, and answers it under its `id` if it has an answer.
    pub(super) async fn carry_out(&mut self, request: Request, id: i32) -> Result<(), Parting> {
        let (accounts, proven, player) =
            (&self.server.accounts, &self.proven, &self.connection.player);
        let answer = |command, value| Some(Reply::new(command, value).with("id", id));
        let mut reply = None;
        match request {
            Request::Status { code, text, location } => {
                player
                    .set_activity(Activity {
                        scope: self.venue.scope.clone(),
                        code,
                        text,
                        location,
                    })
                    .await?;
            }
            Request::Message { to, text } => player.send_message(to, &text).await?,
            Request::Signal { to, signal } => player.signal(to, signal).await?,
            Request::Quiet(bits) => {
                self.hear(None, |list, sight, unsent| list.set_quiet(bits, sight, unsent))?
            }

            Request::AddBuddy { profile, .. } if self.list.has(profile) => {
                return Kind::Conflict.refuse("already", "that player is your buddy already");
            }
            Request::AddBuddy { profile, reason } => player.add_homie(profile, &reason).await?,
            Request::Authorise(profile) => {
                _ = player.change_follower(profile, FollowerChange::Accept).await?
            }
            Request::DeleteBuddy(profile) => {
                player.remove_homie(profile).await?;
                require(self.list.forget(profile), "not_a_homie", "that player is not your buddy")?;
            }
            Request::Revoke(profile) => {
                let follows = has(&player.followers().await?.followers, profile);
                player.change_follower(profile, FollowerChange::Remove).await?;
                require(follows, "not_a_homie", "you are not that player's buddy")?;
            }
            Request::Block(profile) => {
                require(
                    !has(&player.blocked().await?, profile),
                    "already",
                    "that player is blocked already",
                )?;
                player.change_follower(profile, FollowerChange::Block).await?;
                // The game has dropped that buddy itself.
                self.list.forget(profile);
            }
            Request::Unblock(profile) => {
                require(
                    has(&player.blocked().await?, profile),
                    "not_found",
                    "that player is not blocked",
                )?;
                player.change_follower(profile, FollowerChange::Unblock).await?;
            }

            Request::Profile(profile) => reply = Some(self.describe(profile, id).await?),
            Request::Update { nick, unique_nick, details } => {
                accounts.put_details(proven, &details).await?;
                if let Some(nick) = nick {
                    accounts
                        .change_nick(proven, &accounts.own_profile(proven).await?.0.nick, &nick)
                        .await?;
                }
                if let Some(nick) = unique_nick {
                    accounts.take_unique_nick(proven, &nick).await?;
                }
            }
            Request::UpdateAccount { password, email } => {
                if let Some(password) = password {
                    accounts.set_password(proven.profile.id, &password, Some(player)).await?;
                }
                let is_same = email.is_none_or(|it| it.eq_ignore_ascii_case(&proven.profile.email));
                require(is_same, "bad_email", "an account's e-mail address cannot be changed")?;
            }
            Request::NewProfile { nick, replacing } => {
                let profile = match replacing {
                    Some(old) => accounts.change_nick(proven, &old, &nick).await?,
                    None => accounts.add_profile(self.socket.peer(), proven, &nick, "").await?.id,
                };
                reply = answer("npr", "").map(|it| it.with("profileid", profile));
            }
            Request::UniqueNick(nick) => {
                require(
                    proven.directory.namespace != 0,
                    "no_namespace",
                    "this game has no unique nicks",
                )?;
                accounts.take_unique_nick(proven, &nick).await?;
                reply = answer("rn", "1");
            }
            Request::CdKey => reply = answer("rc", "1"),
            Request::DeleteProfile => {
                self.server.lobby.delete_profile(proven.profile.id).await?;
                Reply::new("dpr", 1).with("id", id).send(&mut self.socket.unsent);
                return Err(Parting::Done);
            }
            Request::LogOut => return Err(Parting::Done),
            Request::LogIn(_) | Request::Register(_) => {
                return Kind::Conflict.refuse("unreadable", "you are logged in already");
            }
            Request::Nothing => {}
        }
        reply.into_iter().for_each(|reply| reply.send(&mut self.socket.unsent));
        Ok(())
    }

    /// Other players learn only the nicks.
    async fn describe(&self, profile: ProfileId, id: i32) -> Result<Reply, Parting> {
        let (accounts, title) = (&self.server.accounts, &self.venue.title);
        let (nicks, more) = if profile == self.proven.profile.id {
            let (own, mut details) = accounts.own_profile(&self.proven).await?;
            details.push(("email".into(), own.email));
            ([own.nick, own.unique_nick], details)
        } else {
            let nicks = accounts.nicks_of(self.proven.directory, &title.id, profile).await?;
            (nicks.map(|nick| title.text.defuse(&nick)), Vec::new())
        };
        let [nick, unique_nick] = nicks;
        let reply =
            Reply::new("pi", "").with("id", id).with("profileid", profile).with("sig", SIGNATURE);
        let reply = reply.with("nick", cut(&nick, MAX_NICK_BYTES)).with("uniquenick", unique_nick);
        Ok(more.into_iter().fold(reply, |reply, (name, value)| reply.with(&name, value)))
    }
}

fn has(contacts: &[Contact], profile: ProfileId) -> bool {
    contacts.iter().any(|it| it.profile_id == profile)
}

fn require(holds: bool, code: &'static str, otherwise: &str) -> Result<(), Parting> {
    if holds { Ok(()) } else { Kind::Conflict.refuse(code, otherwise) }
}
