//! Input for a headless run. Each line is a frame's number, from 1, and what happens before it:
//!
//! ```text
//! # A comment
//! 10 down KeyW
//! 40 up KeyW
//! 50 move 400 300
//! 50 press MouseLeft
//! 60 text Hello
//! 70 press Enter
//! 80 wheel -1
//! 90 axis 0 0.5
//! 99 screenshot menu.png
//! 120 quit
//! ```
//!
//! Buttons have the names of [`Button`], or their numbers. Enter and Backspace also type.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::str::FromStr;

use crate::{Button, Error, Event};

/// How long `press` holds a button: two updates.
const PRESS_FRAMES: u64 = 4;

/// Events in the order of their frames. Parse it from lines such as `10 down KeyW`, or build it
/// with [`Script::add`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Script(VecDeque<(u64, Event)>);

impl Script {
    /// A longer text does not parse.
    pub const MAX_BYTES: usize = 16 * 1024 * 1024;

    /// Parses a file, without reading on past [`Script::MAX_BYTES`]. A bad line is `InvalidData`.
    pub fn read(file: impl Read) -> io::Result<Self> {
        let mut text = String::new();
        file.take(Self::MAX_BYTES as u64 + 1).read_to_string(&mut text)?;
        text.parse::<Self>().map_err(|why| io::Error::new(io::ErrorKind::InvalidData, why))
    }

    /// Adds an event, after those that the frame has already.
    pub fn add(&mut self, frame: u64, event: Event) {
        self.0.insert(self.0.partition_point(|&(other, _)| other <= frame), (frame, event));
    }

    /// Ends the run after `frames`, unless the script quits sooner.
    pub fn end_after(&mut self, frames: u64) {
        self.add(frames.saturating_add(1), Event::Quit);
    }

    /// Returns whether it asks for a screenshot. If not, a run needs no device that draws.
    pub fn takes_screenshots(&self) -> bool {
        self.0.iter().any(|(_, event)| matches!(event, Event::Screenshot(_)))
    }

    pub(crate) fn next_until(&mut self, frame: u64) -> Option<Event> {
        self.0.pop_front_if(|(due, _)| *due <= frame).map(|(_, event)| event)
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let (frame, rest) = first_word(line);
        let (frame, (action, rest)) = (number::<u32>(frame)?.into(), first_word(rest));
        let words: Vec<_> =
            rest.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        match (action.to_ascii_lowercase().as_str(), &words[..]) {
            ("down", [name]) => self.push_down(frame, button(name)?),
            ("up", [name]) => self.add(frame, Event::Up(button(name)?)),
            ("press", [name]) => {
                self.push_down(frame, button(name)?);
                self.add(frame + PRESS_FRAMES, Event::Up(button(name)?));
            }
            // The host fills in how far it moved.
            ("move", [x, y]) => {
                self.add(frame, Event::Pointer { at: [number(x)?, number(y)?], moved: [0; 2] })
            }
            ("wheel", [notches]) => {
                self.add(frame, Event::Wheel(i32::from(number::<i16>(notches)?) * 120))
            }
            ("axis", [axis @ ("0" | "1" | "2" | "3" | "4" | "5"), value]) => {
                self.add(frame, Event::Axis(number(axis)?, number(value)?));
            }
            ("text", _) => rest.chars().for_each(|typed| self.add(frame, Event::Character(typed))),
            ("screenshot", [_, ..]) => self.add(frame, Event::Screenshot(rest.to_owned())),
            ("quit", []) => self.add(frame, Event::Quit),
            _ => return Err(format!("{line:?} is none of: {ACTIONS}")),
        }
        Ok(())
    }

    fn push_down(&mut self, frame: u64, button: Button) {
        self.add(frame, Event::Down(button));
        if let Some(typed) = button.control_character() {
            self.add(frame, Event::Character(typed));
        }
    }
}

const ACTIONS: &str = "down BUTTON, up BUTTON, press BUTTON, move X Y, wheel NOTCHES, axis 0-5 VALUE, \
                       text TEXT, screenshot FILE, quit";

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() > Self::MAX_BYTES {
            return Err(Error::Script(1, format!("it has over {} bytes", Self::MAX_BYTES)));
        }
        let mut script = Self::default();
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
            if !line.is_empty() && !line.starts_with('#') {
                script.add_line(line).map_err(|why| Error::Script(number, why))?;
            }
        }
        Ok(script)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{word:?} is not a number that fits here"))
}

fn button(word: &str) -> Result<Button, String> {
    let numbered = || Button::numbered(word.parse().ok()?);
    let found = Button::named(word).or_else(numbered);
    found.ok_or_else(|| format!("{word:?} is not a button, such as KeyW, Enter or MouseLeft"))
}
