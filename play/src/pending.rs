//! A move that has no answer yet. Front ends store these, so every released form must stay readable.

use battleship_protocol::{BadText, Cell, Direction, Seat, Ship, Shot};
use serde::{Deserialize, Serialize};

use crate::{Intent, Question, read_text};

/// Something that a player has done, and that must not be lost with their link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Fire {
        at: Cell,
    },
    /// Moves one ship of a whole fleet, known by its index.
    PutShip {
        ship: usize,
        at: Cell,
        dir: Direction,
    },
    Shuffle,
    Ready,
    /// The text is as it was typed, and is checked when the move is made.
    Say {
        text: String,
    },
    /// Only asks the question. So does `Claim`.
    Resign,
    Claim,
    Confirm {
        question: Question,
    },
    Rematch,
    GiveSeat,
    RefuseSeat,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    /// A random number below 2^53. By it the server knows a line of chat that comes twice.
    pub id: u64,
    /// What the player saw when they made the move.
    pub seen: Position,
    pub what: Move,
}

/// How far a room has got. A [`Bookmark`](crate::Bookmark) has the same fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub(crate) game: u32,
    pub(crate) shots_seen: usize,
    /// Where the last of those fell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) last_shot: Option<Cell>,
    /// On a shared device: whose fleet was being placed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) placer: Option<Seat>,
}

impl Move {
    /// The error is why a line cannot be said.
    pub(crate) fn intent(&self) -> Result<Intent, BadText> {
        Ok(match *self {
            Self::Fire { at } => Intent::FireAt(at),
            Self::PutShip { ship, at, dir } => Intent::MoveShip {
                ship,
                to: Ship { at, dir },
            },
            Self::Shuffle => Intent::DrawFleet,
            Self::Ready => Intent::SendFleet,
            Self::Say { ref text } => Intent::Say(read_text(text)?),
            Self::Resign => Intent::Resign,
            Self::Claim => Intent::Claim,
            Self::Confirm { question } => Intent::Confirm(question),
            Self::Rematch => Intent::Rematch,
            Self::GiveSeat => Intent::GiveSeat,
            Self::RefuseSeat => Intent::RefuseSeat,
        })
    }
}

impl Position {
    /// Those of this game's shots that came after. `None` if it lacks one that had been seen.
    pub(crate) fn shots_since(self, shots: &[Shot]) -> Option<&[Shot]> {
        let (seen, since) = shots.split_at_checked(self.shots_seen)?;
        // After a restore from a backup, others may have fired in its place.
        let last = seen.last().map(|shot| shot.at);
        let is_another = self.last_shot.is_some() && self.last_shot != last;
        (!is_another).then_some(since)
    }
}
