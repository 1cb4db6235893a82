//! The limit on each seat's chat. It is kept apart from the room, which may leave memory meanwhile.

use std::{collections::HashMap, time::Duration};

use battleship_protocol::{Code, Limit, Refusal, Seat};
use parking_lot::Mutex;

use crate::{
    config::Limits,
    rate::{Meter, Rate},
};

pub struct ChatLimit {
    rate: Rate,
    meters: Mutex<HashMap<(Code, Seat), Meter>>,
}

impl ChatLimit {
    pub fn new(limits: &Limits) -> Self {
        Self {
            rate: limits.rate(limits.chat_per_minute, Duration::from_secs(60)),
            meters: Mutex::default(),
        }
    }

    pub(super) fn spend_a_line(&self, code: Code, seat: Seat) -> Result<(), Refusal> {
        let mut meters = self.meters.lock();
        if meters.entry((code, seat)).or_default().try_spend(self.rate) {
            return Ok(());
        }
        let reason = "too much chat: wait a moment";
        Err(Refusal::past(Limit::ChatPerMinute, reason))
    }

    /// Forgets the seats that owe nothing.
    pub fn prune(&self) {
        self.meters.lock().retain(|_, meter| !meter.is_rested());
    }
}
