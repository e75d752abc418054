//! Vertex buffers. They stay in our memory, since it is we who transform the vertices.

use std::collections::BTreeMap;

use crate::consts::*;
use crate::error::{Fault, OUT_OF_RANGE, Outcome, illegal, place, require, unknown};
use crate::lists::reserve_names;
use crate::parameters::{Value, among};
use crate::{Answer, Gl, limits};

const TARGETS: &[u32] = &[ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER];

pub(crate) struct Buffer {
    bytes: Vec<u8>,
    usage: u32,
    access: u32,
    /// Where the game was told that it may write.
    mapped_at: Option<usize>,
}

impl Buffer {
    fn new(bytes: Vec<u8>, usage: u32) -> Self {
        Self { bytes, usage, access: READ_WRITE, mapped_at: None }
    }

    fn unmapped(&mut self) -> Outcome<&mut Self> {
        require(self.mapped_at.is_none(), illegal("the buffer is mapped")).map(|()| self)
    }

    fn part(&mut self, offset: usize, length: usize) -> Outcome<&mut [u8]> {
        self.unmapped()?
            .bytes
            .get_mut(offset..)
            .and_then(|rest| rest.get_mut(..length))
            .ok_or(OUT_OF_RANGE)
    }
}

/// The buffers by name. A name that was handed out but never bound has none yet.
pub(crate) type Buffers = BTreeMap<u32, Option<Buffer>>;

impl Gl {
    fn bound_buffer(&mut self, target: u32) -> Outcome<&mut Buffer> {
        let name = self.client.sources.buffers[place(target, TARGETS)?];
        self.buffers.get_mut(&name).and_then(Option::as_mut).ok_or(illegal("no buffer is bound"))
    }

    /// Returns the name of the buffer that indices are taken from, or 0.
    pub fn element_buffer(&self) -> u32 {
        self.client.sources.buffers[1]
    }

    /// Returns what a buffer holds from `offset` on. That is nothing while it is mapped.
    pub fn buffer_from(&self, name: u32, offset: usize) -> &[u8] {
        let buffer =
            self.buffers.get(&name).and_then(Option::as_ref).filter(|it| it.mapped_at.is_none());
        buffer.and_then(|buffer| buffer.bytes.get(offset..)).unwrap_or_default()
    }

    /// Fills `names` with unused ones. Each becomes a buffer when it is first bound.
    pub fn gen_buffers(&mut self, names: &mut [u32]) {
        self.at_once("glGenBuffers", |gl| reserve_names(&mut gl.buffers, names));
    }

    /// Frees buffers, passing over 0 and unknown names. Arrays that lay in one then lie nowhere.
    pub fn delete_buffers(&mut self, names: &[u32]) {
        self.at_once("glDeleteBuffers", |gl| {
            for &name in names.iter().filter(|name| gl.buffers.remove(name).is_some()) {
                let sources = &mut gl.client.sources;
                sources.buffers =
                    sources.buffers.map(|bound| if bound == name { 0 } else { bound });
                for pointer in sources.pointers.iter_mut().filter(|pointer| pointer.buffer == name)
                {
                    (pointer.buffer, pointer.address) = (0, 0);
                }
            }
            Ok(())
        });
    }

    /// Returns whether a name has been bound as a buffer.
    pub fn is_buffer(&self, name: u32) -> bool {
        matches!(self.buffers.get(&name), Some(Some(_)))
    }

    /// Binds a buffer to `ARRAY_BUFFER` or `ELEMENT_ARRAY_BUFFER`. Name 0 is the game's own memory.
    pub fn bind_buffer(&mut self, target: u32, name: u32) {
        self.at_once("glBindBuffer", |gl| {
            gl.client.sources.buffers[place(target, TARGETS)?] = name;
            if name != 0 {
                gl.buffers
                    .entry(name)
                    .or_default()
                    .get_or_insert(Buffer::new(Vec::new(), STATIC_DRAW));
            }
            Ok(())
        });
    }

    /// Gives the bound buffer `length` new bytes, which are zero where `bytes` does not reach.
    pub fn buffer_data(&mut self, target: u32, length: usize, bytes: &[u8], usage: u32) {
        self.at_once("glBufferData", |gl| {
            let known = matches!(usage, STREAM_DRAW..=DYNAMIC_COPY) && usage % 4 != 3;
            require(known, unknown(usage))?;
            require(
                length <= limits::BUFFER_BYTES,
                Fault::new(OUT_OF_MEMORY, "the buffer is too large"),
            )?;
            let mut bytes = bytes.to_vec();
            bytes.resize(length, 0);
            gl.bound_buffer(target).map(|buffer| *buffer = Buffer::new(bytes, usage))
        });
    }

    /// Replaces part of the bound buffer.
    pub fn buffer_sub_data(&mut self, target: u32, offset: usize, bytes: &[u8]) {
        self.at_once("glBufferSubData", |gl| {
            gl.bound_buffer(target)?
                .part(offset, bytes.len())
                .map(|part| part.copy_from_slice(bytes))
        });
    }

    /// Reads part of the bound buffer back.
    pub fn get_buffer_sub_data(&mut self, target: u32, offset: usize, bytes: &mut [u8]) {
        self.at_once("glGetBufferSubData", |gl| {
            gl.bound_buffer(target)?
                .part(offset, bytes.len())
                .map(|part| bytes.copy_from_slice(part))
        });
    }

    /// Returns the address of the bound buffer's bytes, which are the game's until it unmaps them.
    pub fn map_buffer(&mut self, target: u32, access: u32) -> Option<usize> {
        self.at_once("glMapBuffer", |gl| {
            let buffer = gl.bound_buffer(target)?.unmapped()?;
            buffer.access = among(&[READ_ONLY, WRITE_ONLY, READ_WRITE])(access)?;
            Ok(*buffer.mapped_at.insert(buffer.bytes.as_mut_ptr().expose_provenance()))
        })
    }

    /// Takes the bound buffer's bytes back, and returns whether it was mapped.
    pub fn unmap_buffer(&mut self, target: u32) -> bool {
        let unmap = |gl: &mut Self| {
            gl.bound_buffer(target)?.mapped_at.take().ok_or(illegal("the buffer is not mapped"))
        };
        self.at_once("glUnmapBuffer", unmap).is_some()
    }

    /// Returns the address that the bound buffer is mapped at, or 0.
    pub fn get_buffer_pointer(&mut self, target: u32, name: u32) -> Option<usize> {
        self.at_once("glGetBufferPointerv", |gl| {
            place(name, &[BUFFER_MAP_POINTER])?;
            Ok(gl.bound_buffer(target)?.mapped_at.unwrap_or(0))
        })
    }

    /// Returns a parameter of the bound buffer.
    pub fn get_buffer_parameter(&mut self, target: u32, name: u32) -> Option<Answer> {
        self.ask("glGetBufferParameter", name, |gl| {
            let Buffer { bytes, usage, access, mapped_at } = gl.bound_buffer(target)?;
            let asked = place(name, &[BUFFER_SIZE, BUFFER_USAGE, BUFFER_ACCESS, BUFFER_MAPPED])?;
            Ok([bytes.len() as u32, *usage, *access, mapped_at.is_some().into()][asked].values())
        })
    }
}
