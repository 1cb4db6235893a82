use battleship_play::Record;
use battleship_protocol::{Cell, Level, Mark, Seat};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde_json::{Value, json};

use super::fakes::{FakePage, FakeRoom};
use crate::{PageMessage, TabInput};

/// An untried cell for whoever's turn it is. `None` once the game is over.
fn next_shot(room: &FakeRoom, rng: &mut StdRng) -> Option<Cell> {
    let battle = room.battle.as_ref()?;
    battle
        .grid(battle.turn()?.other())
        .marked(Mark::Untried)
        .choose(rng)
}

/// Plays a game to its end, and gives the last frame.
fn finish(room: &mut FakeRoom, page: &mut FakePage) -> Value {
    let rng = &mut StdRng::seed_from_u64(5);
    let mut last = Value::Null;
    while let Some(at) = next_shot(room, rng) {
        last = page.hear(room.fire(at));
    }
    last
}

#[test]
fn after_every_shot_the_changes_add_up_to_what_a_new_tab_draws() {
    for (seed, rules) in (0..).zip(["{}", r#"{"size":8,"touching":true,"turn":"salvo"}"#]) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut room = FakeRoom::fighting(rules, seed);
        let (mut page, _) = FakePage::inside(&room, Value::Null);
        while let Some(at) = next_shot(&room, rng) {
            page.hear(room.fire(at));
            assert_eq!(page.drawn, FakePage::inside(&room, Value::Null).0.drawn);
        }
        assert_eq!(page.drawn["headline"]["scene"], "over");
    }
}

#[test]
fn a_miss_is_one_cell_one_sentence_and_a_sound_from_its_column() {
    let mut room = FakeRoom::fighting("{}", 3);
    let (mut page, first) = FakePage::inside(&room, Value::Null);
    assert_eq!(first["boards"][0]["caption"]["name"], "Your fleet, Ada");
    assert_eq!(first["boards"][1]["caption"]["name"], "<b>Bob's waters");

    let battle = room.battle.clone().unwrap();
    let misses = |&at: &Cell| {
        battle.clone().fire(Seat::Creator, at).unwrap().result == battleship_protocol::Outcome::Miss
    };
    let at = Cell::all(10)
        .filter(|cell| cell.col() == 9)
        .find(misses)
        .unwrap();
    let frame = page.hear(room.fire(at));
    assert_eq!(
        frame["boards"],
        json!([{"side": "far", "cells": [[at, "miss", "miss", null]], "last": at}])
    );
    assert_eq!(
        frame["says"],
        json!([{
            "text": format!("{at}: Miss. <b>Bob's turn."),
            "heard": format!("{at} miss. <b>Bob's turn."),
            "tone": "plain",
        }])
    );
    assert_eq!(
        frame["sounds"],
        json!([{"name": "miss", "pan": 0.8, "afterMs": 0}])
    );
}

#[test]
fn the_computers_shots_wait_for_the_pace_that_the_page_asked_for() {
    let mut room = FakeRoom::fighting(r#"{"turn":"alternate"}"#, 3);
    room.computer = Some(Level::Easy);
    let (mut page, _) = FakePage::inside(&room, Value::Null);
    page.hear(room.fire(Cell::default()));
    assert!(page.hear(room.fire(Cell::default())).is_null());
    let (slept, frame) = page.wake();
    assert_eq!(slept.as_millis(), 1000);
    assert_eq!(frame["impacts"][0]["side"], "near");
}

/// As the page looks it up.
fn verdict_in(placements: &Value, ship: usize, dir: &str, index: usize) -> Value {
    let mask = placements["ships"][ship][dir]["mask"].as_str().unwrap();
    let letter = mask.encode_utf16().nth(index).unwrap();
    placements["legend"][usize::from(letter - u16::from(b'#'))].clone()
}

#[test]
fn from_any_legal_place_a_ship_turns_into_the_nearest_that_has_room() {
    let (_, first) = FakePage::inside(&FakeRoom::placing("{}"), Value::Null);
    let placements = &first["placements"];
    assert_eq!(placements["ships"][0]["h"]["span"], json!([5, 1]));
    assert_eq!(placements["ships"][4]["v"]["span"], json!([1, 2]));
    let mut moved = 0;
    for ship in 0..5 {
        for (dir, turned) in [("h", "v"), ("v", "h")] {
            let is_free = |&to: &i64| verdict_in(placements, ship, turned, to as usize).is_number();
            let free: Vec<i64> = (0..100).filter(is_free).collect();
            for from in 0..100 {
                let Some(shift) = verdict_in(placements, ship, dir, from as usize).as_i64() else {
                    continue;
                };
                let distance =
                    |to: &&i64| (*to % 10 - from % 10).pow(2) + (*to / 10 - from / 10).pow(2);
                let nearest = free.iter().min_by_key(distance).unwrap_or(&from);
                assert_eq!(from + shift, *nearest);
                moved += usize::from(shift != 0);
            }
        }
    }
    assert!(moved > 20, "{moved}");
}

#[test]
fn the_masks_foretell_what_each_move_of_a_ship_will_be_told() {
    let (mut page, first) = FakePage::inside(&FakeRoom::placing("{}"), Value::Null);
    let rng = &mut StdRng::seed_from_u64(2);
    let mut placements = first["placements"].clone();
    let mut verdicts = [0; 2];
    for _ in 0..200 {
        let ship = rng.random_range(0..5);
        let dir = ["h", "v"][rng.random_range(0..2)];
        let (index, at) = Cell::all(10).enumerate().choose(rng).unwrap();
        let verdict = verdict_in(&placements, ship, dir, index);

        let frame = page.make_move(json!({"type": "put_ship", "ship": ship, "at": at, "dir": dir}));
        let said = frame["says"][0]["text"].as_str().unwrap();
        match verdict.as_str() {
            None => assert!(said.starts_with("You placed your"), "{said}"),
            Some(reason) => assert_eq!(said, format!("{at}: {reason}.")),
        }
        verdicts[usize::from(verdict.is_number())] += 1;
        placements = frame.get("placements").cloned().unwrap_or(placements);
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
    page.make_move(json!({"type": "ready"}));
    assert!(
        page.requests
            .pop()
            .unwrap()
            .encode()
            .starts_with(r#"{"type":"place""#)
    );
}

#[test]
fn a_finished_game_is_reviewed_in_its_room_and_later_from_its_record() {
    let mut room = FakeRoom::fighting(r#"{"size":12,"touching":true}"#, 4);
    let (mut page, _) = FakePage::inside(&room, Value::Null);
    let record = finish(&mut room, &mut page)["keep"]["record"].clone();
    assert!(
        Record::read(record.to_string().as_bytes())
            .unwrap()
            .story()
            .is_ok()
    );
    let ending = page.drawn.clone();

    let opening = page.ask(json!({"type": "review", "step": "open"}));
    let summary = room.shots.len() + 1;
    assert_eq!(opening["headline"]["steps"], json!([summary, summary]));
    assert_eq!(opening["keyShots"].as_array().unwrap().len(), 3);
    page.ask(json!({"type": "review", "step": {"to": 1}}));
    assert_eq!(
        page.drawn["far F6"][3], 9,
        "the middle is where ships are likeliest"
    );
    assert!(
        page.drawn["far fleet"][0]["at"].is_null(),
        "it shows what the player knew"
    );
    let reviewed = page.drawn.clone();
    page.ask(json!({"type": "review", "step": "close"}));
    assert_eq!(page.drawn, ending);

    let mut later = FakePage::new("en", true);
    let replay = json!({"type": "replay", "record": record, "step": 1});
    assert!(replay.to_string().len() < PageMessage::EXTRA_BYTES);
    later.ask(replay);
    assert_eq!(later.drawn, reviewed);
    let damaged = later.ask(json!({"type": "replay", "record": {"format": 1}}));
    assert_eq!(damaged["failure"]["cause"], "mistake");
}

#[test]
fn no_message_in_any_state_panics_the_tab() {
    let values = json!([null, -1, 0, 7, 300, 1e19, "", "A1", "L12", "h", "v", "near", "far", "row", "column",
        "turn", "open", "summary", "back", "resign", {"to": 0}, {"to": u64::MAX}, "\u{1b}[2J", [], {}]);
    let kinds = [
        "fire", "put_ship", "shuffle", "ready", "say", "resign", "claim", "rematch", "confirm",
    ];
    let rng = &mut StdRng::seed_from_u64(6);
    let mut understood = 0;
    for state in 0..4 {
        let mut room = FakeRoom::fighting(r#"{"size":8}"#, state);
        if state == 0 {
            room.battle = None;
        }
        let (mut page, _) = FakePage::inside(&room, Value::Null);
        match state {
            2 => drop(finish(&mut room, &mut page)),
            3 => page = FakePage::new("it", true),
            _ => {}
        }
        for _ in 0..20_000 {
            let mut any = || values.as_array().unwrap().choose(rng).unwrap().clone();
            let mut what =
                json!({"at": any(), "ship": any(), "dir": any(), "text": any(), "question": any()});
            let report = json!({"type": "report", "what": any(), "side": "far", "at": any()});
            let review = json!({"type": "review", "step": any()});
            let replay = json!({"type": "replay", "record": any()});
            let seen = json!({"game": any(), "shots_seen": any(), "last_shot": any()});
            let seen = if rng.random() { seen } else { Value::Null };
            what["type"] = json!(kinds.choose(rng));
            let messages = [
                json!({"type": "move", "id": 7, "seen": seen, "what": what}),
                report,
                review,
                replay,
            ];
            if let Ok(message) = PageMessage::decode(&messages.choose(rng).unwrap().to_string())
                && rng.random_bool(0.1)
            {
                page.feed(TabInput::Page(message));
                understood += 1;
            }
        }
    }
    assert!(understood > 2000, "{understood}");
}
