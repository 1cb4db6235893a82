//! What a tournament tells those who follow it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{code::Code, id::Id, text::Nick, view::EndedBy};
use crate::rules::{battle::Seat, grid::Grid, options::Rules};

/// Names one player of a tournament for good, whatever their rank or their nick.
pub type PlayerNumber = u16;

/// How a tournament pairs its players.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Whoever is free plays again, until the time is up.
    #[default]
    Arena,
    /// Whoever loses is out.
    Knockout,
}

/// How far a tournament has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum TournamentPhase {
    /// The organiser has yet to start it.
    Waiting,
    /// Games are being played.
    Running,
    /// Its standings are final.
    Over,
}

/// The `tournament` message: everything that one follower may know.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TournamentState {
    /// The `id` of the message that this answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// What every follower is told alike.
    #[serde(flatten)]
    pub standings: Arc<Standings>,
    /// The room where this player is due, or null. They `join` it with the same token.
    pub game: Option<Code>,
    /// Which player the follower is, or null.
    pub you: Option<PlayerNumber>,
    /// Whether the follower is the organiser.
    #[serde(default)]
    pub organiser: bool,
    /// Whether this player gets no further game until they ask for one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sitting_out: bool,
    /// Whether this player won their latest game, and it was given away and does not count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub win_withheld: bool,
    /// The time in which an arena still starts games. It stands still until the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_ms: Option<u64>,
    /// The rooms of the games that this token has finished, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub played: Vec<Code>,
    /// For whoever watches: the two grids of each of the first few `games`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grids: Vec<[Grid; 2]>,
    /// In the answer to `tournament_results`: every finished game, in the order that they began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub results: Option<Vec<GameReport>>,
    /// The address to give to players, if the server has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public_url: Option<String>,
}

impl TournamentState {
    /// The state for somebody who has no place in it.
    pub fn new(standings: Arc<Standings>) -> Self {
        Self {
            id: None,
            standings,
            game: None,
            you: None,
            organiser: false,
            sitting_out: false,
            win_withheld: false,
            left_ms: None,
            played: Vec::new(),
            grids: Vec::new(),
            results: None,
            public_url: None,
        }
    }
}

/// What anybody may know of a tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Standings {
    /// The tournament.
    pub code: Code,
    /// How far it has got.
    pub phase: TournamentPhase,
    /// How it pairs its players.
    pub format: Format,
    /// What is played. They always have a clock.
    pub rules: Rules,
    /// Whether a newcomer may enter.
    pub open: bool,
    /// Whether players may chat in their games.
    pub chat: bool,
    /// Whether it starts no more games, and only waits for those under way.
    pub ending: bool,
    /// Why a free player of an arena has no game, if waiting alone will not bring one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stalled: Option<Stall>,
    /// In order of rank. Those who were removed are left out.
    pub players: Vec<Entrant>,
    /// The games under way, with the best-ranked players' first.
    pub games: Vec<LiveGame>,
    /// A knockout's rounds, once it has started. The winners of two neighbours meet in the next.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bracket: Vec<Vec<Tie>>,
}

impl Standings {
    /// The most players that a tournament holds.
    pub const MOST_PLAYERS: usize = 512;

    /// A tournament that waits for its first player.
    pub fn new(code: Code, format: Format, rules: Rules) -> Self {
        Self {
            code,
            phase: TournamentPhase::Waiting,
            format,
            rules,
            open: true,
            chat: false,
            ending: false,
            stalled: None,
            players: Vec::new(),
            games: Vec::new(),
            bracket: Vec::new(),
        }
    }

    /// A player's rank, from 1, and how they stand. `None` if they were removed.
    pub fn find(&self, number: PlayerNumber) -> Option<(usize, &Entrant)> {
        let mut ranked = (1..).zip(&self.players);
        ranked.find(|(_, player)| player.number == number)
    }
}

/// Why an arena cannot pair two people.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stall {
    /// Fewer than two are connected and want a game.
    TooFewPlayers,
    /// The server holds all the rooms that it allows.
    ServerFull,
    /// A reason newer than this crate.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// One player of a tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Entrant {
    /// What `games`, `bracket` and orders know them by.
    pub number: PlayerNumber,
    /// No other player has it, in any letter case.
    pub nick: Nick,
    /// The wins that count.
    pub wins: u32,
    /// The games that they have lost.
    pub losses: u32,
    /// Their hits in finished games, which break a tie.
    pub hits: u32,
    /// What they are doing.
    pub state: Activity,
}

impl Entrant {
    /// A player who has just entered.
    pub fn new(number: PlayerNumber, nick: Nick) -> Self {
        Self {
            number,
            nick,
            wins: 0,
            losses: 0,
            hits: 0,
            state: Activity::Waiting,
        }
    }
}

/// What a player of a tournament is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Activity {
    /// They are connected, and have no game.
    Waiting,
    /// They have a game.
    Playing,
    /// They have chosen to sit out.
    Resting,
    /// They were connected and left their last game to the clock, so sit out until they ask to play.
    TimedOut,
    /// They are not connected.
    Away,
    /// They have lost in a knockout.
    Out,
    /// An activity newer than this crate.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// A game of a tournament that is under way.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct LiveGame {
    /// Its room, which anybody may `watch`.
    pub code: Code,
    /// By seat.
    pub players: [PlayerNumber; 2],
}

/// One meeting in a knockout.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Tie {
    /// Null until it is known who plays, and for good beside a player who has a bye.
    pub players: [Option<PlayerNumber>; 2],
    /// Who goes on.
    pub winner: Option<PlayerNumber>,
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GameScore {
    /// Who won.
    pub winner: Seat,
    /// How they won.
    pub ended_by: EndedBy,
    /// By seat: the shots that each fired.
    pub shots: [u32; 2],
    /// By seat: how many of those hit.
    pub hits: [u32; 2],
}

/// A finished game of a tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GameReport {
    /// Its room.
    pub code: Code,
    /// In a knockout, from 1.
    pub round: Option<u8>,
    /// By seat.
    pub nicks: [Nick; 2],
    /// How it ended.
    pub score: GameScore,
    /// False if the win was given away once too often.
    pub counted: bool,
}
