//! Whatever text arrives, reading it never panics and never changes its meaning.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{requests, status, update, with};
use crate::{rules::tests::seeded, *};

/// A good frame with one value, at any depth, replaced by an arbitrary one.
fn mangled(frames: Vec<Value>) -> impl Strategy<Value = String> {
    fn pointers(value: &Value, here: String) -> Vec<String> {
        let children: Vec<(String, &Value)> = match value {
            Value::Object(fields) => fields
                .iter()
                .map(|(key, child)| (key.clone(), child))
                .collect(),
            Value::Array(items) => items
                .iter()
                .enumerate()
                .map(|(i, child)| (i.to_string(), child))
                .collect(),
            _ => vec![],
        };
        let below = children
            .into_iter()
            .flat_map(|(key, child)| pointers(child, format!("{here}/{key}")));
        below.chain([here.clone()]).collect()
    }
    let value = prop_oneof![
        Just(Value::Null),
        Just(json!([])),
        Just(json!({})),
        (-2..14i64).prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        "(?s).{0,9}|[a-mA-M][0-9]{1,2}|[.ox#]{8}".prop_map(Value::from),
    ];
    (
        prop::sample::select(frames),
        any::<prop::sample::Index>(),
        value,
    )
        .prop_map(|(frame, index, value)| {
            let pointers = pointers(&frame, String::new());
            with(frame, index.get::<String>(&pointers), value)
        })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_request_is_read_can_be_written_back(text in prop_oneof![mangled(requests()), ".*"]) {
        match Request::decode(&text) {
            Ok(request) => prop_assert_eq!(Request::decode(&request.encode()), Ok(request)),
            Err(refusal) => prop_assert!(!refusal.message.is_empty()),
        }
    }

    #[test]
    fn a_shot_reads_the_same_by_the_short_way_and_the_long(text in mangled(vec![requests().swap_remove(4)])) {
        // A leading space rules the short way out. Only the words of a refusal may differ.
        let read = |text: &str| Request::decode(text).map_err(|refusal| (refusal.code, refusal.id));
        prop_assert_eq!(read(&text), read(&format!(" {text}")));
    }

    #[test]
    fn whatever_update_is_read_can_be_written_back(text in prop_oneof![4 => mangled(vec![update()]), 1 => mangled(vec![status()])]) {
        if let Ok(message) = ServerMessage::decode(&text) {
            prop_assert_eq!(message.encode(), serde_json::to_string(&message).unwrap());
            prop_assert_eq!(ServerMessage::decode(&message.encode()), Ok(message));
        }
    }

    #[test]
    fn a_cell_is_read_only_from_its_own_name(text in "[a-nA-N@é][0-9]{0,3}|.{0,4}") {
        let named = Cell::all(12).find(|cell| cell.to_string().eq_ignore_ascii_case(&text));
        prop_assert_eq!(text.parse().ok(), named);
    }

    #[test]
    fn a_code_is_read_however_it_is_typed(bits: u64, cut in 0..=6usize, gap in "[- –]{0,2}") {
        let code = Code::from_random(bits);
        let (head, tail) = code.as_str().split_at(cut);
        prop_assert_eq!(format!(" {}{gap}{tail}\n", head.to_lowercase()).parse(), Ok(code));
    }
}
