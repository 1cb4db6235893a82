//! Nobody can drown a player in announcements.

use battleship_protocol::{Action, Event, Fleet, Rules};

use super::{ADA, BOB, SECOND, table::Table};
use crate::{FirstLayout, News};

impl Table {
    fn spectators_become(&mut self, count: u32) -> &mut Self {
        let mut update = self.update(ADA, Event::Spectators { count });
        update.view.spectators = count;
        self.receive(ADA, News::Update(Box::new(update)))
    }

    fn bob_is(&mut self, online: bool) -> &mut Self {
        self.referee.online[BOB] = online;
        self.tell(ADA, Event::Presence { seat: BOB, online })
    }
}

#[test]
fn restless_spectators_are_told_of_three_times_and_then_summed_up() {
    let mut table = Table::fighting("{}", None);
    for step in 0..738 {
        table.spectators_become(1 + step % 2).wait(SECOND / 150);
    }
    assert_eq!(table.spectators_become(7).heard(ADA).len(), 3);
    assert_eq!(
        table.wait(6 * SECOND).heard(ADA),
        ["7 spectators. Your turn."]
    );
    assert!(table.wait(60 * SECOND).heard(ADA).is_empty());
    assert_eq!(
        table.spectators_become(1).heard(ADA),
        ["1 spectator. Your turn."]
    );
}

#[test]
fn a_flood_that_ends_where_it_was_last_told_needs_no_summing_up() {
    let mut table = Table::fighting("{}", None);
    for count in [1, 0, 1, 0, 1] {
        table.spectators_become(count);
    }
    assert_eq!(table.heard(ADA).len(), 3);
    assert!(table.wait(60 * SECOND).heard(ADA).is_empty());
}

#[test]
fn a_flapping_opponent_is_summed_up_and_spectators_cannot_hide_them() {
    let mut table = Table::fighting("{}", None);
    for count in 1..10 {
        table.spectators_become(count);
    }
    table.spectators_become(3).heard(ADA);
    assert_eq!(table.bob_is(false).heard(ADA).len(), 1);
    for _ in 0..100 {
        table.bob_is(true).bob_is(false);
    }
    assert_eq!(table.bob_is(true).heard(ADA).len(), 2);
    let summary = table.wait(10 * SECOND).heard(ADA);
    assert_eq!(summary.len(), 1);
    assert!(summary[0].starts_with("Bob is back."), "{summary:?}");
}

#[test]
fn an_opponents_fleet_is_announced_once_however_often_it_is_sent() {
    let mut table = Table::placing("{}", None, FirstLayout::Empty);
    table.heard(ADA);
    for seed in 0..100 {
        let fleet = Fleet::random(&Rules::default(), seed).unwrap();
        let ships = fleet.ships().to_vec();
        let placed = table.referee.act(BOB, Action::Place { ships }, table.now);
        table.tell(ADA, placed.unwrap());
    }
    assert_eq!(table.heard(ADA).len(), 1);
}
