//! What a player who is not looking would want to be called back for.

use super::Game;
use battleship_protocol::{Phase, Seat};

/// It is news when it differs from what it was before a change. So a turn of many shots is one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Summons {
    /// The friend has joined, or a rematch has begun.
    Begun,
    Turn,
    Ended,
    RematchOffered,
}

impl Summons {
    /// `None` against the computer, which waits for ever, and in a tournament, which waits for nobody.
    pub fn of(game: &Game, seat: Seat) -> Option<Self> {
        if !game.is_person(Seat::Joiner) || game.fixture().is_some() {
            return None;
        }
        let round = &game.round;
        match game.phase() {
            Phase::Waiting => None,
            Phase::Placing => (round.number > 1 || seat == Seat::Creator).then_some(Self::Begun),
            Phase::Battle => (round.battle()?.turn() == Some(seat)).then_some(Self::Turn),
            Phase::Over if round.wants_rematch(seat.other()) => Some(Self::RematchOffered),
            Phase::Over => Some(Self::Ended),
        }
    }
}
