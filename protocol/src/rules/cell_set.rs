use std::{array, iter, ops};

use super::cell::{Cell, MAX_SIZE};

const ROWS: usize = MAX_SIZE as usize;

/// A set of cells: one bit for each column, one word for each row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u16; ROWS]);

impl CellSet {
    /// Whether the cell is one of them.
    pub fn contains(&self, cell: Cell) -> bool {
        self.row(cell.row()) >> cell.col() & 1 == 1
    }

    pub(crate) fn row(&self, row: u8) -> u16 {
        self.0[usize::from(row)]
    }

    /// Adds a cell.
    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell.row())] |= 1 << cell.col();
    }

    /// In reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        (0..).zip(self.0).flat_map(|(row, mut columns)| {
            iter::from_fn(move || {
                let col = columns.trailing_zeros() as u8;
                columns &= columns.checked_sub(1)?;
                Cell::new(col, row)
            })
        })
    }

    /// How many cells it has.
    pub fn len(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the two share a cell.
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// These cells and all that touch them, corners included.
    pub fn with_surroundings(self) -> Self {
        let wide = self.0.map(|row| row | row << 1 | row >> 1);
        Self(array::from_fn(|row| {
            wide[row.saturating_sub(1)] | wide[row] | wide[(row + 1).min(ROWS - 1)]
        }))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl ops::BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl ops::BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl ops::BitXor for CellSet {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] ^ other.0[row]))
    }
}

impl ops::Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}
