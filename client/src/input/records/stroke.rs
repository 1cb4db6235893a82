//! What one key going down or up means on Windows.

use crate::input::Key;

/// Windows' virtual-key codes. A letter's is its capital in ASCII, under any layout.
pub(super) mod code {
    pub const BACKSPACE: u16 = 0x08;
    pub const TAB: u16 = 0x09;
    pub const ENTER: u16 = 0x0D;
    pub const ALT: u16 = 0x12;
    pub const ESCAPE: u16 = 0x1B;
    pub const END: u16 = 0x23;
    pub const HOME: u16 = 0x24;
    pub const LEFT: u16 = 0x25;
    pub const UP: u16 = 0x26;
    pub const RIGHT: u16 = 0x27;
    pub const DOWN: u16 = 0x28;
    pub const DELETE: u16 = 0x2E;
    pub const F2: u16 = 0x71;
}

#[derive(Debug, Clone, Copy)]
pub struct Stroke {
    pub is_press: bool,
    /// Which key it is, or 0 for a character that came from no key.
    pub virtual_key: u16,
    /// The UTF-16 unit that it types, or 0.
    pub typed: u16,
    pub alt: bool,
    pub control: bool,
}

pub(super) enum Meaning {
    /// A UTF-16 unit, which may be half of a character.
    Text(u16),
    Key(Key),
}

impl Stroke {
    pub(super) fn meaning(self) -> Option<Meaning> {
        let is_printable = self.typed >= u16::from(b' ') && self.typed != 0x7F;
        let text = is_printable.then_some(Meaning::Text(self.typed));
        if !self.is_press {
            // An Alt code's character comes as Alt is let go. So does a pasted one that has no key.
            return text.filter(|_| self.virtual_key == code::ALT);
        }
        match (self.control, self.alt) {
            // AltGr. It types a character or nothing, and is never a shortcut.
            (true, true) => text,
            // A shortcut of the system's, or an Alt code's digit: an arrow, without Num Lock.
            (false, true) => None,
            (true, false) => self.shortcut().or(self.named_key()).map(Meaning::Key),
            (false, false) => text.or(self.named_key().map(Meaning::Key)),
        }
    }

    fn shortcut(self) -> Option<Key> {
        let letter = u8::try_from(self.virtual_key).ok();
        let letter = letter.filter(u8::is_ascii_uppercase)?;
        Key::with_control(letter.to_ascii_lowercase().into())
    }

    fn named_key(self) -> Option<Key> {
        Some(match self.virtual_key {
            code::BACKSPACE => Key::Backspace,
            code::TAB => Key::Tab,
            code::ENTER => Key::Enter,
            code::ESCAPE => Key::Escape,
            code::END => Key::End,
            code::HOME => Key::Home,
            code::LEFT => Key::Left,
            code::UP => Key::Up,
            code::RIGHT => Key::Right,
            code::DOWN => Key::Down,
            code::DELETE => Key::Delete,
            code::F2 => Key::F2,
            _ => return None,
        })
    }
}
