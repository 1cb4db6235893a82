//! The ways in which the ships afloat could still lie.

use super::{
    cell::Cell,
    cell_set::CellSet,
    grid::Grid,
    options::Rules,
    ship::{MAX_LENGTH, Ship},
};

/// One way for a ship to lie that nothing known contradicts.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Berth {
    /// Where it lies.
    pub ship: Ship,
    /// The cells that it covers.
    pub hull: CellSet,
    /// Those of them that have been hit.
    pub hits: CellSet,
    /// How much its owner is thought to like it, against the ship's other berths. It must be above 0.
    pub liking: f32,
    /// The share of the other ships' layouts that leave room for it.
    pub leeway: f32,
}

/// The ships afloat that have one length.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ShipClass {
    /// The cells that each covers.
    pub length: u8,
    /// How many are afloat.
    pub count: u8,
    /// Where any of them could be. All are liked equally at first.
    pub berths: Vec<Berth>,
}

impl ShipClass {
    /// The classes on `grid`, where ships of the lengths `afloat` remain.
    pub fn all(rules: &Rules, grid: &Grid, afloat: impl IntoIterator<Item = u8>) -> Vec<Self> {
        let afloat: Vec<u8> = afloat.into_iter().collect();
        let mut classes = Vec::new();
        for length in 1..=MAX_LENGTH {
            let count = afloat.iter().filter(|&&other| other == length).count() as u8;
            if count > 0 {
                classes.push(Self {
                    length,
                    count,
                    berths: berths(rules, grid, length, afloat.len() - 1),
                });
            }
        }
        classes
    }

    /// Each berth, with the chance that a given ship of the class lies there. Hits are not weighed.
    pub fn chances(&self) -> impl Iterator<Item = (&Berth, f32)> {
        let weight = |berth: &Berth| berth.liking * berth.leeway;
        let total: f32 = self.berths.iter().map(weight).sum();
        let berths = self.berths.iter();
        berths.map(move |berth| (berth, weight(berth) / total))
    }
}

fn berths(rules: &Rules, grid: &Grid, length: u8, other_ships: usize) -> Vec<Berth> {
    let open_hits = grid.struck - grid.sunk;
    let denied = grid.missed | rules.denied_by(grid.sunk);
    let open = Cell::all(rules.size()).collect::<CellSet>() - denied;
    let open_cells = open.len() as f32;
    let berth = |ship: Ship| {
        let hull = ship.hull(length);
        let would_have_sunk = (hull - open_hits).is_empty();
        if hull.meets(denied) || would_have_sunk {
            return None;
        }
        let margin = rules.denied_by(hull) - hull;
        if margin.meets(open_hits) {
            return None;
        }
        // A margin that is known water, or off the grid, leaves the others more ways to lie.
        let taken = (margin & open).len() as f32 / open_cells;
        Some(Berth {
            ship,
            hull,
            hits: hull & open_hits,
            liking: 1.0,
            leeway: (1.0 - taken).powi(other_ships as i32),
        })
    };
    Ship::all(length, rules.size()).filter_map(berth).collect()
}
