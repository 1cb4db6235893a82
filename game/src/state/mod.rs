//! The hidden state of a room. No I/O and no clock: time and randomness are passed in.
//!
//! [`Game::decide`] turns a proposal into a [`Change`] or a refusal, [`Game::apply`] plays a stored
//! change, and [`Game::view`] is the only way for anything to leave.

mod apply;
mod change;
mod chat;
mod checkpoint;
mod deadlines;
mod decide;
mod draft;
mod fixture;
mod keys;
mod round;
mod seating;
mod summons;
#[cfg(test)]
pub mod tests;
mod view;

use std::time::Duration;

use battleship_protocol::{Code, ErrorCode, History, Level, Nick, Phase, Refusal, Rules, Seat};
use serde::{Deserialize, Serialize};

pub use self::{
    change::{Change, Entry, Moment, SeatKey, millis},
    decide::{Position, Proposal},
    fixture::{Fixture, Glimpse},
    keys::{Credentials, unknown_code},
    seating::SeatProposal,
    summons::Summons,
};
use self::{
    chat::Chat,
    checkpoint::Checkpoint,
    deadlines::Deadlines,
    keys::{Keys, Secrets},
    round::{Round, RoundStage, Verdict},
};

/// About 200 games. Repeatable changes do not count, or one player could use the room up for both.
const HISTORY_LIMIT: u64 = 20_000;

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

/// Whoever holds a seat.
#[derive(Clone, Serialize, Deserialize)]
struct Occupant {
    nick: Nick,
    computer: Option<Level>,
    wins: u32,
    /// What `admiral` knows of its opponent's games before this one.
    #[serde(default, skip_serializing_if = "History::is_empty")]
    memory: History,
}

impl Occupant {
    fn person(nick: Nick) -> Self {
        Self {
            nick,
            computer: None,
            wins: 0,
            memory: History::default(),
        }
    }

    fn computer(level: Level, memory: History) -> Self {
        Self {
            // For programs. A client sees `computer` in the view, and words the name itself.
            nick: "Computer".parse().expect("a plain word is a nick"),
            computer: Some(level),
            wins: 0,
            memory,
        }
    }
}

/// A room's stored changes, replayed. It has no `Debug`, so that no log can show a fleet.
pub struct Game {
    code: Code,
    rules: Rules,
    occupants: [Option<Occupant>; 2],
    keys: Keys,
    round: Round,
    chat: Chat,
    counts: Counts,
    changed_at: Moment,
    is_cancelled: bool,
    /// Boxed, since most rooms have none.
    fixture: Option<Box<Fixture>>,
}

/// How many changes are stored.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Counts {
    all: u64,
    /// Those that one player can make again and again, such as moving a ship.
    repeatable: u64,
    /// Those of which only their own player is told.
    private: u64,
}

impl Counts {
    /// Asked before any change that a game can be finished without.
    fn check_room(&self) -> Result<(), Refusal> {
        if self.all.saturating_sub(self.repeatable) < HISTORY_LIMIT {
            return Ok(());
        }
        let reason = "this room's history is full: create another";
        Err(Refusal::new(ErrorCode::RoomExhausted, reason))
    }
}

impl Game {
    /// The text from which [`Game::restore`] makes this game again. It holds both fleets.
    pub fn checkpoint(&self) -> String {
        serde_json::to_string(&Checkpoint::of(self)).expect("a checkpoint has only string keys")
    }

    /// `None` if the text is damaged, or has another version's form.
    pub fn restore(code: Code, checkpoint: &str) -> Option<Self> {
        let checkpoint: Checkpoint = serde_json::from_str(checkpoint).ok()?;
        checkpoint.into_game(code)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many changes are stored: what the next append expects.
    pub fn stored(&self) -> u64 {
        self.counts.all
    }

    pub fn changed_at(&self) -> Moment {
        self.changed_at
    }

    /// A cancelled room is to be treated as if it had never been.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// The number of the game that is being played, from 1.
    pub fn number(&self) -> u32 {
        self.round.number
    }

    pub fn phase(&self) -> Phase {
        match self.round.stage {
            _ if self.round.verdict.is_some() => Phase::Over,
            _ if self.occupants[Seat::Joiner].is_none() => Phase::Waiting,
            RoundStage::Placing(_) => Phase::Placing,
            RoundStage::Battle(_) => Phase::Battle,
        }
    }

    /// The time that the clock gives for a move in this phase.
    pub fn time_allowed(&self, phase: Phase) -> Option<Duration> {
        deadlines::time_allowed(&self.rules, phase)
    }

    /// The time left for the move that is owed, if a clock is running.
    pub fn time_left(&self, now: Moment) -> Option<Duration> {
        self.deadlines().time_left(now)
    }

    /// Whether an absence that begins now could ever lead to a claim.
    pub fn absence_matters(&self) -> bool {
        let is_under_way = matches!(self.phase(), Phase::Placing | Phase::Battle);
        is_under_way && self.is_person(Seat::Joiner)
    }

    /// The time until the game may be taken from this player, if they are away and owe a move.
    fn claimable_in(&self, absentee: Seat, circumstances: &Circumstances) -> Option<Duration> {
        let time = self.deadlines().claimable_in(absentee, circumstances);
        time.filter(|_| self.is_person(absentee))
    }

    fn deadlines(&self) -> Deadlines<'_> {
        Deadlines {
            rules: &self.rules,
            round: &self.round,
            phase: self.phase(),
        }
    }

    /// The seat that this key opens, or why it opens none.
    pub fn seat_of(&self, key: SeatKey) -> Result<Seat, Refusal> {
        self.keys.seat_of(key)
    }

    /// Whether this key opens the seat in which it was last played, and not one given away since.
    pub fn is_current_key(&self, key: SeatKey) -> bool {
        self.keys.is_current(key)
    }

    /// Who plays in a seat, and on which device.
    pub fn holder(&self, seat: Seat) -> Option<Credentials> {
        self.keys.current(seat).map(|holder| holder.credentials)
    }

    /// Whether this player has said a line with this nonce.
    pub fn has_heard(&self, seat: Seat, nonce: Option<u64>) -> bool {
        self.chat.has_heard(seat, nonce)
    }

    /// `None` unless a tournament arranged this room.
    pub fn fixture(&self) -> Option<&Fixture> {
        self.fixture.as_deref()
    }

    fn is_chat_off(&self) -> bool {
        self.fixture().is_some_and(|fixture| !fixture.has_chat)
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.keys.current(seat).is_some()
    }

    /// What a seat's player may not be shown, because the seat was given to them during this game.
    fn secrets(&self, seat: Seat) -> Option<Secrets> {
        let secrets = self.keys.current(seat)?.secrets?;
        (secrets.game == self.round.number && self.round.verdict.is_none()).then_some(secrets)
    }

    fn hides_own_fleet(&self, seat: Seat) -> bool {
        self.secrets(seat).is_some_and(|secrets| secrets.has_fleet)
    }

    /// What the computer may know besides its view. The game in play is never in it.
    pub fn computers_memory(&self) -> History {
        let joiner = self.occupants[Seat::Joiner].as_ref();
        joiner.map(|it| it.memory.clone()).unwrap_or_default()
    }

    /// Whether the room is waiting for the computer, which always has the second seat.
    pub fn awaits_computer(&self) -> bool {
        let joiner = self.occupants[Seat::Joiner].as_ref();
        if joiner.is_none_or(|joiner| joiner.computer.is_none()) {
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
