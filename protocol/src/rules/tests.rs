//! The rules, checked against plain restatements of them that share no code with the real ones.

use std::collections::{HashMap, HashSet};

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

fn rules(size: u8, fleet: &[u8], touching: bool, turn: TurnRule) -> Rules {
    Setup {
        size,
        fleet: fleet.to_vec(),
        touching,
        turn,
        clock_ms: None,
    }
    .try_into()
    .unwrap()
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let turn = prop::sample::select(
        &[
            TurnRule::AgainAfterHit,
            TurnRule::Alternate,
            TurnRule::Salvo,
        ][..],
    );
    let fleet = prop_oneof![
        Just(vec![5, 4, 3, 3, 2]),
        prop::collection::vec(1..=6u8, 1..=12)
    ];
    (Rules::SIZES, fleet, any::<bool>(), turn)
        .prop_map(|(size, fleet, touching, turn)| rules(size, &fleet, touching, turn))
}

fn squares(ship: Ship, length: u8) -> Vec<(u8, u8)> {
    let x = ship.at.col();
    let y = ship.at.row();
    (0..length)
        .map(|i| {
            if ship.dir == Direction::Horizontal {
                (x + i, y)
            } else {
                (x, y + i)
            }
        })
        .collect()
}

fn hulls(rules: &Rules, ships: &[Ship]) -> Vec<Vec<(u8, u8)>> {
    ships
        .iter()
        .zip(rules.fleet())
        .map(|(&ship, &length)| squares(ship, length))
        .collect()
}

fn is_legal(rules: &Rules, ships: &[Ship]) -> bool {
    let hulls = hulls(rules, ships);
    let gap = if rules.touching() { 1 } else { 2 };
    let apart = |a: &[(u8, u8)], b: &[(u8, u8)]| {
        a.iter().all(|p| {
            b.iter()
                .all(|q| p.0.abs_diff(q.0).max(p.1.abs_diff(q.1)) >= gap)
        })
    };
    ships.len() == rules.fleet().len()
        && hulls
            .iter()
            .flatten()
            .all(|&(x, y)| x.max(y) < rules.size())
        && hulls
            .iter()
            .enumerate()
            .all(|(i, hull)| hulls[..i].iter().all(|other| apart(hull, other)))
}

fn battle(rules: &Rules, seed: u64) -> Battle {
    let fleets = [seed, !seed].map(|seed| Fleet::random(rules, seed).unwrap());
    Battle::new(rules.clone(), fleets, Seat::BOTH[seed as usize % 2])
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_accepted_fleet_gets_a_legal_random_layout(rules in any_rules(), seed: u64) {
        if rules.check_room().is_ok() {
            prop_assert!(is_legal(&rules, Fleet::random(&rules, seed).unwrap().ships()));
        }
    }

    #[test]
    fn moving_one_ship_is_accepted_exactly_when_it_is_legal(rules in any_rules(), seed: u64) {
        let Some(fleet) = Fleet::random(&rules, seed) else { return Ok(()) };
        let mut ships = fleet.ships().to_vec();
        let moved = seed as usize % ships.len();
        for at in Cell::all(12) {
            for dir in [Direction::Horizontal, Direction::Vertical] {
                ships[moved] = Ship { at, dir };
                prop_assert_eq!(Fleet::new(&rules, &ships).is_ok(), is_legal(&rules, &ships));
            }
        }
    }

    #[test]
    fn a_battle_follows_the_rules(rules in any_rules(), seed: u64) {
        prop_assume!(rules.check_room().is_ok());
        let mut battle = battle(&rules, seed);
        let mut intact = Seat::BOTH.map(|seat| hulls(&rules, battle.fleet(seat).ships()));
        let afloat = |hulls: &[Vec<_>]| hulls.iter().filter(|hull| !hull.is_empty()).count();
        let volley = |hulls: &[Vec<_>]| if rules.turn() == TurnRule::Salvo { afloat(hulls) } else { 1 };
        let mut targets = Seat::BOTH.map(|_| Cell::all(rules.size()).collect::<Vec<_>>());
        let mut rng = StdRng::seed_from_u64(seed);
        targets.iter_mut().for_each(|cells| cells.shuffle(&mut rng));
        let mut turn = battle.turn().unwrap();
        let mut left = volley(&intact[turn]);
        while afloat(&intact[turn.other()]) > 0 {
            prop_assert_eq!((battle.turn(), battle.shots_left().into()), (Some(turn), left));
            let at = targets[turn].pop().unwrap();
            let before = battle.clone();
            prop_assert_eq!(battle.fire(turn.other(), at), Err(ShotError::NotYourTurn));
            if let Some(outside) = Cell::new(rules.size(), 0) {
                prop_assert_eq!(battle.fire(turn, outside), Err(ShotError::OffGrid));
            }
            if let Some(tried) = before.grid(turn.other()).marked(Mark::Miss).next() {
                prop_assert_eq!(battle.fire(turn, tried), Err(ShotError::AlreadyFired));
            }
            prop_assert_eq!(&battle, &before);

            let square = (at.col(), at.row());
            let enemy = &mut intact[turn.other()];
            let struck = enemy.iter().position(|hull| hull.contains(&square));
            enemy.iter_mut().for_each(|hull| hull.retain(|&part| part != square));
            let expected = match struck {
                None => (Outcome::Miss, None, Mark::Miss),
                Some(ship) if enemy[ship].is_empty() => (Outcome::Sunk, Some(ship as u8), Mark::Sunk),
                Some(_) => (Outcome::Hit, None, Mark::Hit),
            };
            let shot = battle.fire(turn, at).unwrap();
            prop_assert_eq!((shot.result, shot.ship, battle.grid(turn.other()).mark(at)), expected);
            left -= usize::from(struck.is_none() || rules.turn() != TurnRule::AgainAfterHit);
            if left == 0 && afloat(enemy) > 0 {
                turn = turn.other();
                left = volley(&intact[turn]);
            }
        }
        prop_assert_eq!((battle.turn(), battle.winner()), (None, Some(turn)));
    }

    #[test]
    fn no_ship_is_where_the_odds_or_the_shading_deny_it(rules in any_rules(), seed: u64) {
        prop_assume!(rules.check_room().is_ok());
        let mut battle = battle(&rules, seed);
        let mut rng = StdRng::seed_from_u64(seed);
        while let Some(by) = battle.turn() {
            let grid = *battle.grid(by.other());
            let odds = Odds::new(&rules, &grid, battle.afloat(by.other()));
            let ships: HashSet<_> = hulls(&rules, battle.fleet(by.other()).ships()).concat().into_iter().collect();
            for cell in Cell::all(rules.size()) {
                let chance = odds.at(cell);
                let untried = grid.mark(cell) == Mark::Untried;
                prop_assert!((0.0..=1.0).contains(&chance));
                prop_assert!(chance > 0.0 || !(untried && ships.contains(&(cell.col(), cell.row()))));
                prop_assert!(chance == 0.0 || (untried && !grid.rules_out(&rules, cell)));
            }
            let mut untried: Vec<_> = grid.marked(Mark::Untried).collect();
            untried.shuffle(&mut rng);
            battle.fire(by, untried[0]).unwrap();
        }
    }
}

#[test]
fn the_odds_predict_about_as_many_hits_as_there_are() {
    for touching in [false, true] {
        let rules = rules(10, &[5, 4, 3, 3, 2], touching, TurnRule::Alternate);
        let mut predicted = 0.0;
        let mut hits = 0.0;
        for seed in 0..300 {
            let mut battle = battle(&rules, seed);
            while let Some(by) = battle.turn() {
                let odds = Odds::new(&rules, battle.grid(by.other()), battle.afloat(by.other()));
                let at = odds.best()[0];
                predicted += odds.at(at);
                hits += f32::from(battle.fire(by, at).unwrap().result != Outcome::Miss);
            }
        }
        assert!(
            (predicted / hits - 1.0).abs() < 0.04,
            "{predicted} predicted, {hits} seen"
        );
    }
}

#[test]
fn random_fleets_are_uniform() {
    // Drawn ship by ship, the first would lie anywhere equally often. Uniformly, it favours the edges.
    let rules = rules(8, &[6, 6], false, TurnRule::Alternate);
    let all: Vec<Ship> = Ship::all(6, 8).collect();
    let partners = |first| {
        all.iter()
            .filter(|&&second| is_legal(&rules, &[first, second]))
            .count() as f64
    };
    let layouts: f64 = all.iter().map(|&first| partners(first)).sum();
    let mut seen = HashMap::<Ship, f64>::new();
    for seed in 0..50_000 {
        *seen
            .entry(Fleet::random(&rules, seed).unwrap().ships()[0])
            .or_default() += 1.0;
    }
    for &first in &all {
        let expected = 50_000.0 * partners(first) / layouts;
        assert!(
            (seen[&first] - expected).abs() < 4.5 * expected.sqrt(),
            "{first:?}"
        );
    }
}

#[test]
fn crowded_fleets_are_accepted_only_with_a_layout() {
    let room =
        |size, fleet: &[u8], touching| rules(size, fleet, touching, TurnRule::Salvo).check_room();
    assert_eq!(room(8, &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], false), Ok(()));
    assert_eq!(room(8, &[6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 2, 2], true), Ok(()));
    assert_eq!(room(8, &[6; 11], true), Err(RulesError::TooCrowded));
    assert_eq!(room(8, &[5; 7], false), Err(RulesError::TooCrowded));
}

#[test]
fn each_bad_setup_names_its_fault() {
    let fault = |change: fn(&mut Setup)| {
        let mut setup = Setup::default();
        change(&mut setup);
        Rules::try_from(setup).unwrap_err()
    };
    assert_eq!(fault(|setup| setup.size = 5), RulesError::Size);
    assert_eq!(fault(|setup| setup.size = 13), RulesError::Size);
    assert_eq!(fault(|setup| setup.fleet.clear()), RulesError::ShipCount);
    assert_eq!(
        fault(|setup| setup.fleet = vec![1; 13]),
        RulesError::ShipCount
    );
    assert_eq!(fault(|setup| setup.fleet[0] = 0), RulesError::ShipLength);
    assert_eq!(fault(|setup| setup.fleet[0] = 7), RulesError::ShipLength);
    assert_eq!(
        fault(|setup| setup.clock_ms = Some(4_999)),
        RulesError::Clock
    );
}

#[test]
fn two_ships_overlap_or_touch_just_when_their_cells_do() {
    for (length, other_length) in [(1, 1), (3, 2), (2, 5)] {
        for ship in Ship::all(length, 7) {
            for other in Ship::all(other_length, 7) {
                let (hull, other_hull) = (ship.hull(length), other.hull(other_length));
                let distance = ship.distance(length, other, other_length);
                assert_eq!(distance == 0, hull.meets(other_hull));
                assert_eq!(distance <= 1, hull.with_surroundings().meets(other_hull));
            }
        }
    }
}
