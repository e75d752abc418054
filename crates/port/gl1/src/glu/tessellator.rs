//! Cuts a polygon, which may have holes and may cross itself, into triangles or outlines.

use std::collections::BTreeSet;

use glam::DVec3;
pub use tess2_rust::WindingRule;
use tess2_rust::{ElementType, Tessellator};

/// A vertex that the polygon did not have, where two of its edges cross.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// Where the edges cross.
    pub place: [f64; 3],
    /// The ends of the two edges, each with its share in the new vertex. The shares add up to 1.
    pub ends: [(usize, f32); 4],
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// The number of the vertex. The contours' own come first, in order, and then the crossings.
    pub vertex: usize,
    /// Whether the edge to the next corner has the outside next to it.
    pub starts_boundary: bool,
}

/// The inside of a polygon.
#[derive(Clone, Debug, Default)]
pub struct Tessellation {
    /// The vertices that had to be added.
    pub crossings: Vec<Crossing>,
    /// Three corners for each triangle, anticlockwise about the normal.
    pub corners: Vec<Corner>,
}

impl Tessellation {
    /// The greatest magnitude of a coordinate.
    pub const MAX_COORDINATE: f64 = 1e15;

    /// Finds the inside of `contours`, or returns `None` if a coordinate is out of range. A `normal`
    /// of zero stands for the one about which the contours' area is positive.
    pub fn new(contours: &[Vec<[f64; 3]>], normal: [f64; 3], rule: WindingRule) -> Option<Self> {
        let mut sweep = Tessellator::new();
        contours.iter().for_each(|contour| sweep.add_contour(3, contour.as_flattened()));
        sweep.tessellate(rule, ElementType::Polygons, 3, 3, Some(normal)).then_some(())?;

        let given = contours.iter().map(Vec::len).sum();
        let mut crossings = Vec::new();
        let mut numbers = Vec::new();
        for (&index, &place) in sweep.vertex_indices().iter().zip(sweep.vertices().as_chunks().0) {
            if (index as usize) < given {
                numbers.push(index as usize);
            } else {
                numbers.push(given + crossings.len());
                crossings.push(Crossing::at(place, contours));
            }
        }
        let corners = sweep.elements().iter().zip(sweep.edge_flags()).map(|(&index, &flag)| {
            Some(Corner { vertex: *numbers.get(index as usize)?, starts_boundary: flag != 0 })
        });
        Some(Self { crossings, corners: corners.collect::<Option<_>>()? })
    }

    /// Returns the loops of vertices that part the inside, on their left, from the outside.
    pub fn outlines(&self) -> Vec<Vec<usize>> {
        // The library's own mode for this gives each triangle as a loop.
        let sides =
            self.corners.as_chunks().0.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let mut edges: BTreeSet<_> = sides
            .enumerate()
            .filter(|(_, (from, _))| from.starts_boundary)
            .map(|(side, (from, to))| (from.vertex, to.vertex, side))
            .collect();
        let mut outlines = Vec::new();
        while let Some((first, mut at, _)) = edges.pop_first() {
            let mut outline = vec![first];
            while at != first
                && let Some(&edge) = edges.range((at, 0, 0)..(at + 1, 0, 0)).next()
            {
                edges.remove(&edge);
                outline.push(at);
                at = edge.1;
            }
            outlines.push(outline);
        }
        outlines
    }
}

impl Crossing {
    /// The library does not say which edges crossed, so this takes the nearest two.
    fn at(place: [f64; 3], contours: &[Vec<[f64; 3]>]) -> Self {
        let mut nearest = [(f64::INFINITY, [(0, 0.25); 2]); 2];
        let mut first = 0;
        for contour in contours {
            for (from, &start) in contour.iter().enumerate() {
                let to = (from + 1) % contour.len();
                let [edge, offset] =
                    [contour[to], place].map(|end| DVec3::from(end) - DVec3::from(start));
                let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
                let distance = offset.distance_squared(edge * along);
                if distance < nearest[1].0 {
                    let share = along as f32 / 2.0;
                    nearest[1] = (distance, [(first + from, 0.5 - share), (first + to, share)]);
                    nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
                }
            }
            first += contour.len();
        }
        let [(_, [a, b]), (_, [c, d])] = nearest;
        Self { place, ends: [a, b, c, d] }
    }
}
