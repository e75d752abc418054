//! The vertices of one draw, with a column for each attribute.

use glam::Vec4;

use crate::lighting::Material;
use crate::limits;

pub(crate) const PLACE: usize = 0;
pub(crate) const FACING: usize = 1;
pub(crate) const TINT: usize = 2;
pub(crate) const SECONDARY: usize = 3;
/// The fog coordinate.
pub(crate) const DISTANCE: usize = 4;
/// The edge flag.
pub(crate) const BOUNDARY: usize = 5;
pub(crate) const INDEX_OF_COLOR: usize = 6;
/// The texture coordinates of the first unit. Those of the others follow.
pub(crate) const COORDINATES: usize = 7;
/// How many attributes a vertex has.
pub const ATTRIBUTES: usize = COORDINATES + limits::UNITS;

pub(crate) const INITIAL: [Vec4; ATTRIBUTES] = {
    let mut initial = [Vec4::W; ATTRIBUTES];
    (initial[FACING], initial[TINT]) = (Vec4::Z, Vec4::ONE);
    (initial[BOUNDARY], initial[INDEX_OF_COLOR]) = (Vec4::X, Vec4::X);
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
        self.columns[PLACE].len()
    }

    pub fn clear(&mut self) {
        self.columns.iter_mut().for_each(Vec::clear);
        self.retired.clear();
    }
}
