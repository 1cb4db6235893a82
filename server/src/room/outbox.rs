//! A connection's queue of messages. Whoever fills it never waits.

use std::{
    collections::VecDeque,
    future::poll_fn,
    task::{Poll, Waker},
};

use battleship_protocol::{Code, Refusal, ServerMessage};
use parking_lot::{Mutex, MutexGuard};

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
    /// The room that last admitted the connection.
    room: Option<Code>,
}

impl Outbox {
    pub fn send(&self, message: ServerMessage) {
        Self::push(self.0.lock(), Outgoing::Message(message));
    }

    pub fn close(&self, reason: Refusal) {
        Self::push(self.0.lock(), Outgoing::Last(Box::new(reason)));
    }

    /// From now on, only this room is heard. A connection leaves its last room only once the next
    /// has admitted it, and is in both for a moment.
    pub(super) fn follow(&self, room: Code) {
        self.0.lock().room = Some(room);
    }

    pub(super) fn send_from(&self, room: Code, message: ServerMessage) {
        self.push_from(room, Outgoing::Message(message));
    }

    pub(super) fn close_from(&self, room: Code, reason: Refusal) {
        self.push_from(room, Outgoing::Last(Box::new(reason)));
    }

    fn push_from(&self, room: Code, outgoing: Outgoing) {
        let queue = self.0.lock();
        if queue.room == Some(room) {
            Self::push(queue, outgoing);
        }
    }

    fn push(mut queue: MutexGuard<'_, Queue>, outgoing: Outgoing) {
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
