mod deadlines;
mod drafts;
mod replay;
mod seating;

use std::time::Duration;

use battleship_protocol::{
    Action, Cell, EndedBy, Event, Fleet, Mark, Setup, Ship, Token, TurnRule, View,
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::*;

pub fn rules(size: u8, fleet: &[u8], touching: bool, turn: TurnRule) -> Rules {
    let mut setup = Setup::default();
    setup.size = size;
    setup.fleet = fleet.to_vec();
    setup.touching = touching;
    setup.turn = turn;
    setup.try_into().unwrap()
}

/// Ada's is 1, and Bob's is 2.
fn key(byte: u8) -> SeatKey {
    Token::from_random([byte; 16]).into()
}

fn credentials(token: u8, device: Option<u8>) -> Credentials {
    Credentials {
        key: key(token),
        device: device.map(key),
    }
}

/// A game that is played as a room plays it, keeping what a room would store.
pub struct TestRoom {
    pub game: Game,
    circumstances: Circumstances,
    history: Vec<Entry>,
    rng: StdRng,
}

impl TestRoom {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let mut room = Self::created(rules, None, History::default(), seed);
        room.enter(credentials(2, None), false).unwrap();
        room
    }

    pub fn created(rules: &Rules, computer: Option<Level>, history: History, seed: u64) -> Self {
        let nick = "Ada".parse().unwrap();
        let created = Change::Created {
            rules: rules.clone(),
            nick,
            key: key(1),
            computer,
            history,
            device: None,
        };
        let history = vec![Entry {
            at: Moment(0),
            change: created,
        }];
        Self {
            game: Game::replay(Code::from_random(0), &history).unwrap(),
            circumstances: Circumstances {
                now: Moment(0),
                away_since: [None; 2],
                spectators: 0,
                claim_after: Duration::from_secs(120),
            },
            history,
            rng: StdRng::seed_from_u64(seed),
        }
    }

    /// The games that its stored changes and its checkpoint each give.
    pub fn reloaded(&self) -> [Game; 2] {
        let code = Code::from_random(0);
        [
            Game::replay(code, &self.history).unwrap(),
            Game::restore(code, &self.game.checkpoint()).unwrap(),
        ]
    }

    fn enter(
        &mut self,
        credentials: Credentials,
        is_resuming: bool,
    ) -> Result<Option<Event>, ErrorCode> {
        let nick = "Bob".parse().unwrap();
        self.propose(&Proposal::Seat(SeatProposal::Enter {
            nick,
            credentials,
            is_resuming,
        }))
    }

    fn ask(&mut self, seat: Seat, token: u8) -> Result<Option<Event>, ErrorCode> {
        let credentials = credentials(token, None);
        self.propose(&Proposal::Seat(SeatProposal::Ask { seat, credentials }))
    }

    fn propose(&mut self, proposal: &Proposal) -> Result<Option<Event>, ErrorCode> {
        let decision = self
            .game
            .decide(proposal, &self.circumstances, &mut self.rng);
        let Some(change) = decision.map_err(|refusal| refusal.code)? else {
            return Ok(None);
        };
        let at = self.circumstances.now;
        let entry = Entry { at, change };
        let foreseen = self.game.phase_after(&entry).unwrap();
        let event = self.game.apply(&entry).unwrap();
        assert_eq!(self.game.phase(), foreseen);
        self.history.push(entry);
        Ok(Some(event))
    }

    fn check_clock(&mut self) -> Result<Option<Event>, ErrorCode> {
        let spare_fleet = Fleet::random(&self.game.rules, self.rng.random());
        self.propose(&Proposal::CheckClock { spare_fleet })
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Result<Option<Event>, ErrorCode> {
        self.propose(&Proposal::Move {
            seat,
            action,
            game: None,
            nonce: None,
        })
    }

    pub fn view(&self, viewer: Seat) -> View {
        self.game.view(Some(viewer), &self.circumstances)
    }

    fn placed(rules: &Rules, seed: u64) -> Self {
        let mut room = Self::new(rules, seed);
        for seat in Seat::BOTH {
            let ships = Fleet::random(rules, room.rng.random())
                .unwrap()
                .ships()
                .to_vec();
            room.act(seat, Action::Place { ships }).unwrap();
        }
        room
    }

    fn bytes(&self, viewer: Option<Seat>, event: &Event) -> String {
        let updates = [event, &self.game.attached(viewer, None)]
            .map(|event| self.game.update(viewer, event, &self.circumstances));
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
    (Rules::SIZES, any::<bool>(), turn).prop_map(|(size, touching, turn)| {
        let fleet: &[u8] = if size < 8 {
            &[3, 2, 1]
        } else {
            &[5, 4, 3, 3, 2]
        };
        rules(size, fleet, touching, turn)
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The two games differ in one fleet. They stay alike for as long as every shot gets the same result.
    #[test]
    fn a_viewer_gets_the_same_bytes_whatever_is_hidden_from_them(rules in any_rules(), seed: u64, second: bool) {
        let mut rng = StdRng::seed_from_u64(seed);
        let hider = Seat::BOTH[usize::from(second)];
        let fleet = Fleet::random(&rules, seed).unwrap();
        // All but one ship stay put, so that there are hits and sinkings to compare.
        let moved = rng.random_range(0..rules.fleet().len());
        let twins = std::iter::repeat_with(|| {
            let mut ships = fleet.ships().to_vec();
            ships[moved].at = Cell::all(rules.size()).choose(&mut rng).unwrap();
            Fleet::new(&rules, &ships).ok().filter(|twin| *twin != fleet)
        });
        // On a small grid, that ship may have no other place.
        let twin = twins.take(10_000).flatten().next();
        prop_assume!(twin.is_some());
        let fleets = [twin.unwrap(), fleet];
        let telling: Vec<Cell> = fleets.iter().flat_map(|fleet| fleet.ships()[moved].cells(rules.fleet()[moved])).collect();

        let mut rooms = [TestRoom::new(&rules, seed), TestRoom::new(&rules, seed)];
        let mut play = |seat, actions: [Action; 2]| {
            let mut actions = actions.into_iter();
            let seen = rooms.each_mut().map(|room| {
                let event = room.act(seat, actions.next().unwrap()).unwrap().unwrap();
                [Some(hider.other()), None].map(|viewer| room.bytes(viewer, &event))
            });
            let view = rooms[0].view(hider);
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
}

#[test]
fn a_spectator_cannot_tell_that_the_players_talked() {
    let mut room = TestRoom::placed(&Rules::default(), 1);
    let unrelated = Event::Spectators { count: 1 };
    let before = room.bytes(None, &unrelated);
    let said = room
        .act(
            Seat::Creator,
            Action::Chat {
                text: "psst".parse().unwrap(),
            },
        )
        .unwrap()
        .unwrap();
    assert_eq!(room.game.update(None, &said, &room.circumstances), None);
    assert_eq!(room.bytes(None, &unrelated), before);
    assert!(room.bytes(Some(Seat::Joiner), &unrelated).contains("psst"));
}

#[test]
fn a_shot_of_ones_own_forgives_earlier_timeouts() {
    let mut setup = Setup::default();
    setup.clock_ms = Some(5000);
    setup.turn = TurnRule::Alternate;
    let mut room = TestRoom::placed(&setup.try_into().unwrap(), 1);
    let first = room.view(Seat::Creator).turn.unwrap();
    // The other player always fires. The first lets the clock run out, except on their third turn.
    for turn in 0..11 {
        let by = room.view(first).turn.unwrap();
        assert_eq!(room.check_clock(), Ok(None));
        if by == first && turn != 4 {
            room.circumstances.now = room.circumstances.now.plus(Duration::from_secs(5));
            let event = room.check_clock().unwrap().unwrap();
            assert_eq!(
                event == Event::Forfeited { seat: first },
                turn == 10,
                "{turn}: {event:?}"
            );
        } else {
            let at = room
                .view(by)
                .opponent()
                .unwrap()
                .grid
                .marked(Mark::Untried)
                .next()
                .unwrap();
            room.act(by, Action::Fire { at }).unwrap();
        }
    }
    assert_eq!(room.view(first).ended_by, Some(EndedBy::Clock));
}

#[test]
fn a_room_with_a_full_history_can_still_finish_its_game() {
    let mut room = TestRoom::placed(&Rules::default(), 1);
    let chat = || Action::Chat {
        text: "again".parse().unwrap(),
    };
    while room.act(Seat::Creator, chat()).is_ok() {}
    assert_eq!(room.game.stored(), HISTORY_LIMIT);
    assert_eq!(
        room.act(Seat::Creator, chat()),
        Err(ErrorCode::RoomExhausted)
    );
    let shooter = room.view(Seat::Creator).turn.unwrap();
    assert!(
        room.act(
            shooter,
            Action::Fire {
                at: Cell::default()
            }
        )
        .is_ok()
    );
    assert!(room.act(shooter, Action::Resign).is_ok());
    assert_eq!(
        room.act(shooter, Action::Rematch),
        Err(ErrorCode::RoomExhausted)
    );
}

#[test]
fn replacing_a_fleet_never_uses_the_room_up() {
    let rules = Rules::default();
    let mut room = TestRoom::new(&rules, 1);
    let ships = Fleet::random(&rules, 1).unwrap().ships().to_vec();
    let place = Action::Place { ships };
    for _ in 0..HISTORY_LIMIT + 1 {
        room.act(Seat::Creator, place.clone()).unwrap();
    }
    let text = "still here".parse().unwrap();
    assert!(room.act(Seat::Joiner, Action::Chat { text }).is_ok());
    assert!(room.act(Seat::Joiner, Action::Resign).is_ok());
    assert!(room.act(Seat::Joiner, Action::Rematch).is_ok());
}

#[test]
fn a_history_that_no_game_could_make_is_an_error() {
    let history = TestRoom::placed(&Rules::default(), 1).history;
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

#[test]
fn a_computer_move_is_dropped_once_the_room_has_moved_on_but_not_for_chat() {
    let mut room = TestRoom::placed(&Rules::default(), 1);
    let chosen_at = |seen| Proposal::ComputerMove {
        action: Action::Resign,
        seen,
    };
    let move_by = |seat, action| Proposal::Move {
        seat,
        action,
        game: None,
        nonce: None,
    };
    let before_the_shot = room.game.position();
    let shooter = room.game.round.battle().unwrap().turn().unwrap();
    let at = "A1".parse().unwrap();
    room.propose(&move_by(shooter, Action::Fire { at }))
        .unwrap();
    assert_eq!(room.propose(&chosen_at(before_the_shot)), Ok(None));

    let before_the_chat = room.game.position();
    let text = "Hello".parse().unwrap();
    room.propose(&move_by(shooter, Action::Chat { text }))
        .unwrap();
    let resigned = Event::Resigned { seat: Seat::Joiner };
    assert_eq!(
        room.propose(&chosen_at(before_the_chat)),
        Ok(Some(resigned))
    );
}
