//! What is stored. Every released form must stay readable: add variants and optional fields only.

use std::time::Duration;

use battleship_protocol::{Cell, ChatText, History, Level, Nick, Rules, Seat, Ship, Token};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Fixture;

/// Milliseconds on the service clock, which stands still while the service is down.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i64);

impl Moment {
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }

    pub fn plus(self, span: Duration) -> Self {
        Self(self.0.saturating_add(millis(span)))
    }

    pub fn minus(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(millis(span)))
    }
}

/// A span as the service clock counts it.
pub fn millis(span: Duration) -> i64 {
    span.as_millis().try_into().unwrap_or(i64::MAX)
}

/// The SHA-256 of a token. Whoever reads the store still cannot take the seat.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeatKey([u8; 32]);

impl From<Token> for SeatKey {
    fn from(token: Token) -> Self {
        Self(Sha256::digest(token.as_bytes()).into())
    }
}

/// One step in a room's history. It has no `Debug`, so that no log can show a fleet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Created {
        rules: Rules,
        nick: Nick,
        key: SeatKey,
        computer: Option<Level>,
        #[serde(default, skip_serializing_if = "History::is_empty")]
        history: History,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        device: Option<SeatKey>,
    },
    /// In the place of `Created` and `Joined`, for a tournament's game.
    Arranged {
        rules: Rules,
        fixture: Box<Fixture>,
    },
    Rearranged(Box<Fixture>),
    Joined {
        nick: Nick,
        key: SeatKey,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        device: Option<SeatKey>,
    },
    /// Nobody had joined, and the room is no more.
    Cancelled,
    /// It also takes back any fleet that was placed.
    Drafted {
        seat: Seat,
        ships: Vec<Ship>,
    },
    Placed {
        seat: Seat,
        ships: Vec<Ship>,
        /// The draw for the first shot. It counts if this fleet starts the battle.
        first: Seat,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
    Fired {
        by: Seat,
        at: Cell,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
    Resigned {
        seat: Seat,
    },
    Claimed {
        seat: Seat,
    },
    Forfeited {
        seat: Seat,
    },
    Rematch {
        seat: Seat,
    },
    Chat {
        seat: Seat,
        text: ChatText,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        nonce: Option<u64>,
    },
    /// A holder of the seat entered. Whoever has asked for it since, or been given it, is out.
    Returned {
        key: SeatKey,
        device: Option<SeatKey>,
    },
    SeatAsked {
        seat: Seat,
        key: SeatKey,
        device: Option<SeatKey>,
    },
    SeatAnswered {
        given: bool,
    },
    /// A change that ends a game, with the date. The service clock cannot give one.
    Ending {
        unix_ms: i64,
        change: Box<Change>,
    },
}

impl Change {
    /// Places a fleet, and draws for the first shot.
    pub(super) fn placed(
        seat: Seat,
        ships: Vec<Ship>,
        timed_out: bool,
        rng: &mut impl Rng,
    ) -> Self {
        let first = if rng.random() {
            Seat::Creator
        } else {
            Seat::Joiner
        };
        Self::Placed {
            seat,
            ships,
            first,
            timed_out,
        }
    }
}

/// A change, and when it was made.
#[derive(Clone, PartialEq)]
pub struct Entry {
    pub at: Moment,
    pub change: Change,
}
