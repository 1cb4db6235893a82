//! The list of rooms, written a room at a time, for a person or for a program.

use std::{
    io::{self, Write},
    time::Duration,
};

use battleship_protocol::{Level, Nick, Phase};
use serde::Serialize;

use super::count_of_rooms;
use crate::store::{ListedRoom, Opponent, Summary};

#[derive(Clone, Copy)]
pub enum Layout {
    Table,
    /// One array, with a room on each line.
    Json,
}

pub struct Listing<W> {
    output: W,
    layout: Layout,
    rooms: u64,
}

impl<W: Write> Listing<W> {
    pub fn new(output: W, layout: Layout) -> Self {
        Self {
            output,
            layout,
            rooms: 0,
        }
    }

    pub fn add(&mut self, room: &ListedRoom) -> io::Result<()> {
        let is_first = self.rooms == 0;
        self.rooms += 1;
        match self.layout {
            Layout::Table => {
                if is_first {
                    self.write_row(["CODE", "PHASE", "AGE", "LAST MOVE", "PLAYERS"])?;
                }
                self.write_row(cells(room).each_ref().map(String::as_str))
            }
            Layout::Json => {
                let before = if is_first { "[" } else { "," };
                let json = serde_json::to_string(&JsonRoom::of(room))?;
                write!(self.output, "{before}\n{json}")
            }
        }
    }

    /// The nicks come last, so that no width or direction of theirs can disturb another column.
    fn write_row(&mut self, [code, phase, age, idle, players]: [&str; 5]) -> io::Result<()> {
        let row = format!("{code:6}  {phase:7}  {age:8}  {idle:12}  {players}");
        writeln!(self.output, "{}", row.trim_end())
    }

    pub fn finish(&mut self) -> io::Result<()> {
        match (self.layout, self.rooms) {
            (Layout::Table, 0) => writeln!(self.output, "There are no rooms.")?,
            (Layout::Table, rooms) => writeln!(
                self.output,
                "\n{}. Times count only while a server is running.",
                count_of_rooms(rooms)
            )?,
            (Layout::Json, 0) => writeln!(self.output, "[]")?,
            (Layout::Json, _) => writeln!(self.output, "\n]")?,
        }
        self.output.flush()
    }
}

fn cells(room: &ListedRoom) -> [String; 5] {
    let code = shown_code(&room.code);
    let Some(summary) = &room.summary else {
        return [&code, "damaged", "", "", ""].map(str::to_owned);
    };
    let phase = format!("{:?}", summary.phase).to_lowercase();
    let last_move = format!("{} ago", span(summary.idle));
    [code, phase, span(summary.age), last_move, players(summary)]
}

/// A stored code, with anything escaped that damage may have put in it.
pub fn shown_code(code: &str) -> String {
    code.escape_default().to_string()
}

fn players(summary: &Summary) -> String {
    let creator = quoted(&summary.creator);
    match &summary.opponent {
        Opponent::Awaited => creator,
        Opponent::Person(nick) => format!("{creator} vs {}", quoted(nick)),
        Opponent::Computer(level) => {
            let level = format!("{level:?}").to_lowercase();
            format!("{creator} vs the computer ({level})")
        }
    }
}

/// So that no nick can pass for two, or for the computer. A [`Nick`] holds no control character.
fn quoted(nick: &Nick) -> String {
    serde_json::Value::from(nick.as_str()).to_string()
}

/// In its two largest units, rounded down.
fn span(time: Duration) -> String {
    let seconds = time.as_secs();
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    if days > 0 {
        format!("{days}d {}h", hours % 24)
    } else if hours > 0 {
        format!("{hours}h {}m", minutes % 60)
    } else if minutes > 0 {
        format!("{minutes}m {}s", seconds % 60)
    } else {
        format!("{seconds}s")
    }
}

/// Programs read this, so fields may only be added. A damaged room has only its code.
#[derive(Default, Serialize)]
struct JsonRoom<'a> {
    code: String,
    /// The people, with the creator first.
    nicks: Vec<&'a Nick>,
    computer: Option<Level>,
    phase: Option<Phase>,
    age_seconds: Option<u64>,
    last_move_seconds_ago: Option<u64>,
    damaged: bool,
}

impl<'a> JsonRoom<'a> {
    fn of(room: &'a ListedRoom) -> Self {
        let code = shown_code(&room.code);
        let Some(summary) = &room.summary else {
            return Self {
                code,
                damaged: true,
                ..Self::default()
            };
        };
        let (nicks, computer) = match &summary.opponent {
            Opponent::Awaited => (vec![&summary.creator], None),
            Opponent::Person(nick) => (vec![&summary.creator, nick], None),
            Opponent::Computer(level) => (vec![&summary.creator], Some(*level)),
        };
        Self {
            code,
            nicks,
            computer,
            phase: Some(summary.phase),
            age_seconds: Some(summary.age.as_secs()),
            last_move_seconds_ago: Some(summary.idle.as_secs()),
            damaged: false,
        }
    }
}
