//! What a typed line means.

use battleship_play::Line;
use battleship_protocol::{Cell, Direction};
use battleship_words::{Language, Words};

use super::{Command, Key};

/// A key, or a typed line, understood.
#[derive(Debug, Clone, PartialEq)]
pub enum Instruction {
    Do(Command),
    Cell(Cell, Option<Direction>),
    /// A menu's row or a review's shot, from 1.
    Number(usize),
    Read(Line),
    /// The text has not been checked yet.
    Say(String),
    /// The word `random`: unlike its key, it also sends the fleet.
    RandomNow,
}

impl Instruction {
    /// Reads a line. A single letter is a key, and means the command that is `available`, if any.
    ///
    /// What can be read as a command is one, so `l 5` reads row 5. Anything else may be a cell,
    /// however it is spaced: `l5`, `l-5`, `l 5 h`, `b 7`, and `c 5`, since a column has a letter.
    pub fn read(line: &str, words: &Words, available: &[Command]) -> Option<Self> {
        let line = match line.trim().strip_prefix(':') {
            Some(rest) if !rest.is_empty() => rest.trim(),
            _ => line.trim(),
        };
        if let Ok(number) = line.parse() {
            return Some(Self::Number(number));
        }
        read_command(line, words, available).or_else(|| read_cell(line))
    }

    /// The command that must apply for this to.
    pub fn command(&self) -> Option<Command> {
        match self {
            Self::Do(command) => Some(*command),
            Self::Read(Line::Row(_)) => Some(Command::Row),
            Self::Read(Line::Column(_)) => Some(Command::Column),
            Self::Say(_) => Some(Command::Chat),
            Self::RandomNow => Some(Command::Random),
            Self::Cell(..) | Self::Number(_) => None,
        }
    }
}

/// Without case or accents, which are slow to type.
pub fn folded(word: &str) -> String {
    deunicode::deunicode(word.trim()).to_ascii_lowercase()
}

/// A command's key or word, and then its argument if it takes one.
fn read_command(line: &str, words: &Words, available: &[Command]) -> Option<Instruction> {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let key = name.parse::<char>().ok();
    let command = match key {
        Some(key) => Command::for_key(Key::Char(key), available)?,
        None => Command::for_word(name, words)?,
    };
    match (command, argument.trim()) {
        (Command::Random, "") if key.is_none() => Some(Instruction::RandomNow),
        (_, "") => Some(Instruction::Do(command)),
        (Command::Chat, text) => Some(Instruction::Say(text.to_owned())),
        (Command::Row, number) => {
            let first: Cell = format!("A{number}").parse().ok()?;
            Some(Instruction::Read(Line::Row(first.row())))
        }
        (Command::Column, letter) if letter.len() == 1 => {
            let first: Cell = format!("{letter}1").parse().ok()?;
            Some(Instruction::Read(Line::Column(first.col())))
        }
        _ => None,
    }
}

/// `b7`, `B 7` or `b-7`, and then perhaps a direction.
fn read_cell(line: &str) -> Option<Instruction> {
    // `c 1 2` is no way to write C12.
    let numbers = line.split(|c: char| !c.is_ascii_digit());
    if numbers.filter(|digits| !digits.is_empty()).count() != 1 {
        return None;
    }
    let is_separator = |c: char| c.is_whitespace() || c == '-' || c == ',';
    let packed = line.replace(is_separator, "").to_lowercase();
    let last_digit = packed.rfind(|c: char| c.is_ascii_digit())?;
    let (cell, rest) = packed.split_at(last_digit + 1);

    let cell = cell.parse().ok()?;
    let direction = match rest {
        "" => None,
        word => Some(read_direction(word)?),
    };
    Some(Instruction::Cell(cell, direction))
}

/// The word for a direction, or its initial, in any of the game's languages.
fn read_direction(typed: &str) -> Option<Direction> {
    let directions = [
        (Command::Horizontal, Direction::Horizontal),
        (Command::Vertical, Direction::Vertical),
    ];
    for language in Language::ALL {
        for (command, direction) in directions {
            let word = folded(&command.word(language.words()));
            if word == typed || word.get(..1) == Some(typed) {
                return Some(direction);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str, language: Language) -> Option<Instruction> {
        Instruction::read(line, language.words(), &[])
    }

    fn cell(name: &str, direction: Option<Direction>) -> Option<Instruction> {
        Some(Instruction::Cell(name.parse().unwrap(), direction))
    }

    #[test]
    fn every_command_can_be_typed_in_every_language_and_in_english() {
        for &language in Language::ALL {
            for command in Command::all() {
                let wanted = match command {
                    Command::Random => Instruction::RandomNow,
                    _ => Instruction::Do(command),
                };
                for written_in in [language, Language::default()] {
                    let word = command.word(written_in.words()).to_uppercase();
                    assert_eq!(read(&word, language), Some(wanted.clone()), "{word}");
                }
            }
        }
    }

    #[test]
    fn a_key_and_its_argument_are_not_a_cell() {
        for &language in Language::ALL {
            for line in ["l 5", "L 5", ":l 5", ": l\t5 ", "row 5"] {
                let row_5 = Instruction::Read(Line::Row(4));
                assert_eq!(read(line, language), Some(row_5), "{line}");
            }
            let column_l = Instruction::Read(Line::Column(11));
            assert_eq!(read("c l", language), Some(column_l));
            assert_eq!(read("s 5", language), Some(Instruction::Say("5".into())));
            assert_eq!(read("l 13", language), None);

            assert_eq!(read("l5", language), cell("L5", None));
            assert_eq!(read("l-5", language), cell("L5", None));
            assert_eq!(read("c 5", language), cell("C5", None));
            assert_eq!(
                read("l 5 v", language),
                cell("L5", Some(Direction::Vertical))
            );
        }
    }

    #[test]
    fn every_cell_is_read_however_it_is_typed() {
        let endings = [
            (&[""][..], None),
            (
                &["h", " H", " horizontal", "o", " Orizzontale"],
                Some(Direction::Horizontal),
            ),
            (
                &["V", " v", " vertical", " verticale"],
                Some(Direction::Vertical),
            ),
        ];
        for cell in Cell::all(12) {
            for gap in ["", " ", "-", " - ", ", "] {
                let start = format!(" {}{gap}{}", cell.letter(), cell.row() + 1).to_lowercase();
                for (spellings, direction) in endings {
                    let reads_a_row = start.starts_with(" l ") && gap == " " && direction.is_none();
                    for ending in spellings.iter().filter(|_| !reads_a_row) {
                        let line = format!("{start}{ending}\r");
                        let wanted = Some(Instruction::Cell(cell, direction));
                        assert_eq!(read(&line, Language::default()), wanted, "{line}");
                    }
                }
            }
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn junk_is_a_cell_only_if_it_names_one(junk in r"\PC{0,12}") {
            if let Some(Instruction::Cell(cell, _)) = read(&junk, Language::default()) {
                assert!(junk.to_uppercase().contains(cell.letter()));
            }
        }
    }
}
