//! Which captains a player has beaten, by their tally.

use battleship_words::{Words, say};

use super::{
    Tally,
    result::Rival,
    tally::{BestWin, Rivalry},
};
use crate::Captain;

/// After so many wins against a captain, the next one is suggested.
const WINS_TO_MOVE_ON: u32 = 3;

/// A captain whom the player has beaten.
#[derive(Debug, PartialEq)]
pub struct Conquest {
    pub captain: &'static Captain,
    /// The fewest shots that sank their fleet, if the tally knows.
    pub best: Option<u16>,
    /// Whom to suggest after another win. That ends once they are beaten too.
    pub next: Option<&'static Captain>,
}

impl Conquest {
    /// The weakest captain first.
    pub fn all(tally: &Tally) -> Vec<Self> {
        let captains = Captain::all().iter();
        captains.filter_map(|it| Self::of(it, tally)).collect()
    }

    pub(super) fn of(captain: &'static Captain, tally: &Tally) -> Option<Self> {
        let rivalry = won_against(captain, tally)?;
        // Release 21f7517 kept only the best win of all.
        let is_against_them = |best: &&BestWin| best.rival == rivalry.rival;
        let best_of_all = tally.best.iter().find(is_against_them);
        let is_ready = rivalry.score.wins >= WINS_TO_MOVE_ON;
        let is_unbeaten = |next: &&Captain| won_against(next, tally).is_none();
        Some(Self {
            captain,
            best: best_of_all.map(|it| it.shots).or(rivalry.best),
            next: captain.next().filter(|_| is_ready).filter(is_unbeaten),
        })
    }

    /// A few words to stand beside the captain's name.
    pub fn badge(&self, words: &Words) -> String {
        match self.best {
            Some(shots) => say!(words, "captain-best", shots = shots),
            None => say!(words, "captain-beaten"),
        }
    }

    /// One sentence for all of them. It is empty if there are none.
    pub fn summary(all: &[Self], words: &Words) -> String {
        let mention = |conquest: &Self| {
            let other = conquest.captain.name(words);
            match conquest.best {
                Some(shots) => say!(words, "captain-with-best", other = other, shots = shots),
                None => other,
            }
        };
        let captains: Vec<String> = all.iter().map(mention).collect();
        if captains.is_empty() {
            return String::new();
        }
        say!(words, "captains-beaten", captains = captains.join(", "))
    }
}

fn won_against<'a>(captain: &Captain, tally: &'a Tally) -> Option<&'a Rivalry> {
    let rival = Rival::Computer(captain.level);
    let mut rivalries = tally.rivalries.iter();
    rivalries.find(|it| it.rival == rival && it.score.wins > 0)
}
