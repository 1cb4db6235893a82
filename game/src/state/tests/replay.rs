//! A room's stored text always replays to the game that wrote it.

use std::{cell::RefCell, collections::BTreeSet};

use proptest::test_runner::TestRunner;

use super::*;

const VIEWERS: [Option<Seat>; 3] = [Some(Seat::Creator), Some(Seat::Joiner), None];
const CLOCK: Duration = Duration::from_secs(5);

/// What the games must reach between them: every name that [`kind`] gives.
const KINDS: [&str; 15] = [
    "created",
    "joined",
    "placed",
    "placed by the clock",
    "fired",
    "fired by the clock",
    "resigned",
    "claimed",
    "forfeited",
    "rematch",
    "chat",
    "drafted",
    "returned",
    "seat asked",
    "seat answered",
];

fn kind(change: &Change) -> &'static str {
    match change {
        Change::Created { .. } => "created",
        Change::Joined { .. } => "joined",
        Change::Placed {
            timed_out: false, ..
        } => "placed",
        Change::Placed {
            timed_out: true, ..
        } => "placed by the clock",
        Change::Fired {
            timed_out: false, ..
        } => "fired",
        Change::Fired {
            timed_out: true, ..
        } => "fired by the clock",
        Change::Resigned { .. } => "resigned",
        Change::Claimed { .. } => "claimed",
        Change::Forfeited { .. } => "forfeited",
        Change::Rematch { .. } => "rematch",
        Change::Chat { .. } => "chat",
        Change::Drafted { .. } => "drafted",
        Change::Returned { .. } => "returned",
        Change::SeatAsked { .. } => "seat asked",
        Change::SeatAnswered { .. } => "seat answered",
        Change::Cancelled
        | Change::Ending { .. }
        | Change::Arranged { .. }
        | Change::Rearranged(_) => unreachable!("no test room makes one"),
    }
}

fn with_clock(rules: Rules) -> Rules {
    let mut setup = Setup::from(rules);
    setup.clock_ms = Some(CLOCK.as_millis() as u32);
    setup.try_into().unwrap()
}

fn any_action(rules: &Rules, rng: &mut StdRng) -> Action {
    match rng.random_range(0..100) {
        0 => Action::Resign,
        1 => Action::Claim,
        2..8 => Action::Rematch,
        8..12 => Action::Chat {
            text: "ahoy".parse().unwrap(),
        },
        12..20 => {
            let fleet = Fleet::random(rules, rng.random()).unwrap();
            Action::Place {
                ships: fleet.ships().to_vec(),
            }
        }
        20..23 => {
            let fleet = Fleet::random(rules, rng.random()).unwrap();
            let ships = fleet.ships()[..rng.random_range(0..=rules.fleet().len())].to_vec();
            Action::Draft { ships }
        }
        23 => Action::GiveSeat,
        24 => Action::RefuseSeat,
        _ => Action::Fire {
            at: Cell::all(12).choose(rng).unwrap(),
        },
    }
}

/// A room after 400 random steps, many of which it refused.
fn played_at_random(rules: &Rules, seed: u64) -> TestRoom {
    let mut room = TestRoom::new(rules, seed);
    let mut rng = StdRng::seed_from_u64(seed);
    for _ in 0..400 {
        let seat = Seat::BOTH[rng.random_range(0..2)];
        let circumstances = &mut room.circumstances;
        circumstances.now = circumstances.now.plus(Duration::from_millis(10));
        match rng.random_range(0..100) {
            0..2 => {
                circumstances.away_since[seat] = Some(circumstances.now);
                circumstances.now = circumstances.now.plus(circumstances.claim_after);
            }
            2..4 => circumstances.away_since[seat] = None,
            4..14 => {
                circumstances.now = circumstances.now.plus(CLOCK);
                room.check_clock().unwrap();
            }
            14 => _ = room.ask(seat, rng.random_range(3..9)),
            15 => {
                _ = room.enter(
                    credentials(rng.random_range(1..9), rng.random::<bool>().then_some(9)),
                    false,
                )
            }
            _ => _ = room.act(seat, any_action(rules, &mut rng)),
        }
    }
    room
}

fn through_text(entry: &Entry) -> Entry {
    let text = serde_json::to_string(&entry.change).unwrap();
    Entry {
        at: entry.at,
        change: serde_json::from_str(&text).unwrap(),
    }
}

/// Replays a history, going through a checkpoint after every change.
fn through_checkpoints(history: &[Entry]) -> Game {
    let code = Code::from_random(0);
    let mut game = Game::replay(code, &history[..1]).unwrap();
    for entry in &history[1..] {
        game.apply(entry).unwrap();
        game = Game::restore(code, &game.checkpoint()).unwrap();
    }
    game
}

#[test]
fn the_stored_text_replays_to_the_same_game_after_every_kind_of_change() {
    let reached = RefCell::new(BTreeSet::new());
    let clocked = any_rules().prop_map(with_clock);
    let games = (prop_oneof![any_rules(), clocked], any::<u64>());
    let outcome = TestRunner::new(seeded(150)).run(&games, |(rules, seed)| {
        let room = played_at_random(&rules, seed);
        let kinds = room.history.iter().map(|entry| kind(&entry.change));
        reached.borrow_mut().extend(kinds);

        let stored: Vec<Entry> = room.history.iter().map(through_text).collect();
        let replayed = Game::replay(Code::from_random(0), &stored).unwrap();
        let restored = through_checkpoints(&stored);
        prop_assert!(restored.checkpoint() == room.game.checkpoint());
        for viewer in VIEWERS {
            let seen = |game: &Game| {
                let attached = game.attached(viewer, None);
                game.update(viewer, &attached, &room.circumstances)
            };
            prop_assert_eq!(seen(&replayed), seen(&room.game));
            prop_assert_eq!(seen(&restored), seen(&room.game));
        }
        Ok(())
    });
    outcome.unwrap();
    assert_eq!(reached.into_inner(), BTreeSet::from(KINDS));
}
