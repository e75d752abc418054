//! The menus' tune: eight bars of bells over a bass.

use std::collections::BTreeMap;

use bv2_game::Dice;
use port_sound::{Channel, Looping, Mixer, Playback, STREAM_PRIORITY, Sample};

use super::synth::{Wave, normalise};
use super::volume;

/// Nothing in the tune is bright enough to need a higher rate.
const RATE: u32 = 22_050;
/// The frames of an eighth note, at 98 beats a minute.
const STEP: usize = 6750;
const LEVEL: f32 = 0.3;
/// How much it fades at each frame.
const FADE: f32 = 0.03;

const REST: i8 = i8::MIN;
/// The bass note, the chord and the melody's eighths, in semitones from A.
const BARS: [(i8, [i8; 3], [i8; 8]); 8] = [
    (-24, [-12, -9, -5], [7, REST, REST, 3, 5, REST, 7, REST]),
    (-28, [-12, -9, -4], [3, REST, REST, 0, REST, REST, REST, REST]),
    (-21, [-14, -9, -5], [7, REST, REST, 10, 7, REST, 3, REST]),
    (-26, [-14, -10, -7], [5, REST, REST, REST, REST, REST, 3, 5]),
    (-24, [-12, -9, -5], [7, REST, REST, 12, 10, REST, 7, REST]),
    (-28, [-12, -9, -4], [8, REST, 7, 3, REST, REST, 0, REST]),
    (-31, [-12, -7, -4], [5, REST, REST, 3, 0, REST, 3, REST]),
    (-26, [-14, -10, -7], [2, REST, REST, -2, REST, REST, REST, REST]),
];

#[derive(Debug, Default)]
pub struct Music {
    sample: Option<Sample>,
    channel: Option<Channel>,
    /// How far the music has faded in. It is heard above 1, so a link that leads straight into a
    /// game never has to make it.
    presence: f32,
}

impl Music {
    /// Fades in or out by a frame's worth, and returns the music's peak.
    pub fn follow(&mut self, mixer: &mut Mixer, is_wanted: bool, level: f32) -> f32 {
        self.presence = (self.presence + if is_wanted { FADE } else { -FADE }).clamp(0.0, 2.0);
        let level = LEVEL * level.clamp(0.0, 1.0) * (self.presence - 1.0).max(0.0);
        if volume(level) == 0 {
            if let Some(channel) = self.channel.take() {
                mixer.stop(channel);
            }
            return 0.0;
        }
        if self.channel.is_none() {
            let make = || Sample::from_pcm(RATE, 2, render()).expect("the tune has a length");
            let sample = self.sample.get_or_insert_with(make);
            let (looping, priority) = (Looping::Forward, STREAM_PRIORITY);
            self.channel =
                mixer.play_with(sample, Playback { looping, priority, ..sample.defaults });
        }
        if let Some(playback) = self.channel.and_then(|channel| mixer.playback_mut(channel)) {
            playback.volume = volume(level);
        }
        level
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Bass,
    Chord,
    Melody,
}

/// Renders the tune in stereo. What rings past the end is heard at the start, so the loop has no
/// seam.
pub fn render() -> Vec<f32> {
    let (mut mix, mut notes) = (vec![0.0; 2 * 8 * STEP * BARS.len()], BTreeMap::new());
    let mut play = |part, note, step: usize, [left, right]: [f32; 2]| {
        let samples = notes.entry((part, note)).or_insert_with(|| {
            let layer = match part {
                Part::Bass => Wave::Bell.note(note, 1.2, 0.8).swell(0.012),
                Part::Chord => Wave::Sine.note(note, 0.9, 0.3).swell(0.01),
                Part::Melody => Wave::Bell.note(note, 1.3, 0.45),
            };
            layer.samples(RATE, &mut Dice::new(0))
        });
        let mut at = 2 * step * STEP;
        for &sample in samples.iter() {
            at %= mix.len();
            mix[at] += sample * left;
            mix[at + 1] += sample * right;
            at += 2;
        }
    };
    for (bar, (bass, chord, melody)) in BARS.into_iter().enumerate() {
        for (eighth, note) in melody.into_iter().enumerate() {
            let step = 8 * bar + eighth;
            if let 0 | 3 | 6 = eighth {
                play(Part::Bass, bass, step, [if eighth == 0 { 1.0 } else { 0.65 }; 2]);
            }
            let sides = if eighth % 2 == 0 { [1.0, 0.5] } else { [0.5, 1.0] };
            play(Part::Chord, chord[[0, 1, 2, 1][eighth % 4]], step, sides);
            if note != REST {
                play(Part::Melody, note, step, [0.85, 1.0]);
                play(Part::Melody, note, step + 3, [0.25, 0.08]);
            }
        }
    }
    normalise(&mut mix);
    mix
}
