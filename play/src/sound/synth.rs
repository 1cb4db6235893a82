//! The parts that sounds are built from.

use std::f32::consts::{PI, TAU};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Samples a second.
pub const RATE: u32 = 32_000;
const TICK: f32 = 1.0 / RATE as f32;

/// A mono sound, built up in layers.
pub struct Track(Vec<f32>);

impl Track {
    pub fn new(seconds: f32) -> Self {
        Self(vec![0.0; (seconds / TICK) as usize])
    }

    /// Adds a layer, given by the time since its start. Both its ends are faded, so it cannot click.
    pub fn layer(&mut self, start: f32, seconds: f32, mut voice: impl FnMut(f32) -> f32) {
        let seconds = seconds.min(self.0.len() as f32 * TICK - start);
        let samples = self
            .0
            .iter_mut()
            .skip((start / TICK) as usize)
            .take((seconds / TICK) as usize);
        for (index, sample) in samples.enumerate() {
            let t = index as f32 * TICK;
            let fade_in = (t / 0.002).min(1.0);
            let fade_out = ((seconds - t) / 0.03).min(1.0);
            *sample += voice(t) * fade_in * fade_out;
        }
    }

    /// A struck note: its overtones die away sooner than it does.
    pub fn chime(&mut self, start: f32, pitch: f32, ring: f32, overtones: &[(f32, f32)]) {
        self.layer(start, ring * 5.0, |t| {
            let partial = |&(ratio, level): &(f32, f32)| {
                level * (TAU * pitch * ratio * t).sin() * decay(t, ring / ratio.sqrt())
            };
            partial(&(1.0, 1.0)) + overtones.iter().map(partial).sum::<f32>()
        });
    }

    /// A bubble rings at a pitch that rises as it nears the surface.
    pub fn bubble(&mut self, start: f32, pitch: f32, level: f32) {
        let life = 12.0 / pitch;
        let mut tone = Oscillator::default();
        self.layer(start, life * 4.0, |t| {
            level * tone.next(pitch * (1.0 + 0.35 * t / life)) * decay(t, life)
        });
    }

    /// Takes the edge off, as distance and a hull do.
    pub fn muffle(&mut self, above: f32) {
        let mut filter = Filter::default();
        for sample in &mut self.0 {
            *sample = filter.run(*sample, above, 0.7).low;
        }
    }

    /// The samples, with the loudest at `peak` and the last at rest.
    pub fn finish(mut self, peak: f32) -> Vec<f32> {
        let levels = self.0.iter().map(|sample| sample.abs());
        let scale = peak / levels.fold(f32::EPSILON, f32::max);
        let length = self.0.len();
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample *= scale * ((length - 1 - index) as f32 * TICK / 0.02).min(1.0);
        }
        self.0
    }
}

/// Falls from 1, by a factor of e each `time`.
pub fn decay(t: f32, time: f32) -> f32 {
    (-t / time).exp()
}

/// Rises from 0 to 1 and falls back, over `time`.
pub fn swell(t: f32, time: f32) -> f32 {
    (PI * (t / time).min(1.0)).sin().powi(2)
}

/// A sine whose pitch may glide.
#[derive(Default)]
pub struct Oscillator {
    phase: f32,
}

impl Oscillator {
    pub fn next(&mut self, pitch: f32) -> f32 {
        self.phase = (self.phase + pitch * TICK).fract();
        (TAU * self.phase).sin()
    }
}

/// Seeded, so that each sound is the same every time.
pub struct Noise(Xoshiro256PlusPlus);

impl Noise {
    pub fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(1912))
    }

    /// From -1 to 1.
    pub fn next(&mut self) -> f32 {
        self.0.random::<f32>() * 2.0 - 1.0
    }
}

/// A state-variable filter, in the form that stays stable while its frequency sweeps.
#[derive(Default)]
pub struct Filter {
    state: (f32, f32),
}

pub struct Bands {
    pub low: f32,
    pub band: f32,
}

impl Filter {
    pub fn run(&mut self, input: f32, frequency: f32, resonance: f32) -> Bands {
        let gain = (PI * frequency * TICK).tan();
        let band = (self.state.0 + gain * (input - self.state.1))
            / (1.0 + gain * (gain + 1.0 / resonance));
        let low = self.state.1 + gain * band;
        self.state = (2.0 * band - self.state.0, 2.0 * low - self.state.1);
        Bands { low, band }
    }
}
