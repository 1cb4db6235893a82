//! Tells the operator when a limit bites, and which flag raises it.

use std::{collections::HashMap, time::Duration};

use battleship_protocol::Limit;
use parking_lot::Mutex;
use tokio::time::Instant;

use crate::metrics::wire_name;

/// The least time between two lines about one limit.
const APART: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct LimitLog {
    last_logged: Mutex<HashMap<Limit, Instant>>,
}

impl LimitLog {
    pub fn note(&self, limit: Limit) {
        let mut last_logged = self.last_logged.lock();
        if last_logged
            .get(&limit)
            .is_none_or(|then| then.elapsed() >= APART)
        {
            last_logged.insert(limit, Instant::now());
            let flag = format!("--{}", wire_name(limit).replace('_', "-"));
            tracing::warn!(%flag, "somebody has met a limit: if they are real players, raise it");
        }
    }
}
