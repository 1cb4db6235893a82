//! How strong each level is. The ignored tests print the tables of `docs/performance.md`.

use std::{collections::HashMap, fmt::Write};

use battleship_protocol::Ship;

use super::*;

/// The person's wins, in percent, for each layout of the panel and each way of hunting.
fn panel(level: Level, rooms: u64, games: u64) -> Vec<(Layout, [f64; 3])> {
    let rules = Rules::default();
    let row = |layout: Layout| {
        let row = Hunt::ALL.map(|hunt| wins(level, &rules, (&layout, hunt), rooms, games));
        (layout, row)
    };
    let rows = Layout::ALL.map(row).to_vec();
    let mut table = format!(
        "\n| {level:?}, {rooms} rooms of {games} | At random | By the odds | Edges first |\n"
    );
    for (layout, [a, b, c]) in &rows {
        writeln!(table, "| {layout:?} | {a:.0}% | {b:.0}% | {c:.0}% |").unwrap();
    }
    println!("{table}");
    rows
}

fn check_first_games(level: Level, games: u64) {
    for (layout, row) in panel(level, games, 1) {
        let limit = if layout == Layout::Random { 50.0 } else { 70.0 };
        assert!(row.iter().all(|&wins| wins <= limit), "{layout:?}");
        assert!(row[0] <= 45.0, "{layout:?}");
    }
}

fn check_ten_games(rooms: u64) {
    for (layout, row) in panel(Level::Admiral, rooms, 10) {
        assert!(row.iter().all(|&wins| wins <= 45.0), "{layout:?}");
    }
}

#[test]
fn hard_has_no_blind_spot() {
    check_first_games(Level::Hard, 100);
}

#[test]
fn no_style_gets_the_better_of_the_admiral_over_ten_games() {
    check_ten_games(4);
}

#[test]
fn hard_opens_all_over_the_grid() {
    let mut openings: HashMap<Cell, u32> = HashMap::new();
    for seed in 0..500 {
        let mut duel = Duel::new(Level::Hard, &Rules::default(), seed);
        duel.begin(&Layout::Random);
        let mut shots = std::iter::repeat_with(|| duel.shoot(Hunt::Tapping));
        let first = shots.find(|shot| shot.by == Seat::Joiner).unwrap();
        *openings.entry(first.at).or_default() += 1;
    }
    assert!(openings.len() > 50, "{openings:?}");
    assert!(openings.values().all(|&times| times < 25), "{openings:?}");
}

#[test]
fn each_level_is_clearly_stronger_than_the_one_below() {
    let rules = Rules::default();
    let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard]
        .map(|level| mean_shots(&rules, &Layout::Random, 200, aim_of(level)));
    assert!(
        easy > normal + 20.0 && normal > hard + 3.0,
        "{easy} {normal} {hard}"
    );
}

#[test]
#[ignore = "plays 21,000 games: run it with --nocapture to see the table"]
fn table_of_hard_against_the_panel() {
    check_first_games(Level::Hard, 1_000);
}

#[test]
#[ignore = "plays 10,000 games: run it with --nocapture to see the tables"]
fn table_of_the_admiral_against_the_panel() {
    check_first_games(Level::Admiral, 200);
    check_ten_games(30);
}

#[test]
#[ignore = "plays 32,000 games: run it with --nocapture to see the table"]
fn table_of_shots() {
    let row = |name: &str, aim: &dyn Fn(&View, &mut Dice) -> Cell| {
        let [apart, touching] = [false, true].map(|touching| {
            let rules = rules(10, FLEET, touching, TurnRule::Alternate);
            mean_shots(&rules, &Layout::Random, 4_000, aim)
        });
        println!("| {name} | {apart:.1} | {touching:.1} |");
        [apart, touching]
    };
    row("normal", &aim_of(Level::Normal));
    row("textbook", &|view, rng| {
        Hunt::ByOdds.aim(&view.rules, view.opponent().unwrap(), rng)
    });
    let hard = row("hard", &aim_of(Level::Hard));
    let admiral = row("admiral", &aim_of(Level::Admiral));
    assert!(hard[0] <= 40.5);
    assert!(admiral[0] <= hard[0] && admiral[1] <= hard[1]);
}

#[test]
#[ignore = "plays 3,000 games: run it with --nocapture to see the figures"]
fn table_of_hiding() {
    const GAMES: u64 = 3_000;
    let classic = rules(10, FLEET, true, TurnRule::Alternate);
    let won = 100.0
        - wins(
            Level::Hard,
            &classic,
            (&Layout::Random, Hunt::ByOdds),
            GAMES,
            1,
        );
    println!("hard wins {won:.1}% against the textbook, under the classic rules");
    assert!(won >= 60.0);
    for rules in [Rules::default(), classic] {
        let mut covered: HashMap<Cell, u64> = HashMap::new();
        for seed in 0..GAMES {
            let rng = &mut Dice::seed_from_u64(seed);
            let fleet = hide(Level::Hard, &rules, &History::default(), rng).unwrap();
            for (ship, &length) in fleet.ships().iter().zip(FLEET) {
                ship.cells(length)
                    .for_each(|it| *covered.entry(it).or_default() += 1);
            }
        }
        let edge = covered
            .iter()
            .filter(|(it, _)| panel::is_on_edge(**it, &rules));
        let on_edges = edge.map(|(_, times)| times).sum::<u64>() * 100 / (17 * GAMES);
        let favourite = covered.values().max().unwrap() * 100 / GAMES;
        let touching = rules.touching();
        println!(
            "touching {touching}: {on_edges}% of its cells are on an edge, and its favourite is in {favourite}% of its fleets"
        );
        assert!(favourite <= 40);
    }
}

/// Moves one ship at a time, and keeps each move after which `hard` needs more shots.
fn climb(rules: &Rules, start: Layout, rng: &mut Dice) -> Fleet {
    let lasts = |fleet: &Fleet, games| {
        let layout = Layout::Fixed(fleet.clone());
        mean_shots(rules, &layout, games, aim_of(Level::Hard))
    };
    let mut best = start.draw(rules, rng);
    let mut record = lasts(&best, 50);
    let mut tried = 0;
    while tried < 250 {
        let mut ships = best.ships().to_vec();
        let moved = rng.random_range(0..ships.len());
        ships[moved] = Ship::all(FLEET[moved], 10).choose(rng).unwrap();
        let Ok(fleet) = Fleet::new(rules, &ships) else {
            continue;
        };
        tried += 1;
        // A few games are enough to drop most.
        if lasts(&fleet, 8) > record - 3.0 && lasts(&fleet, 50) > record {
            (record, best) = (lasts(&fleet, 50), fleet);
        }
    }
    best
}

#[test]
#[ignore = "plays about 25,000 games: run it with --nocapture to see the table"]
fn table_of_the_best_layouts_against_hard() {
    let rules = Rules::default();
    let mut rng = Dice::seed_from_u64(1);
    for start in [Layout::Random, Layout::Middle, Layout::Squeezed] {
        let fleet = climb(&rules, start, &mut rng);
        let ships: Vec<String> = fleet
            .ships()
            .iter()
            .map(|it| format!("{} {:?}", it.at, it.dir))
            .collect();
        let layout = Layout::Fixed(fleet);
        let [a, b, c] = Hunt::ALL.map(|hunt| wins(Level::Hard, &rules, (&layout, hunt), 500, 1));
        println!("| {} | {a:.0}% | {b:.0}% | {c:.0}% |", ships.join(", "));
        // Such a trick must not go on working against the level that remembers.
        assert!(wins(Level::Admiral, &rules, (&layout, Hunt::ByOdds), 10, 10) <= 20.0);
    }
}
