//! The service clock. Every deadline is measured on it, so downtime is charged to nobody.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::game::Moment;

/// How long the clock runs on after a stored heartbeat: the most that an outage can cost a player.
pub fn coasting(heartbeat: Duration) -> Duration {
    heartbeat * 2
}

pub struct ServiceClock {
    last_beat: Mutex<(Moment, Instant)>,
    coasting: Duration,
}

impl ServiceClock {
    pub fn new(now: Moment, heartbeat: Duration) -> Self {
        Self { last_beat: Mutex::new((now, Instant::now())), coasting: coasting(heartbeat) }
    }

    pub fn now(&self) -> Moment {
        let (moment, instant) = *self.last_beat.lock();
        moment.plus(instant.elapsed().min(self.coasting))
    }

    pub fn set(&self, moment: Moment, at: Instant) {
        *self.last_beat.lock() = (moment, at);
    }
}
