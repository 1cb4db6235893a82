//! Why a connection ends.

use battleship_protocol::{ErrorCode, Limit, Refusal};

use super::crowd::Dismissal;

pub enum CloseReason {
    /// The peer has closed, fallen silent or stopped reading. It is told nothing.
    Gone,
    /// The peer is told why. Boxed, since every read and write has room for one.
    Refused(Box<Refusal>),
    TooLarge,
    NotUtf8,
    ServerStopping,
}

impl CloseReason {
    pub fn refused(code: ErrorCode, reason: &str) -> Self {
        Self::Refused(Box::new(Refusal::new(code, reason)))
    }

    pub fn past(limit: Limit, reason: &str) -> Self {
        Self::Refused(Box::new(Refusal::past(limit, reason)))
    }

    pub fn of(dismissal: &Dismissal) -> Self {
        let reason = dismissal.reason().map(Box::new);
        reason.map_or(Self::ServerStopping, Self::Refused)
    }
}
