//! A seat as it stands in the list of the player's games.

use std::time::Duration;

use battleship_protocol::{ErrorCode, Phase, Status, TournamentPhase, TournamentState};
use battleship_words::{Words, say};
use serde::{Deserialize, Serialize};

use super::{SavedSeat, SeatState};
use crate::{
    Bulletin,
    narrate::{Listing, eviction, person, rough_duration, sentences},
};

/// A row warns from this long before its room is deleted.
const WARNING: Duration = Duration::from_secs(7 * 86_400);

#[derive(Debug, Clone, PartialEq)]
pub struct SeatRow {
    pub seat: SavedSeat,
    /// `None` unless its server has said how the room stands.
    pub status: Option<Status>,
    /// The same, for a place in a tournament.
    pub(super) tournament: Option<Box<TournamentState>>,
}

/// How a row can be taken out of the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Removal {
    /// Deletes a room that nobody has joined.
    Cancel,
    /// Nothing is left to play there. It is listed again if a rematch begins.
    Dismiss,
    /// Stops following a game that is not over.
    Forget,
}

impl Removal {
    /// What to ask first. `None` if nothing can be lost.
    pub fn question(self, words: &Words) -> Option<String> {
        match self {
            Self::Cancel => Some(say!(words, "question-cancel")),
            Self::Forget => Some(say!(words, "question-forget")),
            Self::Dismiss => None,
        }
    }
}

impl SeatRow {
    pub fn new(seat: SavedSeat, status: Option<Status>) -> Self {
        let tournament = None;
        Self {
            seat,
            status,
            tournament,
        }
    }

    /// Who plays: "Against Bob". `None` if that is not known.
    pub fn title(&self, words: &Words) -> Option<String> {
        if self.seat.is_in_tournament() {
            return Some(say!(words, "tournament"));
        }
        if let Some(listing) = self.listing(words) {
            return Some(listing.title);
        }
        let opponent = self.seat.life.opponent.as_ref()?;
        Some(say!(
            words,
            "listing-against",
            other = person(words, opponent)
        ))
    }

    /// How the game stands, and then the row's [`SeatRow::notes`].
    pub fn state(&self, words: &Words) -> String {
        if let Some(state) = &self.tournament {
            let bulletin = Bulletin { words, state };
            // Its headline speaks to somebody who is there.
            let is_absent_player = state.you.is_some()
                && state.game.is_none()
                && state.standings.phase == TournamentPhase::Running;
            let headline = if is_absent_player {
                say!(words, "tournament-goes-on")
            } else {
                bulletin.headline()
            };
            return sentences([headline, bulletin.own_rank()]);
        }
        let listing = self.listing(words).map(|listing| listing.state);
        sentences([listing.unwrap_or_default(), self.notes(words)])
    }

    /// On a shared device, neither player is "you".
    fn listing(&self, words: &Words) -> Option<Listing> {
        let mut status = self.status.clone()?;
        status.seat.take_if(|_| self.seat.life.partner.is_some());
        Some(Listing::of(&status, words))
    }

    /// What has become of the seat, or soon will. Mostly it is empty.
    pub fn notes(&self, words: &Words) -> String {
        match self.seat.life.state {
            SeatState::Gone => return say!(words, "listing-gone"),
            SeatState::Denied => return eviction(words, ErrorCode::SeatDenied),
            SeatState::Asking(_) => return say!(words, "seat-awaited"),
            _ => {}
        }
        let mut notes = Vec::new();
        if !self.seat.unanswered.is_empty() {
            notes.push(say!(words, "listing-unsent"));
        }
        if self.has_moved() {
            notes.push(say!(words, "listing-moved"));
        }
        let expires_in = self.status.as_ref().and_then(|status| status.expires_in_ms);
        if let Some(left) = expires_in.map(Duration::from_millis)
            && left <= WARNING
        {
            let time = rough_duration(words, left);
            notes.push(say!(words, "listing-expires", time = time));
        }
        sentences(notes)
    }

    /// Whether the game is waiting for this player.
    pub fn is_my_move(&self) -> bool {
        if let Some(state) = &self.tournament {
            return state.game.is_some();
        }
        self.seat.life.partner.is_none() && self.status.as_ref().is_some_and(Listing::awaits_asker)
    }

    fn has_moved(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.moved)
    }

    /// `None` while a person is counting on this device to play on.
    pub fn removal(&self) -> Option<Removal> {
        if let Some(state) = &self.tournament {
            return match state.standings.phase {
                TournamentPhase::Over => Some(Removal::Dismiss),
                _ => state.game.is_none().then_some(Removal::Forget),
            };
        }
        let Some(status) = &self.status else {
            return Some(match self.seat.life.state {
                SeatState::Gone | SeatState::Denied => Removal::Dismiss,
                _ => Removal::Forget,
            });
        };
        match status.phase {
            Phase::Over => Some(Removal::Dismiss),
            _ if self.seat.life.is_solo || status.moved => Some(Removal::Forget),
            Phase::Waiting => Some(Removal::Cancel),
            Phase::Placing | Phase::Battle => None,
        }
    }
}
