//! The lighting equation of the OpenGL specification.

use glam::{Mat3, Mat4, Vec3, Vec4};

use crate::consts::*;
use crate::lighting::{Light, Lighting, Material};
use crate::limits;
use crate::state::{State, Vertex, sides};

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
    normal_matrix: Mat3,
    normalize: bool,
    /// The parameter that the vertex's colour replaces, for the front and the back.
    tracked: [Option<u32>; 2],
}

impl Lamps {
    pub fn new(state: &State, modelview: &Mat4) -> Self {
        let linear = Mat3::from_mat4(*modelview);
        let mut normal_matrix =
            if linear.determinant() == 0.0 { Mat3::IDENTITY } else { linear.inverse().transpose() };
        if state.enabled.has(RESCALE_NORMAL) {
            normal_matrix *= normal_matrix.z_axis.length_recip();
        }
        let mut tracked = [None; 2];
        if state.enabled.has(COLOR_MATERIAL) {
            let (face, parameter) = state.lighting.color_material;
            tracked[sides(face)].fill(Some(parameter));
        }
        let (mut lamps, mut count) = ([Lamp::default(); limits::LIGHTS], 0);
        for (index, light) in state.lighting.lights.iter().enumerate() {
            if state.enabled.has(LIGHT0 + index as u32) {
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
        }
        Self { lamps, count, normal_matrix, normalize: state.enabled.has(NORMALIZE), tracked }
    }

    #[inline]
    pub fn light(
        &self,
        lighting: &Lighting,
        mut material: Material,
        vertex: &Vertex,
        eye: Vec4,
        side: usize,
    ) -> Vec4 {
        if let Some(parameter) = self.tracked[side] {
            material.set_color(parameter, vertex.color);
        }
        let eye = if eye.w == 1.0 { eye.truncate() } else { eye.truncate() / eye.w };
        let normal = self.normal_matrix * if side == 0 { vertex.normal } else { -vertex.normal };
        let normal = if self.normalize { normal.normalize_or_zero() } else { normal };
        let to_viewer = if lighting.local_viewer { -eye.normalize_or_zero() } else { Vec3::Z };

        let mut color = material.emission + material.ambient * lighting.ambient;
        for lamp in &self.lamps[..self.count] {
            let light = &lighting.lights[lamp.index];
            let (to_light, strength) = lamp.reach(light, eye);
            let mut share = material.ambient * light.ambient;
            let facing = normal.dot(to_light);
            if facing > 0.0 {
                share += facing * material.diffuse * light.diffuse;
                let specular = material.specular * light.specular;
                if specular.truncate() != Vec3::ZERO {
                    let alignment = normal.dot((to_light + to_viewer).normalize_or_zero());
                    share += power(alignment.max(0.0), material.shininess) * specular;
                }
            }
            color += strength * share;
        }
        color.with_w(material.diffuse.w)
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
