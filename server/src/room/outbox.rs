//! A connection's queue of frames. Whoever fills it never waits.

use std::{
    collections::VecDeque,
    future::poll_fn,
    task::{Poll, Waker},
};

use battleship_protocol::{Refusal, ServerMessage};
use parking_lot::Mutex;

/// More than a whole game's shots, which a node may have to catch up on at once.
const LIMIT: usize = 320;

pub enum Outgoing {
    Frame(String),
    /// Send this error, and close.
    Last(Refusal),
    /// The peer is not reading: drop it.
    Overflow,
}

/// A channel would cost each connection over a kibibyte before its first frame.
#[derive(Default)]
pub struct Outbox(Mutex<Inner>);

#[derive(Default)]
struct Inner {
    queue: VecDeque<Outgoing>,
    waiting: Option<Waker>,
}

impl Outbox {
    pub fn send(&self, message: &ServerMessage) {
        self.push(Outgoing::Frame(message.encode()));
    }

    pub fn close(&self, reason: Refusal) {
        self.push(Outgoing::Last(reason));
    }

    fn push(&self, outgoing: Outgoing) {
        let mut inner = self.0.lock();
        if inner.queue.len() < LIMIT {
            inner.queue.push_back(outgoing);
        } else {
            inner.queue = VecDeque::from([Outgoing::Overflow]);
        }
        let waiting = inner.waiting.take();
        drop(inner);
        waiting.into_iter().for_each(Waker::wake);
    }

    pub fn pop(&self) -> Option<Outgoing> {
        self.0.lock().queue.pop_front()
    }

    /// Tells the queue that its connection is awake, and will look at it without being woken.
    pub fn attend(&self) {
        self.0.lock().waiting = None;
    }

    pub async fn filled(&self) {
        self.until(|first| first.is_some()).await;
    }

    pub async fn overflowed(&self) {
        self.until(|first| matches!(first, Some(Outgoing::Overflow)))
            .await;
    }

    fn until(&self, is_it: fn(Option<&Outgoing>) -> bool) -> impl Future<Output = ()> {
        poll_fn(move |context| {
            let mut inner = self.0.lock();
            if is_it(inner.queue.front()) {
                return Poll::Ready(());
            }
            inner
                .waiting
                .get_or_insert_with(|| context.waker().clone())
                .clone_from(context.waker());
            Poll::Pending
        })
    }
}
