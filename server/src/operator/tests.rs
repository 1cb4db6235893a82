//! How the list of rooms is laid out. The commands themselves are tested end to end.

use std::time::Duration;

use battleship_protocol::{Level, Phase, Seat};
use serde_json::{Value, json};

use super::{Layout, listing::Listing};
use crate::store::{GameSummary, ListedRoom, Opponent, Subject, Summary};

fn room(phase: Phase, creator: &str, opponent: Opponent, seconds: [u64; 2]) -> ListedRoom {
    let [age, idle] = seconds.map(Duration::from_secs);
    ListedRoom {
        code: "K7MQ2X".to_owned(),
        summary: Some(Summary {
            age,
            idle,
            subject: Subject::Game(GameSummary {
                phase,
                creator: creator.parse().unwrap(),
                opponent,
                winner: (phase == Phase::Over).then_some(Seat::Joiner),
                score: if phase == Phase::Over { [2, 1] } else { [0, 0] },
                tournament: None,
            }),
        }),
    }
}

fn every_kind() -> [ListedRoom; 4] {
    let person = Opponent::Person("太郎".parse().unwrap());
    let computer = Opponent::Computer(Level::Easy);
    [
        room(Phase::Waiting, r#"A" vs "B"#, Opponent::Awaited, [60, 59]),
        room(Phase::Battle, "שרה", person, [86_400, 86_399]),
        room(Phase::Over, "Ada", computer, [3600, 3599]),
        ListedRoom {
            code: "\u{1b}[2J\u{202e}".to_owned(),
            summary: None,
        },
    ]
}

fn listed(rooms: &[ListedRoom], layout: Layout) -> String {
    let mut output = Vec::new();
    let mut listing = Listing::new(&mut output, layout);
    for room in rooms {
        listing.add(room).unwrap();
    }
    listing.finish().unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn no_nick_or_damaged_code_disturbs_the_table() {
    let expected = r#"CODE    PHASE    AGE       LAST MOVE     PLAYERS
K7MQ2X  waiting  1m 0s     59s ago       "A\" vs \"B"
K7MQ2X  battle   1d 0h     23h 59m ago   "שרה" vs "太郎"
K7MQ2X  over     1h 0m     59m 59s ago   "Ada" vs the computer (easy), score 2-1, won by the computer
\u{1b}[2J\u{202e}  damaged

4 rooms. Times count only while a server is running.
"#;
    assert_eq!(listed(&every_kind(), Layout::Table), expected);
    assert_eq!(listed(&[], Layout::Table), "There are no rooms.\n");
}

#[test]
fn the_json_is_one_array_whose_rooms_all_have_the_same_fields() {
    let rooms: Value = serde_json::from_str(&listed(&every_kind(), Layout::Json)).unwrap();
    let solo = json!({
        "code": "K7MQ2X", "nicks": ["Ada"], "computer": "easy", "phase": "over",
        "age_seconds": 3600, "last_move_seconds_ago": 3599, "damaged": false,
        "winner": 1, "score": [2, 1], "format": null, "tournament": null,
    });
    let damaged = json!({
        "code": r"\u{1b}[2J\u{202e}", "nicks": [], "computer": null, "phase": null,
        "age_seconds": null, "last_move_seconds_ago": null, "damaged": true,
        "winner": null, "score": [], "format": null, "tournament": null,
    });
    assert_eq!([&rooms[2], &rooms[3]], [&solo, &damaged]);
    assert_eq!(listed(&[], Layout::Json), "[]\n");
}
