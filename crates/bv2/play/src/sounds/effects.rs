//! Plays effects, in their places, and turns everything down when the sum would clip.

use bv2_game::Dice;
use glam::Vec3;
use port_sound::{Channel, Listener, Mixer, Playback, Sample};
use smart_default::SmartDefault;

use super::recipes::{Effect, Rank};
use super::synth::{RATE, peak};
use super::volume;
use crate::stage::View;

const MIX_RATE: u32 = 44_100;
const CHANNELS: usize = 32;
/// The ears hover this far above the floor, so that what is close by is not all on one side.
const EAR_HEIGHT: f32 = 4.0;
/// Effects are at full level up to this distance from the ears, and blasts farther.
const NEAR: f32 = 4.5;
/// What would be quieter than this for its distance is not worth a channel.
const FAINTEST: f32 = 0.03;
const ROLLOFF: f32 = 2.0;
const PITCH_SPREAD: f32 = 0.05;
/// The frames of a sample that share one entry of `peaks_ahead`.
const BLOCK: usize = 256;
const CEILING: f32 = 0.97;
/// How much of the level comes back at each frame after a loud moment.
const RECOVERY: f32 = 0.008;

#[derive(Debug)]
struct Recording {
    sample: Sample,
    /// The highest peak from each block to the end.
    peaks_ahead: Vec<f32>,
}

impl Recording {
    fn of(effect: Effect) -> Self {
        let values = effect.render();
        let mut peaks_ahead: Vec<_> = values.chunks(BLOCK).map(peak).collect();
        for at in (1..peaks_ahead.len()).rev() {
            peaks_ahead[at - 1] = peaks_ahead[at - 1].max(peaks_ahead[at]);
        }
        let sample = Sample::from_pcm(RATE, 1, values).expect("every recipe has a length");
        Self { sample, peaks_ahead }
    }
}

#[derive(Debug, SmartDefault)]
pub struct Effects {
    #[default(new_mixer())]
    pub mixer: Mixer,
    /// The samples, each of which is made when it is first played.
    #[default(Effect::ALL.iter().map(|_| None).collect())]
    recordings: Vec<Option<Recording>>,
    playing: Vec<(Channel, Effect)>,
    /// The effects that were started since the last tick. A shotgun's five pellets are one bang.
    started: Vec<(Effect, Option<Vec3>)>,
    #[default(1.0)]
    limiter: f32,
    dice: Dice,
}

fn new_mixer() -> Mixer {
    let mut mixer = Mixer::new(MIX_RATE, CHANNELS);
    mixer.space.rolloff = ROLLOFF;
    mixer
}

impl Effects {
    pub fn tick(&mut self, view: &View) {
        self.started.clear();
        // This makes east the right ear.
        let (position, forward, top) = (view.centre.extend(EAR_HEIGHT), Vec3::Z, Vec3::Y);
        self.mixer.space.listener = Listener { position, velocity: Vec3::ZERO, forward, top };
    }

    /// Plays an effect in the middle, as the player's own doing or as news.
    pub fn play(&mut self, effect: Effect) {
        self.start(effect, None);
    }

    pub fn play_at(&mut self, effect: Effect, place: Vec3) {
        self.start(effect, Some(place.with_z(0.0)));
    }

    fn start(&mut self, effect: Effect, position: Option<Vec3>) {
        let rank = effect.rank();
        let min_distance = match rank {
            _ if effect == Effect::Nuke => 4.0 * NEAR,
            Rank::Blast => 1.5 * NEAR,
            _ => NEAR,
        };
        let loudness = effect.level() * carry(&self.mixer, position, min_distance);
        if loudness < FAINTEST || rank != Rank::Interface && !self.is_new(effect, position) {
            return;
        }
        // Tunes stay in tune.
        let spread = if matches!(rank, Rank::News | Rank::Interface) { 0.0 } else { PITCH_SPREAD };
        let Recording { sample, .. } =
            self.recordings[effect as usize].get_or_insert_with(|| Recording::of(effect));
        let playback = Playback {
            volume: volume(effect.level()),
            frequency: (RATE as f32 * self.dice.between(1.0 - spread, 1.0 + spread)) as i32,
            priority: 2 * rank as u16 + u16::from(position.is_none()),
            position,
            min_distance,
            ..sample.defaults
        };
        let channel = self.mixer.play_with(sample, playback);
        self.playing.retain(|&(channel, _)| self.mixer.is_playing(channel));
        self.playing.extend(channel.map(|channel| (channel, effect)));
    }

    fn is_new(&mut self, effect: Effect, position: Option<Vec3>) -> bool {
        let is_same = |&(other, place): &(Effect, Option<Vec3>)| match (place, position) {
            (Some(one), Some(another)) => other == effect && one.distance(another) < 0.5,
            _ => other == effect && place == position,
        };
        let is_new = self.started.len() < 4 * CHANNELS && !self.started.iter().any(is_same);
        self.started.extend(is_new.then_some((effect, position)));
        is_new
    }

    pub fn stop_game_sounds(&mut self) {
        self.started.clear();
        for &(channel, effect) in &self.playing {
            if effect.rank() != Rank::Interface {
                // Muting ramps down, where stopping would click.
                self.mixer.playback_mut(channel).into_iter().for_each(|it| it.muted = true);
            }
        }
    }

    /// Sets the volume so that the mix cannot clip. The mixer has no limiter, but every sample is
    /// known, and so is the most that they can add up to from here on. `others` is the peak of
    /// whatever else the mixer is playing.
    pub fn set_volume(&mut self, level: f32, others: f32) {
        let peaks = self.playing.iter().filter_map(|&(channel, effect)| self.peak(channel, effect));
        let room = CEILING / (others + peaks.sum::<f32>()).max(CEILING);
        self.limiter = (self.limiter + RECOVERY).min(room);
        self.mixer.master_volume = volume(level.clamp(0.0, 1.0) * self.limiter);
    }

    fn peak(&self, channel: Channel, effect: Effect) -> Option<f32> {
        let playback = self.mixer.playback(channel).filter(|playback| !playback.muted)?;
        let block = self.mixer.frame(channel)? as usize / BLOCK;
        let ahead = self.recordings[effect as usize].as_ref()?.peaks_ahead.get(block)?;
        let ears = self.mixer.space.listener.position;
        let side = playback.position.map_or(0.0, |at| (at - ears).normalize_or_zero().x.abs());
        let carry = carry(&self.mixer, playback.position, playback.min_distance);
        Some(ahead * effect.level() * carry * ((1.0 + side) / 2.0).sqrt())
    }

    #[cfg(test)]
    pub fn playing(&self) -> Vec<Effect> {
        self.playing.iter().map(|&(_, effect)| effect).collect()
    }
}

/// Returns how much of a sound reaches the ears, as the mixer works it out.
fn carry(mixer: &Mixer, position: Option<Vec3>, near: f32) -> f32 {
    match position.map_or(0.0, |at| at.distance(mixer.space.listener.position)) {
        distance if distance.is_finite() => near / (near + (distance - near).max(0.0) * ROLLOFF),
        _ => 0.0,
    }
}
