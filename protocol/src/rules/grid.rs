use std::array;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{cell::Cell, cell_set::CellSet, options::Rules};

/// What both players know of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Not fired at: `.` on the wire.
    Untried,
    /// Water: `o`.
    Miss,
    /// Part of a ship still afloat: `x`.
    Hit,
    /// Part of a sunk ship: `#`.
    Sunk,
}

/// The shots that one player has received. On the wire, one string a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    size: u8,
    pub(super) missed: CellSet,
    /// Every hit, those on sunk ships included.
    pub(super) struck: CellSet,
    pub(super) sunk: CellSet,
}

impl Grid {
    /// A grid that nobody has fired at.
    pub fn new(rules: &Rules) -> Self {
        Self::blank(rules.size())
    }

    fn blank(size: u8) -> Self {
        let none = CellSet::default();
        Self {
            size,
            missed: none,
            struck: none,
            sunk: none,
        }
    }

    /// The side of the grid.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// What is known of a cell.
    pub fn mark(&self, cell: Cell) -> Mark {
        if self.missed.contains(cell) {
            Mark::Miss
        } else if !self.struck.contains(cell) {
            Mark::Untried
        } else if self.sunk.contains(cell) {
            Mark::Sunk
        } else {
            Mark::Hit
        }
    }

    /// The cells with this mark, in reading order.
    pub fn marked(&self, mark: Mark) -> impl Iterator<Item = Cell> + Clone + '_ {
        Cell::all(self.size).filter(move |&cell| self.mark(cell) == mark)
    }

    /// How many shots have landed here.
    pub fn shots(&self) -> u32 {
        self.missed.len() + self.hits()
    }

    /// How many of them hit a ship.
    pub fn hits(&self) -> u32 {
        self.struck.len()
    }

    /// Whether an untried cell must be water, because a ship there would touch a known one.
    pub fn rules_out(&self, rules: &Rules, cell: Cell) -> bool {
        if rules.touching() || self.mark(cell) != Mark::Untried {
            return false;
        }
        let diagonal_to_a_hit = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .into_iter()
            .filter_map(|(right, down)| cell.step(right, down, self.size))
            .any(|corner| self.struck.contains(corner));
        diagonal_to_a_hit || self.sunk.with_surroundings().contains(cell)
    }

    /// Every cell whose mark, or whose being ruled out, may differ from an earlier grid's.
    pub fn changes_since(&self, earlier: &Self) -> CellSet {
        let hits = (self.struck ^ earlier.struck) | (self.sunk ^ earlier.sunk);
        (self.missed ^ earlier.missed) | hits.with_surroundings()
    }

    /// Each row as it is on the wire, padded to a width that compiles to a few vector instructions.
    pub(crate) fn padded_rows(&self) -> impl Iterator<Item = [u8; 16]> {
        (0..self.size).map(|row| {
            let mut symbols = [b'.'; 16];
            for (cells, symbol) in [
                (&self.missed, b'o'),
                (&self.struck, b'x'),
                (&self.sunk, b'#'),
            ] {
                let columns = cells.row(row);
                symbols = array::from_fn(|col| {
                    if columns & 1 << col == 0 {
                        symbols[col]
                    } else {
                        symbol
                    }
                });
            }
            symbols
        })
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = |row: [u8; 16]| String::from_utf8_lossy(&row[..self.size.into()]).into_owned();
        serializer.collect_seq(self.padded_rows().map(text))
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        let size = u8::try_from(rows.len()).unwrap_or(u8::MAX);
        let is_square = rows.iter().all(|row| row.len() == rows.len());
        if !Rules::SIZES.contains(&size) || !is_square {
            return Err(de::Error::custom("a grid is a square of 6 to 12 rows"));
        }
        let mut grid = Self::blank(size);
        for (cell, symbol) in Cell::all(size).zip(rows.iter().flat_map(|row| row.bytes())) {
            match symbol {
                b'.' => {}
                b'o' => grid.missed.insert(cell),
                b'x' => grid.struck.insert(cell),
                b'#' => grid.sunk.insert(cell),
                _ => return Err(de::Error::custom("a grid holds only . o x and #")),
            }
        }
        grid.struck = grid.struck | grid.sunk;
        Ok(grid)
    }
}

crate::json::schema!(Grid, { "type": "array", "items": { "type": "string", "pattern": "^[.ox#]{6,12}$" } });
