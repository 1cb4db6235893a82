//! A whole fleet, checked against the rules.

use super::{
    layout,
    options::Rules,
    ship::{Ship, Ships},
    symmetry::Symmetry,
};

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
pub struct Fleet(Ships);

impl Fleet {
    /// Checks one position for each ship of the rules, in their order.
    pub fn new(rules: &Rules, ships: &[Ship]) -> Result<Self, FleetError> {
        let expected = rules.fleet().len();
        let given = ships.len();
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
        let first_at = |distance: u8| {
            let mut others = placed.iter().zip(rules.fleet());
            others.position(|(&other, &its_length)| {
                next.distance(length, other, its_length) == distance
            })
        };
        if let Some(other) = first_at(0) {
            return Err(FleetError::Overlap { ship, other });
        }
        if !rules.touching()
            && let Some(other) = first_at(1)
        {
            return Err(FleetError::Touching { ship, other });
        }
        Ok(())
    }

    /// A random fleet: uniform over all legal ones, unless the grid is too crowded for that to be quick.
    ///
    /// There always is one if [`Rules::check_room`] passes.
    pub fn random(rules: &Rules, seed: u64) -> Option<Self> {
        layout::random(rules, seed).map(Self)
    }

    /// Its mirror image. The rules must be those that it was built with.
    pub fn mirrored(&self, rules: &Rules, symmetry: Symmetry) -> Self {
        Self(layout::mirrored(rules, &self.0, symmetry))
    }

    /// The ships, in the order of the rules' fleet.
    pub fn ships(&self) -> &[Ship] {
        &self.0
    }
}
