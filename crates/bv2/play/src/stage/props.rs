//! The models. Each points north; a gun has its muzzle at the origin.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use bv2_game::BABO_RADIUS;
use bv2_wire::Primary;
use glam::{Vec2, Vec3, vec3};

use super::model::Model;

const DARK: u32 = 0x474d5a;
const STEEL: u32 = 0x9aa6b5;
const BRIGHT: u32 = 0xdfe6ee;
const WOOD: u32 = 0xa8642f;
const OLIVE: u32 = 0x66853a;
const YELLOW: u32 = 0xffc43d;
const SCARLET: u32 = 0xe8402f;
const CYAN: u32 = 0x4fe3ff;
/// The blue team's colour, and then the red team's.
pub const TEAMS: [u32; 2] = [0x2f7dff, 0xf53434];

pub static PROPS: LazyLock<Props> = LazyLock::new(Props::new);

#[derive(Debug)]
pub struct Props {
    pub ball: Model,
    pub fine_ball: Model,
    pub guns: [Model; 8],
    pub knives: Model,
    pub shield: Model,
    pub nuke: Model,
    pub minibot: Model,
    pub rocket: Model,
    pub grenade: Model,
    pub molotov: Model,
    pub life_pack: Model,
    pub pole: Model,
    pub pods: [Model; 2],
}

/// Returns where a babo holds a gun's muzzles: to its right, ahead of it and above its centre. They
/// are higher than the rules have them, or the ball would hide the gun from above.
pub fn muzzles(primary: Primary) -> &'static [Vec3] {
    const fn held(right: f32, ahead: f32) -> Vec3 {
        vec3(right, ahead, 0.12)
    }
    match primary {
        Primary::Smg => const { &[held(0.165, 0.398)] },
        Primary::Shotgun => const { &[held(0.079, 0.548)] },
        Primary::Sniper => const { &[held(0.122, 0.633)] },
        Primary::DualMachineGun => const { &[held(-0.224, 0.398), held(0.224, 0.398)] },
        Primary::ChainGun => const { &[held(0.252, 0.398)] },
        Primary::Bazooka => const { &[vec3(0.176, 0.4, 0.17)] },
        Primary::PhotonRifle => const { &[held(0.19, 0.34)] },
        Primary::FlameThrower => const { &[held(0.196, 0.349)] },
    }
}

impl Props {
    fn new() -> Self {
        let new = Model::default;
        Self {
            ball: new().globe([0.0; 3], BABO_RADIUS, 10, 0xffffff),
            fine_ball: new().globe([0.0; 3], BABO_RADIUS, 24, 0xffffff),
            guns: Primary::ALL.map(gun),
            knives: around(8).fold(new(), |model, out| {
                let at = |radius: f32| (out * radius).extend(0.0).to_array();
                model.cone(at(0.16), at(0.32), [0.03; 2], DARK).cone(
                    at(0.32),
                    at(0.72),
                    [0.06, 0.0],
                    BRIGHT,
                )
            }),
            shield: around(6).fold(new().ball([0.0; 3], 0.12, CYAN), |model, out| {
                let at = |radius: f32| (out * radius).extend(0.0).to_array();
                model.cone(at(0.1), at(0.24), [0.02, 0.06], STEEL).ball(at(0.25), 0.045, CYAN)
            }),
            nuke: around(3)
                .fold(legs(), |model, out| {
                    model.cone(
                        [0.0, 0.0, 0.04],
                        (out * 0.115).extend(0.14).into(),
                        [0.0, 0.06],
                        DARK,
                    )
                })
                .globe([0.0, 0.0, 0.03], 0.15, 8, YELLOW)
                .ball([0.0, 0.0, 0.18], 0.035, SCARLET),
            minibot: legs()
                .ball([0.0; 3], 0.125, BRIGHT)
                .ball([0.0, 0.07, 0.08], 0.045, CYAN)
                .block([0.11, 0.0, 0.04], [0.07, 0.16, 0.07], DARK)
                .barrel([0.11, 0.04], [0.08, 0.26], 0.02, STEEL),
            rocket: new()
                .barrel([0.0; 2], [-0.16, 0.08], 0.05, BRIGHT)
                .cone([0.0, 0.08, 0.0], [0.0, 0.2, 0.0], [0.05, 0.0], SCARLET)
                .block([0.0, -0.13, 0.0], [0.2, 0.07, 0.012], SCARLET)
                .block([0.0, -0.13, 0.0], [0.012, 0.07, 0.2], SCARLET),
            grenade: new()
                .ball([0.0; 3], 0.085, OLIVE)
                .barrel([0.0; 2], [-0.015, 0.015], 0.09, YELLOW)
                .barrel([0.0; 2], [0.06, 0.12], 0.03, STEEL),
            molotov: new()
                .barrel([0.0; 2], [-0.11, 0.04], 0.055, 0x3f9c5c)
                .barrel([0.0; 2], [-0.07, 0.0], 0.058, 0xf2e2b8)
                .cone([0.0, 0.04, 0.0], [0.0, 0.15, 0.0], [0.055, 0.015], 0x3f9c5c),
            life_pack: new()
                .block([0.0; 3], [0.32, 0.26, 0.12], 0xffffff)
                .block([0.0; 3], [0.2, 0.07, 0.135], 0x1fc760)
                .block([0.0; 3], [0.07, 0.2, 0.135], 0x1fc760)
                .block([0.0, 0.145, 0.0], [0.12, 0.03, 0.03], DARK),
            pole: new().cone([0.0; 3], [0.0, 0.0, 1.0], [0.02; 2], BRIGHT).ball(
                [0.0, 0.0, 1.02],
                0.045,
                YELLOW,
            ),
            pods: TEAMS.map(|team| {
                let base = new()
                    .cone([0.0; 3], [0.0, 0.0, 0.04], [0.46, 0.41], STEEL)
                    .cone([0.0; 3], [0.0, 0.0, 0.05], [0.34; 2], team)
                    .cone([0.0; 3], [0.0, 0.0, 0.06], [0.24; 2], DARK);
                around(5).fold(base, |model, out| {
                    model.ball((out * 0.39).extend(0.04).into(), 0.035, team)
                })
            }),
        }
    }
}

fn around(count: u8) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |at| Vec2::from_angle(TAU * f32::from(at) / f32::from(count)))
}

fn legs() -> Model {
    around(3).fold(Model::default(), |model, out| {
        model.cone([0.0; 3], (out * -0.23).extend(-0.14).into(), [0.045, 0.022], DARK)
    })
}

fn gun(primary: Primary) -> Model {
    const AXIS: [f32; 2] = [0.0; 2];

    let model = Model::default();
    match primary {
        Primary::Smg => model
            .barrel(AXIS, [-0.14, 0.0], 0.02, STEEL)
            .barrel(AXIS, [-0.04, 0.001], 0.028, DARK)
            .block([0.0, -0.26, 0.0], [0.085, 0.27, 0.08], DARK)
            .block([0.0, -0.25, 0.045], [0.04, 0.2, 0.02], YELLOW)
            .block([0.0, -0.2, -0.09], [0.04, 0.05, 0.13], STEEL)
            .block([0.0, -0.35, -0.07], [0.045, 0.05, 0.09], DARK),
        Primary::Shotgun => model
            .barrel([-0.025, 0.0], [-0.34, 0.0], 0.026, STEEL)
            .barrel([0.025, 0.0], [-0.34, 0.0], 0.026, STEEL)
            .block([0.0, -0.2, -0.018], [0.125, 0.15, 0.05], WOOD)
            .block([0.0, -0.37, 0.0], [0.11, 0.09, 0.075], DARK)
            .cone([0.0, -0.41, 0.0], [0.0, -0.6, -0.035], [0.035, 0.055], WOOD),
        Primary::Sniper => model
            .barrel(AXIS, [-0.32, 0.0], 0.016, DARK)
            .block([0.0, -0.025, 0.0], [0.06, 0.05, 0.04], STEEL)
            .block([0.0, -0.42, -0.01], [0.07, 0.3, 0.065], OLIVE)
            .block([0.0, -0.62, -0.03], [0.05, 0.12, 0.1], OLIVE)
            .cone([0.0, -0.49, 0.055], [0.0, -0.32, 0.055], [0.022, 0.034], DARK)
            .ball([0.0, -0.322, 0.055], 0.028, CYAN),
        Primary::DualMachineGun => model
            .barrel(AXIS, [-0.1, 0.0], 0.018, DARK)
            .barrel(AXIS, [-0.22, -0.07], 0.034, STEEL)
            .block([0.0, -0.32, 0.0], [0.085, 0.21, 0.08], DARK)
            .block([0.0, -0.32, 0.045], [0.05, 0.13, 0.02], 0xff8a2b)
            .cone([-0.03, -0.3, -0.07], [0.03, -0.3, -0.07], [0.06; 2], STEEL),
        Primary::ChainGun => around(4)
            .fold(model, |model, out| {
                model.barrel((out * 0.045).into(), [-0.28, 0.0], 0.019, BRIGHT)
            })
            .barrel(AXIS, [-0.08, -0.045], 0.072, DARK)
            .barrel(AXIS, [-0.48, -0.26], 0.082, DARK)
            .barrel(AXIS, [-0.34, -0.3], 0.086, SCARLET)
            .block([0.0, -0.38, -0.11], [0.12, 0.13, 0.09], YELLOW),
        Primary::Bazooka => model
            .barrel(AXIS, [-0.6, -0.05], 0.062, OLIVE)
            .cone([0.0, -0.09, 0.0], [0.0; 3], [0.064, 0.085], DARK)
            .cone([0.0, -0.68, 0.0], [0.0, -0.58, 0.0], [0.088, 0.064], DARK)
            .barrel(AXIS, [-0.2, -0.16], 0.066, YELLOW)
            .cone([0.0; 3], [0.0, 0.05, 0.0], [0.05, 0.0], SCARLET)
            .block([0.0, -0.32, 0.075], [0.03, 0.09, 0.04], DARK),
        Primary::PhotonRifle => [-0.07, -0.13, -0.19]
            .into_iter()
            .fold(model, |model, y| model.barrel(AXIS, [y - 0.012, y + 0.012], 0.055, CYAN))
            .barrel(AXIS, [-0.24, -0.01], 0.026, DARK)
            .ball([0.0; 3], 0.03, CYAN)
            .cone([0.0, -0.48, 0.0], [0.0, -0.23, 0.0], [0.04, 0.07], 0xffffff)
            .block([0.0, -0.34, 0.055], [0.025, 0.15, 0.03], 0x7a5cff),
        Primary::FlameThrower => model
            .cone([0.0, -0.09, 0.0], [0.0; 3], [0.028, 0.052], DARK)
            .barrel(AXIS, [-0.3, -0.08], 0.026, 0xd9a441)
            .barrel([0.03, 0.0], [-0.46, -0.24], 0.068, SCARLET)
            .barrel([0.03, 0.0], [-0.37, -0.33], 0.071, BRIGHT)
            .ball([0.03, -0.24, 0.0], 0.066, SCARLET)
            .ball([0.03, -0.46, 0.0], 0.066, SCARLET),
    }
}

/// Returns a flag's cloth, on a pole of height 1. It is spread slantwise, to show from above.
pub fn cloth(team: u32, seconds: f32) -> Model {
    let surface = |at: Vec2| {
        let wave = Vec2::from_angle(at.x * 7.0 - seconds * 7.0 + at.y);
        let half_width = 0.21 * (1.0 - 0.85 * at.x);
        let z = 0.77 + (2.0 * at.y - 1.0) * half_width;
        (vec3(0.72 * at.x, 0.05 * wave.y * at.x, z), vec3(-0.5 * wave.x, -1.0, 0.3).normalize())
    };
    Model::default().sheet([10, 1], team, surface)
}
