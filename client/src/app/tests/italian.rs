//! The Italian game: its two questions, and its rules.

use battleship_protocol::{Rules, TurnRule};

use super::Harness;
use crate::{
    app::{AppEffect, AppInput, FirstScreen, Mode},
    visit::VisitPlan,
};

fn at_the_menu(mode: Mode, language: &str) -> Harness {
    let mut ada = Harness::new(mode, language, "{}");
    ada.input(AppInput::Start(FirstScreen::MainMenu));
    ada.input(AppInput::Seats(Vec::new())).said();
    ada
}

fn created(ada: &Harness) -> &Rules {
    let rules = ada.effects.iter().find_map(|effect| match effect {
        AppEffect::OpenVisit(VisitPlan::Create { rules, .. }, ..) => Some(rules),
        _ => None,
    });
    rules.expect("a game is created")
}

#[test]
fn a_new_game_asks_for_the_size_and_then_the_turn_and_lets_ships_touch() {
    for choice in ["1", "2", "6"] {
        let mut ada = at_the_menu(Mode::Plain, "it");
        let menu = ada.press(choice).said().remove(0);
        let questions: Vec<&str> = menu.lines().skip(1).take(2).collect();
        assert_eq!(
            questions,
            [
                "1, Dimensione della griglia, 10 per 10.",
                "2, Giocare di nuovo dopo aver colpito? sì."
            ]
        );
        let rules = created(ada.press(">_>\n"));
        assert_eq!((rules.size(), rules.turn()), (11, TurnRule::Alternate));
        assert!(rules.touching());
    }
}

#[test]
fn other_languages_and_scripts_start_at_once() {
    assert_eq!(
        *created(at_the_menu(Mode::Plain, "fr").press("1")),
        Rules::default()
    );
    assert!(created(at_the_menu(Mode::Lines, "it").line("1")).touching());
}

#[test]
fn the_question_offers_8_to_12_and_other_languages_go_down_to_6() {
    let size = |language, keys| created(at_the_menu(Mode::Plain, language).press(keys)).size();
    assert_eq!(size("it", "1<<\n"), 8);
    assert_eq!(size("it", "1<<<\n"), 12);
    assert_eq!(size("en", "6_<<<__>>\n"), 7);
}

#[test]
fn the_quick_preset_brings_its_own_grid_and_the_next_preset_a_roomy_one() {
    let mut ada = at_the_menu(Mode::Plain, "en");
    let quick = created(ada.press("6<\n"));
    assert_eq!((quick.size(), quick.fleet()), (6, &[3, 2, 2][..]));
    let mut ada = at_the_menu(Mode::Plain, "en");
    assert_eq!(*created(ada.press("6<>\n")), Rules::default());
}
