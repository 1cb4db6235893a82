//! Mirror images of a fleet.

use super::{
    cell::Cell,
    ship::{Direction, Ship},
};

/// One of the eight ways to mirror or turn a square. The default leaves it as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Symmetry {
    flips_columns: bool,
    flips_rows: bool,
    transposes: bool,
}

impl Symmetry {
    pub(super) fn new([flips_columns, flips_rows, transposes]: [bool; 3]) -> Self {
        Self {
            flips_columns,
            flips_rows,
            transposes,
        }
    }

    /// All eight, with the default first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self::new([1, 2, 4].map(|bit| bits & bit != 0)))
    }

    /// The ship must fit a grid of this size.
    pub(super) fn image(self, ship: Ship, length: u8, size: u8) -> Ship {
        let is_across = ship.dir == Direction::Horizontal;
        let (width, height) = if is_across { (length, 1) } else { (1, length) };
        let mut col = ship.at.col();
        let mut row = ship.at.row();
        if self.flips_columns {
            col = size - col - width;
        }
        if self.flips_rows {
            row = size - row - height;
        }
        if self.transposes {
            (col, row) = (row, col);
        }
        let dir = if is_across == self.transposes {
            Direction::Vertical
        } else {
            Direction::Horizontal
        };
        let at = Cell::new(col, row).expect("the image of a ship that fits is on the grid");
        Ship { at, dir }
    }
}
