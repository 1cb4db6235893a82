//! How each sound is made.

use super::{
    Sound,
    synth::{Filter, Noise, Oscillator, Track, decay, swell},
};

/// Each overtone's pitch and level, as multiples of the note's own.
type Timbre = &'static [(f32, f32)];

const GLASS: Timbre = &[(2.0, 0.25), (3.0, 0.08)];
const BELL: Timbre = &[(2.0, 0.6), (2.4, 0.5), (3.0, 0.3), (4.5, 0.2)];
const BRASS: Timbre = &[(2.0, 0.6), (3.0, 0.45), (4.0, 0.25), (5.0, 0.12)];
const WOOD: Timbre = &[(2.7, 0.5), (5.2, 0.2)];

const FANFARE: &[f32] = &[392.0, 523.3, 659.3, 784.0, 659.3, 784.0, 1046.5];
const LAMENT: &[f32] = &[311.1, 293.7, 277.2, 196.0];

/// Mono samples from -1 to 1, always the same ones. It takes some milliseconds.
///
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
        Sound::Victory => (tune(FANFARE, 0.13, 0.2, BRASS), 0.55),
        Sound::Defeat => (tune(LAMENT, 0.3, 0.22, GLASS), 0.45),
    };
    if incoming {
        track.muffle(1100.0);
        let mut whistle = Oscillator::default();
        track.layer(0.0, 0.3, |t| {
            0.22 * whistle.next(2300.0 - 4000.0 * t) * (1.0 - t / 0.3)
        });
    }
    track.finish(peak)
}

/// Notes that are struck `apart` seconds from each other, and each `ring` for about that long.
fn tune(pitches: &[f32], apart: f32, ring: f32, timbre: Timbre) -> Track {
    let last_note_at = apart * (pitches.len() - 1) as f32;
    let mut track = Track::new(last_note_at + ring * 5.0);
    for (index, &pitch) in pitches.iter().enumerate() {
        track.chime(index as f32 * apart, pitch, ring, timbre);
    }
    track
}

/// It rushes past, dropping in pitch as it goes by, then splashes and sinks.
fn torpedo() -> Track {
    let mut track = Track::new(1.05);
    let mut noise = Noise::new();

    let mut wake = Filter::default();
    let mut screw = Oscillator::default();
    let mut beat = Oscillator::default();
    track.layer(0.0, 0.6, |t| {
        let doppler = 1.0 - 0.35 * ((t - 0.25) * 9.0).tanh();
        let whirr = screw.next(210.0 * doppler) * (0.6 + 0.4 * beat.next(34.0));
        let rush = wake.run(noise.next(), 1700.0 * doppler, 2.0).band;
        let nearness = (0.2 + 0.8 * swell(t + 0.05, 0.65)) * (1.0 - (t / 0.6).powi(4));
        nearness * (0.7 * rush + 0.15 * whirr)
    });

    let mut spray = Filter::default();
    track.layer(0.55, 0.45, |t| {
        let brightness = 1200.0 + 3800.0 * decay(t, 0.1);
        0.9 * spray.run(noise.next(), brightness, 0.8).band * decay(t, 0.11)
    });
    track.bubble(0.56, 260.0, 0.6);
    track.bubble(0.72, 520.0, 0.22);
    track.bubble(0.81, 700.0, 0.14);
    track.bubble(0.9, 900.0, 0.08);
    track
}

/// A crack, the blast, a thump in the chest, and an echo off the water.
fn gunshot() -> Track {
    let mut track = Track::new(0.7);
    let mut noise = Noise::new();
    for (start, level, brightness) in [(0.0, 1.0, 7000.0), (0.17, 0.14, 1500.0)] {
        let mut blast = Filter::default();
        let mut chest = Oscillator::default();
        track.layer(start, 0.7, |t| {
            let cutoff = 300.0 + brightness * decay(t, 0.05);
            let roar = blast.run(noise.next(), cutoff, 0.8).low * decay(t, 0.1);
            let thump = chest.next(55.0 + 120.0 * decay(t, 0.03)) * decay(t, 0.08);
            level * (2.0 * roar + 0.7 * thump).tanh()
        });
    }
    track
}

/// Water pours in with great gulps that get deeper, among small bubbles, over the hull's groan.
fn gurgle() -> Track {
    let mut track = Track::new(1.6);
    let mut noise = Noise::new();

    let mut flood = Filter::default();
    let mut hull = Oscillator::default();
    track.layer(0.0, 1.6, |t| {
        let rumble = flood.run(noise.next(), 380.0 - 150.0 * t, 1.5).low;
        let groan = hull.next(110.0 - 35.0 * t);
        (0.9 * rumble + 0.1 * groan) * swell(t + 0.3, 1.9)
    });
    for gulp in 0..11 {
        let start = gulp as f32 * 0.125 + 0.02 * noise.next().abs();
        let pitch = 400.0 - 170.0 * start + 40.0 * noise.next();
        track.bubble(start, pitch, 0.8 - 0.3 * start);
    }
    for _ in 0..40 {
        let start = 1.4 * noise.next().abs();
        let pitch = 750.0 + 350.0 * noise.next();
        track.bubble(start, pitch, 0.2 - 0.1 * start);
    }
    track
}
