//! Takes the place of `terminal.rs` on Windows, whose console gives events and not bytes.

use std::io;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use tokio::sync::mpsc;

use super::{Gesture, Key, KeyboardEvent, keyboard::read_on_a_thread};

pub struct TerminalInput {
    events: mpsc::Receiver<KeyboardEvent>,
}

impl TerminalInput {
    pub fn open() -> io::Result<Self> {
        let events = read_on_a_thread(read_event);
        Ok(Self { events })
    }

    /// `None` if the console has gone. It is safe to cancel.
    pub async fn next(&mut self, _guesses_pastes: bool) -> Option<KeyboardEvent> {
        self.events.recv().await
    }
}

/// Skips what the game has no use for. `None` if the console has gone.
fn read_event() -> Option<KeyboardEvent> {
    loop {
        let useful = match event::read().ok()? {
            Event::Key(press) if press.kind != KeyEventKind::Release => {
                key(press).map(KeyboardEvent::Key)
            }
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                gesture(mouse.kind).map(|gesture| KeyboardEvent::Mouse(gesture, at))
            }
            Event::Paste(text) => Some(KeyboardEvent::Paste(text)),
            Event::Resize(..) => Some(KeyboardEvent::Resize),
            _ => None,
        };
        if useful.is_some() {
            return useful;
        }
    }
}

fn gesture(kind: MouseEventKind) -> Option<Gesture> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Click,
        MouseEventKind::Down(MouseButton::Right) => Gesture::RightClick,
        MouseEventKind::ScrollUp => Gesture::WheelUp,
        MouseEventKind::ScrollDown => Gesture::WheelDown,
        _ => return None,
    })
}

fn key(press: KeyEvent) -> Option<Key> {
    let control = press.modifiers.contains(KeyModifiers::CONTROL);
    // AltGr arrives as Control and Alt together, and types an ordinary character.
    let control_alone = control && !press.modifiers.contains(KeyModifiers::ALT);
    Some(match press.code {
        KeyCode::Char(c) if control_alone => Key::with_control(super::latin_key(c))?,
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::F(2) => Key::F2,
        KeyCode::Esc => Key::Escape,
        _ => return None,
    })
}
