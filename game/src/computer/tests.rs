use std::time::{Duration, Instant};

use battleship_protocol::{Battle, Code, Direction, Seat, Ship, TurnRule, View};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Dice};

use super::*;
use crate::state::tests::{TestRoom, rules};

const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
const FLEET: &[u8] = &[5, 4, 3, 3, 2];

#[test]
fn ten_thousand_games_under_every_rule_set_finish_with_no_refused_move() {
    let fleets = [
        FLEET,
        FLEET,
        FLEET,
        &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
        &[6, 1],
        &[1],
        &[6, 5, 2, 2],
    ];
    let mut rule_sets = Vec::new();
    for turn in [
        TurnRule::AgainAfterHit,
        TurnRule::Alternate,
        TurnRule::Salvo,
    ] {
        for (size, touching) in Rules::SIZES.flat_map(|size| [(size, false), (size, true)]) {
            rule_sets.extend(fleets.map(|fleet| rules(size, fleet, touching, turn)));
        }
    }
    rule_sets.retain(|rules| rules.check_room().is_ok());
    let play = |seed: u64| {
        let rules = &rule_sets[seed as usize % rule_sets.len()];
        let mut rng = Dice::seed_from_u64(seed);
        let mut room = TestRoom::new(rules, seed);
        let levels = [(); 2].map(|()| LEVELS[rng.random_range(0..3)]);
        let mut to_move = vec![Seat::Joiner, Seat::Creator];
        while let Some(seat) = to_move.pop().or_else(|| room.view(Seat::Creator).turn) {
            let mut view = room.view(seat);
            view.players[seat.index()].computer = Some(levels[seat]);
            let action = act(&view, &mut rng).unwrap_or_else(|| panic!("no move in game {seed}"));
            if let (Level::Hard, &Action::Fire { at }) = (levels[seat], &action) {
                assert!(
                    textbook::counts(rules, view.opponent().unwrap()).contains_key(&at),
                    "no ship fits {at} in game {seed}"
                );
            }
            assert!(room.act(seat, action).is_ok(), "refused in game {seed}");
        }
        assert_eq!(room.game.phase(), Phase::Over);
    };
    std::thread::scope(|threads| {
        for lane in 0..4 {
            threads.spawn(move || (lane..10_000).step_by(4).for_each(play));
        }
    });
}

/// The yardstick, written apart from [`Odds`]: count each remaining ship's placements over each cell.
mod textbook {
    use std::collections::BTreeMap;

    use super::*;

    pub fn counts(rules: &Rules, target: &Player) -> BTreeMap<Cell, u64> {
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

    pub fn aim(rules: &Rules, target: &Player, rng: &mut Dice) -> Option<Cell> {
        let counts = counts(rules, target);
        let most = *counts.values().max()?;
        counts
            .into_iter()
            .filter(|&(_, count)| count == most)
            .map(|(cell, _)| cell)
            .choose(rng)
    }
}

/// `None` is the textbook shooter.
type Shooter = Option<Level>;

#[derive(Default)]
struct Thinking {
    total: Duration,
    longest: Duration,
    moves: u32,
}

/// The shots that it takes to sink a fleet, knowing only what a view would show.
fn shots_to_sink(
    shooter: Shooter,
    rules: &Rules,
    fleet: Fleet,
    rng: &mut Dice,
    thinking: &mut Thinking,
) -> u32 {
    let mut battle = Battle::new(rules.clone(), [fleet.clone(), fleet.clone()], Seat::Creator);
    let mut view = View::new(
        Code::from_random(0),
        rules.clone(),
        vec![Player::new("Endpoint".parse().unwrap(), rules)],
    );
    let target = &mut view.players[0];
    // The other seat copies every shot, so it never wins first and the turns need no thought.
    let mut copies = std::collections::VecDeque::new();
    while let Some(by) = battle.turn() {
        if by == Seat::Joiner {
            battle.fire(by, copies.pop_front().unwrap()).unwrap();
            continue;
        }
        let began = Instant::now();
        let at = match shooter {
            Some(level) => aim(level, rules, target, rng),
            None => textbook::aim(rules, target, rng),
        };
        let took = began.elapsed();
        *thinking = Thinking {
            total: thinking.total + took,
            longest: thinking.longest.max(took),
            moves: thinking.moves + 1,
        };
        let shot = battle.fire(by, at.unwrap()).unwrap();
        copies.push_back(shot.at);
        target.grid = *battle.grid(Seat::Joiner);
        if let Some(ship) = shot.ship.map(usize::from) {
            target.ships[ship] = Some(fleet.ships()[ship]);
        }
    }
    target.grid.shots()
}

fn mean_shots(shooter: Shooter, touching: bool, fleets: u32, thinking: &mut Thinking) -> f64 {
    let rules = rules(10, FLEET, touching, TurnRule::Alternate);
    let mut rng = Dice::seed_from_u64(5);
    let game = |seed: u32| {
        shots_to_sink(
            shooter,
            &rules,
            Fleet::random(&rules, seed.into()).unwrap(),
            &mut rng,
            thinking,
        )
    };
    f64::from((0..fleets).map(game).sum::<u32>()) / f64::from(fleets)
}

/// How often `hard` beats the textbook, and how often its fleets cover their favourite cell.
fn duels(games: u32) -> (f64, f64) {
    let rules = rules(10, FLEET, true, TurnRule::Alternate);
    let mut rng = Dice::seed_from_u64(6);
    let mut wins = 0;
    let mut covered = std::collections::HashMap::new();
    let thinking = &mut Thinking::default();
    for game in 0..games {
        let hidden = hide(Level::Hard, &rules, &mut rng).unwrap();
        for cell in hidden
            .ships()
            .iter()
            .zip(FLEET)
            .flat_map(|(ship, &length)| ship.cells(length))
        {
            *covered.entry(cell).or_insert(0u32) += 1;
        }
        let ours = shots_to_sink(
            Some(Level::Hard),
            &rules,
            Fleet::random(&rules, game.into()).unwrap(),
            &mut rng,
            thinking,
        );
        let theirs = shots_to_sink(None, &rules, hidden, &mut rng, thinking);
        let we_start = game % 2 == 0;
        wins += u32::from(ours < theirs || (ours == theirs && we_start));
    }
    (
        f64::from(wins) / f64::from(games),
        f64::from(covered.into_values().max().unwrap()) / f64::from(games),
    )
}

#[test]
fn each_level_is_clearly_stronger_than_the_one_below() {
    let [easy, normal, hard] =
        LEVELS.map(|level| mean_shots(Some(level), false, 200, &mut Thinking::default()));
    assert!(
        easy > normal + 20.0 && normal > hard + 3.0,
        "{easy} {normal} {hard}"
    );
}

#[test]
#[ignore = "plays 200,000 games: run it with --nocapture to see the table"]
fn table_of_strength() {
    const FLEETS: u32 = 20_000;
    println!(
        "| Shooter | Shots, ships may touch | Shots, no touching | Mean move | Longest move |\n|---|---|---|---|---|"
    );
    for (name, shooter) in [
        ("easy", Some(Level::Easy)),
        ("normal", Some(Level::Normal)),
        ("hard", Some(Level::Hard)),
        ("textbook", None),
    ] {
        let mut thinking = Thinking::default();
        let [touching, apart] =
            [true, false].map(|touching| mean_shots(shooter, touching, FLEETS, &mut thinking));
        let [mean, longest] = [thinking.total / thinking.moves, thinking.longest]
            .map(|span| span.as_secs_f64() * 1e3);
        println!("| {name} | {touching:.1} | {apart:.1} | {mean:.3} ms | {longest:.1} ms |");
        assert!(shooter != Some(Level::Hard) || (touching <= 44.4 + 0.6 && apart <= 38.9 + 0.6));
    }
    let (wins, favourite) = duels(FLEETS);
    println!(
        "\nhard wins {:.1}% against the textbook; its most used cell is in {:.1}% of its fleets",
        wins * 100.0,
        favourite * 100.0
    );
    assert!(wins >= 0.60 && favourite <= 0.40);
}
