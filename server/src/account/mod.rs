//! What one address costs the server. An address that asks for a lot waits, and nobody else does.

mod bill;
mod queue;
#[cfg(test)]
mod tests;

use std::time::Duration;

use battleship_protocol::{Limit, Refusal, Rules};
use parking_lot::Mutex;
use tokio::time::Instant;

pub use self::{bill::Bill, queue::WorkQueue};
use crate::{
    config::Limits,
    rate::{Meter, Rate},
};

const DAY: Duration = Duration::from_secs(86_400);

/// The points that are earned in this time can be spent at once. More would be felt by others.
const BURST: Duration = Duration::from_millis(100);

/// What the store spends on a change besides its text.
const ROW_BYTES: u32 = 40;

/// The share of its grid, in hundredths, past which a random fleet takes thousands of draws.
const CROWDED_PERCENT: u32 = 45;

/// Five ships on the usual grid.
const FEW_PLACES: usize = 500;

pub struct Account {
    /// For jobs of a millisecond or so, which must never wait behind slow ones.
    pub quick: WorkQueue,
    /// For jobs of up to a few hundred milliseconds.
    pub slow: WorkQueue,
    work_rate: Rate,
    storage_rate: Rate,
    meters: Mutex<Meters>,
}

/// A school shares one address. Moves that take a game forward are metered apart, so that a pupil's
/// other requests cannot slow the class's games. So are new connections, of which a page needs dozens.
#[derive(Default)]
struct Meters {
    progress: Meter,
    other_requests: Meter,
    connecting: Meter,
    storage: Meter,
}

impl Account {
    pub fn new(limits: &Limits) -> Self {
        if limits.no_rate_limits {
            return Self::unlimited();
        }
        Self {
            quick: WorkQueue::limited().for_quick_jobs(),
            slow: WorkQueue::limited(),
            work_rate: Rate::new(limits.work_per_second, Duration::from_secs(1)),
            storage_rate: Rate::new(limits.stored_bytes_per_day, DAY),
            meters: Mutex::default(),
        }
    }

    /// An account that never waits, and is refused nothing.
    pub fn unlimited() -> Self {
        Self {
            quick: WorkQueue::UNLIMITED.for_quick_jobs(),
            slow: WorkQueue::UNLIMITED,
            work_rate: Rate::UNLIMITED,
            storage_rate: Rate::UNLIMITED,
            meters: Mutex::default(),
        }
    }

    /// Pays for what has been done. If the address is over its limit, the connection that brought
    /// the bill must not be read until the time that this gives.
    pub fn pay(&self, bill: Bill) -> Option<Instant> {
        if bill.points() == 0 {
            return None;
        }
        let mut meters = self.meters.lock();
        let meter = if bill.is_for_progress() {
            &mut meters.progress
        } else {
            &mut meters.other_requests
        };
        meter.overdraw(self.work_rate, bill.points());
        meter.overdrawn_until(BURST)
    }

    /// Pays for a new connection, and says when it may be read, if it must wait.
    pub fn pay_for_connecting(&self) -> Option<Instant> {
        let connecting = &mut self.meters.lock().connecting;
        connecting.overdraw(self.work_rate, 1);
        connecting.overdrawn_until(BURST)
    }

    /// The queue in which to find room for a fleet under these rules.
    pub fn placing(&self, rules: &Rules) -> &WorkQueue {
        if is_crowded(rules) {
            &self.slow
        } else {
            &self.quick
        }
    }

    /// Counts a stored change whose text has this length.
    pub fn note_stored(&self, text_bytes: usize) {
        let bytes = text_bytes as u32 + ROW_BYTES;
        let storage = &mut self.meters.lock().storage;
        storage.overdraw(self.storage_rate, bytes);
    }

    /// Asked before storing anything that a game can be finished without.
    pub fn check_storage(&self) -> Result<(), Refusal> {
        if self.meters.lock().storage.allows(self.storage_rate) {
            return Ok(());
        }
        let reason = "this address has stored all that it may for now";
        Err(Refusal::past(Limit::StoredBytesPerDay, reason))
    }

    /// Whether a new account would be just the same.
    pub fn is_rested(&self) -> bool {
        let meters = self.meters.lock();
        meters.progress.is_rested()
            && meters.other_requests.is_rested()
            && meters.connecting.is_rested()
            && meters.storage.is_rested()
            && self.quick.is_rested()
            && self.slow.is_rested()
    }
}

/// Whether drawing a fleet, and trying each ship everywhere, costs less than handing that to another thread.
pub fn is_soon_placed(rules: &Rules) -> bool {
    let places = usize::from(rules.size()).pow(2) * rules.fleet().len();
    places <= FEW_PLACES && !is_crowded(rules)
}

fn is_crowded(rules: &Rules) -> bool {
    // Ships that may not touch each take a margin on two sides, and the grid gains one.
    let margin = u32::from(!rules.touching());
    let area = |&length: &u8| (u32::from(length) + margin) * (1 + margin);
    let taken: u32 = rules.fleet().iter().map(area).sum();
    let grid = (u32::from(rules.size()) + margin).pow(2);
    taken * 100 > grid * CROWDED_PERCENT
}
