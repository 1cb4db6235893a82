//! Who owes a move, how long they have for it, and when their game may be taken from them.

use std::time::Duration;

use battleship_protocol::{Phase, Seat};

use super::{Circumstances, Game, Moment};

impl Game {
    /// Whether the game is waiting for this player's fleet or shot.
    pub(super) fn owes_move(&self, seat: Seat) -> bool {
        match self.round.battle() {
            Some(battle) => battle.turn() == Some(seat),
            None => self.phase() == Phase::Placing && self.round.fleet(seat).is_none(),
        }
    }

    /// The time that the clock gives for a move in this phase. A fleet gets a shot's time a ship.
    pub fn time_allowed(&self, phase: Phase) -> Option<Duration> {
        let clock = self.rules.clock()?;
        match phase {
            Phase::Placing => Some(clock * self.rules.fleet().len() as u32),
            Phase::Battle => Some(clock),
            Phase::Waiting | Phase::Over => None,
        }
    }

    /// The time left for the move that is owed, if a clock is running.
    pub fn time_left(&self, now: Moment) -> Option<Duration> {
        let allowed = self.time_allowed(self.phase())?;
        Some(allowed.saturating_sub(now.since(self.round.move_came_due)))
    }

    /// Whether an absence that begins now could ever lead to a claim.
    pub fn absence_matters(&self) -> bool {
        let is_under_way = matches!(self.phase(), Phase::Placing | Phase::Battle);
        is_under_way && self.is_person(Seat::Joiner)
    }

    /// The time until the game may be taken from this player, if they are away and owe a move.
    pub(super) fn claimable_in(
        &self,
        absentee: Seat,
        circumstances: &Circumstances,
    ) -> Option<Duration> {
        let left_at = circumstances.away_since[absentee]?;
        if !self.is_person(absentee) || !self.owes_move(absentee) {
            return None;
        }
        let awaited_since = left_at.max(self.round.move_came_due);
        let awaited_for = circumstances.now.since(awaited_since);
        let wait_left = circumstances.claim_after.saturating_sub(awaited_for);
        let clock_left = self.time_left(circumstances.now).unwrap_or_default();
        Some(wait_left.max(clock_left))
    }
}
