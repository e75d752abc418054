//! Who the players in the games are: the codes with which they sign in, and changes to their profiles.

use std::sync::Arc;
use std::time::Duration;

use bv2_game::{Code, Command, Identity, Issuer, Rank, Session};
use bv2_host::SessionHandle;
use bv2_wire::NetId;
use store::players::{Player, SecretKind};
use store::{Role, secrets};
use tracing::warn;

use crate::{Control, now};

/// How long a code lasts.
pub const CODE_SECONDS: i64 = 300;
const REVIEW_INTERVAL: Duration = Duration::from_secs(3);

/// A banned profile is nobody.
fn identity(player: &Player) -> Option<Identity> {
    let rank = match player.role {
        Some(Role::Owner) => Some(Rank::Owner),
        Some(Role::Moderator) => Some(Rank::Moderator),
        Some(Role::Viewer) | None => None,
    };
    let (name, is_muted) = (player.name.as_str().into(), player.muted_until > now());
    (player.banned_until <= now()).then_some(Identity {
        profile: player.profile,
        name,
        rank,
        is_muted,
        password_stamp: player.password_stamp.clone(),
    })
}

fn identify(session: &mut Session, player: NetId, identity: Option<Identity>) {
    // It is refused if they have left.
    let _ = session.execute(Issuer::Operator, Command::Identify { player, identity });
}

impl Control {
    /// Makes a code with which the profile can sign in to one game, on any node.
    pub async fn new_code(&self, profile: u32) -> store::Result<String> {
        let code = Code::draw(|count| rand::random_range(..count));
        let (digest, ends_at) = (secrets::digest(&code.plain()), now() + CODE_SECONDS);
        self.store.add_player_secret(SecretKind::Code, &digest, profile, ends_at).await?;
        Ok(code.0)
    }

    pub(crate) async fn sign_in(&self, game: SessionHandle, player: NetId, code: Code) {
        let outcome = self.redeem(&code).await.unwrap_or_else(|error| {
            warn!("cannot check a player's code: {error}");
            Err("Codes cannot be checked just now. Try again in a minute.")
        });
        let apply = game.with(move |arena| match outcome {
            Ok(identity) => identify(arena.session_mut(), player, Some(identity)),
            Err(why) => arena.session_mut().answer(player, why),
        });
        apply.await;
    }

    async fn redeem(&self, code: &Code) -> store::Result<Result<Identity, &'static str>> {
        let digest = secrets::digest(&code.plain());
        match self.store.secret_holder(SecretKind::Code, &digest, now()).await? {
            // Of two who give one code, the one whose turn deletes it has it.
            Some(profile) if self.store.delete_player_secret(&digest).await? => {
                let player = self.store.players(&[profile]).await?.pop();
                Ok(player.as_ref().and_then(identity).ok_or("That profile is banned."))
            }
            _ => Ok(Err(
                "That code is wrong, used or too old. Get a new one on this server's web page.",
            )),
        }
    }

    pub(crate) async fn review_players_for_ever(self: Arc<Self>) {
        loop {
            tokio::time::sleep(REVIEW_INTERVAL).await;
            self.review_players().await;
        }
    }

    /// Brings everybody in this node's games in line with what has changed on any node: names that
    /// were claimed, and profiles that were renamed, muted, banned, deleted, or given another role or
    /// password.
    pub async fn review_players(&self) {
        let games = self.sessions().into_iter().filter_map(|session| session.running);
        let (mut signed_in, mut profiles) = (Vec::new(), Vec::new());
        for game in games.filter(|game| game.listing().players > 0) {
            let names = self.host.owned_names();
            let look = game.with(move |arena| {
                let session = arena.session_mut();
                for (slot, name) in session.guests().into_iter().filter(|it| names.has(&it.1)) {
                    let _ = session.execute(Issuer::Operator, Command::Withhold { slot, name });
                }
                session.identities()
            });
            let identities = look.await.unwrap_or_default();
            profiles.extend(identities.iter().map(|(_, identity)| identity.profile));
            signed_in.extend(identities.into_iter().map(|it| (game.clone(), it)));
        }
        if profiles.is_empty() {
            return;
        }
        // While the database is away, everybody stays who they are.
        let Ok(stored) = self.store.players(&profiles).await else { return };
        for (game, (player, was)) in signed_in {
            let is = stored.iter().find(|it| it.profile == was.profile).and_then(identity);
            let is = is.filter(|it| it.password_stamp == was.password_stamp);
            if is.as_ref() != Some(&was) {
                game.with(move |arena| identify(arena.session_mut(), player, is)).await;
            }
        }
    }
}
