//! A cell's name, typed straight at the grid: `b7` aims there.
//!
//! Most column letters are commands too. The letter is obeyed at once, and if a number follows,
//! what it did is taken back.

use std::{mem, time::Instant};

use battleship_play::{Ability, Intent, Play};
use battleship_protocol::{Cell, Direction};
use battleship_words::say;

use super::{App, Dialog, Screen};
use crate::input::{Command, Key, latin_key};

#[derive(Default, Clone, Copy)]
pub enum TypedCell {
    #[default]
    Nothing,
    Letter(TypedLetter),
    /// A letter and the digits so far, which name a cell that the cursor is now on.
    Whole {
        letter: char,
        row: u32,
    },
    /// The cursor is not where the player thinks, so Enter must not act.
    Mistake,
}

#[derive(Clone, Copy)]
pub struct TypedLetter {
    letter: char,
    is_a_command: bool,
    /// How things stood before it was obeyed.
    direction: Option<Direction>,
    announcements: usize,
}

impl App {
    /// Follows every key, and says whether it has dealt with this one.
    pub(super) fn key_in_cell_name(&mut self, key: Key, now: Instant) -> bool {
        let typed = mem::take(&mut self.typed_cell);
        if !matches!(self.screen(), Screen::Game(_)) {
            return false;
        }
        let character = match key {
            Key::Char(c) => Some(latin_key(c)),
            _ => None,
        };
        let digit = character.and_then(|c| c.to_digit(10));
        // K has opened the invitation, and a number shows that a column was meant.
        if let (TypedCell::Letter(_), Some(_)) = (typed, digit) {
            self.dialog.take_if(|it| matches!(it, Dialog::Page(_)));
        }
        if self.dialog.is_some() {
            return false;
        }

        if let Some(digit) = digit {
            self.type_digit(typed, digit, now);
            return true;
        }
        match (character, typed) {
            (Some(letter @ 'a'..='z'), _) => self.type_letter(letter),
            (
                Some(' ' | '-'),
                TypedCell::Letter(_) | TypedCell::Whole { .. } | TypedCell::Mistake,
            ) => {
                self.typed_cell = typed;
                true
            }
            _ if key == Key::Enter && typed.is_unfinished() => {
                self.announcer
                    .refuse(say!(self.words(), "need-a-whole-cell"));
                true
            }
            // They only drop what was typed.
            _ => matches!(key, Key::Escape | Key::Backspace) && typed.is_unfinished(),
        }
    }

    /// Says whether there is no more to do with it.
    fn type_letter(&mut self, letter: char) -> bool {
        let commands = self.commands();
        let command = Command::for_key(Key::Char(letter), &commands);
        let is_a_command = command.is_some_and(|command| commands.contains(&command));
        let preview = self.play().and_then(Play::preview);
        self.typed_cell = TypedCell::Letter(TypedLetter {
            letter,
            is_a_command,
            direction: preview.map(|preview| preview.ship.dir),
            announcements: self.announcer.history().count(),
        });
        if is_a_command || self.cell_named(letter, 1).is_none() {
            return false;
        }
        let column = letter.to_ascii_uppercase().to_string();
        self.announcer
            .remark(say!(self.words(), "need-a-row", column = column));
        true
    }

    fn type_digit(&mut self, typed: TypedCell, digit: u32, now: Instant) {
        match typed {
            TypedCell::Letter(typed) => {
                self.take_back_letter(typed, now);
                self.aim_by_name(typed.letter, digit, now);
            }
            TypedCell::Whole { letter, row } => self.aim_by_name(letter, 10 * row + digit, now),
            TypedCell::Nothing | TypedCell::Mistake => {
                self.typed_cell = TypedCell::Mistake;
                self.announcer.refuse(say!(self.words(), "need-a-cell"));
            }
        }
    }

    fn take_back_letter(&mut self, typed: TypedLetter, now: Instant) {
        // Anything more than one is news that came meanwhile.
        if typed.is_a_command && self.announcer.history().count() == typed.announcements + 1 {
            self.announcer.hide_answer();
        }
        let preview = self.play().and_then(Play::preview);
        if let (Some(before), Some(preview)) = (typed.direction, preview)
            && before != preview.ship.dir
        {
            self.intend(Intent::TurnShip(before), now);
        }
    }

    fn aim_by_name(&mut self, letter: char, row: u32, now: Instant) {
        let Some(play) = self.play() else {
            return;
        };
        let Some(cell) = self.cell_named(letter, row) else {
            self.announcer.refuse(play.narrator().off_grid());
            self.typed_cell = TypedCell::Mistake;
            return;
        };
        let owner = if play.can(Ability::Fire) {
            play.near().other()
        } else {
            play.looking_at()
        };
        self.typed_cell = TypedCell::Whole { letter, row };
        self.intend(Intent::Aim { owner, cell }, now);
    }

    /// `None` unless this game's grid has it.
    fn cell_named(&self, letter: char, row: u32) -> Option<Cell> {
        let cell: Cell = format!("{letter}{row}").parse().ok()?;
        cell.is_on(self.play()?.view().rules.size()).then_some(cell)
    }
}

impl TypedCell {
    fn is_unfinished(self) -> bool {
        match self {
            Self::Letter(typed) => !typed.is_a_command,
            Self::Mistake => true,
            Self::Nothing | Self::Whole { .. } => false,
        }
    }
}
