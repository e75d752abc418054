//! Texture objects, their parameters and the texture environment. The target is `TEXTURE_2D`.

mod images;

use std::collections::BTreeMap;

use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, UNKNOWN_ENUM, one_of, require};
use crate::lists::free_names;
use crate::pixels::Rgba;
use crate::settings::Values;
use crate::state::unit;
use crate::{Gl, limits};

pub(crate) use images::base_format;

const PARAMETERS: [u32; 4] =
    [TEXTURE_MAG_FILTER, TEXTURE_MIN_FILTER, TEXTURE_WRAP_S, TEXTURE_WRAP_T];

/// The values of [`PARAMETERS`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sampler([u32; 4]);

impl Default for Sampler {
    fn default() -> Self {
        Self([LINEAR, NEAREST_MIPMAP_LINEAR, REPEAT, REPEAT])
    }
}

impl Sampler {
    fn slot(&mut self, parameter: u32) -> Outcome<&mut u32> {
        Ok(&mut self.0
            [PARAMETERS.iter().position(|&known| known == parameter).ok_or(UNKNOWN_ENUM)?])
    }
}

#[derive(Default)]
struct Level {
    size: [i32; 2],
    /// The format: `RGB`, `ALPHA` or the like. The pixels are RGBA all the same, white where it has
    /// no channel.
    format: u32,
    pixels: Vec<Rgba>,
    /// Whether part of it came from the framebuffer, so only the device has all of it.
    copied: bool,
}

#[derive(Default)]
pub(crate) struct Texture {
    /// The device's name for it, from its first change on.
    device_name: Option<u32>,
    pub sampler: Sampler,
    levels: Vec<Level>,
}

impl Texture {
    /// Returns the device's name and the format, if there is every level that the filter needs.
    pub fn complete(&self) -> Option<(u32, u32)> {
        let base = self.levels.first().filter(|base| !base.pixels.is_empty())?;
        let mipmapped = !matches!(self.sampler.0[1], NEAREST | LINEAR);
        let last = if mipmapped { base.size[0].max(base.size[1]).ilog2() as usize } else { 0 };
        let fits = |(index, level): (usize, &Level)| {
            level.format == base.format
                && level.size == base.size.map(|side| (side >> index).max(1))
        };
        self.levels
            .get(..=last)?
            .iter()
            .enumerate()
            .all(fits)
            .then_some((self.device_name?, base.format))
    }
}

#[derive(Default)]
pub(crate) struct Textures {
    /// The textures by name. A name that was handed out but never bound has no texture yet.
    named: BTreeMap<u32, Option<Texture>>,
    last_device_name: u32,
}

impl Textures {
    pub fn exists(&self, name: u32) -> bool {
        matches!(self.named.get(&name), Some(Some(_)))
    }
}

impl Gl {
    pub(crate) fn bound_texture(&mut self) -> &mut Texture {
        self.textures.named.entry(self.state.texturing.bound).or_default().get_or_insert_default()
    }

    fn bound_device_name(&mut self) -> u32 {
        let next = self.textures.last_device_name + 1;
        let name = *self.bound_texture().device_name.get_or_insert(next);
        self.textures.last_device_name = self.textures.last_device_name.max(name);
        name
    }

    pub(crate) fn set_sampler(&mut self, new: Sampler) {
        let old = std::mem::replace(&mut self.bound_texture().sampler, new);
        for index in (0..PARAMETERS.len()).filter(|&index| old.0[index] != new.0[index]) {
            let name = self.bound_device_name();
            // ES has no border colour to blend with.
            let value = if new.0[index] == CLAMP { CLAMP_TO_EDGE } else { new.0[index] };
            self.device.edit_texture(name).tex_parameter(PARAMETERS[index], value);
        }
    }

    /// Returns one unused name, or 0 with a GL error.
    pub fn gen_texture(&mut self) -> u32 {
        let mut name = [0];
        self.gen_textures(&mut name);
        name[0]
    }

    /// Fills `names` with consecutive unused ones. Each becomes a texture when it is first bound.
    pub fn gen_textures(&mut self, names: &mut [u32]) {
        self.at_once("glGenTextures", |gl| {
            require(names.len() <= limits::NAMES, OUT_OF_RANGE)?;
            for (name, slot) in free_names(&gl.textures.named, names.len() as u32)?.zip(names) {
                gl.textures.named.insert(name, None);
                *slot = name;
            }
            Ok(())
        });
    }

    /// Frees textures, passing over 0 and unknown names. If the bound texture goes, texture 0 takes
    /// its place.
    pub fn delete_textures(&mut self, names: &[u32]) {
        self.at_once("glDeleteTextures", |gl| {
            for name in names.iter().filter(|&&name| name != 0) {
                let texture = gl.textures.named.remove(name).flatten();
                if let Some(device_name) = texture.and_then(|texture| texture.device_name) {
                    gl.device.delete_texture(device_name);
                }
                if gl.state.texturing.bound == *name {
                    gl.state.texturing.bound = 0;
                }
            }
            Ok(())
        });
    }

    /// Returns whether a name is a texture. 0 is not, nor is a name that has never been bound.
    pub fn is_texture(&self, name: u32) -> bool {
        name != 0 && self.textures.exists(name)
    }

    /// Binds a texture. Any name will do: an unknown one becomes an empty texture.
    pub fn bind_texture(&mut self, name: u32) {
        self.command("glBindTexture", move |gl| {
            gl.state.texturing.bound = name;
            gl.bound_texture();
            Ok(())
        });
    }

    /// Sets a filter or a wrap mode of the bound texture. `CLAMP` acts as `CLAMP_TO_EDGE`.
    pub fn tex_parameter(&mut self, parameter: u32, value: u32) {
        self.command("glTexParameter", move |gl| {
            let valid = match parameter {
                TEXTURE_MAG_FILTER => matches!(value, NEAREST | LINEAR),
                TEXTURE_MIN_FILTER => matches!(
                    value,
                    NEAREST | LINEAR | NEAREST_MIPMAP_NEAREST..=LINEAR_MIPMAP_LINEAR
                ),
                _ => matches!(value, REPEAT | CLAMP | CLAMP_TO_EDGE),
            };
            require(valid, UNKNOWN_ENUM)?;
            let mut sampler = gl.bound_texture().sampler;
            *sampler.slot(parameter)? = value;
            gl.set_sampler(sampler);
            Ok(())
        });
    }

    /// Returns a filter or a wrap mode as it was set. `None` comes with a GL error.
    pub fn get_tex_parameter(&mut self, parameter: u32) -> Option<u32> {
        self.at_once("glGetTexParameter", |gl| gl.bound_texture().sampler.slot(parameter).copied())
    }

    /// Returns a parameter of a level. A level that has no image has a size of 0.
    pub fn get_tex_level_parameter(&mut self, level: i32, parameter: u32) -> Option<i32> {
        self.at_once("glGetTexLevelParameter", |gl| {
            let level = gl.bound_texture().levels.get(images::level_index(level)?);
            let ([width, height], format) =
                level.map_or(([0, 0], RGBA), |level| (level.size, level.format));
            match parameter {
                TEXTURE_WIDTH => Ok(width),
                TEXTURE_HEIGHT => Ok(height),
                TEXTURE_INTERNAL_FORMAT => Ok(format as i32),
                _ => Err(UNKNOWN_ENUM),
            }
        })
    }

    /// Sets a parameter of the texture environment. `TEXTURE_ENV_MODE` takes its enum as a number,
    /// as `glTexEnvf` does.
    pub fn tex_env(&mut self, parameter: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command("glTexEnv", move |gl| {
            let texturing = &mut gl.state.texturing;
            match parameter {
                TEXTURE_ENV_MODE => {
                    texturing.mode =
                        one_of(values.number()? as u32, &[MODULATE, REPLACE, DECAL, BLEND, ADD])?
                }
                TEXTURE_ENV_COLOR => texturing.color = values.array()?.map(unit),
                _ => return Err(UNKNOWN_ENUM),
            }
            Ok(())
        });
    }
}
