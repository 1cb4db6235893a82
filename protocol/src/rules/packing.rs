//! A bounded search for a layout, for grids too crowded to draw one by luck.
//!
//! Where ships may not touch, each is grown by one cell to the right and below, as is the grid. The
//! question is then the same under either rule: do these rectangles pack into this square? The search
//! takes the first undecided square, and either starts a ship there or leaves it empty.

use rand::{RngExt, seq::SliceRandom};

use super::{
    cell::{Cell, MAX_SIZE},
    fleet::{Direction, Ship},
    layout::Ships,
    options::{MAX_LENGTH, Rules},
};

/// Squares decided before giving up. Saved games rely on this finding what it once found: never lower it.
const STEPS: u32 = 100_000;

type Taken = [u16; MAX_SIZE as usize + 1];
type Choice = (u8, Direction);

/// The first layout found with the longest ships tried first: always the same for the same rules.
pub fn first(rules: &Rules) -> Option<Ships> {
    search(rules, &choices())
}

/// A layout found with the ships tried in a random order.
pub fn shuffled(rules: &Rules, rng: &mut impl RngExt) -> Option<Ships> {
    let mut choices = choices();
    choices.shuffle(rng);
    search(rules, &choices)
}

fn choices() -> Vec<Choice> {
    let both_ways = |length| {
        [
            (length, Direction::Horizontal),
            (length, Direction::Vertical),
        ]
    };
    let mut choices: Vec<_> = (2..=MAX_LENGTH).rev().flat_map(both_ways).collect();
    choices.push((1, Direction::Horizontal));
    choices
}

fn search(rules: &Rules, choices: &[Choice]) -> Option<Ships> {
    let margin = u8::from(!rules.touching());
    let side = rules.size() + margin;
    let needed: u8 = rules
        .fleet()
        .iter()
        .map(|length| (length + margin) * (1 + margin))
        .sum();
    let spare = (side * side).checked_sub(needed)?;
    let mut search = Search {
        choices,
        margin,
        side,
        steps: STEPS,
        left: Default::default(),
        placed: vec![],
    };
    rules
        .fleet()
        .iter()
        .for_each(|&length| search.left[usize::from(length)] += 1);
    search.fill(Taken::default(), spare)?;

    let mut placed = search.placed;
    let in_fleet_order = rules.fleet().iter().map(|&wanted| {
        let index = placed.iter().position(|&(length, _)| length == wanted)?;
        Some(placed.swap_remove(index).1)
    });
    in_fleet_order.collect()
}

struct Search<'a> {
    choices: &'a [Choice],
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
        let (col, row) = (0..self.side)
            .map(|row| (taken[usize::from(row)].trailing_ones() as u8, row))
            .find(|&(col, _)| col < self.side)?;
        for &(length, dir) in self.choices {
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

    fn cover(&self, mut taken: Taken, ship: Ship, length: u8) -> Option<Taken> {
        if !ship.fits(length, self.side - self.margin) {
            return None;
        }
        let (width, height) = match ship.dir {
            Direction::Horizontal => (length + self.margin, 1 + self.margin),
            Direction::Vertical => (1 + self.margin, length + self.margin),
        };
        let columns = ((1 << width) - 1) << ship.at.col();
        for row in taken
            .iter_mut()
            .skip(ship.at.row().into())
            .take(height.into())
        {
            if *row & columns != 0 {
                return None;
            }
            *row |= columns;
        }
        Some(taken)
    }
}
