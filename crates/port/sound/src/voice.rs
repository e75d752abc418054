//! One playing sound, resampled and added to the mix.

use crate::reader::{Frame, Reader};
use crate::{FREQUENCIES, Playback, Sample, Space};

/// Positions are fixed-point, so that the mix does not depend on how it is cut into blocks.
const ONE_FRAME: u64 = 1 << 32;

/// A level that jumped would click, so it takes this long from silence to full.
const RAMP_SECONDS: f32 = 0.004;

#[derive(Debug)]
pub struct Voice {
    pub sample: Sample,
    pub playback: Playback,
    reader: Reader,
    /// The place in the sound. It is unset until the sound is first heard, since games set it up
    /// after they start it.
    head: Option<Head>,
    start: Option<u64>,
}

#[derive(Debug)]
struct Head {
    from: Frame,
    to: Option<Frame>,
    /// How far from one to the other.
    fraction: u64,
    gains: [f32; 2],
}

impl Voice {
    pub fn new(sample: &Sample, playback: Playback) -> Self {
        Self {
            sample: sample.clone(),
            playback,
            reader: Reader::new(&sample.audio),
            head: None,
            start: None,
        }
    }

    pub fn frame(&self) -> u64 {
        self.head.as_ref().map_or(self.start.unwrap_or(0), |head| head.from.index)
    }

    pub fn seek(&mut self, frame: u64) {
        (self.head, self.start) = (None, Some(frame));
    }

    /// Adds the sound to the mix, and returns `None` once it has ended.
    pub fn add_to(
        &mut self,
        mix: &mut [f32],
        rate: u32,
        master_volume: u8,
        space: &Space,
    ) -> Option<()> {
        let Playback { looping, frequency, paused, .. } = self.playback;
        if paused {
            return Some(());
        }
        let backwards = frequency < 0;
        let heard = space.hear(&self.playback);
        let level = self.level(master_volume);
        let gains = heard.gains.map(|gain| gain * level);
        let step = self.step(rate, heard.pitch);
        let ramp = 1.0 / (RAMP_SECONDS * rate as f32);

        let head = match &mut self.head {
            Some(head) => head,
            unset => {
                let from = self.reader.start(self.start, backwards)?;
                unset.insert(Head {
                    from,
                    to: self.reader.after(from, looping, backwards),
                    fraction: 0,
                    gains,
                })
            }
        };
        for out in mix.chunks_exact_mut(2) {
            let (from, to) = (head.from.values, head.to.map_or([0.0; 2], |to| to.values));
            let blend = head.fraction as u32 as f32 / ONE_FRAME as f32;
            for side in 0..2 {
                head.gains[side] =
                    gains[side].max(head.gains[side] - ramp).min(head.gains[side] + ramp);
                out[side] += (from[side] + (to[side] - from[side]) * blend) * head.gains[side];
            }
            head.fraction += step;
            while head.fraction >= ONE_FRAME {
                head.fraction -= ONE_FRAME;
                head.from = head.to?;
                head.to = self.reader.after(head.from, looping, backwards);
            }
        }
        Some(())
    }

    /// Returns the most frames of the sound that mixing `frames` reads.
    pub fn frames_needed(&self, frames: usize, rate: u32, space: &Space) -> usize {
        if self.playback.paused {
            return 0;
        }
        let step = self.step(rate, space.hear(&self.playback).pitch);
        // The head reads two frames as it starts.
        step.saturating_mul(frames as u64).div_ceil(ONE_FRAME) as usize + 2
    }

    /// Returns how far the head moves for each frame of the mix.
    fn step(&self, rate: u32, pitch: f32) -> u64 {
        let frequency = f64::from(self.playback.frequency.unsigned_abs()) * f64::from(pitch);
        let frequency = frequency.clamp((*FREQUENCIES.start()).into(), (*FREQUENCIES.end()).into());
        (frequency / f64::from(rate) * ONE_FRAME as f64).ceil() as u64
    }

    fn level(&self, master_volume: u8) -> f32 {
        let volume = if self.playback.muted { 0 } else { self.playback.volume };
        let master = if self.playback.absolute_volume { 255 } else { master_volume };
        f32::from(volume) * f32::from(master) / (255.0 * 255.0)
    }
}
