mod duel;
mod easy;
mod memory;
mod panel;
mod strength;

use battleship_protocol::{Battle, Code, Outcome, PastGame, Seat, Shot, TurnRule};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Dice};

use self::{
    duel::{Duel, aim_of, mean_shots, wins},
    panel::{Hunt, Layout},
};
use super::*;
use crate::state::tests::{TestRoom, rules};

const LEVELS: [Level; 4] = [Level::Easy, Level::Normal, Level::Hard, Level::Admiral];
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
        let levels = [(); 2].map(|()| LEVELS[rng.random_range(0..LEVELS.len())]);
        let mut to_move = vec![Seat::Joiner, Seat::Creator];
        while let Some(seat) = to_move.pop().or_else(|| room.view(Seat::Creator).turn) {
            let mut view = room.view(seat);
            view.players[seat.index()].computer = Some(levels[seat]);
            let action = act(&view, &History::default(), &mut rng)
                .unwrap_or_else(|| panic!("no move in game {seed}"));
            if let (Level::Hard | Level::Admiral, &Action::Fire { at }) = (levels[seat], &action) {
                assert!(
                    panel::placings(rules, view.opponent().unwrap()).contains_key(&at),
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
