use std::{ops::RangeInclusive, time::Duration};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    cell::MAX_SIZE,
    cell_set::CellSet,
    ship::{MAX_LENGTH, MAX_SHIPS},
};

/// When the turn passes to the other player.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TurnRule {
    /// Only after a miss.
    #[default]
    AgainAfterHit,
    /// After every shot.
    Alternate,
    /// After as many shots as the shooter has ships afloat.
    Salvo,
}

/// The creator's choices, not yet checked. Each has a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Rules"))]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// The side of the grid: 6 to 12.
    pub size: u8,
    /// The length of each ship: 1 to 12 ships of 1 to 6 cells.
    pub fleet: Vec<u8>,
    /// Whether ships may touch. If not, they may not even at a corner.
    pub touching: bool,
    /// When the turn passes.
    pub turn: TurnRule,
    /// The time allowed for each shot, from 5 seconds to a day. There is no clock without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u32>,
}

impl Default for Setup {
    fn default() -> Self {
        Rules::default().into()
    }
}

/// A [`Setup`] whose every value is in range.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Setup", into = "Setup")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub struct Rules {
    pub(crate) size: u8,
    pub(crate) fleet: ArrayVec<u8, MAX_SHIPS>,
    pub(crate) touching: bool,
    pub(crate) turn: TurnRule,
    pub(crate) clock_ms: Option<u32>,
}

/// Why a [`Setup`] cannot be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum RulesError {
    #[error("the grid's size must be from 6 to 12")]
    Size,
    #[error("a fleet has 1 to 12 ships")]
    ShipCount,
    #[error("a ship is 1 to 6 cells long")]
    ShipLength,
    #[error("the clock must be from 5 seconds to a day")]
    Clock,
    #[error("no layout of this fleet was found on this grid: it is too crowded")]
    TooCrowded,
}

impl Rules {
    /// The sizes that a grid may have.
    pub const SIZES: RangeInclusive<u8> = 6..=MAX_SIZE;
    const CLOCKS_MS: RangeInclusive<u32> = 5_000..=86_400_000;

    /// The side of the grid.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The length of each ship. A ship is known by its index here.
    pub fn fleet(&self) -> &[u8] {
        &self.fleet
    }

    /// Whether ships may touch.
    pub fn touching(&self) -> bool {
        self.touching
    }

    /// When the turn passes.
    pub fn turn(&self) -> TurnRule {
        self.turn
    }

    /// The time allowed for each shot, if there is a clock.
    pub fn clock(&self) -> Option<Duration> {
        self.clock_ms.map(|ms| Duration::from_millis(ms.into()))
    }

    /// The cells that ships lying on `hulls` deny to every other ship.
    pub fn denied_by(&self, hulls: CellSet) -> CellSet {
        if self.touching {
            hulls
        } else {
            hulls.with_surroundings()
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            size: 10,
            fleet: [5, 4, 3, 3, 2].into_iter().collect(),
            touching: false,
            turn: TurnRule::default(),
            clock_ms: None,
        }
    }
}

impl TryFrom<Setup> for Rules {
    type Error = RulesError;

    fn try_from(setup: Setup) -> Result<Self, RulesError> {
        let Setup {
            size,
            fleet,
            touching,
            turn,
            clock_ms,
        } = setup;
        let is_a_length = |length| (1..=MAX_LENGTH).contains(length);
        if !Self::SIZES.contains(&size) {
            return Err(RulesError::Size);
        }
        if !(1..=MAX_SHIPS).contains(&fleet.len()) {
            return Err(RulesError::ShipCount);
        }
        if !fleet.iter().all(is_a_length) {
            return Err(RulesError::ShipLength);
        }
        if clock_ms.is_some_and(|ms| !Self::CLOCKS_MS.contains(&ms)) {
            return Err(RulesError::Clock);
        }
        Ok(Self {
            size,
            fleet: fleet.into_iter().collect(),
            touching,
            turn,
            clock_ms,
        })
    }
}

impl From<Rules> for Setup {
    fn from(rules: Rules) -> Self {
        let Rules {
            size,
            fleet,
            touching,
            turn,
            clock_ms,
        } = rules;
        Self {
            size,
            fleet: fleet.to_vec(),
            touching,
            turn,
            clock_ms,
        }
    }
}
