//! Whether a peer is still there. It reads no clock: the time is passed in.

use std::time::Duration;

use tokio::time::Instant;

/// What a peer's silence means by now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pulse {
    /// It was heard lately.
    Lively,
    /// It has been silent for half the timeout: ping it.
    Quiet,
    /// It has been silent for the whole timeout.
    Dead,
    /// Its first message did not come in time. Pings and pongs are no messages.
    NeverSpoke,
}

pub struct Liveness {
    silence_timeout: Duration,
    last_heard: Instant,
    /// `None` once a message has come.
    first_message_by: Option<Instant>,
}

impl Liveness {
    pub fn new(now: Instant, first_message_timeout: Duration, silence_timeout: Duration) -> Self {
        Self {
            silence_timeout,
            last_heard: now,
            first_message_by: Some(now + first_message_timeout),
        }
    }

    pub fn silence_timeout(&self) -> Duration {
        self.silence_timeout
    }

    /// Any frame counts, even a pong.
    pub fn heard_frame(&mut self, now: Instant) {
        self.last_heard = now;
    }

    pub fn heard_message(&mut self) {
        self.first_message_by = None;
    }

    pub fn pulse(&self, now: Instant) -> Pulse {
        if self
            .first_message_by
            .is_some_and(|deadline| now >= deadline)
        {
            Pulse::NeverSpoke
        } else if now >= self.dead_at() {
            Pulse::Dead
        } else if now >= self.quiet_at() {
            Pulse::Quiet
        } else {
            Pulse::Lively
        }
    }

    /// When to take the pulse again. Nothing heard meanwhile can make that too late, so a timer
    /// need not be moved for each frame.
    pub fn next_check(&self, now: Instant) -> Instant {
        let next_stage = if now < self.quiet_at() {
            self.quiet_at()
        } else {
            self.dead_at()
        };
        match self.first_message_by {
            Some(deadline) => next_stage.min(deadline),
            None => next_stage,
        }
    }

    fn quiet_at(&self) -> Instant {
        self.last_heard + self.silence_timeout / 2
    }

    fn dead_at(&self) -> Instant {
        self.last_heard + self.silence_timeout
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_silent_peer_is_pinged_half_way_and_then_given_up() {
        let start = Instant::now();
        let mut liveness = Liveness::new(start, 30 * SECOND, 20 * SECOND);
        liveness.heard_message();
        assert_eq!(liveness.pulse(start + 9 * SECOND), Pulse::Lively);

        let first_check = liveness.next_check(start);
        assert_eq!(first_check, start + 10 * SECOND);
        assert_eq!(liveness.pulse(first_check), Pulse::Quiet);

        let second_check = liveness.next_check(first_check);
        assert_eq!(second_check, start + 20 * SECOND);
        assert_eq!(liveness.pulse(second_check), Pulse::Dead);
    }

    #[test]
    fn pongs_keep_a_peer_alive_but_are_no_first_message() {
        let start = Instant::now();
        let mut liveness = Liveness::new(start, 30 * SECOND, 20 * SECOND);
        let pong = start + 25 * SECOND;
        liveness.heard_frame(pong);
        assert_eq!(liveness.pulse(pong), Pulse::Lively);

        let check = liveness.next_check(pong);
        assert_eq!(check, start + 30 * SECOND);
        assert_eq!(liveness.pulse(check), Pulse::NeverSpoke);
    }
}
