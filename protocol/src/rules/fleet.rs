use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    cell::Cell,
    cell_set::CellSet,
    layout,
    options::{MAX_SHIPS, Rules},
};

/// The way a ship extends from its first cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Direction {
    /// To the right.
    #[default]
    #[serde(rename = "h")]
    Horizontal,
    /// Downwards.
    #[serde(rename = "v")]
    Vertical,
}

/// Where a ship lies. Its length comes from its index in the rules' fleet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Ship {
    /// Its top or left cell.
    pub at: Cell,
    /// The way it extends from there.
    pub dir: Direction,
}

impl Ship {
    /// The cells that it covers at this length, as far as the largest grid goes.
    pub fn cells(self, length: u8) -> impl Iterator<Item = Cell> + Clone {
        (0..length).map_while(move |step| match self.dir {
            Direction::Horizontal => Cell::new(self.at.col() + step, self.at.row()),
            Direction::Vertical => Cell::new(self.at.col(), self.at.row() + step),
        })
    }

    /// Whether all of it is on a grid of this size.
    pub fn fits(self, length: u8, size: u8) -> bool {
        let start = match self.dir {
            Direction::Horizontal => self.at.col(),
            Direction::Vertical => self.at.row(),
        };
        self.at.is_on(size) && start.saturating_add(length) <= size
    }

    pub(crate) fn covers(self, length: u8, cell: Cell) -> bool {
        let (right, down) = (
            cell.col().wrapping_sub(self.at.col()),
            cell.row().wrapping_sub(self.at.row()),
        );
        match self.dir {
            Direction::Horizontal => down == 0 && right < length,
            Direction::Vertical => right == 0 && down < length,
        }
    }

    pub(crate) fn hull(self, length: u8) -> CellSet {
        self.cells(length).collect()
    }

    /// Every way for a ship of this length to lie on an empty grid, each once.
    pub(crate) fn all(length: u8, size: u8) -> impl Iterator<Item = Self> {
        let directions = if length == 1 { 1 } else { 2 };
        [Direction::Horizontal, Direction::Vertical]
            .into_iter()
            .take(directions)
            .flat_map(move |dir| Cell::all(size).map(move |at| Self { at, dir }))
            .filter(move |ship| ship.fits(length, size))
    }
}

/// Why ships cannot lie as they were placed. Ships are named by their index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum FleetError {
    #[error("the fleet has {expected} ships, not {given}")]
    Count { expected: usize, given: usize },
    #[error("ship {ship} goes off the grid")]
    OffGrid { ship: usize },
    #[error("ship {ship} overlaps ship {other}")]
    Overlap { ship: usize, other: usize },
    #[error("ship {ship} touches ship {other}")]
    Touching { ship: usize, other: usize },
}

/// A whole fleet, legal under the rules that it was built with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fleet(ArrayVec<Ship, MAX_SHIPS>);

impl Fleet {
    /// Checks one position for each ship of the rules, in their order.
    pub fn new(rules: &Rules, ships: &[Ship]) -> Result<Self, FleetError> {
        let (expected, given) = (rules.fleet().len(), ships.len());
        if expected != given {
            return Err(FleetError::Count { expected, given });
        }
        for (index, &ship) in ships.iter().enumerate() {
            Self::check_next(rules, &ships[..index], ship)?;
        }
        Ok(Self(ships.iter().copied().collect()))
    }

    /// Checks that the next ship of the rules may lie at `next`, beside those already `placed`.
    pub fn check_next(rules: &Rules, placed: &[Ship], next: Ship) -> Result<(), FleetError> {
        let ship = placed.len();
        let Some(&length) = rules.fleet().get(ship) else {
            return Err(FleetError::Count {
                expected: rules.fleet().len(),
                given: ship + 1,
            });
        };
        if !next.fits(length, rules.size()) {
            return Err(FleetError::OffGrid { ship });
        }
        let first_on = |cells: CellSet| {
            let mut others = placed.iter().zip(rules.fleet());
            others.position(|(other, &length)| other.hull(length).meets(cells))
        };
        let hull = next.hull(length);
        match (first_on(hull), first_on(rules.denied_by(hull))) {
            (Some(other), _) => Err(FleetError::Overlap { ship, other }),
            (None, Some(other)) => Err(FleetError::Touching { ship, other }),
            (None, None) => Ok(()),
        }
    }

    /// A random fleet: uniform over all legal ones, unless the grid is too crowded for that to be quick.
    ///
    /// There always is one if [`Rules::check_room`] passes.
    pub fn random(rules: &Rules, seed: u64) -> Option<Self> {
        layout::random(rules, seed).map(Self)
    }

    /// The ships, in the order of the rules' fleet.
    pub fn ships(&self) -> &[Ship] {
        &self.0
    }
}
