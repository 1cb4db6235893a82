//! Absence and the clock on placing, on each store, across nodes and across a crash.

use battleship_protocol::{Action, Code, ErrorCode, Event, Phase, Seat};
use battleship_tests::{Match, Peer, eventually, rules};

use crate::{
    site::{Site, on_both_stores},
    tiny,
};

on_both_stores!(
    times = ["--claim-after=1h", "--heartbeat=500ms"];
    an_absence_outlasts_the_room_and_the_server,
    an_absence_that_has_ended_is_never_held_against_a_player,
    a_player_who_owes_no_move_cannot_be_claimed_from,
    the_clock_places_a_late_fleet_once,
);

const HOUR_MS: u64 = 3_600_000;

/// Bob has left on his turn. Gives the room, Ada, and Bob's identity on a connection to no room.
async fn deserted(site: &Site) -> (Code, Peer, Peer) {
    let mut game = site.begin(tiny()).await;
    game.pass_turn_to(Seat::Joiner).await;
    let Match {
        code,
        peers: [mut ada, bob],
    } = game;
    ada.until(|view| view.players[1].online).await;
    let outside = site.peer(1, "Bob").await.being(&bob);
    drop(bob);
    ada.until(|view| !view.players[1].online).await;
    (code, ada, outside)
}

/// Joins again, and gives how long Bob has been awaited, once he shows as away.
async fn awaited_ms(ada: &mut Peer, code: Code) -> u64 {
    ada.join(code).await.unwrap();
    let view = ada.until(|view| !view.players[1].online).await;
    HOUR_MS - view.players[1].claimable_in_ms.unwrap()
}

/// A crash can set the service clock back by a heartbeat or two, and this is longer.
async fn let_three_seconds_pass(ada: &mut Peer, code: Code) {
    let has_passed = async || (awaited_ms(ada, code).await >= 3000).then_some(());
    eventually("three seconds of absence", has_passed).await;
}

async fn an_absence_outlasts_the_room_and_the_server(mut site: Site) {
    let (code, mut ada, mut bob) = deserted(&site).await;
    let_three_seconds_pass(&mut ada, code).await;

    let mut again = site.peer(1, "Ada").await.being(&ada);
    drop(ada);
    eventually("an empty room", async || {
        let status = bob.status(code, None).await.unwrap();
        (!status.players[0].online).then_some(())
    })
    .await;
    // Two nodes' clocks differ a little.
    assert!(awaited_ms(&mut again, code).await >= 2500);

    site.crash().await;
    let mut ada = site.peer(0, "Ada").await.being(&again);
    assert!(awaited_ms(&mut ada, code).await >= 1500);
}

async fn an_absence_that_has_ended_is_never_held_against_a_player(mut site: Site) {
    let (code, mut ada, mut bob) = deserted(&site).await;
    let_three_seconds_pass(&mut ada, code).await;
    bob.join(code).await.unwrap();

    site.crash().await;
    let mut ada = site.peer(0, "Ada").await.being(&ada);
    assert!(awaited_ms(&mut ada, code).await < 1500);
}

async fn a_player_who_owes_no_move_cannot_be_claimed_from(site: Site) {
    let mut game = site.begin(tiny()).await;
    game.pass_turn_to(Seat::Creator).await;
    let [mut ada, bob] = game.peers;
    ada.until(|view| view.players[1].online).await;
    drop(bob);
    let view = ada.until(|view| !view.players[1].online).await;
    assert_eq!(view.players[1].claimable_in_ms, None);
    assert_eq!(ada.act(Action::Claim).await, Err(ErrorCode::NotAbsent));
    let after_her_shot = ada.fire("H8").await.unwrap().view;
    assert!(after_her_shot.players[1].claimable_in_ms.is_some());
}

async fn the_clock_places_a_late_fleet_once(mut site: Site) {
    let mut ada = site.peer(0, "Ada").await;
    let mut bob = site.peer(1, "Bob").await;
    let one_ship = rules(r#"{"fleet":[2],"clock_ms":5000}"#);
    let code = ada.create(one_ship, None).await.unwrap();
    ada.place().await.unwrap();
    let joined = bob.join(code).await.unwrap();
    assert_eq!(joined.view.phase, Phase::Placing);
    assert!(joined.view.placing_left_ms.is_some_and(|ms| ms <= 5000));

    for peer in [&mut ada, &mut bob] {
        let placed = Event::Placed { seat: Seat::Joiner };
        peer.event(|event| *event == placed).await;
        let update = peer.last.as_ref().unwrap();
        assert_eq!(update.seq, joined.seq + 1);
        assert_eq!(update.view.phase, Phase::Battle);
        assert!(update.view.players[1].placed_by_clock);
    }

    site.crash().await;
    let mut again = site.peer(0, "Bob").await.being(&bob);
    let view = again.join(code).await.unwrap().view;
    assert_eq!(view.players[1].ships, bob.view().players[1].ships);
    assert!(view.players[1].placed_by_clock);
}
