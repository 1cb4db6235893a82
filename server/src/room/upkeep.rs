//! The work that belongs to no connection: the heartbeat, expiry, and other nodes' invalidations.

use std::{
    sync::{Arc, Weak, atomic::Ordering},
    time::Duration,
};

use tokio::{
    sync::mpsc,
    time::{Instant, sleep},
};

use super::{Room, Rooms};
use crate::{
    config::Times,
    store::{Invalidation, Unavailable},
};

impl Rooms {
    /// Runs until it is dropped.
    pub async fn upkeep(&self, times: Times, invalidations: &mut mpsc::Receiver<Invalidation>) {
        // The store logs its own failures, and the next round tries again.
        let sweep = async {
            loop {
                let _ = self.sweep().await;
                sleep(times.sweep_every).await;
            }
        };
        let listen = async {
            while let Some(invalidation) = invalidations.recv().await {
                self.invalidate(invalidation);
            }
        };
        tokio::join!(self.keep_beating(times), sweep, listen);
    }

    async fn keep_beating(&self, times: Times) {
        let mut last_beat = Instant::now();
        loop {
            sleep(times.heartbeat).await;
            if self.store.beat().await.is_ok() {
                last_beat = Instant::now();
                if self.store.take_doubt() {
                    self.invalidate(Invalidation::LeaseLapsed);
                }
            } else if self.store.is_shared() && last_beat.elapsed() > times.lease() {
                // To the other nodes these players are now absent, so they must go and find one that works.
                for room in self.all_loaded() {
                    tokio::spawn(
                        async move { room.state.lock().await.close_all(&Unavailable.into()) },
                    );
                }
            }
        }
    }

    fn all_loaded(&self) -> Vec<Arc<Room>> {
        self.loaded
            .lock()
            .values()
            .filter_map(Weak::upgrade)
            .collect()
    }

    /// Has the rooms in question read the store again.
    fn invalidate(&self, invalidation: Invalidation) {
        let rooms = match invalidation {
            Invalidation::Room(code) => self.loaded(code).into_iter().collect(),
            Invalidation::Everything | Invalidation::LeaseLapsed => self.all_loaded(),
        };
        for room in rooms {
            if invalidation == Invalidation::LeaseLapsed {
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
            for code in expired {
                self.invalidate(Invalidation::Room(code));
            }
        }
    }

    /// Counts the stored rooms, for the metrics and the cap.
    pub async fn count(&self) -> Result<(), Unavailable> {
        let census = self.store.census().await?;
        let mut total = 0;
        for (phase, count) in census {
            self.metrics.set_rooms(phase, count);
            total += count;
        }
        self.stored.store(total, Ordering::Relaxed);
        Ok(())
    }
}
