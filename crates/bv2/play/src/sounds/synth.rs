//! A sound is a few layers, each one wave with a sweep and an envelope.

use std::f32::consts::TAU;

use bv2_game::Dice;

pub const RATE: u32 = 32_000;
/// What is left of a layer at its end, before that is taken off too.
const TAIL: f32 = 0.01;

#[derive(Debug, Clone, Copy)]
pub enum Wave {
    Sine,
    /// Four harmonics of a sawtooth.
    Brass,
    /// Three harmonics of a square wave.
    Reed,
    /// A struck bar, whose brightness dies before it does.
    Bell,
    /// A struck bar that is out of tune with itself.
    Metal,
    /// Noise below the frequency.
    Rumble,
    /// Noise around the frequency.
    Hiss,
    /// Sparse pops that ring at the frequency.
    Crackle,
}

#[derive(Debug, Clone, Copy)]
pub struct Layer {
    wave: Wave,
    hertz: [f32; 2],
    start: f32,
    seconds: f32,
    attack: f32,
    gain: f32,
}

impl Wave {
    /// Makes a layer that glides from one frequency to another as it dies away.
    pub fn sweep(self, from: f32, to: f32, seconds: f32, gain: f32) -> Layer {
        Layer { wave: self, hertz: [from, to], start: 0.0, seconds, attack: 0.001, gain }
    }

    pub fn tone(self, hertz: f32, seconds: f32, gain: f32) -> Layer {
        self.sweep(hertz, hertz, seconds, gain)
    }

    /// Makes a note, counted in semitones from the A at 440 Hz.
    pub fn note(self, semitones: i8, seconds: f32, gain: f32) -> Layer {
        self.tone(440.0 * libm::exp2f(f32::from(semitones) / 12.0), seconds, gain).swell(0.004)
    }
}

impl Layer {
    pub fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// Makes the layer rise for this long before it starts to die.
    pub fn swell(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub fn samples(&self, rate: u32, dice: &mut Dice) -> Vec<f32> {
        let rate = rate as f32;
        let (length, attack) = (self.seconds * rate, self.attack * rate);
        let glide = libm::powf(self.hertz[1] / self.hertz[0], 1.0 / length);
        let decay = libm::powf(TAIL, 1.0 / (length - attack));
        let (mut step, mut level, mut phase) = (self.hertz[0] / rate, 1.0, 0.0);
        let mut filter = Filter::default();
        let sample = |at: u32| {
            let rise = (at as f32 / attack).min(1.0);
            level *= if rise < 1.0 { 1.0 } else { decay };
            (phase, step) = (phase + f64::from(step), step * glide);
            let partial = |ratio: f64, bend: f32| sine(phase * ratio + f64::from(bend));
            let value = match self.wave {
                Wave::Sine => partial(1.0, 0.0),
                Wave::Brass => {
                    [1.0, 2.0, 3.0, 4.0].map(|n| partial(n, 0.0) / n as f32).iter().sum()
                }
                Wave::Reed => [1.0, 3.0, 5.0].map(|n| partial(n, 0.0) / n as f32).iter().sum(),
                Wave::Bell => partial(1.0, 0.2 * level * partial(2.0, 0.0)),
                Wave::Metal => partial(1.0, 0.3 * level * partial(1.41, 0.0)),
                Wave::Rumble => filter.pass(dice.between(-1.0, 1.0), step, 1.2).0,
                Wave::Hiss => filter.pass(dice.between(-1.0, 1.0), step, 0.8).1,
                Wave::Crackle => {
                    let pop = if dice.below(500) == 0 { dice.between(-2.5, 2.5) } else { 0.0 };
                    filter.pass(pop, step, 0.35).1
                }
            };
            value * self.gain * rise * (level - TAIL).max(0.0)
        };
        (0..length as u32).map(sample).collect()
    }
}

/// Returns the sine of a phase in turns, to within a thousandth.
fn sine(turns: f64) -> f32 {
    // Whole turns are added so that a bend cannot make it negative.
    let turns = turns + 4.0;
    let x = 1.0 - 2.0 * (turns - f64::from(turns as u32)) as f32;
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A state-variable filter, in the trapezoidal form that is stable however it is swept.
#[derive(Debug, Default)]
struct Filter {
    state: [f32; 2],
}

impl Filter {
    /// Filters a value, and returns the low band and the middle one. They are about as loud at any
    /// `cutoff`, which is in turns a sample.
    fn pass(&mut self, input: f32, cutoff: f32, damping: f32) -> (f32, f32) {
        let gain = cutoff * TAU / 2.0;
        let band =
            (self.state[0] + gain * (input - self.state[1])) / (1.0 + gain * (gain + damping));
        let low = self.state[1] + gain * band;
        self.state = [2.0 * band - self.state[0], 2.0 * low - self.state[1]];
        let boost = 1.0 / gain.sqrt();
        (low * boost, band * boost)
    }
}

/// Sums the layers, with a peak of 1 and silent ends. More `drive` is denser and dirtier.
pub fn render(layers: &[Layer], drive: f32) -> Vec<f32> {
    let (mut sum, mut dice) = (Vec::new(), Dice::new(layers.len() as u64));
    for layer in layers {
        let (start, samples) =
            ((layer.start * RATE as f32) as usize, layer.samples(RATE, &mut dice));
        sum.resize(sum.len().max(start + samples.len()), 0.0);
        sum[start..].iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
    }
    normalise(&mut sum);

    let (length, mut offset) = (sum.len(), 0.0);
    for (at, value) in sum.iter_mut().enumerate() {
        let driven = *value / (1.0 + drive * value.abs());
        // Takes out what is below 25 Hz, which would cost headroom and not be heard.
        offset += (driven - offset) * (TAU * 25.0 / RATE as f32);
        *value = (driven - offset) * ((length - 1 - at) as f32 / 160.0).min(1.0);
    }
    normalise(&mut sum);
    sum
}

pub fn peak(values: &[f32]) -> f32 {
    values.iter().fold(0.0, |peak, value| value.abs().max(peak))
}

pub fn normalise(values: &mut [f32]) {
    let peak = peak(values).max(f32::EPSILON);
    values.iter_mut().for_each(|value| *value /= peak);
}
