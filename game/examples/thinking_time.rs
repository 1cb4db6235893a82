//! Times the moves of `admiral`, with a full memory, under the rules that cost it most.

use std::time::{Duration, Instant};

use battleship_game::computer;
use battleship_protocol::{
    Action, Battle, Code, Fleet, History, Level, PastGame, Phase, Player, Rules, Seat, View,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

const GAMES: usize = 50;

const RULES: [&str; 7] = [
    r#"{}"#,
    r#"{"size":12,"fleet":[6,6,5,5,4,4,3,3,2,2,1,1]}"#,
    r#"{"size":12,"fleet":[6,6,5,5,4,4,3,3,2,2,1,1],"touching":true}"#,
    r#"{"size":12,"fleet":[2,1]}"#,
    r#"{"size":12,"fleet":[1,1,1,1,1,1,1,1,1,1,1,1],"touching":true}"#,
    r#"{"fleet":[6,6,5,4,4,4,3,3,3,3,1,1]}"#,
    r#"{"fleet":[4,3,3,2,2,2,1,1,1,1]}"#,
];

fn main() {
    let mut rng = StdRng::seed_from_u64(1);
    println!("| Rules | Mean | 99th percentile | Longest |");
    for text in RULES {
        let rules: Rules = serde_json::from_str(text).unwrap();
        let games = (0..GAMES).flat_map(|_| time_a_game(&rules, &mut rng));
        let mut times: Vec<Duration> = games.collect();
        times.sort();
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let slow = times[times.len() * 99 / 100];
        let longest = times[times.len() - 1];
        println!("| {text} | {mean:.1?} | {slow:.1?} | {longest:.1?} |");
    }
}

/// The time to place a fleet, and for each shot until a random fleet is sunk.
fn time_a_game(rules: &Rules, rng: &mut StdRng) -> Vec<Duration> {
    let mut draw = || Fleet::random(rules, rng.random()).unwrap();
    let hidden = draw();
    let past_game = |_| PastGame::of(Seat::Creator, rules, draw().ships(), &[]);
    let memory: History = (0..History::GAMES).filter_map(past_game).collect();

    let mut times = Vec::new();
    let mut think = |view: &View| {
        let began = Instant::now();
        let action = computer::act(view, &memory, rng);
        times.push(began.elapsed());
        action
    };
    let mut view = admirals_view(rules);
    think(&view);

    view.phase = Phase::Battle;
    view.turn = view.seat;
    let fleets = [hidden.clone(), hidden.clone()];
    let mut battle = Battle::new(rules.clone(), fleets, Seat::Joiner);
    while battle.winner().is_none()
        && let Some(Action::Fire { at }) = think(&view)
    {
        let shot = battle.fire(Seat::Joiner, at).unwrap();
        let target = &mut view.players[0];
        target.grid = *battle.grid(Seat::Creator);
        if let Some(ship) = shot.ship.map(usize::from) {
            target.ships[ship] = Some(hidden.ships()[ship]);
        }
        // Missing in the same place gives the turn back.
        if battle.turn() == Some(Seat::Creator) {
            battle.fire(Seat::Creator, at).unwrap();
        }
    }
    times
}

fn admirals_view(rules: &Rules) -> View {
    let player = Player::new("Ada".parse().unwrap(), rules);
    let mut view = View::new(Code::from_random(0), rules.clone(), vec![player; 2]);
    view.phase = Phase::Placing;
    view.seat = Some(Seat::Joiner);
    view.players[1].computer = Some(Level::Admiral);
    view
}
