//! When a game may be claimed, and the clock on placing.

use super::*;

const ADA: Seat = Seat::Creator;
const BOB: Seat = Seat::Joiner;
const DAY: u64 = 86_400;

/// Five ships, and every shot passes the turn.
fn timed(clock_seconds: Option<u64>) -> Rules {
    let mut setup = Setup::default();
    setup.clock_ms = clock_seconds.map(|seconds| seconds as u32 * 1000);
    setup.turn = TurnRule::Alternate;
    setup.try_into().unwrap()
}

impl TestRoom {
    fn wait(&mut self, seconds: u64) {
        self.circumstances.now = self.circumstances.now.plus(Duration::from_secs(seconds));
    }

    fn leave(&mut self, seat: Seat) {
        self.circumstances.away_since[seat] = Some(self.circumstances.now);
    }

    fn place(&mut self, seat: Seat) {
        let fleet = Fleet::random(&self.game.rules, 1).unwrap();
        let ships = fleet.ships().to_vec();
        self.act(seat, Action::Place { ships }).unwrap();
    }

    fn fire(&mut self, seat: Seat) {
        let at = Cell::default();
        self.act(seat, Action::Fire { at }).unwrap();
    }

    fn seconds_to_claim_from(&self, absentee: Seat) -> Option<u64> {
        let view = self.view(absentee.other());
        Some(view.opponent().unwrap().claimable_in_ms? / 1000)
    }

    /// Checks that a claim is refused until just this much later, and then succeeds.
    fn assert_claimable_in(mut self, seconds: u64, absentee: Seat) {
        let seat = absentee.other();
        assert_eq!(self.seconds_to_claim_from(absentee), Some(seconds));
        self.wait(seconds - 1);
        assert_eq!(self.act(seat, Action::Claim), Err(ErrorCode::NotAbsent));
        self.wait(1);
        let claimed = Event::Claimed { seat };
        assert_eq!(self.act(seat, Action::Claim), Ok(Some(claimed)));
    }
}

#[test]
fn nobody_claims_on_their_own_turn_and_the_wait_begins_with_their_shot() {
    let mut room = TestRoom::placed(&timed(None), 1);
    let shooter = room.view(ADA).turn.unwrap();
    room.leave(shooter.other());
    room.wait(DAY);
    assert_eq!(room.seconds_to_claim_from(shooter.other()), None);
    assert_eq!(room.act(shooter, Action::Claim), Err(ErrorCode::NotAbsent));
    room.fire(shooter);
    room.assert_claimable_in(120, shooter.other());
}

#[test]
fn the_wait_begins_with_leaving_if_the_move_was_already_due() {
    let mut room = TestRoom::placed(&timed(None), 1);
    let shooter = room.view(ADA).turn.unwrap();
    room.wait(DAY);
    room.leave(shooter);
    room.assert_claimable_in(120, shooter);
}

#[test]
fn a_fleet_is_owed_until_it_is_placed() {
    let mut room = TestRoom::new(&timed(None), 1);
    room.place(ADA);
    room.leave(ADA);
    room.leave(BOB);
    room.wait(20);
    assert_eq!(room.seconds_to_claim_from(ADA), None);
    // Placing again does not give the opponent's wait a new start.
    room.place(ADA);
    room.assert_claimable_in(100, BOB);
}

#[test]
fn no_claim_comes_before_the_clock_has_run_out() {
    let mut room = TestRoom::placed(&timed(Some(DAY)), 1);
    let shooter = room.view(ADA).turn.unwrap();
    room.leave(shooter);
    room.assert_claimable_in(DAY, shooter);

    let mut room = TestRoom::new(&timed(Some(DAY)), 1);
    room.leave(BOB);
    room.assert_claimable_in(5 * DAY, BOB);
}

#[test]
fn the_clock_places_for_each_player_who_is_late() {
    let mut room = TestRoom::new(&timed(Some(30)), 1);
    assert_eq!(room.view(ADA).placing_left_ms, Some(150_000));
    assert_eq!(room.view(ADA).turn_left_ms, None);
    room.wait(149);
    assert_eq!(room.check_clock(), Ok(None));
    room.wait(1);
    for seat in Seat::BOTH {
        let placed = Event::Placed { seat };
        assert_eq!(room.check_clock(), Ok(Some(placed)));
    }
    let view = room.view(ADA);
    assert!(view.players.iter().all(|player| player.placed_by_clock));
    assert_eq!(view.placing_left_ms, None);
    assert_eq!(view.turn_left_ms, Some(30_000));
}

#[test]
fn a_rematch_has_its_whole_time_to_place() {
    let mut room = TestRoom::new(&timed(Some(30)), 1);
    room.place(ADA);
    room.wait(150);
    room.check_clock().unwrap();
    let by_clock =
        |room: &TestRoom| Seat::BOTH.map(|seat| room.view(seat).me().unwrap().placed_by_clock);
    assert_eq!(by_clock(&room), [false, true]);

    room.act(BOB, Action::Resign).unwrap();
    room.act(BOB, Action::Rematch).unwrap();
    room.wait(DAY);
    room.act(ADA, Action::Rematch).unwrap();
    assert_eq!(by_clock(&room), [false, false]);
    assert_eq!(room.view(ADA).placing_left_ms, Some(150_000));
}

#[test]
fn without_a_clock_placing_takes_as_long_as_it_takes() {
    let mut room = TestRoom::new(&timed(None), 1);
    room.wait(30 * DAY);
    assert_eq!(room.check_clock(), Ok(None));
    assert_eq!(room.view(ADA).placing_left_ms, None);
}
