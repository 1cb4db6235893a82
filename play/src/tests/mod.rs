//! Both players' sides together, under virtual time, with a pretend server between them.

mod captains;
mod catching_up;
mod floods;
mod looking;
mod placing;
mod records;
mod referee;
mod seats;
mod slow_games;
mod table;
mod tally;
mod timing;
mod tournament;
mod whole_games;
mod wording;

use std::time::Duration;

use battleship_protocol::{Cell, Seat};

const ADA: Seat = Seat::Creator;
const BOB: Seat = Seat::Joiner;
const SECOND: Duration = Duration::from_secs(1);

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}
