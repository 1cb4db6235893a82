//! The computer opponent. It sees a [`View`], as any player does, and remembers only finished games.

mod beginners;
mod expectation;
mod hiding;
mod style;
mod sweep;
#[cfg(test)]
mod tests;

use battleship_protocol::{
    Action, Cell, Fleet, History, Level, Mark, Odds, Phase, Player, Rules, ShipClass, View,
};
use rand::{Rng, RngExt, seq::IteratorRandom};

use self::{expectation::Expectation, sweep::Sweep};

/// How much a level gives up of the best odds, so that no cell is always tried last.
struct Variety {
    /// So many first shots go to any cell that is good enough. They shift the whole hunt.
    opening_shots: u32,
    /// After those, each cell's odds are raised at random by up to this share.
    blur: f32,
}

const HARD: Variety = Variety {
    opening_shots: 3,
    blur: 0.4,
};

/// It needs less, since it learns any trick that works.
const ADMIRAL: Variety = Variety {
    opening_shots: 1,
    blur: 0.1,
};

/// As a share of the best odds.
const GOOD_ENOUGH_TO_OPEN: f32 = 0.65;

/// The computer's move, if the view is the computer's and calls for one.
pub fn act(view: &View, memory: &History, rng: &mut impl Rng) -> Option<Action> {
    let me = view.me()?;
    let opponent = view.opponent()?;
    let level = me.computer?;
    match view.phase {
        Phase::Placing if !me.placed => {
            let ships = hide(level, &view.rules, memory, rng)?.ships().to_vec();
            Some(Action::Place { ships })
        }
        Phase::Battle if view.is_my_turn() => {
            let at = match level {
                Level::Easy => beginners::easy(view, rng),
                Level::Normal => beginners::normal(&view.rules, &opponent.grid, rng),
                _ => aim(level, &view.rules, opponent, memory, rng),
            };
            Some(Action::Fire { at: at? })
        }
        Phase::Over if opponent.wants_rematch => Some(Action::Rematch),
        _ => None,
    }
}

fn hide(level: Level, rules: &Rules, memory: &History, rng: &mut impl Rng) -> Option<Fleet> {
    let fleet = Fleet::random(rules, rng.random())?;
    match level {
        Level::Easy | Level::Normal => Some(fleet),
        _ => hiding::improve(&fleet, rules, memory, rng),
    }
}

/// For the levels that play the odds.
fn aim(
    level: Level,
    rules: &Rules,
    target: &Player,
    memory: &History,
    rng: &mut impl Rng,
) -> Option<Cell> {
    let mut classes = ShipClass::all(rules, &target.grid, target.afloat(rules));
    Expectation::of(rules, memory).weigh(&mut classes, target);
    let odds = Odds::among(rules, &classes);
    if target.grid.marked(Mark::Hit).next().is_some() {
        return odds.best().into_iter().choose(rng);
    }

    let is_admiral = level == Level::Admiral;
    let variety = if is_admiral { ADMIRAL } else { HARD };
    if target.grid.shots() < variety.opening_shots {
        let enough = GOOD_ENOUGH_TO_OPEN * odds.at(*odds.best().first()?);
        let good = Cell::all(rules.size()).filter(|&cell| odds.at(cell) >= enough);
        return good.choose(rng);
    }

    let candidates = likeliest_first(&odds, rules, variety.blur, rng);
    if is_admiral && let Some(sweep) = Sweep::for_last_ships(&classes) {
        return sweep.best_start(&candidates);
    }
    candidates.first().copied()
}

/// The cells where a ship can be.
fn likeliest_first(odds: &Odds, rules: &Rules, blur: f32, rng: &mut impl Rng) -> Vec<Cell> {
    let possible = Cell::all(rules.size()).filter(|&cell| odds.at(cell) > 0.0);
    let blurred = possible.map(|cell| (cell, odds.at(cell) * rng.random_range(1.0..1.0 + blur)));
    let mut cells: Vec<(Cell, f32)> = blurred.collect();
    cells.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    cells.into_iter().map(|(cell, _)| cell).collect()
}
