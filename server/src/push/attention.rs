//! Whether a connected player is looking. A phone in a pocket can keep its connection for minutes.

use std::{sync::Arc, time::Duration};

use tokio::{sync::Notify, time::timeout};

/// Belongs to a connection that says `seen` whenever its player has seen something.
#[derive(Default)]
pub struct Attention(Arc<Notify>);

impl Attention {
    pub fn note_seen(&self) {
        self.0.notify_waiters();
    }

    /// Whether the player says so within this time. It counts from this call, and not from the first poll.
    pub fn is_shown_within(&self, time: Duration) -> impl Future<Output = bool> + use<> {
        let seen = self.0.clone().notified_owned();
        async move { timeout(time, seen).await.is_ok() }
    }
}
