//! What happens with time alone: held news, the clock and its warning, and the right to claim.

use std::time::{Duration, Instant};

use battleship_protocol::{Phase, Status};
use battleship_words::say;

use super::{Contact, Play};
use crate::{
    Effect, Sound, Tone,
    narrate::{duration, sentences},
};

const MINUTE: Duration = Duration::from_secs(60);

/// What has been said once, and must not be said again.
#[derive(Default)]
pub struct Reminders {
    /// For this move.
    pub warned_of_clock: bool,
    /// For this absence.
    pub claim_came_due: bool,
}

impl Play {
    /// When [`Play::tick`] is next needed. While nothing is due, a front end can sleep.
    pub fn wake_at(&self) -> Option<Instant> {
        let news_at = self.pacer.next_at(self.voice.preferences.pace);
        [
            news_at,
            self.warning_at(),
            self.claim_offer_at(),
            self.comings.sum_up_at(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Does whatever is due by now. It is harmless to call early.
    pub fn tick(&mut self, now: Instant) -> Vec<Effect> {
        self.tell_due_news(now);
        self.sum_up_comings(now);
        if self.warning_at().is_some_and(|at| at <= now) {
            self.warn_of_clock(now);
        }
        if self.claim_offer_at().is_some_and(|at| at <= now) {
            self.offer_claim();
        }
        self.effects.take()
    }

    /// When the next shot, or a fleet that is missing, will be late, if a clock is running.
    pub fn turn_ends_at(&self) -> Option<Instant> {
        let view = self.view();
        self.deadline(view.turn_left_ms.or(view.placing_left_ms)?)
    }

    pub fn turn_left(&self, now: Instant) -> Option<Duration> {
        Some(self.turn_ends_at()?.saturating_duration_since(now))
    }

    /// How the room stands now, for listing a game whose server stops when the player leaves.
    pub fn room_status(&self, now: Instant) -> Status {
        let mut status = Status::of(self.view());
        let left = self.turn_left(now).map(|left| left.as_millis() as u64);
        status.turn_left_ms = status.turn_left_ms.and(left);
        status.placing_left_ms = status.placing_left_ms.and(left);
        status
    }

    /// Empty unless a clock is running.
    pub(super) fn time_left_text(&self, now: Instant) -> String {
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

    /// `None` while the view may be stale, and for a time that only a faulty server would name.
    pub(super) fn deadline(&self, ms: u64) -> Option<Instant> {
        if self.contact() != Contact::Fine {
            return None;
        }
        self.knowledge.as_of.checked_add(Duration::from_millis(ms))
    }

    fn warning_at(&self) -> Option<Instant> {
        let view = self.view();
        if self.reminders.warned_of_clock || !self.owes_move(view.seat?) {
            return None;
        }
        let mut allowed = view.rules.clock()?;
        if view.phase == Phase::Placing {
            allowed *= view.rules.fleet().len() as u32;
        }
        self.turn_ends_at()?.checked_sub(notice_for(allowed))
    }

    fn warn_of_clock(&mut self, now: Instant) {
        self.reminders.warned_of_clock = true;
        let words = self.voice.words;
        let left = self.turn_left(now).unwrap_or_default();
        let seconds = left.as_secs_f32().round();
        let warning = if seconds < MINUTE.as_secs_f32() {
            say!(words, "clock-warning", seconds = seconds)
        } else {
            say!(words, "clock-warning-long", time = duration(words, left))
        };
        self.effects.sound(Sound::Turn);
        self.effects
            .announce(sentences([warning, self.next_step()]), Tone::Bad);
    }
}

/// How long before a move is late its player is warned. With a long clock they may be in another room.
fn notice_for(allowed: Duration) -> Duration {
    if allowed >= 60 * MINUTE {
        10 * MINUTE
    } else if allowed >= 5 * MINUTE {
        MINUTE
    } else {
        Duration::from_secs(10).min(allowed / 2)
    }
}
