//! Keys and lines in a game, and the terminal's own words around `play`'s.

use std::time::Duration;

use battleship_play::News;
use battleship_protocol::{ChatLine, Event, Level, Seat};
use battleship_words::Language;

use super::Harness;
use crate::{
    app::{AppEffect, AppInput, Exit, Mode},
    input::Key,
};

/// Without jokes, which are drawn at random.
fn fighting(mode: Mode, language: &str, rules: &str) -> Harness {
    let mut ada = Harness::new(mode, language, rules);
    ada.app.settings_mut().brief = true;
    ada.fighting("Bob")
}

#[test]
fn the_keys_place_turn_take_back_and_send() {
    let mut ada = Harness::new(Mode::Plain, "en", r#"{"fleet":[5,2]}"#).waiting();
    ada.said();
    assert_eq!(ada.press("^").said(), ["Edge. A1 to E1, free"]);
    assert_eq!(
        ada.press("\n").said(),
        [
            "You placed your carrier, A1 to E1. Place your destroyer, 2 cells.",
            "A3 to B3, free"
        ]
    );
    assert_eq!(ada.press("\x08V").said()[1], "Vertical. A1 to A5, free");
    assert_eq!(
        ada.press("\n:j10 v\n").said()[2],
        "J10, the ship would go off the grid."
    );
    assert!(ada.press("^").sent().is_empty());
    assert_eq!(
        ada.press("\n").sent()[0].encode(),
        r#"{"type":"place","ships":[{"at":"A1","dir":"v"},{"at":"J9","dir":"v"}],"game":1}"#
    );
}

#[test]
fn each_ship_starts_where_it_fits_but_a_scripts_cursor_stays() {
    for keys in ["\n\n\n\n\n", "v\n\n\n\n\n", "f9\n\n\n\n\n"] {
        let mut ada = Harness::new(Mode::Plain, "en", "{}").waiting();
        assert_eq!(ada.press(keys).sent().len(), 1, "{keys:?}");
    }
    let mut script = Harness::new(Mode::Lines, "en", "{}").waiting();
    script.line("ok").said();
    assert!(script.line("down").said()[0].starts_with("A2: "));
}

#[test]
fn the_grids_and_fleets_can_be_read_and_announcements_recalled() {
    let mut ada = fighting(Mode::Plain, "en", "{}");
    ada.shots("B1 J1 A9").said();
    assert_eq!(
        ada.press("l").said(),
        ["Row 1, A1, untried. B1, hit. C1 to I1, untried. J1, miss."]
    );
    assert_eq!(ada.press("_").said(), ["A2, no ship can be here"]);
    assert_eq!(ada.press("O").said(), ["Your fleet. A1, carrier"]);
    assert!(ada.press("c").said()[0].ends_with("A9, hit, destroyer. A10, open water."));
    assert!(ada.press("f").said()[0].ends_with("Destroyer, A9 to B9, 1 hit."));
    let enemy = ada.press("e").said();
    assert!(enemy[0].starts_with("Bob's fleet, carrier, 5 cells."));
    assert_eq!(ada.press("a").said(), enemy);
    assert_eq!(
        ada.press(",,,,").said()[3],
        "Bob fires at cell A9, Hit! That was your destroyer. Bob's turn."
    );
    assert!(ada.press(".").said()[0].starts_with("Row 1"));
}

#[test]
fn l_5_reads_a_row_and_only_l5_fires() {
    let mut ada = fighting(Mode::Lines, "en", r#"{"size":12}"#);
    assert!(ada.line("l 5").sent().is_empty());
    assert_eq!(ada.said(), ["Row 5: A5 to L5, untried."]);
    assert!(ada.line("l5").sent()[0].encode().contains(r#""at":"L5""#));
}

#[test]
fn a_refusal_says_what_to_press() {
    let mut ada = fighting(Mode::Plain, "en", "{}");
    assert_eq!(
        ada.press("v").said(),
        ["That does nothing just now. Press question mark for the keys."]
    );
    assert_eq!(
        ada.press("o\n").said()[1],
        "This is your own grid. Press O to go back to the other."
    );
}

#[test]
fn keys_are_warned_of_a_wasted_shot_and_a_script_is_not() {
    let mut keys = fighting(Mode::Plain, "en", "{}");
    keys.shots("B1").press("_").said();
    assert!(keys.press("\n").said()[0].ends_with("Fire again to shoot there all the same."));
    assert_eq!(keys.press("\n").sent().len(), 1);

    let mut script = fighting(Mode::Lines, "en", "{}");
    assert_eq!(script.shots("B1").line("a2").sent().len(), 1);
}

#[test]
fn keys_are_asked_before_a_claim_and_a_script_is_not() {
    let offered = |mode| {
        let mut ada = fighting(mode, "en", "{}");
        ada.shots("J1");
        ada.view.players[1].online = false;
        ada.view.players[1].claimable_in_ms = Some(120_000);
        ada.tell(Event::Presence {
            seat: Seat::Joiner,
            online: false,
        })
        .said();
        let offer = ada.wait(Duration::from_secs(120)).said();
        assert!(offer[0].contains("for a while. Press W to claim the win"));
        ada
    };
    let claim = r#"{"type":"claim","game":1}"#;
    let mut keys = offered(Mode::Plain);
    assert!(keys.press("w").sent().is_empty());
    assert_eq!(keys.press("y").sent()[0].encode(), claim);
    assert_eq!(offered(Mode::Lines).line("w").sent()[0].encode(), claim);
}

#[test]
fn a_script_waits_for_the_computer_and_for_a_lost_link() {
    let mut ada = fighting(Mode::Lines, "en", "{}");
    ada.view.players[1].computer = Some(Level::Hard);
    ada.shots("J1 J1");
    assert!(!ada.app.is_ready_for(Some("b7")));
    ada.wait(Duration::from_millis(ada.app.settings().pace_ms.into()));
    assert!(ada.app.is_ready_for(Some("b7")));
    assert_eq!(ada.app.wake_at(ada.now), None);

    ada.input(AppInput::News(News::Lost));
    assert!(!ada.app.is_ready_for(Some("b7")));
    assert!(ada.app.is_ready_for(Some("quit")) && ada.app.is_ready_for(None));
}

#[test]
fn leaving_before_the_winning_shot_shows_keeps_the_record_and_offers_no_resuming() {
    let mut ada = fighting(Mode::Plain, "en", r#"{"fleet":[1]}"#);
    ada.view.players[1].computer = Some(Level::Hard);
    ada.shots("J1 A1").input(AppInput::Key(Key::Interrupt));
    assert!(
        ada.effects
            .iter()
            .any(|it| matches!(it, AppEffect::SaveRecord(_)))
    );
    assert_eq!(ada.exit(), Some(&Exit::Quietly));
    assert!(!ada.said().concat().contains("wins"));
}

#[test]
fn resigning_and_stopping_the_server_ask_first() {
    let mut ada = fighting(Mode::Plain, "it", "{}");
    assert!(ada.press("x\n").sent().is_empty());
    assert!(ada.press("xS").sent()[0].encode().contains("resign"));
    assert_eq!(ada.press("qn").exit(), None);
    assert!(matches!(ada.press("qy").exit(), Some(Exit::Saying(_))));
}

#[test]
fn a_question_goes_when_the_game_ends_under_it() {
    let mut ada = fighting(Mode::Plain, "en", r#"{"fleet":[1]}"#);
    assert!(ada.shots("J1").press("x").app.dialog().is_some());
    assert!(ada.shots("A1").app.dialog().is_none());
}

#[test]
fn the_chat_and_the_sounds_can_be_muted() {
    let mut ada = fighting(Mode::Plain, "en", "{}");
    let chat = |number| Event::Chat(ChatLine::new(number, Seat::Joiner, "ahoy".parse().unwrap()));
    assert_eq!(ada.tell(chat(1)).said(), ["Bob says, ahoy. Your turn."]);
    assert_eq!(ada.press("z").tell(chat(2)).said(), ["Chat is muted."]);

    let has_sound = |ada: &Harness| {
        ada.effects
            .iter()
            .any(|it| matches!(it, AppEffect::Sound(_)))
    };
    assert!(has_sound(ada.press("^")));
    ada.said();
    assert!(!has_sound(ada.press("m^")));
}

#[test]
fn speech_spells_the_code_and_if_asked_the_cells_and_any_key_interrupts_it() {
    let mut ada = fighting(Mode::Plain, "en", "{}");
    ada.app.settings_mut().speak = true;
    ada.app.settings_mut().spell_cells = true;
    assert_eq!(
        ada.press("_").effects[..2],
        [
            AppEffect::Hush,
            AppEffect::Speak("Alfa 2, untried".to_owned())
        ]
    );
    ada.said();
    let AppEffect::Speak(invitation) = &ada.press("k").effects[1] else {
        panic!("the page is not spoken");
    };
    assert!(invitation.contains(":7878/Kilo, 7, Mike, Quebec, 2, Xray"));
}

#[test]
fn every_languages_usual_nick_is_a_nick() {
    for language in Language::ALL {
        let mut ada = Harness::new(Mode::Lines, language.code(), "{}");
        ada.app.settings_mut().nick = None;
        assert_ne!(ada.app.ui.nick().as_str(), "Ada");
    }
}

#[test]
fn a_host_who_leaves_a_finished_game_is_not_told_that_anyone_must_wait() {
    let mut ada = Harness::new(Mode::Plain, "en", r#"{"fleet":[1]}"#).fighting("Bob");
    ada.shots("A1").said();
    let question = ada.press("q").said().concat();
    assert!(question.contains("there will be no rematch"), "{question}");
    assert!(!question.contains("wait"), "{question}");
}

#[test]
fn an_opponent_who_gave_no_name_is_called_what_the_viewers_language_calls_them() {
    let mut ada = Harness::new(Mode::Plain, "fr", "{}").fighting("Sailor");
    let heard = ada.press("e").said().concat();
    assert!(
        heard.contains("Matelot") && !heard.contains("Sailor"),
        "{heard}"
    );
}
