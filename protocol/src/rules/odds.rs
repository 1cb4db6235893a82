use super::{
    berths::ShipClass,
    cell::{Cell, MAX_SIZE},
    cell_set::CellSet,
    grid::Grid,
    options::Rules,
};

type ByCell = [f32; (MAX_SIZE * MAX_SIZE) as usize];

/// How much likelier it is that one ship explains a further hit than that a second ship does.
const SAME_SHIP: f32 = 12.0;

/// An estimate, from public knowledge alone, of the chance that each untried cell holds a ship.
///
/// It counts the ways each remaining ship could lie over each cell. The ways that cover an open hit
/// share the certainty that some ship does; the others share what is left of their ship. Ships are
/// treated as nearly independent, so the chances are close, not exact. A chance of 0 is exact.
#[derive(Debug, Clone)]
pub struct Odds {
    size: u8,
    chances: ByCell,
}

/// A berth, weighted by how likely it is.
struct Way {
    hull: CellSet,
    hits: CellSet,
    weight: f32,
}

impl Odds {
    /// The odds on `grid`, where ships of the lengths `afloat` remain.
    pub fn new(rules: &Rules, grid: &Grid, afloat: impl IntoIterator<Item = u8>) -> Self {
        Self::among(rules, &ShipClass::all(rules, grid, afloat))
    }

    /// The odds where some berths may be liked better than others.
    pub fn among(rules: &Rules, classes: &[ShipClass]) -> Self {
        let ways: Vec<Vec<Way>> = classes.iter().map(ways).collect();

        // For each open hit, the weight of all the ways that would explain it.
        let mut explaining: ByCell = [0.0; _];
        for way in ways.iter().flatten() {
            spread(&mut explaining, way.hits, way.weight);
        }

        // The chance of a ship that has been hit, and of one that has not.
        let mut wounded: ByCell = [0.0; _];
        let mut unfound: ByCell = [0.0; _];
        for (class, ways) in classes.iter().zip(&ways) {
            let (free, on_hits): (Vec<_>, Vec<_>) =
                ways.iter().partition(|way| way.hits.is_empty());
            let mut still_unfound = f32::from(class.count);
            for way in on_hits {
                let explanations = way.hits.iter().map(|hit| explaining[hit.index()]);
                let chance = way.weight / explanations.fold(0.0, f32::max);
                spread(&mut wounded, way.hull - way.hits, chance);
                still_unfound -= chance;
            }
            let free_weight: f32 = free.iter().map(|way| way.weight).sum();
            // Never quite 0, which would claim that the ship cannot be there.
            let scale = still_unfound.max(0.01) / free_weight;
            for way in free {
                spread(&mut unfound, way.hull, way.weight * scale);
            }
        }

        let chances = std::array::from_fn(|cell| {
            let wounded = wounded[cell].min(1.0);
            let unfound = unfound[cell].min(1.0);
            wounded + (1.0 - wounded) * unfound
        });
        Self {
            size: rules.size(),
            chances,
        }
    }

    /// The chance, from 0 to 1, that a shot at this cell hits. It is 0 for a cell already tried.
    pub fn at(&self, cell: Cell) -> f32 {
        self.chances[cell.index()]
    }

    /// The cells that share the highest chance, in reading order. None if no ship can be anywhere.
    pub fn best(&self) -> Vec<Cell> {
        // Equal chances, summed in different orders, differ by rounding.
        let enough = self.chances.iter().copied().fold(0.0, f32::max) * 0.9999;
        Cell::all(self.size)
            .filter(|&cell| self.at(cell) > enough)
            .collect()
    }
}

fn ways(class: &ShipClass) -> Vec<Way> {
    let ways = class.chances().map(|(berth, chance)| Way {
        hull: berth.hull,
        hits: berth.hits,
        weight: f32::from(class.count) * chance * SAME_SHIP.powi(berth.hits.len() as i32),
    });
    ways.collect()
}

fn spread(totals: &mut ByCell, cells: CellSet, amount: f32) {
    for cell in cells.iter() {
        totals[cell.index()] += amount;
    }
}
