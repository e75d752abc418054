//! The vertices of one draw, with a column for each attribute.

use glam::Vec4;

use crate::lighting::Material;
use crate::limits;

pub(crate) const POSITIONS: usize = 0;
pub(crate) const NORMALS: usize = 1;
pub(crate) const COLORS: usize = 2;
pub(crate) const SECONDARY_COLORS: usize = 3;
pub(crate) const FOG_COORDS: usize = 4;
pub(crate) const EDGE_FLAGS: usize = 5;
pub(crate) const COLOR_INDICES: usize = 6;
/// The texture coordinates of the first unit. Those of the others follow.
pub(crate) const TEX_COORDS: usize = 7;
/// How many attributes a vertex has.
pub const ATTRIBUTES: usize = TEX_COORDS + limits::UNITS;

pub(crate) const INITIAL: [Vec4; ATTRIBUTES] = {
    let mut initial = [Vec4::W; ATTRIBUTES];
    (initial[NORMALS], initial[COLORS]) = (Vec4::Z, Vec4::ONE);
    (initial[EDGE_FLAGS], initial[COLOR_INDICES]) = (Vec4::X, Vec4::X);
    initial
};

/// A vertex that lies past the end of a column has the attribute's current value. So an attribute
/// that does not vary costs nothing.
#[derive(Clone, Default)]
pub(crate) struct Vertices {
    pub columns: [Vec<Vec4>; ATTRIBUTES],
    /// Materials that were replaced on the way, each with the number of vertices given by then.
    pub retired: Vec<(usize, [Material; 2])>,
}

impl Vertices {
    pub fn count(&self) -> usize {
        self.columns[POSITIONS].len()
    }

    pub fn clear(&mut self) {
        self.columns.iter_mut().for_each(Vec::clear);
        self.retired.clear();
    }
}
