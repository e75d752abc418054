//! Lights and materials, as the game sets them. `draw::light` applies them.

use glam::{Vec3, Vec4};

use crate::consts::*;
use crate::error::{nth, place};
use crate::parameters::{Group, Values, among, parameters, within};
use crate::state::{FACES, sides};
use crate::{Answer, Gl, limits};

const COLORS: &[u32] = &[AMBIENT, DIFFUSE, SPECULAR, EMISSION, AMBIENT_AND_DIFFUSE];

const fn grey(level: f32) -> Vec4 {
    Vec4::new(level, level, level, 1.0)
}

parameters! {
    /// A light. Its position and direction are in eye space.
    struct Light {
        AMBIENT => ambient: Vec4 = grey(0.0);
        DIFFUSE => diffuse: Vec4 = grey(0.0);
        SPECULAR => specular: Vec4 = grey(0.0);
        POSITION => position: Vec4 = Vec4::Z;
        SPOT_DIRECTION => spot_direction: Vec3 = Vec3::NEG_Z;
        SPOT_EXPONENT => spot_exponent: f32 = 0.0, within(0.0..=128.0);
        SPOT_CUTOFF => spot_cutoff: f32 = 180.0, |angle| within(0.0..=90.0)(angle).or(within(180.0..=180.0)(angle));
        CONSTANT_ATTENUATION..=QUADRATIC_ATTENUATION => attenuation: [f32; 3] = [1.0, 0.0, 0.0], within(0.0..=f32::MAX);
    }
    struct Material {
        AMBIENT => ambient: Vec4 = grey(0.2);
        DIFFUSE => diffuse: Vec4 = grey(0.8);
        SPECULAR => specular: Vec4 = grey(0.0);
        EMISSION => emission: Vec4 = grey(0.0);
        SHININESS => shininess: f32 = 0.0, within(0.0..=128.0);
        COLOR_INDEXES => indices: Vec3 = Vec3::new(0.0, 1.0, 1.0);
    }
    struct Model {
        LIGHT_MODEL_AMBIENT => ambient: Vec4 = grey(0.2);
        LIGHT_MODEL_LOCAL_VIEWER => local_viewer: bool = false;
        LIGHT_MODEL_TWO_SIDE => two_side: bool = false;
        LIGHT_MODEL_COLOR_CONTROL => colors: u32 = SINGLE_COLOR, among(&[SINGLE_COLOR, SEPARATE_SPECULAR_COLOR]);
        COLOR_MATERIAL_FACE => tracked_face: u32 = FRONT_AND_BACK, among(FACES);
        COLOR_MATERIAL_PARAMETER => tracked: u32 = AMBIENT_AND_DIFFUSE, among(COLORS);
        SHADE_MODEL => shading: u32 = SMOOTH, among(&[FLAT, SMOOTH]);
    }
}

impl Material {
    #[inline]
    pub fn set_color(&mut self, name: u32, color: Vec4) {
        match name {
            AMBIENT => self.ambient = color,
            DIFFUSE => self.diffuse = color,
            SPECULAR => self.specular = color,
            EMISSION => self.emission = color,
            _ => (self.ambient, self.diffuse) = (color, color),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lighting {
    pub lights: [Light; limits::LIGHTS],
    /// The materials for the front and the back.
    pub materials: [Material; 2],
    pub model: Model,
}

impl Default for Lighting {
    fn default() -> Self {
        let mut lights = [Light::default(); limits::LIGHTS];
        (lights[0].diffuse, lights[0].specular) = (Vec4::ONE, Vec4::ONE);
        Self { lights, materials: Default::default(), model: Model::default() }
    }
}

impl Gl {
    /// Sets a light's parameter. `light` counts from `LIGHT0`. A position or a direction goes
    /// through the modelview matrix as it is now.
    pub fn light(&mut self, light: u32, name: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command("glLight", move |gl| {
            let light = &mut gl.state.lighting.lights[nth(light, LIGHT0, limits::LIGHTS)?];
            let modelview = gl.matrices.modelview.top;
            light.set(name, values).map(|()| match name {
                POSITION => light.position = modelview * light.position,
                SPOT_DIRECTION => {
                    light.spot_direction = (modelview * light.spot_direction.extend(0.0)).truncate()
                }
                _ => {}
            })
        });
    }

    /// Returns a light's parameter. Positions and directions come back in eye space.
    pub fn get_light(&mut self, light: u32, name: u32) -> Option<Answer> {
        self.ask("glGetLight", name, |gl| {
            gl.state.lighting.lights[nth(light, LIGHT0, limits::LIGHTS)?].get(name)
        })
    }

    /// Sets one of the `LIGHT_MODEL_*` parameters.
    pub fn light_model(&mut self, name: u32, values: &[f32]) {
        self.set("glLightModel", |state| &mut state.lighting.model, [(name, Values::new(values))]);
    }

    /// Sets an RGBA colour, or `SHININESS` from 0 to 128. It may come between vertices.
    pub fn material(&mut self, face: u32, name: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command_anywhere("glMaterial", move |gl| {
            gl.immediate.retire_materials(gl.state.lighting.materials);
            for material in &mut gl.state.lighting.materials[sides(among(FACES)(face)?)] {
                match name {
                    AMBIENT_AND_DIFFUSE => material.set_color(name, values.read()?),
                    _ => material.set(name, values)?,
                }
            }
            gl.state.track_color();
            Ok(())
        });
    }

    /// Returns a material's parameter. `face` is `FRONT` or `BACK`, not both.
    pub fn get_material(&mut self, face: u32, name: u32) -> Option<Answer> {
        self.ask("glGetMaterial", name, |gl| {
            gl.state.lighting.materials[place(face, &[FRONT, BACK])?].get(name)
        })
    }

    /// Chooses what follows the current colour while `COLOR_MATERIAL` is on.
    pub fn color_material(&mut self, face: u32, name: u32) {
        self.command("glColorMaterial", move |gl| {
            let model = &mut gl.state.lighting.model;
            (model.tracked_face, model.tracked) = (among(FACES)(face)?, among(COLORS)(name)?);
            gl.state.track_color();
            Ok(())
        });
    }
}
