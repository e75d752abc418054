//! The lighting equation of the OpenGL specification.

use glam::{Vec3, Vec4};

use crate::capabilities::each_bit;
use crate::consts::*;
use crate::lighting::{Light, Lighting, Material};
use crate::limits;
use crate::state::{State, sides};

/// An enabled light, with what is the same for every vertex worked out.
#[derive(Clone, Copy, Default)]
struct Lamp {
    index: usize,
    /// Its position, or the unit vector towards it if it is infinitely far.
    place: Vec3,
    /// The axis of its cone, and the cosine of the cutoff.
    spot: Option<(Vec3, f32)>,
}

pub(super) struct Lamps {
    lamps: [Lamp; limits::LIGHTS],
    count: usize,
    /// The parameter that the vertex's colour replaces, for the front and the back.
    tracked: [Option<u32>; 2],
}

impl Lamps {
    pub fn new(state: &State) -> Self {
        let mut tracked = [None; 2];
        if state.enabled.has(COLOR_MATERIAL) {
            let model = &state.lighting.model;
            tracked[sides(model.tracked_face)].fill(Some(model.tracked));
        }
        let (mut lamps, mut count) = ([Lamp::default(); limits::LIGHTS], 0);
        for index in each_bit(state.enabled.run(LIGHT0, limits::LIGHTS)) {
            let light = &state.lighting.lights[index];
            let (place, w) = (light.position.truncate(), light.position.w);
            let cone = || {
                (
                    light.spot_direction.normalize_or_zero(),
                    libm::cosf(light.spot_cutoff.to_radians()),
                )
            };
            let place = if w == 0.0 { place.normalize_or_zero() } else { place / w };
            lamps[count] = Lamp { index, place, spot: (light.spot_cutoff != 180.0).then(cone) };
            count += 1;
        }
        Self { lamps, count, tracked }
    }

    /// Returns the primary and the secondary colour of one side of a vertex.
    #[inline]
    pub fn light(
        &self,
        Lighting { lights, model, .. }: &Lighting,
        mut material: Material,
        tint: Vec4,
        eye: Vec4,
        normal: Vec3,
        side: usize,
    ) -> [Vec4; 2] {
        if let Some(parameter) = self.tracked[side] {
            material.set_color(parameter, tint);
        }
        let eye = if eye.w == 1.0 { eye.truncate() } else { eye.truncate() / eye.w };
        let normal = if side == 0 { normal } else { -normal };
        let to_viewer = if model.local_viewer { -eye.normalize_or_zero() } else { Vec3::Z };

        let (mut color, mut highlight) =
            (material.emission + material.ambient * model.ambient, Vec4::ZERO);
        for lamp in &self.lamps[..self.count] {
            let light = &lights[lamp.index];
            let (to_light, strength) = lamp.reach(light, eye);
            let mut share = material.ambient * light.ambient;
            let facing = normal.dot(to_light);
            if facing > 0.0 {
                share += facing * material.diffuse * light.diffuse;
                let specular = material.specular * light.specular;
                if specular.truncate() != Vec3::ZERO {
                    let alignment = normal.dot((to_light + to_viewer).normalize_or_zero());
                    highlight +=
                        strength * power(alignment.max(0.0), material.shininess) * specular;
                }
            }
            color += strength * share;
        }
        match model.colors {
            SINGLE_COLOR => [(color + highlight).with_w(material.diffuse.w), Vec4::ZERO],
            _ => [color.with_w(material.diffuse.w), highlight],
        }
    }
}

impl Lamp {
    /// Returns the direction from a point to the light, and how much of the light arrives there.
    #[inline]
    fn reach(&self, light: &Light, point: Vec3) -> (Vec3, f32) {
        let (mut direction, mut strength) = (self.place, 1.0);
        if light.position.w != 0.0 {
            let distance = self.place.distance(point);
            let [constant, linear, quadratic] = light.attenuation;
            direction = (self.place - point) * distance.recip();
            strength /= constant + (linear + quadratic * distance) * distance;
        }
        if let Some((axis, cutoff)) = self.spot {
            let alignment = -direction.dot(axis);
            strength *= if alignment >= cutoff {
                power(alignment.max(0.0), light.spot_exponent)
            } else {
                0.0
            };
        }
        (direction, strength)
    }
}

/// Raises a number to a power. Exponents are nearly always whole, and squaring is several times
/// faster than `powf`.
fn power(mut base: f32, exponent: f32) -> f32 {
    let mut whole = exponent as u32;
    if whole as f32 != exponent {
        return libm::powf(base, exponent);
    }
    let mut result = 1.0;
    while whole > 0 {
        if base < 1e-6 {
            return 0.0;
        }
        result *= if whole & 1 == 1 { base } else { 1.0 };
        base *= base;
        whole >>= 1;
    }
    result
}
