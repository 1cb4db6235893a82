//! What a whole salvo came to.

use battleship_protocol::{Outcome, Shot, TurnRule};
use battleship_words::say;

use super::Narrator;

impl Narrator<'_> {
    /// Empty unless the last of the game's shots has ended a salvo of several, and the game goes on.
    pub(crate) fn salvo_summary(self, shots: &[Shot]) -> String {
        let Some(salvo @ [.., _, last]) = shots.chunk_by(|a, b| a.by == b.by).next_back() else {
            return String::new();
        };
        let has_passed = self.view.turn == Some(last.by.other());
        if self.view.rules.turn() != TurnRule::Salvo || !has_passed {
            return String::new();
        }
        let key = if self.is_me(last.by) {
            "salvo-yours"
        } else {
            "salvo-theirs"
        };
        let outcome = self.outcome_of(salvo);
        say!(
            self.words,
            key,
            nick = self.name(last.by),
            outcome = outcome
        )
    }

    /// Part of a sentence: the hits and the sinkings among several shots.
    pub(crate) fn outcome_of(self, shots: &[Shot]) -> String {
        let count = |result| shots.iter().filter(|shot| shot.result == result).count();
        say!(
            self.words,
            "salvo-outcome",
            shots = shots.len(),
            hits = shots.len() - count(Outcome::Miss),
            sunk = count(Outcome::Sunk)
        )
    }
}
