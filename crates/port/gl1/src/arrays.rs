//! Drawing from arrays.

use glam::Vec4;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::consts::*;
use crate::error::{Outcome, TOO_SHORT, require, unknown};
use crate::immediate::{TOO_MANY_VERTICES, primitive};
use crate::texture::Unit;
use crate::vertices::*;
use crate::{Gl, limits};

/// A number type that arrays can hold.
pub trait Component: FromBytes + IntoBytes + Immutable + Copy {
    /// GL's name for the type.
    const KIND: u32;
    /// Converts it as part of a position or a texture coordinate, where it stands for itself.
    fn number(self) -> f32;
    /// Converts it as part of a colour or a normal, where an integer type's range stands for 0 or
    /// -1 to 1.
    fn fraction(self) -> f32;
}

macro_rules! components {
    ($($rust:ty, $kind:ident, $one:expr;)*) => {
        $(impl Component for $rust {
            const KIND: u32 = $kind;
            #[inline]
            fn number(self) -> f32 {
                self as f32
            }
            #[inline]
            fn fraction(self) -> f32 {
                self as f32 / $one as f32
            }
        })*

        impl Layout {
            /// Returns the bytes of one component, or `None` for an unknown type.
            pub fn component_bytes(kind: u32) -> Option<usize> {
                match kind {
                    $($kind => Some(size_of::<$rust>()),)*
                    _ => None,
                }
            }
        }

        impl Array<'_> {
            /// Passes on the elements at the given places, as values of an attribute.
            fn read(&self, attribute: usize, places: impl Iterator<Item = usize>, take: impl FnMut(Vec4)) -> Outcome {
                let fraction = matches!(attribute, NORMALS | COLORS | SECONDARY_COLORS);
                match self.layout.kind {
                    $($kind => self.read_as::<$rust>(fraction, places, take),)*
                    kind => Err(unknown(kind)),
                }
            }
        }
    };
}

components! {
    i8, BYTE, i8::MAX;
    u8, UNSIGNED_BYTE, u8::MAX;
    i16, SHORT, i16::MAX;
    u16, UNSIGNED_SHORT, u16::MAX;
    i32, INT, i32::MAX;
    u32, UNSIGNED_INT, u32::MAX;
    f32, FLOAT, 1;
    f64, DOUBLE, 1;
}

/// How the elements of an array lie in memory.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The number of components in an element, from 1 to 4.
    pub size: usize,
    /// The components' type, such as `FLOAT` or `UNSIGNED_BYTE`.
    pub kind: u32,
    /// The bytes from one element to the next, or 0 if they are packed.
    pub stride: usize,
}

impl Layout {
    fn element_bytes(&self) -> usize {
        self.size.min(4) * Self::component_bytes(self.kind).unwrap_or(0)
    }

    fn step(&self) -> usize {
        if self.stride == 0 { self.element_bytes() } else { self.stride }
    }

    /// Returns the bytes that `count` elements reach over, or `None` if no memory is that large.
    pub fn span(&self, count: usize) -> Option<usize> {
        let Some(last) = count.checked_sub(1) else { return Some(0) };
        last.checked_mul(self.step())?
            .checked_add(self.element_bytes())
            .filter(|&span| span <= isize::MAX as usize)
    }
}

/// One attribute of many vertices. Interleaved attributes share their bytes.
#[derive(Clone, Copy, Debug)]
pub struct Array<'a> {
    /// The bytes from the first element on. They need not be aligned, and a draw past their end is
    /// an error.
    pub bytes: &'a [u8],
    /// How to find the elements in `bytes`.
    pub layout: Layout,
}

impl<'a> Array<'a> {
    /// Makes an array of packed elements, whose layout follows from their type.
    pub fn new<T: Component, const N: usize>(elements: &'a [[T; N]]) -> Self {
        Self {
            bytes: elements.as_bytes(),
            layout: Layout { size: N, kind: T::KIND, stride: size_of::<[T; N]>() },
        }
    }

    fn read_as<T: Component>(
        &self,
        fraction: bool,
        places: impl Iterator<Item = usize>,
        mut take: impl FnMut(Vec4),
    ) -> Outcome {
        let (step, length) = (self.layout.step(), self.layout.element_bytes());
        for place in places {
            let start = place.checked_mul(step);
            let element =
                start.and_then(|start| self.bytes.get(start..)?.get(..length)).ok_or(TOO_SHORT)?;
            let component = |at: usize, absent| match element
                .get(at * size_of::<T>()..)
                .map(T::read_from_prefix)
            {
                Some(Ok((value, _))) if fraction => value.fraction(),
                Some(Ok((value, _))) => value.number(),
                _ => absent,
            };
            take(Vec4::new(
                component(0, 0.0),
                component(1, 0.0),
                component(2, 0.0),
                component(3, 1.0),
            ));
        }
        Ok(())
    }
}

/// The vertices of a draw, in the order of [`Gl::pointers`]. An attribute without an array has its
/// current value, and without positions nothing is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrays<'a>(pub [Option<Array<'a>>; ATTRIBUTES]);

impl<'a> Arrays<'a> {
    /// Makes arrays of positions alone, of two to four components.
    pub fn new<T: Component, const N: usize>(positions: &'a [[T; N]]) -> Self {
        Self::default().with(POSITIONS, Array::new(positions))
    }

    /// Adds a normal for each position. An integer type's range stands for -1 to 1.
    pub fn normals<T: Component>(self, normals: &'a [[T; 3]]) -> Self {
        self.with(NORMALS, Array::new(normals))
    }

    /// Adds an RGB or RGBA colour for each position. An unsigned type's range stands for 0 to 1.
    pub fn colors<T: Component, const N: usize>(self, colors: &'a [[T; N]]) -> Self {
        self.with(COLORS, Array::new(colors))
    }

    /// Adds coordinates of the first texture for each position.
    pub fn tex_coords<T: Component, const N: usize>(self, tex_coords: &'a [[T; N]]) -> Self {
        self.with(TEX_COORDS, Array::new(tex_coords))
    }

    fn with(mut self, attribute: usize, array: Array<'a>) -> Self {
        self.0[attribute] = Some(array);
        self
    }

    fn given(&self) -> impl DoubleEndedIterator<Item = (usize, &Array<'a>)> {
        self.0
            .iter()
            .enumerate()
            .filter_map(|(attribute, array)| Some((attribute, array.as_ref()?)))
    }
}

impl Gl {
    /// Returns whether a draw would now make use of one of the [`pointers`](Self::pointers). Games
    /// leave the others enabled, though they point at memory that is gone.
    pub fn uses_array(&self, attribute: usize) -> bool {
        let (state, on) = (&self.state, |capability| self.state.enabled.has(capability));
        let is_reported = self.picking.mode == Some(FEEDBACK);
        match attribute {
            // A list may be called in any state.
            _ if self.lists.open.is_some() => true,
            POSITIONS => true,
            NORMALS => on(LIGHTING) || state.units.iter().any(Unit::needs_normals),
            COLORS => !on(LIGHTING) || on(COLOR_MATERIAL),
            SECONDARY_COLORS => !on(LIGHTING) && on(COLOR_SUM),
            FOG_COORDS => on(FOG) && state.fog.source == FOG_COORD,
            EDGE_FLAGS => state.polygons.modes != [FILL; 2],
            COLOR_INDICES => false,
            _ => is_reported || state.units.get(attribute - TEX_COORDS).is_some_and(Unit::is_on),
        }
    }

    /// Draws `count` vertices from `first` on. A display list copies their values now.
    pub fn draw_arrays(&mut self, mode: u32, arrays: &Arrays<'_>, first: usize, count: usize) {
        let places = (0..count).map(|offset| first.saturating_add(offset));
        self.draw_places("glDrawArrays", mode, arrays, places, None);
    }

    /// Draws vertices by index. Each vertex is transformed and lit once, however many indices name
    /// it, unless they are a few that lie far apart.
    pub fn draw_elements<I: Copy + Into<u32>>(
        &mut self,
        mode: u32,
        arrays: &Arrays<'_>,
        indices: &[I],
    ) {
        let places = indices.iter().map(|&index| index.into() as usize);
        let (first, last) = (places.clone().min().unwrap_or(0), places.clone().max().unwrap_or(0));
        if last - first >= indices.len() || indices.len() > limits::VERTICES {
            return self.draw_places("glDrawElements", mode, arrays, places, None);
        }
        let order = places.map(|place| (place - first) as u32).collect();
        let range = (0..last - first + 1).map(|offset| first + offset);
        self.draw_places("glDrawElements", mode, arrays, range, Some(order));
    }

    /// Gives one vertex from the arrays, between `begin` and `end`.
    pub fn array_element(&mut self, arrays: &Arrays<'_>, index: usize) {
        // The position comes last, since it completes the vertex.
        for (attribute, array) in arrays.given().rev() {
            let give = |value| self.attribute("glArrayElement", attribute, value);
            let outcome = array.read(attribute, [index].into_iter(), give);
            self.report("glArrayElement", outcome);
        }
    }

    fn draw_places(
        &mut self,
        call: &'static str,
        mode: u32,
        arrays: &Arrays<'_>,
        places: impl ExactSizeIterator<Item = usize> + Clone,
        order: Option<Vec<u32>>,
    ) {
        self.at_once(call, |gl| {
            primitive(mode)?;
            require(places.len() <= limits::VERTICES, TOO_MANY_VERTICES)?;
            let read = arrays.given().try_for_each(|(attribute, array)| {
                let column = &mut gl.immediate.vertices.columns[attribute];
                array.read(attribute, places.clone(), |value| column.push(value))
            });
            if read.is_ok() && gl.lists.open.is_some() {
                let kept = gl.immediate.vertices.clone();
                gl.command(call, move |gl| {
                    gl.draw(mode, Some(&kept), order.as_deref());
                    Ok(())
                });
            } else if read.is_ok() {
                gl.draw(mode, None, order.as_deref());
            }
            gl.immediate.vertices.clear();
            read
        });
    }
}
