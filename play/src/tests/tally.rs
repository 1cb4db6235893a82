use battleship_protocol::Level;
use serde_json::json;

use super::{
    ADA, SECOND,
    table::{Table, voice},
};
use crate::{BadRecord, Effect, FirstLayout, GameResult, Intent, Question, Record, Recount, Tally};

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
        tally.news(words, [2, 1]),
        "You now lead 2 to 1 against Bob. You have won 3 games in a row. \
         That is your quickest win yet: 40 shots!"
    );
}

#[test]
fn the_news_follows_the_lead_in_every_language() {
    let mut tally = Tally::default();
    for (won, score, language, news) in [
        (false, [0, 1], "en", "Bob now leads 1 to 0."),
        (true, [1, 1], "fr", "Te voilà à égalité avec Bob, 1 à 1."),
        (false, [1, 2], "it", "Ora Bob conduce 2 a 1."),
    ] {
        tally.add(&result(1, "Bob", won, 30));
        assert_eq!(tally.news(voice(language).words, score), news);
    }
}

#[test]
fn the_news_never_contradicts_the_rooms_score() {
    let tally = Tally::of(&[result(1, "Bob", false, 30), result(2, "Bob", false, 30)]);
    let news = |score| tally.news(voice("en").words, score);
    assert_eq!(news([0, 2]), "Bob now leads 2 to 0.");
    assert_eq!(
        news([0, 1]),
        "Your other games together count too. Bob now leads 2 to 0."
    );
    assert_eq!(news([1, 2]), "");
}

#[test]
fn a_game_that_ends_before_any_shot_counts_and_has_nothing_to_review() {
    let mut table = Table::placing("{}", None, FirstLayout::Empty);
    table.intend(ADA, Intent::Confirm(Question::Resign));
    let written = table.plays[ADA].record().unwrap().write();
    let record = Record::read(written.as_bytes()).unwrap();
    assert_eq!(record.story().err(), Some(BadRecord::NoShots));
    let lines = Tally::of([&record.result()]).lines(voice("en").words);
    assert_eq!(lines[0], "In all: 0 wins, 1 loss.");
}

#[test]
fn a_recount_drops_nothing_that_it_cannot_read() {
    let words = voice("en").words;
    let results: Vec<_> = (1..=12)
        .map(|day| json!(result(day, "Bob", true, 30)))
        .collect();
    let mut stored = json!(Tally::default());
    stored["overall"]["wins"] = json!(99);
    stored["rivalries"] =
        json!([{"rival": {"computer": "commodore"}, "score": {"wins": 99, "losses": 0}}]);
    stored["medals"] = json!(3);

    let recount = Recount::of(stored.clone(), results.clone());
    assert_eq!(recount.lines(words)[0], "In all: 111 wins, 0 losses.");
    assert_eq!(recount.added, ["K7MQ2X-1", "K7MQ2X-2"]);
    let written = json!(recount.sum);
    assert_eq!(written["rivalries"][0], stored["rivalries"][0]);
    assert_eq!(written["medals"], 3);

    let damaged = Recount::of(
        json!({"overall": "many"}),
        [vec![json!(5)], results].concat(),
    );
    assert!(damaged.sum.is_none() && damaged.added.is_empty());
    assert_eq!(damaged.unreadable, [0]);
    assert!(damaged.lines(words)[0].starts_with("Some saved results"));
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
            "Quickest win: 48 shots, against Captain Splash (easy).",
            "Against Captain Splash (easy): 1 win, 0 losses."
        ]
    );
}

#[test]
fn the_news_waits_for_an_ending_that_is_held_back() {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, Some(Level::Hard));
    let mut effects = table.shots("J1 A1 B1").effects(ADA).into_iter();
    let Some(Effect::Keep(record)) = effects.find(|it| matches!(it, Effect::Keep(_))) else {
        panic!("the record comes at once");
    };
    let tally = Tally::of([&record.result()]);
    assert!(table.plays[ADA].add_postscript(1, tally).is_empty());
    let heard = table.wait(10 * SECOND).heard(ADA);
    assert_eq!(
        heard.last().unwrap(),
        "Captain Tempest (hard) now leads 1 to 0."
    );
}
