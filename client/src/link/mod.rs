//! The connection to a server, which mends itself when it drops.

mod conversation;
mod dial;
mod proxy;
mod redial;
mod survey;
#[cfg(test)]
mod tests;

use battleship_protocol::{ClientMessage, Refusal, Request, Update};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use self::redial::Redialer;
pub use self::{
    dial::{DialFailure, Dialer},
    survey::{Enquiry, Survey},
};
use crate::fault::Fault;

/// How many requests, and how many events, may wait.
const QUEUE: usize = 32;

/// What a link has to tell. The first is always `Update`, with `attached`, or else `Failed`.
#[derive(Debug, Clone)]
pub enum LinkEvent {
    Update(Box<Update>),
    Refused(Refusal),
    /// The link dropped, and is being made again. An `attached` update says that it is back.
    Lost,
    /// The link has given up. Nothing follows.
    Failed(Fault),
}

/// A handle on the task that keeps the connection. Dropping it hangs up.
pub struct Link {
    requests: mpsc::Sender<Request>,
    events: mpsc::Receiver<LinkEvent>,
    _task: AbortOnDropHandle<()>,
}

impl Link {
    /// Connects, and enters a room with `greeting`. It does so again whenever the link drops.
    pub fn open(dialer: Dialer, greeting: ClientMessage) -> Self {
        let (requests, request_queue) = mpsc::channel(QUEUE);
        let (event_sender, events) = mpsc::channel(QUEUE);
        let redialer = Redialer::new(greeting, request_queue, event_sender);
        let task = tokio::spawn(redialer.run(dialer));
        Self {
            requests,
            events,
            _task: AbortOnDropHandle::new(task),
        }
    }

    /// A request may be lost. `play` sends it again after the next `attached`, if it still should.
    pub fn send(&self, request: Request) {
        let _ = self.requests.try_send(request);
    }

    /// Waits for the next event, and for ever after [`LinkEvent::Failed`]. It is safe to cancel.
    pub async fn next(&mut self) -> LinkEvent {
        match self.events.recv().await {
            Some(event) => event,
            None => std::future::pending().await,
        }
    }
}
