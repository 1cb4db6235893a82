//! What is stored for notifications: the server's key, and each seat's subscription.
//!
//! None of it is a change. It does not put off a room's expiry, and a subscription goes with its room.

use std::sync::Arc;

use battleship_protocol::{Code, Seat};
use tokio::sync::Mutex;

use super::{Backend, Store, Unavailable};

pub struct StoredSubscription {
    /// The number of the latest change that was claimed.
    pub told: i64,
    pub body: String,
}

pub struct Subscriptions {
    store: Arc<Store>,
    /// One request goes at a time, so that no move ever waits behind two.
    turn: Mutex<()>,
}

macro_rules! ask {
    ($this:expr, $method:ident($($argument:expr),*)) => {{
        let _turn = $this.turn.lock().await;
        $this.store.logged(match &$this.store.backend {
            Backend::Sqlite(backend) => backend.subscriptions().$method($($argument),*).await,
            Backend::Postgres(backend) => backend.subscriptions().$method($($argument),*).await,
        })
    }};
}

impl Subscriptions {
    pub fn new(store: Arc<Store>) -> Self {
        let turn = Mutex::default();
        Self { store, turn }
    }

    /// The stored key, which is the candidate if there was none.
    pub async fn key(&self, candidate: Vec<u8>) -> Result<Vec<u8>, Unavailable> {
        ask!(self, key(candidate))
    }

    pub async fn find(
        &self,
        code: Code,
        seat: Seat,
    ) -> Result<Option<StoredSubscription>, Unavailable> {
        ask!(self, find(code, seat))
    }

    /// Does nothing if the room has gone.
    pub async fn set(&self, code: Code, seat: Seat, body: String) -> Result<(), Unavailable> {
        ask!(self, set(code, seat, body)).map(drop)
    }

    /// Does nothing if the seat has another subscription by now.
    pub async fn remove(&self, code: Code, seat: Seat, body: String) -> Result<(), Unavailable> {
        ask!(self, remove(code, seat, body)).map(drop)
    }

    /// Says whether this node may tell of a change. Only one may, and none after a later change's claim.
    pub async fn claim(&self, code: Code, seat: Seat, change: i64) -> Result<bool, Unavailable> {
        ask!(self, claim(code, seat, change))
    }
}
