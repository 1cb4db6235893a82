use battleship_protocol::{ErrorCode, Refusal};

use super::{
    ADA, BOB, cell,
    table::{Table, Wire, opening},
};
use crate::{Bookmark, Effect, FirstLayout, Intent, News, Play};

fn sends(effects: &[Effect]) -> usize {
    effects
        .iter()
        .filter(|effect| matches!(effect, Effect::Send(_)))
        .count()
}

/// Ada's front end starts again, with nothing but the bookmark.
fn reopen(table: &mut Table, bookmark: &Bookmark) -> Vec<String> {
    let update = table.update(ADA, table.referee.attached());
    let mut opening = opening(FirstLayout::Random);
    opening.seed = 99;
    let (play, effects) = Play::reopen(update, opening, bookmark, table.now);
    table.plays[ADA] = play;
    table.effects(ADA);
    table.carry_out(ADA, effects).heard(ADA)
}

#[test]
fn a_shot_in_flight_is_sent_again_only_if_it_did_not_count() {
    let mut table = Table::fighting("{}", None);
    table.wires[ADA] = Wire::Cut;
    table.intend(ADA, Intent::Act).intend(ADA, Intent::Act);
    assert_eq!(
        sends(&table.effects(ADA)),
        1,
        "a key pressed twice is one move"
    );
    assert_eq!(sends(&table.reconnect(ADA).effects(ADA)), 1);

    table.wires[ADA] = Wire::Deaf;
    table
        .intend(ADA, Intent::FireAt(cell("J1")))
        .shots("J2")
        .effects(ADA);
    assert_eq!(
        table.reconnect(ADA).heard(ADA),
        [
            "Connection lost. Reconnecting...",
            "Connected again. J1: Miss. Bob fires at J2: Miss. Your turn."
        ]
    );
    assert_eq!(table.referee.shots.len(), 3);
}

#[test]
fn chat_whose_answer_was_lost_is_not_said_twice() {
    for wire in [Wire::Cut, Wire::Deaf] {
        let mut table = Table::fighting("{}", None);
        table.wires[ADA] = wire;
        table
            .intend(ADA, Intent::Say("ahoy".parse().unwrap()))
            .reconnect(ADA);
        assert_eq!(table.plays[BOB].chat().count(), 1);
    }
}

#[test]
fn a_store_that_fails_is_reported_once_and_the_move_goes_through_after() {
    let mut table = Table::fighting("{}", None);
    table.wires[ADA] = Wire::Cut;
    table.intend(ADA, Intent::Act);
    for attempt in 1..=3 {
        table.receive(ADA, News::Refused(Refusal::new(ErrorCode::Unavailable, "")));
        if attempt == 3 {
            table.wires[ADA] = Wire::Whole;
        }
        let attached = table.update(ADA, table.referee.attached());
        table.receive(ADA, News::Update(Box::new(attached)));
    }
    let heard = table.heard(ADA);
    assert!(heard[0].contains("cannot save"));
    assert_eq!(heard[1..], ["A1: Hit! Your turn."]);
}

#[test]
fn a_bookmark_brings_only_what_was_missed() {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, None);
    table
        .intend(BOB, Intent::Say("old".parse().unwrap()))
        .shots("J1");
    let bookmark = table.plays[ADA].bookmark();
    assert_eq!(
        reopen(&mut table, &bookmark),
        ["Connected again. Bob's turn."]
    );
    assert_eq!(table.plays[ADA].bookmark(), bookmark);

    table
        .intend(BOB, Intent::Say("new".parse().unwrap()))
        .shots("A1 B1");
    let heard = reopen(&mut table, &bookmark).remove(0);
    assert!(
        heard.starts_with(r#"Connected again. Bob says: "new" Bob fires at A1: Hit!"#),
        "{heard}"
    );
    assert!(
        heard.ends_with("Bob wins. Score: Ada 0, Bob 1. [AfterTheGame]"),
        "{heard}"
    );
    assert_eq!(table.plays[ADA].chat().count(), 2);
}

#[test]
fn a_bookmark_keeps_the_draft_and_a_forged_one_does_no_harm() {
    let mut table = Table::placing("{}", None, FirstLayout::Random);
    let drawn = table.plays[ADA].shown_view();
    let bookmark = table.plays[ADA].bookmark();
    reopen(&mut table, &bookmark);
    assert_eq!(table.plays[ADA].shown_view(), drawn);

    let forged = r#"{"game":9,"phase":"over","is_my_turn":true,"shots_seen":999999,"chat_heard":7,
        "draft":[{"at":"L12","dir":"v"}]}"#;
    reopen(&mut table, &serde_json::from_str(forged).unwrap());
    assert!(
        table.intend(ADA, Intent::SendFleet).plays[ADA]
            .view()
            .me()
            .unwrap()
            .placed
    );
}

const SETBACK: &str =
    "Connected again. The server has lost the latest moves, so the game goes on from before them.";

/// Ada comes back to the room of another table, by her link and again by her bookmark.
fn heard_after_setback(mut table: Table, replica: Table) -> (Table, String) {
    let bookmark = table.plays[ADA].bookmark();
    table.referee = replica.referee;
    table.effects(ADA);
    let heard = table.reconnect(ADA).heard(ADA).remove(1);
    assert!(heard.starts_with(SETBACK), "{heard}");
    assert_eq!(table.plays[ADA].shots(), table.referee.shots);
    assert!(reopen(&mut table, &bookmark)[0].starts_with(SETBACK));
    (table, heard)
}

fn after(shots: &str) -> Table {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, None);
    table.shots(shots);
    table
}

#[test]
fn lost_shots_are_told_of_and_can_be_fired_again() {
    let (mut table, heard) = heard_after_setback(after("J1 J2 J3 J4"), after("J1 J2"));
    let expected = format!("{SETBACK} The last shot: Bob fires at J2: Miss. Your turn.");
    assert_eq!(heard, expected);
    table.intend(ADA, Intent::FireAt(cell("J3")));
    assert_eq!(table.referee.shots.len(), 3);
}

#[test]
fn a_setback_is_noticed_whatever_was_lost() {
    heard_after_setback(after("J1 J2"), after("J1 H8"));
    heard_after_setback(after("A1 B1"), after("A1"));

    let placing = || Table::placing("{}", None, FirstLayout::Random);
    heard_after_setback(Table::fighting("{}", None), placing());
    let mut placed = placing();
    placed.intend(ADA, Intent::SendFleet);
    let (mut table, _) = heard_after_setback(placed, placing());
    table.intend(ADA, Intent::SendFleet);
    assert!(table.plays[ADA].view().me().unwrap().placed);

    for seats in [&[ADA][..], &[ADA, BOB]] {
        let mut table = after("A1 B1");
        for &seat in seats {
            table.intend(seat, Intent::Rematch);
        }
        heard_after_setback(table, after("A1 B1"));
    }
}

#[test]
fn a_move_in_flight_is_not_made_in_a_game_that_has_gone_back() {
    let mut table = after("J1 J2 J3 J4");
    table.wires[ADA] = Wire::Cut;
    table.intend(ADA, Intent::FireAt(cell("J5")));
    let (table, _) = heard_after_setback(table, after("J1 J2"));
    assert_eq!(table.referee.shots.len(), 2);
}

#[test]
fn chat_is_heard_again_after_some_was_lost() {
    let say = |text: &str| Intent::Say(text.parse().unwrap());
    let mut table = after("J1");
    table.intend(BOB, say("lost"));
    table.referee = after("J1").referee;
    table.reconnect(ADA).effects(ADA);
    let heard = table.intend(BOB, say("new")).heard(ADA);
    assert!(heard[0].contains("new"), "{heard:?}");
    assert_eq!(table.plays[ADA].chat().count(), 1);
}
