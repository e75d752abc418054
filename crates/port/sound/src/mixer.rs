//! The channels, who gets them, and their sum.

use crate::voice::Voice;
use crate::{MAX_CHANNELS, MIX_RATES, Playback, Sample, Space};

const INDEX_BITS: u32 = 12;
const MOST_USES: u32 = (1 << 19) - 1;

/// One use of a channel. It has no effect once that sound has ended or been displaced.
///
/// The number is FMOD's: the channel's index in 12 bits, under a count of its uses. With a count
/// of 0, it means whatever the channel is playing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Channel(pub u32);

impl Channel {
    /// Returns which of the mixer's channels it is, from 0.
    pub fn index(self) -> usize {
        self.0 as usize % (1 << INDEX_BITS)
    }
}

#[derive(Debug, Default)]
struct Slot {
    voice: Option<Voice>,
    uses: u32,
    /// How many sounds the mixer had started by then.
    started: u64,
}

/// Plays samples on a fixed number of channels. Time passes only in [`Mixer::mix`].
#[derive(Debug)]
pub struct Mixer {
    /// The volume of all sounds, which is linear and 255 at first. It spares those that have an
    /// absolute volume.
    pub master_volume: u8,
    /// Where sounds that have a position are heard from.
    pub space: Space,
    rate: u32,
    slots: Vec<Slot>,
    started: u64,
}

impl Mixer {
    /// Makes a mixer that mixes up to `channels` sounds at once. Both numbers are held to
    /// [`MIX_RATES`] and [`MAX_CHANNELS`].
    pub fn new(rate: u32, channels: usize) -> Self {
        Self {
            master_volume: 255,
            space: Space::default(),
            rate: rate.clamp(*MIX_RATES.start(), *MIX_RATES.end()),
            slots: (0..channels.min(MAX_CHANNELS)).map(|_| Slot::default()).collect(),
            started: 0,
        }
    }

    /// Returns the frames of output in a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Returns how many channels there are, idle or not.
    pub fn channels(&self) -> usize {
        self.slots.len()
    }

    /// Plays a sample with its defaults. `None` means that every channel has a higher priority.
    pub fn play(&mut self, sample: &Sample) -> Option<Channel> {
        self.play_with(sample, sample.defaults)
    }

    /// Plays a sample on an idle channel, or else on the oldest of those with the lowest priority.
    pub fn play_with(&mut self, sample: &Sample, playback: Playback) -> Option<Channel> {
        let claims = self
            .slots
            .iter()
            .map(|slot| slot.voice.as_ref().map(|voice| (voice.playback.priority, slot.started)));
        let (weakest, index) = claims.zip(0..).min()?;
        if weakest.is_some_and(|(priority, _)| priority > playback.priority) {
            return None;
        }
        self.play_on(index, sample, playback)
    }

    /// Plays a sample on the channel at `index`, whatever that is playing.
    pub fn play_on(
        &mut self,
        index: usize,
        sample: &Sample,
        playback: Playback,
    ) -> Option<Channel> {
        let slot = self.slots.get_mut(index)?;
        self.started += 1;
        *slot = Slot {
            voice: Some(Voice::new(sample, playback)),
            uses: slot.uses % MOST_USES + 1,
            started: self.started,
        };
        Some(slot.channel(index))
    }

    /// Returns every sound that has not ended, paused ones included.
    pub fn playing(&self) -> impl Iterator<Item = Channel> {
        self.slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.voice.is_some())
            .map(|(index, slot)| slot.channel(index))
    }

    /// Returns whether the sound has neither ended nor been displaced. A paused one counts as
    /// playing.
    pub fn is_playing(&self, channel: Channel) -> bool {
        self.voice(channel).is_some()
    }

    /// Returns a sound's settings, or `None` once the sound has ended or been displaced.
    pub fn playback(&self, channel: Channel) -> Option<&Playback> {
        Some(&self.voice(channel)?.playback)
    }

    /// Lends a sound's settings. Changes are heard from the next [`mix`](Self::mix).
    pub fn playback_mut(&mut self, channel: Channel) -> Option<&mut Playback> {
        Some(&mut self.voice_mut(channel)?.playback)
    }

    /// Returns what the channel is playing, or `None` once that has ended.
    pub fn sample(&self, channel: Channel) -> Option<&Sample> {
        Some(&self.voice(channel)?.sample)
    }

    /// Returns the frame of its sample that the channel has reached.
    pub fn frame(&self, channel: Channel) -> Option<u64> {
        self.voice(channel).map(Voice::frame)
    }

    /// Moves to a frame, and returns false if the sound has ended or has no such frame. A stream
    /// decodes its way there.
    pub fn seek(&mut self, channel: Channel, frame: u64) -> bool {
        self.voice_mut(channel)
            .filter(|voice| frame < voice.sample.frames())
            .map(|voice| voice.seek(frame))
            .is_some()
    }

    /// Stops a sound, and returns false if it had already ended.
    pub fn stop(&mut self, channel: Channel) -> bool {
        self.is_playing(channel) && self.slots[channel.index()].voice.take().is_some()
    }

    /// Stops every channel that plays it, or a clone of it.
    pub fn stop_sample(&mut self, sample: &Sample) {
        for slot in &mut self.slots {
            slot.voice.take_if(|voice| voice.sample.is(sample));
        }
    }

    /// Frees every channel at once, those of streams too.
    pub fn stop_all(&mut self) {
        for slot in &mut self.slots {
            slot.voice = None;
        }
    }

    /// Returns the most frames of `sample` that mixing `frames` would now read on one channel.
    pub fn frames_needed(&self, sample: &Sample, frames: usize) -> usize {
        let voices = self.slots.iter().flat_map(|slot| &slot.voice);
        let needs = |voice: &Voice| voice.frames_needed(frames, self.rate, &self.space);
        voices.filter(|voice| voice.sample.is(sample)).map(needs).max().unwrap_or(0)
    }

    /// Overwrites `out` with the next frames: interleaved stereo, clipped to -1..1.
    pub fn mix(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        for slot in &mut self.slots {
            slot.voice.take_if(|voice| {
                voice.add_to(out, self.rate, self.master_volume, &self.space).is_none()
            });
        }
        for value in out {
            *value = value.clamp(-1.0, 1.0);
        }
    }

    fn voice(&self, channel: Channel) -> Option<&Voice> {
        self.slots.get(channel.index()).filter(|slot| slot.answers_to(channel))?.voice.as_ref()
    }

    fn voice_mut(&mut self, channel: Channel) -> Option<&mut Voice> {
        self.slots.get_mut(channel.index()).filter(|slot| slot.answers_to(channel))?.voice.as_mut()
    }
}

impl Slot {
    fn channel(&self, index: usize) -> Channel {
        Channel(self.uses << INDEX_BITS | index as u32)
    }

    fn answers_to(&self, channel: Channel) -> bool {
        [0, self.uses].contains(&(channel.0 >> INDEX_BITS))
    }
}
