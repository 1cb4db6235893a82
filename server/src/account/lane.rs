//! One address's queue for long work: one job at a time, and a share of one core.

use std::{sync::Arc, time::Duration};

use battleship_protocol::Rules;
use tokio::{
    sync::Mutex,
    task::{JoinError, spawn_blocking},
    time::{Instant, sleep_until},
};

use crate::rate::Meter;

/// A lane that is never idle works for one part in this many.
const SHARE: u32 = 4;

/// The debt at which jobs begin to wait: half a second of work.
const BURST: Duration = Duration::from_secs(2);

/// The share of its grid, in hundredths, past which a random fleet takes thousands of draws.
const CROWDED_PERCENT: u32 = 45;

/// Each weight has a lane of its own, so that a quick job never waits behind a queue of slow ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// A millisecond or so.
    Quick,
    /// Up to a few hundred.
    Slow,
}

impl Weight {
    /// The weight of finding room for a fleet.
    pub fn of_placing(rules: &Rules) -> Self {
        // Ships that may not touch each take a margin on two sides, and the grid gains one.
        let margin = u32::from(!rules.touching());
        let area = |&length: &u8| (u32::from(length) + margin) * (1 + margin);
        let taken: u32 = rules.fleet().iter().map(area).sum();
        let grid = (u32::from(rules.size()) + margin).pow(2);
        if taken * 100 > grid * CROWDED_PERCENT {
            Self::Slow
        } else {
            Self::Quick
        }
    }
}

#[derive(Default)]
pub struct Lane(Arc<Mutex<Meter>>);

impl Lane {
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let mut meter = self.0.clone().lock_owned().await;
        if let Some(until) = meter.overdrawn_until(BURST) {
            sleep_until(until).await;
        }
        // The job holds the lane, and pays, even if nobody waits for it any more.
        spawn_blocking(move || {
            let began = Instant::now();
            let done = work();
            let took = began.elapsed();
            meter.owe(took * SHARE);
            done
        })
        .await
    }

    pub fn is_rested(&self) -> bool {
        self.0.try_lock().is_ok_and(|meter| meter.is_rested())
    }

    #[cfg(test)]
    pub async fn pretend_to_have_worked(&self, span: Duration) {
        self.0.lock().await.owe(span * SHARE);
    }
}
