//! The hidden state of a room. No I/O and no clock: time and randomness are passed in.
//!
//! [`Game::decide`] turns a proposal into a [`Change`] or a refusal, [`Game::apply`] plays a stored
//! change, and [`Game::view`] is the only way for anything to leave.

mod apply;
mod change;
mod checkpoint;
mod deadlines;
mod decide;
#[cfg(test)]
pub mod tests;
mod view;

use std::{collections::VecDeque, time::Duration};

use battleship_protocol::{
    Battle, ChatLine, Code, EndedBy, Fleet, Level, Nick, Phase, Rules, Seat, Shot,
};
use serde::{Deserialize, Serialize};

pub use self::{
    change::{Change, Entry, Moment, SeatKey, millis},
    decide::Proposal,
};

/// What a game depends on but does not store.
#[derive(Debug, Clone, Copy)]
pub struct Circumstances {
    pub now: Moment,
    /// By seat: when the player left, or `None` while they are connected.
    pub away_since: [Option<Moment>; 2],
    pub spectators: u32,
    /// How long a player must be away, owing a move, before the opponent may claim the win.
    pub claim_after: Duration,
}

#[derive(Clone, Serialize, Deserialize)]
enum Identity {
    Person(SeatKey),
    Computer(Level),
}

/// Whoever holds a seat.
#[derive(Clone, Serialize, Deserialize)]
struct Occupant {
    nick: Nick,
    identity: Identity,
    wins: u32,
}

impl Occupant {
    fn person(nick: Nick, key: SeatKey) -> Self {
        Self {
            nick,
            identity: Identity::Person(key),
            wins: 0,
        }
    }

    fn computer(level: Level) -> Self {
        Self {
            // For programs. A client sees `computer` in the view, and words the name itself.
            nick: "Computer".parse().expect("a plain word is a nick"),
            identity: Identity::Computer(level),
            wins: 0,
        }
    }
}

/// How far a round has got. It can end at either stage, and then stays there.
#[derive(Clone)]
enum RoundStage {
    Placing([Option<Fleet>; 2]),
    Battle(Battle),
}

/// How a round ended, and who has asked for another.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Verdict {
    winner: Seat,
    by: EndedBy,
    wants_rematch: [bool; 2],
}

/// One of the games played in a room.
struct Round {
    number: u32,
    stage: RoundStage,
    shots: Vec<Shot>,
    /// When the move that is now owed came due: the fleets, or the next shot.
    move_came_due: Moment,
    placed_by_clock: [bool; 2],
    timeouts_in_a_row: [u8; 2],
    verdict: Option<Verdict>,
}

impl Round {
    fn new(number: u32, now: Moment) -> Self {
        Self {
            number,
            stage: RoundStage::Placing([None, None]),
            shots: Vec::new(),
            move_came_due: now,
            placed_by_clock: [false; 2],
            timeouts_in_a_row: [0; 2],
            verdict: None,
        }
    }

    /// The battle, while shots may be fired.
    fn battle(&self) -> Option<&Battle> {
        match &self.stage {
            RoundStage::Battle(battle) if self.verdict.is_none() => Some(battle),
            _ => None,
        }
    }

    fn wants_rematch(&self, seat: Seat) -> bool {
        self.verdict
            .is_some_and(|verdict| verdict.wants_rematch[seat])
    }

    fn fleet(&self, seat: Seat) -> Option<&Fleet> {
        match &self.stage {
            RoundStage::Placing(fleets) => fleets[seat].as_ref(),
            RoundStage::Battle(battle) => Some(battle.fleet(seat)),
        }
    }
}

/// A room's stored changes, replayed. It has no `Debug`, so that no log can show a fleet.
pub struct Game {
    code: Code,
    rules: Rules,
    occupants: [Option<Occupant>; 2],
    round: Round,
    stored: u64,
    /// How many of the stored changes only put one fleet in the place of another.
    replaced_fleets: u64,
    chat: VecDeque<ChatLine>,
}

impl Game {
    fn lines_said(&self) -> u32 {
        self.chat.back().map_or(0, |line| line.number)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many changes are stored: what the next append expects.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    pub fn phase(&self) -> Phase {
        match self.round.stage {
            _ if self.round.verdict.is_some() => Phase::Over,
            _ if self.occupants[Seat::Joiner].is_none() => Phase::Waiting,
            RoundStage::Placing(_) => Phase::Placing,
            RoundStage::Battle(_) => Phase::Battle,
        }
    }

    /// The seat that this key opens.
    pub fn seat_of(&self, key: SeatKey) -> Option<Seat> {
        let opens = |&seat: &Seat| matches!(self.identity(seat), Some(Identity::Person(held)) if *held == key);
        Seat::BOTH.into_iter().find(opens)
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        matches!(self.identity(seat), Some(Identity::Person(_)))
    }

    fn identity(&self, seat: Seat) -> Option<&Identity> {
        self.occupants[seat]
            .as_ref()
            .map(|occupant| &occupant.identity)
    }

    /// Whether the room is waiting for the computer, which always has the second seat.
    pub fn awaits_computer(&self) -> bool {
        if !matches!(self.identity(Seat::Joiner), Some(Identity::Computer(_))) {
            return false;
        }
        if self.round.verdict.is_some() {
            return self.round.wants_rematch(Seat::Creator);
        }
        match &self.round.stage {
            RoundStage::Placing(fleets) => fleets[Seat::Joiner].is_none(),
            RoundStage::Battle(battle) => battle.turn() == Some(Seat::Joiner),
        }
    }
}
