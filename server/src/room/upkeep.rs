//! The work that belongs to no connection: the heartbeat, expiry, checks, and other nodes' invalidations.

use std::{
    sync::{Arc, Weak, atomic::Ordering},
    time::Duration,
};

use battleship_protocol::ErrorCode;
use tokio::{
    sync::{Notify, mpsc},
    time::{Instant, sleep},
};

use super::{Room, Rooms};
use crate::{
    config::Times,
    store::{Invalidation, RelayedShot, Unavailable},
};

impl Rooms {
    /// Runs until it is dropped. It passes each invalidation on to `also_tell`.
    pub async fn upkeep(
        self: &Arc<Self>,
        times: Times,
        invalidations: &mut mpsc::Receiver<Invalidation>,
        also_tell: impl Fn(&Invalidation),
    ) {
        // The store logs its own failures, and the next round tries again.
        let sweep = async {
            loop {
                let _ = self.sweep().await;
                sleep(times.sweep_every).await;
            }
        };
        let was_out_of_touch = Notify::new();
        let listen = async {
            while let Some(invalidation) = invalidations.recv().await {
                also_tell(&invalidation);
                if invalidation == Invalidation::OutOfTouch {
                    was_out_of_touch.notify_one();
                }
                self.invalidate(invalidation);
            }
        };
        let tidy = async {
            loop {
                was_out_of_touch.notified().await;
                while self.leave_forgotten_rooms().await.is_err() {
                    sleep(times.heartbeat).await;
                }
            }
        };
        let check = async {
            while self.store.check().await.is_err() {
                sleep(times.sweep_every).await;
            }
        };
        let closures = async {
            let mut writes_seen = None;
            loop {
                sleep(times.heartbeat).await;
                let _ = self.notice_closed_rooms(&mut writes_seen).await;
            }
        };
        tokio::join!(
            self.keep_beating(times),
            sweep,
            listen,
            tidy,
            check,
            closures
        );
    }

    /// Sends away whoever is in a room that an operator has closed. No other room is disturbed.
    async fn notice_closed_rooms(&self, writes_seen: &mut Option<i64>) -> Result<(), Unavailable> {
        let writes = Some(self.store.outside_writes().await?);
        if writes != *writes_seen {
            let codes = self.loaded.lock().keys().copied().collect();
            for code in self.store.closed_untold(codes).await? {
                self.invalidate(Invalidation::Room(code));
            }
            *writes_seen = writes;
        }
        Ok(())
    }

    async fn keep_beating(&self, times: Times) {
        let mut last_beat = Instant::now();
        loop {
            sleep(times.heartbeat).await;
            if self.store.beat().await.is_ok() {
                last_beat = Instant::now();
                if self.store.take_doubt() {
                    self.invalidate(Invalidation::OutOfTouch);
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

    /// A failover can bring back this node's attendance in rooms that it has long left.
    async fn leave_forgotten_rooms(self: &Arc<Self>) -> Result<(), Unavailable> {
        for code in self.store.attended().await? {
            if self.loaded(code).is_some() {
                continue;
            }
            // Through the room and under its lock, since someone may be entering it just now.
            match self.find(code, &self.own_account).await {
                Ok(room) => room.publish_again(),
                Err(refusal) if refusal.code == ErrorCode::UnknownCode => {}
                Err(_) => return Err(Unavailable),
            }
        }
        Ok(())
    }

    /// Has the rooms in question read the store again.
    fn invalidate(&self, invalidation: Invalidation) {
        let refresh = |room: Arc<Room>| room.refresh(Duration::ZERO);
        match invalidation {
            Invalidation::Room(code) => self.loaded(code).into_iter().for_each(refresh),
            Invalidation::Shot(shot) => {
                if let Some(room) = self.loaded(shot.code) {
                    tokio::spawn(room.follow(shot));
                }
            }
            Invalidation::Everything => self.all_loaded().into_iter().for_each(refresh),
            Invalidation::OutOfTouch => self.all_loaded().into_iter().for_each(Room::publish_again),
        }
    }

    async fn sweep(&self) -> Result<(), Unavailable> {
        self.count_once().await?;
        loop {
            let expired = self.store.expire().await?;
            if expired.is_empty() {
                self.count().await?;
                return self.store.erase().await;
            }
            tracing::debug!(rooms = expired.len(), "expired");
            for code in expired {
                self.invalidate(Invalidation::Room(code));
            }
        }
    }

    /// The first count takes longer the more rooms there are, so only new rooms wait for it.
    pub(super) async fn count_once(&self) -> Result<(), Unavailable> {
        let counted = self.first_count.get_or_try_init(|| self.count());
        counted.await.copied()
    }

    /// Counts the stored rooms, for the metrics and the cap.
    pub async fn count(&self) -> Result<(), Unavailable> {
        let _no_new_room_meanwhile = self.counting.write().await;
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

impl Room {
    /// Takes in another node's shot, or reads the store if this copy is not just before it.
    async fn follow(self: Arc<Self>, shot: RelayedShot) {
        let mut state = self.state.lock().await;
        match state.take_in(&self.rooms, &shot) {
            Some(()) => self.set_alarm(&mut state),
            None => self.refresh(Duration::ZERO),
        }
    }

    /// Reads the store, and tells it who is here even if that has not changed.
    fn publish_again(self: Arc<Self>) {
        tokio::spawn(async move {
            self.state.lock().await.published = None;
            self.refresh(Duration::ZERO);
        });
    }
}
