//! A game in progress, so that an input gets past the handshake and into the rules.

use std::net::Ipv4Addr;
use std::sync::{Arc, LazyLock};

use bv2_game::demo::Piece;
use bv2_game::{Output, Session, Setup, Skill, Variables};
use bv2_map::{MapFile, MapLibrary};
use bv2_player::Bot;
use bv2_wire::{ClientMessage, GameType, ServerMessage, Slot};

/// It suits every game type, and is small enough to download at once.
pub static MAPS: LazyLock<Arc<MapLibrary>> = LazyLock::new(|| {
    let grid = "[grid]\n# # # # # # #\n# * . . . * #\n# B . 1 . R #\n# # # # # # #\n";
    let mut maps = MapLibrary::default();
    maps.insert(MapFile::from_text("Yard".parse().unwrap(), grid).unwrap());
    Arc::new(maps)
});

/// Two bots that the session takes for people, and all that has passed between them.
pub struct Duel {
    pub session: Session,
    pub bots: [(Slot, Bot); 2],
    pub said: Vec<ClientMessage>,
    pub heard: Vec<ServerMessage>,
    pub demo: Vec<u8>,
}

impl Duel {
    pub fn new(game_type: u8, record: bool) -> Self {
        let game_type = GameType::from_code((game_type % 4) as i8).unwrap();
        let setup = Setup {
            variables: Variables { game_type, ..Variables::pro() },
            rotation: vec!["Yard".parse().unwrap()],
            votable: vec!["changemap".into(), "kick".into()],
            record,
            ..Setup::default()
        };
        let mut session = Session::new(&setup, MAPS.clone(), 7).unwrap();
        let bots = [("Ann", 1), ("Bob", 2)].map(|(name, number)| {
            let slot = session.connect(Ipv4Addr::new(192, 0, 2, number).into()).unwrap();
            (slot, Bot::new(name.into(), Skill::Hard, number.into()))
        });
        let mut duel = Self { session, bots, said: vec![], heard: vec![], demo: vec![] };
        while !duel.bots.iter().all(|(_, bot)| bot.client().is_in_game()) {
            duel.play(1);
        }
        duel
    }

    pub fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for (slot, bot) in &mut self.bots {
                bot.tick();
                while let Some(message) = bot.poll_message() {
                    self.said.push(message.clone());
                    let _ = self.session.receive(*slot, message);
                }
            }
            self.session.tick();
            self.deliver();
        }
    }

    fn deliver(&mut self) {
        while let Some(output) = self.session.poll_output() {
            match output {
                Output::Send { to, message } => {
                    let hearers = self.bots.iter_mut().filter(|(slot, _)| to.contains(*slot));
                    hearers.for_each(|(_, bot)| bot.receive(&message));
                    // Encoding panics on a message that no link can carry.
                    bv2_wire::framing::Frames::default().of(&message);
                    self.heard.push(message);
                }
                Output::Demo(Piece::More(records)) => self.demo.extend(records),
                _ => {}
            }
        }
    }
}
