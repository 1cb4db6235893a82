//! The jokes that follow a miss.

use battleship_words::Words;
use rand::{Rng, seq::IteratorRandom};

#[derive(Default)]
pub struct Jester {
    last: Option<String>,
}

impl Jester {
    /// Never the same one twice running.
    pub fn joke(&mut self, words: &Words, rng: &mut impl Rng) -> String {
        let jokes = words.list("jokes").into_iter();
        let fresh = jokes.filter(|joke| Some(joke) != self.last.as_ref());
        self.last = fresh.choose(rng);
        self.last.clone().unwrap_or_default()
    }
}
