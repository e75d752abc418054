//! Works out a vertex's colours, texture coordinates and distance.

use std::cell::Cell;

use glam::{Mat3, Mat4, Vec3, Vec4};

use super::light::Lamps;
use crate::capabilities::each_bit;
use crate::consts::*;
use crate::device::program::Program;
use crate::device::{CLIP, Corner, EXTRA, SHADE, SLOTS, UNIT_SLOTS};
use crate::limits::UNITS;
use crate::matrices::Stacks;
use crate::parameters::unit;
use crate::state::State;
use crate::vertices::*;

pub(super) struct Shader<'a> {
    state: &'a State,
    matrices: &'a Stacks,
    given: &'a Vertices,
    lamps: Option<Lamps>,
    /// This is there if lighting or a texture needs normals.
    normal_matrix: Option<Mat3>,
    /// A bit for each unit whose coordinates are needed, and for each of those with a matrix.
    units: u32,
    transformed: u32,
    plain: bool,
    extra: bool,
    /// Whether any q so far was not 1.
    pub projected: Cell<bool>,
}

fn normal_matrix(state: &State, modelview: &Mat4) -> Mat3 {
    let linear = Mat3::from_mat4(*modelview);
    let matrix =
        if linear.determinant() == 0.0 { Mat3::IDENTITY } else { linear.inverse().transpose() };
    if state.enabled.has(RESCALE_NORMAL) { matrix * matrix.z_axis.length_recip() } else { matrix }
}

/// Replaces NaN, whose bits differ between platforms and would show in the hash.
#[inline]
fn tidy(values: Vec4) -> Vec4 {
    values.map(|value| if value.is_nan() { 0.0 } else { value })
}

impl<'a> Shader<'a> {
    /// Prepares to work out what a program `needs`, with or without a plain texture, or else everything.
    pub fn new(
        state: &'a State,
        matrices: &'a Stacks,
        given: &'a Vertices,
        needs: Option<(&Program, bool)>,
    ) -> Self {
        let plain = needs.is_some_and(|(_, plain)| plain);
        let is_needed =
            |unit: usize| needs.is_none_or(|(program, _)| program.stages[unit].is_some());
        let units = (0..UNITS)
            .fold(u32::from(plain), |bits, unit| bits | u32::from(is_needed(unit)) << unit);
        let has_matrix = |&unit: &usize| matrices.texture[unit].top != Mat4::IDENTITY;
        let generates = each_bit(units).any(|unit| state.units[unit].generated() != 0);
        let lamps = state.enabled.has(LIGHTING).then(|| Lamps::new(state));
        Self {
            state,
            matrices,
            given,
            normal_matrix: (lamps.is_some() || generates)
                .then(|| normal_matrix(state, &matrices.modelview.top)),
            lamps,
            units,
            transformed: each_bit(units).filter(has_matrix).map(|unit| 1 << unit).sum(),
            plain,
            extra: needs.is_none_or(|(program, _)| program.color_sum || program.fog.is_some()),
            projected: Cell::new(false),
        }
    }

    #[inline]
    pub fn attribute(&self, attribute: usize, index: usize) -> Vec4 {
        self.given.columns[attribute].get(index).copied().unwrap_or(self.state.current[attribute])
    }

    #[inline]
    pub fn eye(&self, index: usize) -> Vec4 {
        self.matrices.modelview.top * self.attribute(POSITIONS, index)
    }

    pub fn shade(&self, index: usize, position: Vec4, side: usize) -> Corner {
        let (eye, normal) = self.normal_matrix.map_or((Vec4::W, Vec3::Z), |matrix| {
            let normal = matrix * self.attribute(NORMALS, index).truncate();
            (
                self.eye(index),
                if self.state.enabled.has(NORMALIZE) { normal.normalize_or_zero() } else { normal },
            )
        });
        let given = [self.attribute(COLORS, index), self.attribute(SECONDARY_COLORS, index)];
        let [color, secondary] = self.lamps.as_ref().map_or(given, |lamps| {
            let (lighting, retired) = (&self.state.lighting, &self.given.retired);
            let then = retired.get(retired.partition_point(|&(given, _)| given <= index));
            let material = then.map_or(&lighting.materials, |(_, materials)| materials)[side];
            lamps.light(lighting, material, given[0], eye, normal, side)
        });
        let mut corner = [Vec4::W; SLOTS];
        (corner[CLIP], corner[SHADE]) = (position, color.map(unit));
        if self.extra {
            let distance = match self.state.fog.source {
                FOG_COORD => self.attribute(FOG_COORDS, index).x,
                _ => self.matrices.modelview.top.row(2).dot(self.attribute(POSITIONS, index)),
            };
            corner[EXTRA] = tidy(secondary.map(unit).with_w(distance.abs()));
        }
        for unit in each_bit(self.units) {
            let mut at = self.attribute(TEX_COORDS + unit, index);
            for axis in each_bit(self.state.units[unit].generated()) {
                at[axis] = self.state.units[unit].generators[axis].generate(
                    axis,
                    self.attribute(POSITIONS, index),
                    eye,
                    normal,
                );
            }
            if self.transformed >> unit & 1 == 1 {
                at = self.matrices.texture[unit].top * at;
            }
            self.projected.set(self.projected.get() || at.w != 1.0);
            corner[UNIT_SLOTS[unit]] = tidy(if self.plain { at.with_z(1.0) } else { at });
        }
        corner
    }
}
