//! The keys at the foot of the screen: as many of the useful ones as fit.

use battleship_words::{Words, say};
use ratatui::text::Line;

use super::{
    canvas::{Canvas, flow},
    theme::ink,
};
use crate::{
    app::{App, Dialog, Screen},
    input::Command,
};

const GAP: usize = 2;

/// At most `room` lines.
pub fn lines(canvas: &Canvas<'_>, app: &App, columns: u16, room: usize) -> Vec<Line<'static>> {
    let words = app.words();
    let mut lines = match app.dialog {
        None => command_lines(canvas, app, columns, room),
        Some(Dialog::Prompt(_)) => {
            let confirm = entry(
                canvas,
                &say!(words, "key-enter"),
                &say!(words, "hint-confirm"),
            );
            let cancel = entry(
                canvas,
                &say!(words, "key-escape"),
                &say!(words, "hint-cancel"),
            );
            flow([confirm, cancel], columns, GAP)
        }
        // It says itself which keys answer it.
        Some(_) => vec![Line::default()],
    };
    lines.truncate(room);
    lines
}

/// Help and Quit always end the bar. Of the rest, the least useful give way until it fits.
fn command_lines(canvas: &Canvas<'_>, app: &App, columns: u16, room: usize) -> Vec<Line<'static>> {
    let words = app.words();
    let screen = app.screen();
    let mut optional = app.commands();
    optional.retain(|&command| is_worth_room(command, screen));
    loop {
        let mut entries = Vec::new();
        for &command in optional.iter().chain(&[Command::Help, Command::Quit]) {
            let meaning = meaning(command, screen, words);
            entries.push(entry(canvas, &command.key_name(words), &meaning));
        }
        let lines = flow(entries, columns, GAP);
        if lines.len() <= room || optional.is_empty() {
            return lines;
        }
        optional.pop();
    }
}

fn entry(canvas: &Canvas<'_>, key: &str, meaning: &str) -> Line<'static> {
    let key = canvas.span(key, canvas.theme.loud(ink::WHITE, ink::SLATE));
    Line::from(vec![key, canvas.unstyled(format!(" {meaning}"))])
}

fn is_worth_room(command: Command, screen: Screen<'_>) -> bool {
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
        | Command::Later => false,
        Command::Claim => matches!(screen, Screen::Game(play) if play.may_claim()),
        Command::Fleet => matches!(screen, Screen::Menu(_)),
        Command::Type => matches!(screen, Screen::Game(_)),
        _ => true,
    }
}

fn meaning(command: Command, screen: Screen<'_>, words: &Words) -> String {
    let key = match (command, screen) {
        (Command::Up, Screen::Review(_)) => "hint-step",
        (Command::Up, _) => "hint-move",
        (Command::Confirm, Screen::Review(_)) => "hint-next",
        (Command::Confirm, Screen::Game(play)) if play.is_placing() => "hint-place",
        (Command::Confirm, Screen::Game(_)) => "hint-fire",
        (Command::Confirm, _) => "hint-confirm",
        _ => return command.word(words),
    };
    say!(words, key)
}
