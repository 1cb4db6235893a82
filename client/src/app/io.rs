//! What goes into the app, and what comes out.

use std::{path::PathBuf, time::Duration};

use battleship_protocol::{Cell, Code, Level, Nick, Refusal, Request, Rules, Seat, Update, View};

use crate::{
    fault::Fault,
    files::Place,
    invitation::{Address, Invitation},
    record::{Record, Story},
    settings::Setting,
};

/// How the player is reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Screen,
    /// Keys in, lines out.
    Plain,
    /// Lines in, lines out.
    Lines,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Start {
    Menu,
    Settings,
    Records,
    Record(PathBuf),
    Play(Plan),
}

/// A way into a room.
#[derive(Debug, Clone, PartialEq)]
pub enum Plan {
    Create {
        place: Place,
        rules: Rules,
        computer: Option<Level>,
    },
    Join(Invitation),
    Watch(Invitation),
    /// With no code, the latest unfinished game.
    Resume {
        code: Option<Code>,
        nick: Option<Nick>,
    },
}

/// Where a game is, as a friend would be told.
#[derive(Debug, Clone, PartialEq)]
pub enum Venue {
    Solo,
    Hosted(Address),
    Server(Address),
}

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
    ClearLine,
    Interrupt,
}

/// From the link.
#[derive(Debug, Clone)]
pub enum News {
    Update(Box<Update>),
    Refused(Refusal),
    /// The link dropped, and is being made again.
    Lost,
    Failed(Fault),
}

#[derive(Debug, Clone)]
pub struct ListedSeat {
    pub code: Code,
    pub nick: Nick,
    pub opponent: Option<Nick>,
    /// For a game against the computer, when it was last opened: nothing else tells two apart.
    pub solo_since: Option<String>,
}

#[derive(Debug, Clone)]
pub struct ListedRecord {
    pub path: PathBuf,
    /// When it ended, and how. `None` if it cannot be read.
    pub game: Option<(String, View)>,
}

#[derive(Debug)]
pub enum Input {
    Start(Start),
    Key(Key),
    Line(String),
    Paste(String),
    /// A cell of this player's grid was clicked.
    Click(Seat, Cell),
    /// With an `attached` update comes its venue.
    News(News, Option<Venue>),
    /// The time from [`super::App::wake_at`] has come.
    Tick,
    Seats(Vec<ListedSeat>),
    Records(Vec<ListedRecord>),
    Story(Result<Box<Story>, Fault>),
    /// Something that the player should know, which does not end the game.
    Warning(Fault),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sound {
    Miss,
    Hit,
    Sunk,
    Turn,
    Edge,
    Refusal,
    Arrival,
    Victory,
    Defeat,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// From -1, left, to 1, right.
    pub pan: f32,
    /// The shot is the opponent's.
    pub incoming: bool,
    /// How long to wait, so as not to cover another sound.
    pub after: Duration,
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self {
            sound,
            pan: 0.0,
            incoming: false,
            after: Duration::ZERO,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    /// For plain mode: lines to write at once.
    Print(String),
    Speak(String),
    /// Stop speaking, and forget what was still to say.
    Hush,
    Play(Cue),
    Open(Plan, Nick),
    Send(Request),
    Close {
        failed: bool,
    },
    Remember(Setting),
    SaveRecord(Box<Record>),
    ListSeats,
    ListRecords,
    LoadRecord(PathBuf),
    /// With last words, or the error that ends the program.
    Quit(Result<Option<String>, String>),
}
