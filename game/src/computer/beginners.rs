//! The aim of `easy` and `normal`, which know nothing of the odds.

use battleship_protocol::{Cell, Grid, Mark, Outcome, Rules, View};
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

const SIDES: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// How often `easy` plays as `normal` would, while it is behind.
const CONCENTRATION: f64 = 0.16;
/// How often it fires beside the hit that it has just made.
const EXCITEMENT: f64 = 0.5;
/// While it leads, a cell beside an old hit has this much of the appeal of any other. Without that,
/// following up any hit at all would beat a child who follows up none.
const OLD_WATERS: f32 = 0.38;

/// It plays as a small child does. It gets excited about a hit, and after a miss it wanders off.
/// It concentrates only while it is behind, which keeps a game close.
pub fn easy(view: &View, rng: &mut impl Rng) -> Option<Cell> {
    let rules = &view.rules;
    let grid = &view.opponent()?.grid;
    let is_behind = misses_to_come(rules, grid) > misses_to_come(rules, &view.me()?.grid);
    if is_behind && rng.random_bool(CONCENTRATION) {
        return normal(rules, grid, rng);
    }

    let is_in_mind = |&cell: &Cell| !(is_behind && grid.rules_out(rules, cell));
    let cells: Vec<Cell> = grid.marked(Mark::Untried).filter(is_in_mind).collect();
    let fresh_hit = view
        .last_shot
        .filter(|shot| Some(shot.by) == view.seat && shot.result == Outcome::Hit);
    if let Some(hit) = fresh_hit
        && rng.random_bool(EXCITEMENT)
        && let Some(&cell) = cells
            .iter()
            .filter(|&&it| are_neighbours(it, hit.at))
            .choose(rng)
    {
        return Some(cell);
    }
    let appeal = |&cell: &Cell| match hits_leading_to(cell, grid) {
        1.. if !is_behind => OLD_WATERS,
        _ => 1.0,
    };
    cells.choose_weighted(rng, appeal).ok().copied()
}

/// For someone who fires at random, at the cells where a ship could be.
fn misses_to_come(rules: &Rules, grid: &Grid) -> f32 {
    let fleet_cells: u8 = rules.fleet().iter().sum();
    let to_hit = f32::from(fleet_cells) - grid.hits() as f32;
    let water = open_cells(rules, grid).count() as f32 - to_hit;
    water * to_hit / (to_hit + 1.0)
}

fn are_neighbours(one: Cell, other: Cell) -> bool {
    one.col().abs_diff(other.col()) + one.row().abs_diff(other.row()) == 1
}

fn open_cells(rules: &Rules, grid: &Grid) -> impl Iterator<Item = Cell> {
    let untried = grid.marked(Mark::Untried);
    untried.filter(|&cell| !grid.rules_out(rules, cell))
}

/// It hunts at random where a ship could be, and follows up each hit.
pub fn normal(rules: &Rules, grid: &Grid, rng: &mut impl Rng) -> Option<Cell> {
    let open = || open_cells(rules, grid);
    let longest = open().map(|cell| hits_leading_to(cell, grid)).max()?;
    open()
        .filter(|&cell| hits_leading_to(cell, grid) == longest)
        .choose(rng)
}

/// 2 if a line of hits points at the cell, 1 if it is beside a hit, else 0.
fn hits_leading_to(cell: Cell, grid: &Grid) -> usize {
    let run = |(right, down): (i8, i8)| {
        let behind = (1..=2).map_while(|far| cell.step(right * far, down * far, grid.size()));
        behind
            .take_while(|&other| grid.mark(other) == Mark::Hit)
            .count()
    };
    SIDES.into_iter().map(run).max().unwrap_or(0)
}
