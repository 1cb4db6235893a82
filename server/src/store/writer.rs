//! One writer commits whatever has queued, so that many moves share one flush to disk.

use std::sync::Weak;

use prometheus_client::metrics::histogram::Histogram;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

use super::{Absence, Append, Store};

pub const QUEUE: usize = 4096;

/// The most that one commit holds, so that it is over in a few milliseconds.
const BATCH: usize = 512;

/// An append, and where to say whether it won. Dropping the sender says that the store failed.
pub type QueuedAppend = (Append, oneshot::Sender<bool>);

/// The same for an absence, which cannot lose.
pub type QueuedAbsence = (Absence, oneshot::Sender<()>);

pub async fn run(store: Weak<Store>, mut queue: mpsc::Receiver<QueuedAppend>, seconds: Histogram) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, BATCH).await > 0 {
        let Some(store) = store.upgrade() else { return };
        let (batch, waiting): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
        let began = Instant::now();
        let is_busy = batch.len() > 1;
        let outcomes = store.append_all(batch).await.unwrap_or_default();
        seconds.observe(began.elapsed().as_secs_f64());
        for (done, won) in waiting.into_iter().zip(outcomes) {
            let _ = done.send(won);
        }
        // A flush costs as much as several moves, so a busy server lets the next batch grow.
        if is_busy {
            sleep_until(began + store.times.commit_window).await;
        }
    }
}

/// Absences have batches of their own, so that a crowd that leaves at once costs the moves one flush.
pub async fn run_absences(store: Weak<Store>, mut queue: mpsc::Receiver<QueuedAbsence>) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, BATCH).await > 0 {
        let Some(store) = store.upgrade() else { return };
        let (batch, waiting): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
        if store.set_absences(batch).await.is_ok() {
            for done in waiting {
                let _ = done.send(());
            }
        }
    }
}
