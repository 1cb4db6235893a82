//! What a player can ask for. Every command has a key and a typed word, in every mode.

use battleship_play::Heading;
use battleship_words::{Language, Words, say};

use super::{Key, folded, latin_key};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    First,
    Last,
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
    Allow,
    Refuse,
    Standings,
    Rest,
    Games,
    Remove,
    Repeat,
    Earlier,
    Later,
    Mute,
    Type,
    SwitchMode,
    Help,
    Quit,
}

/// Each command, its key, and the message that describes it. The message's `.word` types it.
const BINDINGS: &[(Command, Key, &str)] = &[
    (Command::Up, Key::Up, "do-up"),
    (Command::Down, Key::Down, "do-down"),
    (Command::Left, Key::Left, "do-left"),
    (Command::Right, Key::Right, "do-right"),
    (Command::First, Key::Home, "do-first"),
    (Command::Last, Key::End, "do-last"),
    (Command::Confirm, Key::Enter, "do-ok"),
    (Command::Horizontal, Key::Char('h'), "do-horizontal"),
    (Command::Vertical, Key::Char('v'), "do-vertical"),
    (Command::Random, Key::Char('r'), "do-random"),
    (Command::Undo, Key::Backspace, "do-undo"),
    (Command::Turn, Key::Char('t'), "do-turn"),
    (Command::Info, Key::Char('i'), "do-info"),
    (Command::Grid, Key::Char('o'), "do-grid"),
    (Command::Row, Key::Char('l'), "do-row"),
    (Command::Column, Key::Char('c'), "do-column"),
    (Command::Fleet, Key::Char('f'), "do-fleet"),
    (Command::Enemy, Key::Char('e'), "do-enemy"),
    (Command::Rules, Key::Char('u'), "do-rules"),
    (Command::Invite, Key::Char('k'), "do-invite"),
    (Command::Chat, Key::Char('s'), "do-say"),
    (Command::Quiet, Key::Char('z'), "do-quiet"),
    (Command::Claim, Key::Char('w'), "do-claim"),
    (Command::Resign, Key::Char('x'), "do-resign"),
    (Command::Rematch, Key::Char('r'), "do-rematch"),
    (Command::Review, Key::Char('v'), "do-review"),
    (Command::Allow, Key::Char('y'), "do-allow"),
    (Command::Refuse, Key::Char('n'), "do-refuse"),
    (Command::Standings, Key::Char('n'), "do-standings"),
    (Command::Rest, Key::Char('y'), "do-rest"),
    (Command::Games, Key::Char('p'), "do-games"),
    (Command::Remove, Key::Backspace, "do-remove"),
    (Command::Repeat, Key::Char('a'), "do-repeat"),
    (Command::Earlier, Key::Char(','), "do-earlier"),
    (Command::Later, Key::Char('.'), "do-later"),
    (Command::Mute, Key::Char('m'), "do-mute"),
    (Command::Type, Key::Char(':'), "do-type"),
    (Command::SwitchMode, Key::F2, "do-mode"),
    (Command::Help, Key::Char('?'), "do-help"),
    (Command::Quit, Key::Char('q'), "do-quit"),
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

    pub fn all() -> impl Iterator<Item = Self> {
        BINDINGS.iter().map(|&(command, ..)| command)
    }

    /// Its key and its message.
    fn binding(self) -> (Key, &'static str) {
        let found = BINDINGS.iter().find(|(command, ..)| *command == self);
        let &(_, key, message) = found.expect("every command is in the table");
        (key, message)
    }

    pub fn key(self) -> Key {
        self.binding().0
    }

    fn message(self) -> &'static str {
        self.binding().1
    }

    /// Where two commands share a key, the one that is `available` has it.
    pub fn for_key(key: Key, available: &[Self]) -> Option<Self> {
        let key = match key {
            Key::Char(c) => Key::Char(latin_key(c)),
            Key::Delete => Key::Backspace,
            Key::Tab => return Some(Self::Grid),
            Key::Escape => return Some(Self::Quit),
            key => key,
        };
        let has_the_key = |command: &Self| command.key() == key;
        let applies_now = available.iter().copied().find(has_the_key);
        applies_now.or_else(|| Self::all().find(has_the_key))
    }

    /// The command that a word types, in the player's language or in English.
    pub fn for_word(word: &str, words: &Words) -> Option<Self> {
        let typed = folded(word);
        let english = Language::default().words();
        Self::all()
            .find(|command| folded(&command.word(words)) == typed || command.word(english) == typed)
    }

    /// Which way it goes, if it is an arrow.
    pub fn heading(self) -> Option<Heading> {
        match self {
            Self::Up => Some(Heading::Up),
            Self::Down => Some(Heading::Down),
            Self::Left => Some(Heading::Left),
            Self::Right => Some(Heading::Right),
            _ => None,
        }
    }

    /// Its key, as the screen shows it.
    pub fn key_name(self, words: &Words) -> String {
        match self.key() {
            Key::Char(c) => c.to_ascii_uppercase().to_string(),
            Key::Enter => say!(words, "key-enter"),
            Key::Home => say!(words, "key-home"),
            Key::F2 => say!(words, "key-f2"),
            Key::End => say!(words, "key-end"),
            Key::Backspace => say!(words, "key-backspace"),
            _ => say!(words, "key-arrows"),
        }
    }

    /// Screen readers skip punctuation, so those keys are named in words.
    pub fn spoken_key_name(self, words: &Words) -> String {
        match self.key() {
            Key::Char(',') => say!(words, "key-comma"),
            Key::Char('.') => say!(words, "key-stop"),
            Key::Char(':') => say!(words, "key-colon"),
            Key::Char('?') => say!(words, "key-question"),
            _ => self.key_name(words),
        }
    }

    /// The word that types it in this language.
    pub fn word(self, words: &Words) -> String {
        say!(words, format!("{}.word", self.message()))
    }

    pub fn description(self, words: &Words) -> String {
        say!(words, self.message())
    }
}
