//! One moment of a reel, with the stage and the HUD as a spectator has them.

use bv2_player::{Client, Player};
use bv2_wire::ServerMessage;

use super::reel::Reel;
use crate::play::console::Console;
use crate::play::hud::{Hud, Instruments};
use crate::play::input::Input;
use crate::play::news::News;
use crate::play::scoreboard;
use crate::play::vote::Voting;
use crate::screen::Context;
use crate::sounds::Sounds;
use crate::stage::{Stage, View};
use crate::ui::Ui;

#[derive(Debug)]
pub struct Projector {
    pub client: Client,
    /// The tick on show.
    pub tick: usize,
    pub stage: Stage,
    news: News,
    voting: Voting,
    instruments: Instruments,
}

impl Projector {
    pub fn new(reel: &Reel, seed: u64) -> Self {
        let client = Client::onlooker(reel.map.map().clone());
        let (tick, news, voting, mut instruments) = <(_, _, _, Instruments)>::default();
        instruments.tick(&client);
        Self { client, tick, stage: Stage::new(seed), news, voting, instruments }
    }

    /// Shows the next tick, which the reel must have. Without `sounds` it is silent.
    pub fn advance(&mut self, reel: &Reel, mut sounds: Option<&mut Sounds>) {
        self.run(reel, self.tick + 1, |stage, message, client| {
            stage.observe(message, client);
            if let Some(sounds) = &mut sounds {
                sounds.observe(message, client);
            }
        });
        self.stage.tick(&self.client);
    }

    /// Shows any tick that the reel has, without the sounds and effects of those in between.
    pub fn jump(&mut self, reel: &Reel, to: usize) {
        let (from, world) = reel.still_before(to);
        self.client.jump_to(world);
        (self.news, self.voting) = Default::default();
        (from..=to).for_each(|tick| self.run(reel, tick, |_, _, _| {}));
        self.stage.cut_to(&self.client);
    }

    fn run(
        &mut self,
        reel: &Reel,
        tick: usize,
        mut observe: impl FnMut(&mut Stage, &ServerMessage, &Client),
    ) {
        for message in &reel.ticks[tick].messages {
            observe(&mut self.stage, message, &self.client);
            self.news.observe(message, &self.client, &mut Console::default());
            self.voting.observe(message, &self.client);
            self.client.overhear(message);
        }
        self.client.look_on();
        self.news.tick();
        self.voting.tick(&mut self.client);
        self.tick = tick;
    }

    /// Draws the game, `fraction` of the way from the tick before. With a map's name, the
    /// scoreboard takes the panels' place.
    pub fn draw(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        view: View,
        fraction: f32,
        scores_on: Option<&str>,
    ) {
        self.stage.draw(&mut context.gl, &self.client, &view, fraction);
        let hud = Hud {
            client: &self.client,
            world: self.client.world(),
            me: &Player::default(),
            settings: &context.settings,
            view,
            fraction,
            stage: &self.stage,
            input: &Input::default(),
            news: &self.news,
            instruments: &self.instruments,
        };
        hud.draw_marks(ui, false);
        match scores_on {
            Some(map) => scoreboard::draw(ui, &self.client, map),
            None => hud.draw_panels(ui),
        }
        hud.draw_talk(ui, &self.voting, false);
    }
}
