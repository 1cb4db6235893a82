use std::collections::HashSet;

use battleship_protocol::Rules;
use battleship_words::Language;

use super::{
    ADA,
    table::{Table, voice},
};
use crate::{
    Heading, Intent, Line, Reach, Report,
    narrate::{Article, for_speech, ship_name},
};

#[test]
fn the_situation_counts_what_each_player_did_to_the_other() {
    let mut table = Table::fighting("{}", None);
    table
        .shots("A9 B9 A1 J1 A1 J1")
        .intend(ADA, Intent::Report(Report::Situation));
    assert_eq!(
        table.heard(ADA).pop().unwrap().lines().collect::<Vec<_>>(),
        [
            "Ada has sunk 1 enemy ship and hit 3 parts. Still to sink in Bob's fleet: 4 ships, 14 parts. Shots on target: 75%. Enemy ships sunk: 20%.",
            "Bob has sunk 0 enemy ships and hit 1 part. Still to sink in Ada's fleet: 5 ships, 16 parts. Shots on target: 50%. Enemy ships sunk: 0%.",
        ]
    );
}

#[test]
fn the_grids_and_fleets_can_be_read() {
    let mut table = Table::fighting("{}", None);
    table.shots("B1 J1 A9").heard(ADA);
    let mut hear = |intent| table.intend(ADA, intent).heard(ADA).remove(0);
    assert_eq!(
        hear(Intent::Report(Report::Row)),
        "Row 1: A1, untried. B1, hit. C1 to I1, untried. J1, miss."
    );
    assert_eq!(hear(Intent::Step(Heading::Down)), "A2, no ship can be here");
    assert_eq!(
        hear(Intent::Report(Report::Line(Line::Column(4)))),
        "Column E: E1 to E10, untried."
    );
    assert!(hear(Intent::Report(Report::Line(Line::Row(255)))).ends_with("from A1 to J10."));
    assert_eq!(hear(Intent::SwitchGrid), "Your fleet. A9, hit, destroyer");
    assert_eq!(hear(Intent::Act), "This is your own grid. [SwitchGrid]");
    assert!(hear(Intent::Report(Report::Column)).ends_with("A9, hit, destroyer. A10, open water."));
    assert!(hear(Intent::Report(Report::OwnFleet)).ends_with("Destroyer, A9 to B9, 1 hit."));
    assert!(hear(Intent::Report(Report::EnemyFleet)).starts_with("Bob's fleet: carrier, 5 cells."));
}

#[test]
fn italian_shots_are_worded_with_each_ships_gender() {
    let mut table = Table::fighting("{}", None);
    table.plays[ADA].set_voice(voice("it"));
    let heard = table.shots("A9 B9 J1 A5 B5 C5").heard(ADA);
    assert_eq!(
        heard[1],
        "B9: Affondata! Hai affondato la torpediniera. Tocca a te."
    );
    assert_eq!(
        heard[5],
        "Bob spara in C5: Affondato! Bob ha affondato il tuo incrociatore. Tocca a Bob."
    );
}

#[test]
fn every_ship_of_any_fleet_has_a_name_of_its_own() {
    let rules: Rules = serde_json::from_str(r#"{"fleet":[6,5,4,3,3,3,2,2,1,1,1,4]}"#).unwrap();
    for language in Language::ALL {
        for article in [Article::None, Article::The, Article::Your] {
            let name = |ship| ship_name(language.words(), &rules, ship, article);
            assert_eq!((0..12).map(name).collect::<HashSet<_>>().len(), 12);
        }
    }
}

#[test]
fn speech_spells_the_code_and_if_asked_the_cells() {
    let speak = |spell_cells| {
        for_speech(
            voice("en").words,
            "B7: see x/K7MQ2X.",
            "K7MQ2X".parse().ok(),
            spell_cells,
        )
    };
    assert_eq!(speak(false), "B7: see x/Kilo, 7, Mike, Quebec, 2, Xray.");
    assert!(speak(true).starts_with("Bravo 7: see"));
}

#[test]
fn an_address_says_who_can_reach_it() {
    for (hosts, reach) in [
        (
            "localhost 127.0.0.1 ::1 0.0.0.0 app.localhost",
            Reach::ThisComputer,
        ),
        (
            "192.168.1.20 100.64.0.1 fe80::1 my-pc my-pc.local",
            Reach::ThisNetwork,
        ),
        ("games.example.org 100.128.0.1 2001:db8::1", Reach::Anyone),
    ] {
        for host in hosts.split(' ') {
            assert_eq!(Reach::of(host), reach, "{host}");
        }
    }
}
