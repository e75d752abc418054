//! A host with no window, whose runs repeat exactly.

use std::time::Duration;

use port_gl1::es::{Digest, Es, Hashed};

use crate::{Error, Event, FrameClock, Hashes, Host, Script};

/// A host that takes its input from a [`Script`], counts 60 frames as a second, and hashes what is
/// drawn and played.
#[derive(derive_more::Debug)]
#[debug("Headless({clock:?})")]
pub struct Headless {
    size: [u32; 2],
    device: Option<Box<dyn Es>>,
    script: Script,
    clock: FrameClock,
    pointer: Option<[i32; 2]>,
    video: Digest,
    audio: u64,
}

impl Headless {
    /// Makes the host. What `device` draws, if anything, makes no difference to the hashes.
    pub fn new(size: [u32; 2], device: Box<dyn Es>, script: Script) -> Self {
        let (device, video) = Hashed::new(device);
        let device = Some(Box::new(device) as Box<dyn Es>);
        Self {
            size,
            device,
            script,
            clock: FrameClock::default(),
            pointer: None,
            video,
            audio: FNV_BASIS,
        }
    }
}

const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

impl Host for Headless {
    fn device(&mut self) -> Result<Box<dyn Es>, Error> {
        self.device.take().ok_or_else(|| Error::Graphics("the device is in use".to_owned()))
    }

    fn window_size(&self) -> [u32; 2] {
        self.size
    }

    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn skip(&mut self, time: Duration) -> bool {
        self.clock.skip(time);
        true
    }

    fn begin_frame(&mut self) {
        self.clock.advance();
    }

    fn poll_event(&mut self) -> Option<Event> {
        Some(match self.script.next_until(self.clock.frame())? {
            Event::Pointer { at, .. } => {
                let from = self.pointer.replace(at).unwrap_or(at);
                Event::Pointer { at, moved: [0, 1].map(|axis| at[axis].saturating_sub(from[axis])) }
            }
            other => other,
        })
    }

    fn present(&mut self) {}

    fn sound_wanted(&mut self, rate: u32) -> usize {
        self.clock.sound_wanted(rate)
    }

    fn play(&mut self, samples: &[f32]) {
        for byte in samples.iter().flat_map(|sample| sample.to_le_bytes()) {
            self.audio = (self.audio ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }

    fn hashes(&self) -> Option<Hashes> {
        Some(Hashes { video: self.video.value(), audio: self.audio })
    }
}
