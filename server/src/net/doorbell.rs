//! Leaves a future alone until its own waker has been called.
//!
//! A task is polled whole, whichever of its futures woke it. On a busy server, the ones that did not
//! have long left the cache, and looking at them costs more than the work.

use std::{
    future::poll_fn,
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Poll, Wake, Waker},
};

use futures_util::task::AtomicWaker;

pub struct Doorbell {
    bell: Arc<Bell>,
    waker: Waker,
}

struct Bell {
    has_rung: AtomicBool,
    task: AtomicWaker,
}

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.has_rung.store(true, Ordering::Release);
        self.task.wake();
    }
}

impl Doorbell {
    pub fn new() -> Self {
        let bell = Arc::new(Bell {
            has_rung: true.into(),
            task: AtomicWaker::new(),
        });
        let waker = bell.clone().into();
        Self { bell, waker }
    }

    /// Every `future` must wait on the same thing, which keeps its waker when the future is dropped.
    /// Nothing else may wait on that.
    pub fn wait_for<F: Future + Unpin>(&self, mut future: F) -> impl Future<Output = F::Output> {
        poll_fn(move |context| {
            self.bell.task.register(context.waker());
            if !self.bell.has_rung.swap(false, Ordering::Acquire) {
                return Poll::Pending;
            }
            let outcome = Pin::new(&mut future).poll(&mut Context::from_waker(&self.waker));
            // What is ready keeps no waker, and may be ready again.
            if outcome.is_ready() {
                self.bell.has_rung.store(true, Ordering::Relaxed);
            }
            outcome
        })
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::sync::mpsc;

    use super::*;

    #[test]
    fn a_quiet_source_is_polled_once_and_nothing_that_comes_between_two_waits_is_missed() {
        let doorbell = Doorbell::new();
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let mut polls = 0;
        let mut try_next = || {
            let next = poll_fn(|context| {
                polls += 1;
                receiver.poll_recv(context)
            });
            doorbell.wait_for(next).now_or_never().flatten()
        };
        assert_eq!([try_next(), try_next(), try_next()], [None; 3]);
        sender.send(1).and(sender.send(2)).unwrap();
        assert_eq!(
            [try_next(), try_next(), try_next()],
            [Some(1), Some(2), None]
        );
        assert_eq!(polls, 4);
    }
}
