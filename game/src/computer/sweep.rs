//! Planning the hunt for the last ships.
//!
//! The likeliest cell is not always the best: it can leave gaps that each cost a shot later.

use battleship_protocol::{Cell, CellSet, Rules, ShipClass};

const SIDE: usize = *Rules::SIZES.end() as usize;

/// With more ships afloat, a sinking changes so much that no plan lasts.
const MOST_SHIPS: u8 = 2;

/// How many of the likeliest cells are tried as a start.
const STARTS: usize = 12;

/// A plan ends when the chance that a ship is still not found is below this.
const NEGLIGIBLE: f32 = 0.001;

/// A hunt in the mind, in which every shot misses.
#[derive(Clone)]
pub struct Sweep {
    quarries: Vec<Quarry>,
    /// By row and column: how much a shot there is worth.
    worth: [[f32; SIDE]; SIDE],
}

#[derive(Clone)]
struct Quarry {
    length: u8,
    /// The berths that no shot has crossed, with their chances.
    berths: Vec<(CellSet, f32)>,
    chance_found: f32,
}

impl Sweep {
    /// `None` while there are too many to plan for. None of them may be hit.
    pub fn for_last_ships(classes: &[ShipClass]) -> Option<Self> {
        if classes.iter().map(|class| class.count).sum::<u8>() > MOST_SHIPS {
            return None;
        }
        let mut quarries = Vec::new();
        let mut worth = [[0.0; SIDE]; SIDE];
        for class in classes {
            for _ in 0..class.count {
                let chances = class.chances().map(|(berth, chance)| (berth.hull, chance));
                let berths: Vec<(CellSet, f32)> = chances.collect();
                for &(hull, chance) in &berths {
                    add_worth(&mut worth, hull, chance, class.length);
                }
                quarries.push(Quarry {
                    length: class.length,
                    berths,
                    chance_found: 0.0,
                });
            }
        }
        Some(Self { quarries, worth })
    }

    /// Of the first few `candidates`, the one after which the ships are found soonest.
    pub fn best_start(&self, candidates: &[Cell]) -> Option<Cell> {
        let starts = candidates.iter().take(STARTS);
        let plans = starts.map(|&cell| (cell, self.clone().mean_shots_from(cell)));
        let best = plans.min_by(|(_, one), (_, other)| one.total_cmp(other));
        best.map(|(cell, _)| cell)
    }

    /// Each shot after the first goes to the cell that is then worth most.
    fn mean_shots_from(mut self, first: Cell) -> f32 {
        let mut shots = 0.0;
        let mut next = Some(first);
        while let Some(cell) = next {
            self.fire(cell);
            let all_found: f32 = self.quarries.iter().map(|it| it.chance_found).product();
            shots += 1.0 - all_found;
            next = self.best_cell().filter(|_| 1.0 - all_found > NEGLIGIBLE);
        }
        shots
    }

    fn fire(&mut self, cell: Cell) {
        for quarry in &mut self.quarries {
            let is_crossed = |(hull, _): &mut (CellSet, f32)| hull.contains(cell);
            for (hull, chance) in quarry.berths.extract_if(.., is_crossed) {
                quarry.chance_found += chance;
                add_worth(&mut self.worth, hull, -chance, quarry.length);
            }
        }
        // Rounding must not leave it worth a second shot.
        self.worth[usize::from(cell.row())][usize::from(cell.col())] = 0.0;
    }

    fn best_cell(&self) -> Option<Cell> {
        let mut best = None;
        let mut most = 0.0;
        for (row, worths) in (0..).zip(&self.worth) {
            for (col, &worth) in (0..).zip(worths) {
                if worth > most {
                    (best, most) = (Cell::new(col, row), worth);
                }
            }
        }
        best
    }
}

/// A long ship tends to be found on the way, so a short one counts for more.
fn add_worth(worth: &mut [[f32; SIDE]; SIDE], hull: CellSet, chance: f32, length: u8) {
    for cell in hull.iter() {
        worth[usize::from(cell.row())][usize::from(cell.col())] += chance / f32::from(length);
    }
}
