//! Who comes and goes. It is told at once, until there is too much of it: then only how it stands.

use std::time::{Duration, Instant};

use battleship_protocol::Seat;
use battleship_words::say;

use super::Play;
use crate::{Sound, Tone, narrate::sentences};

/// How many comings and goings of one kind are told in quick succession.
const AT_ONCE: u32 = 3;

/// The time between two after that.
const SPACING: Duration = Duration::from_secs(10);

/// Each kind is damped alone, so that restless spectators cannot hide an opponent's leaving.
#[derive(Default)]
pub struct Comings {
    players: Damper,
    spectators: Damper,
}

#[derive(Default)]
struct Damper {
    /// When all that has been told will no longer count against what comes next.
    rested_at: Option<Instant>,
    /// When to tell how things stand, if something has gone untold.
    sum_up_at: Option<Instant>,
}

impl Damper {
    fn lets_through(&mut self, now: Instant) -> bool {
        let rested_at = self.rested_at.map_or(now, |then| then.max(now));
        let too_soon_by = (rested_at - now).saturating_sub(SPACING * (AT_ONCE - 1));
        if too_soon_by.is_zero() {
            self.rested_at = Some(rested_at + SPACING);
            self.sum_up_at = None;
        } else {
            self.sum_up_at = Some(now + too_soon_by);
        }
        too_soon_by.is_zero()
    }

    fn take_due(&mut self, now: Instant) -> bool {
        self.sum_up_at.take_if(|at| *at <= now).is_some()
    }
}

impl Comings {
    pub fn sum_up_at(&self) -> Option<Instant> {
        let times = [self.players.sum_up_at, self.spectators.sum_up_at];
        times.into_iter().flatten().min()
    }
}

impl Play {
    /// Empty if it is no news, or has to wait.
    pub(super) fn presence_changed(&mut self, seat: Seat, online: bool, now: Instant) -> String {
        // Across nodes, a newcomer's presence can follow their arrival.
        let is_news = self.knowledge.away[seat] == online;
        if !is_news || !self.comings.players.lets_through(now) {
            return String::new();
        }
        self.knowledge.away[seat] = !online;
        if !online {
            return self.with_name("went-away", seat);
        }
        self.effects.sound(Sound::Arrival);
        self.with_name("came-back", seat)
    }

    /// Empty if it is no news, or has to wait. Spectators are not told of each other.
    pub(super) fn spectators_changed(&mut self, count: u32, now: Instant) -> String {
        let is_news = self.view().seat.is_some() && count != self.knowledge.spectators;
        if !is_news || !self.comings.spectators.lets_through(now) {
            return String::new();
        }
        self.knowledge.spectators = count;
        say!(self.voice.words, "spectators", count = count)
    }

    /// Tells how things stand after what went untold, unless they stand as they did.
    pub(super) fn sum_up_comings(&mut self, now: Instant) {
        let mut parts = Vec::new();
        if self.comings.players.take_due(now) {
            for seat in Seat::BOTH {
                let online = self.view().player(seat).is_none_or(|player| player.online);
                parts.push(self.presence_changed(seat, online, now));
            }
        }
        if self.comings.spectators.take_due(now) {
            parts.push(self.spectators_changed(self.view().spectators, now));
        }
        let text = sentences(parts);
        if !text.is_empty() {
            self.announce_with_next_step(text, Tone::Plain);
        }
    }
}
