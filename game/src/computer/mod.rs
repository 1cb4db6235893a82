//! The computer opponent. It sees a [`View`], as any player does, and nothing else.

#[cfg(test)]
mod tests;

use battleship_protocol::{
    Action, Cell, Fleet, Grid, Level, Mark, Odds, Phase, Player, Rules, View,
};
use rand::{Rng, RngExt, seq::IteratorRandom};

/// How many fleets `hard` draws before it keeps the best hidden. More would hide it better from the
/// odds, but would teach a person to look along the edges.
const HIDING_DRAWS: usize = 24;

/// How often `easy` thinks of following up a hit.
const EASY_ATTENTION: f64 = 0.08;

const SIDES: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The computer's move, if the view is the computer's and calls for one.
pub fn act(view: &View, rng: &mut impl Rng) -> Option<Action> {
    let me = view.me()?;
    let opponent = view.opponent()?;
    let level = me.computer?;
    match view.phase {
        Phase::Placing if !me.placed => {
            let ships = hide(level, &view.rules, rng)?.ships().to_vec();
            Some(Action::Place { ships })
        }
        Phase::Battle if view.is_my_turn() => {
            let at = aim(level, &view.rules, opponent, rng)?;
            Some(Action::Fire { at })
        }
        Phase::Over if opponent.wants_rematch => Some(Action::Rematch),
        _ => None,
    }
}

fn hide(level: Level, rules: &Rules, rng: &mut impl Rng) -> Option<Fleet> {
    if level != Level::Hard {
        return Fleet::random(rules, rng.random());
    }
    let odds = Odds::new(rules, &Grid::new(rules), rules.fleet().iter().copied());
    // A game lasts until the last ship is found, and that is usually a short one: they count most.
    let exposure = |fleet: &Fleet| -> f32 {
        let mut total = 0.0;
        for (ship, &length) in fleet.ships().iter().zip(rules.fleet()) {
            let chances: f32 = ship.cells(length).map(|cell| odds.at(cell)).sum();
            total += chances / f32::from(length * length);
        }
        total
    };
    let draws = (0..HIDING_DRAWS).filter_map(|_| Fleet::random(rules, rng.random()));
    draws.min_by(|a, b| exposure(a).total_cmp(&exposure(b)))
}

fn aim(level: Level, rules: &Rules, target: &Player, rng: &mut impl Rng) -> Option<Cell> {
    let grid = &target.grid;
    let open = || {
        grid.marked(Mark::Untried)
            .filter(|&cell| !grid.rules_out(rules, cell))
    };
    match level {
        Level::Hard => target.odds(rules).best().into_iter().choose(rng),
        Level::Easy if !rng.random_bool(EASY_ATTENTION) => grid.marked(Mark::Untried).choose(rng),
        _ => {
            let longest = open().map(|cell| hits_leading_to(cell, grid)).max()?;
            open()
                .filter(|&cell| hits_leading_to(cell, grid) == longest)
                .choose(rng)
        }
    }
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
