//! Client state: where a C game keeps its arrays, and how its images are packed.

use crate::consts::*;
use crate::error::{OUT_OF_RANGE, OVERFLOW, Outcome, UNDERFLOW, illegal, nth, require, unknown};
use crate::parameters::{Group, Value, Values};
use crate::pixels::Packing;
use crate::vertices::{ATTRIBUTES, TEX_COORDS};
use crate::{Gl, Layout, limits};

/// An array in the memory of a C game, or in a buffer. This crate never follows the address.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// Whether draws read it, as `glEnableClientState` says.
    pub enabled: bool,
    /// The buffer that holds it, or 0.
    pub buffer: u32,
    /// The address of the first element, or its offset in the buffer.
    pub address: usize,
    /// The layout, as the game last gave it to `gl*Pointer`.
    pub layout: Layout,
}

/// An attribute's array: its name, the least and the most components, and what its size, type,
/// stride, buffer and address are asked for by.
struct Kind(u32, [i32; 2], [u32; 5]);

#[rustfmt::skip]
const KINDS: [Kind; TEX_COORDS + 1] = [
    Kind(VERTEX_ARRAY, [2, 4], [VERTEX_ARRAY_SIZE, VERTEX_ARRAY_TYPE, VERTEX_ARRAY_STRIDE, VERTEX_ARRAY_BUFFER_BINDING, VERTEX_ARRAY_POINTER]),
    Kind(NORMAL_ARRAY, [3, 3], [NONE, NORMAL_ARRAY_TYPE, NORMAL_ARRAY_STRIDE, NORMAL_ARRAY_BUFFER_BINDING, NORMAL_ARRAY_POINTER]),
    Kind(COLOR_ARRAY, [3, 4], [COLOR_ARRAY_SIZE, COLOR_ARRAY_TYPE, COLOR_ARRAY_STRIDE, COLOR_ARRAY_BUFFER_BINDING, COLOR_ARRAY_POINTER]),
    Kind(SECONDARY_COLOR_ARRAY, [3, 3], [SECONDARY_COLOR_ARRAY_SIZE, SECONDARY_COLOR_ARRAY_TYPE, SECONDARY_COLOR_ARRAY_STRIDE,
        SECONDARY_COLOR_ARRAY_BUFFER_BINDING, SECONDARY_COLOR_ARRAY_POINTER]),
    Kind(FOG_COORD_ARRAY, [1, 1], [NONE, FOG_COORD_ARRAY_TYPE, FOG_COORD_ARRAY_STRIDE, FOG_COORD_ARRAY_BUFFER_BINDING, FOG_COORD_ARRAY_POINTER]),
    Kind(EDGE_FLAG_ARRAY, [1, 1], [NONE, NONE, EDGE_FLAG_ARRAY_STRIDE, EDGE_FLAG_ARRAY_BUFFER_BINDING, EDGE_FLAG_ARRAY_POINTER]),
    Kind(INDEX_ARRAY, [1, 1], [NONE, INDEX_ARRAY_TYPE, INDEX_ARRAY_STRIDE, INDEX_ARRAY_BUFFER_BINDING, INDEX_ARRAY_POINTER]),
    Kind(TEXTURE_COORD_ARRAY, [1, 4], [TEXTURE_COORD_ARRAY_SIZE, TEXTURE_COORD_ARRAY_TYPE, TEXTURE_COORD_ARRAY_STRIDE,
        TEXTURE_COORD_ARRAY_BUFFER_BINDING, TEXTURE_COORD_ARRAY_POINTER]),
];

fn kind(array: u32) -> Outcome<usize> {
    KINDS.iter().position(|kind| kind.0 == array).ok_or(unknown(array))
}

/// What `CLIENT_VERTEX_ARRAY_BIT` saves.
#[derive(Clone, Copy)]
pub(crate) struct Sources {
    pub pointers: [Pointer; ATTRIBUTES],
    unit: usize,
    /// The buffers of vertices and of indices.
    pub buffers: [u32; 2],
    /// The first element and the count that `glLockArrays` gave.
    locked: [i32; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Client {
    pub sources: Sources,
    pub unpack: Packing,
    pub pack: Packing,
}

impl Default for Client {
    fn default() -> Self {
        let pointers = std::array::from_fn(|attribute| {
            let size = KINDS[attribute.min(TEX_COORDS)].1[1] as usize;
            Pointer {
                enabled: false,
                buffer: 0,
                address: 0,
                layout: Layout { size, kind: FLOAT, stride: 0 },
            }
        });
        let (unit, buffers, locked, unpack, pack) = Default::default();
        Self { sources: Sources { pointers, unit, buffers, locked }, unpack, pack }
    }
}

impl Client {
    pub fn pointer(&mut self, array: u32) -> Outcome<&mut Pointer> {
        let unit = if array == TEXTURE_COORD_ARRAY { self.sources.unit } else { 0 };
        Ok(&mut self.sources.pointers[kind(array)? + unit])
    }

    /// Returns the packing that a parameter belongs to, and the name that it has for unpacking.
    fn packing(&mut self, name: u32) -> (&mut Packing, u32) {
        match name {
            PACK_SWAP_BYTES..=PACK_ALIGNMENT => {
                (&mut self.pack, name - PACK_SWAP_BYTES + UNPACK_SWAP_BYTES)
            }
            PACK_SKIP_IMAGES => (&mut self.pack, UNPACK_SKIP_IMAGES),
            PACK_IMAGE_HEIGHT => (&mut self.pack, UNPACK_IMAGE_HEIGHT),
            _ => (&mut self.unpack, name),
        }
    }

    pub fn get(&mut self, name: u32) -> Outcome<Values> {
        for Kind(array, _, names) in KINDS.iter().filter(|_| name != NONE) {
            if let Some(asked) = names[..4].iter().position(|&known| known == name) {
                let Pointer { buffer, layout, .. } = *self.pointer(*array)?;
                return Ok(
                    [layout.size as u32, layout.kind, layout.stride as u32, buffer][asked].values()
                );
            }
        }
        let Sources { unit, buffers, locked, .. } = self.sources;
        match name {
            CLIENT_ACTIVE_TEXTURE => Ok((TEXTURE0 + unit as u32).values()),
            ARRAY_BUFFER_BINDING => Ok(buffers[0].values()),
            ELEMENT_ARRAY_BUFFER_BINDING => Ok(buffers[1].values()),
            ARRAY_ELEMENT_LOCK_FIRST_EXT => Ok(locked[0].values()),
            ARRAY_ELEMENT_LOCK_COUNT_EXT => Ok(locked[1].values()),
            _ => {
                let (packing, name) = self.packing(name);
                packing.get(name)
            }
        }
    }
}

impl Gl {
    /// Returns the arrays of positions, normals, colours, secondary colours, fog coordinates, edge
    /// flags and colour indices, and then of each unit's texture coordinates.
    pub fn pointers(&self) -> &[Pointer; ATTRIBUTES] {
        &self.client.sources.pointers
    }

    /// Stands for `glVertexPointer` and its siblings; `array` is `VERTEX_ARRAY` or the like.
    pub fn set_pointer(
        &mut self,
        array: u32,
        size: i32,
        component: u32,
        stride: i32,
        address: usize,
    ) {
        let call = match array {
            VERTEX_ARRAY => "glVertexPointer",
            NORMAL_ARRAY => "glNormalPointer",
            COLOR_ARRAY => "glColorPointer",
            SECONDARY_COLOR_ARRAY => "glSecondaryColorPointer",
            FOG_COORD_ARRAY => "glFogCoordPointer",
            EDGE_FLAG_ARRAY => "glEdgeFlagPointer",
            INDEX_ARRAY => "glIndexPointer",
            _ => "glTexCoordPointer",
        };
        self.at_once(call, |gl| {
            let [least, most] = KINDS[kind(array)?].1;
            require((least..=most).contains(&size) && stride >= 0, OUT_OF_RANGE)?;
            Layout::component_bytes(component).ok_or(unknown(component))?;
            let layout = Layout { size: size as usize, kind: component, stride: stride as usize };
            let buffer = gl.client.sources.buffers[0];
            gl.client
                .pointer(array)
                .map(|pointer| *pointer = Pointer { buffer, address, layout, ..*pointer })
        });
    }

    /// Returns the address that a `*_POINTER` names.
    pub fn get_pointer(&mut self, name: u32) -> Option<usize> {
        self.at_once("glGetPointerv", |gl| match KINDS.iter().find(|kind| kind.2[4] == name) {
            Some(Kind(array, ..)) => gl.client.pointer(*array).map(|pointer| pointer.address),
            None => gl.picking.address(name),
        })
    }

    /// Marks one of the [`pointers`](Self::pointers) as in use. Draws from Rust take their own
    /// [`Arrays`](crate::Arrays).
    pub fn enable_client_state(&mut self, array: u32) {
        self.at_once("glEnableClientState", |gl| {
            gl.client.pointer(array).map(|pointer| pointer.enabled = true)
        });
    }

    /// Marks `VERTEX_ARRAY` or the like as unused. Its address is kept.
    pub fn disable_client_state(&mut self, array: u32) {
        self.at_once("glDisableClientState", |gl| {
            gl.client.pointer(array).map(|pointer| pointer.enabled = false)
        });
    }

    /// Chooses the unit that `TEXTURE_COORD_ARRAY` means, from `TEXTURE0` on.
    pub fn client_active_texture(&mut self, unit: u32) {
        self.at_once("glClientActiveTexture", |gl| {
            nth(unit, TEXTURE0, limits::UNITS).map(|unit| gl.client.sources.unit = unit)
        });
    }

    /// Takes the game's word that these elements stay as they are, which changes nothing that is drawn.
    pub fn lock_arrays(&mut self, first: i32, count: i32) {
        self.at_once("glLockArrays", |gl| {
            require(first >= 0 && count > 0, OUT_OF_RANGE)?;
            require(gl.client.sources.locked[1] == 0, illegal("the arrays are locked already"))?;
            gl.client.sources.locked = [first, count];
            Ok(())
        });
    }

    /// Ends the promise of [`lock_arrays`](Self::lock_arrays).
    pub fn unlock_arrays(&mut self) {
        self.at_once("glUnlockArrays", |gl| {
            require(
                std::mem::take(&mut gl.client.sources.locked)[1] != 0,
                illegal("the arrays are not locked"),
            )
        });
    }

    /// Sets a `PACK_*` or `UNPACK_*` parameter. Alignments start at 4.
    pub fn pixel_store(&mut self, name: u32, values: &[f32]) {
        self.at_once("glPixelStore", |gl| {
            let (packing, name) = gl.client.packing(name);
            packing.set(name, Values::new(values))
        });
    }

    /// Saves the pointers, the pixel store or both, by a mask of `CLIENT_*_BIT`.
    pub fn push_client_attrib(&mut self, groups: u32) {
        self.at_once("glPushClientAttrib", |gl| {
            require(gl.saved_clients.len() < limits::STACK_DEPTH, OVERFLOW)
                .map(|()| gl.saved_clients.push((groups, gl.client)))
        });
    }

    /// Restores only the groups that the matching push named.
    pub fn pop_client_attrib(&mut self) {
        self.at_once("glPopClientAttrib", |gl| {
            let (groups, saved) = gl.saved_clients.pop().ok_or(UNDERFLOW)?;
            if groups & CLIENT_VERTEX_ARRAY_BIT != 0 {
                gl.client.sources = saved.sources;
            }
            if groups & CLIENT_PIXEL_STORE_BIT != 0 {
                (gl.client.pack, gl.client.unpack) = (saved.pack, saved.unpack);
            }
            Ok(())
        });
    }
}
