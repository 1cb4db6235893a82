//! The service clock. Every deadline is measured on it, so downtime is charged to nobody.

use std::{
    sync::atomic::{AtomicI64, Ordering::Relaxed},
    time::Duration,
};

use battleship_game::Moment;
use tokio::time::Instant;

/// How long the clock runs on after a stored heartbeat: the most that an outage can cost a player.
pub fn coasting(heartbeat: Duration) -> Duration {
    heartbeat * 2
}

/// Every move reads it, so it takes no lock.
pub struct ServiceClock {
    origin: Instant,
    /// What it would have read at `origin`, had it never stopped since.
    at_origin: AtomicI64,
    stops_at: AtomicI64,
    coasting: Duration,
}

impl ServiceClock {
    pub fn new(now: Moment, heartbeat: Duration) -> Self {
        let coasting = coasting(heartbeat);
        Self {
            origin: Instant::now(),
            at_origin: now.0.into(),
            stops_at: now.plus(coasting).0.into(),
            coasting,
        }
    }

    pub fn now(&self) -> Moment {
        let at_origin = Moment(self.at_origin.load(Relaxed));
        let stops_at = Moment(self.stops_at.load(Relaxed));
        at_origin.plus(self.origin.elapsed()).min(stops_at)
    }

    /// Notes a stored heartbeat: the clock read `moment` at the instant `at`.
    pub fn set(&self, moment: Moment, at: Instant) {
        self.at_origin
            .store(moment.minus(at - self.origin).0, Relaxed);
        self.stops_at.store(moment.plus(self.coasting).0, Relaxed);
    }
}
