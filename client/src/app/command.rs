//! What a player can ask for. Every command has a key and a typed word, in every mode.

use battleship_protocol::{Cell, Direction};
use battleship_words::{Words, say};

use super::Key;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Horizontal,
    Vertical,
    Random,
    Undo,
    Turn,
    Info,
    Grid,
    Row,
    Column,
    Fleet,
    Enemy,
    Rules,
    Invite,
    Chat,
    Quiet,
    Claim,
    Resign,
    Rematch,
    Review,
    Repeat,
    Earlier,
    Later,
    Mute,
    Type,
    Help,
    Quit,
}

/// Each command's key, and its name: the word that types it in any language, and its Fluent key's end.
const BINDINGS: &[(Command, Key, &str)] = &[
    (Command::Up, Key::Up, "up"),
    (Command::Down, Key::Down, "down"),
    (Command::Left, Key::Left, "left"),
    (Command::Right, Key::Right, "right"),
    (Command::Confirm, Key::Enter, "ok"),
    (Command::Horizontal, Key::Char('h'), "horizontal"),
    (Command::Vertical, Key::Char('v'), "vertical"),
    (Command::Random, Key::Char('r'), "random"),
    (Command::Undo, Key::Backspace, "undo"),
    (Command::Turn, Key::Char('t'), "turn"),
    (Command::Info, Key::Char('i'), "info"),
    (Command::Grid, Key::Char('o'), "grid"),
    (Command::Row, Key::Char('l'), "row"),
    (Command::Column, Key::Char('c'), "column"),
    (Command::Fleet, Key::Char('f'), "fleet"),
    (Command::Enemy, Key::Char('e'), "enemy"),
    (Command::Rules, Key::Char('u'), "rules"),
    (Command::Invite, Key::Char('k'), "invite"),
    (Command::Chat, Key::Char('s'), "say"),
    (Command::Quiet, Key::Char('z'), "quiet"),
    (Command::Claim, Key::Char('w'), "claim"),
    (Command::Resign, Key::Char('x'), "resign"),
    (Command::Rematch, Key::Char('r'), "rematch"),
    (Command::Review, Key::Char('v'), "review"),
    (Command::Repeat, Key::Char('a'), "repeat"),
    (Command::Earlier, Key::Char(','), "earlier"),
    (Command::Later, Key::Char('.'), "later"),
    (Command::Mute, Key::Char('m'), "mute"),
    (Command::Type, Key::Char(':'), "type"),
    (Command::Help, Key::Char('?'), "help"),
    (Command::Quit, Key::Char('q'), "quit"),
];

impl Command {
    /// These work on every screen.
    pub const ALWAYS: [Self; 7] = [
        Self::Repeat,
        Self::Earlier,
        Self::Later,
        Self::Mute,
        Self::Type,
        Self::Help,
        Self::Quit,
    ];

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        BINDINGS.iter().map(|&(command, ..)| command)
    }

    fn binding(self) -> (Key, &'static str) {
        BINDINGS
            .iter()
            .find(|(command, ..)| *command == self)
            .map_or((Key::Escape, "quit"), |&(_, key, name)| (key, name))
    }

    /// Where two commands share a key, the one that is `available` has it.
    pub fn for_key(key: Key, available: &[Self]) -> Option<Self> {
        let key = match key {
            Key::Char(c) => Key::Char(c.to_ascii_lowercase()),
            Key::Tab => return Some(Self::Grid),
            Key::Escape => return Some(Self::Quit),
            key => key,
        };
        let bound = BINDINGS
            .iter()
            .filter(|(_, bound, _)| *bound == key)
            .map(|&(command, ..)| command);
        bound.min_by_key(|command| !available.contains(command))
    }

    /// How far an arrow moves: to the right, and down.
    pub fn step(self) -> Option<(i8, i8)> {
        match self {
            Self::Up => Some((0, -1)),
            Self::Down => Some((0, 1)),
            Self::Left => Some((-1, 0)),
            Self::Right => Some((1, 0)),
            _ => None,
        }
    }

    pub fn key_name(self, words: &Words) -> String {
        match self.binding().0 {
            Key::Char(c) => c.to_ascii_uppercase().to_string(),
            Key::Enter => say!(words, "key-enter"),
            Key::Backspace => say!(words, "key-backspace"),
            _ => say!(words, "key-arrows"),
        }
    }

    /// Screen readers skip punctuation, so those keys are named in words.
    pub fn spoken_key_name(self, words: &Words) -> String {
        match self.binding().0 {
            Key::Char(',') => say!(words, "key-comma"),
            Key::Char('.') => say!(words, "key-stop"),
            Key::Char(':') => say!(words, "key-colon"),
            Key::Char('?') => say!(words, "key-question"),
            _ => self.key_name(words),
        }
    }

    /// The word that types it in this language.
    pub fn word(self, words: &Words) -> String {
        say!(words, format!("do-{}.word", self.binding().1))
    }

    pub fn description(self, words: &Words) -> String {
        say!(words, format!("do-{}", self.binding().1))
    }
}

/// A key, or a typed line, understood.
#[derive(Debug, Clone, PartialEq)]
pub enum Order {
    Do(Command),
    Cell(Cell, Option<Direction>),
    /// A menu's row or a replay's shot, from 1.
    Number(usize),
    /// Read the row, or the column, that this cell is in.
    Read(Command, Cell),
    Say(String),
    /// The word `random`: unlike its key, it also sends the fleet.
    RandomNow,
}

impl Order {
    pub fn read(line: &str, words: &Words, available: &[Command]) -> Option<Self> {
        let line = line.trim();
        let line = line
            .strip_prefix(':')
            .filter(|rest| !rest.is_empty())
            .unwrap_or(line)
            .trim();
        if let Some((cell, direction)) = read_cell(line) {
            return Some(Self::Cell(cell, direction));
        }
        if let Ok(number) = line.parse() {
            return Some(Self::Number(number));
        }
        let (first, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(first, rest)| (first, rest.trim()));
        let command = match first.parse::<char>() {
            Ok(key) => Command::for_key(Key::Char(key), available)?,
            Err(_) => {
                let is_it = |word: &str| folded(word) == folded(first);
                BINDINGS
                    .iter()
                    .find(|(command, _, name)| is_it(name) || is_it(&command.word(words)))?
                    .0
            }
        };
        match (command, rest) {
            (Command::Random, "") if first.len() > 1 => Some(Self::RandomNow),
            (_, "") => Some(Self::Do(command)),
            (Command::Chat, text) => Some(Self::Say(text.to_owned())),
            (Command::Row, number) => Some(Self::Read(command, format!("A{number}").parse().ok()?)),
            (Command::Column, letter) if letter.len() == 1 => {
                Some(Self::Read(command, format!("{letter}1").parse().ok()?))
            }
            _ => None,
        }
    }
}

/// Without case or accents, which are slow to type.
pub fn folded(word: &str) -> String {
    deunicode::deunicode(word.trim()).to_ascii_lowercase()
}

/// `b7`, `B 7` or `b-7`, and then perhaps a direction.
fn read_cell(line: &str) -> Option<(Cell, Option<Direction>)> {
    let packed = line
        .replace(|c: char| c.is_whitespace() || matches!(c, '-' | ','), "")
        .to_lowercase();
    let (cell, rest) = packed.split_at(packed.rfind(|c: char| c.is_ascii_digit())? + 1);
    // `c 1 2` is no way to write C12.
    let numbers = line
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .count();
    let direction = match rest {
        "" => None,
        "h" | "horizontal" | "o" | "orizzontale" => Some(Direction::Horizontal),
        "v" | "vertical" | "verticale" => Some(Direction::Vertical),
        _ => return None,
    };
    Some((cell.parse().ok().filter(|_| numbers == 1)?, direction))
}
