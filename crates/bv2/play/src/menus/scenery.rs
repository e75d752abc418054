//! A match of bots behind the menus.

use std::net::Ipv4Addr;
use std::sync::Arc;

use bv2_game::{Dice, Output, Session, Setup, TICKS_PER_SECOND, Variables};
use bv2_map::MapLibrary;
use bv2_player::{Arena, Client, Controls, Profile};
use bv2_wire::{GameType, Slot};
use glam::{Vec2, vec2};

use crate::screen::Context;
use crate::stage::{Stage, View};
use crate::ui::Ui;
use crate::ui::palette::{PANEL, faded};

/// This is enough for the spectator to get the map, and for the bots to appear.
const HEAD_START_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// The title's buttons cover the left, so the action is kept to the right.
const ASIDE: Vec2 = vec2(-2.5, 0.0);

/// What shows behind the menus. It opens no socket and makes no sound.
#[derive(Debug)]
pub struct Scenery {
    arena: Arena,
    seat: Slot,
    spectator: Client,
    stage: Stage,
    /// The middle of the view at the last tick but one, and at the last.
    centres: [Vec2; 2],
    drift: Vec2,
}

impl Scenery {
    /// Starts an endless deathmatch on a random built-in map, and plays its first three seconds at
    /// once.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let maps = Arc::new(MapLibrary::built_in());
        let endless = Variables {
            game_time_limit: 0.0,
            score_limit: 0,
            time_to_spawn: 1.0,
            ..Variables::pro()
        };
        let mut setup = Setup::for_game_type(GameType::Deathmatch, endless, &maps);
        let first = dice.below(setup.rotation.len());
        setup.rotation.rotate_left(first);
        setup.bots.players = 10;
        let session = Session::new(&setup, maps, dice.seed()).expect("built-in maps are playable");
        let mut arena = Arena::new(session, dice.seed());
        let seat = arena.connect(Ipv4Addr::LOCALHOST.into()).expect("a new session has room");
        let mut scenery = Self {
            arena,
            seat,
            spectator: Client::new(Profile::named("Spectator".into()), dice.seed()),
            stage: Stage::new(dice.seed()),
            centres: [Vec2::ZERO; 2],
            drift: Vec2::ZERO,
        };
        (0..HEAD_START_TICKS).for_each(|_| scenery.play());
        scenery.centres = [scenery.place_of_interest(); 2];
        scenery
    }

    /// Plays one tick, and lets the camera drift towards the action.
    pub fn tick(&mut self) {
        self.play();
        let centre = self.centres[1];
        let pull = ((self.place_of_interest() - centre) * 0.01).clamp_length_max(0.03);
        self.drift = self.drift.lerp(pull, 0.03);
        self.centres = [centre, centre + self.drift];
    }

    /// Fills the picture, dimmed so that a menu can be read over it.
    pub fn draw(&mut self, context: &mut Context, ui: &mut Ui) {
        let centre = self.centres[0].lerp(self.centres[1], context.tick_fraction) + ASIDE;
        let height = 7.5 + 0.6 * libm::sinf(ui.seconds * 0.11);
        let view = View { centre, height, tilt: 0.45, screen: ui.screen };
        self.stage.draw(&mut context.gl, &self.spectator, &view, context.tick_fraction);
        ui.fill(ui.screen, faded(PANEL, 0.3));
    }

    fn play(&mut self) {
        self.arena.tick();
        while let Some(output) = self.arena.poll_output() {
            if let Output::Send { to, message } = output
                && to.contains(self.seat)
            {
                self.stage.observe(&message, &self.spectator);
                self.spectator.receive(&message);
            }
        }
        self.spectator.tick(&Controls { in_menu: true, ..Controls::default() });
        self.stage.tick(&self.spectator);
        while let Some(message) = self.spectator.poll_message() {
            if let Err(violation) = self.arena.receive(self.seat, message) {
                log::debug!("the scenery's spectator was not heeded: {violation}");
            }
        }
    }

    /// Returns the middle of the crowd, kept away from the map's edges.
    fn place_of_interest(&self) -> Vec2 {
        let Some(map) = self.spectator.map() else { return Vec2::ZERO };
        let middle = vec2(map.width() as f32, map.height() as f32) / 2.0;
        let living = self.spectator.world().players().filter(|player| player.is_alive());
        let places = living.filter_map(|player| Some(player.pose?.position.truncate()));
        let (sum, count) = places.fold((middle, 1.0), |(sum, count), at| (sum + at, count + 1.0));
        let reach = (middle - vec2(9.0, 7.0)).max(Vec2::ONE);
        (sum / count).clamp(middle - reach, middle + reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spectator_starts_among_bots_and_is_still_watching_minutes_later() {
        let mut scenery = Scenery::new(1);
        assert!(scenery.spectator.world().players().any(|player| player.is_alive()));

        (0..200 * TICKS_PER_SECOND).for_each(|_| scenery.play());

        let kills: i16 = scenery.spectator.world().players().map(|it| it.tally.kills).sum();
        let seats = scenery.arena.session().scoreboard().players;
        assert!(kills > 20 && seats.iter().any(|it| it.slot == scenery.seat && !it.team.plays()));
    }
}
