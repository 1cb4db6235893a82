//! A tournament between its games: what the page draws of it, and what the page can ask.

use battleship_play::Sheet;
use battleship_protocol::{Code, Format, Grid, PlayerNumber, Token, TournamentPhase};
use serde::{Deserialize, Serialize};

use super::SharedLink;

/// It is sent whole, whenever any of it has changed. With it, the page leaves any game that it shows.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HallScene {
    pub role: HallRole,
    #[cfg_attr(test, ts(type = r#""waiting" | "running" | "over""#))]
    pub phase: TournamentPhase,
    pub title: String,
    pub headline: String,
    /// The player's own rank, as a sentence.
    pub own_rank: String,
    /// How it is won.
    pub rule: String,
    /// "28 players".
    pub head_count: String,
    /// In order of rank. Only the organiser gets them all.
    pub rows: Vec<HallRow>,
    /// "and 18 more", or empty.
    pub more: String,
    pub games: Vec<HallGame>,
    /// The rounds of a knockout that matter now.
    pub bracket: Vec<HallRound>,
    /// How many of the first rows stand on it.
    pub podium: usize,
    pub offers: Vec<HallOffer>,
    pub is_open: bool,
    pub has_chat: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum HallRole {
    Player,
    Organiser,
    /// Anybody without a token.
    Projector,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HallRow {
    pub number: u16,
    pub rank: usize,
    pub name: String,
    pub hue: u16,
    pub wins: u32,
    pub losses: u32,
    /// What they are doing, in a word. It may be empty.
    pub note: String,
    /// They are not taking part just now.
    pub is_idle: bool,
    pub is_me: bool,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HallGame {
    #[cfg_attr(test, ts(as = "String"))]
    pub code: Code,
    /// "Ada against Bob".
    pub label: String,
    pub names: [String; 2],
    /// For the projector: the shots that each has received, as the protocol writes them.
    #[cfg_attr(test, ts(as = "Option<[Vec<String>; 2]>"))]
    pub grids: Option<[Grid; 2]>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HallRound {
    pub name: String,
    /// Each has two names, which are empty until they are known, and the index of its winner.
    pub ties: Vec<([String; 2], Option<usize>)>,
    /// "and 18 more", or empty.
    pub more: String,
}

/// Something that the hall should offer now.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum HallOffer {
    /// Newcomers can join, so the invitation is worth showing.
    Invite,
    SitOut,
    PlayAgain,
    StepBackIn,
    Start,
    AddTime,
    End,
    EndNow,
    /// Opening it to newcomers, or closing it.
    Admit,
    Chat,
    PlayToo,
    Download,
}

/// What an arena's clock shows.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HallClock {
    /// `None` if there is none to show.
    pub left_ms: Option<u64>,
    pub is_running: bool,
}

/// A link that holds a token, and who it is for.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PrivateLink {
    pub advice: String,
    pub shared: SharedLink,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TournamentForm {
    #[cfg_attr(test, ts(as = "String"))]
    pub format: Format,
    pub minutes: u32,
}

/// A name comes as it was typed.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HallRequest {
    Start,
    AddTime,
    End,
    EndNow,
    Admit {
        yes: bool,
    },
    Chat {
        yes: bool,
    },
    PlayToo {
        nick: String,
    },
    Rename {
        player: PlayerNumber,
        nick: String,
    },
    Remove {
        player: PlayerNumber,
    },
    /// It is answered with the private link that holds this token.
    Reissue {
        player: PlayerNumber,
        #[cfg_attr(test, ts(as = "String"))]
        token: Token,
    },
    /// Asks for the link that moves the page's own place to another device.
    Transfer,
    Download {
        #[cfg_attr(test, ts(type = r#""standings" | "games""#))]
        sheet: Sheet,
    },
    SitOut,
    PlayAgain,
    Watch {
        #[cfg_attr(test, ts(as = "String"))]
        code: Code,
    },
    /// Leaves a game that is over, or only watched.
    ComeBack,
    /// The organiser leaves their own game for the hall, and goes back.
    StepOut,
    StepBackIn,
    /// Asks to be told the standings.
    Report,
}
