//! What happens with time alone: the clock's warning, and the right to claim.

use std::time::{Duration, Instant};

use battleship_words::say;

use super::{Contact, Game};
use crate::app::{
    Mode, Sound,
    out::{Out, Tone, sentences},
};

const CLOCK_WARNING: Duration = Duration::from_secs(10);

impl Game {
    /// `None` for a time so far off that only a faulty server would name it.
    fn deadline(&self, ms: Option<u64>) -> Option<Instant> {
        self.as_of.checked_add(Duration::from_millis(
            ms.filter(|_| self.contact == Contact::Fine)?,
        ))
    }

    pub fn turn_left(&self, now: Instant) -> Option<Duration> {
        Some(
            self.deadline(self.view.turn_left_ms)?
                .saturating_duration_since(now),
        )
    }

    pub fn may_claim(&self) -> bool {
        self.told_of_claim
    }

    fn warning_at(&self) -> Option<Instant> {
        let lead = CLOCK_WARNING.min(self.view.rules.clock()? / 2);
        self.deadline(
            self.view
                .turn_left_ms
                .filter(|_| self.view.is_my_turn() && !self.warned_of_clock),
        )?
        .checked_sub(lead)
    }

    fn claim_at(&self) -> Option<Instant> {
        self.deadline(
            self.view
                .opponent()?
                .claimable_in_ms
                .filter(|_| !self.told_of_claim),
        )
    }

    pub(in crate::app) fn wake_at(&self, now: Instant, out: &Out) -> Option<Instant> {
        let running = self
            .turn_left(now)
            .filter(|left| !left.is_zero() && out.mode == Mode::Screen);
        let next_second = running
            .map(|left| now + Duration::new(0, left.subsec_nanos()) + Duration::from_millis(1));
        [
            self.next_news_at(out),
            self.warning_at(),
            self.claim_at(),
            next_second,
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub(in crate::app) fn tick(&mut self, now: Instant, out: &mut Out) {
        self.show_due_news(now, out);
        if self.warning_at().is_some_and(|at| at <= now) {
            self.warned_of_clock = true;
            let seconds = self
                .turn_left(now)
                .unwrap_or_default()
                .as_secs_f32()
                .round();
            out.play(Sound::Turn);
            out.announce(
                sentences([
                    say!(out.words, "clock-warning", seconds = seconds),
                    self.next_step(&out.words),
                ]),
                Tone::Bad,
            );
        }
        if self.claim_at().is_some_and(|at| at <= now) {
            self.told_of_claim = true;
            let nick = self.narrator(&out.words).name(self.near().other());
            out.reply(sentences([
                say!(out.words, "may-claim", nick = nick),
                self.next_step(&out.words),
            ]));
        }
    }
}
