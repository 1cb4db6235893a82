use serde::{Deserialize, Serialize};

use super::id::Id;

/// Why a message was refused. A client words these itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// Not a message that the server knows.
    BadMessage,
    /// The server does not speak this `protocol`. The connection closes.
    UnsupportedProtocol,
    /// A rule is out of range, or the fleet does not fit the grid.
    BadRules,
    /// The nick is empty, too long or unprintable.
    BadNick,
    /// No room has this code, or it has expired.
    UnknownCode,
    /// Both seats are taken.
    GameFull,
    /// The connection holds no seat.
    NotInGame,
    /// The move does not belong to this phase or this game.
    WrongPhase,
    /// The ships cannot lie there.
    BadFleet,
    /// It is the other player's turn.
    NotYourTurn,
    /// The cell is not on this grid.
    OffGrid,
    /// The cell was already fired at.
    AlreadyFired,
    /// A newer connection took this seat. The connection closes.
    Replaced,
    /// Too much, too fast. The connection closes, unless the message was chat.
    RateLimited,
    /// The server has all the connections or rooms that it allows. The connection closes.
    ServerFull,
    /// The store failed, and the outcome is unknown: join again and read the view.
    Unavailable,
    /// The player in question is here. For a claim, they may also owe no move, or have just left.
    NotAbsent,
    /// The chat text is empty, too long or unprintable.
    BadChat,
    /// The room has all the spectators that it allows. The connection closes.
    TooManySpectators,
    /// The room's history is full. Its game can be finished, but nothing more added.
    RoomExhausted,
    /// The server asks for a password to open a room, and this one is empty or wrong.
    WrongPassword,
    /// This address has sent too many wrong passwords, so this one was not checked.
    TooManyPasswords,
    /// A request for a seat of this room awaits its answer.
    SeatAsked,
    /// This token asked for a seat, and was turned down or has had to give it back.
    SeatDenied,
    /// The code is a tournament's, which `join_tournament` and `watch_tournament` take.
    IsTournament,
    /// Another player of the tournament has this nick.
    NickTaken,
    /// The tournament has all the players that it can hold.
    TournamentFull,
    /// The tournament takes no newcomer.
    TournamentClosed,
    /// Only the tournament's organiser may do that.
    NotOrganiser,
    /// The organiser has removed this player, or given their place to another token. The connection closes.
    Removed,
    /// A knockout cannot start with fewer than two players.
    TooFewPlayers,
    /// The tournament's organiser has not turned chat on.
    ChatOff,
    /// The server sends no notifications, or none to that push service, or the keys are malformed.
    BadSubscription,
    /// A code newer than this crate.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// One of a server's limits. Each has the name of the flag that sets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the server's help explains each flag")]
pub enum Limit {
    MaxMessageBytes,
    MessagesPerSecond,
    ChatPerMinute,
    ConnectionsPerAddress,
    RoomsPerHour,
    WrongCodesPerHour,
    WrongPasswordsPerHour,
    WorkPerSecond,
    StoredBytesPerDay,
    MaxConnections,
    MaxRooms,
    MaxSpectators,
    /// A limit newer than this crate.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// The `error` message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The `id` of the message that this answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// The reason, for programs.
    pub code: ErrorCode,
    /// The reason in English, for programmers. It is not checked for control characters.
    #[serde(default)]
    pub message: String,
    /// The server's limit that was reached, if that is the reason.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
}

impl Refusal {
    /// A refusal that repeats no `id`.
    pub fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self {
            id: None,
            code,
            message: message.to_string(),
            limit: None,
        }
    }

    /// The refusal for whatever would pass this limit.
    pub fn past(limit: Limit, message: impl ToString) -> Self {
        let code = match limit {
            Limit::MaxConnections | Limit::MaxRooms => ErrorCode::ServerFull,
            Limit::MaxSpectators => ErrorCode::TooManySpectators,
            Limit::WrongPasswordsPerHour => ErrorCode::TooManyPasswords,
            _ => ErrorCode::RateLimited,
        };
        Self {
            limit: Some(limit),
            ..Self::new(code, message)
        }
    }

    /// The same refusal, as the answer to the message with this `id`.
    pub fn answering(self, id: Option<Id>) -> Self {
        Self { id, ..self }
    }
}
