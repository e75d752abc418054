//! Streams whose sound comes from a function of the game's, and the mixing that calls those.

use std::cell::Cell;
use std::ffi::{c_int, c_schar, c_uint, c_void};
use std::ptr::{null_mut, without_provenance_mut};
use std::sync::{Arc, Mutex};

use c_boundary::lock;
use port_sound::{Feed, STREAM_PRIORITY};

use super::failure::{Failure, given, require};
use super::library::{Handle, Kind};
use super::{STATE, State, call, values};

const MOST_BLOCK_BYTES: usize = 1 << 20;

/// `FSOUND_STREAMCALLBACK`: fills a block, and returns 0 if that is the stream's last.
pub type StreamCallback =
    unsafe extern "system" fn(Handle, *mut c_void, c_int, *mut c_void) -> c_schar;

/// A mix holds this while callbacks may run. It does not hold the state then, so that they can call
/// `FSOUND_*`.
static MIXING: Mutex<()> = Mutex::new(());

thread_local! {
    static IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// A stream's callback, and the feed that it fills.
#[derive(Debug, Clone)]
pub(super) struct Supplier {
    callback: StreamCallback,
    /// The game's pointer, which is only handed back to it.
    context: usize,
    block_frames: usize,
    feed: Arc<Feed>,
    has_ended: bool,
}

impl Supplier {
    pub fn restart(&mut self) {
        self.has_ended = false;
        // A callback that starts its stream over each time would never have given enough.
        if !is_in_callback() {
            self.feed.clear();
        }
    }

    /// Has the game fill one block, and returns whether there will be more.
    fn supply(&self, stream: usize) -> bool {
        let mut block = self.feed.silence().repeat(self.block_frames);
        IN_CALLBACK.set(true);
        // SAFETY: the game's own function, with its own context and a block of the size stated.
        let more = unsafe {
            (self.callback)(
                without_provenance_mut(stream),
                block.as_mut_ptr().cast(),
                block.len() as c_int,
                self.context as *mut c_void,
            )
        };
        IN_CALLBACK.set(false);
        self.feed.push(&block);
        more != 0
    }
}

/// Makes a stream that asks `callback` for `length` bytes at a time, rounded down to whole frames.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn FSOUND_Stream_Create(
    callback: Option<StreamCallback>,
    length: c_int,
    mode: c_uint,
    rate: c_int,
    context: *mut c_void,
) -> Handle {
    call(null_mut(), |system| {
        let (callback, (channels, encoding)) = (given(callback)?, values::layout(mode));
        let (feed, mut sample) = Feed::new(rate.cast_unsigned(), channels, encoding)
            .inspect_err(|why| log::warn!("cannot make a stream: {why}"))
            .map_err(|_| Failure::InvalidParameter)?;
        let (length, frame) = (length as usize, feed.silence().len());
        require((frame..=MOST_BLOCK_BYTES).contains(&length)).inspect_err(|_| {
            log::warn!("cannot make a stream: a block has {frame} to {MOST_BLOCK_BYTES} bytes");
        })?;
        values::apply_mode(&mut sample.defaults, mode);
        sample.defaults.priority = STREAM_PRIORITY;
        let stream = system.library.add(Kind::Stream, sample)?;
        let (context, block_frames) = (context as usize, length / frame);
        let supplier = Supplier { callback, context, block_frames, feed, has_ended: false };
        system.library.suppliers.insert(stream.addr(), supplier);
        Ok(stream)
    })
}

/// Overwrites `out` with the next stereo frames, once the game's callbacks have given what that
/// takes. Nothing that a callback might use may be borrowed.
pub fn mix(out: &mut [f32]) {
    out.fill(0.0);
    if is_in_callback() {
        return;
    }
    let _mixing = lock(&MIXING);
    loop {
        let mut state = lock(&STATE);
        let State { mixer: Some(mixer), library, .. } = &mut *state else { return };
        let short = library.suppliers.iter().find(|&(&stream, supplier)| {
            let needed = mixer.frames_needed(library.loaded(stream), out.len() / 2);
            !supplier.has_ended && supplier.feed.waiting() < needed
        });
        let Some((&stream, supplier)) = short else { return mixer.mix(out) };
        let supplier = supplier.clone();
        drop(state);
        if !supplier.supply(stream) {
            lock(&STATE).library.suppliers.entry(stream).and_modify(|it| it.has_ended = true);
        }
    }
}

pub(crate) fn is_in_callback() -> bool {
    IN_CALLBACK.get()
}

/// Waits for any callback that another thread is running.
pub(super) fn wait() {
    if !is_in_callback() {
        drop(lock(&MIXING));
    }
}
