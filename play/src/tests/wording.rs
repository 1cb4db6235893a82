//! Sentences as a native player would put them.

use std::collections::HashSet;

use battleship_protocol::{Direction, Ship};

use super::{
    ADA, BOB, cell,
    table::{Table, voice},
};
use crate::{Intent, Narrator, Report, narrate::span};

#[test]
fn a_salvo_is_summed_up_once_for_each_side() {
    let mut table = Table::fighting(r#"{"turn":"salvo"}"#, None);
    let heard = table.shots("A9 B9 A1 J1 J2").heard(ADA);
    assert!(!heard[..4].concat().contains("salvo"));
    assert!(heard[4].contains("Your salvo: 3 hits in 5 shots, 1 ship sunk. Bob's turn"));
    assert!(table.heard(BOB)[4].contains("Ada's salvo: 3 hits"));
    assert!(table.shots("J1 J2 J3 J4").heard(ADA)[3].contains("no hit in 4 shots."));
}

#[test]
fn hits_vary_unless_the_player_wants_it_brief() {
    let mut table = Table::fighting("{}", None);
    let mut talkative = voice("en");
    talkative.preferences.brief = false;
    table.plays[ADA].set_voice(talkative);
    let heard = table.shots("A1 B1 C1 D1 A3 B3 C3").heard(ADA);
    let different: HashSet<&str> = heard.iter().map(|text| &text[2..]).collect();
    assert!(different.len() > 3, "{heard:?}");
    assert!(table.heard(BOB)[0].ends_with("That was your carrier. Ada's turn."));
}

#[test]
fn namesakes_are_told_apart_in_the_score() {
    let table = Table::fighting("{}", None);
    let mut view = table.plays[BOB].view().clone();
    view.players[1].nick = "ADA".parse().unwrap();
    view.players[1].wins = 2;
    let narrator = Narrator {
        words: voice("en").words,
        view: &view,
    };
    assert_eq!(narrator.score(), "Score: you 2, your opponent 0.");
}

#[test]
fn french_and_italian_agree_and_begin_with_capitals() {
    let heard = |language| {
        let mut table = Table::fighting(r#"{"fleet":[3,2]}"#, None);
        table.plays[ADA].set_voice(voice(language));
        table
            .shots("J1 A3")
            .intend(ADA, Intent::Report(Report::Situation));
        table.intend(ADA, Intent::Report(Report::OwnFleet));
        table.heard(ADA).join(" ")
    };
    for (language, expected) in [
        ("fr", "Touché ! Ton torpilleur est touché !"),
        ("fr", "Ada n'a encore rien touché."),
        ("fr", "de A1 à C1. Torpilleur"),
        ("it", "La tua torpediniera è stata colpita!"),
        (
            "it",
            "Bob ha colpito 1 parte e non ha affondato nessuna nave.",
        ),
    ] {
        assert!(heard(language).contains(expected), "{}", heard(language));
    }
    let ship = Ship {
        at: cell("A5"),
        dir: Direction::Vertical,
    };
    assert_eq!(span(voice("it").words, ship, 2), "da A5 ad A6");
}
