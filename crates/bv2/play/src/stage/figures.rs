//! Draws the solid things of a frame: babos, their bots, projectiles and flags.

use bv2_game::BABO_RADIUS;
use bv2_map::Map;
use bv2_player::{Client, Player};
use bv2_wire::{Flag, FlagState, GameType, Look, Primary, ProjectileKind, Secondary, Weapon};
use glam::{Mat4, Vec3, Vec4, vec3};
use port_gl1::{self as gl, Gl};

use super::cast::{Actor, Cast, Stance, Thing, look_of};
use super::effects::FIRE;
use super::mesh::{glow, paint, ramp, rgb};
use super::model::Model;
use super::particles::seconds_old;
use super::props::{PROPS, TEAMS, cloth, muzzles};
use super::scene::SUN;
use super::skins::{Skins, colours};
use super::sprites::{Shape, Sprites};

const SHIELD_SECONDS: f32 = 2.0;
const SHIELD_COLOUR: Vec3 = rgb(0x4fd8ff);

/// The solid things of a frame. Figures add their shadows and glows to the sprites, which are
/// partly drawn before them. So they are gathered first and drawn later.
#[derive(Debug, Default)]
pub struct Solids {
    balls: Vec<(Look, Mat4)>,
    props: Vec<(&'static Model, Mat4)>,
    cloths: Vec<(Model, Mat4)>,
}

impl Solids {
    pub fn draw(&mut self, gl: &mut Gl, skins: &mut Skins, close_up: bool) {
        let (ball, skin_height) =
            if close_up { (&PROPS.fine_ball, 128) } else { (&PROPS.ball, 64) };
        gl.enable(gl::LIGHTING);
        for (look, place) in self.balls.drain(..) {
            skins.bind(gl, look, skin_height);
            ball.draw(gl, place);
        }
        gl.disable(gl::TEXTURE_2D);
        self.props.drain(..).for_each(|(model, place)| model.draw(gl, place));
        gl.disable(gl::CULL_FACE);
        self.cloths.drain(..).for_each(|(model, place)| model.draw(gl, place));
        gl.enable(gl::TEXTURE_2D);
        gl.disable(gl::LIGHTING);
    }
}

#[derive(Debug)]
pub struct Figures<'a> {
    pub sprites: Sprites<'a>,
    pub solids: &'a mut Solids,
    pub seconds: f32,
    pub fraction: f32,
}

impl Figures<'_> {
    pub fn prop(&mut self, model: &'static Model, place: Mat4) {
        self.solids.props.push((model, place));
    }

    pub fn game(&mut self, client: &Client, map: &Map, cast: &Cast) {
        let world = client.world();
        for player in world.players() {
            let actor = &cast.actors[player.slot.index()];
            self.player(player, actor, client);
            self.turret(player, actor, client);
        }
        cast.things.iter().for_each(|thing| self.thing(thing));
        for flag in Flag::ALL.into_iter().filter(|_| world.game_type == GameType::CaptureTheFlag) {
            self.pod(flag, map.pods()[flag.index()]);
            let at = match world.flags[flag.index()].state {
                FlagState::Carried(slot) => {
                    cast.actors[slot.index()].babo.map(|babo| babo.at(self.fraction).position)
                }
                _ => world.flag_position(flag, map).map(|at| at.with_z(0.0)),
            };
            at.inspect(|&at| self.flag(flag, at));
        }
    }

    fn player(&mut self, player: &Player, actor: &Actor, client: &Client) {
        let Some(stance) = actor.babo.map(|babo| babo.at(self.fraction)) else { return };
        let (at, world, since, fraction) =
            (stance.position, client.world(), actor.since, self.fraction);
        if !self.sprites.lens.sees(at, 1.0) {
            return;
        }
        let ago = |ticks| seconds_old(ticks, fraction);
        let (grown, hurt) = (ramp(-0.08, 0.22, ago(since.spawn)), ramp(0.2, 0.03, ago(since.hit)));
        let kick = 0.07 * ramp(0.14, 0.0, ago(since.shot));
        self.babo(look_of(player, world), player.primary, stance, grown * (1.0 + 0.1 * hurt), kick);

        if let Some(team) = player.team.flag().filter(|_| world.game_type.has_teams()) {
            self.sprites.on_floor(Shape::Ring, at, 0.42, paint(rgb(TEAMS[team.index()]), 0.8));
        }
        if client.slot() == Some(player.slot) {
            self.sprites.on_floor(Shape::Ring, at, 0.5, paint(Vec3::ONE, 0.3));
        }
        if hurt > 0.0 {
            self.halo(Shape::Disc, at, 0.32, paint(Vec3::ONE, 0.9 * hurt));
        }
        if ago(since.spawn) < world.variables.spawn_immunity_time {
            let pulse = 0.4 + 0.15 * libm::sinf(self.seconds * 14.0);
            self.halo(Shape::Bubble, at, 0.36, glow(Vec3::ONE, pulse));
        }
        let shielded = ramp(0.0, 0.12, ago(since.shield))
            * ramp(SHIELD_SECONDS, SHIELD_SECONDS - 0.2, ago(since.shield));
        if shielded > 0.0 {
            self.halo(
                Shape::Bubble,
                at,
                0.3 + 0.22 * shielded,
                SHIELD_COLOUR.extend(0.6) * shielded,
            );
            self.sprites.light(at, 1.4, SHIELD_COLOUR, 0.7 * shielded);
        }
        let drawn = ramp(-0.04, 0.06, ago(since.stab)) * ramp(0.7, 0.45, ago(since.stab));
        if drawn > 0.0 {
            let spin = Mat4::from_rotation_z(ago(since.stab) * -14.0);
            self.prop(&PROPS.knives, Mat4::from_translation(at) * spin * scaled(0.3 + 0.8 * drawn));
            self.sprites.billboard(Shape::Ring, at, 0.9 * drawn, glow(Vec3::ONE, 0.25 * drawn));
        }
        if ago(since.charge) < 0.6 {
            let muzzle = stance.frame().transform_point3(muzzles(player.primary)[0]);
            let radius = 0.1 + 0.4 * ago(since.charge);
            self.sprites.turned(
                Shape::Star,
                muzzle,
                radius,
                self.seconds * 9.0,
                glow(SHIELD_COLOUR, 1.0),
            );
        }
    }

    pub fn babo(&mut self, look: Look, primary: Primary, stance: Stance, size: f32, kick: f32) {
        let (at, radius) = (stance.position, BABO_RADIUS * size);
        let place = Mat4::from_scale_rotation_translation(Vec3::splat(size), stance.roll, at);
        self.solids.balls.push((look, place));
        self.sprites.shadow(at, radius);
        for &muzzle in muzzles(primary) {
            let held = Mat4::from_translation(muzzle - Vec3::Y * kick);
            self.prop(&PROPS.guns[primary as usize], stance.frame() * scaled(size) * held);
        }
        // Lighting by the vertex would smear the highlight, so it is a sprite.
        let towards = (self.sprites.lens.eye - at).normalize_or(Vec3::Z);
        let shine = at + (towards + SUN).normalize_or(Vec3::Z) * radius + towards * radius * 0.3;
        self.sprites.billboard(Shape::Glow, shine, radius * 0.6, glow(Vec3::ONE, 0.4));
        self.sprites.billboard(Shape::Disc, shine, radius * 0.14, glow(Vec3::ONE, 0.75));
    }

    /// Adds a sprite just in front of a babo.
    fn halo(&mut self, shape: Shape, at: Vec3, radius: f32, colour: Vec4) {
        let front = at.move_towards(self.sprites.lens.eye, BABO_RADIUS * 1.2);
        self.sprites.billboard(shape, front, radius, colour);
    }

    fn turret(&mut self, owner: &Player, actor: &Actor, client: &Client) {
        let (Some(motion), Some(turret)) = (actor.turret, owner.turret) else { return };
        let (stance, world) = (motion.at(self.fraction), client.world());
        let at = stance.position;
        self.sprites.shadow(at, 0.17);
        if owner.secondary == Some(Secondary::Nuke) {
            // It blinks faster as its time runs out.
            let seconds = seconds_old(turret.age_ticks as f32, self.fraction);
            let beat = (seconds * (1.5 + seconds * 0.8)).fract();
            self.prop(&PROPS.nuke, stance.frame() * scaled(1.25));
            self.sprites.on_floor(
                Shape::Ring,
                at,
                0.3 + 1.5 * beat,
                paint(rgb(0xff3326), 0.8 * (1.0 - beat)),
            );
            self.sprites.light(at, 2.5, rgb(0xff2010), 1.0 - beat);
            self.halo(Shape::Glow, at, 0.3, glow(rgb(0xff3326), 1.0 - beat));
        } else {
            self.prop(&PROPS.minibot, stance.frame());
            let colour = colours(&look_of(owner, world))[0];
            self.sprites.on_floor(Shape::Ring, at, 0.3, paint(colour, 0.8));
        }
    }

    fn thing(&mut self, thing: &Thing) {
        let stance = thing.motion.at(self.fraction);
        let at = stance.position.with_z(stance.position.z.max(0.09));
        if !self.sprites.lens.sees(at, 1.5) {
            return;
        }
        let phase = self.seconds + (thing.id % 64) as f32;
        let tumbling = Mat4::from_rotation_translation(stance.roll, at);
        let hovering =
            Mat4::from_translation(at + Vec3::Z * (0.08 + 0.03 * libm::sinf(phase * 3.0)))
                * Mat4::from_rotation_z(phase * 1.2);
        let (model, place, marker): (&Model, _, _) = match thing.kind {
            ProjectileKind::Flame => {
                self.sprites.on_floor(Shape::Glow, at, 0.6, FIRE.extend(0.6));
                return self.sprites.light(at, 1.7, FIRE, 0.7 + 0.15 * libm::sinf(phase * 19.0));
            }
            ProjectileKind::Rocket => {
                let tail = |behind: f32| at - stance.facing.extend(0.0) * behind;
                self.sprites.streak(Shape::Glow, [tail(0.5), tail(0.1)], 0.16, FIRE.extend(0.5));
                self.sprites.streak(
                    Shape::Glow,
                    [tail(0.3), tail(0.15)],
                    0.09,
                    glow(Vec3::ONE, 1.0),
                );
                self.sprites.light(at, 1.5, FIRE, 0.8);
                (&PROPS.rocket, stance.frame(), None)
            }
            ProjectileKind::Grenade => {
                let blink = ramp(0.0, 0.6, libm::sinf(phase * 22.0));
                self.halo(Shape::Glow, at, 0.22, paint(rgb(0xff3326), 0.8 * blink));
                (&PROPS.grenade, tumbling, None)
            }
            ProjectileKind::Molotov => (&PROPS.molotov, tumbling, None),
            ProjectileKind::LifePack => (&PROPS.life_pack, hovering, Some(0x4ff28a)),
            ProjectileKind::DroppedGrenade => (&PROPS.grenade, hovering, Some(0xffd24f)),
            ProjectileKind::DroppedWeapon => {
                let primary = thing.weapon.and_then(Weapon::primary).unwrap_or(Primary::Smg);
                let centred = Mat4::from_translation(Vec3::Y * 0.27);
                (&PROPS.guns[primary as usize], hovering * centred, Some(0xdfeaff))
            }
        };
        self.prop(model, place);
        self.sprites.shadow(at, 0.1);
        if let Some(colour) = marker {
            self.sprites.on_floor(Shape::Glow, at, 0.5, paint(rgb(colour), 0.5));
        }
    }

    pub fn pod(&mut self, flag: Flag, at: Vec3) {
        let (at, colour) = (at.with_z(0.0), rgb(TEAMS[flag.index()]));
        if self.sprites.lens.sees(at, 2.0) {
            let beat = (self.seconds * 0.6).fract();
            self.prop(&PROPS.pods[flag.index()], Mat4::from_translation(at));
            self.sprites.on_floor(Shape::Glow, at, 1.3, paint(colour, 0.6));
            self.sprites.on_floor(
                Shape::Ring,
                at,
                0.5 + 0.6 * beat,
                paint(colour, 0.7 * (1.0 - beat)),
            );
        }
    }

    pub fn flag(&mut self, flag: Flag, at: Vec3) {
        if self.sprites.lens.sees(at, 2.0) {
            // It leans north, or the camera would see it edge on.
            let place = Mat4::from_translation(at) * Mat4::from_rotation_x(-0.85) * scaled(1.25);
            self.prop(&PROPS.pole, place);
            self.solids.cloths.push((cloth(TEAMS[flag.index()], self.seconds), place));
            self.sprites.light(at, 1.5, rgb(TEAMS[flag.index()]), 0.8);
            let shadow = at + vec3(0.6, 0.35 - 0.4 * at.z, 0.0);
            self.sprites.on_floor(Shape::Glow, shadow, 0.45, paint(Vec3::ZERO, 0.4));
        }
    }
}

fn scaled(by: f32) -> Mat4 {
    Mat4::from_scale(Vec3::splat(by))
}
