//! From client to server.

use serde::{Deserialize, Serialize};

use super::{
    code::{Code, Token},
    history::History,
    id::Id,
    password::Password,
    seat_request::{AskSeat, Cancel, RecordQuery},
    subscription::Subscribe,
    text::{ChatText, Nick},
    tournament_request::{CreateTournament, JoinTournament, Order, WatchTournament},
};
use crate::{
    json,
    rules::{cell::Cell, options::Rules, ship::Ship},
};

/// The version of the wire protocol that this crate speaks.
pub const PROTOCOL: u32 = 1;

/// How well the computer plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// For a young child.
    Easy,
    /// Hunts, then follows up a hit.
    Normal,
    /// Plays the odds, expects what people do, and hides its fleet well.
    Hard,
    /// Also remembers how the player played their latest games.
    Admiral,
}

/// Opens a room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Create {
    protocol: u32,
    /// The creator's name.
    pub nick: Nick,
    /// The key to seat 0, saved before it is sent.
    pub token: Token,
    /// What to play.
    #[serde(default)]
    pub rules: Rules,
    /// If given, the computer takes seat 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<Level>,
    /// The creator's earlier games, for `admiral`. Any other room ignores them.
    #[serde(default, skip_serializing_if = "History::is_empty")]
    pub history: History,
    /// For a server that asks for one. Any other ignores it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<Password>,
    /// Tells this device from others that may get the token.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<Token>,
}

impl Create {
    /// A room for two people.
    pub fn new(nick: Nick, token: Token, rules: Rules) -> Self {
        Self {
            protocol: PROTOCOL,
            nick,
            token,
            rules,
            computer: None,
            history: History::default(),
            password: None,
            device: None,
        }
    }
}

/// Takes the free seat, or takes back the one that the token holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Join {
    protocol: u32,
    /// The player's name. A player who returns keeps the first one.
    pub nick: Nick,
    /// The key to the seat, saved before it is sent.
    pub token: Token,
    /// The room.
    pub code: Code,
    /// Tells this device from others that have the token.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<Token>,
    /// Nobody pressed anything, so a seat that another device has taken is left to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resume: bool,
}

impl Join {
    /// Joins, or rejoins, the room with this code.
    pub fn new(nick: Nick, token: Token, code: Code) -> Self {
        Self {
            protocol: PROTOCOL,
            nick,
            token,
            code,
            device: None,
            resume: false,
        }
    }
}

/// Follows a room without a seat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Watch {
    protocol: u32,
    /// The room.
    pub code: Code,
}

impl Watch {
    /// Watches the room with this code.
    pub fn new(code: Code) -> Self {
        Self {
            protocol: PROTOCOL,
            code,
        }
    }
}

/// Asks how a room stands, without entering it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StatusQuery {
    protocol: u32,
    /// The room.
    pub code: Code,
    /// The key to a seat there. Without one, the answer names no seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Token>,
    /// The asker's device, as it would give it in a [`Join`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<Token>,
}

impl StatusQuery {
    /// Asks about the room with this code, as the token's holder or as anybody.
    pub fn new(code: Code, token: Option<Token>) -> Self {
        Self {
            protocol: PROTOCOL,
            code,
            token,
            device: None,
        }
    }
}

/// What a seated player can do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Places the whole fleet. It may be sent again until the battle starts.
    Place {
        /// In the order of the rules' fleet.
        ships: Vec<Ship>,
    },
    /// Keeps a fleet that is still being arranged. It takes back any that was placed.
    Draft {
        /// The first ships of the rules' fleet, or all of them.
        ships: Vec<Ship>,
    },
    /// Fires one shot. Sent again, it is refused and changes nothing.
    Fire {
        /// On the opponent's grid.
        at: Cell,
    },
    /// Gives up.
    Resign,
    /// Takes the win from an absent opponent.
    Claim,
    /// Offers or accepts another game.
    Rematch,
    /// Talks to the other player.
    Chat {
        /// One line.
        text: ChatText,
    },
    /// Lets whoever has asked for the opponent's seat have it.
    GiveSeat,
    /// Turns them down.
    RefuseSeat,
}

/// Everything that a client can say.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's type says it")]
pub enum ClientMessage {
    Create(Create),
    Join(Join),
    Watch(Watch),
    Status(StatusQuery),
    Record(RecordQuery),
    AskSeat(AskSeat),
    Cancel(Cancel),
    Subscribe(Box<Subscribe>),
    CreateTournament(CreateTournament),
    JoinTournament(JoinTournament),
    WatchTournament(WatchTournament),
    /// Leaves the room, and goes on following any tournament. It is answered with a `pong`.
    Leave,
    /// The player has the room's latest update before their eyes. It is answered with a `pong`.
    Seen,
    /// Asks for a `pong`, in or out of a room.
    Ping,
    #[serde(untagged)]
    Action(Action),
    #[serde(untagged)]
    Order(Order),
}

/// One text frame from a client.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Request {
    /// What is asked.
    #[serde(flatten)]
    pub message: ClientMessage,
    /// Repeated by the answer, and by no other message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// The `view.game` that an action is meant for. It is refused once a rematch has begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<u32>,
    /// A random number for a line of chat. Sent again with the same one, the line is not said twice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nonce: Option<u64>,
}

impl Request {
    /// A request with no `id`, `game` or `nonce`.
    pub fn new(message: ClientMessage) -> Self {
        Self {
            message,
            id: None,
            game: None,
            nonce: None,
        }
    }

    /// The text of the frame.
    pub fn encode(&self) -> String {
        json::encode(self)
    }
}
