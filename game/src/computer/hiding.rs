//! Where `hard` and `admiral` put their ships.
//!
//! Ships are moved one at a time, at random. A move to a safer berth is always kept, and another
//! only sometimes. So safe fleets are likelier, and yet any can come up.

use std::collections::BTreeMap;

use battleship_protocol::{Cell, CellSet, Fleet, Grid, History, Odds, PastGame, Rules, Ship};
use rand::{Rng, RngExt, seq::IndexedRandom};

const MOVES: usize = 600;

/// The danger of a cell with average odds. More would drive the fleet to the edges, where people
/// soon learn to look. Ships that may not touch can take more, since shared water draws them inwards.
const BY_ODDS_APART: f32 = 12.0;
const BY_ODDS_TOUCHING: f32 = 7.0;

/// The danger of a cell that the opponent always fires at first.
const BY_OPENINGS: f32 = 16.0;

/// Moves the ships of a fleet to where they will take longer to sink.
pub fn improve(
    fleet: &Fleet,
    rules: &Rules,
    memory: &History,
    rng: &mut impl Rng,
) -> Option<Fleet> {
    let danger = Danger::new(rules, memory);
    let choices: Vec<Vec<Hideout>> = rules
        .fleet()
        .iter()
        .map(|&it| danger.hideouts(it))
        .collect();
    let ships = fleet.ships().iter().zip(rules.fleet());
    let mut taken: Vec<Hideout> = ships.map(|(&ship, &it)| danger.hideout(ship, it)).collect();

    for _ in 0..MOVES {
        let index = rng.random_range(0..taken.len());
        let others = taken
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != index);
        let denied = others.fold(CellSet::default(), |all, (_, it)| all | it.denied);
        // A sunken ship shows the water around it. Water that two of them share is shown only once.
        let shared_water = |it: &Hideout| (it.denied & denied & danger.grid).len() as f32;
        let risk = |it: &Hideout| it.exposure - shared_water(it);
        let next = choices[index].choose(rng)?;
        let chance_to_keep = (risk(&taken[index]) - risk(next)).exp();
        if !next.hull.meets(denied) && rng.random::<f32>() < chance_to_keep {
            taken[index] = *next;
        }
    }
    let ships: Vec<Ship> = taken.iter().map(|it| it.ship).collect();
    Fleet::new(rules, &ships).ok()
}

#[derive(Clone, Copy)]
struct Hideout {
    ship: Ship,
    hull: CellSet,
    /// The cells that it keeps other ships from.
    denied: CellSet,
    /// Each unit makes it 2.7 times rarer.
    exposure: f32,
}

/// Where the opponent is expected to fire early.
struct Danger<'a> {
    rules: &'a Rules,
    grid: CellSet,
    by_cell: BTreeMap<Cell, f32>,
}

impl<'a> Danger<'a> {
    fn new(rules: &'a Rules, memory: &History) -> Self {
        let size = rules.size();
        let odds = Odds::new(rules, &Grid::new(rules), rules.fleet().iter().copied());
        let mean_odds = Cell::all(size).map(|it| odds.at(it)).sum::<f32>() / f32::from(size * size);
        let by_odds = if rules.touching() {
            BY_ODDS_TOUCHING
        } else {
            BY_ODDS_APART
        };
        let cells = Cell::all(size).map(|cell| (cell, by_odds * odds.at(cell) / mean_odds));
        let mut by_cell: BTreeMap<Cell, f32> = cells.collect();

        // One game says little, so the openings are shared out as if there had been one more.
        let games = memory.on_grid(size);
        let share = BY_OPENINGS / (games.clone().count() + 1) as f32;
        for game in games {
            for (turn, &cell) in game.opening().iter().enumerate() {
                let earliness = 1.0 - turn as f32 / (2 * PastGame::OPENING_SHOTS) as f32;
                *by_cell.entry(cell).or_default() += share * earliness;
            }
        }
        Self {
            rules,
            grid: Cell::all(size).collect(),
            by_cell,
        }
    }

    fn hideouts(&self, length: u8) -> Vec<Hideout> {
        let ships = Ship::all(length, self.rules.size());
        ships.map(|ship| self.hideout(ship, length)).collect()
    }

    fn hideout(&self, ship: Ship, length: u8) -> Hideout {
        let hull = ship.hull(length);
        let danger: f32 = hull.iter().map(|cell| self.by_cell[&cell]).sum();
        Hideout {
            ship,
            hull,
            denied: self.rules.denied_by(hull),
            // A game lasts until the last ship is found, and that is usually a short one.
            exposure: danger * 2.0 / f32::from(length * length),
        }
    }
}
