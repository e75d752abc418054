//! Spheres, cylinders and disks: each is a profile turned about the z axis.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::consts::*;
use crate::{Gl, limits};

/// What a shape is drawn with, as `gluQuadricDrawStyle` chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    /// Solid faces.
    #[default]
    Fill,
    /// Every edge of every face.
    Line,
    /// Lines, without the edges between faces that lie in one plane.
    Silhouette,
    /// A point at each vertex.
    Point,
}

/// Which normals a shape gives, as `gluQuadricNormals` chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Normals {
    /// One normal for each vertex.
    #[default]
    Smooth,
    /// One normal for each face.
    Flat,
    /// The current normal is left as it is.
    None,
}

/// How shapes are drawn. Each call that draws one returns false if a size is out of range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quadric {
    /// The style, which is filled at first.
    pub style: Style,
    /// The normals, which are smooth at first.
    pub normals: Normals,
    /// Whether vertices get texture coordinates.
    pub texture: bool,
    /// Whether the faces look inwards.
    pub inside: bool,
}

/// One circle of a shape.
#[derive(Clone, Copy)]
struct Ring {
    radius: f32,
    z: f32,
    /// The normal's parts away from the axis, and along it.
    normal: Vec2,
    t: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Sphere,
    Cylinder,
    /// A disk, with the angle at which it starts and the angle that it sweeps, in radians.
    Disk(f32, f32),
}

impl Quadric {
    /// Draws a sphere about the origin, with its poles on the z axis.
    pub fn sphere(&self, gl: &mut Gl, radius: f32, slices: i32, stacks: i32) -> bool {
        self.turn(gl, Shape::Sphere, radius >= 0.0, [slices, stacks], |t| {
            let (sin, cos) = libm::sincosf(PI * t);
            let normal = Vec2::new(if t == 1.0 { 0.0 } else { sin }, -cos);
            Ring { radius: radius * normal.x, z: radius * normal.y, normal, t }
        })
    }

    /// Draws a cylinder from the radius `base` at z = 0 to `top` at z = `height`, with open ends.
    pub fn cylinder(
        &self,
        gl: &mut Gl,
        base: f32,
        top: f32,
        height: f32,
        slices: i32,
        stacks: i32,
    ) -> bool {
        let normal = Vec2::new(height, base - top).normalize_or_zero();
        let valid = base >= 0.0 && top >= 0.0 && height >= 0.0;
        self.turn(gl, Shape::Cylinder, valid, [slices, stacks], |t| Ring {
            radius: base + (top - base) * t,
            z: height * t,
            normal,
            t,
        })
    }

    /// Draws a disk in the plane z = 0, with a hole if `inner` is above 0. It sweeps clockwise from
    /// the y axis, and `arc` is the start and the sweep in degrees.
    pub fn disk(
        &self,
        gl: &mut Gl,
        inner: f32,
        outer: f32,
        slices: i32,
        loops: i32,
        arc: [f32; 2],
    ) -> bool {
        let (start, sweep) = (arc[0] + arc[1].min(0.0), arc[1].abs().min(360.0));
        self.turn(
            gl,
            Shape::Disk(start.to_radians(), sweep / 360.0 * TAU),
            outer > 0.0 && (0.0..=outer).contains(&inner),
            [slices, loops],
            |share| {
                let radius = outer + (inner - outer) * share;
                Ring { radius, z: 0.0, normal: Vec2::Y, t: radius / outer }
            },
        )
    }

    fn turn(
        &self,
        gl: &mut Gl,
        shape: Shape,
        valid: bool,
        [slices, stacks]: [i32; 2],
        profile: impl Fn(f32) -> Ring,
    ) -> bool {
        if !valid || slices < 2 || stacks < 1 {
            gl.set_error(
                "a GLU quadric",
                NO_ERROR,
                "a size or a number of divisions is out of range",
            );
            return false;
        }
        let [slices, stacks] = [slices, stacks].map(|count| count.min(limits::DIVISIONS) as usize);
        let rings: Vec<Ring> =
            (0..=stacks).map(|stack| profile(stack as f32 / stacks as f32)).collect();
        let (start, sweep) =
            if let Shape::Disk(start, sweep) = shape { (start, sweep) } else { (0.0, TAU) };
        let distinct = slices + usize::from(sweep < TAU);
        let spoke = |slice| {
            Vec2::from(libm::sincosf(start + sweep * (slice % distinct) as f32 / slices as f32))
        };
        let spokes: Vec<Vec2> = (0..=slices).map(spoke).collect();
        let normal = |stack: usize, slice: usize| {
            (spokes[slice] * rings[stack].normal.x).extend(rings[stack].normal.y)
        };
        let vertex = |gl: &mut Gl, stack: usize, slice: usize, normal: Vec3| {
            let (ring, spoke) = (rings[stack], spokes[slice]);
            if self.normals != Normals::None {
                gl.normal(if self.inside { -normal } else { normal }.into());
            }
            match (self.texture, shape) {
                (false, _) => {}
                (true, Shape::Disk(..)) => {
                    let Vec2 { x: s, y: t } = 0.5 + spoke * ring.t / 2.0;
                    gl.tex_coord([s, t, 0.0, 1.0])
                }
                (true, _) => gl.tex_coord([1.0 - slice as f32 / slices as f32, ring.t, 0.0, 1.0]),
            }
            gl.vertex3(spoke.x * ring.radius, spoke.y * ring.radius, ring.z);
        };
        let run = |gl: &mut Gl, mode, places: &mut dyn Iterator<Item = (usize, usize)>| {
            gl.begin(mode);
            places.for_each(|(stack, slice)| vertex(gl, stack, slice, normal(stack, slice)));
            gl.end();
        };

        if self.style != Style::Fill {
            let mode = if self.style == Style::Point { POINTS } else { LINE_STRIP };
            let rims_only = self.style == Style::Silhouette && shape != Shape::Sphere;
            for stack in (0..=stacks).filter(|stack| !rims_only || stack % stacks == 0) {
                run(gl, mode, &mut (0..=slices).map(|slice| (stack, slice)));
            }
            let is_edge = |slice: &usize| sweep < TAU && slice.is_multiple_of(slices);
            let shows =
                |slice: &usize| !(rims_only && matches!(shape, Shape::Disk(..))) || is_edge(slice);
            for slice in (0..distinct).filter(|slice| mode == LINE_STRIP && shows(slice)) {
                run(gl, mode, &mut (0..=stacks).map(|stack| (stack, slice)));
            }
            return true;
        }
        for stack in (0..stacks).rev() {
            let [first, second] = if self.inside { [stack + 1, stack] } else { [stack, stack + 1] };
            if self.normals != Normals::Flat {
                run(
                    gl,
                    QUAD_STRIP,
                    &mut (0..=slices).flat_map(|slice| [(first, slice), (second, slice)]),
                );
                continue;
            }
            gl.begin(QUADS);
            for slice in 0..slices {
                let corners =
                    [(first, slice), (second, slice), (second, slice + 1), (first, slice + 1)];
                let face = corners
                    .iter()
                    .map(|&(stack, slice)| normal(stack, slice))
                    .sum::<Vec3>()
                    .normalize_or_zero();
                corners.into_iter().for_each(|(stack, slice)| vertex(gl, stack, slice, face));
            }
            gl.end();
        }
        true
    }
}
