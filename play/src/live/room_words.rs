//! How the room stands, in words. Each text is empty when it has nothing to say.

use std::time::Instant;

use battleship_protocol::{ErrorCode, Phase, Seat};
use battleship_words::say;

use super::{Contact, room::Room};
use crate::{
    Ability, Hint, Narrator,
    narrate::{duration, refusal, sentences},
};

impl Room {
    /// The message with this key, about the player in a seat.
    pub fn with_name(&self, key: &str, seat: Seat) -> String {
        say!(self.voice.words, key, nick = self.narrator().name(seat))
    }

    /// Why the player cannot do something, for when they try.
    pub fn why_not(&self, ability: Ability) -> String {
        let words = self.voice.words;
        let takes_a_person = matches!(ability, Ability::Chat | Ability::Claim | Ability::Invite);
        if self.keeper().is_none() {
            refusal(words, ErrorCode::NotInGame)
        } else if ability == Ability::Chat && self.view().chat_off {
            refusal(words, ErrorCode::ChatOff)
        } else if takes_a_person && self.against_computer() {
            say!(words, "not-with-computer")
        } else {
            sentences([say!(words, "does-not-apply"), self.voice.hint(Hint::Help)])
        }
    }

    /// Whether an absence is worth telling. A tournament's two players arrive a moment apart, and that is not.
    pub fn is_missed(&self, seat: Seat) -> bool {
        let is_arriving = self.view().tournament.is_some() && self.view().phase == Phase::Placing;
        self.narrator().is_away(seat) && !is_arriving
    }

    /// What a glance would show: who is away or asks for a seat, who is watching, and the score.
    pub fn status(&self) -> String {
        let narrator = self.narrator();
        let Narrator { words, view } = narrator;
        let mut parts = Vec::new();
        for seat in Seat::BOTH {
            if self.is_missed(seat) {
                parts.push(say!(words, "is-away", nick = narrator.name(seat)));
            }
        }
        parts.push(self.seat_request());
        if self.contact == Contact::Lost {
            parts.push(say!(words, "link-lost"));
        }
        if view.spectators > 0 {
            parts.push(say!(words, "spectators", count = view.spectators));
        }
        if view.game > 1 {
            parts.push(narrator.score());
        }
        sentences(parts)
    }

    pub fn time_left_text(&self, now: Instant) -> String {
        let Some(left) = self.turn_left(now) else {
            return String::new();
        };
        let key = match self.view().phase {
            Phase::Placing => "time-left-to-place",
            _ => "time-left",
        };
        let words = self.voice.words;
        say!(words, key, time = duration(words, left))
    }

    /// The offer of a rematch that stands, and how to accept it.
    pub fn rematch_offer(&self) -> String {
        let offer = self.narrator().rematch_offer();
        let is_theirs = self.view().opponent().is_some_and(|it| it.wants_rematch);
        if offer.is_empty() || !is_theirs {
            return offer;
        }
        sentences([offer, self.voice.hint(Hint::AcceptRematch)])
    }

    /// What a player can do once the game is over.
    pub fn after_the_game(&self) -> String {
        if self.view().tournament.is_some() && self.view().seat.is_some() {
            return self.voice.hint(Hint::ToStandings);
        }
        let offer = self.rematch_offer();
        if offer.is_empty() && self.can(Ability::Rematch) {
            return self.voice.hint(Hint::AfterTheGame);
        }
        offer
    }

    /// The request for the opponent's seat, and how to answer it.
    pub fn seat_request(&self) -> String {
        if !self.can(Ability::AnswerForSeat) {
            return String::new();
        }
        let request = self.with_name("seat-asked", self.near().other());
        sentences([request, self.voice.hint(Hint::AnswerForSeat)])
    }
}
