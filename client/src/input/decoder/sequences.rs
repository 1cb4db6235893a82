//! The bytes of one key or click, as xterm and its kin send them.

use ratatui::layout::Position;

use super::ESCAPE;
use crate::input::{Gesture, Key, KeyboardEvent};

/// In bytes. No key or click takes more.
const LONGEST_SEQUENCE: usize = 64;

pub enum Token {
    Event(KeyboardEvent),
    PasteStart,
    /// Whole, but of no use to the game.
    Unused,
}

impl From<Key> for Token {
    fn from(key: Key) -> Self {
        Self::Event(KeyboardEvent::Key(key))
    }
}

/// What the bytes begin with, and its length. `None` if its end has yet to come.
pub fn first_token(bytes: &[u8]) -> Option<(Token, usize)> {
    match *bytes {
        [] | [ESCAPE] | [ESCAPE, b'O'] | [ESCAPE, b'[', b'['] => None,
        // The Linux console's function keys.
        [ESCAPE, b'[', b'[', b'B', ..] => Some((Key::F2.into(), 4)),
        [ESCAPE, b'[', b'[', b'A'..=b'E', ..] => Some((Token::Unused, 4)),
        [ESCAPE, b'[', b'M', ..] => old_style_click(bytes),
        [ESCAPE, b'[', ..] => control_sequence(bytes),
        [ESCAPE, b'O', last @ b' '..=b'~', ..] => Some((application_key(last), 3)),
        [ESCAPE, ..] => Some((Key::Escape.into(), 1)),
        [0x1a, ..] => Some((Token::Event(KeyboardEvent::Suspend), 1)),
        [0x7f, ..] => Some((Key::Backspace.into(), 1)),
        [control @ ..0x20, ..] => {
            let key = Key::with_control(char::from(control | 0x60));
            Some((key.map_or(Token::Unused, Token::from), 1))
        }
        _ => character(bytes),
    }
}

fn character(bytes: &[u8]) -> Option<(Token, usize)> {
    let start = &bytes[..bytes.len().min(4)];
    let chunk = start.utf8_chunks().next()?;
    if let Some(c) = chunk.valid().chars().next() {
        return Some((Key::Char(c).into(), c.len_utf8()));
    }
    let invalid = str::from_utf8(start).err()?.error_len()?;
    Some((Token::Unused, invalid))
}

/// The arrows and the keypad, in application mode.
fn application_key(last: u8) -> Token {
    match last {
        b'M' => Key::Enter.into(),
        b'Q' => Key::F2.into(),
        b'j'..=b'y' => Key::Char(char::from(last - 0x40)).into(),
        _ => cursor_key(last),
    }
}

fn cursor_key(last: u8) -> Token {
    match last {
        b'A' => Key::Up.into(),
        b'B' => Key::Down.into(),
        b'C' => Key::Right.into(),
        b'D' => Key::Left.into(),
        b'F' => Key::End.into(),
        b'H' => Key::Home.into(),
        b'Z' => Key::Tab.into(),
        _ => Token::Unused,
    }
}

/// `ESC [`, parameters, and a final byte.
fn control_sequence(bytes: &[u8]) -> Option<(Token, usize)> {
    let is_parameter = |byte: &u8| (b' '..=b'?').contains(byte);
    let Some(count) = bytes[2..].iter().position(|byte| !is_parameter(byte)) else {
        return (bytes.len() > LONGEST_SEQUENCE).then_some((Token::Unused, bytes.len()));
    };
    let end = 2 + count;
    let last = bytes[end];
    if last.is_ascii_control() {
        // It was cut short, and this key, which may be Ctrl-C, is no part of it.
        return Some((Token::Unused, end));
    }
    let parameters = String::from_utf8_lossy(&bytes[2..end]);
    let fields = parameters.trim_start_matches('<').split(';');
    let numbers: Vec<u16> = fields.map_while(|field| field.parse().ok()).collect();
    let token = match (last, &numbers[..]) {
        (b'M', &[button, column, row]) if parameters.starts_with('<') => click(button, column, row),
        (b'~', [200]) => Token::PasteStart,
        (b'~', [1 | 7, ..]) => Key::Home.into(),
        (b'~', [4 | 8, ..]) => Key::End.into(),
        (b'~', [3, ..]) => Key::Delete.into(),
        (b'~', [12]) => Key::F2.into(),
        _ => cursor_key(last),
    };
    Some((token, end + 1))
}

/// `ESC [ M` and three numbers, each as one byte.
fn old_style_click(bytes: &[u8]) -> Option<(Token, usize)> {
    let &[button, column, row] = bytes[3..].first_chunk()?;
    let number = |byte: u8| u16::from(byte.saturating_sub(b' '));
    Some((click(number(button), number(column), number(row)), 6))
}

/// The column and the row count from 1.
fn click(button: u16, column: u16, row: u16) -> Token {
    let gesture = match button {
        0 => Gesture::Click,
        2 => Gesture::RightClick,
        64 => Gesture::WheelUp,
        65 => Gesture::WheelDown,
        _ => return Token::Unused,
    };
    let at = Position::new(column.saturating_sub(1), row.saturating_sub(1));
    Token::Event(KeyboardEvent::Mouse(gesture, at))
}
