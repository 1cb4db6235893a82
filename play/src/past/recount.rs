//! Adding games to a tally that is kept without its records, as a browser's is.

use battleship_words::{Words, say};
use serde::Deserialize;
use serde_json::Value;

use super::{GameResult, Tally};

/// So many of the latest games stay out of the stored sum. One that ended before them, and is heard
/// of later, can then still be counted in its place.
const KEPT_APART: usize = 10;

/// With this many of the longest nicks, two sums still fit in a message from a page.
const RIVALS_KEPT: usize = 60;

/// Something that is not in the sum yet.
#[derive(Deserialize)]
#[serde(untagged)]
enum Uncounted {
    Game(GameResult),
    /// Games of which only their sum was kept.
    Sum {
        id: String,
        sum: Tally,
    },
}

pub struct Recount {
    /// Every game that could be read.
    pub whole: Tally,
    /// What to store. `None` if the stored sum cannot be read, and so must be left as it is.
    pub sum: Option<Tally>,
    /// The ids of the results that `sum` now holds.
    pub added: Vec<String>,
    /// The indices of the results that cannot be read, and must be kept.
    pub unreadable: Vec<usize>,
}

impl Recount {
    /// The stored `sum` is null at first. The `results` are not in it, and come oldest first.
    pub fn of(sum: Value, results: Vec<Value>) -> Self {
        let stored = serde_json::from_value::<Option<Tally>>(sum);
        let mut sum = stored.ok().map(Option::unwrap_or_default);
        let mut readable: Vec<GameResult> = Vec::new();
        let mut unreadable = Vec::new();
        let mut added = Vec::new();
        for (index, result) in results.into_iter().enumerate() {
            match (serde_json::from_value(result), &mut sum) {
                (Ok(Uncounted::Game(result)), _) => readable.push(result),
                (Ok(Uncounted::Sum { id, sum: other }), Some(sum)) => {
                    sum.absorb(other);
                    added.push(id);
                }
                _ => unreadable.push(index),
            }
        }

        let mut whole = sum.clone().unwrap_or_default();
        for result in &readable {
            whole.add(result);
        }
        if let Some(sum) = &mut sum {
            readable.truncate(readable.len().saturating_sub(KEPT_APART));
            for result in readable {
                sum.add(&result);
                added.push(result.id);
            }
            sum.keep_latest_rivals(RIVALS_KEPT);
        }
        Self {
            whole,
            sum,
            added,
            unreadable,
        }
    }

    /// The tally's lines, after a warning if it lacks what is stored.
    pub fn lines(&self, words: &Words) -> Vec<String> {
        let mut lines = self.whole.lines(words);
        if self.sum.is_none() || !self.unreadable.is_empty() {
            lines.insert(0, say!(words, "tally-unreadable"));
        }
        lines
    }
}
