//! A connection's queue of messages. Whoever fills it never waits.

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
    Message(ServerMessage),
    /// Send this error, and close. Boxed, so that it does not widen every place in the queue.
    Last(Box<Refusal>),
    /// The peer is not reading: drop it.
    Overflow,
}

/// A channel would cost each connection over a kibibyte before its first frame.
#[derive(Default)]
pub struct Outbox(Mutex<Queue>);

#[derive(Default)]
struct Queue {
    items: VecDeque<Outgoing>,
    waiting: Option<Waker>,
}

impl Outbox {
    pub fn send(&self, message: ServerMessage) {
        self.push(Outgoing::Message(message));
    }

    pub fn close(&self, reason: Refusal) {
        self.push(Outgoing::Last(Box::new(reason)));
    }

    fn push(&self, outgoing: Outgoing) {
        let mut queue = self.0.lock();
        if queue.items.len() < LIMIT {
            queue.items.push_back(outgoing);
        } else {
            queue.items = VecDeque::from([Outgoing::Overflow]);
        }
        let waiting = queue.waiting.take();
        drop(queue);
        if let Some(connection) = waiting {
            connection.wake();
        }
    }

    pub fn pop(&self) -> Option<Outgoing> {
        self.0.lock().items.pop_front()
    }

    /// Tells the queue that its connection is awake, and will look at it without being woken.
    pub fn attend(&self) {
        self.0.lock().waiting = None;
    }

    /// Waits until there is something to pop.
    pub async fn filled(&self) {
        self.until(|first| first.is_some()).await;
    }

    /// Waits until the queue has been given up for growing too long.
    pub async fn overflowed(&self) {
        self.until(|first| matches!(first, Some(Outgoing::Overflow)))
            .await;
    }

    fn until(&self, is_it: fn(Option<&Outgoing>) -> bool) -> impl Future<Output = ()> {
        poll_fn(move |context| {
            let mut queue = self.0.lock();
            if is_it(queue.items.front()) {
                return Poll::Ready(());
            }
            match &mut queue.waiting {
                // This costs nothing if it is the same waker, as it nearly always is.
                Some(waker) => waker.clone_from(context.waker()),
                None => queue.waiting = Some(context.waker().clone()),
            }
            Poll::Pending
        })
    }
}
