//! From server to client.

use serde::{Deserialize, Serialize};

use super::{
    error::Refusal,
    id::Id,
    quick,
    status::Status,
    tournament::TournamentState,
    update::{FinishedGame, Update},
    view::ImpossibleView,
};
use crate::json;

/// One text frame from the server.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// Something happened, or a message was accepted.
    Update(Box<Update>),
    /// A message was refused, or the connection is ending.
    Error(Refusal),
    /// How a room stands.
    Status(Box<Status>),
    /// One of a room's finished games.
    Record(Box<FinishedGame>),
    /// How a tournament stands.
    Tournament(Box<TournamentState>),
    /// The connection works.
    Pong(Pong),
    /// A message newer than this crate, to be ignored.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

impl ServerMessage {
    /// The text of the frame.
    pub fn encode(&self) -> String {
        match self {
            Self::Update(update) => quick::update(update),
            other => json::encode(other),
        }
    }

    /// Reads a frame. One that no game could produce is an error, so what it holds is safe to
    /// index by.
    pub fn decode(text: &str) -> Result<Self, ImpossibleView> {
        let message =
            serde_json::from_str(text).map_err(|_| ImpossibleView("a malformed message"))?;
        match &message {
            Self::Update(update) => update.check()?,
            Self::Status(status) => status.check()?,
            Self::Record(game) => game.check()?,
            _ => {}
        }
        Ok(message)
    }
}

/// The answer to `ping`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Pong {
    /// The `id` of the message that this answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
}

impl Pong {
    /// The answer to the `ping` with this `id`.
    pub fn new(id: Option<Id>) -> Self {
        Self { id }
    }
}
