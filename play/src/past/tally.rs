//! A player's results across games. The browser stores it, so every released form must stay readable.

use std::collections::HashSet;

use battleship_protocol::Level;
use serde::{Deserialize, Serialize};

use super::result::{GameResult, Rival};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct WinsAndLosses {
    pub wins: u32,
    pub losses: u32,
}

impl WinsAndLosses {
    fn count(&mut self, won: bool) {
        let counter = if won {
            &mut self.wins
        } else {
            &mut self.losses
        };
        *counter = counter.saturating_add(1);
    }

    fn add(&mut self, other: Self) {
        self.wins = self.wins.saturating_add(other.wins);
        self.losses = self.losses.saturating_add(other.losses);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Rivalry {
    pub rival: Rival,
    pub score: WinsAndLosses,
    /// Against a captain: the fewest shots that sank their fleet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best: Option<u16>,
}

impl Rivalry {
    fn note_sinking(&mut self, shots: Option<u16>) {
        if matches!(self.rival, Rival::Computer(_)) {
            self.best = [self.best, shots].into_iter().flatten().min();
        }
    }
}

/// The latest games that all ended the same way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Streak {
    pub won: bool,
    pub games: u32,
}

/// The whole fleet sunk with the fewest shots. A resignation would be too easy a record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct BestWin {
    pub shots: u16,
    pub rival: Rival,
}

/// A stored one may come back from anywhere, so no number in it is trusted.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub(super) overall: WinsAndLosses,
    /// The latest opponent is last.
    pub(super) rivalries: Vec<Rivalry>,
    pub(super) streak: Streak,
    pub(super) shots: u32,
    pub(super) hits: u32,
    pub(super) best: Option<BestWin>,
    /// The latest game beat an earlier best.
    pub(super) best_is_new: bool,
    /// The id of the latest game, if it was added since the tally was read.
    #[serde(skip)]
    latest: Option<String>,
    /// Whatever a later version stored.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Tally {
    /// Counts each game once, in the order in which they ended.
    pub fn of<'a>(results: impl IntoIterator<Item = &'a GameResult>) -> Self {
        let mut results: Vec<&GameResult> = results.into_iter().collect();
        results.sort_by_key(|result| (result.finished_at, &result.id));
        let mut counted = HashSet::new();
        let mut tally = Self::default();
        for result in results {
            if counted.insert(&result.id) {
                tally.add(result);
            }
        }
        tally
    }

    /// Counts one more game, which the caller knows has not been counted.
    pub fn add(&mut self, result: &GameResult) {
        self.overall.count(result.won);
        self.shots = self.shots.saturating_add(result.shots.into());
        self.hits = self.hits.saturating_add(result.hits.into());
        self.keep_best_with_its_rival();
        let rivalry = self.rivalry_with(&result.rival);
        rivalry.score.count(result.won);
        rivalry.note_sinking((result.won && result.fought_out).then_some(result.shots));
        self.add_to_streak(result.won);
        self.note_if_best(result);
        self.latest = Some(result.id.clone());
    }

    /// Counts all the games of another, as if they came after this one's.
    pub(super) fn absorb(&mut self, mut other: Self) {
        self.keep_best_with_its_rival();
        other.keep_best_with_its_rival();
        self.overall.add(other.overall);
        self.shots = self.shots.saturating_add(other.shots);
        self.hits = self.hits.saturating_add(other.hits);
        for theirs in other.rivalries {
            let rivalry = self.rivalry_with(&theirs.rival);
            rivalry.score.add(theirs.score);
            rivalry.note_sinking(theirs.best);
        }
        self.streak = other.streak;
        let bests = [self.best.take(), other.best].into_iter().flatten();
        self.best = bests.min_by_key(|best| best.shots);
        self.best_is_new = false;
        self.unknown.extend(other.unknown);
    }

    /// Takes the score of a win that is counted already. A sum from release 21f7517 lacks most of them.
    pub fn note_sinking(&mut self, level: Level, shots: u16) {
        let is_theirs = |known: &&mut Rivalry| known.rival == Rival::Computer(level);
        if let Some(rivalry) = self.rivalries.iter_mut().find(is_theirs) {
            rivalry.note_sinking(Some(shots));
        }
    }

    /// Whether this is the latest game in it, of which [`Tally::news`] tells.
    pub fn ends_with(&self, result: &GameResult) -> bool {
        self.latest.as_ref() == Some(&result.id)
    }

    /// Forgets the scores against the people met longest ago, to keep only so many. The totals stay.
    pub fn keep_latest_rivals(&mut self, count: usize) {
        let is_a_person = |known: &Rivalry| matches!(known.rival, Rival::Person(_));
        while self.rivalries.len() > count
            && let Some(oldest) = self.rivalries.iter().position(is_a_person)
        {
            self.rivalries.remove(oldest);
        }
    }

    /// It makes them the latest opponent.
    fn rivalry_with(&mut self, rival: &Rival) -> &mut Rivalry {
        let is_theirs = |known: &Rivalry| known.rival.is_same(rival);
        let known = self.rivalries.iter().rposition(is_theirs);
        let known = known.map(|index| self.rivalries.remove(index));
        let (score, best) = known.map(|it| (it.score, it.best)).unwrap_or_default();
        let (rival, last) = (rival.clone(), self.rivalries.len());
        self.rivalries.push(Rivalry { rival, score, best });
        &mut self.rivalries[last]
    }

    /// Release 21f7517 kept only the best win of all, which a quicker one against another would erase.
    fn keep_best_with_its_rival(&mut self) {
        if let Some(best) = &self.best
            && let Some(rivalry) = self.rivalries.iter_mut().find(|it| it.rival == best.rival)
        {
            rivalry.note_sinking(Some(best.shots));
        }
    }

    fn add_to_streak(&mut self, won: bool) {
        if self.streak.won != won {
            self.streak = Streak { won, games: 0 };
        }
        self.streak.games = self.streak.games.saturating_add(1);
    }

    fn note_if_best(&mut self, result: &GameResult) {
        let is_quicker = |best: &BestWin| result.shots < best.shots;
        let is_best = result.won && result.fought_out && self.best.as_ref().is_none_or(is_quicker);
        self.best_is_new = is_best && self.best.is_some();
        if is_best {
            self.best = Some(BestWin {
                shots: result.shots,
                rival: result.rival.clone(),
            });
        }
    }
}
