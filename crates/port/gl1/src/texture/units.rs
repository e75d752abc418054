//! Texture units: where their coordinates come from, and how their textures are applied.

use glam::{Vec3, Vec4};

use super::level::stored;
use super::{CUBE, TARGETS, Texture, Textures};
use crate::capabilities::{Enabled, each_bit};
use crate::consts::*;
use crate::device::Raster;
use crate::device::program::{Border, Combiner, Stage};
use crate::error::{OUT_OF_RANGE, Outcome, nth, require, unknown};
use crate::matrices::carry_plane;
use crate::parameters::{Group, Values, among, clamped, parameters};
use crate::{Answer, Gl, limits};

const FUNCTIONS: &[u32] =
    &[REPLACE, MODULATE, ADD, ADD_SIGNED, INTERPOLATE, SUBTRACT, DOT3_RGB, DOT3_RGBA];
const SOURCES: &[u32] =
    &[TEXTURE, CONSTANT, PRIMARY_COLOR, PREVIOUS, TEXTURE0, TEXTURE1, TEXTURE2, TEXTURE3];
const OPERANDS: &[u32] = &[SRC_ALPHA, ONE_MINUS_SRC_ALPHA, SRC_COLOR, ONE_MINUS_SRC_COLOR];
/// How each of s, t, r and q can be generated.
const GENERATIONS: [&[u32]; 4] = [
    &[OBJECT_LINEAR, EYE_LINEAR, NORMAL_MAP, REFLECTION_MAP, SPHERE_MAP],
    &[OBJECT_LINEAR, EYE_LINEAR, NORMAL_MAP, REFLECTION_MAP, SPHERE_MAP],
    &[OBJECT_LINEAR, EYE_LINEAR, NORMAL_MAP, REFLECTION_MAP],
    &[OBJECT_LINEAR, EYE_LINEAR],
];

fn scale(scale: f32) -> Outcome<f32> {
    require([1.0, 2.0, 4.0].contains(&scale), OUT_OF_RANGE).map(|()| scale)
}

parameters! {
    struct Environment {
        TEXTURE_ENV_MODE => mode: u32 = MODULATE, among(&[MODULATE, REPLACE, DECAL, BLEND, ADD, COMBINE]);
        TEXTURE_ENV_COLOR => color: Vec4 = Vec4::ZERO, clamped;
        COMBINE_RGB => color_function: u32 = MODULATE, among(FUNCTIONS);
        COMBINE_ALPHA => alpha_function: u32 = MODULATE, among(&FUNCTIONS[..6]);
        SOURCE0_RGB..=SOURCE2_RGB => color_sources: [u32; 3] = [TEXTURE, PREVIOUS, CONSTANT], among(SOURCES);
        SOURCE0_ALPHA..=SOURCE2_ALPHA => alpha_sources: [u32; 3] = [TEXTURE, PREVIOUS, CONSTANT], among(SOURCES);
        OPERAND0_RGB..=OPERAND2_RGB => color_operands: [u32; 3] = [SRC_COLOR, SRC_COLOR, SRC_ALPHA], among(OPERANDS);
        OPERAND0_ALPHA..=OPERAND2_ALPHA => alpha_operands: [u32; 3] = [SRC_ALPHA; 3], among(&OPERANDS[..2]);
        RGB_SCALE => color_scale: f32 = 1.0, scale;
        ALPHA_SCALE => alpha_scale: f32 = 1.0, scale;
        TEXTURE_LOD_BIAS => bias: f32 = 0.0;
        COORD_REPLACE => coord_replace: bool = false;
    }
    /// How one of s, t, r and q is generated.
    struct Generator {
        TEXTURE_GEN_MODE => mode: u32 = EYE_LINEAR;
        OBJECT_PLANE => object_plane: Vec4 = Vec4::ZERO;
        EYE_PLANE => eye_plane: Vec4 = Vec4::ZERO;
    }
}

impl Generator {
    pub fn generate(&self, axis: usize, position: Vec4, eye: Vec4, normal: Vec3) -> f32 {
        let reflection = || eye.truncate().normalize_or_zero().reflect(normal);
        match self.mode {
            OBJECT_LINEAR => self.object_plane.dot(position),
            EYE_LINEAR => self.eye_plane.dot(eye),
            NORMAL_MAP => normal[axis],
            REFLECTION_MAP => reflection()[axis],
            _ => (reflection() + Vec3::Z).normalize_or_zero()[axis] / 2.0 + 0.5,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Unit {
    pub enabled: Enabled,
    /// The name of the texture on each target.
    pub bound: [u32; 4],
    pub environment: Environment,
    pub generators: [Generator; 4],
}

impl Default for Unit {
    fn default() -> Self {
        let generator =
            |plane| Generator { object_plane: plane, eye_plane: plane, ..Generator::default() };
        let (enabled, bound, environment) = Default::default();
        Self {
            enabled,
            bound,
            environment,
            generators: [Vec4::X, Vec4::Y, Vec4::ZERO, Vec4::ZERO].map(generator),
        }
    }
}

impl Unit {
    /// Returns a bit for each coordinate that is generated.
    #[inline]
    pub fn generated(&self) -> u32 {
        self.enabled.run(TEXTURE_GEN_S, 4)
    }

    pub fn is_on(&self) -> bool {
        self.enabled.run(TEXTURE_1D, TARGETS.len()) != 0
    }

    pub fn needs_normals(&self) -> bool {
        let mut modes = each_bit(self.generated()).map(|axis| self.generators[axis].mode);
        self.is_on() && modes.any(|mode| !matches!(mode, OBJECT_LINEAR | EYE_LINEAR))
    }
}

impl Environment {
    fn combiners(&self) -> Option<[Combiner; 2]> {
        let combiner =
            |function, sources, operands, scale| Combiner { function, sources, operands, scale };
        (self.mode == COMBINE).then_some([
            combiner(
                self.color_function,
                self.color_sources,
                self.color_operands,
                self.color_scale,
            ),
            combiner(
                self.alpha_function,
                self.alpha_sources,
                self.alpha_operands,
                self.alpha_scale,
            ),
        ])
    }

    /// Checks that a parameter is named with the target that it belongs to.
    fn check(target: u32, name: u32) -> Outcome {
        let proper = match name {
            TEXTURE_LOD_BIAS => TEXTURE_FILTER_CONTROL,
            COORD_REPLACE => POINT_SPRITE,
            _ => TEXTURE_ENV,
        };
        require(target == proper, unknown(target))
    }
}

impl Texture {
    fn border(&self) -> Option<Border> {
        let sampler = &self.sampler;
        let linear = [sampler.magnify, sampler.minify]
            .map(|it| matches!(it, LINEAR | LINEAR_MIPMAP_NEAREST | LINEAR_MIPMAP_LINEAR));
        let shows = |wrap| wrap == CLAMP_TO_BORDER || wrap == CLAMP && linear.contains(&true);
        let mut wraps = [sampler.wraps[0], sampler.wraps[1], sampler.wrap_r]
            .map(|wrap| shows(wrap).then_some(wrap));
        wraps[if self.kind == CUBE { 0 } else { TARGETS[self.kind].sides }..].fill(None);
        (wraps != [None; 3])
            .then_some(Border { wraps, filters: [linear[0], linear[1], sampler.is_mipmapped()] })
    }
}

impl Textures {
    /// Gives a raster the stages of the units. A plain texture needs none, and its name is returned.
    pub fn apply(&self, units: &[Unit; limits::UNITS], raster: &mut Raster) -> Option<u32> {
        for (index, unit @ Unit { environment, .. }) in units.iter().enumerate() {
            let kind = unit
                .enabled
                .run(TEXTURE_1D, TARGETS.len())
                .checked_ilog2()
                .map(|kind| kind as usize);
            let texture = kind.and_then(|kind| self.get(kind, unit.bound[kind]));
            let Some(texture @ &Texture { complete: Some(format), .. }) = texture else { continue };
            let bias = (environment.bias + texture.sampler.bias)
                .clamp(-limits::LOD_BIAS, limits::LOD_BIAS);
            let (mode, border, settings) =
                (environment.mode, texture.border(), &mut raster.settings);
            if matches!(mode, BLEND | COMBINE) {
                settings.constants[index] = environment.color.into();
            }
            border.inspect(|_| {
                settings.borders[index] = stored(format, texture.sampler.border.into(), 1.0)
            });
            (settings.biases[index], raster.textures[index]) = (bias, texture.binding);
            let (target, combiners) = (TARGETS[texture.kind].name, environment.combiners());
            raster.program.stages[index] =
                Some(Stage { target, format, mode, combiners, border, biased: bias != 0.0 });
        }
        let [first, others @ ..] = &mut raster.program.stages;
        let is_plain = |stage: &mut Stage| {
            matches!(
                stage,
                Stage { target: TEXTURE_2D, mode: MODULATE, border: None, biased: false, .. }
            ) && others.iter().all(Option::is_none)
        };
        first.take_if(is_plain).map(|_| std::mem::take(&mut raster.textures[0]).name)
    }
}

impl Gl {
    /// Chooses the unit that texture calls and the texture matrix mean, from `TEXTURE0` on.
    pub fn active_texture(&mut self, unit: u32) {
        self.command("glActiveTexture", move |gl| {
            nth(unit, TEXTURE0, limits::UNITS).map(|it| gl.state.active_unit = it)
        });
    }

    /// Sets a parameter of the texture environment. An enum is given as a number, as to `glTexEnvf`.
    pub fn tex_env(&mut self, target: u32, name: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command("glTexEnv", move |gl| {
            Environment::check(target, name)
                .and_then(|()| gl.state.unit().environment.set(name, values))
        });
    }

    /// Returns a parameter of the texture environment.
    pub fn get_tex_env(&mut self, target: u32, name: u32) -> Option<Answer> {
        self.ask("glGetTexEnv", name, |gl| {
            Environment::check(target, name).and(gl.state.unit().environment.get(name))
        })
    }

    /// Sets how a coordinate is generated. An eye plane goes through the modelview matrix as it is now.
    pub fn tex_gen(&mut self, coordinate: u32, name: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command("glTexGen", move |gl| {
            let axis = nth(coordinate, S, 4)?;
            let generator = &mut gl.state.unit().generators[axis];
            match name {
                TEXTURE_GEN_MODE => generator.mode = among(GENERATIONS[axis])(values.read()?)?,
                EYE_PLANE => {
                    generator.eye_plane = carry_plane(&gl.matrices.modelview.top, values.read()?)
                }
                _ => generator.set(name, values)?,
            }
            Ok(())
        });
    }

    /// Returns how a coordinate is generated.
    pub fn get_tex_gen(&mut self, coordinate: u32, name: u32) -> Option<Answer> {
        self.ask("glGetTexGen", name, |gl| {
            gl.state.unit().generators[nth(coordinate, S, 4)?].get(name)
        })
    }
}
