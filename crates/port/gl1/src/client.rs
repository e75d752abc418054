//! Client state: where a C game keeps its arrays, and how its images are packed.

use crate::attributes::{OVERFLOW, UNDERFLOW};
use crate::consts::*;
use crate::error::{OUT_OF_RANGE, Outcome, UNKNOWN_ENUM, require};
use crate::pixels::Packing;
use crate::{Gl, Layout, limits};

/// An array in the memory of a C game. This crate keeps the address and never follows it.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// Whether draws read it, as `glEnableClientState` says.
    pub enabled: bool,
    /// The address of the first element, and 0 until the game sets it.
    pub address: usize,
    /// The layout, as the game last gave it to `gl*Pointer`.
    pub layout: Layout,
}

#[derive(Clone, Copy)]
pub(crate) struct Client {
    pointers: [Pointer; 4],
    pub unpack: Packing,
    pub pack: Packing,
}

impl Default for Client {
    fn default() -> Self {
        let pointer = |size| Pointer {
            enabled: false,
            address: 0,
            layout: Layout { size, kind: FLOAT, stride: 0 },
        };
        Self {
            pointers: [4, 3, 4, 4].map(pointer),
            unpack: Packing::default(),
            pack: Packing::default(),
        }
    }
}

impl Client {
    pub fn pointer(&mut self, array: u32) -> Outcome<&mut Pointer> {
        let arrays = [VERTEX_ARRAY, NORMAL_ARRAY, COLOR_ARRAY, TEXTURE_COORD_ARRAY];
        Ok(&mut self.pointers
            [arrays.iter().position(|&known| known == array).ok_or(UNKNOWN_ENUM)?])
    }

    pub fn packing(&mut self, parameter: u32) -> Outcome<&mut i32> {
        let packing = if parameter >= PACK_ROW_LENGTH { &mut self.pack } else { &mut self.unpack };
        match parameter {
            UNPACK_ALIGNMENT | PACK_ALIGNMENT => Ok(&mut packing.alignment),
            UNPACK_ROW_LENGTH | PACK_ROW_LENGTH => Ok(&mut packing.row_length),
            UNPACK_SKIP_ROWS | PACK_SKIP_ROWS => Ok(&mut packing.skip_rows),
            UNPACK_SKIP_PIXELS | PACK_SKIP_PIXELS => Ok(&mut packing.skip_pixels),
            _ => Err(UNKNOWN_ENUM),
        }
    }
}

impl Gl {
    /// Returns the arrays of positions, normals, colours and texture coordinates.
    pub fn pointers(&self) -> [Pointer; 4] {
        self.client.pointers
    }

    /// Stands for `glVertexPointer` and its three siblings; `array` is `VERTEX_ARRAY` or the like.
    pub fn set_pointer(&mut self, array: u32, size: i32, kind: u32, stride: i32, address: usize) {
        self.at_once("gl*Pointer", |gl| {
            let least = match array {
                VERTEX_ARRAY => 2,
                TEXTURE_COORD_ARRAY => 1,
                _ => 3,
            };
            require((least..=4).contains(&size) && stride >= 0, OUT_OF_RANGE)?;
            Layout::component_bytes(kind).ok_or(UNKNOWN_ENUM)?;
            let pointer = gl.client.pointer(array)?;
            pointer.address = address;
            pointer.layout = Layout { size: size as usize, kind, stride: stride as usize };
            Ok(())
        });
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

    /// Sets a `PACK_*` or `UNPACK_*` alignment, row length or skip. Alignments start at 4.
    pub fn pixel_store(&mut self, parameter: u32, value: i32) {
        self.at_once("glPixelStore", |gl| {
            let setting = gl.client.packing(parameter)?;
            let valid = match parameter {
                UNPACK_ALIGNMENT | PACK_ALIGNMENT => [1, 2, 4, 8].contains(&value),
                _ => (0..=limits::FRAMEBUFFER_SIDE).contains(&value),
            };
            require(valid, OUT_OF_RANGE).map(|()| *setting = value)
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
                gl.client.pointers = saved.pointers;
            }
            if groups & CLIENT_PIXEL_STORE_BIT != 0 {
                (gl.client.pack, gl.client.unpack) = (saved.pack, saved.unpack);
            }
            Ok(())
        });
    }
}
