//! Scripted people: how they hide, and how they hunt. None of them uses [`Odds`].

use std::collections::BTreeMap;

use battleship_protocol::{Direction, Ship, Symmetry};
use rand::seq::IndexedRandom;

use super::*;

/// All but `Random` and `Fixed` are for the default rules.
#[derive(Debug, Clone, PartialEq)]
pub enum Layout {
    Random,
    /// Every ship lies along an edge.
    Edges,
    /// No ship touches an edge, and none lies along the ring inside it.
    Middle,
    /// Every ship is within two steps of a corner.
    Corners,
    /// A1, A3, A5, A7 and A9 across, or a mirror image that keeps them across.
    Rows,
    /// The other four images of that.
    Columns,
    /// All five in the first three rows, or any image of that.
    Squeezed,
    Fixed(Fleet),
}

impl Layout {
    pub const ALL: [Self; 7] = [
        Self::Random,
        Self::Edges,
        Self::Middle,
        Self::Corners,
        Self::Rows,
        Self::Columns,
        Self::Squeezed,
    ];

    pub fn draw(&self, rules: &Rules, rng: &mut Dice) -> Fleet {
        let images = |starts: [&str; 5]| {
            let fleet = across(rules, starts);
            Symmetry::all().map(move |symmetry| fleet.mirrored(rules, symmetry))
        };
        let packed = || images(["A1", "A3", "A5", "A7", "A9"]);
        let is_across = |fleet: &Fleet| fleet.ships()[0].dir == Direction::Horizontal;
        match self {
            Self::Random => Fleet::random(rules, rng.random()),
            Self::Edges => fleet_where(rules, rng, |beside, _| beside == 0),
            Self::Middle => fleet_where(rules, rng, |beside, ahead| beside >= 2 && ahead >= 1),
            Self::Corners => fleet_where(rules, rng, |beside, ahead| beside + ahead <= 2),
            Self::Rows => packed().filter(is_across).choose(rng),
            Self::Columns => packed().filter(|it| !is_across(it)).choose(rng),
            Self::Squeezed => images(["A1", "G1", "A3", "E3", "I3"]).choose(rng),
            Self::Fixed(fleet) => Some(fleet.clone()),
        }
        .unwrap()
    }
}

pub fn across(rules: &Rules, starts: [&str; 5]) -> Fleet {
    let ships = starts.map(|at| Ship {
        at: at.parse().unwrap(),
        dir: Direction::Horizontal,
    });
    Fleet::new(rules, &ships).unwrap()
}

/// `suits` gets the water between a ship and the nearer edge: beside it, and ahead of it.
fn fleet_where(rules: &Rules, rng: &mut Dice, suits: fn(u8, u8) -> bool) -> Option<Fleet> {
    let size = rules.size();
    let berths = |&length: &u8| -> Vec<Ship> {
        let is_suited = |ship: &Ship| {
            let (along, across) = match ship.dir {
                Direction::Horizontal => (ship.at.col(), ship.at.row()),
                Direction::Vertical => (ship.at.row(), ship.at.col()),
            };
            suits(
                across.min(size - 1 - across),
                along.min(size - length - along),
            )
        };
        Ship::all(length, size).filter(is_suited).collect()
    };
    let choices: Vec<Vec<Ship>> = rules.fleet().iter().map(berths).collect();
    (0..1_000_000).find_map(|_| {
        let ships: Vec<Ship> = choices.iter().map(|it| *it.choose(rng).unwrap()).collect();
        Fleet::new(rules, &ships).ok()
    })
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hunt {
    AtRandom,
    /// The textbook method: the cell that the most placings of the remaining ships cover.
    ByOdds,
    /// The same, with a cell on an edge counted twice.
    EdgesFirst,
    /// A small child, who follows nothing up.
    Tapping,
    /// The same child, who heeds the warning on a cell where no ship can be.
    TappingUnshaded,
}

impl Hunt {
    /// Those that follow up a hit.
    pub const ALL: [Self; 3] = [Self::AtRandom, Self::ByOdds, Self::EdgesFirst];

    pub fn aim(self, rules: &Rules, target: &Player, rng: &mut Dice) -> Cell {
        let grid = &target.grid;
        let is_hunting = grid.marked(Mark::Hit).next().is_none();
        let untried = grid.marked(Mark::Untried);
        let unshaded = untried.clone().filter(|&it| !grid.rules_out(rules, it));
        match self {
            Self::Tapping => return untried.choose(rng).unwrap(),
            Self::TappingUnshaded => return unshaded.choose(rng).unwrap(),
            Self::AtRandom if is_hunting => return unshaded.choose(rng).unwrap(),
            _ => {}
        }
        let mut counts = placings(rules, target);
        if self == Self::EdgesFirst && is_hunting {
            let on_edges = counts.iter_mut().filter(|(it, _)| is_on_edge(**it, rules));
            on_edges.for_each(|(_, count)| *count *= 2);
        }
        let most = *counts.values().max().unwrap();
        let best = counts.into_iter().filter(|&(_, count)| count == most);
        best.choose(rng).unwrap().0
    }
}

pub fn is_on_edge(cell: Cell, rules: &Rules) -> bool {
    let ends = [0, rules.size() - 1];
    ends.contains(&cell.col()) || ends.contains(&cell.row())
}

/// Counts each remaining ship's placings over each untried cell. One over a hit counts far more.
pub fn placings(rules: &Rules, target: &Player) -> BTreeMap<Cell, u64> {
    let grid = &target.grid;
    let size = rules.size();
    let index = |cell: Cell| usize::from(cell.row() * size + cell.col());
    let marks: Vec<Mark> = Cell::all(size).map(|cell| grid.mark(cell)).collect();
    let blocked: Vec<bool> = Cell::all(size)
        .map(|cell| {
            matches!(marks[index(cell)], Mark::Miss | Mark::Sunk) || grid.rules_out(rules, cell)
        })
        .collect();
    let mut counts = vec![0; marks.len()];
    for length in target.afloat(rules) {
        for dir in [Direction::Horizontal, Direction::Vertical] {
            for ship in Cell::all(size)
                .map(|at| Ship { at, dir })
                .filter(|ship| ship.fits(length, size))
            {
                if ship.cells(length).all(|cell| !blocked[index(cell)]) {
                    let hits = ship
                        .cells(length)
                        .filter(|&cell| marks[index(cell)] == Mark::Hit)
                        .count();
                    ship.cells(length)
                        .for_each(|cell| counts[index(cell)] += 100u64.pow(hits as u32));
                }
            }
        }
    }
    grid.marked(Mark::Untried)
        .map(|cell| (cell, counts[index(cell)]))
        .filter(|&(_, count)| count > 0)
        .collect()
}
