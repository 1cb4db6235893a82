//! A finished game as it is saved. Every released form must stay readable.

use battleship_protocol::{
    Code, EndedBy, Level, Nick, PastGame, Player, Rules, Seat, Ship, Shot, View,
};
use battleship_words::Words;
use serde::{Deserialize, Serialize};

use crate::{Captain, narrate::person};

const FORMAT: u64 = 1;

/// Why some bytes are not the record of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadRecord {
    TooLarge,
    Damaged {
        line: usize,
    },
    Newer,
    Fleet,
    /// It is sound, but the game ended before any shot.
    NoShots,
    /// The number, from 1, of the first shot that could not have happened.
    Shot(usize),
    Ending,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Side {
    pub nick: Nick,
    pub computer: Option<Level>,
    pub ships: Vec<Ship>,
}

impl Side {
    /// It has no ships if the game ended before they were placed.
    fn of(player: &Player) -> Self {
        Self {
            nick: player.nick.clone(),
            computer: player.computer,
            ships: player.ships.iter().flatten().copied().collect(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    format: u64,
    /// If the server has no date for the game, whoever saves the record gives it today's.
    pub finished_at: Option<jiff::Timestamp>,
    pub code: Code,
    pub game: u32,
    /// Whose record this is.
    pub seat: Seat,
    pub(super) rules: Rules,
    pub(super) players: [Side; 2],
    pub(super) shots: Vec<Shot>,
    pub(super) winner: Seat,
    pub(super) ended_by: EndedBy,
}

impl Record {
    /// The most bytes that a record may have. The longest game takes about 30 KiB.
    pub const SIZE_LIMIT: usize = 256 * 1024;

    /// The record of a player's game, if it is over.
    pub fn of(view: &View, shots: &[Shot]) -> Option<Self> {
        Self::kept_by(view.seat?, view, shots)
    }

    /// The same, from a view that need not be this player's own.
    pub(crate) fn kept_by(seat: Seat, view: &View, shots: &[Shot]) -> Option<Self> {
        let creator = Side::of(view.player(Seat::Creator)?);
        let joiner = Side::of(view.player(Seat::Joiner)?);
        let date = view.ended_at_ms.map(jiff::Timestamp::from_millisecond);
        Some(Self {
            format: FORMAT,
            finished_at: date.and_then(Result::ok),
            code: view.code,
            game: view.game,
            seat,
            rules: view.rules.clone(),
            players: [creator, joiner],
            shots: shots.to_vec(),
            winner: view.winner?,
            ended_by: view.ended_by?,
        })
    }

    /// Reads the form alone. [`Record::story`] checks that the game could have happened.
    pub fn read(bytes: &[u8]) -> Result<Self, BadRecord> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        if bytes.len() > Self::SIZE_LIMIT {
            return Err(BadRecord::TooLarge);
        }
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let damaged = |fault: serde_json::Error| BadRecord::Damaged {
            line: fault.line().max(1),
        };
        let Versioned { format } = serde_json::from_slice(bytes).map_err(damaged)?;
        if format > FORMAT {
            return Err(BadRecord::Newer);
        }
        serde_json::from_slice(bytes).map_err(damaged)
    }

    /// The text that [`Record::read`] reads.
    pub fn write(&self) -> String {
        serde_json::to_string_pretty(self).expect("records have only string keys")
    }

    pub fn is_a_win(&self) -> bool {
        self.winner == self.seat
    }

    pub fn opponent(&self, words: &Words) -> String {
        let opponent = &self.players[self.seat.other()];
        match opponent.computer {
            Some(level) => Captain::of(level).name(words),
            None => person(words, &opponent.nick),
        }
    }

    /// What `admiral` is told of it. `None` if the player placed no fleet, or the record is damaged.
    pub fn as_played(&self) -> Option<PastGame> {
        let ships = &self.players[self.seat].ships;
        PastGame::of(self.seat, &self.rules, ships, &self.shots)
    }

    /// The same for every record of one player's one game, so that none is kept twice.
    pub fn name(&self) -> String {
        format!("{}-{}-{}", self.code, self.game, self.seat.index())
    }

    /// Like [`Record::name`], but another for each ending of the game.
    pub fn name_with_ending(&self) -> String {
        format!("{}-{}", self.name(), self.ending())
    }

    /// A game ends a second time if its server goes back to a backup. This tells the endings apart.
    pub(super) fn ending(&self) -> String {
        format!("{}-{}", self.shots.len(), self.winner.index())
    }
}
