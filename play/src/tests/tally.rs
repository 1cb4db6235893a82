use battleship_protocol::Level;
use serde_json::json;

use super::{
    ADA, SECOND,
    table::{Table, voice},
};
use crate::{GameResult, Record, Tally};

/// A game that ended on this day of a month, in which half of the player's shots hit.
fn result(day: u8, nick: &str, won: bool, shots: u16) -> GameResult {
    let stored = json!({
        "id": format!("K7MQ2X-{day}"), "finished_at": format!("2026-01-{day:02}T12:00:00Z"),
        "rival": {"person": nick}, "won": won, "fought_out": true, "shots": shots, "hits": shots / 2,
    });
    serde_json::from_value(stored).unwrap()
}

#[test]
fn each_game_counts_once_in_the_order_in_which_it_ended() {
    let results = [
        result(4, "Bob", true, 40),
        result(1, "bob", false, 20),
        result(3, "Cy", true, 50),
        result(2, "BOB", true, 60),
        result(4, "Bob", true, 40),
    ];
    let tally = Tally::of(&results);
    let words = voice("en").words;
    assert_eq!(
        tally.lines(words),
        [
            "In all: 3 wins, 1 loss.",
            "You have won 3 games in a row.",
            "Shots on target: 50%.",
            "Quickest win: 40 shots, against Bob.",
            "Against Bob: 2 wins, 1 loss.",
            "Against Cy: 1 win, 0 losses.",
        ]
    );
    assert_eq!(
        tally.news(words),
        "You now lead 2 to 1 against Bob. You have won 3 games in a row. \
         That is your quickest win yet: 40 shots!"
    );
}

#[test]
fn the_news_follows_the_lead_in_every_language() {
    let mut tally = Tally::default();
    for (won, language, news) in [
        (false, "en", "Bob now leads 1 to 0."),
        (true, "fr", "Te voilà à égalité avec Bob, 1 à 1."),
        (false, "it", "Ora Bob conduce 2 a 1."),
    ] {
        tally.add(&result(1, "Bob", won, 30));
        assert_eq!(tally.news(voice(language).words), news);
    }
}

#[test]
fn a_released_record_counts() {
    let record = Record::read(include_bytes!("../../../tests/fixtures/record-v1.json")).unwrap();
    let lines = Tally::of([&record.result()]).lines(voice("en").words);
    assert_eq!(
        lines,
        [
            "In all: 1 win, 0 losses.",
            "You won your last game.",
            "Shots on target: 19%.",
            "Quickest win: 48 shots, against Captain Robot (easy).",
            "Against Captain Robot (easy): 1 win, 0 losses."
        ]
    );
}

#[test]
fn the_news_waits_for_an_ending_that_is_held_back() {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, Some(Level::Hard));
    table.shots("J1 A1 B1").effects(ADA);
    assert!(table.plays[ADA].add_postscript(1, "P.S.".into()).is_empty());
    let heard = table.wait(10 * SECOND).heard(ADA);
    assert_eq!(heard.last().unwrap(), "P.S.");

    let result = table.plays[ADA].record().unwrap().result();
    let news = Tally::of([&result]).news(voice("en").words);
    assert_eq!(news, "Captain Robot (hard) now leads 1 to 0.");
}
