//! A seat's whole life, at random: two players on two devices each, who leave, return, reload, lose
//! their links and play rematches. Nothing may be lost, or happen twice.

mod device;
mod room;
mod rows;
mod shared;

use std::time::Instant;

use battleship_game::Change;
use battleship_protocol::{Cell, Direction, Phase, Seat, Token};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use self::{
    device::Device,
    room::{Room, code},
};
use super::table::voice;
use crate::{Inquiry, Move, Question, Record, SavedSeat, SeatRow, SeatState, Tally};

/// A move that a device has made.
struct Made {
    device: usize,
    game: u32,
    what: Move,
}

struct World {
    room: Room,
    /// Ada's first and Bob's, and then the ones that their private links are for.
    devices: [Device; 4],
    /// By seat, the device on which its player last pressed their way in.
    last_pressed: [usize; 2],
    /// A move's id is its index.
    moves: Vec<Made>,
    rng: StdRng,
    now: Instant,
}

fn seat_of(device: usize) -> Seat {
    Seat::BOTH[device % 2]
}

impl World {
    fn new(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let states = [
            SeatState::Open,
            SeatState::New,
            SeatState::Moving,
            SeatState::Moving,
        ];
        let devices: [Device; 4] = std::array::from_fn(|index| {
            let token = Token::from_random([index as u8 % 2; 16]);
            let nick = ["Ada", "Bob"][index % 2].parse().unwrap();
            let mut seat = SavedSeat::new(token, nick, Some(code()), states[index]);
            seat.device = Some(Token::from_random([10 + index as u8; 16]));
            Device::new(seat, rng.random())
        });
        let ada = &devices[0].seat;
        let mut world = Self {
            room: Room::new(ada.token, ada.device, StdRng::seed_from_u64(!seed)),
            devices,
            last_pressed: [0, 1],
            moves: Vec::new(),
            rng,
            now: Instant::now(),
        };
        world.visit(1);
        world
    }

    fn step(&mut self) {
        // Each player is mostly on one device.
        let mut index = self.last_pressed[self.rng.random_range(0..2)];
        if self.rng.random_bool(0.1) {
            index ^= 2;
        }
        let device = &mut self.devices[index];
        let link = &mut self.room.connections[index];
        let has_been_in = device.seat.bookmark.is_some();
        match (self.rng.random_range(0..100), &device.visit) {
            (0..20, None) => drop(self.list(index)),
            (20..60, None) if has_been_in => device.open(false, link),
            (_, None) => device.open(true, link),
            (0..2, Some(_)) => device.leave(link),
            (2..4, Some(_)) if has_been_in => device.open(false, link),
            (4..9, Some(_)) => device.cut(link, self.now),
            (9..30, Some(visit)) if visit.bookmark.is_some() => self.make_a_move(index),
            (..60, Some(_)) => drop(self.serve(index)),
            (_, Some(_)) => drop(device.hear(link, self.now)),
        }
    }

    fn serve(&mut self, index: usize) -> bool {
        let returns = |room: &Room| {
            let changes = room.history.iter().map(|entry| &entry.change);
            changes
                .filter(|it| matches!(it, Change::Returned { .. }))
                .count()
        };
        let before = returns(&self.room);
        let was_served = self.room.serve(index);
        if returns(&self.room) > before {
            let visit = self.devices[index].visit.as_ref().unwrap();
            assert!(
                visit.is_pressed,
                "only a press takes a seat from another device"
            );
            self.last_pressed[seat_of(index)] = index;
        }
        was_served
    }

    fn make_a_move(&mut self, index: usize) {
        let id = self.moves.len();
        let visit = self.devices[index].visit.as_ref().unwrap();
        let seen = visit.bookmark.as_ref().unwrap();
        let game = seen.game;
        // No cell is chosen twice, so that a shot on the server is one move's.
        let is_chosen = |at: Cell| {
            let mut own = self
                .moves
                .iter()
                .filter(|it| seat_of(it.device) == seat_of(index));
            own.any(|it| it.game == game && it.what == Move::Fire { at })
        };
        let cell = Cell::all(8)
            .filter(|&at| !is_chosen(at))
            .choose(&mut self.rng);
        let what = match (seen.phase, self.rng.random_range(0..40), cell) {
            (_, 0..8, _) => Move::Say {
                text: format!("line {id}"),
            },
            (Phase::Over, ..) => Move::Rematch,
            (_, 8..10, _) | (_, _, None) => Move::Confirm {
                question: Question::Resign,
            },
            (Phase::Battle, _, Some(at)) => Move::Fire { at },
            (_, 10..16, _) => Move::Shuffle,
            (_, 16..22, Some(at)) => Move::PutShip {
                ship: 1,
                at,
                dir: Direction::Vertical,
            },
            _ => Move::Ready,
        };
        self.moves.push(Made {
            device: index,
            game,
            what: what.clone(),
        });
        let link = &mut self.room.connections[index];
        self.devices[index].make(id as u64, what, link, self.now);
    }

    /// The device lists its games.
    fn list(&mut self, index: usize) -> SeatRow {
        let mut inquiry = Inquiry::new(self.devices[index].seat.clone(), None);
        while let Some(request) = inquiry.request() {
            self.room.connections[index].up.push_back(request);
            self.room.serve(index);
            let answer = self.room.connections[index].down.pop_front().unwrap();
            if let Some(record) = inquiry.hear(answer) {
                self.devices[index].keep(record);
            }
        }
        self.devices[index].seat = inquiry.row.seat.clone();
        inquiry.row
    }

    /// The player opens the game on a link that works, until nothing more is on its way.
    fn visit(&mut self, index: usize) {
        self.devices[index].open(true, &mut self.room.connections[index]);
        loop {
            let was_served = self.serve(index);
            let link = &mut self.room.connections[index];
            if self.devices[index].hear(link, self.now).is_none() && !was_served {
                return self.devices[index].leave(link);
            }
        }
    }

    /// Everyone leaves, and then sends whatever is still waiting.
    fn settle(&mut self) {
        for (device, link) in self.devices.iter_mut().zip(&mut self.room.connections) {
            device.leave(link);
        }
        for index in 0..4 {
            if !self.devices[index].seat.unanswered.is_empty() {
                assert!(self.list(index).seat.is_listed());
                self.visit(index);
            }
        }
    }

    fn check_list_records_and_tally(&mut self, index: usize) {
        let row = self.list(index);
        let device = &self.devices[index];
        let seat = seat_of(index);
        let view = self.room.game.view(Some(seat), &self.room.circumstances());
        let (me, them) = (view.me().unwrap(), view.opponent().unwrap());

        let is_done_with =
            device.endings_shown.contains(&view.game) && !me.wants_rematch && !them.wants_rematch;
        assert_eq!(row.seat.is_listed(), !is_done_with);
        let owes_a_fleet = view.phase == Phase::Placing && !me.placed;
        assert_eq!(
            row.is_my_move(),
            owes_a_fleet || view.is_my_turn() || them.wants_rematch
        );

        let finished = (1..=view.game).filter_map(|game| self.room.finished_game(seat, game).ok());
        let records: Vec<Record> = finished
            .map(|it| Record::of(&it.view, &it.shots).unwrap())
            .collect();
        assert_eq!(device.records.len(), records.len());
        let mut tally = Tally::default();
        for record in &records {
            assert_eq!(&device.records[&record.name_with_ending()], record);
            tally.add(&record.result());
        }
        let results: Vec<_> = device.records.values().map(Record::result).collect();
        assert_eq!(Tally::of(&results), tally);
        let news = tally.news(voice("en").words, [me.wins, them.wins]);
        assert_eq!(news.is_empty(), records.is_empty());
        assert!(!news.contains("other games"), "{news}");
    }

    /// Gives how many shots and lines were made, and how many were reported as not.
    fn check_moves(&self) -> [usize; 2] {
        let mut lines = Vec::new();
        let mut shots = Vec::new();
        let mut game = 1;
        for entry in &self.room.history {
            let (change, ends_game) = match &entry.change {
                Change::Ending { change, .. } => (&**change, true),
                change => (change, false),
            };
            match change {
                Change::Chat { text, .. } => lines.push(text.to_string()),
                &Change::Fired { by, at, .. } => shots.push((game, by, at)),
                _ => {}
            }
            game += u32::from(ends_game);
        }

        let mut counts = [0; 2];
        let mut last_line = [None; 4];
        for (id, made) in (0..).zip(&self.moves) {
            let reason = &self.devices[made.device].outcomes[&id];
            let times = match &made.what {
                &Move::Fire { at } => {
                    usize::from(shots.contains(&(made.game, seat_of(made.device), at)))
                }
                Move::Say { text } => {
                    if let Some(place) = lines.iter().position(|line| line == text) {
                        assert!(
                            last_line[made.device].replace(place) < Some(place),
                            "{text} is out of order"
                        );
                    }
                    lines.iter().filter(|line| *line == text).count()
                }
                _ => continue,
            };
            // Of a game that is no longer the room's, the player is only told that nothing is sent again.
            if !reason
                .as_ref()
                .is_some_and(|it| it.contains("an earlier game"))
            {
                assert_eq!(
                    times,
                    usize::from(reason.is_none()),
                    "{:?}: {reason:?}",
                    made.what
                );
            }
            counts[usize::from(reason.is_some())] += 1;
        }
        counts
    }
}

#[test]
fn nothing_is_lost_or_done_twice_however_the_players_come_and_go() {
    let (mut games, mut made, mut reported) = (0, 0, 0);
    for seed in 0..150 {
        println!("seed {seed}");
        let mut world = World::new(seed);
        for _ in 0..world.rng.random_range(50..1500) {
            world.step();
        }
        world.settle();
        for index in 0..4 {
            world.check_list_records_and_tally(index);
        }
        let counts = world.check_moves();
        games += world.devices[0].records.len();
        made += counts[0];
        reported += counts[1];
    }
    assert!(
        games > 150 && made > 1500 && reported > 500,
        "{games} {made} {reported}"
    );
}
