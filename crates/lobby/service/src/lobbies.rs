//! Lobbies, chat and private messages.

use lobby_core::Kind;
use lobby_core::api::{Lobby, LobbyId, Player, PlayerId};

use crate::commands::{Chat, EnterLobby, LeaveLobby, Whisper};
use crate::error::Result;
use crate::player::PlayerHandle;

impl PlayerHandle {
    /// Lists the title's lobbies by id.
    pub async fn lobbies(&self) -> Result<Vec<Lobby>> {
        Ok(self.fresh_hub().await?.lobbies())
    }

    /// Enters a lobby, and returns everybody who is there. Unless they `keep_others`, the player leaves
    /// their other lobbies.
    pub async fn enter_lobby(&self, lobby: LobbyId, keep_others: bool) -> Result<Vec<Player>> {
        let rating = {
            let hub = self.fresh_hub().await?;
            hub.ratings.rating(hub.player(self.id)?.profile)
        };
        self.execute(EnterLobby { player: self.id, lobby, rating, keep_others }).await
    }

    /// Leaves one lobby, or with `None` all of them. A hosted game stays listed there.
    pub async fn leave_lobby(&self, lobby: Option<LobbyId>) -> Result<()> {
        self.execute(LeaveLobby { player: self.id, lobby }).await
    }

    /// Says a line to a lobby, the sender included. `None` is the lobby that the player entered last.
    pub async fn chat(&self, lobby: Option<LobbyId>, text: String) -> Result<()> {
        let limits = self.title().replica.as_ref().map(|_| &self.service.limits);
        limits.map(|limits| limits.check_command(self.token)).transpose()?;
        let said = self.execute_unpaid(Chat { player: self.id, lobby, text }).await;
        // The title sets the pace of chat, so only a refused line counts against the node's limit.
        said.inspect_err(|_| _ = limits.map(|limits| limits.spend_command(self.token)))
    }

    /// Says a line to one player of the same title, unless either has blocked the other.
    pub async fn whisper(&self, to: PlayerId, text: String) -> Result<()> {
        let profiles = {
            let hub = self.fresh_hub().await?;
            [self.id, to].map(|player| hub.player(player).ok()?.profile)
        };
        if let [Some(me), Some(other)] = profiles {
            self.charge_profile().await?;
            let store = &self.service.store;
            if store.has_blocked(me, other).await? || store.has_blocked(other, me).await? {
                return Kind::Forbidden.refuse("blocked", "one of you has blocked the other");
            }
        }
        self.execute(Whisper { from: self.id, to, text }).await
    }
}
