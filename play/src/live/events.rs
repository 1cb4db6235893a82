//! Each event's own words and sound.

use std::time::Instant;

use battleship_protocol::{Event, Phase, Seat};
use battleship_words::say;

use super::{Play, standing::Turnings};
use crate::{Announcement, Hint, Sound, Tone, narrate::sentences};

impl Play {
    /// Takes note of an event, and gives its words unless it is not worth any.
    pub(super) fn describe(
        &mut self,
        event: &Event,
        turnings: &Turnings,
        now: Instant,
    ) -> Option<Announcement> {
        let (text, tone) = match *event {
            Event::Shot(shot) => return Some(self.shot_landed(shot)),
            Event::Attached(ref attached) => (self.catch_up(attached, turnings, now), Tone::Good),
            Event::Chat(ref line) => (self.hear(std::slice::from_ref(line)), Tone::Chat),
            Event::Joined { seat } => (self.joined(seat), Tone::Plain),
            Event::Placed { seat } => (self.placed(seat), Tone::Plain),
            Event::Rematch { seat } => (self.rematch_offered(seat), Tone::Plain),
            Event::Presence { seat, online } => {
                (self.presence_changed(seat, online, now), Tone::Plain)
            }
            Event::Spectators { count } => (self.spectators_changed(count, now), Tone::Plain),
            _ => return None,
        };
        (!text.is_empty()).then_some(Announcement::new(text, tone))
    }

    pub(super) fn with_name(&self, key: &str, seat: Seat) -> String {
        say!(self.voice.words, key, nick = self.narrator().name(seat))
    }

    fn joined(&mut self, seat: Seat) -> String {
        self.effects.sound(Sound::Arrival);
        self.with_name("joined", seat)
    }

    fn placed(&self, seat: Seat) -> String {
        if let Some(text) = self.narrator().late_fleet(seat) {
            text
        } else if self.view().seat == Some(seat) {
            say!(self.voice.words, "placed-yours")
        } else if self.against_computer() {
            String::new()
        } else {
            self.with_name("placed-theirs", seat)
        }
    }

    fn rematch_offered(&self, seat: Seat) -> String {
        // An offer that is accepted at once is told as the new game.
        if self.view().phase != Phase::Over || self.against_computer() {
            return String::new();
        }
        let offer = self.with_name("rematch-seen", seat);
        match self.view().seat {
            Some(me) if me == seat => self.with_name("rematch-offered", seat.other()),
            Some(_) => sentences([offer, self.voice.hint(Hint::AcceptRematch)]),
            None => offer,
        }
    }
}
