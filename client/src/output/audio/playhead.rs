//! Hands a sound out piece by piece, at a device's own rate and for its own speakers.

use std::sync::Arc;

use battleship_play::sound::RATE;

/// In the sound's frames. This much silence pushes its end through the device's buffer.
const TAIL: usize = RATE as usize / 10;

pub struct Playhead {
    /// Interleaved stereo, at [`RATE`].
    samples: Arc<[i16]>,
    /// How many of the sound's frames pass in one of the device's.
    step: f64,
    channels: usize,
    /// In the sound's frames.
    position: f64,
}

impl Playhead {
    pub fn new(samples: Arc<[i16]>, device_rate: u32, channels: u16) -> Self {
        Self {
            samples,
            step: f64::from(RATE) / f64::from(device_rate),
            channels: usize::from(channels).max(1),
            position: 0.0,
        }
    }

    /// Writes the next interleaved frames, which are silent once the sound is over.
    pub fn fill(&mut self, buffer: &mut [f32]) {
        for frame in buffer.chunks_mut(self.channels) {
            let [left, right] = [0, 1].map(|ear| self.level(ear));
            frame.fill(0.0);
            match frame {
                [front_left, front_right, ..] => (*front_left, *front_right) = (left, right),
                only => only.fill((left + right) / 2.0),
            }
            self.position += self.step;
        }
    }

    /// Whether the stream can be closed without cutting the sound short.
    pub fn has_finished(&self) -> bool {
        self.position as usize >= self.samples.len() / 2 + TAIL
    }

    /// On a straight line between the two nearest samples.
    fn level(&self, ear: usize) -> f32 {
        let sample = |frame: usize| {
            let sample = self.samples.get(2 * frame + ear).copied();
            f32::from(sample.unwrap_or(0)) / -f32::from(i16::MIN)
        };
        let before = sample(self.position as usize);
        let after = sample(self.position as usize + 1);
        before + (after - before) * self.position.fract() as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two frames: half of full scale on the left, and then minus half on the right.
    fn frames(device_rate: u32, channels: u16, count: usize) -> Vec<f32> {
        let samples = [16_384, 0, 0, -16_384].into();
        let mut playhead = Playhead::new(samples, device_rate, channels);
        let mut buffer = vec![1.0; count * usize::from(channels)];
        for piece in buffer.chunks_mut(channels.into()) {
            playhead.fill(piece);
        }
        buffer
    }

    #[test]
    fn a_sound_fits_any_rate_and_any_number_of_speakers() {
        assert_eq!(frames(RATE, 2, 3), [0.5, 0.0, 0.0, -0.5, 0.0, 0.0]);
        assert_eq!(frames(2 * RATE, 2, 3), [0.5, 0.0, 0.25, -0.25, 0.0, -0.5]);
        assert_eq!(frames(RATE, 1, 3), [0.25, -0.25, 0.0]);
        assert_eq!(frames(RATE, 6, 1), [0.5, 0.0, 0.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn a_second_lasts_a_second_and_silence_follows_it() {
        let second = vec![16_384; 2 * RATE as usize];
        let mut playhead = Playhead::new(second.into(), 44_100, 1);
        let mut hundredths = Vec::new();
        while !playhead.has_finished() {
            let mut buffer = [0.0; 441];
            playhead.fill(&mut buffer);
            hundredths.push(buffer[220]);
        }
        assert_eq!(hundredths[..100], [0.5; 100]);
        assert_eq!(hundredths[100..110], [0.0; 10]);
        assert!(hundredths.len() <= 111);
    }
}
