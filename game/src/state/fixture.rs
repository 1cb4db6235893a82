//! A room that a tournament has arranged: who it is reserved for, and what the tournament sees of it.

use battleship_protocol::{Code, GameScore, Grid, Nick, Seat};
use serde::{Deserialize, Serialize};

use super::SeatKey;

/// What a tournament wants of one of its rooms. It is stored, so every released form must stay readable.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub tournament: Code,
    /// Which of that tournament's games it is.
    pub number: usize,
    /// How many changes the tournament had. A node that lags must not undo a later one.
    pub version: u64,
    pub nicks: [Nick; 2],
    pub keys: [SeatKey; 2],
    pub has_chat: bool,
    /// The seat of a player who has been removed, and so gives the game up.
    pub removed: Option<Seat>,
}

impl Fixture {
    pub fn is_same_game(&self, other: &Self) -> bool {
        (self.tournament, self.number) == (other.tournament, other.number)
    }

    pub fn has_same_terms(&self, other: &Self) -> bool {
        let version = self.version;
        *self
            == Self {
                version,
                ..other.clone()
            }
    }
}

/// As much of a game as its tournament is shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glimpse {
    pub grids: [Grid; 2],
    /// `None` until it is over.
    pub score: Option<GameScore>,
}
