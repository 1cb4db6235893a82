//! From the keyboard or a pipe to what the player means. It knows nothing of the screens.

mod command;
mod instruction;
mod keyboard;

pub use self::{
    command::Command,
    instruction::{Instruction, folded},
    keyboard::{Keyboard, KeyboardEvent},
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
    Tab,
    Escape,
    /// Ctrl-U.
    ClearLine,
    /// Ctrl-C, Ctrl-D, or a signal to stop.
    Interrupt,
}
