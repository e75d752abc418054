//! Hosting and joining games, and registering their sockets.

use std::sync::Arc;

use lobby_core::api::{Game, GameId, GameReport, Introduction, JoinGame};
use lobby_core::nat::Key;
use tokio::task::JoinSet;

use crate::commands::{Introduce, PlanJoin, Register, ReportGame, StopHosting};
use crate::error::Result;
use crate::nat::{Registration, bracketed};
use crate::player::{PlayerHandle, fingerprint};
use crate::relay::Owner;
use crate::service::Service;

/// This many registrations may wait for the database. More are dropped, and the games ask again.
const MAX_WAITING_REGISTRATIONS: usize = 1024;

impl PlayerHandle {
    /// Lists the games of the lobby that the player entered last.
    pub async fn games(&self) -> Result<Vec<Game>> {
        Ok(self.fresh_hub().await?.games_for(self.id)?)
    }

    /// Lists or updates the player's game. It is unlisted after 45 s without a report.
    pub async fn report_game(&self, report: GameReport) -> Result<GameId> {
        self.execute(ReportGame { host: self.id, report }).await
    }

    /// Unlists the player's game.
    pub async fn stop_hosting(&self) -> Result<()> {
        self.execute(StopHosting { host: self.id }).await
    }

    /// Introduces the player and a game's host, and opens a relay port for them if there is room.
    pub async fn join_game(&self, game: GameId, request: JoinGame) -> Result<Introduction> {
        self.service.check_takes_newcomers()?;
        let mut meeting = self.execute(PlanJoin { player: self.id, game, request }).await?;
        meeting.relay_host = self.service.nat_port.host.as_deref().map(bracketed);
        let (nonce, owner) =
            (Key(rand::random()), Owner { token: Some(self.token), group: meeting.group });
        let relay_port = self.service.relays.open(owner, nonce, meeting.seen_at.clone());
        self.execute_unpaid(Introduce { meeting, nonce, relay_port }).await
    }
}

impl Service {
    /// Serves the NAT port for ever. Only known keys get an answer, which is no longer than the
    /// question.
    pub(crate) async fn answer_nat(self: &Arc<Self>) {
        let mut waiting = JoinSet::new();
        loop {
            let registering = Arc::clone(self).register(self.nat.receive().await);
            while waiting.try_join_next().is_some() {}
            if !self.is_cluster() {
                let _ = registering.await;
            } else if waiting.len() < MAX_WAITING_REGISTRATIONS {
                waiting.spawn(registering);
            }
        }
    }

    async fn register(self: Arc<Self>, request: Registration) -> Result<()> {
        let (key, seen, local_port) =
            (fingerprint(request.key), request.seen(), request.local_port);
        let found = self.find(|hub| hub.is_registered(key, seen, local_port)).await?;
        let Some((title, is_known)) = found else { return Ok(()) };
        if !is_known && self.is_cluster() {
            self.limits.spend_command(key)?;
        }
        if is_known || self.titles[title].execute(Register { key, seen, local_port }).await? {
            self.nat.confirm(request).await;
        }
        Ok(())
    }
}
