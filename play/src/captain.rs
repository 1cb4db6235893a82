//! The computer's levels, as the characters that a player meets.

use battleship_protocol::Level;
use battleship_words::{Words, say};

use crate::presets::{LEVELS, Named, entry_of};

/// Its fields name messages.
#[derive(Debug, PartialEq)]
pub struct Captain {
    pub level: Level,
    name: &'static str,
    about: &'static str,
    /// By [`Occasion`].
    remarks: [&'static str; 5],
}

/// When a captain has something to say.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Occasion {
    BattleBegins,
    SinksAShip,
    LosesAShip,
    Wins,
    Loses,
}

static CAPTAINS: [Captain; 4] = [
    Captain {
        level: Level::Easy,
        name: "easy-captain",
        about: "easy-about",
        remarks: [
            "easy-greets",
            "easy-sinks",
            "easy-is-sunk",
            "easy-wins",
            "easy-loses",
        ],
    },
    Captain {
        level: Level::Normal,
        name: "normal-captain",
        about: "normal-about",
        remarks: [
            "normal-greets",
            "normal-sinks",
            "normal-is-sunk",
            "normal-wins",
            "normal-loses",
        ],
    },
    Captain {
        level: Level::Hard,
        name: "hard-captain",
        about: "hard-about",
        remarks: [
            "hard-greets",
            "hard-sinks",
            "hard-is-sunk",
            "hard-wins",
            "hard-loses",
        ],
    },
    Captain {
        level: Level::Admiral,
        name: "admiral-captain",
        about: "admiral-about",
        remarks: [
            "admiral-greets",
            "admiral-sinks",
            "admiral-is-sunk",
            "admiral-wins",
            "admiral-loses",
        ],
    },
];

impl Captain {
    /// The weakest first.
    pub fn all() -> &'static [Self] {
        &CAPTAINS
    }

    pub fn of(level: Level) -> &'static Self {
        let found = CAPTAINS.iter().find(|captain| captain.level == level);
        found.expect("every level has a captain")
    }

    /// The one who is a step stronger.
    pub fn next(&self) -> Option<&'static Self> {
        CAPTAINS.iter().skip_while(|&it| it != self).nth(1)
    }

    pub fn named_level(&self) -> &'static Named<Level> {
        entry_of(LEVELS, &self.level)
    }

    pub fn name(&self, words: &Words) -> String {
        say!(words, self.name)
    }

    /// A sentence on how they play.
    pub fn about(&self, words: &Words) -> String {
        say!(words, self.about)
    }

    /// What they may say, each as a sentence that names them.
    pub(crate) fn remarks(&self, occasion: Occasion, words: &Words) -> Vec<String> {
        let quoted = |text| say!(words, "captain-says", nick = self.name(words), text = text);
        let remarks = words.list(self.remarks[occasion as usize]);
        remarks.into_iter().map(quoted).collect()
    }
}
