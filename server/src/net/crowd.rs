//! The connections that share a limit, and which of them can make way for another.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use battleship_protocol::{Limit, Refusal};
use tokio_util::sync::CancellationToken;

/// What closes one connection from outside.
pub struct Dismissal {
    /// Cancelled for this connection alone, or because the server is stopping.
    pub token: CancellationToken,
    limit: OnceLock<Limit>,
}

impl Dismissal {
    pub fn new(server_stopped: &CancellationToken) -> Self {
        Self {
            token: server_stopped.child_token(),
            limit: OnceLock::new(),
        }
    }

    pub fn dismiss(&self, limit: Limit) {
        self.limit.get_or_init(|| limit);
        self.token.cancel();
    }

    /// What to tell the connection. `None` unless it had to make way.
    pub fn reason(&self) -> Option<Refusal> {
        self.limit.get().copied().map(too_many_connections)
    }
}

pub fn too_many_connections(limit: Limit) -> Refusal {
    let reason = match limit {
        Limit::MaxConnections => "the server has all the connections that it allows",
        _ => "too many connections from this address",
    };
    Refusal::past(limit, reason)
}

/// Connections are known by numbers that grow, so the lowest is the oldest.
#[derive(Default)]
pub struct Crowd {
    open: u32,
    /// Those that are in no room and no tournament.
    idle: BTreeMap<u64, Arc<Dismissal>>,
}

impl Crowd {
    pub fn open(&self) -> u32 {
        self.open
    }

    pub fn idle(&self) -> usize {
        self.idle.len()
    }

    pub fn add(&mut self, number: u64, dismissal: Arc<Dismissal>) {
        self.open += 1;
        self.idle.insert(number, dismissal);
    }

    /// From now on, it never has to make way.
    pub fn settle(&mut self, number: u64) {
        self.idle.remove(&number);
    }

    pub fn remove(&mut self, number: u64) {
        self.open = self.open.saturating_sub(1);
        self.idle.remove(&number);
    }

    pub fn is_idle(&self, number: u64) -> bool {
        self.idle.contains_key(&number)
    }

    pub fn oldest_idle(&self, except: u64) -> Option<(u64, Arc<Dismissal>)> {
        let (&number, dismissal) = self.idle.iter().find(|&(&number, _)| number != except)?;
        Some((number, dismissal.clone()))
    }
}
