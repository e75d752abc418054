//! Evaluators, which make vertices from Bézier curves and surfaces.

use std::collections::BTreeMap;

use glam::{Vec2, Vec4};

use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, TOO_SHORT, nth, require, unknown};
use crate::immediate::TOO_MANY_VERTICES;
use crate::parameters::among;
use crate::vertices::*;
use crate::{Answer, Gl, limits};

/// The attribute that each map gives and its components, in the order of their enums. Of two for
/// one attribute, the later wins.
const KINDS: [(usize, usize); 9] = [
    (COLORS, 4),
    (COLOR_INDICES, 1),
    (NORMALS, 3),
    (TEX_COORDS, 1),
    (TEX_COORDS, 2),
    (TEX_COORDS, 3),
    (TEX_COORDS, 4),
    (POSITIONS, 3),
    (POSITIONS, 4),
];

/// One direction of a map.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The range of the coordinate.
    pub domain: [f32; 2],
    /// The numbers from one control point to the next.
    pub stride: i32,
    /// How many control points there are.
    pub order: i32,
}

/// A curve is a surface with one control point across.
const ACROSS_A_CURVE: Axis = Axis { domain: [0.0, 1.0], stride: 4, order: 1 };

#[derive(Clone)]
pub(crate) struct Map {
    axes: [Axis; 2],
    points: Vec<Vec4>,
}

/// The maps that the game has defined, by their enums.
pub(crate) type Maps = BTreeMap<u32, Map>;

/// Returns the kind of a map, and whether it has one direction or two.
fn kind(target: u32) -> Outcome<((usize, usize), usize)> {
    let of =
        |first, directions| nth(target, first, KINDS.len()).map(|kind| (KINDS[kind], directions));
    of(MAP1_COLOR_4, 1).or(of(MAP2_COLOR_4, 2))
}

/// Returns how many numbers the control points of a map reach over, or 0 if it is invalid.
pub fn map_span(target: u32, axes: &[Axis]) -> usize {
    let Ok(((_, size), directions)) = kind(target) else { return 0 };
    let valid = |axis: &Axis| {
        (1..=limits::EVALUATOR_ORDER).contains(&axis.order)
            && (size..=limits::NAMES).contains(&(axis.stride as usize))
            && axis.domain[0] != axis.domain[1]
    };
    if directions != axes.len() || !axes.iter().all(valid) {
        return 0;
    }
    size + axes.iter().map(|axis| ((axis.order - 1) * axis.stride) as usize).sum::<usize>()
}

/// Returns a point of a Bézier curve, and the direction in which it runs there.
fn bezier(points: impl Iterator<Item = Vec4>, share: f32) -> [Vec4; 2] {
    let (mut points, mut slope): (Vec<_>, _) = (points.collect(), Vec4::ZERO);
    for count in (1..points.len()).rev() {
        slope = points[1] - points[0];
        (0..count).for_each(|at| points[at] = points[at].lerp(points[at + 1], share));
    }
    [points[0], slope]
}

impl Map {
    /// Returns the value at a place, and its slopes along u and v.
    fn at(&self, place: Vec2) -> [Vec4; 3] {
        let [u, v] = [0, 1].map(|axis| {
            let [from, to] = self.axes[axis].domain;
            (place[axis] - from) / (to - from)
        });
        let rows = self.points.chunks(self.axes[1].order as usize);
        let rows: Vec<_> = rows.map(|row| bezier(row.iter().copied(), v)).collect();
        let [value, along_u] = bezier(rows.iter().map(|row| row[0]), u);
        [value, along_u, bezier(rows.iter().map(|row| row[1]), u)[0]]
    }
}

impl Gl {
    /// Defines a `MAP1_*` with one axis, or a `MAP2_*` with two.
    pub fn map(&mut self, target: u32, axes: &[Axis], numbers: &[f32]) {
        let map = kind(target).and_then(|((_, size), _)| {
            let span = map_span(target, axes);
            require(span > 0, OUT_OF_RANGE).and(require(numbers.len() >= span, TOO_SHORT))?;
            let axes @ [u, v] = [axes[0], axes.get(1).copied().unwrap_or(ACROSS_A_CURVE)];
            let starts = (0..u.order)
                .flat_map(|row| (0..v.order).map(move |at| row * u.stride + at * v.stride));
            let point = |start: i32| {
                let mut point = Vec4::W.to_array();
                point[..size].copy_from_slice(&numbers[start as usize..][..size]);
                point.into()
            };
            Ok(Map { axes, points: starts.map(point).collect() })
        });
        self.command("glMap", move |gl| map.clone().map(|map| _ = gl.maps.insert(target, map)));
    }

    /// Returns a map's `COEFF`, `ORDER` or `DOMAIN`.
    pub fn get_map(&mut self, target: u32, name: u32) -> Option<Answer> {
        self.at_once("glGetMap", |gl| {
            let ((attribute, size), directions) = kind(target)?;
            let initial = Map { axes: [ACROSS_A_CURVE; 2], points: vec![INITIAL[attribute]] };
            let Map { axes, points } = gl.maps.get(&target).unwrap_or(&initial);
            match name {
                COEFF => Ok(Answer::new(
                    points.iter().flat_map(|it| it.to_array().into_iter().take(size)),
                )),
                ORDER => Ok(Answer::new(axes[..directions].iter().map(|axis| axis.order))),
                DOMAIN => Ok(Answer::new(axes[..directions].iter().flat_map(|axis| axis.domain))),
                _ => Err(unknown(name)),
            }
        })
    }

    /// Gives the vertex that the enabled maps have at a place. The current attributes stay as they are.
    fn evaluate(&mut self, first_map: u32, place: Vec2) -> Outcome {
        let mut values = [None; ATTRIBUTES];
        for (target, (attribute, _)) in
            (first_map..).zip(KINDS).filter(|&(it, _)| self.state.enabled.has(it))
        {
            let [value, along_u, along_v] =
                self.maps.get(&target).map_or([INITIAL[attribute]; 3], |map| map.at(place));
            values[attribute] = Some(value);
            if attribute == POSITIONS
                && first_map == MAP2_COLOR_4
                && self.state.enabled.has(AUTO_NORMAL)
            {
                let [u, v] =
                    [along_u, along_v].map(|slope| (slope * value.w - value * slope.w).truncate());
                values[NORMALS] = Some(u.cross(v).normalize_or_zero().extend(0.0));
            }
        }
        let current = self.state.current;
        let given =
            || (1..ATTRIBUTES).filter_map(|attribute| Some((attribute, values[attribute]?)));
        given().try_for_each(|(attribute, value)| self.give(attribute, value))?;
        values[POSITIONS].map(|position| self.give(POSITIONS, position)).transpose()?;
        given().try_for_each(|(attribute, _)| self.give(attribute, current[attribute]))
    }

    fn evaluate_step(&mut self, first_map: u32, [i, j]: [i32; 2]) -> Outcome {
        let grids = self.state.grids;
        let ([u1, u2, v1, v2], [across, down]) = match first_map {
            MAP1_COLOR_4 => ([grids.curve[0], grids.curve[1], 0.0, 1.0], [grids.curve_steps, 1]),
            _ => (grids.surface, grids.surface_steps),
        };
        let share = Vec2::new(i as f32 / across as f32, j as f32 / down as f32);
        self.evaluate(first_map, Vec2::new(u1, v1) * (1.0 - share) + Vec2::new(u2, v2) * share)
    }

    fn evaluate_run(
        &mut self,
        first_map: u32,
        mode: u32,
        mut steps: impl Iterator<Item = [i32; 2]>,
    ) -> Outcome {
        self.immediate.mode = Some(mode);
        let given = steps.try_for_each(|step| self.evaluate_step(first_map, step));
        self.end_primitive().and(given)
    }

    /// Gives the vertex of the curve at `u`.
    pub fn eval_coord1(&mut self, u: f32) {
        self.command_anywhere("glEvalCoord1", move |gl| {
            gl.evaluate(MAP1_COLOR_4, Vec2::new(u, 0.0))
        });
    }

    /// Gives the vertex of the surface at `u` and `v`.
    pub fn eval_coord2(&mut self, u: f32, v: f32) {
        self.command_anywhere("glEvalCoord2", move |gl| gl.evaluate(MAP2_COLOR_4, Vec2::new(u, v)));
    }

    /// Gives the vertex of the curve at a step of its grid.
    pub fn eval_point1(&mut self, i: i32) {
        self.command_anywhere("glEvalPoint1", move |gl| gl.evaluate_step(MAP1_COLOR_4, [i, 0]));
    }

    /// Gives the vertex of the surface at a step of its grid.
    pub fn eval_point2(&mut self, i: i32, j: i32) {
        self.command_anywhere("glEvalPoint2", move |gl| gl.evaluate_step(MAP2_COLOR_4, [i, j]));
    }

    /// Draws steps of the curve's grid as `POINT` or `LINE`.
    pub fn eval_mesh1(&mut self, style: u32, first: i32, last: i32) {
        self.command("glEvalMesh1", move |gl| {
            let mode = if among(&[POINT, LINE])(style)? == POINT { POINTS } else { LINE_STRIP };
            require((first..=last).size_hint().0 <= limits::VERTICES, TOO_MANY_VERTICES)?;
            gl.evaluate_run(MAP1_COLOR_4, mode, (first..=last).map(|i| [i, 0]))
        });
    }

    /// Draws steps of the surface's grid as `POINT`, `LINE` or `FILL`.
    pub fn eval_mesh2(&mut self, style: u32, i1: i32, i2: i32, j1: i32, j2: i32) {
        self.command("glEvalMesh2", move |gl| {
            let count = |first: i32, last: i32| (first..=last).size_hint().0.max(1);
            require(
                count(i1, i2).saturating_mul(count(j1, j2)) <= limits::VERTICES,
                TOO_MANY_VERTICES,
            )?;
            let row = |j| (i1..=i2).map(move |i| [i, j]);
            match style {
                POINT => gl.evaluate_run(MAP2_COLOR_4, POINTS, (j1..=j2).flat_map(row)),
                LINE => {
                    (j1..=j2)
                        .try_for_each(|j| gl.evaluate_run(MAP2_COLOR_4, LINE_STRIP, row(j)))?;
                    (i1..=i2).try_for_each(|i| {
                        gl.evaluate_run(MAP2_COLOR_4, LINE_STRIP, (j1..=j2).map(|j| [i, j]))
                    })
                }
                FILL => (j1..j2).try_for_each(|j| {
                    gl.evaluate_run(
                        MAP2_COLOR_4,
                        TRIANGLE_STRIP,
                        row(j).flat_map(|[i, j]| [[i, j], [i, j + 1]]),
                    )
                }),
                _ => Err(unknown(style)),
            }
        });
    }
}
