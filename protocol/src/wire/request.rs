//! From client to server.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    code::{Code, Token},
    error::{ErrorCode, Refusal},
    text::{ChatText, Nick},
};
use crate::{Cell, Rules, Ship};

/// The version of the wire protocol that this crate speaks.
pub const PROTOCOL: u32 = 1;

/// A number chosen by the client, which the answer repeats.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Id(serde_json::Number);

impl From<u64> for Id {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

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
    /// Plays the odds, and hides its fleet from whoever does the same.
    Hard,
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
}

impl Join {
    /// Joins, or rejoins, the room with this code.
    pub fn new(nick: Nick, token: Token, code: Code) -> Self {
        Self {
            protocol: PROTOCOL,
            nick,
            token,
            code,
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
    #[serde(untagged)]
    Action(Action),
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
}

impl Request {
    /// A request with no `id` and no `game`.
    pub fn new(message: ClientMessage) -> Self {
        Self {
            message,
            id: None,
            game: None,
        }
    }

    /// The text of the frame.
    pub fn encode(&self) -> String {
        super::encode(self)
    }

    /// Reads a frame, or gives the error that answers it.
    pub fn decode(text: &str) -> Result<Self, Refusal> {
        if let Some(shot) = Self::plain_shot(text) {
            return Ok(shot);
        }
        let frame: Value = serde_json::from_str(text).map_err(bad_message)?;
        let id: Option<Id> = read(&frame["id"])?;
        let rest = || Ok((message(&frame)?, read(&frame["game"])?));
        match rest() {
            Ok((message, game)) => Ok(Self { message, id, game }),
            Err(refusal) => Err(Refusal::answering(refusal, id)),
        }
    }

    /// Nearly every frame is a well-formed shot, which can be read with nothing allocated.
    fn plain_shot(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Fields<'a> {
            r#type: &'a str,
            at: &'a str,
            id: Option<Id>,
            game: Option<u32>,
        }
        // Serde would also read a struct from an array.
        let Fields {
            r#type: "fire",
            at,
            id,
            game,
        } = serde_json::from_str(text.starts_with('{').then_some(text)?).ok()?
        else {
            return None;
        };
        Some(Self {
            message: ClientMessage::Action(Action::Fire {
                at: at.parse().ok()?,
            }),
            id,
            game,
        })
    }
}

fn message(frame: &Value) -> Result<ClientMessage, Refusal> {
    let kind = frame["type"]
        .as_str()
        .ok_or_else(|| bad_message("a message is an object with a `type`"))?;
    let enters = matches!(kind, "create" | "join" | "watch");
    if enters && frame["protocol"].is_number() && frame["protocol"] != PROTOCOL {
        let reason = format!("this server speaks protocol {PROTOCOL}");
        return Err(Refusal::new(ErrorCode::UnsupportedProtocol, reason));
    }
    let message = match kind {
        "create" => read(frame).map(ClientMessage::Create),
        "join" => read(frame).map(ClientMessage::Join),
        "watch" => read(frame).map(ClientMessage::Watch),
        _ => read(frame).map(ClientMessage::Action),
    };
    message.map_err(|malformed| wrong_value(kind, frame).unwrap_or(malformed))
}

/// Finds a field of the right JSON type whose value is wrong: that has a code of its own.
fn wrong_value(kind: &str, frame: &Value) -> Option<Refusal> {
    fn check<T: DeserializeOwned>(
        field: &Value,
        typed: fn(&Value) -> bool,
        code: ErrorCode,
    ) -> Option<Refusal> {
        T::deserialize(field)
            .err()
            .filter(|_| typed(field))
            .map(|error| Refusal::new(code, error))
    }
    let nick = || check::<Nick>(&frame["nick"], Value::is_string, ErrorCode::BadNick);
    let code = || check::<Code>(&frame["code"], Value::is_string, ErrorCode::UnknownCode);
    match kind {
        "create" => nick()
            .or_else(|| check::<Rules>(&frame["rules"], Value::is_object, ErrorCode::BadRules))
            .or_else(|| check::<Level>(&frame["computer"], Value::is_string, ErrorCode::BadRules)),
        "join" => nick().or_else(code),
        "watch" => code(),
        "place" => check::<Vec<Ship>>(&frame["ships"], Value::is_array, ErrorCode::BadFleet),
        "fire" => check::<Cell>(&frame["at"], Value::is_string, ErrorCode::OffGrid),
        "chat" => check::<ChatText>(&frame["text"], Value::is_string, ErrorCode::BadChat),
        _ => None,
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(bad_message)
}

fn bad_message(reason: impl ToString) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, reason)
}
