//! One of the games played in a room, from placing to its verdict.
//!
//! A method that changes it gives `None` if the change cannot be made, and then changes nothing.

use battleship_protocol::{Battle, Cell, EndedBy, Fleet, PastGame, Rules, Seat, Ship, Shot};
use serde::{Deserialize, Serialize};

use super::{Moment, draft};

/// How far a round has got. It can end at either stage, and then stays there.
#[derive(Clone)]
pub(super) enum RoundStage {
    Placing([Option<Fleet>; 2]),
    Battle(Battle),
}

/// How a round ended, and who has asked for another.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Verdict {
    pub winner: Seat,
    pub by: EndedBy,
    pub wants_rematch: [bool; 2],
    pub unix_ms: Option<i64>,
}

pub(super) struct Round {
    pub number: u32,
    pub stage: RoundStage,
    /// By seat. Empty once a fleet is placed.
    pub drafts: [Vec<Ship>; 2],
    pub shots: Vec<Shot>,
    /// When the move that is now owed came due: the fleets, or the next shot.
    pub move_came_due: Moment,
    pub placed_by_clock: [bool; 2],
    pub timeouts_in_a_row: [u8; 2],
    pub verdict: Option<Verdict>,
}

impl Round {
    pub fn new(number: u32, now: Moment) -> Self {
        Self {
            number,
            stage: RoundStage::Placing([None, None]),
            drafts: Default::default(),
            shots: Vec::new(),
            move_came_due: now,
            placed_by_clock: [false; 2],
            timeouts_in_a_row: [0; 2],
            verdict: None,
        }
    }

    /// A copy to try a change on. It has no drafts or past shots, on which no phase depends.
    pub fn for_trial(&self) -> Self {
        Self {
            stage: self.stage.clone(),
            drafts: Default::default(),
            shots: Vec::new(),
            ..*self
        }
    }

    /// The battle, while shots may be fired.
    pub fn battle(&self) -> Option<&Battle> {
        match &self.stage {
            RoundStage::Battle(battle) if self.verdict.is_none() => Some(battle),
            _ => None,
        }
    }

    pub fn wants_rematch(&self, seat: Seat) -> bool {
        self.verdict
            .is_some_and(|verdict| verdict.wants_rematch[seat])
    }

    pub fn fleet(&self, seat: Seat) -> Option<&Fleet> {
        match &self.stage {
            RoundStage::Placing(fleets) => fleets[seat].as_ref(),
            RoundStage::Battle(battle) => Some(battle.fleet(seat)),
        }
    }

    /// `None` if the seat placed no fleet.
    pub fn as_played_by(&self, seat: Seat, rules: &Rules) -> Option<PastGame> {
        PastGame::of(seat, rules, self.fleet(seat)?.ships(), &self.shots)
    }

    /// A fleet that the seat had placed is withdrawn.
    pub fn keep_draft(&mut self, rules: &Rules, seat: Seat, ships: &[Ship]) -> Option<()> {
        let RoundStage::Placing(fleets) = &mut self.stage else {
            return None;
        };
        draft::check(rules, ships).ok()?;
        fleets[seat] = None;
        self.drafts[seat] = ships.to_vec();
        Some(())
    }

    /// If this is the second fleet, the battle begins, with a shot by `first`.
    pub fn place(
        &mut self,
        rules: &Rules,
        seat: Seat,
        ships: &[Ship],
        first: Seat,
        now: Moment,
    ) -> Option<()> {
        let RoundStage::Placing(fleets) = &mut self.stage else {
            return None;
        };
        fleets[seat] = Some(Fleet::new(rules, ships).ok()?);
        self.drafts[seat] = Vec::new();
        if let [Some(creator), Some(joiner)] = fleets.clone() {
            let battle = Battle::new(rules.clone(), [creator, joiner], first);
            self.stage = RoundStage::Battle(battle);
            self.move_came_due = now;
        }
        Some(())
    }

    pub fn fire(&mut self, by: Seat, at: Cell, timed_out: bool, now: Moment) -> Option<Shot> {
        let RoundStage::Battle(battle) = &mut self.stage else {
            return None;
        };
        let mut shot = battle.fire(by, at).ok()?;
        shot.timed_out = timed_out;
        self.shots.push(shot);
        self.move_came_due = now;
        if timed_out {
            self.timeouts_in_a_row[by] += 1;
        } else {
            self.timeouts_in_a_row[by] = 0;
        }
        Some(shot)
    }

    pub fn end(&mut self, winner: Seat, by: EndedBy) {
        self.verdict = Some(Verdict {
            winner,
            by,
            wants_rematch: [false; 2],
            unix_ms: None,
        });
    }

    /// Once both have asked, this becomes the next round.
    pub fn offer_rematch(&mut self, seat: Seat, now: Moment) -> Option<()> {
        let verdict = self.verdict.as_mut()?;
        verdict.wants_rematch[seat] = true;
        if verdict.wants_rematch[seat.other()] {
            *self = Self::new(self.number + 1, now);
        }
        Some(())
    }
}
