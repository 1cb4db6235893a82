//! A game's rules, one by one.

use std::time::Duration;

use battleship_protocol::{Rules, TurnRule};
use battleship_words::{Words, say};

use super::{duration, fleet_lengths};

/// A rule that a look at the grid would not show.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    Touching(bool),
    Turn(TurnRule),
    Clock(Duration),
}

impl Rule {
    pub fn all_in(rules: &Rules) -> impl Iterator<Item = Self> {
        let always = [Self::Touching(rules.touching()), Self::Turn(rules.turn())];
        always.into_iter().chain(rules.clock().map(Self::Clock))
    }

    pub fn text(self, words: &Words) -> String {
        match self {
            Self::Touching(true) => say!(words, "rules-touching"),
            Self::Touching(false) => say!(words, "rules-apart"),
            Self::Turn(TurnRule::Alternate) => say!(words, "rules-alternate"),
            Self::Turn(TurnRule::Salvo) => say!(words, "rules-salvo"),
            Self::Turn(_) => say!(words, "rules-again-after-hit"),
            Self::Clock(time) => say!(words, "rules-time-limit", time = duration(words, time)),
        }
    }
}

/// One sentence for each rule, with the grid and the fleet first.
pub(super) fn in_sentences(rules: &Rules, words: &Words) -> Vec<String> {
    let mut lines = vec![
        say!(words, "rules-grid", size = rules.size()),
        say!(words, "rules-fleet", fleet = fleet_lengths(rules.fleet())),
    ];
    lines.extend(Rule::all_in(rules).map(|rule| rule.text(words)));
    lines
}
