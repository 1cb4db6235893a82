//! A snapshot of each screen. To accept changes, run the tests with `INSTA_UPDATE=always`.

use battleship_protocol::{Event, Seat};
use insta::assert_snapshot;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Color,
};
use unicode_width::UnicodeWidthStr;

use super::{Drawn, Theme, draw};
use crate::{
    app::{
        Input, ListedRecord, ListedSeat, Mode, News, Plan, Start,
        tests::{RECORD, Stage},
    },
    record::Record,
};

const SKIRMISH: &str = "J1 C3 H8 A9 B9 A5 F6 A1 B1 G2";

fn render(stage: &Stage, width: u16, height: u16, theme: Theme) -> (Buffer, Drawn) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let drawn = draw(&mut buffer, &stage.app, theme, stage.now);
    (buffer, drawn)
}

pub fn picture(stage: &Stage, width: u16, height: u16, unicode: bool) -> String {
    let (buffer, drawn) = render(
        stage,
        width,
        height,
        Theme {
            colour: unicode,
            unicode,
        },
    );
    let line = |y| {
        let (mut line, mut x) = (String::new(), 0);
        while x < width {
            line += buffer[(x, y)].symbol();
            x += buffer[(x, y)].symbol().width().max(1) as u16;
        }
        line.trim_end().to_owned() + "\n"
    };
    (0..height).map(line).collect::<String>()
        + &format!("cursor: {:?}", drawn.cursor.map(<(u16, u16)>::from))
}

fn standard(stage: &Stage) -> String {
    picture(stage, 80, 24, true)
}

fn stage(language: &str, rules: &str) -> Stage {
    Stage::new(Mode::Screen, language, rules)
}

fn menu(language: &str) -> Stage {
    let mut stage = stage(language, "{}");
    let seat = ListedSeat {
        code: "K7MQ2X".parse().unwrap(),
        nick: "Ada".parse().unwrap(),
        opponent: "Bob".parse().ok(),
        solo_since: None,
    };
    stage
        .input(Input::Start(Start::Menu))
        .input(Input::Seats(vec![seat]));
    stage
}

#[test]
fn menus() {
    assert_snapshot!("main_menu", standard(&menu("en")));
    assert_snapshot!("options", standard(menu("fr").press("3_>")));
    assert_snapshot!("settings", standard(menu("it").press("9")));
    assert_snapshot!(
        "join_mistyped",
        standard(menu("en").press("4my-pc/K7MQ2\n"))
    );
    let connecting = Input::Start(Start::Play(Plan::Resume {
        code: None,
        nick: None,
    }));
    assert_snapshot!("connecting", standard(stage("en", "{}").input(connecting)));
}

#[test]
fn placing() {
    assert_snapshot!(
        "waiting",
        standard(stage("en", "{}").waiting().press("\n__v"))
    );
    assert_snapshot!(
        "placing_illegal",
        standard(stage("fr", "{}").placing("Bob").press("\n_"))
    );
    assert_snapshot!(
        "invitation",
        standard(stage("en", "{}").waiting().press("k"))
    );
}

#[test]
fn battle() {
    let battle = |language, rules| {
        let mut stage = stage(language, rules).fighting("Bob");
        stage.shots(SKIRMISH).press(">>>__");
        stage
    };
    assert_snapshot!("battle", standard(&battle("en", "{}")));
    assert_snapshot!(
        "battle_12_situation",
        standard(battle("fr", r#"{"size":12}"#).press("i"))
    );
    assert_snapshot!("battle_large", picture(&battle("en", "{}"), 160, 50, true));
    assert_snapshot!("battle_ascii", picture(&battle("it", "{}"), 80, 24, false));
    assert_snapshot!("battle_narrow", picture(&battle("en", "{}"), 40, 20, true));
    assert_snapshot!("too_small", picture(&battle("en", "{}"), 30, 10, true));
    assert_snapshot!("help", standard(battle("en", "{}").press("?")));
    assert_snapshot!("resign_question", standard(battle("en", "{}").press("x")));
    assert_snapshot!(
        "link_lost",
        standard(battle("en", "{}").input(Input::News(News::Lost, None)))
    );
}

#[test]
fn watching_and_the_end() {
    let mut watcher = stage("en", r#"{"size":8,"fleet":[3,2]}"#);
    watcher.view.seat = None;
    assert_snapshot!(
        "watching",
        standard(watcher.fighting("李小龍").shots("A3 B3 H8 A1"))
    );
    let mut player = stage("en", r#"{"size":8,"fleet":[3,2]}"#).fighting("Bob");
    player.view.spectators = 2;
    assert_snapshot!(
        "defeat",
        standard(
            player
                .tell(Event::Spectators { count: 2 })
                .shots("A1 H8 A1 B1 C1 A3 B3")
        )
    );
}

#[test]
fn replay() {
    let story = Record::read(RECORD.as_bytes()).unwrap().story().unwrap();
    let listed = ListedRecord {
        path: "a.json".into(),
        game: Some(("2026-12-25 10:30".to_owned(), story.ending.clone())),
    };
    let mut stage = menu("en");
    assert_snapshot!(
        "records",
        standard(stage.input(Input::Records(vec![
            listed,
            ListedRecord {
                path: "b.json".into(),
                game: None
            }
        ])))
    );
    assert_snapshot!(
        "review",
        standard(
            stage
                .input(Input::Story(Ok(Box::new(story))))
                .press("_____")
        )
    );
    assert_snapshot!("review_summary", standard(stage.press("i")));
}

#[test]
fn the_real_cursor_is_on_the_selected_cell_and_a_click_finds_it() {
    let mut stage = stage("en", r#"{"size":12}"#).fighting("Bob");
    stage.press(">>>>>>>>>>>>>_____________");
    for (width, height) in [(80, 24), (60, 20), (40, 24), (130, 38), (200, 60)] {
        let (_, drawn) = render(
            &stage,
            width,
            height,
            Theme {
                colour: true,
                unicode: true,
            },
        );
        assert_eq!(
            drawn.cell_at(drawn.cursor.unwrap()),
            Some((Seat::Joiner, "L12".parse().unwrap())),
            "{width}x{height}"
        );
        assert_eq!(drawn.cell_at(Position::new(0, 0)), None);
    }
}

#[test]
fn without_colour_or_utf_8_there_is_none() {
    let mut stage = stage("fr", "{}").fighting("Zoë 李");
    let (buffer, _) = render(
        stage.shots(SKIRMISH),
        130,
        40,
        Theme {
            colour: false,
            unicode: false,
        },
    );
    assert!(
        buffer
            .content
            .iter()
            .all(|cell| cell.symbol().is_ascii()
                && (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
}

#[test]
fn a_menu_of_ten_rows_or_more_takes_two_digits() {
    let mut stage = menu("en");
    stage.press("911");
    assert!(stage.app.out.settings.plain && stage.app.out.settings.lang.is_none());
}

#[test]
fn long_nicks_and_large_fleets_push_nothing_off_the_screen() {
    let rules = r#"{"size":12,"fleet":[6,5,4,4,3,3,3,2,2,2,2,2],"touching":true}"#;
    let mut stage = stage("fr", rules).fighting(&"山".repeat(32));
    let screen = standard(stage.shots("L12").press("i_"));
    assert!(
        screen.contains("À 山山山山山山… de jouer.") && screen.contains("\n12 "),
        "{screen}"
    );
    assert_eq!(
        screen.matches("6 5 4 4 3 3 3 2 2 2 2 2").count(),
        2,
        "{screen}"
    );
}

#[test]
fn a_crowded_header_drops_the_title_and_cuts_nothing() {
    let mut stage = stage("it", "{}").fighting("Bob");
    (stage.view.game, stage.view.spectators) = (2, 1);
    let screen = standard(stage.tell(Event::Spectators { count: 1 }).press("m"));
    let header = screen.lines().next().unwrap().trim();
    assert!(
        header.starts_with("K7MQ2X") && header.ends_with("1 spettatore  ·  Suoni spenti"),
        "{header}"
    );
}

#[test]
fn the_cursor_stays_lit_on_the_last_shot() {
    let mut stage = stage("en", "{}").fighting("Bob");
    let (buffer, drawn) = render(
        stage.shots("A1"),
        80,
        24,
        Theme {
            colour: true,
            unicode: true,
        },
    );
    let Position { x, y } = drawn.cursor.unwrap();
    let bracket = &buffer[(x + 1, y)];
    assert_eq!(
        (bracket.symbol(), bracket.bg),
        (")", super::theme::ink::GOLD)
    );
}
