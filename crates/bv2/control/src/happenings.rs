//! What is worth telling the world outside, such as a community's chat.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bv2_game::Listing;
use tokio::sync::broadcast;

use crate::{Control, ManagedSession, game_type_key, team_key};

/// A listener that falls this far behind misses the oldest.
pub(crate) const MOST_UNHEARD: usize = 1024;

/// Something that has happened on this node.
#[derive(Debug, Clone)]
pub enum Happening {
    /// People have begun a game that is no warm-up.
    MatchStarted(MatchStart),
    /// A match has been stored, and has its id.
    MatchEnded(Arc<store::Match>),
    /// A game's last place has been taken. It is not told again until the game has half emptied.
    GameFull(FullGame),
    /// A player has called for a moderator. It may not be stored yet, so it has no id.
    Reported(Arc<store::reports::Report>),
    /// A session has crashed or cannot start, or its match had to be called off.
    Trouble(String),
}

/// How a match begins.
#[derive(Debug, Clone)]
pub struct MatchStart {
    /// The session's id.
    pub session: String,
    /// The session's name.
    pub session_name: String,
    /// The map's name.
    pub map: String,
    /// The game type, as [`game_type_key`] writes it.
    pub game_type: &'static str,
    /// Whether the game is listed and has no password.
    pub is_public: bool,
    /// Blue's name and red's, in a match that a moderator has set up.
    pub team_names: Option<[String; 2]>,
    /// The people who play, each with their [`team_key`].
    pub players: Vec<(String, &'static str)>,
}

/// A game that has no place left.
#[derive(Debug, Clone)]
pub struct FullGame {
    /// The session's id.
    pub session: String,
    /// The session's name.
    pub session_name: String,
    /// Whether the game is listed and has no password.
    pub is_public: bool,
    /// How many people are in it.
    pub players: u8,
}

impl Control {
    /// Returns what happens from now on. A slow listener holds up nothing.
    pub fn happenings(&self) -> broadcast::Receiver<Happening> {
        self.happenings.subscribe()
    }

    pub(crate) fn trouble(&self, what: String) {
        self.tell(Happening::Trouble(what));
    }

    pub(crate) async fn note_start(&self, session: ManagedSession) {
        let Some(game) = &session.running else { return };
        let Some(board) = game.with(|arena| arena.session().scoreboard()).await else { return };
        let people = board.players.iter().filter(|player| player.team.plays() && !player.is_bot);
        let players = Vec::from_iter(people.map(|it| (it.name.to_string(), team_key(it.team))));
        if !players.is_empty() {
            self.tell(Happening::MatchStarted(MatchStart {
                session: session.id.to_string(),
                session_name: session.title(),
                map: board.map.to_string(),
                game_type: game_type_key(board.game_type),
                is_public: board.is_public,
                team_names: board.team_names,
                players,
            }));
        }
    }

    /// Tells of a game that a newcomer has filled.
    pub(crate) fn note_crowd(&self, session: &ManagedSession, listing: &Listing) {
        let Listing { players, max_players, public, has_password, .. } = *listing;
        let was_full = &session.feed.was_full;
        if players < max_players {
            was_full.fetch_and(players > max_players / 2 + 1, Relaxed);
        } else if !was_full.swap(true, Relaxed) {
            self.tell(Happening::GameFull(FullGame {
                session: session.id.to_string(),
                session_name: session.title(),
                is_public: public && !has_password,
                players,
            }));
        }
    }

    pub(crate) fn tell(&self, happening: Happening) {
        // That fails only while nobody listens.
        let _ = self.happenings.send(happening);
    }
}
