//! Lights and materials, as the game sets them. `draw::light` applies them.

use glam::{Vec3, Vec4};

use crate::consts::*;
use crate::error::{Outcome, UNKNOWN_ENUM, one_of};
use crate::settings::Values;
use crate::state::{FACES, sides};
use crate::{Gl, limits};

/// A light. Positions and directions are in eye space.
#[derive(Clone, Copy)]
pub(crate) struct Light {
    pub ambient: Vec4,
    pub diffuse: Vec4,
    pub specular: Vec4,
    pub position: Vec4,
    pub spot_direction: Vec3,
    pub spot_exponent: f32,
    pub spot_cutoff: f32,
    /// The constant, linear and quadratic attenuation.
    pub attenuation: [f32; 3],
}

#[derive(Clone, Copy)]
pub(crate) struct Material {
    pub ambient: Vec4,
    pub diffuse: Vec4,
    pub specular: Vec4,
    pub emission: Vec4,
    pub shininess: f32,
}

impl Material {
    #[inline]
    pub fn set_color(&mut self, parameter: u32, color: Vec4) {
        match parameter {
            AMBIENT => self.ambient = color,
            DIFFUSE => self.diffuse = color,
            SPECULAR => self.specular = color,
            EMISSION => self.emission = color,
            _ => (self.ambient, self.diffuse) = (color, color),
        }
    }
}

const COLORS: &[u32] = &[AMBIENT, DIFFUSE, SPECULAR, EMISSION, AMBIENT_AND_DIFFUSE];

#[derive(Clone, Copy)]
pub(crate) struct Lighting {
    pub lights: [Light; limits::LIGHTS],
    /// The materials for the front and the back.
    pub materials: [Material; 2],
    pub ambient: Vec4,
    pub local_viewer: bool,
    pub two_side: bool,
    /// The face and the parameter that follow the current colour.
    pub color_material: (u32, u32),
    pub shade_model: u32,
}

impl Lighting {
    pub fn light(&mut self, name: u32) -> Outcome<&mut Light> {
        self.lights.get_mut(name.wrapping_sub(LIGHT0) as usize).ok_or(UNKNOWN_ENUM)
    }
}

impl Default for Lighting {
    fn default() -> Self {
        let grey = |level| Vec3::splat(level).extend(1.0);
        let light = |index| {
            let color = grey(if index == 0 { 1.0 } else { 0.0 });
            Light {
                ambient: grey(0.0),
                diffuse: color,
                specular: color,
                position: Vec4::Z,
                spot_direction: Vec3::NEG_Z,
                spot_exponent: 0.0,
                spot_cutoff: 180.0,
                attenuation: [1.0, 0.0, 0.0],
            }
        };
        let material = Material {
            ambient: grey(0.2),
            diffuse: grey(0.8),
            specular: grey(0.0),
            emission: grey(0.0),
            shininess: 0.0,
        };
        Self {
            lights: std::array::from_fn(light),
            materials: [material; 2],
            ambient: grey(0.2),
            local_viewer: false,
            two_side: false,
            color_material: (FRONT_AND_BACK, AMBIENT_AND_DIFFUSE),
            shade_model: SMOOTH,
        }
    }
}

impl Gl {
    /// Sets a light's parameter. `light` counts from `LIGHT0`. A position or a direction goes
    /// through the modelview matrix as it is now.
    pub fn light(&mut self, light: u32, parameter: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command("glLight", move |gl| {
            let light = gl.state.lighting.light(light)?;
            let modelview = gl.matrices.modelview.top;
            match parameter {
                AMBIENT => light.ambient = values.array()?.into(),
                DIFFUSE => light.diffuse = values.array()?.into(),
                SPECULAR => light.specular = values.array()?.into(),
                POSITION => light.position = modelview * Vec4::from(values.array()?),
                SPOT_DIRECTION => {
                    light.spot_direction =
                        (modelview * Vec3::from(values.array()?).extend(0.0)).truncate()
                }
                SPOT_EXPONENT => light.spot_exponent = values.within(0.0, 128.0)?,
                SPOT_CUTOFF => {
                    light.spot_cutoff = values.within(0.0, 90.0).or(values.within(180.0, 180.0))?
                }
                CONSTANT_ATTENUATION..=QUADRATIC_ATTENUATION => {
                    light.attenuation[(parameter - CONSTANT_ATTENUATION) as usize] =
                        values.within(0.0, f32::MAX)?;
                }
                _ => return Err(UNKNOWN_ENUM),
            }
            Ok(())
        });
    }

    /// Sets `LIGHT_MODEL_AMBIENT`, `LIGHT_MODEL_LOCAL_VIEWER` or `LIGHT_MODEL_TWO_SIDE`.
    pub fn light_model(&mut self, parameter: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command("glLightModel", move |gl| {
            let lighting = &mut gl.state.lighting;
            match parameter {
                LIGHT_MODEL_AMBIENT => lighting.ambient = values.array()?.into(),
                LIGHT_MODEL_LOCAL_VIEWER => lighting.local_viewer = values.number()? != 0.0,
                LIGHT_MODEL_TWO_SIDE => lighting.two_side = values.number()? != 0.0,
                _ => return Err(UNKNOWN_ENUM),
            }
            Ok(())
        });
    }

    /// Sets an RGBA colour, or `SHININESS` from 0 to 128. It may come between vertices.
    pub fn material(&mut self, face: u32, parameter: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command_anywhere("glMaterial", move |gl| {
            gl.immediate.retire_materials(gl.state.lighting.materials);
            for material in &mut gl.state.lighting.materials[sides(one_of(face, FACES)?)] {
                match parameter {
                    SHININESS => material.shininess = values.within(0.0, 128.0)?,
                    _ => material.set_color(one_of(parameter, COLORS)?, values.array()?.into()),
                }
            }
            gl.state.track_color();
            Ok(())
        });
    }

    /// Chooses what follows the current colour while `COLOR_MATERIAL` is on.
    pub fn color_material(&mut self, face: u32, parameter: u32) {
        self.command("glColorMaterial", move |gl| {
            gl.state.lighting.color_material = (one_of(face, FACES)?, one_of(parameter, COLORS)?);
            gl.state.track_color();
            Ok(())
        });
    }

    /// Chooses `SMOOTH`, as at first, or `FLAT` for one colour a face.
    pub fn shade_model(&mut self, model: u32) {
        self.command("glShadeModel", move |gl| {
            one_of(model, &[FLAT, SMOOTH]).map(|model| gl.state.lighting.shade_model = model)
        });
    }
}
