//! The list of rooms, written a room at a time, for a person or for a program.

use std::{
    fmt::Debug,
    io::{self, Write},
    time::Duration,
};

use battleship_protocol::{Code, Entrant, Format, Level, Nick, Seat, Standings, TournamentPhase};
use serde::Serialize;

use super::count_of_rooms;
use crate::store::{GameSummary, ListedRoom, Opponent, Subject};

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
    let players = match &summary.subject {
        Subject::Game(game) => players(game) + &outcome(game),
        Subject::Tournament(tournament) => entrants(&tournament.standings),
    };
    let last_move = format!("{} ago", span(summary.idle));
    [
        code,
        phase(&summary.subject),
        span(summary.age),
        last_move,
        players,
    ]
}

fn phase(subject: &Subject) -> String {
    match subject {
        Subject::Game(game) => in_lower_case(game.phase),
        Subject::Tournament(tournament) => in_lower_case(tournament.standings.phase),
    }
}

fn in_lower_case(variant: impl Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

/// A stored code, with anything escaped that damage may have put in it.
pub fn shown_code(code: &str) -> String {
    code.escape_default().to_string()
}

fn players(game: &GameSummary) -> String {
    let creator = quoted(&game.creator);
    match &game.opponent {
        Opponent::Awaited => creator,
        Opponent::Person(nick) => format!("{creator} vs {}", quoted(nick)),
        Opponent::Computer(level) => {
            format!("{creator} vs the computer ({})", in_lower_case(level))
        }
    }
}

/// Empty until a game has been won there, unless it is a tournament's.
fn outcome(game: &GameSummary) -> String {
    let mut text = String::new();
    if game.score != [0, 0] {
        text += &format!(", score {}-{}", game.score[0], game.score[1]);
    }
    if game.winner.is_some() {
        let winner = winning_nick(game).map_or("the computer".to_owned(), quoted);
        text += &format!(", won by {winner}");
    }
    if let Some(tournament) = game.tournament {
        text += &format!(", in tournament {tournament}");
    }
    text
}

/// `None` if nobody has won the latest game, or the computer has.
fn winning_nick(game: &GameSummary) -> Option<&Nick> {
    match (game.winner?, &game.opponent) {
        (Seat::Creator, _) => Some(&game.creator),
        (Seat::Joiner, Opponent::Person(nick)) => Some(nick),
        (Seat::Joiner, _) => None,
    }
}

fn entrants(standings: &Standings) -> String {
    let format = in_lower_case(standings.format);
    let text = format!("tournament ({format}) of {}", standings.players.len());
    match champion(standings) {
        Some(winner) => format!("{text}, won by {}", quoted(&winner.nick)),
        None => text,
    }
}

fn champion(standings: &Standings) -> Option<&Entrant> {
    let first = standings.players.first()?;
    (standings.phase == TournamentPhase::Over && first.wins > 0).then_some(first)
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
    /// The people: a room's creator first, or a tournament's players by rank.
    nicks: Vec<&'a Nick>,
    computer: Option<Level>,
    phase: Option<String>,
    age_seconds: Option<u64>,
    last_move_seconds_ago: Option<u64>,
    damaged: bool,
    /// An index into `score`.
    winner: Option<usize>,
    /// The games won by each of the `nicks`, and then by any computer.
    score: Vec<u32>,
    /// Only a tournament has one.
    format: Option<Format>,
    /// The one that a game is part of.
    tournament: Option<Code>,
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
        let particulars = match &summary.subject {
            Subject::Game(game) => Self::of_game(game),
            Subject::Tournament(tournament) => Self::of_tournament(&tournament.standings),
        };
        Self {
            code,
            phase: Some(phase(&summary.subject)),
            age_seconds: Some(summary.age.as_secs()),
            last_move_seconds_ago: Some(summary.idle.as_secs()),
            ..particulars
        }
    }

    fn of_game(game: &'a GameSummary) -> Self {
        let (nicks, computer) = match &game.opponent {
            Opponent::Awaited => (vec![&game.creator], None),
            Opponent::Person(nick) => (vec![&game.creator, nick], None),
            Opponent::Computer(level) => (vec![&game.creator], Some(*level)),
        };
        Self {
            nicks,
            computer,
            winner: game.winner.map(Seat::index),
            score: game.score.into(),
            tournament: game.tournament,
            ..Self::default()
        }
    }

    fn of_tournament(standings: &'a Standings) -> Self {
        Self {
            nicks: standings
                .players
                .iter()
                .map(|player| &player.nick)
                .collect(),
            winner: champion(standings).map(|_| 0),
            score: standings.players.iter().map(|player| player.wins).collect(),
            format: Some(standings.format),
            ..Self::default()
        }
    }
}
