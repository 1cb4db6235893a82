//! What a whole salvo came to.

use battleship_protocol::{Outcome, Seat, Shot, TurnRule};
use battleship_words::say;

use super::Narrator;

impl Narrator<'_> {
    /// Empty unless the last of the game's shots has ended a salvo of several, and the game goes on.
    pub(crate) fn salvo_summary(self, shots: &[Shot]) -> String {
        if self.view.rules.turn() != TurnRule::Salvo {
            return String::new();
        }
        let Some(salvo @ [.., _, last]) = shots.chunk_by(|a, b| a.by == b.by).next_back() else {
            return String::new();
        };
        let has_passed = self.view.turn == Some(last.by.other());
        if !has_passed {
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

    /// What one player's shots among these came to. Empty if there are none.
    pub(crate) fn volley(self, shooter: Seat, shots: &[Shot]) -> String {
        let own: Vec<&Shot> = shots.iter().filter(|shot| shot.by == shooter).collect();
        if own.is_empty() {
            return String::new();
        }
        let hits = own.iter().filter(|shot| shot.result != Outcome::Miss);
        let sinkings = own.iter().filter(|shot| shot.result == Outcome::Sunk);
        say!(
            self.words,
            "missed-shots",
            nick = self.name(shooter),
            shots = own.len(),
            hits = hits.count(),
            sunk = sinkings.count()
        )
    }
}
