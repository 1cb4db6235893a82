//! What is written to a store, and what is read from it.

use std::time::Duration;

use anyhow::{Result, bail};
use battleship_game::{Change, Entry, Game, Moment, tournament::Batch};
use battleship_protocol::{Code, Phase, Seat, TournamentPhase};

use super::phase_index;

/// Who is attached to a room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Attendance {
    /// When each seat was taken. Between two nodes, the later keeps it.
    pub seats: [Option<Moment>; 2],
    pub spectators: u32,
}

/// What the other nodes know of one node's part in a room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Involvement {
    pub attendance: Attendance,
    /// A tournament on that node awaits the game's result.
    pub is_held: bool,
}

impl Involvement {
    /// Whether that node is told of the room's changes.
    pub fn is_listening(self) -> bool {
        self != Self::default()
    }
}

/// A shot that another node has stored. It saves a read, if it is the next change that a room lacks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RelayedShot {
    pub code: Code,
    pub(super) expected: u64,
    pub(super) was_idle_from: Moment,
    /// The room's, after it.
    pub tip: Tip,
    pub(super) body: String,
}

impl RelayedShot {
    /// `None` unless it follows a history of so many changes, which ends at this tip.
    pub fn after(&self, known: u64, tip: Option<Tip>) -> Option<Entry> {
        if known != self.expected || tip?.idle_from != self.was_idle_from {
            return None;
        }
        Some(Entry {
            at: self.tip.at,
            change: serde_json::from_str(&self.body).ok()?,
        })
    }
}

/// What a room has to catch up on.
pub struct Backlog {
    pub entries: Vec<Entry>,
    /// On the other nodes.
    pub elsewhere: Attendance,
    /// By seat, as last given in an [`Absence`].
    pub away_since: [Option<Moment>; 2],
    /// `None` on SQLite, where no history changes under a running server.
    pub lineage: Option<Lineage>,
}

/// What tells a room's latest change from another that might have the same number.
///
/// A failover can lose changes, and another node can then store different ones in their place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tip {
    pub(super) at: Moment,
    pub(super) idle_from: Moment,
}

/// How a [`Backlog`] joins on to the changes that the reader had.
#[derive(Debug, Clone, Copy)]
pub struct Lineage {
    /// When the last of those was made, if the store has that many.
    pub(super) known_at: Option<Moment>,
    /// Where the backlog ends.
    pub tip: Tip,
}

impl Lineage {
    /// Whether the store still has the reader's changes. A reader with no tip has just loaded them.
    pub fn continues(&self, known: Option<Tip>) -> bool {
        self.known_at
            .is_some_and(|at| known.is_none_or(|tip| tip.at == at))
    }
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
    /// The change that must be the last of them, if it is known.
    pub(super) follows: Option<Tip>,
    pub(super) phase: i16,
    pub(super) at: Moment,
    /// What the room's expiry counts from.
    pub(super) idle_from: Moment,
    pub(super) body: String,
    pub(super) kind: ChangeKind,
}

/// It decides what the other nodes are told of a change.
#[derive(Clone, Copy)]
pub(super) enum ChangeKind {
    /// The room's listeners get all of it.
    Shot,
    /// They are told to read it.
    Other,
    /// Every node is told to, since one that only shows the standings has not said that it listens.
    Tournament,
}

impl ChangeKind {
    /// As `append.sql` knows it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Shot => "shot",
            Self::Other => "other",
            Self::Tournament => "tournament",
        }
    }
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
            follows: None,
            phase: phase_index(phase),
            at: entry.at,
            idle_from: time_allowed.map_or(entry.at, |time| entry.at.plus(time)),
            body: serde_json::to_string(&entry.change).expect("changes have only string keys"),
            kind: match entry.change {
                Change::Fired { .. } => ChangeKind::Shot,
                _ => ChangeKind::Other,
            },
        }
    }

    /// For a tournament, whose phase is stored as a room's, so that it is counted and expires as one.
    pub fn of_tournament(
        code: Code,
        expected: u64,
        batch: &Batch,
        at: Moment,
        phase: TournamentPhase,
    ) -> Self {
        let phase = match phase {
            TournamentPhase::Waiting => Phase::Waiting,
            TournamentPhase::Running => Phase::Battle,
            TournamentPhase::Over => Phase::Over,
        };
        Self {
            code,
            expected: expected.cast_signed(),
            follows: None,
            phase: phase_index(phase),
            at,
            idle_from: at,
            body: batch.text(),
            kind: ChangeKind::Tournament,
        }
    }

    pub fn text_bytes(&self) -> usize {
        self.body.len()
    }

    /// Makes the room count as idle for this long already, so that the next sweep deletes it.
    pub fn expired(self, lifetime: Duration) -> Self {
        let idle_from = self.at.minus(lifetime);
        Self { idle_from, ..self }
    }

    pub fn following(self, follows: Option<Tip>) -> Self {
        Self { follows, ..self }
    }

    /// The room's tip, once this is stored.
    pub fn tip(&self) -> Tip {
        Tip {
            at: self.at,
            idle_from: self.idle_from,
        }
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
    pub entries: Vec<StoredChange>,
    pub elsewhere: Attendance,
    pub away_since: [Option<Moment>; 2],
    pub lineage: Option<Lineage>,
}

impl Rows {
    /// Whether parsing and replaying them costs less than handing them to another thread.
    pub fn is_short(&self) -> bool {
        self.checkpoint.is_none() && self.entries.len() <= 32
    }

    pub fn parse(self) -> Result<Backlog> {
        Ok(Backlog {
            entries: parse_changes(&self.entries)?,
            elsewhere: self.elsewhere,
            away_since: self.away_since,
            lineage: self.lineage,
        })
    }
}

/// When a change was made, and its text.
pub type StoredChange = (Moment, String);

/// Whether these are a tournament's changes. Otherwise they are a room's, if there are any.
pub fn is_tournament(changes: &[StoredChange]) -> bool {
    changes.first().is_some_and(|(_, text)| Batch::is_one(text))
}

pub(super) fn parse_changes(changes: &[StoredChange]) -> Result<Vec<Entry>> {
    let mut entries = Vec::with_capacity(changes.len());
    for &(at, ref body) in changes {
        // The parser's own message could quote a fleet.
        let Ok(change) = serde_json::from_str(body) else {
            bail!("a stored change is damaged");
        };
        entries.push(Entry { at, change });
    }
    Ok(entries)
}
