//! From the keyboard or a pipe to what the player means. It knows nothing of the screens.

mod command;
#[cfg(unix)]
mod decoder;
mod field;
mod instruction;
mod keyboard;
mod layouts;
#[cfg(any(windows, test))]
mod records;
#[cfg_attr(windows, path = "terminal_windows.rs")]
mod terminal;

pub use self::{
    command::Command,
    field::TextField,
    instruction::{Instruction, folded},
    keyboard::{Keyboard, KeyboardEvent},
    layouts::latin_key,
};

/// A key that the game has a use for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Backspace,
    Delete,
    /// Also Ctrl-A.
    Home,
    /// Also Ctrl-E.
    End,
    Tab,
    Escape,
    F2,
    /// Ctrl-U.
    EraseToStart,
    /// Ctrl-W.
    EraseWord,
    /// Ctrl-C, Ctrl-D, or a signal to stop.
    Interrupt,
}

impl Key {
    /// What Control and this lower-case letter mean.
    fn with_control(letter: char) -> Option<Self> {
        Some(match letter {
            'a' => Self::Home,
            'c' | 'd' => Self::Interrupt,
            'e' => Self::End,
            'h' => Self::Backspace,
            'i' => Self::Tab,
            'j' | 'm' => Self::Enter,
            'u' => Self::EraseToStart,
            'w' => Self::EraseWord,
            _ => return None,
        })
    }
}

/// What was done with the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    Click,
    RightClick,
    WheelUp,
    WheelDown,
}
