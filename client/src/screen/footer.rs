//! Under every screen: the cursor's line or a prompt, the recent announcements, and the keys.

use battleship_words::say;
use ratatui::{
    layout::{Position, Rect},
    style::{Modifier, Style},
    text::Line,
};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    canvas::{Canvas, flow, row, rows, width},
    theme::ink,
};
use crate::app::{App, Command, Dialog, Screen};

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, app: &App) {
    let keys = keys(canvas, app, area.width, if area.height > 5 { 2 } else { 1 });
    let key_rows = keys.len() as u16;
    let log_rows = area.height.saturating_sub(1 + key_rows);
    for (down, line) in (1 + log_rows..).zip(keys) {
        canvas.centre(row(area, down), line);
    }
    // The latest announcement is shown whole, even over the grids, until the player goes back to them.
    let mut log = announcements(canvas, app, area.width, log_rows.into());
    log.insert(0, Line::default());
    let overflow = (log.len() as u16)
        .saturating_sub(1 + log_rows)
        .min(if app.out.moved_on { 0 } else { area.y });
    let area = Rect {
        y: area.y - overflow,
        height: (1 + log_rows + overflow).min(area.height + overflow),
        ..area
    };
    canvas.fill(area, Style::new());
    canvas.lines(area, log);
    first_line(canvas, area, app);
}

fn first_line(canvas: &mut Canvas<'_>, area: Rect, app: &App) {
    let (words, theme) = (&app.out.words, canvas.theme);
    let lines = match &app.dialog {
        Some(Dialog::Question(question)) => canvas.wrap(
            &question.text(words),
            area.width.saturating_sub(1),
            Style::new(),
        ),
        Some(Dialog::Prompt(prompt)) => {
            let whole = canvas
                .span(
                    format!("{} {}", prompt.label(words), prompt.text),
                    Style::new(),
                )
                .content;
            // A long line scrolls, so that its end stays in sight.
            let tails = whole
                .grapheme_indices(true)
                .map(|(start, _)| Line::raw(whole[start..].to_owned()));
            tails
                .filter(|tail| width(tail) < area.width)
                .take(1)
                .collect()
        }
        _ => {
            return canvas.centre(
                row(area, 0),
                canvas.span(&app.out.focus, Style::new().add_modifier(Modifier::BOLD)),
            );
        }
    };
    let area = rows(area, 0, lines.len() as u16);
    canvas.cursor = lines
        .last()
        .map(|line| Position::new(area.x + width(line), area.bottom().saturating_sub(1)));
    canvas.fill(area, theme.loud(ink::BLACK, ink::WHITE));
    canvas.lines(area, lines);
}

/// Oldest first: the latest whole, and as many whole ones before it as there is room for.
fn announcements(canvas: &Canvas<'_>, app: &App, columns: u16, room: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for announcement in app.out.recent() {
        let is_latest = lines.is_empty();
        let style = if is_latest {
            canvas.theme.tone(announcement.tone).bold()
        } else {
            Style::new().dim()
        };
        let mut wrapped = canvas.wrap(&announcement.text, columns.saturating_sub(2), style);
        if !is_latest && lines.len() + wrapped.len() > room {
            break;
        }
        for (index, line) in wrapped.iter_mut().enumerate() {
            line.spans
                .insert(0, if is_latest && index == 0 { "> " } else { "  " }.into());
        }
        lines.splice(..0, wrapped);
    }
    lines
}

fn keys(canvas: &Canvas<'_>, app: &App, columns: u16, room: usize) -> Vec<Line<'static>> {
    let words = &app.out.words;
    let hint = |key: String, meaning: String| {
        Line::from(vec![
            canvas.span(key, canvas.theme.loud(ink::WHITE, ink::SLATE)),
            canvas.span(format!(" {meaning}"), Style::new()),
        ])
    };
    match app.dialog {
        Some(Dialog::Prompt(_)) => {
            let hints = [
                hint(say!(words, "key-enter"), say!(words, "hint-confirm")),
                hint(say!(words, "key-escape"), say!(words, "hint-cancel")),
            ];
            return flow(hints, columns, 2).into_iter().take(room).collect();
        }
        Some(_) => return vec![Line::default()],
        None => {}
    }
    let meaning = |command: Command| {
        let key = match (command, app.screen()) {
            (Command::Up, Screen::Replay(_)) => "hint-step",
            (Command::Confirm, Screen::Replay(_)) => "hint-next",
            (Command::Up, _) => "hint-move",
            (Command::Confirm, Screen::Game(game)) if game.is_placing() => "hint-place",
            (Command::Confirm, Screen::Game(_)) => "hint-fire",
            (Command::Confirm, _) => "hint-confirm",
            _ => return command.word(words),
        };
        say!(words, key)
    };
    let is_worth_room = |command: &Command| match command {
        Command::Claim => matches!(app.screen(), Screen::Game(game) if game.may_claim()),
        Command::Down | Command::Left | Command::Right | Command::Help | Command::Quit => false,
        Command::Row
        | Command::Column
        | Command::Enemy
        | Command::Quiet
        | Command::Repeat
        | Command::Earlier
        | Command::Later => false,
        Command::Fleet => matches!(app.screen(), Screen::Menu(_)),
        Command::Type => matches!(app.screen(), Screen::Game(_)),
        _ => true,
    };
    let mut shown: Vec<Command> = app.commands().into_iter().filter(is_worth_room).collect();
    loop {
        let hints = shown
            .iter()
            .chain(&[Command::Help, Command::Quit])
            .map(|&command| hint(command.key_name(words), meaning(command)));
        let lines = flow(hints, columns, 2);
        if lines.len() <= room || shown.pop().is_none() {
            return lines.into_iter().take(room).collect();
        }
    }
}
