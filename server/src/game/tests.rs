use std::time::Duration;

use battleship_protocol::{Action, Cell, ErrorCode, Mark, Setup, Token, TurnRule, View};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::{decide::HISTORY_LIMIT, *};

const VIEWERS: [Option<Seat>; 3] = [Some(Seat::Creator), Some(Seat::Joiner), None];

pub fn rules(size: u8, fleet: &[u8], touching: bool, turn: TurnRule) -> Rules {
    let mut setup = Setup::default();
    (setup.size, setup.fleet, setup.touching, setup.turn) = (size, fleet.to_vec(), touching, turn);
    setup.try_into().unwrap()
}

/// A game that is played as a room plays it, keeping what a room would store.
pub struct Table {
    pub game: Game,
    scene: Scene,
    history: Vec<Entry>,
    rng: StdRng,
}

impl Table {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let key = |byte| SeatKey::from(Token::from_random([byte; 16]));
        let nick = "Ada".parse().unwrap();
        let created = Change::Created {
            rules: rules.clone(),
            nick,
            key: key(1),
            computer: None,
        };
        let history = vec![Entry {
            at: Moment(0),
            change: created,
        }];
        let mut table = Self {
            game: Game::replay(Code::from_random(0), &history).unwrap(),
            scene: Scene {
                now: Moment(0),
                away_since: [None; 2],
                spectators: 0,
                claim_after: Duration::from_secs(120),
            },
            history,
            rng: StdRng::seed_from_u64(seed),
        };
        table
            .command(&Command::Sit {
                nick: "Bob".parse().unwrap(),
                key: key(2),
            })
            .unwrap();
        table
    }

    fn command(&mut self, command: &Command) -> Result<Option<Event>, ErrorCode> {
        let change = self
            .game
            .decide(command, &self.scene, &mut self.rng)
            .map_err(|refusal| refusal.code)?;
        Ok(change.map(|change| {
            self.history.push(Entry {
                at: self.scene.now,
                change,
            });
            let (entry, game) = (self.history.last().unwrap(), &mut self.game);
            let (foreseen, event) = (game.phase_after(entry).unwrap(), game.apply(entry).unwrap());
            assert_eq!(game.phase(), foreseen);
            event
        }))
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Result<Option<Event>, ErrorCode> {
        self.command(&Command::Move {
            seat,
            action,
            game: None,
        })
    }

    pub fn view(&self, viewer: Seat) -> View {
        self.game.view(Some(viewer), &self.scene)
    }

    fn placed(rules: &Rules, seed: u64) -> Self {
        let mut table = Self::new(rules, seed);
        for seat in Seat::BOTH {
            let ships = Fleet::random(rules, table.rng.random())
                .unwrap()
                .ships()
                .to_vec();
            table.act(seat, Action::Place { ships }).unwrap();
        }
        table
    }

    fn bytes(&self, viewer: Option<Seat>, event: &Event) -> String {
        let updates = [event, &self.game.attached(viewer, None)]
            .map(|event| self.game.update(viewer, event, &self.scene));
        serde_json::to_string(&updates).unwrap()
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Default::default()
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let turn = prop::sample::select(
        &[
            TurnRule::AgainAfterHit,
            TurnRule::Alternate,
            TurnRule::Salvo,
        ][..],
    );
    (Rules::SIZES, any::<bool>(), turn)
        .prop_map(|(size, touching, turn)| rules(size, &[5, 4, 3, 3, 2], touching, turn))
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The two games differ in one fleet. They stay alike for as long as every shot gets the same result.
    #[test]
    fn a_viewer_gets_the_same_bytes_whatever_is_hidden_from_them(rules in any_rules(), seed: u64, second: bool) {
        let (mut rng, hider) = (StdRng::seed_from_u64(seed), Seat::BOTH[usize::from(second)]);
        let fleet = Fleet::random(&rules, seed).unwrap();
        // All but one ship stay put, so that there are hits and sinkings to compare.
        let moved = rng.random_range(0..5);
        let twin = std::iter::repeat_with(|| {
            let mut ships = fleet.ships().to_vec();
            ships[moved].at = Cell::all(rules.size()).choose(&mut rng).unwrap();
            Fleet::new(&rules, &ships).ok().filter(|twin| *twin != fleet)
        });
        let fleets = [twin.flatten().next().unwrap(), fleet];
        let telling: Vec<Cell> = fleets.iter().flat_map(|fleet| fleet.ships()[moved].cells(rules.fleet()[moved])).collect();

        let mut tables = [Table::new(&rules, seed), Table::new(&rules, seed)];
        let mut play = |seat, actions: [Action; 2]| {
            let mut actions = actions.into_iter();
            let seen = tables.each_mut().map(|table| {
                let event = table.act(seat, actions.next().unwrap()).unwrap().unwrap();
                [Some(hider.other()), None].map(|viewer| table.bytes(viewer, &event))
            });
            let view = tables[0].view(hider);
            assert!(view.winner.is_some() || seen[0] == seen[1]);
            view
        };
        play(hider, fleets.map(|fleet| Action::Place { ships: fleet.ships().to_vec() }));
        let place = Action::Place { ships: Fleet::random(&rules, !seed).unwrap().ships().to_vec() };
        let mut view = play(hider.other(), [place.clone(), place]);
        while let Some(by) = view.turn {
            let cells = view.player(by.other()).unwrap().grid.marked(Mark::Untried);
            let Some(at) = cells.filter(|cell| by == hider || !telling.contains(cell)).choose(&mut rng) else { break };
            view = play(by, [Action::Fire { at }, Action::Fire { at }]);
        }
    }

    #[test]
    fn the_stored_text_replays_to_the_same_game_after_any_commands(rules in any_rules(), seed: u64) {
        let (mut table, mut rng) = (Table::new(&rules, seed), StdRng::seed_from_u64(seed));
        for _ in 0..400 {
            let action = match rng.random_range(0..100) {
                0 => Action::Resign,
                1 => Action::Claim,
                2..8 => Action::Rematch,
                8..12 => Action::Chat { text: "ahoy".parse().unwrap() },
                12..20 => Action::Place { ships: Fleet::random(&rules, rng.random()).unwrap().ships().to_vec() },
                _ => Action::Fire { at: Cell::all(12).choose(&mut rng).unwrap() },
            };
            let _ = table.act(Seat::BOTH[rng.random_range(0..2)], action);
        }
        let through_text = |entry: &Entry| {
            Entry { at: entry.at, change: serde_json::from_str(&serde_json::to_string(&entry.change).unwrap()).unwrap() }
        };
        let replayed = Game::replay(Code::from_random(0), &table.history.iter().map(through_text).collect::<Vec<_>>()).unwrap();
        for viewer in VIEWERS {
            prop_assert_eq!(replayed.view(viewer, &table.scene), table.game.view(viewer, &table.scene));
            prop_assert_eq!(replayed.attached(viewer, None), table.game.attached(viewer, None));
        }
    }
}

#[test]
fn a_spectator_cannot_tell_that_the_players_talked() {
    let mut table = Table::placed(&Rules::default(), 1);
    let unrelated = Event::Spectators { count: 1 };
    let before = table.bytes(None, &unrelated);
    let said = table
        .act(
            Seat::Creator,
            Action::Chat {
                text: "psst".parse().unwrap(),
            },
        )
        .unwrap()
        .unwrap();
    assert_eq!(table.game.update(None, &said, &table.scene), None);
    assert_eq!(table.bytes(None, &unrelated), before);
    assert!(table.bytes(Some(Seat::Joiner), &unrelated).contains("psst"));
}

#[test]
fn a_shot_of_ones_own_forgives_earlier_timeouts() {
    let mut setup = Setup::default();
    (setup.clock_ms, setup.turn) = (Some(5000), TurnRule::Alternate);
    let mut table = Table::placed(&setup.try_into().unwrap(), 1);
    let first = table.view(Seat::Creator).turn.unwrap();
    // The other player always fires. The first lets the clock run out, except on their third turn.
    for turn in 0..11 {
        let by = table.view(first).turn.unwrap();
        assert_eq!(table.command(&Command::CheckClock), Ok(None));
        if by == first && turn != 4 {
            table.scene.now = table.scene.now.plus(Duration::from_secs(5));
            let event = table.command(&Command::CheckClock).unwrap().unwrap();
            assert_eq!(
                event == Event::Forfeited { seat: first },
                turn == 10,
                "{turn}: {event:?}"
            );
        } else {
            let at = table
                .view(by)
                .opponent()
                .unwrap()
                .grid
                .marked(Mark::Untried)
                .next()
                .unwrap();
            table.act(by, Action::Fire { at }).unwrap();
        }
    }
    assert_eq!(table.view(first).ended_by, Some(EndedBy::Clock));
}

#[test]
fn a_room_with_a_full_history_can_still_finish_its_game() {
    let mut table = Table::placed(&Rules::default(), 1);
    let chat = || Action::Chat {
        text: "again".parse().unwrap(),
    };
    while table.act(Seat::Creator, chat()).is_ok() {}
    assert_eq!(table.game.stored(), HISTORY_LIMIT);
    assert_eq!(
        table.act(Seat::Creator, chat()),
        Err(ErrorCode::RoomExhausted)
    );
    let shooter = table.view(Seat::Creator).turn.unwrap();
    assert!(
        table
            .act(
                shooter,
                Action::Fire {
                    at: Cell::default()
                }
            )
            .is_ok()
    );
    assert!(table.act(shooter, Action::Resign).is_ok());
    assert_eq!(
        table.act(shooter, Action::Rematch),
        Err(ErrorCode::RoomExhausted)
    );
}

#[test]
fn a_history_that_no_game_could_make_is_an_error() {
    let history = Table::placed(&Rules::default(), 1).history;
    let replay = |order: &[usize]| {
        Game::replay(
            Code::from_random(0),
            &order
                .iter()
                .map(|&n| history[n].clone())
                .collect::<Vec<_>>(),
        )
    };
    assert!(replay(&[0, 1, 2, 3]).is_ok());
    for order in [&[][..], &[1], &[0, 0], &[0, 1, 1], &[0, 1, 2, 3, 3]] {
        assert!(replay(order).is_err(), "{order:?}");
    }
}
