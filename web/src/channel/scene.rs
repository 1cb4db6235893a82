//! The part of a frame that stands around the grids: the banner, the players, the rules and the result.

use serde::Serialize;

use super::BoardSide;

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Layout {
    pub size: u8,
    /// Each rule's drawing, and its sentence.
    pub rules: Vec<(&'static str, String)>,
}

/// What a glance should show.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Headline {
    pub scene: SceneName,
    pub banner: String,
    pub mood: Mood,
    /// The grid where the next shot falls, or that a review is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub target: Option<BoardSide>,
    /// The grid that the viewer fires at. It changes only on a shared device.
    pub aim: BoardSide,
    /// On a shared device: who is to place. Their grid stays covered until they ask for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub cover: Option<String>,
    /// Who is watching or asks for something, and after a game the score.
    pub facts: String,
    pub offers: Vec<Offer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub reminder: Option<Box<Reminder>>,
    /// In a review: the shot's number, and the summary's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub steps: Option<[usize; 2]>,
}

/// What the player can send to an opponent who is awaited and away.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Reminder {
    pub text: String,
    /// No clock will move the game on, so this is the thing to do.
    pub is_main: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SceneName {
    Placing,
    Battle,
    Over,
    Review,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Calm,
    MyMove,
    Won,
    Lost,
    Trouble,
}

/// Something that the page should offer now.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    Place,
    Ready,
    /// A shot is due from this device.
    Fire,
    /// The game waits for a friend at another device.
    Wait,
    /// The second seat is free.
    Invite,
    /// The link can be given to a spectator.
    Share,
    /// The viewer plays in a room.
    Seat,
    /// Their seat can be moved to another device.
    Transfer,
    /// Both players are at this device.
    Pass,
    /// The viewer only watches a room.
    Watch,
    Chat,
    Claim,
    Resign,
    Rematch,
    /// Somebody is asking for the opponent's seat.
    AnswerForSeat,
    /// The game has a record, to review or to download.
    Record,
    /// Nothing is left for a spectator but the home page.
    Home,
    /// The game is a tournament's, and the viewer may go back to its hall.
    Onward,
    /// They can ask it for no next game.
    SitOut,
    /// They organise it, and can step out of their own game for that.
    Organise,
}

/// A clock that has been set, or with no time, stopped.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Countdown {
    pub left_ms: Option<u64>,
    pub whole_ms: u64,
}

/// A player, as they are shown beside their grid.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plate {
    pub name: String,
    /// Which drawing they get, and its colour's angle.
    pub face: &'static str,
    pub hue: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub state: Option<PlayerState>,
    /// That state in a word, or else their wins in this room. It may be empty.
    pub note: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PlayerState {
    Away,
    Placing,
    Ready,
}

/// How a game ended.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResultCard {
    pub title: String,
    pub winner: BoardSide,
    /// Each row has a heading, the near player's figure and the far one's.
    pub figures: [[String; 3]; 2],
    /// The captain's. It may be empty.
    pub remark: String,
    /// The text to share.
    pub emoji: String,
}
