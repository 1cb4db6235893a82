use super::{
    cell::{Cell, MAX_SIZE},
    cell_set::CellSet,
    grid::Grid,
    options::Rules,
    ship::{MAX_LENGTH, Ship},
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

/// One way for a ship to lie that nothing known contradicts.
struct Way {
    hull: CellSet,
    hits: CellSet,
    weight: f32,
}

/// The ships afloat that have one length.
struct ShipClass {
    count: f32,
    ways: Vec<Way>,
}

impl Odds {
    /// The odds on `grid`, where ships of the lengths `afloat` remain.
    pub fn new(rules: &Rules, grid: &Grid, afloat: impl IntoIterator<Item = u8>) -> Self {
        let afloat: Vec<u8> = afloat.into_iter().collect();
        let classes = classes(rules, grid, &afloat);

        // For each open hit, the weight of all the ways that would explain it.
        let mut explaining: ByCell = [0.0; _];
        for way in classes.iter().flat_map(|class| &class.ways) {
            spread(&mut explaining, way.hits, way.weight);
        }

        // The chance of a ship that has been hit, and of one that has not.
        let mut wounded: ByCell = [0.0; _];
        let mut unfound: ByCell = [0.0; _];
        for class in &classes {
            let (free, on_hits): (Vec<_>, Vec<_>) =
                class.ways.iter().partition(|way| way.hits.is_empty());
            let mut still_unfound = class.count;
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

fn classes(rules: &Rules, grid: &Grid, afloat: &[u8]) -> Vec<ShipClass> {
    let mut classes = Vec::new();
    for length in 1..=MAX_LENGTH {
        let count = afloat.iter().filter(|&&other| other == length).count() as f32;
        if count > 0.0 {
            let ways = ways(rules, grid, length, count, afloat.len() - 1);
            classes.push(ShipClass { count, ways });
        }
    }
    classes
}

/// The ways for `count` ships of one length to lie, each weighted by how likely it is.
fn ways(rules: &Rules, grid: &Grid, length: u8, count: f32, other_ships: usize) -> Vec<Way> {
    let open_hits = grid.struck - grid.sunk;
    let denied = grid.missed | rules.denied_by(grid.sunk);
    let is_possible = |&hull: &CellSet| {
        let would_have_sunk = (hull - open_hits).is_empty();
        if hull.meets(denied) || would_have_sunk {
            return false;
        }
        let other_hits = open_hits - hull;
        !rules.denied_by(hull).meets(other_hits)
    };
    let all_hulls = Ship::all(length, rules.size()).map(|ship| ship.hull(length));
    let hulls: Vec<CellSet> = all_hulls.filter(is_possible).collect();

    // A ship whose surroundings are known water, or off the grid, leaves the others more ways to lie.
    let open = Cell::all(rules.size()).collect::<CellSet>() - denied;
    let leeway = |hull: CellSet| {
        let taken = ((rules.denied_by(hull) - hull) & open).len() as f32 / open.len() as f32;
        (1.0 - taken).powi(other_ships as i32)
    };
    let share = count / hulls.iter().copied().map(leeway).sum::<f32>();
    let way = |hull: CellSet| {
        let hits = hull & open_hits;
        Way {
            hull,
            hits,
            weight: share * leeway(hull) * SAME_SHIP.powi(hits.len() as i32),
        }
    };
    hulls.into_iter().map(way).collect()
}

fn spread(totals: &mut ByCell, cells: CellSet, amount: f32) {
    for cell in cells.iter() {
        totals[cell.index()] += amount;
    }
}
