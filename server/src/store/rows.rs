//! What is written to a store, and what is read from it.

use std::time::Duration;

use anyhow::{Result, bail};
use battleship_protocol::{Code, Phase, Seat};

use super::phase_index;
use crate::game::{Entry, Game, Moment};

/// Who is attached to a room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Attendance {
    /// When each seat was taken. Between two nodes, the later keeps it.
    pub seats: [Option<Moment>; 2],
    pub spectators: u32,
}

/// What a room has to catch up on.
pub struct Backlog {
    pub entries: Vec<Entry>,
    /// On the other nodes.
    pub elsewhere: Attendance,
    /// By seat, as last given in an [`Absence`].
    pub away_since: [Option<Moment>; 2],
}

/// When a player left a room, or with `None` that they are back.
#[derive(Clone, Copy)]
pub struct Absence {
    pub code: Code,
    pub seat: Seat,
    pub since: Option<Moment>,
}

/// A change, ready to be stored.
pub struct Append {
    pub(super) code: Code,
    /// How many changes the room must have so far. 0 creates it.
    pub(super) expected: i64,
    pub(super) phase: i16,
    pub(super) at: Moment,
    /// What the room's expiry counts from.
    pub(super) idle_from: Moment,
    pub(super) body: String,
}

impl Append {
    /// `phase` is the one that the change leads to. The room is not idle during `time_allowed`,
    /// which the clock gives for the next move.
    pub fn new(
        code: Code,
        expected: u64,
        entry: &Entry,
        phase: Phase,
        time_allowed: Option<Duration>,
    ) -> Self {
        Self {
            code,
            expected: expected.cast_signed(),
            phase: phase_index(phase),
            at: entry.at,
            idle_from: time_allowed.map_or(entry.at, |time| entry.at.plus(time)),
            body: serde_json::to_string(&entry.change).expect("changes have only string keys"),
        }
    }

    pub fn text_bytes(&self) -> usize {
        self.body.len()
    }
}

/// Where a read of a room begins.
#[derive(Clone, Copy)]
pub enum Since {
    /// After this many changes.
    Change(u64),
    /// At the latest checkpoint, or at the beginning if there is none.
    Checkpoint,
}

/// A room's game as it stood after `seq` changes.
pub struct Checkpoint {
    pub seq: i64,
    pub body: String,
}

impl Checkpoint {
    pub fn of(game: &Game) -> Self {
        Self {
            seq: game.stored().cast_signed(),
            body: game.checkpoint(),
        }
    }
}

/// A [`Backlog`] as it is stored: each change is a time and a JSON text.
pub struct Rows {
    /// What the entries follow, if the read began at one.
    pub checkpoint: Option<Checkpoint>,
    pub entries: Vec<(Moment, String)>,
    pub elsewhere: Attendance,
    pub away_since: [Option<Moment>; 2],
}

impl Rows {
    pub fn parse(self) -> Result<Backlog> {
        let mut entries = Vec::with_capacity(self.entries.len());
        for (at, body) in self.entries {
            // The parser's own message could quote a fleet.
            let Ok(change) = serde_json::from_str(&body) else {
                bail!("a stored change is damaged");
            };
            entries.push(Entry { at, change });
        }
        Ok(Backlog {
            entries,
            elsewhere: self.elsewhere,
            away_since: self.away_since,
        })
    }
}
