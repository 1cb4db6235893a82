//! A bounded search for a layout, for grids too crowded to draw one by luck.
//!
//! Where ships may not touch, each is grown by one cell to the right and below, as is the grid. The
//! question is then the same under either rule: do these rectangles pack into this square? The search
//! takes the first undecided square, and either starts a ship there or leaves it empty.

use rand::{RngExt, seq::SliceRandom};

use super::{
    cell::{Cell, MAX_SIZE},
    options::{Rules, RulesError},
    ship::{Direction, MAX_LENGTH, Ship, Ships},
};

/// Squares decided before giving up. Saved games rely on this finding what it once found: never lower it.
const STEPS: u32 = 100_000;

/// The decided squares: a word for each row, a bit for each column.
type Taken = [u16; MAX_SIZE as usize + 1];

/// A ship's length, and the way that it lies.
type Shape = (u8, Direction);

impl Rules {
    /// Checks that a bounded search can lay the fleet out. A game is created only if it can.
    ///
    /// This is apart from the checks of [`Rules::try_from`] because it can take a millisecond or two.
    pub fn check_room(&self) -> Result<(), RulesError> {
        first(self).map(drop).ok_or(RulesError::TooCrowded)
    }
}

/// The first layout found with the longest ships tried first: always the same for the same rules.
pub fn first(rules: &Rules) -> Option<Ships> {
    search(rules, &shapes())
}

/// A layout found with the ships tried in a random order.
pub fn shuffled(rules: &Rules, rng: &mut impl RngExt) -> Option<Ships> {
    let mut shapes = shapes();
    shapes.shuffle(rng);
    search(rules, &shapes)
}

/// Every shape, longest first.
fn shapes() -> Vec<Shape> {
    let mut shapes = Vec::new();
    for length in (2..=MAX_LENGTH).rev() {
        shapes.push((length, Direction::Horizontal));
        shapes.push((length, Direction::Vertical));
    }
    shapes.push((1, Direction::Horizontal));
    shapes
}

fn search(rules: &Rules, shapes: &[Shape]) -> Option<Ships> {
    let margin = u8::from(!rules.touching());
    let side = rules.size() + margin;
    let mut search = Search {
        shapes,
        margin,
        side,
        steps: STEPS,
        left: Default::default(),
        placed: vec![],
    };
    let mut spare = side * side;
    for &length in rules.fleet() {
        let area = (length + margin) * (1 + margin);
        spare = spare.checked_sub(area)?;
        search.left[usize::from(length)] += 1;
    }
    search.fill(Taken::default(), spare)?;

    let mut placed = search.placed;
    let mut in_fleet_order = Ships::new();
    for &wanted in rules.fleet() {
        let index = placed.iter().position(|&(length, _)| length == wanted)?;
        let (_, ship) = placed.swap_remove(index);
        in_fleet_order.push(ship);
    }
    Some(in_fleet_order)
}

struct Search<'a> {
    shapes: &'a [Shape],
    margin: u8,
    side: u8,
    steps: u32,
    /// How many ships of each length are still to place.
    left: [u8; MAX_LENGTH as usize + 1],
    placed: Vec<(u8, Ship)>,
}

impl Search<'_> {
    /// Places the remaining ships, leaving at most `spare` more squares empty.
    fn fill(&mut self, mut taken: Taken, spare: u8) -> Option<()> {
        if self.left.iter().all(|&count| count == 0) {
            return Some(());
        }
        self.steps = self.steps.checked_sub(1)?;
        let (col, row) = self.first_undecided(&taken)?;
        for &(length, dir) in self.shapes {
            if self.left[usize::from(length)] == 0 {
                continue;
            }
            let Some(at) = Cell::new(col, row) else { break };
            let ship = Ship { at, dir };
            let Some(with_ship) = self.cover(taken, ship, length) else {
                continue;
            };
            self.left[usize::from(length)] -= 1;
            self.placed.push((length, ship));
            if self.fill(with_ship, spare).is_some() {
                return Some(());
            }
            self.placed.pop();
            self.left[usize::from(length)] += 1;
        }
        taken[usize::from(row)] |= 1 << col;
        self.fill(taken, spare.checked_sub(1)?)
    }

    /// Its column and row, in reading order.
    fn first_undecided(&self, taken: &Taken) -> Option<(u8, u8)> {
        for row in 0..self.side {
            let col = taken[usize::from(row)].trailing_ones() as u8;
            if col < self.side {
                return Some((col, row));
            }
        }
        None
    }

    /// The squares taken once this ship is added, if it fits.
    fn cover(&self, mut taken: Taken, ship: Ship, length: u8) -> Option<Taken> {
        if !ship.fits(length, self.side - self.margin) {
            return None;
        }
        let (width, height) = match ship.dir {
            Direction::Horizontal => (length + self.margin, 1 + self.margin),
            Direction::Vertical => (1 + self.margin, length + self.margin),
        };
        let columns = ((1 << width) - 1) << ship.at.col();
        let rows = taken.iter_mut().skip(ship.at.row().into());
        for row in rows.take(height.into()) {
            if *row & columns != 0 {
                return None;
            }
            *row |= columns;
        }
        Some(taken)
    }
}
