//! What is stored of a tournament. Every released form must stay readable: add variants and optional
//! fields only.

use battleship_protocol::{Code, Format, GameScore, Nick, PlayerNumber, Rules};
use serde::{Deserialize, Serialize};

use crate::SeatKey;

/// Steps that were decided together. They are stored as one change, in the same log as a room's.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    #[serde(rename = "tournament")]
    pub(super) steps: Vec<Step>,
}

impl Batch {
    /// Whether a stored change is a tournament's, and not a room's.
    pub fn is_one(text: &str) -> bool {
        text.starts_with(r#"{"tournament":"#)
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("steps have only string keys")
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    Founded {
        organiser: SeatKey,
        rules: Rules,
        format: Format,
        minutes: u32,
    },
    Entered {
        nick: Nick,
        key: SeatKey,
        pause_ms: u16,
    },
    Renamed {
        player: PlayerNumber,
        nick: Nick,
    },
    Removed {
        player: PlayerNumber,
    },
    Reissued {
        player: PlayerNumber,
        key: SeatKey,
    },
    SatOut {
        player: PlayerNumber,
        is_out: bool,
    },
    Set {
        is_open: bool,
        has_chat: bool,
    },
    Started {
        /// A knockout's players, in the order of its bracket.
        draw: Vec<PlayerNumber>,
    },
    Extended {
        minutes: u32,
    },
    /// No new game starts.
    Stopped,
    /// A game that has no result yet never gets one.
    Finished,
    /// It comes before the room is made.
    Paired {
        code: Code,
        players: [PlayerNumber; 2],
    },
    /// The game's code was another room's, or its room was closed, so it begins again in a new one.
    Moved {
        game: usize,
        code: Code,
    },
    Decided {
        game: usize,
        score: GameScore,
        /// Whether the winner gets a win for it.
        is_counted: bool,
    },
}
