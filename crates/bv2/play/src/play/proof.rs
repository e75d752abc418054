//! Proving to a game who the player is, with a one-time code from that game's own server.

use bv2_wire::{Audience, ClientMessage};
use port_files::Files;

use super::Link;
use crate::account::Account;
use crate::web::Exchange;

/// How far one connection has come. A code is good once, so each connection has its own.
#[derive(Debug, Default)]
pub enum Proof {
    /// The player is a guest, or not in the game yet.
    #[default]
    NotBegun,
    AwaitingCode(Box<dyn Exchange>),
    Over,
}

impl Proof {
    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::AwaitingCode(_))
    }

    /// Takes the next step for the game at `address`. The error says why the player stays a guest.
    pub fn advance(
        &mut self,
        account: &mut Account,
        files: &mut Files,
        link: &mut Link,
        address: &str,
    ) -> Result<(), String> {
        match self {
            // An original's server would pass the line on as chat.
            Self::NotBegun if link.client.is_in_game() && link.is_rejoins => {
                let Some(site) = account.name().and(account.site()) else { return Ok(()) };
                if !account.holds_at(address) {
                    *self = Self::Over;
                    return Err(format!("your profile is for games at {}", site.host()));
                }
                *self = account.ask_for_code().map_or(Self::Over, Self::AwaitingCode);
            }
            Self::AwaitingCode(exchange) => {
                let Some(answer) = exchange.poll() else { return Ok(()) };
                *self = Self::Over;
                let line = format!("!login {}", account.read_code(answer?, files)?);
                // The line has no name before it, since the server may be changing that just now.
                let (audience, text) = (Audience::Everyone, line.as_str().into());
                link.send(&ClientMessage::Chat { audience, text });
            }
            Self::NotBegun | Self::Over => {}
        }
        Ok(())
    }
}
