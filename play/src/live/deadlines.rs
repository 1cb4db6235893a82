//! What happens with time alone: held news, the clock's warning, and the right to claim.

use std::time::{Duration, Instant};

use battleship_protocol::Phase;
use battleship_words::say;

use super::{Contact, Play};
use crate::{Effect, Hint, Sound, Tone, narrate::sentences};

/// How long before a shot is late the player is warned, unless that is over half their time.
const CLOCK_WARNING: Duration = Duration::from_secs(10);

/// What has been said once, and must not be said again.
#[derive(Default)]
pub struct Reminders {
    /// For this shot.
    pub warned_of_clock: bool,
    /// For this absence.
    pub told_of_claim: bool,
}

impl Play {
    /// When [`Play::tick`] is next needed. While nothing is due, a front end can sleep.
    pub fn wake_at(&self) -> Option<Instant> {
        let news_at = self.pacer.next_at(self.voice.preferences.pace);
        [news_at, self.warning_at(), self.claim_at()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Does whatever is due by now. It is harmless to call early.
    pub fn tick(&mut self, now: Instant) -> Vec<Effect> {
        self.tell_due_news(now);
        if self.warning_at().is_some_and(|at| at <= now) {
            self.warn_of_clock(now);
        }
        if self.claim_at().is_some_and(|at| at <= now) {
            self.offer_claim();
        }
        self.effects.take()
    }

    /// When the next shot will be late, if a clock is running.
    pub fn turn_ends_at(&self) -> Option<Instant> {
        self.deadline(self.view().turn_left_ms?)
    }

    pub fn turn_left(&self, now: Instant) -> Option<Duration> {
        Some(self.turn_ends_at()?.saturating_duration_since(now))
    }

    /// Whether the player has been told that the win is theirs to claim.
    pub fn may_claim(&self) -> bool {
        self.reminders.told_of_claim
    }

    /// `None` while the view may be stale, and for a time that only a faulty server would name.
    fn deadline(&self, ms: u64) -> Option<Instant> {
        if self.contact() != Contact::Fine {
            return None;
        }
        self.knowledge.as_of.checked_add(Duration::from_millis(ms))
    }

    fn warning_at(&self) -> Option<Instant> {
        if self.reminders.warned_of_clock || !self.view().is_my_turn() {
            return None;
        }
        let lead = CLOCK_WARNING.min(self.view().rules.clock()? / 2);
        self.turn_ends_at()?.checked_sub(lead)
    }

    fn claim_at(&self) -> Option<Instant> {
        if self.reminders.told_of_claim || self.view().phase == Phase::Over {
            return None;
        }
        self.deadline(self.view().opponent()?.claimable_in_ms?)
    }

    fn warn_of_clock(&mut self, now: Instant) {
        self.reminders.warned_of_clock = true;
        let seconds = self
            .turn_left(now)
            .unwrap_or_default()
            .as_secs_f32()
            .round();
        let warning = say!(self.voice.words, "clock-warning", seconds = seconds);
        self.effects.sound(Sound::Turn);
        self.effects
            .announce(sentences([warning, self.next_step()]), Tone::Bad);
    }

    fn offer_claim(&mut self) {
        self.reminders.told_of_claim = true;
        let nick = self.narrator().name(self.near().other());
        let absence = say!(self.voice.words, "long-away", nick = nick);
        self.effects.reply(sentences([
            absence,
            self.voice.hint(Hint::Claim),
            self.next_step(),
        ]));
    }
}
