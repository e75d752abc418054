//! Drawing from arrays.

use glam::Vec4;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::consts::*;
use crate::error::{Outcome, TOO_SHORT, UNKNOWN_ENUM, require};
use crate::immediate::{TOO_MANY_VERTICES, primitive};
use crate::state::Vertex;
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
            fn read(&self, first: usize, fraction: bool, into: &mut [Vertex], set: impl Fn(&mut Vertex, Vec4)) -> Outcome {
                let needed = self.layout.span(first + into.len());
                require(needed.is_some_and(|needed| needed <= self.bytes.len()), TOO_SHORT)?;
                match self.layout.kind {
                    $($kind => self.read_as::<$rust>(first, fraction, into, set),)*
                    _ => return Err(UNKNOWN_ENUM),
                }
                Ok(())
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
        first: usize,
        fraction: bool,
        into: &mut [Vertex],
        set: impl Fn(&mut Vertex, Vec4),
    ) {
        let (step, length) = (self.layout.step(), self.layout.element_bytes());
        for (index, vertex) in into.iter_mut().enumerate() {
            let element = &self.bytes[(first + index) * step..][..length];
            let component = |at: usize, absent| match element
                .get(at * size_of::<T>()..)
                .map(T::read_from_prefix)
            {
                Some(Ok((value, _))) if fraction => value.fraction(),
                Some(Ok((value, _))) => value.number(),
                _ => absent,
            };
            set(
                vertex,
                Vec4::new(
                    component(0, 0.0),
                    component(1, 0.0),
                    component(2, 0.0),
                    component(3, 1.0),
                ),
            );
        }
    }
}

/// The vertices of a draw. An attribute without an array has its current value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrays<'a> {
    /// The positions, without which nothing is drawn.
    pub positions: Option<Array<'a>>,
    /// The normals, of three components each. An integer type's range stands for -1 to 1.
    pub normals: Option<Array<'a>>,
    /// The colours, as RGB, which is opaque, or RGBA. An unsigned type's range stands for 0 to 1.
    pub colors: Option<Array<'a>>,
    /// The texture coordinates, of one to four components each. A missing t or r is 0, and a
    /// missing q is 1.
    pub tex_coords: Option<Array<'a>>,
}

impl<'a> Arrays<'a> {
    /// Makes arrays of positions alone, of two to four components.
    pub fn new<T: Component, const N: usize>(positions: &'a [[T; N]]) -> Self {
        Self { positions: Some(Array::new(positions)), ..Self::default() }
    }

    /// Adds a normal for each position.
    pub fn normals<T: Component>(self, normals: &'a [[T; 3]]) -> Self {
        Self { normals: Some(Array::new(normals)), ..self }
    }

    /// Adds an RGB or RGBA colour for each position.
    pub fn colors<T: Component, const N: usize>(self, colors: &'a [[T; N]]) -> Self {
        Self { colors: Some(Array::new(colors)), ..self }
    }

    /// Adds texture coordinates for each position.
    pub fn tex_coords<T: Component, const N: usize>(self, tex_coords: &'a [[T; N]]) -> Self {
        Self { tex_coords: Some(Array::new(tex_coords)), ..self }
    }

    /// Overwrites the attributes that have an array, from element `first` on.
    fn read(&self, first: usize, into: &mut [Vertex]) -> Outcome {
        require(first.checked_add(into.len()).is_some(), TOO_SHORT)?;
        if let Some(array) = self.positions {
            array.read(first, false, into, |vertex, value| vertex.position = value)?;
        }
        if let Some(array) = self.normals {
            array.read(first, true, into, |vertex, value| vertex.normal = value.truncate())?;
        }
        if let Some(array) = self.colors {
            array.read(first, true, into, |vertex, value| vertex.color = value)?;
        }
        if let Some(array) = self.tex_coords {
            array.read(first, false, into, |vertex, value| vertex.tex_coord = value)?;
        }
        Ok(())
    }
}

impl Gl {
    /// Draws `count` vertices from `first` on. A display list copies their values now.
    pub fn draw_arrays(&mut self, mode: u32, arrays: &Arrays<'_>, first: usize, count: usize) {
        let outcome = self.draw_range(mode, arrays, first, count, None);
        self.report("glDrawArrays", outcome);
    }

    /// Draws vertices by index. Each vertex is transformed and lit once, however many indices name
    /// it.
    pub fn draw_elements<I: Copy + Into<u32>>(
        &mut self,
        mode: u32,
        arrays: &Arrays<'_>,
        indices: &[I],
    ) {
        let indices = indices.iter().map(|&index| index.into());
        let first = indices.clone().min().unwrap_or(0);
        let count =
            indices.clone().max().map_or(0, |last| ((last - first) as usize).saturating_add(1));
        let outcome =
            require(indices.len() <= limits::VERTICES, TOO_MANY_VERTICES).and_then(|()| {
                let order: Vec<u32> = indices.map(|index| index - first).collect();
                self.draw_range(mode, arrays, first as usize, count, Some(&order))
            });
        self.report("glDrawElements", outcome);
    }

    /// Gives one vertex from the arrays, between `begin` and `end`.
    pub fn array_element(&mut self, arrays: &Arrays<'_>, index: usize) {
        let mut vertex = [self.state.current];
        if self.report("glArrayElement", arrays.read(index, &mut vertex)).is_some() {
            self.spell_out(arrays, &vertex[0]);
        }
    }

    fn spell_out(&mut self, arrays: &Arrays<'_>, vertex: &Vertex) {
        arrays.normals.inspect(|_| self.normal(vertex.normal.into()));
        arrays.colors.inspect(|_| self.color(vertex.color.into()));
        arrays.tex_coords.inspect(|_| self.tex_coord(vertex.tex_coord.into()));
        arrays.positions.inspect(|_| self.vertex(vertex.position.into()));
    }

    fn draw_range(
        &mut self,
        mode: u32,
        arrays: &Arrays<'_>,
        first: usize,
        count: usize,
        order: Option<&[u32]>,
    ) -> Outcome {
        self.outside_begin()?;
        primitive(mode)?;
        require(count <= limits::VERTICES, TOO_MANY_VERTICES)?;
        if arrays.positions.is_none() {
            return Ok(());
        }
        self.immediate.vertices.clear();
        self.immediate.vertices.resize(count, self.state.current);
        arrays.read(first, &mut self.immediate.vertices)?;
        if self.lists.open.is_none() {
            self.draw(mode, order);
            return Ok(());
        }
        // A list takes the arrays' values now, and the other attributes when it is called.
        let vertices = std::mem::take(&mut self.immediate.vertices);
        self.begin(mode);
        match order {
            Some(order) => {
                order.iter().for_each(|&index| self.spell_out(arrays, &vertices[index as usize]))
            }
            None => vertices.iter().for_each(|vertex| self.spell_out(arrays, vertex)),
        }
        self.end();
        Ok(())
    }
}
