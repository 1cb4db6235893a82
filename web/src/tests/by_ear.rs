//! What a screen reader gets, and when.

use std::fs;

use battleship_protocol::{Cell, Level, Mark, Seat};
use battleship_words::Language;
use serde_json::{Value, json};

use super::fakes::{FakePage, FakeRoom};

fn playing_by(input_method: &str, room: &FakeRoom) -> FakePage {
    let (mut page, _) = FakePage::inside(room, Value::Null);
    page.ask(json!({
        "type": "prefer", "jokes": false, "chat": true, "paceMs": 1000,
        "speak": false, "spellCells": false, "inputMethod": input_method,
    }));
    page
}

#[test]
fn only_a_finger_shows_that_nobody_needs_a_shot_worded_for_the_ear() {
    for (input_method, may_be_heard) in [("finger", false), ("pointer", true), ("unknown", true)] {
        let mut room = FakeRoom::fighting("{}", 3);
        let frame = playing_by(input_method, &room).hear(room.fire(Cell::default()));
        let saying = &frame["says"][0];
        assert!(saying["text"].as_str().unwrap().starts_with("A1: "));
        assert_eq!(saying["heard"].is_string(), may_be_heard, "{input_method}");
    }
}

#[test]
fn without_a_pointer_the_computer_waits_for_the_words() {
    let pause = |input_method| {
        let mut room = FakeRoom::fighting(r#"{"turn":"alternate"}"#, 3);
        room.computer = Some(Level::Easy);
        let mut page = playing_by(input_method, &room);
        page.hear(room.fire(Cell::default()));
        page.hear(room.fire(Cell::default()));
        page.wake().0.as_millis()
    };
    assert_eq!(pause("pointer"), 1000);
    assert_eq!(pause("finger"), 1000);
    assert!(pause("keyboard") > 2000);
    assert_eq!(pause("unknown"), pause("keyboard"));
}

#[test]
fn only_a_player_at_a_keyboard_is_told_of_keys() {
    let names_a_key = |input_method| {
        let mut room = FakeRoom::fighting(r#"{"size":8,"fleet":[2]}"#, 1);
        let mut page = playing_by(input_method, &room);
        let mut last = Value::Null;
        while let Some(battle) = &room.battle
            && let Some(target) = battle.turn().map(Seat::other)
        {
            let at = battle.grid(target).marked(Mark::Untried).next().unwrap();
            last = page.hear(room.fire(at));
        }
        last["says"].to_string().contains("Press R for a rematch")
    };
    let hands = ["keyboard", "pointer", "unknown"];
    assert_eq!(hands.map(names_a_key), [true, false, false]);
}

/// The page's own sentences reach a reader as they are written.
#[test]
fn no_sentence_has_a_mark_that_a_reader_would_name() {
    for &language in Language::ALL {
        let folder = format!("{}/../words/locales", env!("CARGO_MANIFEST_DIR"));
        let source = fs::read_to_string(format!("{folder}/{}/web.ftl", language.code())).unwrap();
        let messages: Vec<_> = source
            .lines()
            .filter_map(|it| it.split_once(" = "))
            .collect();
        assert!(messages.len() > 100);
        for (key, text) in messages {
            // A label's colon is all that sets it off from its value.
            let sentence = text.trim_end_matches(':');
            let has_a_mark = sentence.contains([':', ';', '"', '«', '(', '/']);
            assert!(!has_a_mark, "{key} = {text}");
        }
    }
}
