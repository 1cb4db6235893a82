//! What the app says and does.

mod stage;

use std::time::Duration;

use battleship_protocol::{
    Cell, ChatLine, ClientMessage, Direction, ErrorCode, Event, Level, Phase, Refusal, Rules, Seat,
};
use battleship_words::Language;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

pub use self::stage::Stage;
use super::*;
use crate::record::{BadRecord, Record};

pub const RECORD: &str = include_str!("../../../../tests/fixtures/record-v1.json");

fn fighting(language: &str, rules: &str) -> Stage {
    let mut stage = Stage::new(Mode::Plain, language, rules).fighting("Bob");
    stage.app.out.settings.brief = true;
    stage
}

#[test]
fn placing_previews_refuses_takes_back_and_sends_with_the_last_ship() {
    let mut stage = Stage::new(Mode::Plain, "en", r#"{"fleet":[5,2]}"#).waiting();
    stage.said();
    assert_eq!(stage.press("^").said(), ["Edge. A1 to E1, free"]);
    assert_eq!(
        stage.press("\n").said(),
        ["You placed your carrier, A1 to E1. Place your destroyer: 2 cells."]
    );
    assert_eq!(
        stage.press("\n_").said(),
        [
            "A1: the ship would overlap the carrier.",
            "A2: the ship would touch the carrier"
        ]
    );
    assert_eq!(stage.press("\x08V").said()[1], "Vertical. A1 to A5, free");
    assert_eq!(
        stage.press("\n:j10 v\n").said()[1],
        "J10: the ship would go off the grid."
    );
    assert!(stage.press("^").sent().is_empty());
    assert_eq!(
        stage.press("\n").sent()[0].encode(),
        r#"{"type":"place","ships":[{"at":"A1","dir":"v"},{"at":"J9","dir":"v"}],"id":1,"game":1}"#
    );
}

#[test]
fn a_random_fleet_replaces_the_warning_before_it_and_can_be_repeated() {
    let mut stage = Stage::new(Mode::Plain, "en", "{}").waiting();
    stage.press("\n\n").said();
    let layout = stage.press("r").said();
    assert_eq!(stage.app.out.recent().count(), 0);
    assert_eq!(stage.press("a").said(), layout);
}

#[test]
fn the_situation_counts_what_each_player_did_to_the_other() {
    let said = fighting("en", "{}")
        .shots("A9 B9 A1 J1 A1 J1")
        .press("i")
        .said()
        .pop()
        .unwrap();
    assert_eq!(
        said.lines().collect::<Vec<_>>(),
        [
            "Ada has sunk 1 enemy ship and hit 3 parts. Still to sink in Bob's fleet: 4 ships, 14 parts. Shots on target: 75%. Enemy ships sunk: 20%.",
            "Bob has sunk 0 enemy ships and hit 1 part. Still to sink in Ada's fleet: 5 ships, 16 parts. Shots on target: 50%. Enemy ships sunk: 0%.",
        ]
    );
}

#[test]
fn italian_shots_are_worded_with_each_ships_gender() {
    let said = fighting("it", "{}").shots("A9 B9 J1 A5 B5 C5").said();
    assert_eq!(said[0], "A9: Colpito! Tocca a te.");
    assert_eq!(
        said[1],
        "B9: Affondata! Hai affondato la torpediniera. Tocca a te."
    );
    assert_eq!(said[2], "J1: Acqua. Tocca a Bob.");
    assert_eq!(
        said[5],
        "Bob spara in C5: Affondata! Bob ha affondato il tuo incrociatore. Tocca a Bob."
    );
}

#[test]
fn every_ship_of_any_fleet_has_a_name_of_its_own() {
    let rules: Rules = serde_json::from_str(r#"{"fleet":[6,5,4,3,3,3,2,2,1,1,1,4]}"#).unwrap();
    for &language in Language::ALL {
        for form in ["", ".the", ".your"] {
            let names: std::collections::HashSet<_> = (0..12)
                .map(|ship| ship_name(&Words::new(language), &rules, ship, form))
                .collect();
            assert_eq!(names.len(), 12);
        }
    }
}

#[test]
fn a_joke_is_never_told_twice_running() {
    let mut stage = fighting("fr", "{}");
    stage.app.out.settings.brief = false;
    let jokes: Vec<_> = (0..500).map(|_| stage.app.out.joke().unwrap()).collect();
    assert!(jokes.windows(2).all(|pair| pair[0] != pair[1]));
    let said = stage.shots("J1").said().remove(0);
    assert!(
        jokes
            .iter()
            .any(|joke| said == format!("J1 : À l'eau. {joke} À Bob de jouer.")),
        "{said}"
    );
}

#[test]
fn the_grids_and_fleets_can_be_read_and_announcements_recalled() {
    let mut stage = fighting("en", "{}");
    stage.shots("B1 J1 A9").said();
    assert_eq!(
        stage.press("l").said(),
        ["Row 1: A1, untried. B1, hit. C1 to I1, untried. J1, miss."]
    );
    assert_eq!(stage.press("_").said(), ["A2, no ship can be here"]);
    assert_eq!(stage.press("O").said(), ["Your fleet. A1, carrier"]);
    assert!(
        stage.press("c").said()[0]
            .ends_with("A8, open water. A9, hit, destroyer. A10, open water.")
    );
    assert!(stage.press("f").said()[0].ends_with("destroyer, A9 to B9, 1 hit."));
    let enemy = stage.press("e").said();
    assert!(enemy[0].starts_with("Bob's fleet: carrier, 5 cells."));
    assert_eq!(stage.press("a").said(), enemy);
    assert_eq!(
        stage.press(",,,,").said()[3],
        "Bob fires at A9: Hit! That was your destroyer. Bob's turn."
    );
    assert!(stage.press(".").said()[0].starts_with("Row 1"));
}

#[test]
fn shots_are_panned_by_column_and_the_computers_are_paced() {
    let mut stage = fighting("en", "{}");
    stage.view.players[1].computer = Some(Level::Hard);
    assert_eq!(
        stage.shots("J1 A1 J1").cues(),
        [Cue {
            pan: 1.0,
            ..Sound::Miss.into()
        }]
    );
    assert!(!stage.app.is_ready_for(Some("b7")));
    let pace = Duration::from_millis(Settings::default().pace_ms.into());
    assert_eq!(
        stage.wait(pace).cues(),
        [Cue {
            pan: -1.0,
            incoming: true,
            ..Sound::Hit.into()
        }]
    );
    assert_eq!(
        stage
            .wait(pace)
            .cues()
            .iter()
            .map(|cue| cue.sound)
            .collect::<Vec<_>>(),
        [Sound::Miss, Sound::Turn]
    );
    assert_eq!(
        stage.app.wake_at(stage.now),
        None,
        "nothing is left to wake for"
    );
    assert_eq!(stage.press("m^").cues(), []);
}

#[test]
fn the_clock_warns_once_and_a_claim_is_offered_when_it_is_due() {
    let mut stage = fighting("en", r#"{"clock_ms":30000}"#);
    stage.view.turn_left_ms = Some(30_000);
    (
        stage.view.players[1].online,
        stage.view.players[1].claimable_in_ms,
    ) = (false, Some(120_000));
    assert_eq!(
        stage
            .tell(Event::Presence {
                seat: Seat::Joiner,
                online: false
            })
            .said(),
        ["Bob has lost the connection or left. Your turn."]
    );
    assert!(stage.wait(Duration::from_secs(19)).said().is_empty());
    assert_eq!(
        stage.wait(Duration::from_secs(100)).said(),
        ["10 seconds left! Your turn."]
    );
    assert!(stage.wait(Duration::from_secs(1)).said()[0].contains("Press W to claim the win"));
    assert_eq!(
        stage.press("w").sent()[0].encode(),
        r#"{"type":"claim","id":1,"game":1}"#
    );
}

#[test]
fn a_shot_in_flight_is_sent_again_only_if_it_did_not_count() {
    let mut stage = fighting("en", "{}");
    stage.press("\n\n");
    assert_eq!(stage.sent().len(), 1, "a key pressed twice is one move");
    stage.input(Input::News(News::Lost, None)).said();
    assert_eq!(stage.attach().sent().len(), 1);

    stage.input(Input::News(News::Lost, None)).said();
    for cell in ["A1", "J1", "J2"] {
        stage.fire_unseen(cell);
    }
    assert!(stage.attach().sent().is_empty());
    assert_eq!(
        stage.said(),
        ["Connected again. A1: Hit! J1: Miss. Bob fires at J2: Miss. Your turn."]
    );
}

#[test]
fn a_store_that_fails_is_reported_once_and_the_move_goes_through_after() {
    let mut stage = fighting("en", "{}");
    stage.press("\n");
    for _ in 0..3 {
        stage
            .input(Input::News(
                News::Refused(Refusal::new(ErrorCode::Unavailable, "")),
                None,
            ))
            .attach();
    }
    assert_eq!(stage.sent().len(), 4);
    assert_eq!(stage.shots("A1").said().len(), 2);
    assert_eq!(stage.press(">\n").sent().len(), 1);
}

#[test]
fn resigning_and_stopping_the_server_ask_first() {
    let mut stage = fighting("it", "{}");
    assert!(stage.press("x\n").sent().is_empty());
    assert!(matches!(
        stage.press("xS").sent()[0].message,
        ClientMessage::Action(battleship_protocol::Action::Resign)
    ));
    let quits = |stage: &Stage| {
        stage
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Quit(_)))
    };
    assert!(!quits(stage.press("qn")));
    assert!(quits(stage.press("qy")));
}

#[test]
fn namesakes_are_told_apart_and_chat_can_be_muted() {
    let mut stage = Stage::new(Mode::Plain, "en", "{}").fighting("ADA");
    let line = |number| {
        Event::Chat(ChatLine::new(
            number,
            Seat::Joiner,
            "{ $nick } ahoy".parse().unwrap(),
        ))
    };
    assert_eq!(
        stage.tell(line(1)).said(),
        [r#"ADA (2) says: "{ $nick } ahoy" Your turn."#]
    );
    assert_eq!(stage.press("z").tell(line(2)).said(), ["Chat is muted."]);
}

#[test]
fn speech_spells_the_code_and_if_asked_the_cells_and_any_key_interrupts_it() {
    let mut stage = fighting("en", "{}");
    (
        stage.app.out.settings.speak,
        stage.app.out.settings.spell_cells,
    ) = (true, true);
    assert_eq!(
        stage.press("_").effects[..2],
        [Effect::Hush, Effect::Speak("Alfa 2, untried".to_owned())]
    );
    stage.effects.clear();
    assert!(
        matches!(&stage.press("k").effects[1], Effect::Speak(text) if text.contains(":7878/Kilo, 7, Mike, Quebec, 2, X-ray"))
    );
}

#[test]
fn every_command_can_be_typed_in_every_language() {
    for &language in Language::ALL {
        let words = Words::new(language);
        for command in Command::all() {
            let wanted = if command == Command::Random {
                Order::RandomNow
            } else {
                Order::Do(command)
            };
            assert_eq!(
                Order::read(&command.word(&words).to_uppercase(), &words, &[]),
                Some(wanted),
                "{}",
                command.description(&words)
            );
        }
    }
}

proptest::proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn a_cell_is_read_however_it_is_typed(col in 0..12u8, row in 0..12u8, gap in "( |-| - )?", tail in "( ?[hV])?", junk in r"\PC{0,12}") {
        let (words, cell) = (Words::new(Language::default()), Cell::new(col, row).unwrap());
        let direction = tail.chars().last().map(|last| if last == 'h' { Direction::Horizontal } else { Direction::Vertical });
        for letter in [cell.letter(), cell.letter().to_ascii_lowercase()] {
            assert_eq!(Order::read(&format!(" {letter}{gap}{}{tail}\r", row + 1), &words, &[]), Some(Order::Cell(cell, direction)));
        }
        if let Some(Order::Cell(read, _)) = Order::read(&junk, &words, &[]) {
            assert!(junk.to_uppercase().contains(read.letter()));
        }
    }
}

#[test]
fn a_released_record_opens_and_a_tampered_one_names_its_fault() {
    let story = |text: &str| {
        Record::read(text.as_bytes())
            .and_then(|record| record.story())
            .map(|story| story.shots.len())
    };
    assert_eq!(story(RECORD), Ok(RECORD.matches("\"by\"").count()));
    assert_eq!(
        story(&format!("\u{FEFF}{}", RECORD.replace('\n', "\r\n"))),
        story(RECORD)
    );
    for (text, fault) in [
        (
            RECORD.replace("\"format\": 1", "\"format\": 2"),
            BadRecord::Newer,
        ),
        (
            RECORD.replacen("\"game\":", "\"game\"", 1),
            BadRecord::Damaged { line: 5 },
        ),
        (
            RECORD
                .replace("\"size\": 8", "\"size\": 8, \"ignored\": 1")
                .replacen("\"A3\"", "\"A2\"", 1),
            BadRecord::Fleet,
        ),
        (
            RECORD
                .replace("\"miss\"", "\"hit\"")
                .replacen("\"hit\"", "\"sunk\"", 1),
            BadRecord::Shot(1),
        ),
        (
            RECORD.replace("\"ended_by\": \"sunk\"", "\"ended_by\": \"resigned\""),
            BadRecord::Ending,
        ),
        (
            RECORD.to_owned() + &" ".repeat(crate::record::SIZE_LIMIT),
            BadRecord::TooLarge,
        ),
    ] {
        assert_eq!(story(&text), Err(fault));
    }
}

/// Any key on any screen, among views that follow from nothing, in any language, at any size.
#[test]
fn nothing_that_is_typed_or_sent_can_panic_the_app_or_reach_the_terminal_raw() {
    let keys: Vec<char> = "^^__<>>>\n\n\n\x08hvrtiolcfeukszwxa,.m:?y123456789é漢\u{1b}\u{202E}"
        .chars()
        .collect();
    let rule_sets = [
        "{}",
        r#"{"size":12,"turn":"salvo","clock_ms":5000}"#,
        r#"{"size":8,"fleet":[1]}"#,
        r#"{"size":12,"fleet":[6,6,6,6,6,6,6,6,6,6,6,6],"touching":true}"#,
    ];
    for seed in 0..60 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (mode, language) = (
            [Mode::Screen, Mode::Plain][seed as usize % 2],
            Language::ALL.choose(rng).unwrap().code(),
        );
        let mut stage = Stage::new(mode, language, "{}");
        stage
            .input(Input::Start(Start::Menu))
            .input(Input::Seats(Vec::new()));
        for _ in 0..150 {
            if rng.random_bool(0.15) {
                let mut other = Stage::new(mode, language, rule_sets.choose(rng).unwrap())
                    .fighting("漢字👩‍👩‍👧 نور");
                let cells = Cell::all(other.view.rules.size())
                    .flat_map(|cell| [cell; 2])
                    .take(rng.random_range(0..200));
                cells.for_each(|cell| {
                    other.shots.extend(
                        other
                            .battle
                            .turn()
                            .and_then(|by| other.battle.fire(by, cell).ok()),
                    )
                });
                other.view.seat =
                    [None, Some(Seat::Creator), Some(Seat::Joiner)][rng.random_range(0..3)];
                other.look();
                if rng.random_bool(0.3) {
                    (other.view.phase, other.view.turn, other.view.winner) =
                        (Phase::Placing, None, None);
                }
                (
                    other.view.turn_left_ms,
                    other.view.players[0].claimable_in_ms,
                ) = (Some(rng.random()), Some(u64::MAX));
                (stage.view, stage.shots) = (other.view, other.shots);
                match stage.view.last_shot.filter(|_| rng.random()) {
                    Some(shot) => stage.tell(Event::Shot(shot)),
                    None => stage.attach(),
                };
            }
            stage.press(&keys.choose(rng).unwrap().to_string());
            let drawn = crate::screen::tests::picture(
                &stage,
                rng.random_range(0..140),
                rng.random_range(0..45),
                rng.random(),
            );
            for text in stage.said().iter().chain([&drawn]) {
                assert!(
                    text.chars()
                        .all(|c| c == '\n' || battleship_protocol::is_printable(c)),
                    "{text:?}"
                );
            }
        }
    }
}
