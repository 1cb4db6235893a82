//! Which sound to play and where, and its samples. Playing them is the front end's job.

mod recipes;
mod synth;
#[cfg(test)]
mod tests;

use std::{f32::consts::FRAC_PI_4, time::Duration};

use battleship_protocol::Cell;

pub use self::{recipes::render, synth::RATE};

/// How far a column can move a sound to one side. All the way would be unpleasant in headphones.
const WIDEST_PAN: f32 = 0.8;

/// With whether it is incoming, in about the order that a game needs them.
pub const EVERY_SOUND: [(Sound, bool); 12] = [
    (Sound::Edge, false),
    (Sound::Turn, false),
    (Sound::Refusal, false),
    (Sound::Miss, false),
    (Sound::Hit, false),
    (Sound::Miss, true),
    (Sound::Hit, true),
    (Sound::Arrival, false),
    (Sound::Sunk, false),
    (Sound::Sunk, true),
    (Sound::Victory, false),
    (Sound::Defeat, false),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sound {
    Miss,
    Hit,
    Sunk,
    Turn,
    Edge,
    Refusal,
    Arrival,
    Victory,
    Defeat,
}

/// A sound, and how to play it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// From -1, left, to 1, right.
    pub pan: f32,
    /// The shot is the opponent's.
    pub incoming: bool,
    /// How long to wait, so as not to cover another sound.
    pub after: Duration,
}

impl Cue {
    /// A sound that comes from a cell's column, on a grid of this size.
    pub fn at(sound: Sound, cell: Cell, size: u8) -> Self {
        let pan = f32::from(cell.col()) / f32::from(size - 1) * 2.0 - 1.0;
        Self {
            pan,
            ..sound.into()
        }
    }

    /// Where to place it between the ears, for a player that pans with equal power.
    pub fn stereo_position(self) -> f32 {
        narrowed(self.pan)
    }
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self {
            sound,
            pan: 0.0,
            incoming: false,
            after: Duration::ZERO,
        }
    }
}

fn narrowed(pan: f32) -> f32 {
    pan.clamp(-1.0, 1.0) * WIDEST_PAN
}

/// Interleaved stereo, with the same power wherever it is placed. The volume is from 0 to 100.
pub fn place(mono: &[f32], pan: f32, volume: u16) -> Vec<i16> {
    let (right, left) = ((narrowed(pan) + 1.0) * FRAC_PI_4).sin_cos();
    // Squared, so that equal steps of the setting sound about equal.
    let level = (f32::from(volume) / 100.0).powi(2) * f32::from(i16::MAX);
    let mut stereo = Vec::with_capacity(2 * mono.len());
    for sample in mono {
        stereo.push((sample * level * left) as i16);
        stereo.push((sample * level * right) as i16);
    }
    stereo
}
