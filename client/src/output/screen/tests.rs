//! A snapshot of each screen. To accept changes, run the tests with `INSTA_UPDATE=always`.

mod looks;

use battleship_play::{News, Record};
use battleship_play::{SavedSeat, SeatRow, SeatState};
use battleship_protocol::Token;
use battleship_protocol::{ChatLine, Event, Seat};
use insta::assert_snapshot;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Color,
};
use unicode_width::UnicodeWidthStr;

use super::{Drawn, Theme, draw, theme::ink};
use crate::{
    app::{AppInput, FirstScreen, Mode, Target, tests::Harness},
    files::{ListedRecord, ListedSeat},
};

const RECORD: &str = include_str!("../../../../tests/fixtures/record-v1.json");

pub const RICH: Theme = Theme {
    colour: true,
    few_colours: false,
    unicode: true,
};
const BARE: Theme = Theme {
    colour: false,
    few_colours: false,
    unicode: false,
};

const SKIRMISH: &str = "J1 C3 H8 A9 B9 A5 F6 A1 B1 G2";

pub fn render(ada: &Harness, width: u16, height: u16, theme: Theme) -> (Buffer, Drawn) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let drawn = draw(&mut buffer, &ada.app, theme, ada.now);
    (buffer, drawn)
}

pub fn picture(ada: &Harness, width: u16, height: u16, unicode: bool) -> String {
    let (buffer, drawn) = render(ada, width, height, if unicode { RICH } else { BARE });
    let line = |y| {
        let mut line = String::new();
        let mut x = 0;
        while x < width {
            line += buffer[(x, y)].symbol();
            x += buffer[(x, y)].symbol().width().max(1) as u16;
        }
        line.trim_end().to_owned() + "\n"
    };
    (0..height).map(line).collect::<String>()
        + &format!("cursor: {:?}", drawn.cursor.map(<(u16, u16)>::from))
}

fn standard(ada: &Harness) -> String {
    picture(ada, 80, 24, true)
}

fn rehearsal(language: &str, rules: &str) -> Harness {
    Harness::new(Mode::Screen, language, rules)
}

pub fn menu(language: &str) -> Harness {
    let mut ada = rehearsal(language, "{}");
    let code = "K7MQ2X".parse().unwrap();
    let token = Token::from_random([7; 16]);
    let mut seat = SavedSeat::new(token, "Ada".parse().unwrap(), Some(code), SeatState::Open);
    seat.life.opponent = "Bob".parse().ok();
    let seat = ListedSeat {
        code,
        row: Box::new(SeatRow::new(seat, None)),
        solo_since: None,
    };
    ada.input(AppInput::Start(FirstScreen::MainMenu))
        .input(AppInput::Seats(vec![seat]));
    ada
}

#[test]
fn menus() {
    assert_snapshot!("main_menu", standard(&menu("en")));
    assert_snapshot!("options", standard(menu("fr").press("2_>")));
    assert_snapshot!("settings", standard(menu("it").press("8")));
    assert_snapshot!(
        "join_mistyped",
        standard(menu("en").press("3my-pc/K7MQ2\n"))
    );
    assert_snapshot!("connecting", standard(&rehearsal("en", "{}").connecting()));
}

#[test]
fn placing() {
    assert_snapshot!(
        "waiting",
        standard(rehearsal("en", "{}").waiting().press("\nv"))
    );
    assert_snapshot!(
        "placing_illegal",
        standard(rehearsal("fr", "{}").placing("Bob").press("\n^"))
    );
    assert_snapshot!(
        "placing_random",
        standard(
            rehearsal("en", r#"{"size":6,"fleet":[3,2,2]}"#)
                .placing("Bob")
                .press("r")
        )
    );
    assert_snapshot!(
        "invitation",
        standard(rehearsal("en", "{}").waiting().press("k"))
    );
}

#[test]
fn battle() {
    let battle = |language, rules| {
        let mut ada = rehearsal(language, rules).fighting("Bob");
        ada.shots(SKIRMISH).press(">>>__");
        ada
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
        standard(battle("en", "{}").input(AppInput::News(News::Lost)))
    );
}

#[test]
fn watching_and_the_end() {
    let mut watcher = rehearsal("en", r#"{"size":8,"fleet":[3,2]}"#);
    watcher.view.seat = None;
    assert_snapshot!(
        "watching",
        standard(watcher.fighting("李小龍").shots("A3 B3 H8 A1"))
    );
    let mut player = rehearsal("en", r#"{"size":8,"fleet":[3,2]}"#).fighting("Bob");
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
fn review() {
    let record = Record::read(RECORD.as_bytes()).unwrap();
    let story = record.story().unwrap();
    let listed = ListedRecord {
        path: "a.json".into(),
        ending: Some(("2026-12-25 10:30".to_owned(), record)),
    };
    let mut ada = menu("en");
    assert_snapshot!(
        "records",
        standard(ada.input(AppInput::Records(vec![
            listed,
            ListedRecord {
                path: "b.json".into(),
                ending: None
            }
        ])))
    );
    assert_snapshot!(
        "review",
        standard(
            ada.input(AppInput::Story(Ok(Box::new(story))))
                .press("_____")
        )
    );
    assert_snapshot!("review_summary", standard(ada.press("i")));
}

#[test]
fn the_real_cursor_is_on_the_selected_cell_and_a_click_finds_it() {
    let mut ada = rehearsal("en", r#"{"size":12}"#).fighting("Bob");
    ada.press(">>>>>>>>>>>>>_____________");
    for (width, height) in [(80, 24), (60, 20), (40, 24), (130, 38), (200, 60)] {
        let (_, drawn) = render(&ada, width, height, RICH);
        assert_eq!(
            drawn.target_at(drawn.cursor.unwrap()),
            Some(Target::Cell(Seat::Joiner, "L12".parse().unwrap())),
            "{width}x{height}"
        );
        assert_eq!(drawn.target_at(Position::new(0, 0)), None);
    }
}

#[test]
fn without_colour_or_utf_8_there_is_none() {
    let mut ada = rehearsal("fr", "{}").fighting("Zoë 李");
    let (buffer, _) = render(ada.shots(SKIRMISH), 130, 40, BARE);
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
    let mut ada = menu("en");
    ada.press("811");
    assert!(ada.app.settings().plain);
    assert_eq!(ada.app.words().language().code(), "en");
}

#[test]
fn long_nicks_and_large_fleets_push_nothing_off_the_screen() {
    let rules = r#"{"size":12,"fleet":[6,5,4,4,3,3,3,2,2,2,2,2],"touching":true}"#;
    let mut ada = rehearsal("fr", rules).fighting(&"山".repeat(32));
    let screen = standard(ada.shots("L12").press("i_"));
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
    let mut ada = rehearsal("it", "{}").fighting("Bob");
    ada.view.game = 2;
    ada.view.spectators = 1;
    let screen = standard(ada.tell(Event::Spectators { count: 1 }).press("m"));
    let header = screen.lines().next().unwrap().trim();
    assert!(
        header.starts_with("K7MQ2X") && header.ends_with("1 spettatore  ·  Suoni disattivati"),
        "{header}"
    );
}

#[test]
fn the_cursor_keeps_its_own_look_on_the_last_shot() {
    let mut ada = rehearsal("en", "{}").fighting("Bob");
    let (buffer, drawn) = render(ada.shots("A1"), 80, 24, RICH);
    let Position { x, y } = drawn.cursor.unwrap();
    let bracket = &buffer[(x + 1, y)];
    assert_eq!((bracket.symbol(), bracket.bg), ("]", ink::GOLD));
}

#[test]
fn a_random_fleet_leaves_the_chat_on_the_screen_and_can_be_heard_again() {
    let mut ada = rehearsal("en", "{}").placing("Bob");
    let hello = ChatLine::new(1, Seat::Joiner, "ahoy".parse().unwrap());
    let screen = standard(ada.tell(Event::Chat(hello)).press("rr"));
    assert!(screen.contains("  Bob has joined."), "{screen}");
    assert!(screen.contains("  Bob says: \"ahoy\""), "{screen}");
    assert!(!screen.contains("Your fleet: carrier"), "{screen}");
    assert!(standard(ada.press("a")).contains("> Your fleet: carrier"));
}
