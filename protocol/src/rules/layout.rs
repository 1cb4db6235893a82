//! Random fleets.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    cell::Cell,
    cell_set::CellSet,
    options::Rules,
    packing,
    ship::{Direction, Ship, Ships},
    symmetry::Symmetry,
};

/// The Russian fleet on 10x10, the most crowded preset, clashes about 4,000 times for each success.
const UNIFORM_DRAWS: usize = 30_000;
const SHIP_BY_SHIP_DRAWS: usize = 20;
const DRAWS_FOR_ONE_SHIP: usize = 200;

/// Tries the fairest method first, and ends with the search that admitted these rules.
pub fn random(rules: &Rules, seed: u64) -> Option<Ships> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    // Redrawing only the ship that clashed would favour some layouts over others.
    for _ in 0..UNIFORM_DRAWS {
        if let Some(ships) = draw(rules, 1, rng) {
            return Some(ships);
        }
    }
    for _ in 0..SHIP_BY_SHIP_DRAWS {
        if let Some(ships) = draw(rules, DRAWS_FOR_ONE_SHIP, rng) {
            return Some(ships);
        }
    }
    let packed = packing::shuffled(rules, rng).or_else(|| packing::first(rules))?;
    // A search always packs from the top left.
    Some(mirrored(rules, &packed, Symmetry::new(rng.random())))
}

/// Places the ships in turn, and gives up at the first that clashes on all its tries.
fn draw(rules: &Rules, tries_for_each_ship: usize, rng: &mut impl RngExt) -> Option<Ships> {
    let mut ships = Ships::new();
    let mut denied = CellSet::default();
    for &length in rules.fleet() {
        let mut tries =
            (0..tries_for_each_ship).filter_map(|_| anywhere(length, rules.size(), rng));
        let ship = tries.find(|ship| ship.cells(length).all(|cell| !denied.contains(cell)))?;
        denied = denied | rules.denied_by(ship.hull(length));
        ships.push(ship);
    }
    Some(ships)
}

fn anywhere(length: u8, size: u8, rng: &mut impl RngExt) -> Option<Ship> {
    let along = rng.random_range(0..=size - length);
    let across = rng.random_range(0..size);
    lying(along, across, rng.random())
}

/// The ship that starts so far `along` its own direction, and so far `across` it.
fn lying(along: u8, across: u8, vertical: bool) -> Option<Ship> {
    Some(if vertical {
        Ship {
            at: Cell::new(across, along)?,
            dir: Direction::Vertical,
        }
    } else {
        Ship {
            at: Cell::new(along, across)?,
            dir: Direction::Horizontal,
        }
    })
}

pub fn mirrored(rules: &Rules, ships: &Ships, symmetry: Symmetry) -> Ships {
    let ships = ships.iter().zip(rules.fleet());
    let images = ships.map(|(&ship, &length)| symmetry.image(ship, length, rules.size()));
    images.collect()
}
