//! The game in 3D. It only watches a client, and changes nothing.
//!
//! Messages become effects in `reactions`, ticks move the `cast`, and a frame is gathered by `figures`
//! and drawn by `scene`. Textures and models are generated when they are first drawn.

mod cast;
mod effects;
mod figures;
mod materials;
mod mesh;
mod model;
mod noise;
mod particles;
mod portrait;
mod props;
mod reactions;
mod scene;
mod shadows;
mod skins;
mod sprites;
mod terrain;
#[cfg(test)]
mod tests;
mod themes;
mod tracers;
mod view;
mod weather;

use bv2_game::{DT, TICKS_PER_SECOND};
use bv2_map::Map;
use bv2_player::Client;
use bv2_wire::{Flag, Slot};
use glam::{Vec2, Vec3};
use port_gl1::Gl;

use self::cast::Cast;
use self::effects::Effects;
pub use self::portrait::Portrait;
use self::scene::Scene;
use self::terrain::Terrain;
pub use self::view::View;
use self::weather::Sky;

const SHAKE_FADE_PER_SECOND: f32 = 0.75;
/// The clock of animations starts over, before its seconds get too coarse.
const CLOCK_TICKS: u32 = 3600 * TICKS_PER_SECOND;

/// Which map the terrain was built from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Source {
    Download(u32),
    Revision(u64),
}

/// Draws what a client knows, and keeps what only the eye needs: particles, stains and shaking.
#[derive(Debug, Default)]
pub struct Stage {
    cast: Cast,
    effects: Effects,
    scene: Scene,
    terrain: Option<(Source, Terrain)>,
    maps_loaded: u32,
    ticks: u32,
    shaking: f32,
    /// The view's jolt at the last tick but one, and the last.
    jolts: [Vec2; 2],
    /// Whether [`Stage::observe_own`] is being called.
    hears_own: bool,
}

impl Stage {
    /// Makes an empty stage. `seed` scatters the effects, and has no bearing on play.
    pub fn new(seed: u64) -> Self {
        Self { effects: Effects::new(seed), ..Self::default() }
    }

    /// Advances the figures and effects. Call it after each of the client's ticks.
    pub fn tick(&mut self, client: &Client) {
        if std::mem::replace(&mut self.maps_loaded, client.maps_loaded()) != client.maps_loaded() {
            self.effects.clear();
        }
        self.ticks = (self.ticks + 1) % CLOCK_TICKS;
        self.cast.tick(client, &mut self.effects);
        self.effects.tick();
        self.shaking = (self.shaking - SHAKE_FADE_PER_SECOND * DT).max(0.0);
        self.jolts = [self.jolts[1], self.effects.scatter() * self.shaking / 10.0];
    }

    /// Shows another moment of the game at once, with nothing left over from this one.
    pub fn cut_to(&mut self, client: &Client) {
        self.effects.clear();
        (self.cast, self.shaking, self.jolts) = Default::default();
        self.tick(client);
    }

    /// Returns where a player is drawn, `fraction` of the way from the last tick but one to the
    /// last.
    pub fn position_of(&self, slot: Slot, fraction: f32) -> Option<Vec3> {
        Some(self.cast.actors[slot.index()].babo?.at(fraction).position)
    }

    /// Returns how far blasts have jolted the view.
    pub fn shake(&self, fraction: f32) -> Vec2 {
        self.jolts[0].lerp(self.jolts[1], fraction)
    }

    /// Fills the viewport, whose depth must be clear. Without a map it draws nothing.
    pub fn draw(&mut self, gl: &mut Gl, client: &Client, view: &View, fraction: f32) {
        let Some(map) = client.map() else { return };
        let lens = view.lens(scene::aspect(scene::viewport(gl)));
        let seconds = (self.ticks as f32 + fraction) * DT;
        let mut figures = self.scene.figures(&lens, seconds, fraction);
        figures.game(client, map, &self.cast);
        self.effects.particles.draw(&mut figures.sprites, fraction);
        self.effects.tracers.draw(&mut figures.sprites, fraction);
        Sky::over(map).draw(&mut figures.sprites, seconds);
        scene::borrowing(gl, |gl| {
            let terrain = built(&mut self.terrain, gl, map, Source::Download(client.maps_loaded()));
            self.scene.draw(gl, &lens, Some(terrain), seconds);
        });
    }

    /// Draws a map with its flags and nobody on it, in the viewport and over what is there. It is
    /// built anew when `revision` changes.
    pub fn draw_map(&mut self, gl: &mut Gl, map: &Map, revision: u64, view: &View) {
        let viewport = scene::viewport(gl);
        let lens = view.lens(scene::aspect(viewport));
        let mut figures = self.scene.figures(&lens, 0.0, 0.0);
        for (flag, at) in Flag::ALL.into_iter().zip(map.pods()).filter(|&(_, at)| at != Vec3::ZERO)
        {
            figures.pod(flag, at);
            figures.flag(flag, at.with_z(0.0));
        }
        scene::borrowing(gl, |gl| {
            scene::clear_depth(gl, viewport);
            let terrain = built(&mut self.terrain, gl, map, Source::Revision(revision));
            self.scene.draw(gl, &lens, Some(terrain), 0.0);
        });
    }

    /// Frees its textures.
    pub fn close(&mut self, gl: &mut Gl) {
        self.scene.close(gl);
        if let Some((_, terrain)) = self.terrain.take() {
            terrain.close(gl);
        }
    }
}

fn built<'a>(
    kept: &'a mut Option<(Source, Terrain)>,
    gl: &mut Gl,
    map: &Map,
    source: Source,
) -> &'a mut Terrain {
    let stale = kept.take_if(|(from, terrain)| *from != source || !terrain.could_be_of(map));
    let before = stale.map(|(_, terrain)| terrain);
    &mut kept.get_or_insert_with(|| (source, Terrain::new(gl, map, before))).1
}
