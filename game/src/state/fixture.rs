//! A room that a tournament has arranged: who it is reserved for, and keeping that up to date.

use battleship_protocol::{Code, Event, GameScore, Grid, Nick, Phase, Seat};
use serde::{Deserialize, Serialize};

use super::{Change, Credentials, Game, SeatKey};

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

impl Game {
    /// `None` unless a tournament arranged this room.
    pub fn fixture(&self) -> Option<&Fixture> {
        self.fixture.as_deref()
    }

    pub(super) fn is_chat_off(&self) -> bool {
        self.fixture().is_some_and(|fixture| !fixture.has_chat)
    }

    /// The next change towards what the tournament wants, if any is needed.
    pub(super) fn decide_rearranging(&self, wanted: &Fixture) -> Option<Change> {
        let fixture = self.fixture()?;
        if self.phase() == Phase::Over || wanted.version < fixture.version {
            return None;
        }
        if let Some(seat) = wanted.removed {
            return Some(Change::Resigned { seat });
        }
        let mut next = wanted.clone();
        // An event can tell of only one seat that changes hands.
        if next.keys[Seat::Creator] != fixture.keys[Seat::Creator] {
            next.keys[Seat::Joiner] = fixture.keys[Seat::Joiner];
        }
        (!next.has_same_terms(fixture)).then(|| Change::Rearranged(Box::new(next)))
    }

    pub(super) fn rearrange(&mut self, next: &Fixture) -> Option<Event> {
        let fixture = self.fixture.as_mut()?;
        let mut event = Event::Rearranged;
        for seat in Seat::BOTH {
            self.occupants[seat].as_mut()?.nick = next.nicks[seat].clone();
            let key = next.keys[seat];
            if key != fixture.keys[seat] {
                self.keys.reserve(seat, Credentials { key, device: None });
                event = Event::SeatGiven { seat };
            }
        }
        **fixture = next.clone();
        Some(event)
    }
}
