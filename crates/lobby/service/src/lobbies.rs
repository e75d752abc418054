//! Lobbies, rooms and chat.

use lobby_core::Kind;
use lobby_core::api::{Lobby, LobbyId, Player};
use lobby_core::room::{Act, Audience};

use crate::commands::{ActInChat, Chat, EnterLobby, LeaveLobby};
use crate::error::Result;
use crate::player::PlayerHandle;

impl PlayerHandle {
    /// Lists the title's lobbies by id.
    pub async fn lobbies(&self) -> Result<Vec<Lobby>> {
        Ok(self.fresh_hub().await?.lobbies())
    }

    /// Moves to a lobby, and returns everybody who is there.
    pub async fn enter_lobby(&self, lobby: LobbyId) -> Result<Vec<Player>> {
        let rating = self.stats().await?.rating;
        self.execute(EnterLobby { player: self.id, lobby, rating }).await
    }

    /// Leaves the player's lobby. A hosted game stays listed there.
    pub async fn leave_lobby(&self) -> Result<()> {
        self.execute(LeaveLobby { player: self.id }).await
    }

    /// Says a line to the player's lobby, the sender included.
    pub async fn chat(&self, text: String) -> Result<()> {
        let limits = self.title().replica.as_ref().map(|_| &self.service.limits);
        limits.map(|limits| limits.check_command(self.token)).transpose()?;
        let said = self.execute_unpaid(Chat { player: self.id, text }).await;
        // The title sets the pace of chat, so only a refused line counts against the node's limit.
        said.inspect_err(|_| _ = limits.map(|limits| limits.spend_command(self.token)))
    }

    /// Carries out what a chatter does. Nothing passes privately between two profiles of which one has
    /// blocked the other.
    pub async fn act(&self, act: Act) -> Result<()> {
        let (mut rating, is_renaming) = (0, matches!(act, Act::Rename { .. }));
        match &act {
            Act::Enter { .. } => rating = self.stats().await?.rating,
            Act::Rename { name, .. } => {
                self.check_new_name(name).await?;
                rating = self.stats().await?.rating;
            }
            Act::Say { to: Audience::Player(nick), .. } | Act::Invite { nick, .. } => {
                self.check_blocks(nick).await?;
            }
            _ => {}
        }
        self.execute(ActInChat { player: self.id, act, rating }).await?;
        if is_renaming { self.store_name().await } else { Ok(()) }
    }

    async fn check_new_name(&self, name: &str) -> Result<()> {
        let hub = self.fresh_hub().await?;
        let player = hub.player(self.id)?;
        if player.scope().is_empty() {
            self.service.check_unowned(name, player.profile)
        } else {
            Ok(())
        }
    }

    async fn check_blocks(&self, nick: &str) -> Result<()> {
        let profiles = {
            let hub = self.fresh_hub().await?;
            hub.player(self.id)?.profile.zip(hub.find_nick(self.id, nick)?.profile)
        };
        let (Some((me, other)), store) = (profiles, &self.service.store) else { return Ok(()) };
        if store.has_blocked(me, other).await? || store.has_blocked(other, me).await? {
            return Kind::Forbidden.refuse("blocked", "one of you has blocked the other");
        }
        Ok(())
    }

    async fn store_name(&self) -> Result<()> {
        let named = self.hub()?.player(self.id).map(|it| (it.profile, it.name.clone()))?;
        let (Some(profile), name) = named else { return Ok(()) };
        Ok(self.service.store.put_profile_name(profile, &self.title().rules.id, &name).await?)
    }
}
