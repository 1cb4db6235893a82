//! What the computer expects of its opponent's fleet, and how each shot changes that.
//!
//! It holds several theories of how the fleet was laid out. By Bayes' rule, each counts for as much
//! as it foretold the misses, the hits and the sunken ships. Ships are treated as independent.

use battleship_protocol::{
    CellSet, Fleet, History, Mark, PastGame, Player, Rules, ShipClass, Symmetry,
};

use super::style::{Chart, Slot};

/// The chance that a player changes their style between two games.
const FICKLENESS: f64 = 0.15;

/// Beside the styles, which share a weight of 1: that a fleet comes back, as it was or mirrored.
const SAME_AGAIN: f64 = 0.2;
const MIRRORED: f64 = 0.2;
/// The share of such a fleet's ships that have been moved.
const MOVED: f32 = 0.15;

/// That some berths are favourites, and the share of ships that lie elsewhere.
const FAVOURITES: f64 = 0.2;
const NOT_FAVOURITE: f32 = 0.7;

/// People pack their ships. A berth as close to a sunken ship as the rules allow is liked so much more.
const COMPANY: f32 = 1.5;

/// A theory that is believed less than this could change no choice.
const NEGLIGIBLE: f64 = 0.000_1;

pub struct Expectation<'a> {
    rules: &'a Rules,
    /// Each with its weight before the first shot.
    theories: Vec<(Theory, f64)>,
}

impl<'a> Expectation<'a> {
    pub fn of(rules: &'a Rules, memory: &History) -> Self {
        let size = rules.size();
        let games: Vec<&PastGame> = memory.on_grid(size).collect();
        let styles = Chart::all(size).iter().map(Theory::Style);
        let mut theories: Vec<_> = styles.zip(style_weights(size, &games)).collect();
        for game in &games {
            for symmetry in Symmetry::all() {
                let fleet = game.fleet().mirrored(game.rules(), symmetry);
                let theory = Theory::habit(slots(&fleet, game.rules()), MOVED, size);
                let is_same = symmetry == Symmetry::default();
                let weight = if is_same { SAME_AGAIN } else { MIRRORED / 7.0 };
                theories.push((theory, weight / games.len() as f64));
            }
        }
        if games.len() > 1 {
            let used = games.iter().flat_map(|it| slots(it.fleet(), it.rules()));
            theories.push((Theory::habit(used, NOT_FAVOURITE, size), FAVOURITES));
        }
        Self { rules, theories }
    }

    /// Sets the liking for each berth that the target's ships have left.
    pub fn weigh(&self, classes: &mut [ShipClass], target: &Player) {
        let sunken = self.sunken(target);
        let choices: Vec<Choices> = classes.iter().map(Choices::of).collect();
        let fit = |(theory, weight): &(Theory, f64)| Fit::new(theory, *weight, &sunken, &choices);
        let fits: Vec<Fit> = self.theories.iter().map(fit).collect();
        let total: f64 = fits.iter().map(|fit| fit.weight).sum();

        for (index, class) in classes.iter_mut().enumerate() {
            class.berths.iter_mut().for_each(|it| it.liking = 0.0);
            for ((theory, _), fit) in self.theories.iter().zip(&fits) {
                let belief = fit.weight / total;
                if belief < NEGLIGIBLE {
                    continue;
                }
                let share = (belief / fit.room_left[index]) as f32;
                for (berth, &slot) in class.berths.iter_mut().zip(&choices[index].all) {
                    berth.liking += share * theory.chance(slot);
                }
            }
        }
        self.favour_company(classes, target);
    }

    /// Unlike the theories, this ties one ship to another.
    fn favour_company(&self, classes: &mut [ShipClass], target: &Player) {
        let wrecks: CellSet = target.grid.marked(Mark::Sunk).collect();
        let alongside = self.rules.denied_by(wrecks).with_surroundings();
        let berths = classes.iter_mut().flat_map(|class| &mut class.berths);
        for berth in berths.filter(|berth| berth.hull.meets(alongside)) {
            berth.liking *= COMPANY;
        }
    }

    fn sunken(&self, target: &Player) -> Vec<Slot> {
        let ships = target.ships.iter().zip(self.rules.fleet()).enumerate();
        let lost = ships.filter(|&(index, _)| target.has_lost(index));
        let slots = lost.filter_map(|(_, (&ship, &length))| Some(Slot::of(ship?, length)));
        slots.collect()
    }
}

/// The berths that a class of ships has left.
struct Choices {
    ships: u8,
    all: Vec<Slot>,
    on_hits: Vec<Slot>,
}

impl Choices {
    fn of(class: &ShipClass) -> Self {
        let berths = class.berths.iter();
        let on_hits = berths.clone().filter(|berth| !berth.hits.is_empty());
        Self {
            ships: class.count,
            all: berths.map(|it| Slot::of(it.ship, class.length)).collect(),
            on_hits: on_hits.map(|it| Slot::of(it.ship, class.length)).collect(),
        }
    }
}

/// How well a theory has stood up to the game so far.
struct Fit {
    weight: f64,
    /// By class: the chance that it gave to the berths that are left.
    room_left: Vec<f64>,
}

impl Fit {
    fn new(theory: &Theory, weight_at_first: f64, sunken: &[Slot], choices: &[Choices]) -> Self {
        let mut weight = weight_at_first * theory.chance_of_all(sunken.iter().copied());
        let mut room_left = Vec::new();
        let mut ships_on_hits = 0.0;
        for class in choices {
            let left = theory.chance_of_any(&class.all);
            weight *= left.powi(class.ships.into());
            ships_on_hits += f64::from(class.ships) * theory.chance_of_any(&class.on_hits) / left;
            room_left.push(left);
        }
        if ships_on_hits > 0.0 {
            weight *= ships_on_hits;
        }
        Self { weight, room_left }
    }
}

enum Theory {
    Style(&'static Chart),
    /// Ships go where they have been before.
    Habit {
        /// Those berths, by [`Slot::class`].
        used: [Vec<Slot>; 6],
        /// The share of ships that go `elsewhere`.
        strays: f32,
        elsewhere: &'static Chart,
    },
}

impl Theory {
    fn habit(slots: impl Iterator<Item = Slot>, strays: f32, size: u8) -> Self {
        let mut used: [Vec<Slot>; 6] = Default::default();
        slots.for_each(|slot| used[slot.class()].push(slot));
        Self::Habit {
            used,
            strays,
            elsewhere: Chart::even(size),
        }
    }

    fn chance(&self, slot: Slot) -> f32 {
        match self {
            Self::Style(chart) => chart.chance(slot),
            Self::Habit {
                used,
                strays,
                elsewhere,
            } => {
                let used = &used[slot.class()];
                if used.is_empty() {
                    return elsewhere.chance(slot);
                }
                let times = used.iter().filter(|&&it| it == slot).count();
                strays * elsewhere.chance(slot) + (1.0 - strays) * times as f32 / used.len() as f32
            }
        }
    }

    /// That a ship lies in one of these berths.
    fn chance_of_any(&self, slots: &[Slot]) -> f64 {
        slots.iter().map(|&it| f64::from(self.chance(it))).sum()
    }

    /// That each of these berths has its ship.
    fn chance_of_all(&self, slots: impl Iterator<Item = Slot>) -> f64 {
        slots.map(|it| f64::from(self.chance(it))).product()
    }
}

/// How likely each style is for the next game of a player who has played these.
fn style_weights(size: u8, games: &[&PastGame]) -> Vec<f64> {
    let charts = Chart::all(size);
    let mut weights: Vec<f64> = charts.iter().map(|it| it.popularity.into()).collect();
    for game in games {
        for (weight, chart) in weights.iter_mut().zip(charts) {
            *weight *= Theory::Style(chart).chance_of_all(slots(game.fleet(), game.rules()));
        }
        let total: f64 = weights.iter().sum();
        for (weight, chart) in weights.iter_mut().zip(charts) {
            let afresh = FICKLENESS * f64::from(chart.popularity);
            *weight = afresh + (1.0 - FICKLENESS) * *weight / total;
        }
    }
    weights
}

fn slots(fleet: &Fleet, rules: &Rules) -> impl Iterator<Item = Slot> {
    let ships = fleet.ships().iter().zip(rules.fleet());
    ships.map(|(&ship, &length)| Slot::of(ship, length))
}
