//! The keys at the foot of the screen: as many of the useful ones as fit.

use battleship_play::Play;
use battleship_words::{Words, say};
use ratatui::{layout::Rect, text::Line};

use super::{
    canvas::{Canvas, centred, indented, width},
    theme::ink,
};
use crate::{
    app::{App, Dialog, Screen, Target},
    input::{Command, Key},
};

const GAP: u16 = 2;

/// A key's name and its meaning. A click on it presses the key.
pub struct Button {
    key: Key,
    label: Line<'static>,
}

/// At most `room` rows.
pub fn rows_of_buttons(
    canvas: &Canvas<'_>,
    app: &App,
    columns: u16,
    room: usize,
) -> Vec<Vec<Button>> {
    let words = app.words();
    let escape =
        |meaning: String| button(canvas, Key::Escape, &say!(words, "key-escape"), &meaning);
    let buttons = match app.dialog() {
        None => return command_rows(canvas, app, columns, room),
        Some(Dialog::Prompt(_)) => {
            let enter = say!(words, "key-enter");
            let confirm = button(canvas, Key::Enter, &enter, &say!(words, "hint-confirm"));
            [confirm, escape(say!(words, "hint-cancel"))]
        }
        Some(_) => {
            let yes = say!(words, "yes");
            let initial = yes.chars().next().unwrap_or('y');
            let name = initial.to_uppercase().to_string();
            [
                button(canvas, Key::Char(initial), &name, &yes),
                escape(say!(words, "no")),
            ]
        }
    };
    let mut rows = in_rows(buttons.into(), columns);
    rows.truncate(room);
    rows
}

/// Draws one row, centred.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, buttons: Vec<Button>) {
    let mut rest = centred(area, row_width(&buttons));
    for Button { key, label } in buttons {
        let own = Rect {
            width: width(&label).min(rest.width),
            ..rest
        };
        canvas.left(own, label);
        // The four arrows share one name, so a click on it could mean any.
        if key != Key::Up {
            canvas.targets.push((own, Target::Key(key)));
        }
        rest = indented(rest, own.width + GAP);
    }
}

/// Help and Quit always end the bar. Of the rest, the least useful give way until it fits.
fn command_rows(canvas: &Canvas<'_>, app: &App, columns: u16, room: usize) -> Vec<Vec<Button>> {
    let words = app.words();
    let screen = app.screen();
    let mut optional = app.commands();
    optional.retain(|&command| is_worth_room(command, screen));
    loop {
        let mut buttons = Vec::new();
        for &command in optional.iter().chain(&[Command::Help, Command::Quit]) {
            let meaning = meaning(command, screen, words);
            buttons.push(button(
                canvas,
                command.key(),
                &command.key_name(words),
                &meaning,
            ));
        }
        let mut rows = in_rows(buttons, columns);
        if rows.len() <= room || optional.pop().is_none() {
            rows.truncate(room);
            return rows;
        }
    }
}

fn in_rows(buttons: Vec<Button>, columns: u16) -> Vec<Vec<Button>> {
    let mut rows: Vec<Vec<Button>> = Vec::new();
    for button in buttons {
        match rows.last_mut() {
            Some(row) if row_width(row) + GAP + width(&button.label) <= columns => row.push(button),
            _ => rows.push(vec![button]),
        }
    }
    rows
}

fn row_width(buttons: &[Button]) -> u16 {
    let with_gaps: u16 = buttons.iter().map(|it| width(&it.label) + GAP).sum();
    with_gaps.saturating_sub(GAP)
}

fn button(canvas: &Canvas<'_>, key: Key, name: &str, meaning: &str) -> Button {
    let name = canvas.span(name, canvas.theme.loud(ink::WHITE, ink::SLATE));
    let label = Line::from(vec![name, canvas.unstyled(format!(" {meaning}"))]);
    Button { key, label }
}

fn is_worth_room(command: Command, screen: &Screen) -> bool {
    match command {
        // Up stands for all four arrows, and the other two are added last.
        Command::Down | Command::Left | Command::Right | Command::Help | Command::Quit => false,
        // These serve those who cannot see the screen, or are seldom needed.
        Command::Row
        | Command::Column
        | Command::Enemy
        | Command::Quiet
        | Command::Repeat
        | Command::Earlier
        | Command::Later
        | Command::SwitchMode => false,
        Command::Claim => matches!(screen, Screen::Game(game) if game.play().may_claim()),
        Command::Confirm => !matches!(screen, Screen::Game(game) if has_sent_fleet(game.play())),
        Command::Fleet => matches!(screen, Screen::Menu),
        Command::Type => matches!(screen, Screen::Game(_)),
        _ => true,
    }
}

fn has_sent_fleet(play: &Play) -> bool {
    play.is_placing() && !play.has_ships_to_send()
}

fn meaning(command: Command, screen: &Screen, words: &Words) -> String {
    let key = match (command, screen) {
        (Command::Up, Screen::Review(_)) => "hint-step",
        (Command::Up, _) => "hint-move",
        (Command::Confirm, Screen::Review(_)) => "hint-next",
        (Command::Confirm, Screen::Game(game)) if game.play().preview().is_some() => "hint-place",
        (Command::Confirm, Screen::Game(game)) if game.play().is_placing() => "hint-send",
        (Command::Confirm, Screen::Game(_)) => "hint-fire",
        (Command::Confirm, _) => "hint-confirm",
        (Command::Info, Screen::Menu) => "hint-tally",
        (Command::Turn, Screen::Hall) => "hint-watch",
        _ => return command.word(words),
    };
    say!(words, key)
}
