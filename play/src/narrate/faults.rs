//! Why something was not accepted, and what to do about it.

use battleship_protocol::{BadText, ErrorCode, Limit, RulesError};
use battleship_words::{Words, say};

/// What the server refused.
pub fn refusal(words: &Words, code: ErrorCode) -> String {
    let key = match code {
        ErrorCode::UnsupportedProtocol | ErrorCode::BadMessage => "refused-protocol",
        ErrorCode::BadRules => "refused-rules",
        ErrorCode::BadNick => "refused-name",
        ErrorCode::UnknownCode => "refused-code",
        ErrorCode::GameFull => "refused-seats-taken",
        ErrorCode::NotInGame => "refused-spectator",
        ErrorCode::WrongPhase => "refused-phase",
        ErrorCode::BadFleet => "refused-fleet",
        ErrorCode::NotYourTurn => "refused-turn",
        ErrorCode::OffGrid => "refused-off-grid",
        ErrorCode::AlreadyFired => "refused-already-fired",
        ErrorCode::Replaced => "refused-replaced",
        ErrorCode::RateLimited => "refused-rate",
        ErrorCode::ServerFull => "refused-server-full",
        ErrorCode::Unavailable => "refused-unavailable",
        ErrorCode::NotAbsent => "refused-not-absent",
        ErrorCode::TooManySpectators => "refused-spectators",
        ErrorCode::RoomExhausted => "refused-exhausted",
        ErrorCode::WrongPassword => "refused-password",
        ErrorCode::TooManyPasswords => "refused-many-passwords",
        ErrorCode::SeatAsked => "refused-seat-asked",
        ErrorCode::SeatDenied => "refused-seat-denied",
        ErrorCode::IsTournament => "refused-is-tournament",
        ErrorCode::NickTaken => "refused-name-taken",
        ErrorCode::TournamentFull => "refused-tournament-full",
        ErrorCode::TournamentClosed => "refused-tournament-closed",
        ErrorCode::NotOrganiser => "refused-not-organiser",
        ErrorCode::Removed => "refused-removed",
        ErrorCode::TooFewPlayers => "refused-too-few",
        ErrorCode::ChatOff => "refused-chat-off",
        _ => "refused-other",
    };
    say!(words, key)
}

/// Which of the server's limits is behind a `rate_limited`. It is often a neighbour who has reached it.
pub fn limit_reached(words: &Words, limit: Limit) -> String {
    let key = match limit {
        Limit::WrongCodesPerHour => "refused-many-codes",
        Limit::ConnectionsPerAddress => "refused-many-connections",
        Limit::RoomsPerHour => "refused-many-rooms",
        Limit::StoredBytesPerDay => "refused-much-stored",
        _ => "refused-rate",
    };
    say!(words, key)
}

/// Why a viewer who was in a room is no longer.
pub fn eviction(words: &Words, code: ErrorCode) -> String {
    match code {
        // Their invitation was right, so it is no use checking it.
        ErrorCode::UnknownCode => say!(words, "refused-gone"),
        _ => refusal(words, code),
    }
}

pub fn bad_rules(words: &Words, fault: RulesError) -> String {
    let key = match fault {
        RulesError::Size => "fault-size",
        RulesError::Clock => "fault-clock",
        RulesError::TooCrowded => "fault-crowded",
        _ => "fault-fleet",
    };
    say!(words, key)
}

/// Why a text cannot be a nick or a line of chat.
pub fn bad_text(words: &Words, fault: BadText) -> String {
    match fault {
        BadText::TooLong { limit } => say!(words, "fault-text-long", limit = limit),
        BadText::Empty => say!(words, "fault-text-empty"),
        _ => say!(words, "fault-text-unprintable"),
    }
}
