//! A bot that plays on some server over the network, as any other client would.

use std::time::Duration;

use bv2_game::TICKS_PER_SECOND;
use bv2_player::Bot;
use bv2_wire::ServerMessage;
use tokio::time::{Instant, interval, sleep_until};

use crate::remote::{DialError, GameAddress};

/// A server says something every second, if only a ping.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);

/// Plays until the server closes the connection. Drop the future to leave.
pub async fn visit(server: &GameAddress, bot: &mut Bot) -> Result<(), DialError> {
    let mut channel = server.dial(None).await?;
    let mut ticks = interval(Duration::from_secs(1) / TICKS_PER_SECOND);
    let mut heard_at = Instant::now();
    loop {
        tokio::select! {
            message = channel.receive::<ServerMessage>() => {
                let Some(message) = message? else { return Ok(()) };
                bot.receive(&message);
                heard_at = Instant::now();
            }
            _ = ticks.tick() => {
                bot.tick();
                while let Some(message) = bot.poll_message() {
                    channel.send(&message);
                }
                channel.flush().await?;
            }
            () = sleep_until(heard_at + LONGEST_SILENCE) => return Err(DialError::TooSlow),
        }
    }
}
