//! From the page to its tab. Text that a person typed comes as it is, to be checked and answered.

use battleship_play::{Bookmark, Line, Move, PasswordOffer, Position, Removal, Report};
use battleship_protocol::{Cell, Code, Level, Subscription, Token, TurnRule};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

#[cfg(test)]
use super::ts;
use super::{HallRequest, StoredSeat, TournamentForm};

/// A frame that no page of this build would send. It ends the connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Junk;

/// One text frame from the page.
#[derive(Debug)]
pub struct PageMessage(pub(crate) PageRequest);

impl PageMessage {
    /// How much longer than the public protocol's a message may be, since one holds a whole record.
    pub const EXTRA_BYTES: usize = 16 * 1024;

    pub fn decode(text: &str) -> Result<Self, Junk> {
        serde_json::from_str(text).map(Self).map_err(|_| Junk)
    }

    /// If this is a ping, the frame that shows the page that its link works while the tab is busy.
    ///
    /// The tab still answers the ping in its turn, once all that came before it is done.
    pub fn busy_frame(&self) -> Option<&'static str> {
        matches!(self.0, PageRequest::Ping).then_some(r#"{"busy":true}"#)
    }

    pub fn is_move(&self) -> bool {
        matches!(self.0, PageRequest::Move { .. })
    }

    pub fn is_chat(&self) -> bool {
        matches!(self.0.sound_move(), Some(Move::Say { .. }))
    }

    pub fn is_tally(&self) -> bool {
        matches!(self.0, PageRequest::Tally(_))
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum PageRequest {
    /// Scripts cannot see the WebSocket's own pings.
    Ping,
    Prefer(PageSettings),
    /// Asks about a room. The `text` is whatever was typed or pasted, and the answer repeats `tag`.
    Look {
        tag: u32,
        text: String,
    },
    /// Brings one of the page's seats up to date, and asks for its row in the list.
    Inquire(Box<InquireRequest>),
    /// Asks whether a game could be played under these rules.
    CheckRules {
        rules: RulesForm,
    },
    Enter(Box<EnterRequest>),
    /// A [`Pending`](battleship_play::Pending) move. It was stored, and may be damaged.
    Move {
        id: u64,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<ts::Position>", optional = nullable))]
        seen: Option<Stored<Position>>,
        #[cfg_attr(test, ts(as = "ts::Move"))]
        what: Stored<Move>,
    },
    Report {
        what: Topic,
        side: BoardSide,
        #[cfg_attr(test, ts(as = "String"))]
        at: Cell,
    },
    Review {
        step: ReviewStep,
    },
    /// Reviews a record that the page has kept.
    Replay {
        #[cfg_attr(test, ts(as = "ts::GameRecord"))]
        record: Value,
        /// The number of the shot to open at.
        #[cfg_attr(test, ts(optional = nullable))]
        step: Option<usize>,
    },
    /// Asks for the link that moves this seat to another device.
    Transfer,
    Tally(Box<TallyRequest>),
    Subscribe(Box<SubscribeRequest>),
    /// The player has the latest frame before their eyes, and needs no notification of it.
    Seen,
    Hall {
        what: HallRequest,
    },
}

impl PageRequest {
    /// `None` unless it is a move, and that can be read.
    pub fn sound_move(&self) -> Option<&Move> {
        match self {
            Self::Move {
                what: Stored::Sound(what),
                ..
            } => Some(what),
            _ => None,
        }
    }
}

/// Something from the page's storage. Damage to it does not make its message junk.
#[derive(Debug)]
pub enum Stored<T> {
    Sound(T),
    Damaged,
}

/// A tagged message is read whole before its fields are, so a failure here leaves nothing half read.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Stored<T> {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        Ok(T::deserialize(field).map_or(Self::Damaged, Self::Sound))
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct InquireRequest {
    pub key: SeatKey,
    pub stored: StoredSeat,
    #[cfg_attr(test, ts(as = "Option<ts::Removal>"))]
    pub removal: Option<Removal>,
}

/// Says where to notify the player of one of the page's seats.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SubscribeRequest {
    pub key: SeatKey,
    pub stored: StoredSeat,
    /// `None` ends the notifications.
    #[cfg_attr(test, ts(as = "ts::Opaque"))]
    pub subscription: Option<Subscription>,
    /// Where they went, if they are ending and the page knows.
    #[cfg_attr(test, ts(optional = nullable))]
    pub endpoint: Option<String>,
}

/// What opens a seat.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct SeatKey {
    /// As typed.
    pub nick: String,
    #[cfg_attr(test, ts(as = "String"))]
    pub token: Token,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub device: Option<Token>,
    #[cfg_attr(test, ts(as = "String"))]
    pub code: Code,
    pub partner: Option<PartnerForm>,
}

/// The second player of a game on one device.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PartnerForm {
    /// As typed.
    pub nick: String,
    #[cfg_attr(test, ts(as = "String"))]
    pub token: Token,
}

/// Games to add to the tally that the page keeps. Both were stored, and may be damaged.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TallyRequest {
    /// The last [`TallyUpdate::sum`](super::TallyUpdate::sum), or null.
    #[cfg_attr(test, ts(as = "ts::Opaque"))]
    pub sum: Value,
    /// Oldest first.
    #[cfg_attr(test, ts(as = "Vec<ts::Opaque>"))]
    pub results: Vec<Value>,
    /// From the stored records: a level, and the fewest shots that sank its fleet.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Vec<ts::Opaque>"))]
    pub sinkings: Vec<Value>,
    /// The answer repeats it, so that the page knows what was answered.
    #[cfg_attr(test, ts(as = "ts::Receipt"))]
    pub receipt: Value,
    /// The game that has just ended here was new to the page.
    pub is_news: bool,
}

/// The settings that change what the tab says, and when.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PageSettings {
    pub jokes: bool,
    pub chat: bool,
    pub pace_ms: u16,
    pub speak: bool,
    pub spell_cells: bool,
    #[serde(default)]
    pub input_method: InputMethod,
}

/// What the player last played with. Without a pointer, they may well be listening.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum InputMethod {
    #[default]
    Pointer,
    /// A phone's screen reader takes every touch, so none is running.
    Finger,
    Keyboard,
    Unknown,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(rename_all = "camelCase")]
pub struct EnterRequest {
    pub way: WayIn,
    /// The page's own address, without a code. Only the page knows it behind every proxy.
    pub address: String,
    /// Where the page had got to, if this is a reconnection.
    #[cfg_attr(test, ts(as = "Option<ts::Position>"))]
    pub bookmark: Option<Bookmark>,
    /// What the page keeps of the seat. `None` if it has nothing.
    pub stored: Option<StoredSeat>,
    /// The player has just asked to go in, so the seat may be taken from another device.
    #[serde(default)]
    pub is_pressed: bool,
    /// The page was in the review of the room's game, at the shot with this number.
    pub review: Option<usize>,
    /// In a tournament: the game that the page last showed, and that the bookmark is of.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub room: Option<Value>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WayIn {
    Create {
        nick: String,
        #[cfg_attr(test, ts(as = "String"))]
        token: Token,
        #[cfg_attr(test, ts(as = "Option<String>", optional = nullable))]
        device: Option<Token>,
        rules: RulesForm,
        #[cfg_attr(test, ts(as = "Option<String>", optional = nullable))]
        computer: Option<Level>,
        /// For `admiral`: each a `PastGame`, oldest first. They come from storage, so any may be damaged.
        #[cfg_attr(test, ts(as = "Option<Vec<ts::Opaque>>", optional = nullable))]
        history: Option<Vec<Value>>,
        #[cfg_attr(test, ts(optional = nullable))]
        partner: Option<PartnerForm>,
        /// With this, it is a tournament that is created, and the token is its organiser's.
        #[cfg_attr(test, ts(optional = nullable))]
        tournament: Option<TournamentForm>,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "ts::PasswordOffer"))]
        password: PasswordOffer,
    },
    Join(SeatKey),
    Watch {
        #[cfg_attr(test, ts(as = "String"))]
        code: Code,
    },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RulesForm {
    pub size: u8,
    pub touching: bool,
    #[cfg_attr(test, ts(as = "String"))]
    pub turn: TurnRule,
    /// As typed: "5, 4, 3".
    pub fleet: String,
    pub clock_ms: Option<u32>,
}

/// What a report is about. A row or a column is the one that the page's cursor is in.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

impl Topic {
    /// The report that is meant while the cursor is on this cell.
    pub fn at(self, cursor: Cell) -> Report {
        match self {
            Self::Turn => Report::Turn,
            Self::Situation => Report::Situation,
            Self::Row => Report::Line(Line::Row(cursor.row())),
            Self::Column => Report::Line(Line::Column(cursor.col())),
            Self::OwnFleet => Report::OwnFleet,
            Self::EnemyFleet => Report::EnemyFleet,
            Self::Rules => Report::Rules,
        }
    }
}

/// One of the two grids. The near one is the viewer's own, or a spectator's first.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum BoardSide {
    Near,
    Far,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
