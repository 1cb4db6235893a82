//! Reads the terminal, or a pipe, on a thread of its own.

use std::{
    io::{self, BufRead, Read},
    thread,
};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use tokio::sync::mpsc;

use crate::app::Key;

const LONGEST_LINE: u64 = 4096;

pub enum Typed {
    Key(Key),
    Line(String),
    Paste(String),
    Click(Position),
    Resize,
}

/// The channel closes at the end of the input.
pub fn listen(by_lines: bool) -> mpsc::Receiver<Typed> {
    let (sender, receiver) = mpsc::channel(64);
    thread::spawn(move || {
        while let Some(typed) = if by_lines { next_line() } else { next_event() } {
            if sender.blocking_send(typed).is_err() {
                break;
            }
        }
    });
    receiver
}

fn next_line() -> Option<Typed> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    (&mut input)
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .ok()
        .filter(|&length| length > 0)?;
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(Typed::Line(
        String::from_utf8_lossy(&line)
            .trim_start_matches('\u{FEFF}')
            .trim()
            .to_owned(),
    ))
}

fn next_event() -> Option<Typed> {
    loop {
        let typed = match event::read().ok()? {
            // Windows reports releases too.
            Event::Key(press) if press.kind != KeyEventKind::Release => key(press).map(Typed::Key),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Some(Typed::Click(Position::new(mouse.column, mouse.row)))
            }
            Event::Paste(text) => Some(Typed::Paste(text)),
            Event::Resize(..) => Some(Typed::Resize),
            _ => None,
        };
        if typed.is_some() {
            return typed;
        }
    }
}

fn key(press: KeyEvent) -> Option<Key> {
    // AltGr arrives as Control and Alt together, and types an ordinary character.
    let control = press.modifiers.contains(KeyModifiers::CONTROL)
        && !press.modifiers.contains(KeyModifiers::ALT);
    Some(match press.code {
        KeyCode::Char(c)
            if c.eq_ignore_ascii_case(&'c') && press.modifiers.contains(KeyModifiers::CONTROL) =>
        {
            Key::Interrupt
        }
        KeyCode::Char('d') if control => Key::Interrupt,
        KeyCode::Char('j' | 'm') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char('u') if control => Key::ClearLine,
        KeyCode::Char(c) if !control => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace | KeyCode::Delete => Key::Backspace,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Esc => Key::Escape,
        _ => return None,
    })
}
