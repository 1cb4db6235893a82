//! The game's sounds.

use std::f32::consts::FRAC_PI_4;

use super::synth::{Filter, Noise, Tone, Track, decay, swell};
use crate::app::Sound;

const GLASS: &[(f32, f32)] = &[(2.0, 0.25), (3.0, 0.08)];
const BELL: &[(f32, f32)] = &[(2.0, 0.6), (2.4, 0.5), (3.0, 0.3), (4.5, 0.2)];
const BRASS: &[(f32, f32)] = &[(2.0, 0.6), (3.0, 0.45), (4.0, 0.25), (5.0, 0.12)];
const WOOD: &[(f32, f32)] = &[(2.7, 0.5), (5.2, 0.2)];

/// How far a column can move a sound to one side. All the way would be unpleasant in headphones.
const WIDEST_PAN: f32 = 0.8;

/// Incoming fire opens with a falling whistle, and is heard as if through the hull.
pub fn render(sound: Sound, incoming: bool) -> Vec<f32> {
    let (mut track, peak) = match sound {
        Sound::Miss => (torpedo(), 0.6),
        Sound::Hit => (gunshot(), 0.9),
        Sound::Sunk => (gurgle(), 0.8),
        Sound::Turn => (tune(&[784.0, 1175.0], 0.09, 0.07, GLASS), 0.3),
        Sound::Edge => (tune(&[330.0], 0.0, 0.02, WOOD), 0.4),
        Sound::Refusal => (tune(&[196.0, 147.0], 0.11, 0.04, BRASS), 0.4),
        Sound::Arrival => (tune(&[880.0, 880.0], 0.24, 0.18, BELL), 0.4),
        Sound::Victory => (
            tune(
                &[392.0, 523.3, 659.3, 784.0, 659.3, 784.0, 1046.5],
                0.13,
                0.2,
                BRASS,
            ),
            0.55,
        ),
        Sound::Defeat => (tune(&[311.1, 293.7, 277.2, 196.0], 0.3, 0.22, GLASS), 0.45),
    };
    if incoming {
        track.muffle(1100.0);
        let mut whistle = Tone::default();
        track.layer(0.0, 0.3, |t| {
            0.22 * whistle.next(2300.0 - 4000.0 * t) * (1.0 - t / 0.3)
        });
    }
    track.finish(peak)
}

/// Interleaved stereo, with the same power wherever it is placed.
pub fn place(mono: &[f32], pan: f32, volume: u16) -> Vec<i16> {
    let (right, left) = ((pan.clamp(-1.0, 1.0) * WIDEST_PAN + 1.0) * FRAC_PI_4).sin_cos();
    // Squared, so that equal steps of the setting sound about equal.
    let level = (f32::from(volume) / 100.0).powi(2) * f32::from(i16::MAX);
    let mut stereo = Vec::with_capacity(2 * mono.len());
    for sample in mono {
        stereo.push((sample * level * left) as i16);
        stereo.push((sample * level * right) as i16);
    }
    stereo
}

fn tune(pitches: &[f32], apart: f32, ring: f32, overtones: &[(f32, f32)]) -> Track {
    let mut track = Track::new(apart * (pitches.len() - 1) as f32 + ring * 5.0);
    pitches
        .iter()
        .enumerate()
        .for_each(|(index, &pitch)| track.chime(index as f32 * apart, pitch, ring, overtones));
    track
}

/// It rushes past, dropping in pitch as it goes by, then splashes and sinks.
fn torpedo() -> Track {
    let (mut track, mut noise) = (Track::new(1.05), Noise::new());
    let passing = |t: f32| 1.0 - 0.35 * ((t - 0.25) * 9.0).tanh();
    let (mut wake, mut screw, mut beat) = (Filter::default(), Tone::default(), Tone::default());
    track.layer(0.0, 0.6, |t| {
        let whirr = screw.next(210.0 * passing(t)) * (0.6 + 0.4 * beat.next(34.0));
        (0.2 + 0.8 * swell(t + 0.05, 0.65))
            * (1.0 - (t / 0.6).powi(4))
            * (0.7 * wake.run(noise.next(), 1700.0 * passing(t), 2.0).band + 0.15 * whirr)
    });
    let mut spray = Filter::default();
    track.layer(0.55, 0.45, |t| {
        0.9 * spray
            .run(noise.next(), 1200.0 + 3800.0 * decay(t, 0.1), 0.8)
            .band
            * decay(t, 0.11)
    });
    for (start, pitch, level) in [
        (0.56, 260.0, 0.6),
        (0.72, 520.0, 0.22),
        (0.81, 700.0, 0.14),
        (0.9, 900.0, 0.08),
    ] {
        track.bubble(start, pitch, level);
    }
    track
}

/// A crack, the blast, a thump in the chest, and an echo off the water.
fn gunshot() -> Track {
    let (mut track, mut noise) = (Track::new(0.7), Noise::new());
    for (start, level, brightness) in [(0.0, 1.0, 7000.0), (0.17, 0.14, 1500.0)] {
        let (mut blast, mut thump) = (Filter::default(), Tone::default());
        track.layer(start, 0.7, |t| {
            let roar = blast
                .run(noise.next(), 300.0 + brightness * decay(t, 0.05), 0.8)
                .low
                * decay(t, 0.1);
            level
                * (2.0 * roar + 0.7 * thump.next(55.0 + 120.0 * decay(t, 0.03)) * decay(t, 0.08))
                    .tanh()
        });
    }
    track
}

/// Water pours in with great gulps that get deeper, among small bubbles, over the hull's groan.
fn gurgle() -> Track {
    let (mut track, mut noise) = (Track::new(1.6), Noise::new());
    let (mut flood, mut groan) = (Filter::default(), Tone::default());
    track.layer(0.0, 1.6, |t| {
        let rumble = flood.run(noise.next(), 380.0 - 150.0 * t, 1.5).low;
        (0.9 * rumble + 0.1 * groan.next(110.0 - 35.0 * t)) * swell(t + 0.3, 1.9)
    });
    for gulp in 0..11 {
        let start = gulp as f32 * 0.125 + 0.02 * noise.next().abs();
        track.bubble(
            start,
            400.0 - 170.0 * start + 40.0 * noise.next(),
            0.8 - 0.3 * start,
        );
    }
    for _ in 0..40 {
        let start = 1.4 * noise.next().abs();
        track.bubble(start, 750.0 + 350.0 * noise.next(), 0.2 - 0.1 * start);
    }
    track
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::{EVERY_SOUND, synth::RATE};

    #[test]
    fn every_sound_starts_at_once_from_rest_and_ends_at_rest_without_clipping() {
        for (sound, incoming) in EVERY_SOUND {
            let samples = render(sound, incoming);
            let loudest = |samples: &[f32]| {
                samples
                    .iter()
                    .fold(0.0f32, |loudest, sample| loudest.max(sample.abs()))
            };
            assert!(
                samples.iter().all(|sample| sample.is_finite()) && loudest(&samples) < 0.95,
                "{sound:?}"
            );
            assert!(
                loudest(&samples[..2]) < 0.02 && loudest(&samples[samples.len() - 8..]) < 0.002,
                "{sound:?} clicks"
            );
            assert!(
                loudest(&samples[..RATE as usize / 50]) > 0.05,
                "{sound:?} is not heard within 20 ms"
            );
            assert!(
                (samples.iter().sum::<f32>() / samples.len() as f32).abs() < 0.01,
                "{sound:?} is off centre"
            );
        }
    }

    #[test]
    fn incoming_fire_sounds_unlike_ones_own() {
        for sound in [Sound::Miss, Sound::Hit, Sound::Sunk] {
            let [ours, theirs] = [false, true].map(|incoming| render(sound, incoming));
            let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
            let likeness = dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt();
            assert!(likeness < 0.9, "{sound:?}: {likeness}");
        }
    }

    #[test]
    fn pan_and_volume_set_each_ear() {
        let ears = |pan, volume| place(&[0.5], pan, volume);
        assert!(
            ears(-1.0, 100)[0] > 5 * ears(-1.0, 100)[1]
                && ears(1.0, 100)[1] > 5 * ears(1.0, 100)[0]
        );
        assert!(ears(0.0, 50)[0] < ears(0.0, 100)[0] / 3);
        assert_eq!(ears(0.3, 0), [0, 0]);
    }
}
