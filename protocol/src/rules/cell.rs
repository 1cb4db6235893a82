use std::{fmt, str::FromStr, sync::LazyLock};

use crate::json::string_form;

/// The side of the largest grid.
pub(crate) const MAX_SIZE: u8 = 12;

/// A square of the largest grid, written as its column letter and row number: `A1` to `L12`.
///
/// Cells sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    col: u8,
}

/// The text names no cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a column letter and a row number, from A1 to L12")]
#[non_exhaustive]
pub struct BadCell;

impl Cell {
    /// The cell in this column and row, both counted from 0.
    pub fn new(col: u8, row: u8) -> Option<Self> {
        (col < MAX_SIZE && row < MAX_SIZE).then_some(Self { row, col })
    }

    /// Every cell of a grid, in reading order.
    pub fn all(size: u8) -> impl Iterator<Item = Self> + Clone {
        let size = size.min(MAX_SIZE);
        (0..size).flat_map(move |row| (0..size).map(move |col| Self { row, col }))
    }

    /// The column, counted from 0 at the left.
    pub fn col(self) -> u8 {
        self.col
    }

    /// The row, counted from 0 at the top.
    pub fn row(self) -> u8 {
        self.row
    }

    /// The column's letter, in upper case.
    pub fn letter(self) -> char {
        char::from(b'A' + self.col)
    }

    /// Whether a grid of this size has the cell.
    pub fn is_on(self, size: u8) -> bool {
        self.col < size && self.row < size
    }

    /// The cell that far to the right and down, if a grid of this size has it.
    pub fn step(self, right: i8, down: i8, size: u8) -> Option<Self> {
        let col = self.col.checked_add_signed(right)?;
        let row = self.row.checked_add_signed(down)?;
        Self::new(col, row).filter(|cell| cell.is_on(size))
    }

    fn as_str(&self) -> &'static str {
        /// Each cell's name, padded to three bytes.
        static NAMES: LazyLock<String> = LazyLock::new(|| {
            Cell::all(MAX_SIZE)
                .map(|cell| format!("{}{:<2}", cell.letter(), cell.row + 1))
                .collect()
        });
        let start = 3 * self.index();
        let length = if self.row < 9 { 2 } else { 3 };
        &NAMES[start..start + length]
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.row * MAX_SIZE + self.col)
    }
}

impl FromStr for Cell {
    type Err = BadCell;

    fn from_str(text: &str) -> Result<Self, BadCell> {
        let (letter, row) = match *text.as_bytes() {
            [letter, digit @ b'1'..=b'9'] => (letter, digit - b'1'),
            [letter, b'1', digit @ b'0'..=b'9'] => (letter, digit - b'0' + 9),
            _ => return Err(BadCell),
        };
        Self::new(letter.to_ascii_uppercase().wrapping_sub(b'A'), row).ok_or(BadCell)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

string_form!(Cell, { "pattern": "^[A-La-l]([1-9]|1[0-2])$" });
