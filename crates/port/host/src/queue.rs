//! Input in the order in which it came, for a game that reads messages and not states.

use std::collections::VecDeque;

use crate::{Button, Event};

/// What happened to the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// A key or button that was up went down.
    Down(Button),
    /// One that was down came up.
    Up(Button),
    /// A character was typed.
    Character(char),
    /// The wheel turned, by 120 a notch.
    Wheel(i32),
    /// So many older changes were dropped unread.
    Lost(u32),
}

/// A change, and where the pointer was at that moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Queued {
    /// What happened.
    pub change: Change,
    /// The pointer, in the game's pixels from the top left.
    pub pointer: [i32; 2],
}

/// The changes that have not been read. For each button, downs and ups alternate.
#[derive(Debug, Default)]
pub struct Queue {
    unread: VecDeque<Queued>,
    lost: u32,
    held: Vec<Button>,
    pointer: [i32; 2],
}

impl Queue {
    /// Beyond this many the oldest are dropped, so a game that starts to read late gets the latest.
    pub const MOST_UNREAD: usize = 1024;

    /// Notes an event. Losing the keyboard releases all that is held.
    pub fn take(&mut self, event: &Event) {
        match *event {
            Event::Down(button) if !self.held.contains(&button) => {
                self.held.push(button);
                self.push(Change::Down(button));
            }
            Event::Up(button) if self.held.contains(&button) => {
                self.held.retain(|&other| other != button);
                self.push(Change::Up(button));
            }
            Event::Blur => {
                for button in std::mem::take(&mut self.held) {
                    self.push(Change::Up(button));
                }
            }
            Event::Character(typed) => self.push(Change::Character(typed)),
            Event::Wheel(turn) => self.push(Change::Wheel(turn)),
            Event::Pointer { at, .. } => self.pointer = at,
            _ => {}
        }
    }

    /// Takes the oldest change.
    pub fn pop(&mut self) -> Option<Queued> {
        match std::mem::take(&mut self.lost) {
            0 => self.unread.pop_front(),
            lost => Some(Queued { change: Change::Lost(lost), pointer: self.pointer }),
        }
    }

    fn push(&mut self, change: Change) {
        if self.unread.len() == Self::MOST_UNREAD {
            self.unread.pop_front();
            self.lost = self.lost.saturating_add(1);
        }
        self.unread.push_back(Queued { change, pointer: self.pointer });
    }
}
