//! A setting as a menu shows it, and as the arrows change it.

use battleship_play::presets::{LEVELS, Named, entry_of};
use battleship_words::{Language, Words, say};

use super::{Setting, SettingField, Settings};

impl Settings {
    /// A setting's value, in the player's language.
    pub fn shown(&self, setting: Setting) -> String {
        let words = self.words();
        match (setting.field)(&mut self.clone()) {
            SettingField::Switch(on) => yes_or_no(*on, words),
            SettingField::Number(number, ..) => number.to_string(),
            SettingField::Level(level) => entry_of(LEVELS, level).label(words),
            SettingField::Language(_) => say!(words, "language"),
            SettingField::Nick(Some(nick)) => nick.to_string(),
            SettingField::Nick(None) => say!(words, "default-nick"),
            SettingField::Server(Some(server)) => server.to_string(),
            SettingField::File(Some(path)) => path.display().to_string(),
            SettingField::Server(None) | SettingField::File(None) => String::new(),
        }
    }

    /// Moves a setting up, for 1, or down, for -1. It gives `false` for one that must be typed.
    pub fn change(&mut self, setting: Setting, by: i8) -> bool {
        match (setting.field)(self) {
            SettingField::Switch(on) => *on = !*on,
            SettingField::Number(number, range, step) => {
                let moved = number.saturating_add_signed(step * i16::from(by));
                *number = moved.clamp(*range.start(), *range.end());
            }
            SettingField::Level(level) => *level = neighbour(&values(LEVELS), Some(*level), by),
            SettingField::Language(language) => {
                let current = language.unwrap_or_default();
                *language = Some(neighbour(Language::ALL, Some(current), by));
            }
            SettingField::Nick(_) | SettingField::Server(_) | SettingField::File(_) => {
                return false;
            }
        }
        true
    }
}

pub fn yes_or_no(yes: bool, words: &Words) -> String {
    say!(words, if yes { "yes" } else { "no" })
}

pub fn values<T: Copy>(choices: &[Named<T>]) -> Vec<T> {
    choices.iter().map(|choice| choice.value).collect()
}

/// The value after `current` in a ring, for 1, or before it, for -1.
/// It is the first if `current` is not in the ring, which must not be empty.
pub fn neighbour<T: Copy + PartialEq>(ring: &[T], current: Option<T>, by: i8) -> T {
    let Some(index) = ring.iter().position(|&value| Some(value) == current) else {
        return ring[0];
    };
    let moved = (index + ring.len()).saturating_add_signed(by.into());
    ring[moved % ring.len()]
}
