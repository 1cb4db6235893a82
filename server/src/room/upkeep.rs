//! The work that belongs to no connection: the heartbeat, expiry, and other nodes' hints.

use std::{sync::atomic::Ordering, time::Duration};

use tokio::{sync::mpsc, time::sleep};

use super::Rooms;
use crate::{
    config::Times,
    store::{Hint, Unavailable},
};

impl Rooms {
    /// Runs until it is dropped.
    pub async fn upkeep(&self, times: Times, hints: &mut mpsc::Receiver<Hint>) {
        // The store logs its own failures, and the next round tries again.
        let beat = async {
            loop {
                sleep(times.heartbeat).await;
                let _ = self.store.beat().await;
            }
        };
        let sweep = async {
            loop {
                let _ = self.sweep().await;
                sleep(times.sweep_every).await;
            }
        };
        let listen = async {
            while let Some(hint) = hints.recv().await {
                self.take(hint);
            }
        };
        tokio::join!(beat, sweep, listen);
    }

    fn take(&self, hint: Hint) {
        let rooms: Vec<_> = match hint {
            Hint::Room(code) => self.loaded(code).into_iter().collect(),
            Hint::Everything | Hint::LeaseLapsed => {
                self.loaded.lock().values().filter_map(|room| room.upgrade()).collect()
            }
        };
        for room in rooms {
            if hint == Hint::LeaseLapsed {
                tokio::spawn(async move {
                    room.state.lock().await.published = None;
                    room.refresh(Duration::ZERO);
                });
            } else {
                room.refresh(Duration::ZERO);
            }
        }
    }

    async fn sweep(&self) -> Result<(), Unavailable> {
        loop {
            let expired = self.store.expire().await?;
            if expired.is_empty() {
                return self.count().await;
            }
            tracing::debug!(rooms = expired.len(), "expired");
            expired.into_iter().for_each(|code| self.take(Hint::Room(code)));
        }
    }

    /// Counts the stored rooms, for the metrics and the cap.
    pub async fn count(&self) -> Result<(), Unavailable> {
        let census = self.store.census().await?;
        census.iter().for_each(|&(phase, count)| self.metrics.set_rooms(phase, count));
        self.stored.store(census.iter().map(|(_, count)| count).sum(), Ordering::Relaxed);
        Ok(())
    }
}
