//! A connection's queue of frames. Whoever fills it never waits.

use std::collections::VecDeque;

use battleship_protocol::{Refusal, ServerMessage};
use parking_lot::Mutex;
use tokio::sync::Notify;

/// More than a whole game's shots, which a node may have to catch up on at once.
const LIMIT: usize = 320;

pub enum Outgoing {
    Frame(String),
    /// Send this error, and close.
    Last(Refusal),
    /// The peer is not reading: drop it.
    Overflow,
}

#[derive(Default)]
pub struct Outbox {
    queue: Mutex<VecDeque<Outgoing>>,
    filled: Notify,
}

impl Outbox {
    pub fn send(&self, message: &ServerMessage) {
        self.push(Outgoing::Frame(message.encode()));
    }

    pub fn close(&self, reason: Refusal) {
        self.push(Outgoing::Last(reason));
    }

    fn push(&self, outgoing: Outgoing) {
        let mut queue = self.queue.lock();
        if queue.len() < LIMIT {
            queue.push_back(outgoing);
        } else {
            *queue = VecDeque::from([Outgoing::Overflow]);
        }
        drop(queue);
        self.filled.notify_one();
    }

    pub fn pop(&self) -> Option<Outgoing> {
        self.queue.lock().pop_front()
    }

    pub async fn overflowed(&self) {
        while !matches!(self.queue.lock().front(), Some(Outgoing::Overflow)) {
            self.filled().await;
        }
    }

    /// Waits until something may have been queued since the last call.
    pub async fn filled(&self) {
        self.filled.notified().await;
    }
}
