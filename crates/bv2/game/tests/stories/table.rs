//! A session with scripted players around it, on a pretend clock.

use std::net::Ipv4Addr;
use std::sync::Arc;

pub use bv2_game::*;
use bv2_map::{MapFile, MapLibrary};
pub use bv2_wire::ClientMessage as C;
pub use bv2_wire::ServerMessage as S;
pub use bv2_wire::*;
pub use glam::{Vec3, vec3};
use md5::{Digest, Md5};

/// Collects the values that a pattern picks out of a player's inbox.
macro_rules! heard {
    ($table:expr, $slot:expr, $pattern:pat => $value:expr) => {
        $table.inbox[$slot.index()]
            .iter()
            .filter_map(|message| match message.clone() {
                $pattern => Some($value),
                _ => None,
            })
            .collect::<Vec<_>>()
    };
}

/// An open square of 24 cells with one spawn point at (4, 12), one wall cell at (20, 20), and pods
/// at (6, 6) and (10, 6) if it has `flags`.
pub fn arena(name: &str, flags: bool) -> MapFile {
    let mut bvm = 10011u32.to_le_bytes().to_vec();
    bvm.extend([24, 0, 24, 0]);
    for (y, x) in (0..24).flat_map(|y| (0..24).map(move |x| (y, x))) {
        let wall = x % 23 == 0 || y % 23 == 0 || (x, y) == (20, 20);
        bvm.extend([if wall { 3 } else { 0x80 }, 0]);
    }
    let pods = if flags { [6.0f32, 6.0, 0.0, 10.0, 6.0, 0.0] } else { [0.0; 6] };
    bvm.extend(pods.into_iter().chain([0.0; 6]).flat_map(f32::to_le_bytes));
    bvm.extend([1, 0]);
    bvm.extend([4.0f32, 12.0, 0.25].into_iter().flat_map(f32::to_le_bytes));
    bvm.extend([0; 4]);
    MapFile::from_bvm(name.parse().unwrap(), bvm).unwrap()
}

pub fn library() -> Arc<MapLibrary> {
    let mut maps = MapLibrary::default();
    for (name, flags) in [("arena", true), ("second", true), ("flagless", false)] {
        maps.insert(arena(name, flags));
    }
    Arc::new(maps)
}

pub struct Table {
    pub session: Session,
    pub inbox: [Vec<S>; 32],
    pub closed: Vec<(Slot, Dismissal)>,
    pub events: Vec<Event>,
    pub requests: Vec<command::HostCommand>,
    /// The records of each demo.
    pub demos: Vec<Vec<u8>>,
    pub frame: i32,
    /// Those who do not answer pings.
    pub silent: SlotSet,
    net_ids: [NetId; 32],
}

impl Table {
    /// A Pro deathmatch with no waits or immunity, changed by console lines.
    pub fn new(lines: &[&str]) -> Self {
        Self::start(false, lines)
    }

    /// The same, as if a launch script had started it.
    pub fn scripted(lines: &[&str]) -> Self {
        Self::start(true, lines)
    }

    fn start(scripted: bool, lines: &[&str]) -> Self {
        let variables = Variables {
            game_type: GameType::Deathmatch,
            time_to_spawn: 0.0,
            spawn_immunity_time: 0.0,
            auto_balance: false,
            send_join_message: false,
            ..Variables::pro()
        };
        let setup = Setup {
            variables,
            scripted,
            rotation: vec!["arena".parse().unwrap()],
            ..Setup::default()
        };
        let mut table = Self {
            session: Session::new(&setup, library(), 1).unwrap(),
            inbox: Default::default(),
            closed: Vec::new(),
            events: Vec::new(),
            requests: Vec::new(),
            demos: Vec::new(),
            frame: 0,
            silent: SlotSet::EMPTY,
            net_ids: [0; 32],
        };
        for line in lines {
            table.run(line).unwrap();
        }
        table.wait(1);
        table
    }

    pub fn drain(&mut self) {
        let mut pongs = Vec::new();
        while let Some(output) = self.session.poll_output() {
            match output {
                Output::Send { to, message } => {
                    match message {
                        S::NewPlayer { slot, net_id } => self.net_ids[slot.index()] = net_id,
                        S::Ping { slot } if !self.silent.contains(slot) => pongs.push(slot),
                        _ => {}
                    }
                    to.iter().for_each(|slot| self.inbox[slot.index()].push(message.clone()));
                }
                Output::Close { slot, reason } => self.closed.push((slot, reason)),
                Output::Demo(demo::Piece::Begin { .. }) => self.demos.push(Vec::new()),
                Output::Demo(demo::Piece::More(bytes)) => {
                    self.demos.last_mut().unwrap().extend(bytes)
                }
                Output::Demo(demo::Piece::End) => {}
                Output::Event(event) => self.events.push(event),
                Output::Request { command, .. } => self.requests.push(*command),
            }
        }
        for slot in pongs {
            let _ = self.session.receive(slot, C::Pong { slot });
        }
    }

    pub fn run(&mut self, line: &str) -> Result<Vec<String>, String> {
        let command = Command::parse(&line.into()).map_err(|error| error.to_string())?;
        let answer = self.session.execute(Issuer::Operator, command);
        self.drain();
        answer.map_err(|error| error.to_string())
    }

    pub fn try_send(&mut self, from: Slot, message: C) -> Result<(), Violation> {
        let verdict = self.session.receive(from, message);
        self.drain();
        verdict
    }

    #[track_caller]
    pub fn send(&mut self, from: Slot, message: C) {
        self.try_send(from, message).unwrap();
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.frame += 1;
            self.session.tick();
            self.drain();
        }
    }

    pub fn forget(&mut self) {
        self.inbox = Default::default();
    }

    pub fn connect(&mut self) -> Slot {
        let slot = self.session.connect(Ipv4Addr::new(203, 0, 113, 7).into()).unwrap();
        self.inbox[slot.index()].clear();
        self.drain();
        slot
    }

    pub fn enter(&mut self, slot: Slot, name: &str, password: &str) {
        self.send(slot, C::Introduce { slot, name: name.into(), mac: "02-00-5e-10-00-01".into() });
        self.send(slot, C::Ready { slot, password: password.into() });
        let _ = self.try_send(slot, C::HashReply { words: [0; 4] });
    }

    pub fn join(&mut self, name: &str) -> Slot {
        let slot = self.connect();
        self.enter(slot, name, "");
        slot
    }

    pub fn join_from(&mut self, address: &str, name: &str) -> Slot {
        let slot = self.session.connect(address.parse().unwrap()).unwrap();
        self.inbox[slot.index()].clear();
        self.enter(slot, name, "");
        slot
    }

    pub fn log_in(&mut self, slot: Slot, user: &str, password: &str) -> Result<(), Violation> {
        let [user, password] =
            [user, password].map(|text| format!("{:X}", Md5::digest(text)).as_str().into());
        self.try_send(slot, C::AdminLogin { user, password })
    }

    /// The chat lines that a player has had, without their colours.
    pub fn chat(&self, slot: Slot) -> Vec<String> {
        heard!(self, slot, S::Chat { text, .. } => text.to_string())
    }

    /// Says `words` to everybody, behind the name that the client believes it has.
    pub fn say(&mut self, slot: Slot, name: &str, words: &str) {
        let text = format!("{name} : \x08{words}").as_str().into();
        self.send(slot, C::Chat { audience: Audience::Everyone, text });
    }

    #[track_caller]
    pub fn assert_told(&self, slot: Slot, words: &str) {
        let chat = self.chat(slot);
        assert!(chat.iter().any(|line| line.contains(words)), "{words:?} is not in {chat:#?}");
    }

    pub fn order(&mut self, command: Command) {
        self.session.execute(Issuer::Operator, command).unwrap();
        self.drain();
    }

    /// Does what the driver does for a good code.
    pub fn sign_in(&mut self, slot: Slot, profile: u32, name: &str, rank: Option<Rank>) {
        let identity = Some(Identity {
            profile,
            name: name.into(),
            rank,
            is_muted: false,
            password_stamp: String::new(),
        });
        self.order(Command::Identify { player: self.player(slot).net_id, identity });
    }

    pub fn leave(&mut self, slot: Slot) {
        self.session.disconnect(slot);
        self.drain();
    }

    pub fn choose(&mut self, slot: Slot, team: TeamChoice) {
        self.send(slot, C::ChooseTeam { slot, team: Some(team) });
    }

    pub fn ask_to_spawn(&mut self, slot: Slot, primary: Primary, secondary: Secondary) {
        let (primary, secondary) = (Some(primary), Some(secondary));
        self.send(slot, C::Spawn { slot, primary, secondary, look: Look::default() });
    }

    /// A blue player with knives who stands at (x, 12).
    pub fn fighter(&mut self, primary: Primary, x: f32) -> Slot {
        self.armed(TeamChoice::Blue, primary, Secondary::Knives, x)
    }

    pub fn armed(
        &mut self,
        team: TeamChoice,
        primary: Primary,
        secondary: Secondary,
        x: f32,
    ) -> Slot {
        let slot = self.join("Babo");
        self.choose(slot, team);
        self.ask_to_spawn(slot, primary, secondary);
        self.stand(slot, x, 12.0);
        slot
    }

    pub fn report(&mut self, slot: Slot, frame: i32, position: Vec3) -> Result<(), Violation> {
        let motion = Motion {
            slot,
            frame,
            position: (position + 0.001).into(),
            velocity: Velocity::default(),
            aim: Hundredths::default(),
            net_id: self.net_ids[slot.index()],
        };
        self.try_send(slot, C::Move { motion, camera_height: 7 })
    }

    /// Reports a position, and waits until the smoothing has arrived there.
    pub fn stand(&mut self, slot: Slot, x: f32, y: f32) {
        self.report(slot, self.frame, vec3(x, y, 0.25)).unwrap();
        self.wait(31);
    }

    /// Fires east from (x, 12).
    pub fn fire(&mut self, slot: Slot, weapon: Primary, x: f32) -> Result<(), Violation> {
        let origin = vec3(x + 0.001, 12.0, 0.25).into();
        self.try_send(slot, C::Shoot { slot, weapon, muzzle: 3, origin, direction: Vec3::X.into() })
    }

    /// Throws east from the spawn point.
    pub fn throw(
        &mut self,
        slot: Slot,
        weapon: Weapon,
        kind: ProjectileKind,
    ) -> Result<(), Violation> {
        let (origin, direction) = (vec3(4.0, 12.0, 0.25).into(), Vec3::X.into());
        self.try_send(slot, C::Launch { slot, weapon, muzzle: 0, kind, origin, direction })
    }

    /// Asks for a map, and returns what arrives.
    pub fn download(&mut self, slot: Slot, name: &str) -> Vec<u8> {
        self.send(slot, C::RequestMap { name: name.into() });
        self.wait(2);
        heard!(self, slot, S::MapChunk { chunk } => chunk.bytes().to_vec()).concat()
    }

    pub fn ask_for_dump(&mut self, slot: Slot) -> Result<(), Violation> {
        self.try_send(slot, C::Ready { slot, password: "".into() })
    }

    pub fn player(&self, slot: Slot) -> PlayerView {
        self.session.scoreboard().players.into_iter().find(|player| player.slot == slot).unwrap()
    }

    pub fn life(&self, slot: Slot) -> Option<f32> {
        self.player(slot).alive.map(|(life, _)| life)
    }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.001, "{found} is not {expected}");
}
