//! The names of channels, and what sort of room each stands for.

use std::borrow::Cow;

use lobby_core::api::LobbyId;
use lobby_core::room::{Charter, Place};

use crate::groups::ROOM_FOR;
use crate::venues::{Venue, Venues};

const GROUP: &str = "#GPG!";
/// This is followed by a game's name, and in a staging room by `!` and a code for its host's address.
const OF_GAME: &str = "#GSP!";
const MAX_NAME_BYTES: usize = 128;
const MAX_PLAYERS: u32 = 1000;

/// Returns the name by which a client knows a room.
pub fn channel_name(place: &Place) -> Cow<'_, str> {
    match place {
        Place::Lobby(id) => format!("{GROUP}{id}").into(),
        Place::Room(name) => name.into(),
    }
}

/// Returns the room of one of the lobbies that a game's list of groups shows.
pub fn group(id: LobbyId, venue: &Venue) -> Place {
    if venue.is_shared() { Place::Room(format!("{GROUP}{id}")) } else { Place::Lobby(id) }
}

/// Returns where a channel belongs by its name alone. A client that has named no game goes there.
pub fn home_of(channel: &str, venues: &Venues) -> Option<Venue> {
    group_id(channel)
        .and_then(|id| venues.of_lobby(id))
        .or_else(|| venues.named(game_in(channel)?.0))
}

pub(super) fn place(channel: &str, venue: &Venue) -> Place {
    group_id(channel).map_or_else(|| Place::Room(channel.into()), |id| group(id, venue))
}

/// Returns what a channel is opened as, or why nobody of this venue may enter it.
pub(super) fn charter(
    channel: &str,
    venue: &Venue,
    venues: &Venues,
) -> Result<Charter, &'static str> {
    let is_bad = |glyph: char| glyph.is_ascii_control() || " ,\\%".contains(glyph);
    if !channel.starts_with('#') || channel.contains(is_bad) || channel.len() > MAX_NAME_BYTES {
        return Err("a room's name is # and up to 127 characters, without spaces");
    }
    let open = Charter { is_ruled: false, is_secret: false, max_players: MAX_PLAYERS };
    match game_in(channel) {
        _ if group_id(channel).is_some() => Ok(Charter { max_players: ROOM_FOR, ..open }),
        Some((game, _)) if venues.named(game).is_some_and(|home| home != *venue) => {
            Err("that room belongs to another game")
        }
        Some((_, is_staging)) => {
            Ok(Charter { is_ruled: is_staging, is_secret: is_staging, ..open })
        }
        None => Ok(Charter { is_ruled: true, ..open }),
    }
}

fn group_id(channel: &str) -> Option<LobbyId> {
    after(channel, GROUP)?.parse().ok()
}

/// Also tells whether more follows the game's name, as in a staging room.
fn game_in(channel: &str) -> Option<(&str, bool)> {
    let rest = after(channel, OF_GAME)?;
    Some(rest.split_once('!').map_or((rest, false), |(game, _)| (game, true)))
}

fn after<'a>(channel: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = channel.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
