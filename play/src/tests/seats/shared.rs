//! Two people at one device, against the server's real rules.

use battleship_protocol::{
    Action, ClientMessage, Join, Phase, Request, Seat, ServerMessage, Token, View,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

use super::room::{Room, code};
use crate::{Partner, SavedSeat, SeatState, SharedSeats, tests::cell};

struct Device {
    room: Room,
    seat: SavedSeat,
    seats: SharedSeats,
    /// Every view that has reached the screen.
    shown: Vec<View>,
}

impl Device {
    fn new(seed: u64) -> Self {
        let token = Token::from_random([1; 16]);
        let nick = "Ada".parse().unwrap();
        let mut seat = SavedSeat::new(token, nick, Some(code()), SeatState::Open);
        seat.life.partner = Some(Partner {
            nick: "Bob".parse().unwrap(),
            token: Token::from_random([2; 16]),
        });
        let mut device = Self {
            room: Room::new(token, None, StdRng::seed_from_u64(seed)),
            seats: SharedSeats::of(&seat).unwrap(),
            seat,
            shown: Vec::new(),
        };
        device.reload();
        device
    }

    fn reload(&mut self) {
        self.room.connections[0] = Default::default();
        self.seats = SharedSeats::of(&self.seat).unwrap();
        let join = Join::new(self.seat.nick.clone(), self.seat.token, code());
        self.send(ClientMessage::Join(join));
    }

    /// Sends it, and all that it leads to.
    fn send(&mut self, message: ClientMessage) {
        self.room.connections[0].up.push_back(Request::new(message));
        while self.room.serve(0) {
            let link = &mut self.room.connections[0];
            while let Some(message) = link.down.pop_front() {
                let mut requests = Vec::new();
                match self.seats.hear(message, &mut requests) {
                    Some(ServerMessage::Update(update)) => self.shown.push(update.view),
                    Some(other) => panic!("{other:?}"),
                    None => {}
                }
                link.up.extend(requests);
            }
        }
    }

    fn act(&mut self, action: Action) {
        self.send(ClientMessage::Action(action));
    }

    /// The ship of two lies across from A1, and the ship of one is at `lone`.
    fn place(&mut self, lone: &str) {
        let ships = json!([
            {"at": "A1", "dir": "h"},
            {"at": lone, "dir": "h"},
        ]);
        let ships = serde_json::from_value(ships).unwrap();
        self.act(Action::Place { ships });
    }

    fn view(&self) -> &View {
        self.shown.last().unwrap()
    }
}

#[test]
fn each_places_without_a_sight_of_the_other_fleet_even_after_a_reload() {
    let mut device = Device::new(0);
    assert_eq!(device.view().seat, Some(Seat::Creator));
    device.shown.clear();
    device.place("H8");
    device.reload();
    assert!(!device.shown.is_empty());
    for view in &device.shown {
        assert_eq!(view.seat, Some(Seat::Joiner));
        assert_eq!(view.players[0].ships, [None, None]);
    }
}

#[test]
fn a_battle_looks_the_same_wherever_the_ships_afloat_are() {
    for seed in 0..20 {
        let [one, other] = ["H8", "F8"].map(|lone| {
            let mut reloads = StdRng::seed_from_u64(seed);
            let mut device = Device::new(seed);
            device.place(lone);
            device.shown.clear();
            device.place(lone);
            for name in ["A1", "C3", "A1", "B1", "C3", "B1", "D4"] {
                device.act(Action::Fire { at: cell(name) });
                if reloads.random() {
                    device.reload();
                }
            }
            device.shown.retain(|view| view.phase == Phase::Battle);
            device.shown
        });
        assert!(one.len() > 7);
        assert_eq!(one, other);
    }
}

#[test]
fn one_press_begins_a_rematch() {
    let mut device = Device::new(0);
    device.place("H8");
    device.place("H8");
    device.act(Action::Resign);
    assert_eq!(device.view().phase, Phase::Over);
    device.act(Action::Rematch);
    let View {
        game, phase, seat, ..
    } = *device.view();
    assert_eq!(
        (game, phase, seat),
        (2, Phase::Placing, Some(Seat::Creator))
    );
}
