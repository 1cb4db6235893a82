//! What TypeScript is told of other crates' types. Only as much is declared as the page reads.
//!
//! With `remote`, an enum here stops compiling when it no longer matches the real one.

#![allow(dead_code)]

use std::collections::BTreeMap;

use battleship_protocol::{Cell, Password};
use serde::Serialize;
use ts_rs::TS;

/// The page only stores it, and sends it back.
#[derive(TS)]
#[ts(type = "unknown")]
pub struct Opaque;

/// The page's own, which the tab only repeats.
#[derive(TS)]
#[ts(type = r#"import("./shell/tally.js").Receipt"#)]
pub struct Receipt;

#[derive(Serialize, TS)]
#[serde(remote = "battleship_play::Move")]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Fire {
        #[ts(as = "String")]
        at: Cell,
    },
    PutShip {
        ship: usize,
        #[ts(as = "String")]
        at: Cell,
        #[ts(as = "Direction")]
        dir: battleship_protocol::Direction,
    },
    Shuffle,
    Ready,
    Say {
        text: String,
    },
    Resign,
    Claim,
    Confirm {
        #[ts(as = "Question")]
        question: battleship_play::Question,
    },
    Rematch,
    GiveSeat,
    RefuseSeat,
}

#[derive(Serialize, TS)]
#[serde(remote = "battleship_protocol::Direction")]
pub enum Direction {
    #[serde(rename = "h")]
    Horizontal,
    #[serde(rename = "v")]
    Vertical,
}

#[derive(Serialize, TS)]
#[serde(remote = "battleship_protocol::Outcome", rename_all = "snake_case")]
pub enum Outcome {
    Miss,
    Hit,
    Sunk,
}

#[derive(Serialize, TS)]
#[serde(remote = "battleship_play::Question", rename_all = "snake_case")]
pub enum Question {
    Resign,
    Claim,
}

#[derive(Serialize, TS)]
#[serde(remote = "battleship_play::Removal", rename_all = "snake_case")]
pub enum Removal {
    Cancel,
    Dismiss,
    Forget,
}

#[derive(Serialize, TS)]
#[serde(remote = "battleship_play::PasswordOffer", rename_all = "snake_case")]
pub enum PasswordOffer {
    Nothing,
    Remembered(#[ts(as = "String")] Password),
    Typed(#[ts(as = "String")] Password),
}

pub type TypingTable = BTreeMap<Typed, BTreeMap<CellKey, (Typed, CellOutcome)>>;

#[derive(Serialize, TS)]
#[serde(remote = "battleship_play::Typed", rename_all = "snake_case")]
pub enum Typed {
    Nothing,
    Letter,
    Command,
    Cell,
    Mistake,
}

#[derive(Serialize, TS)]
#[serde(remote = "battleship_play::CellKey", rename_all = "snake_case")]
pub enum CellKey {
    Command,
    Column,
    OtherLetter,
    Row,
    OtherDigit,
    Separator,
    Enter,
    Erase,
    Other,
}

#[derive(Serialize, TS)]
#[serde(remote = "battleship_play::CellOutcome", rename_all = "snake_case")]
pub enum CellOutcome {
    Unused,
    Absorbed,
    Aim,
    NeedsRow,
    NeedsColumn,
    Unfinished,
    OffGrid,
}

// The rest are parts of stored formats, whose fields never change.

#[derive(TS)]
#[ts(optional_fields)]
pub struct Position {
    game: u32,
    shots_seen: usize,
    last_shot: Option<String>,
    placer: Option<u8>,
}

#[derive(TS)]
pub struct GameResult {
    id: String,
}

#[derive(TS)]
pub struct GameRecord {
    finished_at: Option<String>,
    game: u32,
    seat: u8,
    winner: u8,
    players: Vec<RecordedPlayer>,
}

#[derive(TS)]
pub struct RecordedPlayer {
    nick: String,
    computer: Option<String>,
}
