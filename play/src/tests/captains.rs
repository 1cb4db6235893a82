use std::collections::HashSet;

use battleship_protocol::Level;
use battleship_words::{Language, Words};
use serde_json::{Value, json};

use super::{
    ADA, SECOND,
    table::{Table, voice},
};
use crate::{Captain, Conquest, GameResult, Recount, Tally, captain::Occasion, presets::LEVELS};

fn game(level: &str, won: bool, fought_out: bool, shots: u16) -> GameResult {
    let stored = json!({
        "id": format!("{level}-{shots}"), "finished_at": null, "rival": {"computer": level},
        "won": won, "fought_out": fought_out, "shots": shots, "hits": 17,
    });
    serde_json::from_value(stored).unwrap()
}

fn beaten(tally: &Tally) -> String {
    Conquest::summary(&Conquest::all(tally), voice("en").words)
}

#[test]
fn every_level_has_a_captain_who_shares_no_word_with_another() {
    let levels: Vec<Level> = Captain::all().iter().map(|it| it.level).collect();
    assert_eq!(levels, LEVELS.iter().map(|it| it.value).collect::<Vec<_>>());
    use Occasion::*;
    for &language in Language::ALL {
        let words = &Words::new(language);
        let mut said = HashSet::new();
        for captain in Captain::all() {
            assert!(captain.about(words).starts_with(&captain.name(words)));
            for occasion in [BattleBegins, SinksAShip, LosesAShip, Wins, Loses] {
                let remarks = captain.remarks(occasion, words);
                assert!(remarks.len() >= 2);
                for remark in remarks {
                    assert!(
                        said.insert(remark.replace(&captain.name(words), "")),
                        "{remark}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_best_score_against_each_is_a_whole_fleet_sunk() {
    let mut tally = Tally::default();
    tally.add(&game("hard", false, true, 20));
    assert_eq!(beaten(&tally), "");
    tally.add(&game("normal", true, true, 50));
    tally.add(&game("easy", true, true, 41));
    tally.add(&game("normal", true, true, 60));
    tally.add(&game("admiral", true, false, 3));
    assert_eq!(
        beaten(&tally),
        "Beaten so far: Captain Splash in 41 shots, Captain Robot in 50 shots, Admiral Memo."
    );
}

#[test]
fn a_released_sum_gives_its_wins_and_its_best_even_after_a_quicker_win_elsewhere() {
    let won = |level| json!({"rival": {"computer": level}, "score": {"wins": 2, "losses": 1}});
    let released = json!({
        "overall": {"wins": 4, "losses": 2}, "rivalries": [won("hard"), won("easy")],
        "streak": {"won": true, "games": 1}, "shots": 300, "hits": 90,
        "best": {"shots": 44, "rival": {"computer": "hard"}}, "best_is_new": false,
    });
    let as_it_was = Recount::of(released.clone(), Vec::new()).whole;
    assert_eq!(
        beaten(&as_it_was),
        "Beaten so far: Captain Splash, Captain Tempest in 44 shots."
    );

    let quicker = json!(game("normal", true, true, 30));
    let set_aside = json!({"id": "sum:old", "sum": released});
    for (sum, results) in [
        (released, vec![quicker.clone()]),
        (Value::Null, vec![set_aside, quicker]),
    ] {
        assert_eq!(
            beaten(&Recount::of(sum, results).whole),
            "Beaten so far: Captain Splash, Captain Robot in 30 shots, Captain Tempest in 44 shots."
        );
    }
}

#[test]
fn the_next_captain_is_suggested_after_a_third_win_until_they_are_beaten() {
    let mut tally = Tally::default();
    let mut is_suggested_after = |level, won| {
        tally.add(&game(level, won, true, 50));
        let news = tally.news(voice("en").words, [0, 0]);
        news.contains("Try ").then_some(news)
    };
    assert_eq!(is_suggested_after("normal", true), None);
    assert_eq!(is_suggested_after("normal", true), None);
    let news = is_suggested_after("normal", true).unwrap();
    assert!(news.ends_with("Ready for more? Try Captain Tempest (hard)."));
    assert_eq!(is_suggested_after("normal", false), None);
    assert_eq!(is_suggested_after("hard", true), None);
    assert_eq!(is_suggested_after("normal", true), None);
    for _ in 0..4 {
        assert_eq!(is_suggested_after("admiral", true), None);
    }
}

#[test]
fn a_captain_remarks_on_a_sinking_and_on_the_end_unless_jokes_are_off() {
    let words = voice("en").words;
    let captain = Captain::of(Level::Hard);
    for brief in [false, true] {
        let mut table = Table::fighting(r#"{"fleet":[2,1]}"#, Some(Level::Hard));
        let mut chosen = voice("en");
        chosen.preferences.brief = brief;
        table.plays[ADA].set_voice(chosen);
        let told = table
            .shots("J1 A1 B1 A3")
            .wait(20 * SECOND)
            .heard(ADA)
            .join(" ");
        for occasion in [Occasion::SinksAShip, Occasion::Wins] {
            let remarks = captain.remarks(occasion, words);
            let times = remarks.iter().filter(|&it| told.contains(it)).count();
            assert_eq!(times, usize::from(!brief), "{told}");
        }
    }
}

#[test]
fn a_captain_adds_nothing_to_the_titanic_since_a_phone_has_no_room_for_both() {
    let mut joking = voice("en");
    joking.preferences.brief = false;
    let captain = Captain::of(Level::Hard).name(joking.words);
    let rules = r#"{"size":12,"fleet":[1,1,1,1,1,1]}"#;
    let mut table = Table::fighting(rules, Some(Level::Hard));
    table.plays[ADA].set_voice(joking);
    // This game's Titanic is the fifth ship to sink. As Ada's third, it is due a remark.
    let told = table
        .shots("J1 A1 A3 J1 A1 A3 A5")
        .wait(60 * SECOND)
        .heard(ADA);
    let last = told.last().unwrap();
    assert!(
        last.contains("Titanic") && !last.contains(&captain),
        "{last}"
    );
}
