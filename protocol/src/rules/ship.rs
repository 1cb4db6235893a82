//! One ship's place on a grid.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{cell::Cell, cell_set::CellSet};

pub(crate) const MAX_SHIPS: usize = 12;
pub(crate) const MAX_LENGTH: u8 = 6;

/// A place for each ship of a fleet, in the rules' order.
pub(crate) type Ships = ArrayVec<Ship, MAX_SHIPS>;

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
        // A cell before the ship's first wraps round to a distance that no ship reaches.
        let right = cell.col().wrapping_sub(self.at.col());
        let down = cell.row().wrapping_sub(self.at.row());
        match self.dir {
            Direction::Horizontal => down == 0 && right < length,
            Direction::Vertical => right == 0 && down < length,
        }
    }

    /// How many king's moves part it from another ship: 0 if they overlap, and 1 if they touch.
    pub(crate) fn distance(self, length: u8, other: Self, other_length: u8) -> u8 {
        let [(left, right), (top, bottom)] = self.extent(length);
        let [(other_left, other_right), (other_top, other_bottom)] = other.extent(other_length);
        let across = left.max(other_left).saturating_sub(right.min(other_right));
        let down = top.max(other_top).saturating_sub(bottom.min(other_bottom));
        across.max(down)
    }

    /// Its first and last column, and its first and last row.
    fn extent(self, length: u8) -> [(u8, u8); 2] {
        let (col, row) = (self.at.col(), self.at.row());
        match self.dir {
            Direction::Horizontal => [(col, col + length - 1), (row, row)],
            Direction::Vertical => [(col, col), (row, row + length - 1)],
        }
    }

    /// Its [`cells`](Self::cells), as a set.
    pub fn hull(self, length: u8) -> CellSet {
        self.cells(length).collect()
    }

    /// Every way for a ship of this length to lie on an empty grid, each once.
    pub fn all(length: u8, size: u8) -> impl Iterator<Item = Self> {
        let directions: &[Direction] = match length {
            1 => &[Direction::Horizontal],
            _ => &[Direction::Horizontal, Direction::Vertical],
        };
        directions
            .iter()
            .flat_map(move |&dir| Cell::all(size).map(move |at| Self { at, dir }))
            .filter(move |ship| ship.fits(length, size))
    }
}
