use std::ops;

use serde::{Deserialize, Serialize};

use super::{
    cell::Cell,
    fleet::Fleet,
    grid::{Grid, Mark},
    options::{Rules, TurnRule},
};

/// One of a room's two places. It indexes a `[T; 2]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Seat {
    /// Whoever opened the room: 0 on the wire.
    Creator,
    /// The second player: 1 on the wire.
    Joiner,
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::Creator, Self::Joiner];

    /// The opponent's seat.
    pub fn other(self) -> Self {
        match self {
            Self::Creator => Self::Joiner,
            Self::Joiner => Self::Creator,
        }
    }

    /// 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::BOTH
            .get(usize::from(number))
            .copied()
            .ok_or("a seat is 0 or 1")
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl<T> ops::Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> ops::IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}

crate::json::schema!(Seat, { "type": "integer", "enum": [0, 1] });

/// What a shot did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It fell in the water.
    Miss,
    /// It hit a ship that stays afloat.
    Hit,
    /// It hit the last part of a ship.
    Sunk,
}

/// A shot and its result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shot {
    /// Who fired.
    pub by: Seat,
    /// Where, on the opponent's grid.
    pub at: Cell,
    /// What it did.
    pub result: Outcome,
    /// The index of the ship that it sank.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ship: Option<u8>,
    /// Whether the clock ran out, so that the server fired at random for this player.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
}

/// Why a shot does not count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ShotError {
    #[error("the battle is over")]
    Over,
    #[error("it is the other player's turn")]
    NotYourTurn,
    #[error("that cell is off the grid")]
    OffGrid,
    #[error("that cell was already fired at")]
    AlreadyFired,
}

/// Two fleets under fire: the one place where shots get their results and turns pass.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Battle {
    rules: Rules,
    fleets: [Fleet; 2],
    grids: [Grid; 2],
    /// Whoever fires next or, once `shots_left` is 0, the winner.
    shooter: Seat,
    shots_left: u8,
}

impl Battle {
    /// Starts a battle between two fleets that were built with these rules.
    pub fn new(rules: Rules, fleets: [Fleet; 2], first: Seat) -> Self {
        let grids = [Grid::new(&rules); 2];
        let mut battle = Self {
            rules,
            fleets,
            grids,
            shooter: first,
            shots_left: 0,
        };
        battle.give_turn(first);
        battle
    }

    /// Who fires next, unless a fleet is sunk.
    pub fn turn(&self) -> Option<Seat> {
        (self.shots_left > 0).then_some(self.shooter)
    }

    /// The shots left in this turn, not counting any that a hit may earn.
    pub fn shots_left(&self) -> u8 {
        self.shots_left
    }

    /// Who has sunk the other's whole fleet.
    pub fn winner(&self) -> Option<Seat> {
        (self.shots_left == 0).then_some(self.shooter)
    }

    /// The shots that this player has received.
    pub fn grid(&self, seat: Seat) -> &Grid {
        &self.grids[seat]
    }

    /// This player's fleet, hidden ships included.
    pub fn fleet(&self, seat: Seat) -> &Fleet {
        &self.fleets[seat]
    }

    /// The lengths of this player's ships that are not sunk.
    pub fn afloat(&self, seat: Seat) -> impl Iterator<Item = u8> + '_ {
        let ships = self.fleets[seat].ships().iter().zip(self.rules.fleet());
        ships
            .filter(move |(ship, _)| self.grids[seat].mark(ship.at) != Mark::Sunk)
            .map(|(_, &length)| length)
    }

    /// Checks that a shot would count, without firing it.
    pub fn check(&self, by: Seat, at: Cell) -> Result<(), ShotError> {
        match self.turn() {
            None => Err(ShotError::Over),
            Some(turn) if turn != by => Err(ShotError::NotYourTurn),
            _ if !at.is_on(self.rules.size()) => Err(ShotError::OffGrid),
            _ if self.grids[by.other()].mark(at) != Mark::Untried => Err(ShotError::AlreadyFired),
            _ => Ok(()),
        }
    }

    /// Fires a shot. A refused one changes nothing.
    pub fn fire(&mut self, by: Seat, at: Cell) -> Result<Shot, ShotError> {
        self.check(by, at)?;
        let (result, ship) = self.strike(by.other(), at);
        if self.afloat(by.other()).next().is_none() {
            self.shots_left = 0;
        } else if result == Outcome::Miss || self.rules.turn() != TurnRule::AgainAfterHit {
            self.shots_left -= 1;
            if self.shots_left == 0 {
                self.give_turn(by.other());
            }
        }
        Ok(Shot {
            by,
            at,
            result,
            ship,
            timed_out: false,
        })
    }

    /// Marks the shot on the target's grid. Also gives the index of the ship, if it sank one.
    fn strike(&mut self, target: Seat, at: Cell) -> (Outcome, Option<u8>) {
        let grid = &mut self.grids[target];
        let ships = self.fleets[target].ships();
        let lengths = self.rules.fleet();
        let Some(index) = (0..ships.len()).find(|&index| ships[index].covers(lengths[index], at))
        else {
            grid.missed.insert(at);
            return (Outcome::Miss, None);
        };
        let hull = ships[index].hull(lengths[index]);
        grid.struck.insert(at);
        if !(hull - grid.struck).is_empty() {
            return (Outcome::Hit, None);
        }
        grid.sunk = grid.sunk | hull;
        (Outcome::Sunk, Some(index as u8))
    }

    fn give_turn(&mut self, seat: Seat) {
        self.shooter = seat;
        self.shots_left = match self.rules.turn() {
            TurnRule::Salvo => self.afloat(seat).count() as u8,
            TurnRule::AgainAfterHit | TurnRule::Alternate => 1,
        };
    }
}
