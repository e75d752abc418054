use std::net::Ipv4Addr;
use std::sync::Arc;

use bv2_game::{Output, Session, Setup, Variables};
use bv2_map::{MapFile, MapLibrary};
use bv2_player::{Arena, Controls, Profile};
use bv2_wire::{GameType, Look, Primary, Secondary, ServerMessage, TeamChoice, Weapon};
use glam::{vec2, vec3};
use port_gl1::{self as gl, es::Null};

use super::*;

const VIEW: View =
    View { centre: vec2(10.0, 10.0), height: 12.0, tilt: 0.3, screen: crate::SCREEN };

/// A living player in a game of flags with bots.
struct Table {
    arena: Arena,
    me: Slot,
    client: Client,
    stage: Stage,
    gl: Gl,
}

impl Table {
    fn new() -> Self {
        let maps = Arc::new(MapLibrary::built_in());
        let variables = Variables { force_respawn: true, ..Variables::pro() };
        let setup = Setup::for_game_type(GameType::CaptureTheFlag, variables, &maps);
        let mut arena = Arena::new(Session::new(&setup, maps, 1).unwrap(), 1);
        let me = arena.connect(Ipv4Addr::LOCALHOST.into()).unwrap();
        let gl = Gl::new(Box::new(Null), 640, 360).unwrap();
        let (client, stage) = (Client::new(Profile::named("Ada".into()), 1), Stage::new(1));
        let mut table = Self { arena, me, client, stage, gl };
        table.play(60, Vec2::ZERO);
        table.client.choose_team(TeamChoice::Blue);
        table.play(200, Vec2::ZERO);
        assert!(table.client.babo().is_some());
        table
    }

    fn play(&mut self, ticks: u32, movement: Vec2) {
        for _ in 0..ticks {
            self.arena.tick();
            while let Some(output) = self.arena.poll_output() {
                if let Output::Send { to, message } = output
                    && to.contains(self.me)
                {
                    self.hear(message);
                }
            }
            self.client.tick(&Controls { movement, ..Controls::default() });
            self.stage.tick(&self.client);
            while let Some(message) = self.client.poll_message() {
                self.arena.receive(self.me, message).ok();
            }
        }
    }

    fn hear(&mut self, message: ServerMessage) {
        self.stage.observe(&message, &self.client);
        self.client.receive(&message);
    }

    fn my_step(&self) -> [Vec3; 3] {
        [0.0, 0.5, 1.0].map(|fraction| self.stage.position_of(self.me, fraction).unwrap())
    }
}

#[test]
fn a_babo_is_drawn_between_ticks_but_never_across_a_spawn() {
    let mut table = Table::new();
    table.play(3, Vec2::X);
    let [before, between, after] = table.my_step();
    assert!(before.x < between.x && between.x < after.x);

    table.hear(ServerMessage::Spawned {
        slot: table.me,
        primary: Primary::Smg,
        secondary: Secondary::Knives,
        position: (after - Vec3::X * 0.2).into(),
        look: Look::default(),
    });
    table.play(1, Vec2::ZERO);

    let [before, _, now] = table.my_step();
    assert!(before == now && now != after);
}

#[test]
fn a_blast_shakes_the_view_for_a_while_and_a_bullet_does_not() {
    let mut table = Table::new();
    let me = table.me;
    let shake_after = |table: &mut Table, weapon, life_left| {
        let push = Vec3::ZERO.into();
        table.hear(ServerMessage::Hit { victim: me, attacker: me, weapon, life_left, push });
        table.stage.tick(&table.client);
        table.stage.shake(1.0).length()
    };
    assert_eq!(shake_after(&mut table, Weapon::Smg, 0.9), 0.0);
    assert!((0.01..0.25).contains(&shake_after(&mut table, Weapon::Grenade, 0.5)));

    (0..100).for_each(|_| table.stage.tick(&table.client));

    assert_eq!(table.stage.shake(0.5), Vec2::ZERO);
}

#[test]
fn absurd_messages_are_drawn_without_harm_and_gl_is_left_as_it_was() {
    let mut table = Table::new();
    let me = table.me;
    for odd in [f32::NAN, f32::INFINITY, -1e30, 1e30, 0.0, 9.0] {
        for (position, radius) in [(Vec3::splat(odd), 2.0), (vec3(9.0, 9.0, 0.0), odd)] {
            table.hear(ServerMessage::Explosion {
                position,
                normal: position,
                radius,
                owner: None,
            });
            table.hear(ServerMessage::FlagDropped { flag: Flag::Red, position });
        }
        let (from, to) = (vec3(9.0, 9.0, 0.0).into(), vec3(odd, 9.0, 0.0).into());
        for (shooter, primary) in Slot::all().step_by(4).zip(Primary::ALL) {
            let (gun, normal) = (bv2_wire::Gun::Held(primary), Vec3::splat(odd).into());
            let (victim, muzzle) = (None, 255);
            table.hear(ServerMessage::Shot { shooter, victim, muzzle, gun, from, to, normal });
        }
        let (weapon, push) = (Weapon::Nuke, Vec3::ZERO.into());
        table.hear(ServerMessage::Hit { victim: me, attacker: me, weapon, life_left: odd, push });
        table.play(1, Vec2::ZERO);
        table.stage.draw(&mut table.gl, &table.client, &VIEW, 0.5);
        assert!(table.stage.shake(0.5).is_finite());
    }
    let Table { gl, stage, .. } = &mut table;
    stage.draw_portrait(gl, [5, 5, 90, 60], Portrait::Babo(Look::default(), Primary::Sniper), 1.0);
    stage.draw_portrait(gl, [5, 5, 0, -1], Portrait::Secondary(Secondary::Nuke), 1.0);

    gl.finish();
    assert!(gl.draw_calls() > 0);
    assert_eq!((gl.get_error(), scene::viewport(gl)), (gl::NO_ERROR, [0, 0, 640, 360]));
    let enables = [gl::BLEND, gl::DEPTH_TEST, gl::LIGHTING, gl::TEXTURE_2D, gl::SCISSOR_TEST];
    assert!(enables.into_iter().all(|capability| !gl.is_enabled(capability)));
}

#[test]
fn the_smallest_and_the_largest_map_are_drawn_and_closing_frees_every_texture() {
    let mut gl = Gl::new(Box::new(Null), 640, 360).unwrap();
    let mut stage = Stage::new(1);
    for (revision, side) in [(1, 3), (2, 255)] {
        let wall = "# ".repeat(side) + "\n";
        let open = format!("# {}#\n", ". ".repeat(side - 2)).repeat(side - 2);
        let text = format!("theme: snow\n\n[grid]\n{wall}{open}{wall}");
        let file = MapFile::from_text("DM-Plain".parse().unwrap(), &text).unwrap();
        stage.draw_map(&mut gl, file.map(), revision, &View { height: side as f32, ..VIEW });
    }
    assert!((1..50).any(|name| gl.is_texture(name)));

    stage.close(&mut gl);

    assert!(!(1..50).any(|name| gl.is_texture(name)));
    assert_eq!(gl.get_error(), gl::NO_ERROR);
}
