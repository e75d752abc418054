//! Somebody at a headless game, who reads the screen and presses things.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bv2_babonet::{Network, Offline, Transport};
use bv2_game::Dice;
use bv2_play::SCREEN;
use bv2_play::settings::Settings;
use bv2_play::{Game, Launch};
use glam::Vec2;
use port_files::{Files, Memory, Store};
use port_gl1::es::{Es, Null};
use port_host::{Button, Error, Event, Headless, Host, Script};

/// A store that outlasts a run.
#[derive(Debug, Clone, Default)]
pub struct Disk {
    pub memory: Arc<Mutex<Memory>>,
    /// It takes no new file.
    pub is_full: bool,
}

impl Disk {
    pub fn with_settings(bytes: impl AsRef<[u8]>) -> Self {
        let disk = Self::default();
        disk.files().write("settings.toml", bytes.as_ref()).unwrap();
        disk
    }

    pub fn files(&self) -> Files {
        Files::new(Box::new(Memory::default()), Box::new(self.clone()))
    }

    pub fn settings(&self) -> Settings {
        Settings::load(&mut self.files(), &mut Dice::new(0))
    }
}

impl Store for Disk {
    fn get(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        self.memory.lock().unwrap().get(key)
    }

    fn set(&mut self, key: &str, bytes: &[u8]) -> io::Result<()> {
        if self.is_full && self.get(key)?.is_none() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.memory.lock().unwrap().set(key, bytes)
    }

    fn delete(&mut self, key: &str) -> io::Result<()> {
        self.memory.lock().unwrap().delete(key)
    }

    fn keys(&self) -> io::Result<Vec<String>> {
        self.memory.lock().unwrap().keys()
    }
}

type Events = Arc<Mutex<VecDeque<Event>>>;

/// The headless host, with a script that is written as the run goes.
struct Prompted(Headless, Events);

impl Host for Prompted {
    fn device(&mut self) -> Result<Box<dyn Es>, Error> {
        self.0.device()
    }

    fn window_size(&self) -> [u32; 2] {
        self.0.window_size()
    }

    fn now(&self) -> Duration {
        self.0.now()
    }

    fn begin_frame(&mut self) {
        self.0.begin_frame();
    }

    fn poll_event(&mut self) -> Option<Event> {
        self.1.lock().unwrap().pop_front()
    }

    fn present(&mut self) {}

    fn sound_wanted(&mut self, _rate: u32) -> usize {
        0
    }

    fn play(&mut self, _samples: &[f32]) {}
}

pub struct Player {
    game: Game,
    events: Events,
    pub disk: Disk,
    pub is_running: bool,
}

impl Player {
    pub fn offline(disk: Disk) -> Self {
        Self::start(disk, Offline, Launch::default())
    }

    pub fn start(disk: Disk, transport: impl Transport + 'static, launch: Launch) -> Self {
        // A pixel to a unit.
        let window = Headless::new([1067, SCREEN.height as u32], Box::new(Null), Script::default());
        let events = Events::default();
        let host = Box::new(Prompted(window, events.clone()));
        let game = Game::open(host, disk.files(), Network::new(transport), launch).unwrap();
        let mut player = Self { game, events, disk, is_running: true };
        player.wait(1);
        player
    }

    pub fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.is_running = self.is_running && self.game.frame();
        }
    }

    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.events.lock().unwrap().extend(events);
        self.wait(1);
    }

    pub fn press(&mut self, buttons: &[Button]) {
        for &button in buttons {
            let typed = button.control_character().map(Event::Character);
            self.send([Event::Down(button)].into_iter().chain(typed));
            self.send([Event::Up(button)]);
            self.wait(1);
        }
    }

    pub fn type_in(&mut self, text: &str) {
        self.send(text.chars().map(Event::Character));
    }

    pub fn click(&mut self, text: &str) {
        self.click_at(self.place_of(text));
    }

    pub fn click_at(&mut self, place: Vec2) {
        self.send([Event::Pointer { at: place.as_ivec2().into(), moved: [0; 2] }]);
        self.press(&[Button::MOUSE_LEFT]);
    }

    #[track_caller]
    pub fn place_of(&self, text: &str) -> Vec2 {
        let found = self.game.captions().find(|(line, _)| *line == text);
        found.unwrap_or_else(|| panic!("no {text:?} in {:?}", self.lines())).1
    }

    pub fn lines(&self) -> Vec<&str> {
        self.game.captions().map(|(line, _)| line).collect()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.lines().join(" ").contains(text)
    }

    #[track_caller]
    pub fn expects(&self, text: &str) {
        assert!(self.sees(text), "no {text:?} in {:?}", self.lines());
    }
}
