//! What a listener gets in place of the written text, and how they get into plain mode.

use std::{collections::BTreeSet, time::Duration};

use battleship_protocol::{Cell, Event, Level, Seat};

use super::Harness;
use crate::{
    app::{AppEffect, AppInput, FirstScreen, Mode},
    input::Key,
    settings::Setting,
};

pub fn against_the_computer(mode: Mode, language: &str) -> Harness {
    let mut ada = Harness::new(mode, language, "{}").fighting("Bob");
    ada.view.players[1].computer = Some(Level::Hard);
    ada
}

#[test]
fn a_joke_comes_after_the_turn_and_only_where_no_shot_must_wait_for_it() {
    let mut ada = against_the_computer(Mode::Plain, "en");
    ada.shots("A1 J1 A9 B9 J1");
    let mut heard = ada.wait(Duration::from_secs(20)).said();
    let jokes = [("cheers", 0), ("jokes", 4)].map(|(list, line)| {
        let (fact, joke) = heard[line].split_once("Your turn. ").unwrap();
        assert!(ada.app.words().list(list).contains(&joke.to_owned()));
        fact.to_owned()
    });
    assert_eq!(jokes, ["A1 hit. ", "J1 miss. "]);
    heard.truncate(4);
    assert_eq!(
        heard[1..],
        [
            "J1 miss. Captain Tempest's turn.",
            "A9 hit.",
            "B9 sunk, destroyer."
        ]
    );
}

#[test]
fn a_person_is_named_when_they_begin_to_hit_and_repeating_gives_the_whole_sentence() {
    let mut ada = Harness::new(Mode::Plain, "en", "{}").fighting("Bob");
    ada.app.settings_mut().brief = true;
    ada.input(AppInput::Tick).shots("J1").said();
    assert_eq!(
        ada.shots("B1 A1").said(),
        ["B1 hit. Bob's turn.", "A1 hit."]
    );
    assert_eq!(
        ada.press("a").said(),
        ["Bob fires at cell A1, Hit! That was your carrier. Bob's turn."]
    );
}

#[test]
fn a_long_run_is_summed_up_before_the_turn_and_its_cells_come_last() {
    let mut ada = against_the_computer(Mode::Plain, "en");
    ada.shots("J1").said();
    ada.shots("A1 B1 C1 D1 E1 H7");
    let run = "Incoming, 5 hits in 6 shots, 1 ship sunk. Your turn. \
        A1 hit. B1 hit. C1 hit. D1 hit. E1 sunk, carrier. H7 miss.";
    assert_eq!(ada.wait(Duration::from_secs(6)).said(), [run]);

    // The next run is short, and is told shot by shot.
    ada.shots("J2").said();
    let heard = ada.shots("A3 H8").wait(Duration::from_secs(20)).said();
    assert_eq!(heard[0], "A3 hit.");
}

#[test]
fn the_jokes_that_are_heard_vary_and_never_come_twice() {
    let mut ada = against_the_computer(Mode::Plain, "en");
    for open_water in Cell::all(10).filter(|cell| cell.col() >= 5) {
        ada.shots(&format!("{open_water} {open_water}"));
    }
    let heard = ada.wait(Duration::from_secs(600)).said();
    let after_the_turn = heard.iter().filter_map(|it| it.split_once("Your turn. "));
    let jokes: Vec<&str> = after_the_turn.map(|(_, joke)| joke).collect();
    assert_eq!(BTreeSet::from_iter(&jokes).len(), jokes.len(), "{jokes:?}");
    assert!(jokes.len() >= 12, "{jokes:?}");
}

#[test]
fn a_listener_is_told_once_where_the_cursor_starts_for_placing_and_for_the_battle() {
    let mut ada = Harness::new(Mode::Plain, "en", "{}").placing("Bob");
    ada.press(">");
    ada.look();
    let seat = Seat::Creator;
    let heard = ada.tell(Event::Placed { seat }).shots("A1").said().concat();
    for help in ["It starts at cell A1.", "You are aiming at cell A1."] {
        assert_eq!(heard.matches(help).count(), 1, "{heard}");
    }
}

#[test]
fn a_script_gets_the_written_text_with_the_turn_last() {
    let mut script = Harness::new(Mode::Lines, "en", "{}").fighting("Bob");
    let lines = script.shots("J1 A1").said();
    assert!(lines[0].starts_with("J1: Miss. ") && lines[0].ends_with(" Bob's turn."));
    assert!(lines[1].starts_with("Bob fires at A1: Hit! That was your carrier. "));
    assert!(script.line("i").said()[0].starts_with("Ada has sunk"));
}

#[test]
fn the_code_of_an_invitation_is_spelled_and_its_link_is_left_whole() {
    let heard = Harness::new(Mode::Plain, "en", "{}")
        .waiting()
        .said()
        .concat();
    assert!(
        heard.contains("http://192.168.1.20:7878/K7MQ2X\n"),
        "{heard}"
    );
    assert!(heard.contains("Kilo, 7, Mike, Quebec, 2, Xray."), "{heard}");
}

#[test]
fn f2_switches_modes_from_anywhere_and_is_remembered() {
    let mut at_the_menu = Harness::new(Mode::Screen, "en", "{}");
    at_the_menu.input(AppInput::Start(FirstScreen::MainMenu));
    at_the_menu.input(AppInput::Seats(Vec::new()));
    let in_battle = || Harness::new(Mode::Screen, "en", "{}").fighting("Bob");
    for (mut ada, keys, whereabouts) in [
        (at_the_menu, "", "1, Play the computer"),
        (in_battle(), "?", "Your turn."),
        (in_battle(), "x", "Resign and lose"),
    ] {
        ada.press(keys).input(AppInput::Key(Key::F2));
        assert!(ada.effects.contains(&AppEffect::Remember(Setting::PLAIN)));
        assert!(ada.app.settings().plain);
        assert!(ada.said()[1].starts_with(whereabouts));

        ada.input(AppInput::Key(Key::F2));
        assert_eq!(
            (ada.app.mode(), ada.app.settings().plain),
            (Mode::Screen, false)
        );
    }
}

#[test]
fn a_terminal_that_cannot_draw_stays_in_plain_mode() {
    let mut ada = Harness::new(Mode::Plain, "en", "{}").fighting("Bob");
    let heard = ada.input(AppInput::Key(Key::F2)).said();
    assert!(heard[0].starts_with("That does nothing just now."));
    assert_eq!(ada.app.mode(), Mode::Plain);
}
