//! The messages that wait for another try, on this node.

use std::{collections::HashMap, time::Duration};

use battleship_protocol::{Code, Seat};
use parking_lot::Mutex;
use tokio::{sync::oneshot, time::timeout};

/// Dropping a sender ends its wait.
#[derive(Default)]
pub struct Retries(Mutex<HashMap<(Code, usize), oneshot::Sender<()>>>);

impl Retries {
    /// Waits, and says whether the message is still due. It calls off any earlier one for that seat.
    pub async fn is_due_after(&self, wait: Duration, (code, seat): (Code, Seat)) -> bool {
        let (sender, called_off) = oneshot::channel();
        self.0.lock().insert((code, seat.index()), sender);
        let is_due = timeout(wait, called_off).await.is_err();
        if is_due {
            self.call_off((code, seat));
        }
        is_due
    }

    pub fn call_off(&self, (code, seat): (Code, Seat)) {
        self.0.lock().remove(&(code, seat.index()));
    }
}
