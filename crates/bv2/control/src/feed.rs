//! What has happened lately in one session, for whoever looks on.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use bv2_game::bans::Subject;
use bv2_game::{Event, PlayerView};
use bv2_wire::NetId;
use parking_lot::Mutex;

use crate::now;

const MOST_LINES: usize = 200;

/// What a line tells of, which decides who may see it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// A player's line, or an announcement.
    Chat,
    /// Something that the players saw too.
    Game,
    /// A command. It may name addresses.
    Console,
}

/// One line of a [`Feed`].
#[derive(Debug, Clone)]
pub struct Line {
    /// Its number, which rises by one from each line to the next.
    pub number: u64,
    /// When it was added, in Unix seconds.
    pub at: i64,
    /// Its kind, which decides who may see it.
    pub kind: LineKind,
    /// What it says. A player's chat starts with their slot, as in `[03]`.
    pub text: String,
    /// The player who said it.
    pub author: Option<Author>,
}

/// A player who has said something, and may have left since.
#[derive(Debug, Clone)]
pub struct Author {
    /// Their connection, by which [`Feed::visitor`] finds them.
    pub id: NetId,
    /// The name that they joined with, or signed in under.
    pub name: String,
    /// When they joined, in milliseconds since 1970. After a restart, somebody else gets their `id`.
    pub joined_ms: u64,
}

/// A session's last 200 lines and visitors. They are not stored.
#[derive(Debug, Default)]
pub struct Feed {
    lines: Mutex<VecDeque<Line>>,
    /// The newest visitor comes first.
    visitors: Mutex<VecDeque<(PlayerView, Author)>>,
    /// Whether the game has been full since it was last half empty.
    pub(crate) was_full: AtomicBool,
}

impl Feed {
    /// The lines with a higher number, oldest first. 0 gives all.
    pub fn after(&self, number: u64) -> Vec<Line> {
        self.lines.lock().iter().filter(|line| line.number > number).cloned().collect()
    }

    /// Who last joined with this connection, as they were then. They may have left.
    pub fn visitor(&self, id: NetId) -> Option<PlayerView> {
        self.last_visitor(|visitor| visitor.net_id == id).map(|(player, _)| player)
    }

    /// The same visitor, as their lines name them.
    pub fn author(&self, id: NetId) -> Option<Author> {
        self.last_visitor(|visitor| visitor.net_id == id).map(|(_, author)| author)
    }

    fn last_visitor(&self, is_meant: impl Fn(&PlayerView) -> bool) -> Option<(PlayerView, Author)> {
        self.visitors.lock().iter().find(|(player, _)| is_meant(player)).cloned()
    }

    /// Who last joined from an address that `subject` names.
    pub(crate) fn visitor_of(&self, subject: Subject) -> Option<PlayerView> {
        let is_named =
            |it: &PlayerView| it.address.is_some_and(|from| subject.matches(from, it.mac));
        self.last_visitor(is_named).map(|(player, _)| player)
    }

    pub(crate) fn add_visitor(&self, player: &PlayerView) {
        let mut visitors = self.visitors.lock();
        visitors.truncate(MOST_LINES - 1);
        let joined_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let author = Author { id: player.net_id, name: player.name.to_string(), joined_ms };
        visitors.push_front((player.clone(), author));
    }

    /// Lets the lines of a visitor who has signed in bear the name that they own.
    pub(crate) fn note_sign_in(&self, player: &PlayerView) {
        let mut visitors = self.visitors.lock();
        if let Some((visitor, author)) = visitors.iter_mut().find(|it| it.0.net_id == player.net_id)
        {
            (*visitor, author.name) = (player.clone(), player.name.to_string());
        }
    }

    pub(crate) fn add(&self, kind: LineKind, text: String) {
        self.add_by(None, kind, text);
    }

    fn add_by(&self, author: Option<Author>, kind: LineKind, text: String) {
        let mut lines = self.lines.lock();
        let number = lines.back().map_or(1, |last| last.number + 1);
        if lines.len() == MOST_LINES {
            lines.pop_front();
        }
        lines.push_back(Line { number, at: now(), kind, text, author });
    }

    pub(crate) fn add_event(&self, event: &Event) {
        match event {
            // Players compose their own lines, name and all, so the slot says who it really was.
            Event::Said { slot, line, .. } => {
                let author = self.last_visitor(|it| it.slot == *slot).map(|(_, author)| author);
                let line = line.to_string();
                let text = format!("[{slot:02}] {}", line.trim_start_matches(['{', '}', ' ']));
                self.add_by(author, LineKind::Chat, text);
            }
            // Viewers must not learn who has reported whom.
            Event::CodeGiven { .. } | Event::Reported { .. } => {}
            Event::Announced { .. } => self.add(LineKind::Chat, event.to_string()),
            Event::Joined { name, .. } => self.add(LineKind::Game, format!("{name} joined")),
            Event::AdminCommand { .. } | Event::AdminLoggedIn { .. } | Event::CommandFailed(_) => {
                self.add(LineKind::Console, event.to_string());
            }
            _ => self.add(LineKind::Game, event.to_string()),
        }
    }
}
