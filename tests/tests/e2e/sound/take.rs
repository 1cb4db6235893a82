//! A stretch of a recording, and what can be measured in it.

/// Frames a second.
pub const RATE: usize = 32_000;

pub struct Take(pub Vec<[f32; 2]>);

impl Take {
    /// From 16-bit stereo.
    pub fn decode(bytes: &[u8]) -> Self {
        let sample = |bytes: &[u8]| f32::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 32768.0;
        let frame = |bytes: &[u8]| [sample(&bytes[..2]), sample(&bytes[2..])];
        Self(bytes.chunks_exact(4).map(frame).collect())
    }

    pub fn peak(&self) -> f32 {
        self.0
            .iter()
            .flatten()
            .fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    pub fn onset(&self) -> usize {
        self.0
            .iter()
            .position(is_audible)
            .expect("it is not silent")
    }

    /// From the first sound to the last.
    pub fn seconds(&self) -> f32 {
        let end = self.0.iter().rposition(is_audible).unwrap_or_default();
        (end - self.onset()) as f32 / RATE as f32
    }

    /// In the left ear, and in the right.
    pub fn energy(&self) -> [f32; 2] {
        [0, 1].map(|ear| self.0.iter().map(|frame| frame[ear].powi(2)).sum())
    }

    /// The share of the power that is in the right ear.
    pub fn rightness(&self) -> f32 {
        let [left, right] = self.energy();
        right / (left + right)
    }

    /// The loudness of the lows and the highs in each tenth of a second, as a vector of length 1.
    fn shape(&self) -> Vec<f32> {
        let mono: Vec<f32> = self.0[self.onset()..]
            .iter()
            .map(|frame| frame[0] + frame[1])
            .collect();
        let bands = |slice: &[f32]| {
            let power = |sign: f32| {
                slice
                    .windows(2)
                    .map(|pair| (pair[1] + sign * pair[0]).powi(2))
                    .sum::<f32>()
                    .sqrt()
            };
            [power(1.0), 8.0 * power(-1.0)]
        };
        let shape: Vec<f32> = mono.chunks(RATE / 10).take(15).flat_map(bands).collect();
        let length = shape.iter().map(|level| level * level).sum::<f32>().sqrt();
        shape.into_iter().map(|level| level / length).collect()
    }

    pub fn likeness(&self, other: &Self) -> f32 {
        self.shape()
            .iter()
            .zip(other.shape())
            .map(|(a, b)| a * b)
            .sum()
    }
}

fn is_audible(frame: &[f32; 2]) -> bool {
    frame[0].abs() + frame[1].abs() > 0.004
}
