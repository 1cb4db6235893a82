use super::{
    cell::{Cell, MAX_SIZE},
    cell_set::CellSet,
    fleet::Ship,
    grid::Grid,
    options::{MAX_LENGTH, Rules},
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

impl Odds {
    /// The odds on `grid`, where ships of the lengths `afloat` remain.
    pub fn new(rules: &Rules, grid: &Grid, afloat: impl IntoIterator<Item = u8>) -> Self {
        let afloat: Vec<u8> = afloat.into_iter().collect();
        let kinds: Vec<(f32, Vec<Way>)> = (1..=MAX_LENGTH)
            .map(|length| {
                (
                    length,
                    afloat.iter().filter(|&&other| other == length).count() as f32,
                )
            })
            .filter(|&(_, count)| count > 0.0)
            .map(|(length, count)| (count, ways(rules, grid, length, count, afloat.len() - 1)))
            .collect();

        let mut explaining: ByCell = [0.0; _];
        for way in kinds.iter().flat_map(|(_, ways)| ways) {
            spread(&mut explaining, way.hits, way.weight);
        }
        let (mut wounded, mut unfound): (ByCell, ByCell) = ([0.0; _], [0.0; _]);
        for (count, ways) in &kinds {
            let (free, on_hits): (Vec<_>, Vec<_>) =
                ways.iter().partition(|way| way.hits.is_empty());
            let mut still_unfound = *count;
            for way in on_hits {
                let rivals = way
                    .hits
                    .iter()
                    .map(|hit| explaining[hit.index()])
                    .fold(0.0, f32::max);
                spread(&mut wounded, way.hull - way.hits, way.weight / rivals);
                still_unfound -= way.weight / rivals;
            }
            // Never quite 0, which would claim that the ship cannot be there.
            let scale = still_unfound.max(0.01) / free.iter().map(|way| way.weight).sum::<f32>();
            free.iter()
                .for_each(|way| spread(&mut unfound, way.hull, way.weight * scale));
        }
        let chances = std::array::from_fn(|cell| {
            let (wounded, unfound) = (wounded[cell].min(1.0), unfound[cell].min(1.0));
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

fn ways(rules: &Rules, grid: &Grid, length: u8, count: f32, other_ships: usize) -> Vec<Way> {
    let (open_hits, denied) = (
        grid.struck - grid.sunk,
        grid.missed | rules.denied_by(grid.sunk),
    );
    let hulls: Vec<CellSet> = Ship::all(length, rules.size())
        .map(|ship| ship.hull(length))
        .filter(|&hull| {
            let would_have_sunk = (hull - open_hits).is_empty();
            !hull.meets(denied)
                && !would_have_sunk
                && !rules.denied_by(hull).meets(open_hits - hull)
        })
        .collect();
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
    cells.iter().for_each(|cell| totals[cell.index()] += amount);
}
