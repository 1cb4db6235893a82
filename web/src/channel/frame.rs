//! From a tab to its page. A frame holds only what has changed, and every text in it is plain text.

use std::sync::Arc;

use battleship_play::{Bookmark, GameResult, Question, Record, Removal, Tally};
use battleship_protocol::{Cell, Code, ErrorCode, Nick, Outcome, Seat, Token};
use serde::Serialize;

#[cfg(test)]
use super::ts;
use super::{
    BoardChange, BoardSide, Countdown, Download, HallClock, HallScene, Headline, Layout,
    Placements, Plate, PrivateLink, ResultCard, SeatChange, Subscribed,
};

/// With nothing in it, it answers a ping.
#[derive(Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FrameParts", optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// The page is of another build, and must load itself again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reload: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<Box<RoomInfo>>,
    /// It ends the answer to an inquiry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<Box<Row>>,
    /// What is wrong with the rules that were to be checked. Empty if nothing is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules_fault: Option<String>,
    /// The tab is not in the room yet, and this is what it waits for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entered: Option<Box<Entered>>,
    /// The tab is in a tournament. From now on, `entered` is for one of its games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub admitted: Option<Box<Entered>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hall: Option<Box<HallScene>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hall_clock: Option<HallClock>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub private_link: Option<Box<PrivateLink>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub download: Option<Box<Download>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transfer: Option<Box<SharedLink>>,
    /// The grids start again from blank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<Layout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headline: Option<Arc<Headline>>,
    /// The near player's, and the far one's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plates: Option<Box<[Plate; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Box<ResultCard>>,
    /// In a review: the number of each shot that mattered most, and why it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_shots: Option<Vec<(usize, String)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Countdown>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<BoardChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placements: Option<Placements>,
    /// All of the chat that is to be shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat: Option<Vec<Bubble>>,
    /// The announcements on show are about something that is no longer drawn.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub clear: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub says: Vec<Saying>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sounds: Vec<SoundCue>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub impacts: Vec<Impact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask: Option<Confirmation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep: Option<Box<FinishedGame>>,
    /// A game that ended while the page was not looking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep_earlier: Option<Box<FinishedGame>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Box<SeatChange>>,
    /// The ids of moves that the page need keep no longer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub settled: Vec<u64>,
    /// Lines of chat to put back in their box.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsaid: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<ts::Position>"))]
    pub bookmark: Option<Bookmark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recount: Option<Box<TallyUpdate>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subscribed: Option<Subscribed>,
}

/// The answer to a look at a room.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RoomInfo {
    pub tag: u32,
    pub room: RoomState,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub code: Option<Code>,
    /// From a private link. It opens a seat there.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub token: Option<Token>,
    pub title: String,
    /// Whose turn it is, or why the room cannot be looked at.
    pub state: String,
    pub rules: Vec<String>,
    /// The seats that can be asked for, each with what its button says.
    #[cfg_attr(test, ts(as = "Vec<(u8, String)>"))]
    pub lost_seats: Vec<(Seat, String)>,
}

/// One of the player's games, in their list.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    #[cfg_attr(test, ts(as = "String"))]
    pub token: Token,
    pub title: Option<String>,
    pub state: String,
    /// The code, for a screen reader.
    pub spelled: String,
    pub is_my_move: bool,
    #[cfg_attr(test, ts(as = "Option<ts::Removal>"))]
    pub removal: Option<Removal>,
    /// What to ask before that.
    pub question: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RoomState {
    /// A seat is free.
    Open,
    /// It is a tournament that takes newcomers.
    Tournament,
    /// It is one that takes none.
    ClosedTournament,
    Full,
    Over,
    /// There is no such room, or the token holds no seat in it.
    Unknown,
    /// It is a private link, and its end is missing.
    CutShort,
    /// The server cannot say just now.
    Unavailable,
}

/// The tab is in no room, and this is why.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failure {
    pub cause: Cause,
    pub text: String,
}

impl Failure {
    pub fn mistake(text: String) -> Self {
        let cause = Cause::Mistake;
        Self { cause, text }
    }

    pub fn refusal(code: ErrorCode, text: String) -> Self {
        use ErrorCode::{RateLimited, ServerFull, Unavailable};
        let cause = match code {
            ErrorCode::Replaced => Cause::Replaced,
            ErrorCode::GameFull => Cause::Full,
            ErrorCode::UnknownCode => Cause::Unknown,
            RateLimited | ServerFull | Unavailable => Cause::Passing,
            _ => Cause::Mistake,
        };
        Self { cause, text }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Trying again later may work.
    Passing,
    /// The seat was taken up in another tab or on another device.
    Replaced,
    Full,
    Unknown,
    /// What was asked for is wrong, and the player can mend it.
    Mistake,
    /// The page must ask for the server's password, and try again with that.
    Password,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entered {
    #[cfg_attr(test, ts(as = "String"))]
    pub code: Code,
    /// `None` for a spectator.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub nick: Option<Nick>,
    /// `None` where the page shows none.
    pub invitation: Option<SharedLink>,
    /// The code in the spelling alphabet, as a sentence.
    pub spelled: String,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SharedLink {
    pub link: String,
    /// The rows of the QR code, in hexadecimal. A dark square is a set bit, from the lowest.
    pub qr: Vec<String>,
    /// Who can use the link.
    pub reach: String,
    pub is_only_here: bool,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Bubble {
    pub number: u32,
    pub name: String,
    pub text: String,
    pub is_mine: bool,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Saying {
    pub text: String,
    /// `None` if it is only to be heard, since the drawing shows it.
    pub tone: Option<&'static str>,
    /// It goes on from the latest announcement, which stays on show.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub is_postscript: bool,
    /// The text for a screen reader, if that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub heard: Option<String>,
    /// The text for the page's own speech, if that is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub spoken: Option<String>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SoundCue {
    pub name: &'static str,
    pub pan: f32,
    pub after_ms: u64,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Impact {
    pub side: BoardSide,
    #[cfg_attr(test, ts(as = "String"))]
    pub at: Cell,
    #[cfg_attr(test, ts(as = "ts::Outcome"))]
    pub result: Outcome,
    /// The index of the ship that it sank.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ship: Option<u8>,
    /// What to show over it: "Hit!"
    pub word: String,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Confirmation {
    #[cfg_attr(test, ts(as = "ts::Question"))]
    pub question: Question,
    pub text: String,
}

/// A finished game, for the page to store.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FinishedGame {
    /// The same for every record of this game.
    pub name: String,
    #[cfg_attr(test, ts(as = "ts::GameRecord"))]
    pub record: Record,
    #[cfg_attr(test, ts(as = "ts::GameResult"))]
    pub result: GameResult,
}

impl FinishedGame {
    pub fn of(record: Record) -> Box<Self> {
        Box::new(Self {
            name: record.name_with_ending(),
            result: record.result(),
            record,
        })
    }
}

/// A [`Recount`](battleship_play::Recount), for the page to store and to show.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TallyUpdate {
    #[cfg_attr(test, ts(as = "Option<ts::Opaque>"))]
    pub sum: Option<Tally>,
    pub added: Vec<String>,
    pub unreadable: Vec<usize>,
    pub lines: Vec<String>,
    pub beaten: Vec<BeatenCaptain>,
    #[cfg_attr(test, ts(as = "ts::Receipt"))]
    pub receipt: serde_json::Value,
}

/// A [`Conquest`](battleship_play::Conquest), in words.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BeatenCaptain {
    pub level: &'static str,
    pub badge: String,
    /// The level to suggest after another win, and the label of its button.
    pub next: Option<(&'static str, String)>,
}
