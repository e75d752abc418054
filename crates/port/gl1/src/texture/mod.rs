//! Texture objects and their parameters.

mod images;
mod level;
mod units;

use std::collections::BTreeMap;

use glam::Vec4;

use crate::consts::*;
use crate::device::{Binding, IMAGE};
use crate::error::{OUT_OF_RANGE, Outcome, illegal, require, unknown};
use crate::lists::reserve_names;
use crate::parameters::{Group, Value, Values, among, clamped, parameters, within};
use crate::{Answer, Gl, limits};
pub(crate) use images::Place;
pub(crate) use level::{Level, base_format, scale};
pub(crate) use units::Unit;

pub(crate) struct Target {
    pub name: u32,
    proxy: u32,
    pub binding: u32,
    /// How many sides an image has.
    sides: usize,
}

/// Of two targets that a unit enables, the later one wins.
#[rustfmt::skip]
pub(crate) const TARGETS: [Target; 4] = [
    Target { name: TEXTURE_1D, proxy: PROXY_TEXTURE_1D, binding: TEXTURE_BINDING_1D, sides: 1 },
    Target { name: TEXTURE_2D, proxy: PROXY_TEXTURE_2D, binding: TEXTURE_BINDING_2D, sides: 2 },
    Target { name: TEXTURE_3D, proxy: PROXY_TEXTURE_3D, binding: TEXTURE_BINDING_3D, sides: 3 },
    Target { name: TEXTURE_CUBE_MAP, proxy: PROXY_TEXTURE_CUBE_MAP, binding: TEXTURE_BINDING_CUBE_MAP, sides: 2 },
];
const CUBE: usize = 3;

/// Returns a target's place in [`TARGETS`].
fn kind(target: u32) -> Outcome<usize> {
    TARGETS.iter().position(|known| known.name == target).ok_or(unknown(target))
}

const FILTERS: &[u32] = &[
    NEAREST,
    LINEAR,
    NEAREST_MIPMAP_NEAREST,
    LINEAR_MIPMAP_NEAREST,
    NEAREST_MIPMAP_LINEAR,
    LINEAR_MIPMAP_LINEAR,
];
const WRAPS: &[u32] = &[REPEAT, MIRRORED_REPEAT, CLAMP, CLAMP_TO_EDGE, CLAMP_TO_BORDER];

parameters! {
    struct Sampler {
        TEXTURE_MAG_FILTER => magnify: u32 = LINEAR, among(&FILTERS[..2]);
        TEXTURE_MIN_FILTER => minify: u32 = NEAREST_MIPMAP_LINEAR, among(FILTERS);
        TEXTURE_WRAP_S..=TEXTURE_WRAP_T => wraps: [u32; 2] = [REPEAT; 2], among(WRAPS);
        TEXTURE_WRAP_R => wrap_r: u32 = REPEAT, among(WRAPS);
        TEXTURE_BORDER_COLOR => border: Vec4 = Vec4::ZERO, clamped;
        TEXTURE_MIN_LOD..=TEXTURE_MAX_LOD => details: [f32; 2] = [-1000.0, 1000.0];
        TEXTURE_BASE_LEVEL..=TEXTURE_MAX_LEVEL => levels: [i32; 2] = [0, 1000], within(0..=i32::MAX);
        TEXTURE_LOD_BIAS => bias: f32 = 0.0;
        TEXTURE_MAX_ANISOTROPY_EXT => anisotropy: f32 = 1.0,
            |degree: f32| require(degree >= 1.0, OUT_OF_RANGE).map(|()| degree.min(limits::ANISOTROPY));
        GENERATE_MIPMAP => generate: bool = false;
        TEXTURE_PRIORITY => priority: f32 = 1.0, clamped;
    }
}

impl Sampler {
    fn is_mipmapped(&self) -> bool {
        !matches!(self.minify, NEAREST | LINEAR)
    }

    /// Returns the parameters that the device has too. The shader sees to the border.
    fn for_device(&self) -> [(u32, f32); 10] {
        let wrap = |wrap| if matches!(wrap, CLAMP | CLAMP_TO_BORDER) { CLAMP_TO_EDGE } else { wrap } as f32;
        [
            (TEXTURE_MAG_FILTER, self.magnify as f32),
            (TEXTURE_MIN_FILTER, self.minify as f32),
            (TEXTURE_WRAP_S, wrap(self.wraps[0])),
            (TEXTURE_WRAP_T, wrap(self.wraps[1])),
            (TEXTURE_WRAP_R, wrap(self.wrap_r)),
            (TEXTURE_MIN_LOD, self.details[0]),
            (TEXTURE_MAX_LOD, self.details[1]),
            (TEXTURE_BASE_LEVEL, self.levels[0].min(1000) as f32),
            (TEXTURE_MAX_LEVEL, self.levels[1].min(1000) as f32),
            (TEXTURE_MAX_ANISOTROPY_EXT, self.anisotropy),
        ]
    }
}

pub(crate) struct Texture {
    /// The place of its target in [`TARGETS`].
    kind: usize,
    /// The device's texture. A 1D texture is a single row there.
    binding: Binding,
    sampler: Sampler,
    /// The images, by the face of the cube and the level.
    levels: BTreeMap<(u32, i32), Level>,
    /// The format, if there is every level that the filter needs.
    complete: Option<u32>,
}

impl Texture {
    fn new(kind: usize, name: u32) -> Self {
        let binding = Binding { target: TARGETS[kind.max(1)].name, name };
        Self { kind, binding, sampler: Sampler::default(), levels: BTreeMap::new(), complete: None }
    }

    /// Returns the levels that a mipmap on this base has, each with its size.
    fn chain(&self, base: [i32; 3]) -> impl Iterator<Item = (i32, [i32; 3])> + use<> {
        let [first, last] = self.sampler.levels;
        let halvings = base.into_iter().fold(1, i32::max).ilog2() as i32;
        (first..=last)
            .zip(0..=halvings)
            .map(move |(level, halved)| (level, base.map(|side| (side >> halved).max(1))))
    }

    fn check_completeness(&mut self) {
        let base =
            self.levels.get(&(0, self.sampler.levels[0])).filter(|base| !base.size.contains(&0));
        let is_complete = |base: &&Level| {
            let needed = || {
                self.chain(base.size).take(if self.sampler.is_mipmapped() { usize::MAX } else { 1 })
            };
            let fits = |face, (level, size)| {
                self.levels
                    .get(&(face, level))
                    .is_some_and(|it| (it.size, it.format) == (size, base.format))
            };
            (0..if self.kind == CUBE { 6 } else { 1 })
                .all(|face| needed().all(|level| fits(face, level)))
        };
        self.complete = base.filter(is_complete).map(|base| base.format);
    }
}

pub(crate) struct Textures {
    /// The textures by name. A name that was handed out but never bound has no texture yet.
    named: BTreeMap<u32, Option<Texture>>,
    /// What name 0 stands for on each target.
    unnamed: [Texture; 4],
    /// The images that were tried on each proxy target. They have no pixels.
    proxies: [Texture; 4],
    last_device_name: u32,
}

impl Default for Textures {
    fn default() -> Self {
        let textures =
            || std::array::from_fn(|kind| Texture::new(kind, IMAGE.name + 1 + kind as u32));
        Self {
            named: BTreeMap::new(),
            unnamed: textures(),
            proxies: textures(),
            last_device_name: IMAGE.name + 4,
        }
    }
}

impl Textures {
    fn get(&self, kind: usize, name: u32) -> Option<&Texture> {
        let texture =
            if name == 0 { Some(&self.unnamed[kind]) } else { self.named.get(&name)?.as_ref() };
        texture.filter(|texture| texture.kind == kind)
    }

    /// Returns a texture, which its first use makes.
    fn get_mut(&mut self, kind: usize, name: u32) -> Outcome<&mut Texture> {
        if name == 0 {
            return Ok(&mut self.unnamed[kind]);
        }
        let texture = self.named.entry(name).or_default().get_or_insert_with(|| {
            self.last_device_name += 1;
            Texture::new(kind, self.last_device_name)
        });
        require(texture.kind == kind, illegal("the texture belongs to another target"))
            .map(|()| texture)
    }
}

/// The parameters of the texture on each target of each unit.
pub(crate) type SavedSamplers = Box<[[Option<Sampler>; 4]; limits::UNITS]>;

impl Gl {
    fn bound_texture(&mut self, kind: usize) -> Outcome<&mut Texture> {
        self.textures.get_mut(kind, self.state.unit().bound[kind])
    }

    fn set_sampler(&mut self, kind: usize, name: u32, new: Sampler) -> Outcome {
        let texture = self.textures.get_mut(kind, name)?;
        let old = std::mem::replace(&mut texture.sampler, new);
        if old != new {
            texture.check_completeness();
            for (_, (name, value)) in
                old.for_device().into_iter().zip(new.for_device()).filter(|(old, new)| old != new)
            {
                self.device.edit_texture(texture.binding).tex_parameter(
                    texture.binding.target,
                    name,
                    value,
                );
            }
        }
        Ok(())
    }

    pub(crate) fn save_samplers(&self) -> SavedSamplers {
        let sampler = |kind, name| self.textures.get(kind, name).map(|texture| texture.sampler);
        Box::new(
            self.state
                .units
                .each_ref()
                .map(|unit| std::array::from_fn(|kind| sampler(kind, unit.bound[kind]))),
        )
    }

    /// Gives the bound textures their parameters back. One that was deleted meanwhile is unbound.
    pub(crate) fn restore_samplers(&mut self, saved: &SavedSamplers) {
        for (unit, samplers) in saved.iter().enumerate() {
            for (kind, sampler) in samplers.iter().enumerate() {
                let name = self.state.units[unit].bound[kind];
                match self.textures.get(kind, name).and(*sampler) {
                    Some(sampler) => _ = self.set_sampler(kind, name, sampler),
                    None => self.state.units[unit].bound[kind] = 0,
                }
            }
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
        self.at_once("glGenTextures", |gl| reserve_names(&mut gl.textures.named, names));
    }

    /// Frees textures, passing over 0 and unknown names. If a bound texture goes, texture 0 takes
    /// its place.
    pub fn delete_textures(&mut self, names: &[u32]) {
        self.at_once("glDeleteTextures", |gl| {
            for name in names {
                let Some(Texture { kind, binding, .. }) = gl.textures.named.remove(name).flatten()
                else {
                    continue;
                };
                gl.device.edit_texture(binding).delete_texture(binding.name);
                gl.state
                    .units
                    .iter_mut()
                    .filter(|unit| unit.bound[kind] == *name)
                    .for_each(|unit| unit.bound[kind] = 0);
            }
            Ok(())
        });
    }

    /// Returns whether a name is a texture. 0 is not, nor is a name that has never been bound.
    pub fn is_texture(&self, name: u32) -> bool {
        matches!(self.textures.named.get(&name), Some(Some(_)))
    }

    /// Binds a texture on the active unit. Any name will do: an unknown one becomes an empty texture.
    pub fn bind_texture(&mut self, target: u32, name: u32) {
        self.command("glBindTexture", move |gl| {
            let kind = kind(target)?;
            gl.textures.get_mut(kind, name).map(|_| gl.state.unit().bound[kind] = name)
        });
    }

    /// Sets a parameter of the bound texture. An enum is given as a number, as to `glTexParameterf`.
    pub fn tex_parameter(&mut self, target: u32, name: u32, values: &[f32]) {
        let values = Values::new(values);
        self.command("glTexParameter", move |gl| {
            let kind = kind(target)?;
            let (mut sampler, bound) =
                (gl.bound_texture(kind)?.sampler, gl.state.unit().bound[kind]);
            sampler.set(name, values).and_then(|()| gl.set_sampler(kind, bound, sampler))
        });
    }

    /// Returns a parameter of the bound texture, as it was set.
    pub fn get_tex_parameter(&mut self, target: u32, name: u32) -> Option<Answer> {
        self.ask("glGetTexParameter", name, |gl| match gl.bound_texture(kind(target)?)? {
            _ if name == TEXTURE_RESIDENT => Ok(true.values()),
            texture => texture.sampler.get(name),
        })
    }

    /// Sets a texture's priority. Every texture is resident, so it changes nothing that is drawn.
    pub fn prioritize_texture(&mut self, name: u32, priority: f32) {
        self.command("glPrioritizeTextures", move |gl| match gl.textures.named.get_mut(&name) {
            Some(Some(texture)) => texture.sampler.set(TEXTURE_PRIORITY, priority.values()),
            _ => Ok(()),
        });
    }

    /// Returns true, since every texture is resident, unless a name is not a texture's.
    pub fn are_textures_resident(&mut self, names: &[u32]) -> bool {
        let check =
            |gl: &mut Self| require(names.iter().all(|&name| gl.is_texture(name)), OUT_OF_RANGE);
        self.at_once("glAreTexturesResident", check).is_some()
    }
}
