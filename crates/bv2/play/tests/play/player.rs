//! Somebody at the keyboard, who reads the screen, and the server that they play on.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use bv2_babonet::Network;
use bv2_game::{BotFill, Command, PlayerView, Setup, TICKS_PER_SECOND, Variables};
use bv2_map::MapLibrary;
use bv2_play::play::{HostedGame, Link};
use bv2_play::{Destination, Game, Launch};
use bv2_player::{Controls, Profile};
use bv2_wire::{GameType, ServerMessage};
use glam::Vec2;
use port_files::{Files, Memory};
use port_gl1::es::{Es, Null};
use port_host::{Button, Error, Event, Host, PointerStyle, TextEntry};

use crate::wires::{Wires, decode};

/// Only the pretend network is ever asked for it.
pub const ADDRESS: &str = "127.0.0.1";

#[derive(Debug, Default)]
pub struct Desk {
    events: VecDeque<Event>,
    ticks: u32,
    pub pointer: PointerStyle,
    /// Whether the window is a phone's, on its side.
    pub is_phone: bool,
    pub keyboard: Option<TextEntry>,
    pub clipboard: String,
}

/// One pixel is one unit, and one frame is one tick.
struct Window(Rc<RefCell<Desk>>);

impl Host for Window {
    fn device(&mut self) -> Result<Box<dyn Es>, Error> {
        Ok(Box::new(Null))
    }

    fn window_size(&self) -> [u32; 2] {
        if self.0.borrow().is_phone { [909, 420] } else { [1067, 600] }
    }

    fn now(&self) -> Duration {
        Duration::from_micros(33_334) * self.0.borrow().ticks
    }

    fn poll_event(&mut self) -> Option<Event> {
        self.0.borrow_mut().events.pop_front()
    }

    fn present(&mut self) {}

    fn sound_wanted(&mut self, _rate: u32) -> usize {
        64
    }

    fn play(&mut self, _samples: &[f32]) {}

    fn set_pointer(&mut self, style: PointerStyle) {
        self.0.borrow_mut().pointer = style;
    }

    fn offer_keyboard(&mut self, entry: Option<&TextEntry>) {
        self.0.borrow_mut().keyboard = entry.cloned();
    }

    fn copy(&mut self, text: &str) -> bool {
        text.clone_into(&mut self.0.borrow_mut().clipboard);
        true
    }
}

/// No bots, and no wait to spawn.
pub fn setup(game_type: GameType) -> Setup {
    let variables = Variables { time_to_spawn: 0.0, spawn_immunity_time: 0.0, ..Variables::pro() };
    let setup = Setup::for_game_type(game_type, variables, &MapLibrary::built_in());
    Setup { bots: BotFill::default(), ..setup }
}

/// Starts a server, with Bob on his way in.
fn serve(setup: &Setup, wires: &Wires) -> (HostedGame, Link) {
    let (mut network, maps) = (Network::new(wires.clone()), Arc::new(MapLibrary::built_in()));
    let (mut server, wire) = HostedGame::start(&mut network, setup, maps, Some(3333), 1).unwrap();
    server.tick();
    let password = setup.variables.password.clone().into();
    (server, Link::new(wire, Profile { password, ..Profile::named("Bob".into()) }, 1))
}

pub struct Player {
    pub wires: Wires,
    pub desk: Rc<RefCell<Desk>>,
    /// The far server, if there is one.
    pub server: Option<HostedGame>,
    /// Another player, with no screen.
    pub bob: Option<Link>,
    pub said_to_bob: Vec<String>,
    pub game: Game,
}

impl Player {
    pub fn bound_for(destination: Destination, wires: Wires) -> Self {
        Self::launched(Launch { destination: Some(destination), ..Launch::default() }, wires)
    }

    pub fn launched(launch: Launch, wires: Wires) -> Self {
        Self::on(Network::new(wires.clone()), launch, wires)
    }

    pub fn on(network: Network, launch: Launch, wires: Wires) -> Self {
        let desk = Rc::<RefCell<Desk>>::default();
        let files = Files::new(Box::new(Memory::default()), Box::new(Memory::default()));
        let launch = Launch { name: (!launch.asks_for_name).then(|| "Ada".to_owned()), ..launch };
        let game = Game::open(Box::new(Window(desk.clone())), files, network, launch).unwrap();
        Self { wires, desk, server: None, bob: None, said_to_bob: Vec::new(), game }
    }

    pub fn hosting(setup: Setup, port: Option<u16>, wires: Wires) -> Self {
        let maps = Arc::new(MapLibrary::built_in());
        Self::bound_for(Destination::Hosted { setup: setup.into(), maps, port }, wires)
    }

    /// Ada sets out for a server that Bob is on.
    pub fn dialling(setup: &Setup) -> Self {
        Self::dialling_with(setup, ADDRESS, Launch::default())
    }

    pub fn dialling_with(setup: &Setup, address: &str, launch: Launch) -> Self {
        let wires = Wires::default();
        let (server, bob) = serve(setup, &wires);
        let destination =
            Some(Destination::Server { address: address.into(), password: String::new() });
        let ada = Self::launched(Launch { destination, ..launch }, wires);
        Self { server: Some(server), bob: Some(bob), ..ada }
    }

    /// Starts the far server again.
    pub fn restart_server(&mut self, setup: &Setup) {
        (self.server, self.bob) = Some(serve(setup, &self.wires)).unzip();
    }

    /// The same, as far as her first life.
    pub fn playing(setup: &Setup) -> Self {
        let mut ada = Self::dialling(setup);
        ada.join();
        ada
    }

    pub fn join(&mut self) {
        self.wait_for("Join");
        self.press(Button::ENTER);
        self.wait_for("100");
    }

    /// Lets a tick pass for all but Ada.
    pub fn advance(&mut self) {
        self.desk.borrow_mut().ticks += 1;
        self.server.iter_mut().for_each(HostedGame::tick);
        let listen = |message: &ServerMessage, _: &_| {
            if let ServerMessage::Chat { text, .. } = message {
                self.said_to_bob.push(text.to_string());
            }
        };
        self.bob.take_if(|bob| bob.tick(&Controls::default(), listen).is_err());
    }

    pub fn frame(&mut self) {
        self.advance();
        assert!(self.game.frame(), "the game has ended");
    }

    /// Most of these ticks are not drawn, which is much quicker.
    pub fn wait(&mut self, seconds: f32) {
        self.frame();
        for tick in 1..(seconds * TICKS_PER_SECOND as f32) as u32 {
            if tick.is_multiple_of(10) {
                self.frame();
            } else {
                self.advance();
                self.game.idle();
            }
        }
        self.frame();
    }

    pub fn screen(&self) -> Vec<String> {
        self.game.captions().map(|(text, _)| text.replace(char::is_control, "")).collect()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.screen().join(" ").contains(text)
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        for _ in 0..80 {
            self.wait(0.25);
            if self.sees(text) {
                return;
            }
        }
        panic!("{text:?} is not among {:#?}", self.screen());
    }

    pub fn send(&mut self, event: Event) {
        self.desk.borrow_mut().events.push_back(event);
    }

    pub fn hold(&mut self, button: Button, seconds: f32) {
        self.send(Event::Down(button));
        self.wait(seconds);
        self.send(Event::Up(button));
        self.frame();
    }

    /// Down and up between two frames.
    pub fn press(&mut self, button: Button) {
        self.send(Event::Down(button));
        self.send(Event::Up(button));
        (0..3).for_each(|_| self.frame());
    }

    #[track_caller]
    pub fn place_of(&self, caption: &str) -> Vec2 {
        let found = self.game.captions().find(|(text, _)| *text == caption);
        found.unwrap_or_else(|| panic!("no {caption:?} in {:#?}", self.screen())).1
    }

    #[track_caller]
    pub fn click(&mut self, caption: &str) {
        self.send(Event::Pointer { at: self.place_of(caption).as_ivec2().into(), moved: [0; 2] });
        self.press(Button::MOUSE_LEFT);
    }

    pub fn enter(&mut self, line: &str) {
        line.chars().for_each(|typed| self.send(Event::Character(typed)));
        self.press(Button::ENTER);
    }

    pub fn open_console(&mut self) {
        self.send(Event::Character('`'));
        self.press(Button::BACKQUOTE);
    }

    pub fn is_at_the_title(&self) -> bool {
        self.sees("Options") && !self.sees("Leave")
    }

    /// Runs a command on the far server.
    pub fn operator(&mut self, line: &str) {
        self.server.as_mut().unwrap().execute(Command::parse(&line.into()).unwrap());
    }

    pub fn bob(&mut self) -> &mut bv2_player::Client {
        &mut self.bob.as_mut().expect("Bob is connected").client
    }

    /// Ada, as the far server knows her.
    pub fn on_server(&self) -> PlayerView {
        let players = self.server.as_ref().unwrap().session().scoreboard().players;
        players.into_iter().find(|player| player.slot.index() == 1).expect("Ada is connected")
    }

    pub fn heard(&self) -> Vec<ServerMessage> {
        self.wires.exchange().heard.iter().filter_map(|bytes| decode(bytes)).collect()
    }
}
