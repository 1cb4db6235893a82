//! Luck: the hits that some shots made, beside those that they would make on average.

use std::cmp::Ordering;

/// However few the shots, a smaller difference than this is not worth the name.
const LEAST_LUCK: f32 = 2.0;

#[derive(Default)]
pub struct ExpectedHits {
    pub mean: f32,
    variance: f32,
}

impl ExpectedHits {
    /// From the chance that each shot had.
    pub fn of(chances: impl IntoIterator<Item = f32>) -> Self {
        let mut expected = Self::default();
        for chance in chances {
            expected.mean += chance;
            expected.variance += chance * (1.0 - chance);
        }
        expected
    }

    /// Greater is good luck. Within a standard deviation, as two games in three are, it is equal.
    pub fn luck_of(&self, hits: u32) -> Ordering {
        let surplus = hits as f32 - self.mean;
        if surplus.abs() < self.variance.sqrt().max(LEAST_LUCK) {
            return Ordering::Equal;
        }
        surplus.total_cmp(&0.0)
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering::{Equal, Greater, Less};

    use super::*;

    #[test]
    fn luck_must_stand_out_from_the_usual_spread() {
        let six = ExpectedHits::of([0.2; 30]);
        let verdicts = [3, 5, 7, 8, 9].map(|hits| six.luck_of(hits));
        assert_eq!(verdicts, [Less, Equal, Equal, Equal, Greater]);
    }
}
