//! From the page to its tab. Text that a person typed comes as it is, to be checked and answered.

use battleship_play::{Bookmark, PasswordOffer, Question};
use battleship_protocol::{Cell, Code, Direction, Level, Token, TurnRule};
use serde::{Deserialize, Serialize};

/// A frame that no page of this build would send. It ends the connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Junk;

/// One text frame from the page.
#[derive(Debug)]
pub struct PageMessage(pub(crate) Wish);

impl PageMessage {
    /// How much longer than the public protocol's a message may be, since one holds a whole record.
    pub const EXTRA_BYTES: usize = 16 * 1024;

    pub fn decode(text: &str) -> Result<Self, Junk> {
        serde_json::from_str(text).map(Self).map_err(|_| Junk)
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Wish {
    /// Scripts cannot see the WebSocket's own pings.
    Ping,
    Prefer(Tastes),
    /// Asks about a room. The `code` is whatever was typed or pasted, and the answer repeats `tag`.
    Look {
        tag: u32,
        code: String,
        token: Option<Token>,
    },
    Enter(Box<Knock>),
    Move {
        what: Move,
    },
    Report {
        what: Topic,
        side: BoardSide,
        at: Cell,
    },
    Review {
        step: ReviewStep,
    },
    /// Reviews a record that the page has kept.
    Replay {
        record: serde_json::Value,
    },
    /// Asks for the link that moves this seat to another device.
    Transfer,
    Tally(Box<Uncounted>),
}

/// Games to add to the tally that the page keeps. Both were stored, and may be damaged.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Uncounted {
    /// The last [`Recount::tally`](super::Recount::tally), or null.
    pub tally: serde_json::Value,
    /// Oldest first.
    pub results: Vec<serde_json::Value>,
    /// The answer repeats it, so that the page knows what was answered.
    pub receipt: serde_json::Value,
    /// The number of the game that has just ended here, if it is the last of the results.
    pub news_of: Option<u32>,
}

/// The settings that change what the tab says, and when.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tastes {
    pub jokes: bool,
    pub chat: bool,
    pub pace_ms: u16,
    pub speak: bool,
    pub spell_cells: bool,
    #[serde(default)]
    pub hand: Hand,
}

/// What the player last played with. Without a pointer, they may well be listening.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hand {
    #[default]
    Pointer,
    Keyboard,
    Unknown,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Knock {
    pub way: WayIn,
    /// The page's own address, without a code. Only the page knows it behind every proxy.
    pub address: String,
    /// Where the page had got to, if this is a reconnection.
    pub bookmark: Option<Bookmark>,
    /// The bookmark that the page stored at its last visit. It may be damaged.
    #[serde(default)]
    pub last_visit: serde_json::Value,
    /// A move that the page sent, and heard nothing of.
    pub unanswered: Option<Move>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WayIn {
    Create {
        nick: String,
        token: Token,
        rules: RulesForm,
        computer: Option<Level>,
        #[serde(default)]
        password: PasswordOffer,
    },
    Join {
        nick: String,
        token: Token,
        code: Code,
    },
    Watch {
        code: Code,
    },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RulesForm {
    pub size: u8,
    pub touching: bool,
    pub turn: TurnRule,
    /// As typed: "5, 4, 3".
    pub fleet: String,
    pub clock_ms: Option<u32>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Move {
    Fire {
        at: Cell,
    },
    PutShip {
        ship: usize,
        at: Cell,
        dir: Direction,
    },
    Shuffle,
    Ready,
    Say {
        text: String,
    },
    Resign,
    Claim,
    Rematch,
    Confirm {
        question: QuestionName,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestionName {
    Resign,
    Claim,
}

impl From<QuestionName> for Question {
    fn from(name: QuestionName) -> Self {
        match name {
            QuestionName::Resign => Self::Resign,
            QuestionName::Claim => Self::Claim,
        }
    }
}

impl From<Question> for QuestionName {
    fn from(question: Question) -> Self {
        match question {
            Question::Resign => Self::Resign,
            Question::Claim => Self::Claim,
        }
    }
}

/// What a report is about. A row or a column is the one that the page's cursor is in.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Turn,
    Situation,
    Row,
    Column,
    OwnFleet,
    EnemyFleet,
    Rules,
}

/// One of the two grids. The near one is the viewer's own, or a spectator's first.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoardSide {
    Near,
    Far,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReviewStep {
    /// Opens the review of the game that has just ended.
    Open,
    Close,
    Back,
    Forward,
    OwnBefore,
    OwnAfter,
    Summary,
    To(usize),
}
