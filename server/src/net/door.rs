//! What stands between one connection and a room: the password, and its address's limits.

use std::sync::Arc;

use battleship_protocol::{
    ClientMessage, Code, ErrorCode, Join, JoinTournament, Limit, Password, Refusal, StatusQuery,
    Watch,
};

use super::{Gateway, limiter::Permit};
use crate::password::Fingerprint;

pub struct Door {
    gateway: Arc<Gateway>,
    pub permit: Permit,
}

impl Door {
    pub fn new(gateway: Arc<Gateway>, permit: Permit) -> Self {
        Self { gateway, permit }
    }

    /// All that may keep somebody from opening a room or a tournament.
    pub fn check_creating(&self, password: Option<&Password>) -> Result<(), Refusal> {
        // First, so that whoever lacks the password cannot use up the address's new rooms.
        if let Some(right) = &self.gateway.rooms.create_password {
            self.permit
                .try_password(Fingerprint::of_guess(password)?, right)?;
        }
        self.permit.make_room()?;
        if !self.permit.may_create() {
            let reason = "too many new rooms from this address";
            return Err(Refusal::past(Limit::RoomsPerHour, reason));
        }
        Ok(())
    }

    /// Whether a message's code may be tried without a token to prove it.
    ///
    /// A classmate's guessing must not lock a tournament that this address is in, or its games.
    pub fn may_guess(&self, message: &ClientMessage, is_invited_to: impl Fn(Code) -> bool) -> bool {
        let is_known = |code| {
            let account = self.permit.account();
            is_invited_to(code) || self.gateway.tournaments.is_known_to(code, &account)
        };
        self.permit.may_guess() || code_in(message).is_some_and(is_known)
    }

    /// Counts a wrong code. Past the limit, a right code and a wrong one get the same answer.
    pub fn judge_guess(
        &self,
        outcome: Result<(), Refusal>,
        may_guess: bool,
    ) -> Result<(), Refusal> {
        match outcome.as_ref().map_err(|refusal| refusal.code) {
            Err(ErrorCode::UnknownCode | ErrorCode::IsTournament) if !may_guess => {
                Err(too_many_guesses())
            }
            Err(ErrorCode::UnknownCode) => {
                self.permit.guessed_wrong();
                outcome
            }
            _ => outcome,
        }
    }
}

fn code_in(message: &ClientMessage) -> Option<Code> {
    match message {
        ClientMessage::Join(Join { code, .. })
        | ClientMessage::JoinTournament(JoinTournament { code, .. })
        | ClientMessage::Watch(Watch { code, .. })
        | ClientMessage::Status(StatusQuery { code, .. }) => Some(*code),
        ClientMessage::WatchTournament(watch) => Some(watch.code),
        _ => None,
    }
}

pub fn too_many_guesses() -> Refusal {
    let reason = "too many wrong codes from this address";
    Refusal::past(Limit::WrongCodesPerHour, reason)
}

/// Where only a known token could get in, a stranger's is refused as a wrong code is. This puts the
/// true reason in that one's place.
pub fn explain_shut_door(
    joined: Result<(), Refusal>,
    has_room: Result<(), Refusal>,
) -> Result<(), Refusal> {
    match (joined, has_room) {
        (Err(refusal), Err(reason)) if refusal.code == ErrorCode::UnknownCode => Err(reason),
        (joined, _) => joined,
    }
}
