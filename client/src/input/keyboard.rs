//! Reads the terminal, or a pipe, on a thread of its own.

use std::{
    future::pending,
    io::{self, BufRead, Read},
    thread,
};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use tokio::sync::mpsc;

use super::Key;

/// In bytes. The rest of a longer line is skipped.
const LONGEST_LINE: u64 = 4096;

pub enum KeyboardEvent {
    Key(Key),
    /// From a pipe, trimmed.
    Line(String),
    Paste(String),
    Click(Position),
    Resize,
    /// Nothing more will come.
    End,
}

pub struct Keyboard {
    events: mpsc::Receiver<KeyboardEvent>,
    /// An event that came before the app was ready for it.
    held: Option<KeyboardEvent>,
}

impl Keyboard {
    /// Reads a terminal that is in raw mode.
    pub fn by_keys() -> Self {
        Self::reading(read_event)
    }

    pub fn by_lines() -> Self {
        Self::reading(read_line)
    }

    fn reading(read: fn() -> Option<KeyboardEvent>) -> Self {
        let (sender, events) = mpsc::channel(64);
        thread::spawn(move || {
            while let Some(event) = read() {
                if sender.blocking_send(event).is_err() {
                    break;
                }
            }
        });
        Self { events, held: None }
    }

    /// Waits for the next event. One that is not `wanted` yet is held, and the wait never ends:
    /// cancel it, and call again when something has changed.
    pub async fn next(&mut self, wanted: impl Fn(&KeyboardEvent) -> bool) -> KeyboardEvent {
        let event = match self.held.take() {
            Some(event) => event,
            None => self.events.recv().await.unwrap_or(KeyboardEvent::End),
        };
        if wanted(&event) {
            return event;
        }
        self.held = Some(event);
        pending().await
    }
}

/// `None` at the end of the input.
fn read_line() -> Option<KeyboardEvent> {
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    let mut limited = input.by_ref().take(LONGEST_LINE);
    let length = limited.read_until(b'\n', &mut bytes).ok()?;
    if length == 0 {
        return None;
    }
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    let text = String::from_utf8_lossy(&bytes);
    let line = text.trim_start_matches('\u{FEFF}').trim();
    Some(KeyboardEvent::Line(line.to_owned()))
}

/// Skips what the game has no use for. `None` if the terminal has gone.
fn read_event() -> Option<KeyboardEvent> {
    loop {
        match event::read().ok()? {
            // Windows reports releases too.
            Event::Key(press) if press.kind != KeyEventKind::Release => {
                if let Some(key) = key(press) {
                    return Some(KeyboardEvent::Key(key));
                }
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                return Some(KeyboardEvent::Click(Position::new(mouse.column, mouse.row)));
            }
            Event::Paste(text) => return Some(KeyboardEvent::Paste(text)),
            Event::Resize(..) => return Some(KeyboardEvent::Resize),
            _ => {}
        }
    }
}

fn key(press: KeyEvent) -> Option<Key> {
    let control = press.modifiers.contains(KeyModifiers::CONTROL);
    // AltGr arrives as Control and Alt together, and types an ordinary character.
    let control_alone = control && !press.modifiers.contains(KeyModifiers::ALT);
    Some(match press.code {
        KeyCode::Char('c' | 'C') if control => Key::Interrupt,
        KeyCode::Char('d') if control_alone => Key::Interrupt,
        KeyCode::Char('j' | 'm') if control_alone => Key::Enter,
        KeyCode::Char('h') if control_alone => Key::Backspace,
        KeyCode::Char('u') if control_alone => Key::ClearLine,
        KeyCode::Char(c) if !control_alone => Key::Char(c),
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
