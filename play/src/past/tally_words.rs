//! The tally in words.

use std::cmp::Ordering;

use battleship_words::{Words, say};

use super::{
    Conquest, Tally,
    result::Rival,
    tally::{Rivalry, WinsAndLosses},
};
use crate::{
    Captain,
    narrate::{person, rounded_percent, sentences},
};

impl Tally {
    /// The whole tally, a line a fact: the totals, and then each opponent, the latest first.
    pub fn lines(&self, words: &Words) -> Vec<String> {
        if self.overall == WinsAndLosses::default() {
            return vec![say!(words, "tally-empty")];
        }
        let overall = score(self.overall, words);
        let accuracy = rounded_percent(self.hits as f32 / self.shots.max(1) as f32);
        let mut lines = vec![
            say!(words, "tally-overall", score = overall),
            self.streak_text(words),
            say!(words, "tally-accuracy", accuracy = accuracy),
        ];
        if let Some(best) = &self.best {
            let other = name(&best.rival, words);
            lines.push(say!(words, "tally-best", shots = best.shots, other = other));
        }
        for rivalry in self.rivalries.iter().rev() {
            let other = name(&rivalry.rival, words);
            let score = score(rivalry.score, words);
            lines.push(say!(words, "tally-rival", other = other, score = score));
        }
        lines
    }

    /// What the latest game changed. It is told after its room's score: the player's wins there,
    /// and then their opponent's.
    pub fn news(&self, words: &Words, wins_here: [u32; 2]) -> String {
        let Some(latest) = self.rivalries.last() else {
            return String::new();
        };
        let WinsAndLosses { wins, losses } = latest.score;
        // Some of the room's games are not counted yet, so any figure could be wrong.
        if wins < wins_here[0] || losses < wins_here[1] {
            return String::new();
        }
        let mut parts = Vec::new();
        if [wins, losses] != wins_here {
            parts.push(say!(words, "tally-with-other-games"));
        }
        parts.push(lead(latest, words));
        if self.streak.won && self.streak.games > 1 {
            parts.push(self.streak_text(words));
        }
        if let Some(best) = self.best.as_ref().filter(|_| self.best_is_new) {
            parts.push(say!(words, "tally-new-best", shots = best.shots));
        }
        if let Rival::Computer(level) = latest.rival
            && self.streak.won
            && let Some(next) = Conquest::of(Captain::of(level), self).and_then(|it| it.next)
        {
            let (other, level) = (next.name(words), next.named_level().label(words));
            parts.push(say!(words, "captain-next", other = other, level = level));
        }
        sentences(parts)
    }

    fn streak_text(&self, words: &Words) -> String {
        let key = if self.streak.won {
            "tally-streak-won"
        } else {
            "tally-streak-lost"
        };
        say!(words, key, games = self.streak.games)
    }
}

fn lead(rivalry: &Rivalry, words: &Words) -> String {
    let WinsAndLosses { wins, losses } = rivalry.score;
    let key = match wins.cmp(&losses) {
        Ordering::Greater => "tally-ahead",
        Ordering::Equal => "tally-level",
        Ordering::Less => "tally-behind",
    };
    let other = name(&rivalry.rival, words);
    say!(words, key, other = other, wins = wins, losses = losses)
}

fn score(score: WinsAndLosses, words: &Words) -> String {
    say!(
        words,
        "tally-score",
        wins = score.wins,
        losses = score.losses
    )
}

fn name(rival: &Rival, words: &Words) -> String {
    match rival {
        Rival::Person(nick) => person(words, nick),
        Rival::Unknown(_) => say!(words, "tally-unknown-rival"),
        Rival::Computer(level) => {
            let captain = Captain::of(*level);
            let level = captain.named_level().label(words);
            format!("{} ({level})", captain.name(words))
        }
    }
}
