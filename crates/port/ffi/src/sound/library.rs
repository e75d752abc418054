//! The samples and streams that a game has loaded.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int, c_uint, c_void};

use c_boundary::text;
use port_sound::{STREAM_PRIORITY, Sample};

use super::callbacks::Supplier;
use super::failure::{Failure, Result, given, require};
use super::values::{LOADMEMORY, LOADRAW, apply_mode, layout};
use crate::files;

const MOST_LOADED: usize = 65_536;
const RAW_RATE: u32 = 44_100;

/// A number that is not given out twice, and no address: a stale one is harmless.
pub type Handle = *mut c_void;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A sample under an index of FMOD's.
    Managed(c_int),
    /// A sample that outlives `FSOUND_Close`.
    Unmanaged,
    Stream,
}

#[derive(Debug)]
pub struct Library {
    loaded: BTreeMap<usize, (Kind, Sample)>,
    /// The callbacks of those streams that have one, under the same numbers.
    pub suppliers: BTreeMap<usize, Supplier>,
    issued: usize,
}

impl Library {
    pub const EMPTY: Self = Self { loaded: BTreeMap::new(), suppliers: BTreeMap::new(), issued: 0 };

    pub fn add(&mut self, kind: Kind, sample: Sample) -> Result<Handle> {
        if self.loaded.len() == MOST_LOADED {
            return Err(Failure::Memory);
        }
        self.issued += 1;
        self.loaded.insert(self.issued, (kind, sample));
        Ok(std::ptr::without_provenance_mut(self.issued))
    }

    pub fn remove(&mut self, handle: Handle) {
        self.loaded.remove(&handle.addr());
        self.suppliers.remove(&handle.addr());
    }

    pub fn sample(&mut self, handle: Handle) -> Result<&mut Sample> {
        let (kind, sample) = given(self.loaded.get_mut(&handle.addr()))?;
        require(*kind != Kind::Stream).map(|()| sample)
    }

    pub fn stream(&mut self, handle: Handle) -> Result<&mut Sample> {
        let (kind, stream) = given(self.loaded.get_mut(&handle.addr()))?;
        require(*kind == Kind::Stream).map(|()| stream)
    }

    /// Returns the sound under a number that is in use.
    pub fn loaded(&self, number: usize) -> &Sample {
        &self.loaded[&number].1
    }

    pub fn find(&self, wanted: impl Fn(Kind, &Sample) -> bool) -> Option<Handle> {
        let (&number, _) = self.loaded.iter().find(|(_, (kind, sample))| wanted(*kind, sample))?;
        Some(std::ptr::without_provenance_mut(number))
    }

    pub fn free_index(&self) -> c_int {
        let index = |(kind, _): &(Kind, Sample)| {
            if let Kind::Managed(index) = kind { Some(*index) } else { None }
        };
        let mut taken: Vec<c_int> = self.loaded.values().filter_map(index).collect();
        taken.sort_unstable();
        taken.into_iter().fold(0, |free, taken| free + c_int::from(free == taken))
    }

    pub fn close(&mut self) {
        self.loaded.retain(|_, (kind, _)| *kind == Kind::Unmanaged);
        self.suppliers.clear();
    }
}

/// Where a sound is to be loaded from, as the game gives it.
#[derive(Debug, Clone, Copy)]
pub struct Source {
    pub name_or_data: *const c_char,
    pub mode: c_uint,
    pub offset: c_int,
    pub length: c_int,
}

impl Source {
    /// # Safety
    /// `name_or_data` is null, a path that ends in NUL, or with `LOADMEMORY` has `length` bytes.
    pub unsafe fn load(self, streamed: bool) -> Result<Sample> {
        let (offset, length) =
            (given(usize::try_from(self.offset).ok())?, given(usize::try_from(self.length).ok())?);
        if self.mode & LOADMEMORY != 0 {
            require(
                !self.name_or_data.is_null() && (1..=port_files::MAX_FILE_BYTES).contains(&length),
            )?;
            // SAFETY: the caller upholds the contract above.
            let bytes = unsafe { std::slice::from_raw_parts(self.name_or_data.cast(), length) };
            return self.decode("a sound in memory", bytes, streamed);
        }
        // SAFETY: the caller upholds the contract above.
        let path = given(unsafe { text(self.name_or_data) })?;
        let file = files::with(|files| files.read(&files::resolve(&path))).map_err(|error| {
            log::warn!("cannot load {path}: {error}");
            Failure::FileNotFound
        })?;
        let rest = file.get(offset..).unwrap_or_default();
        self.decode(&path, rest.get(..length).filter(|_| length > 0).unwrap_or(rest), streamed)
    }

    fn decode(self, name: &str, bytes: &[u8], streamed: bool) -> Result<Sample> {
        let sample = if self.mode & LOADRAW != 0 {
            let (channels, encoding) = layout(self.mode);
            Sample::from_raw(RAW_RATE, channels, encoding, bytes)
        } else if streamed {
            Sample::stream(bytes)
        } else {
            Sample::decode(bytes)
        };
        let mut sample = sample.inspect_err(|error| log::warn!("cannot load {name}: {error}"))?;
        apply_mode(&mut sample.defaults, self.mode);
        if streamed {
            sample.defaults.priority = STREAM_PRIORITY;
        }
        Ok(sample)
    }
}
