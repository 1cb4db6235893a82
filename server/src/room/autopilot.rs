//! What a room does unasked: the computer's moves, the clock, and catching up.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use battleship_protocol::{ErrorCode, Seat};
use tokio::{task::spawn_blocking, time::sleep};
use tokio_util::task::AbortOnDropHandle;

use super::{Room, state::RoomState};
use crate::{computer, game::Proposal};

const RETRY_AFTER: Duration = Duration::from_millis(500);

/// The service clock stands still while the store is down. This keeps an alarm from spinning then.
const SHORTEST_ALARM: Duration = Duration::from_millis(50);

impl Room {
    /// Arranges for whatever is due next. Every node with the room loaded does; the store lets one win.
    pub(super) fn set_alarm(self: &Arc<Self>, state: &mut RoomState) {
        state.alarm = None;
        let has_viewers = state.audience.viewers().next().is_some();
        if state.published.is_none() || (state.stale && has_viewers) {
            return self.refresh(RETRY_AFTER);
        }
        if state.stale {
            return;
        }
        let wait = if state.game.awaits_computer() {
            Duration::ZERO
        } else if let Some(left) = state.game.time_left(self.rooms.store.now()) {
            left.max(SHORTEST_ALARM)
        } else {
            return;
        };
        let room = Arc::downgrade(self);
        let alarm = tokio::spawn(async move {
            if !wait.is_zero() {
                sleep(wait).await;
            }
            if let Some(room) = room.upgrade() {
                room.start_what_is_due();
            }
        });
        state.alarm = Some(AbortOnDropHandle::new(alarm));
    }

    /// In a task of its own, so that the next alarm cannot abort it half way.
    fn start_what_is_due(self: Arc<Self>) {
        tokio::spawn(async move { self.do_what_is_due().await });
    }

    async fn do_what_is_due(self: &Arc<Self>) {
        let mut state = self.state.lock().await;
        let outcome = match self.due(&state).await {
            Some(proposal) => state.carry_out(&self.rooms, &proposal).await,
            None => Ok(None),
        };
        match outcome.map_err(|refusal| refusal.code) {
            Ok(Some(event)) => state.tell_others(&self.rooms, &event, None),
            Ok(None) => {}
            // The store failed, or the room has expired. Either leaves this copy stale.
            Err(ErrorCode::Unavailable | ErrorCode::UnknownCode) => {}
            Err(refusal) => {
                // Another alarm would only be refused again, for ever.
                return tracing::warn!(code = %self.code, ?refusal, "the computer is stuck");
            }
        }
        self.set_alarm(&mut state);
    }

    /// The computer's move if the room waits for one, and otherwise a look at the clock.
    async fn due(&self, state: &RoomState) -> Option<Proposal> {
        if !state.game.awaits_computer() {
            return Some(Proposal::CheckClock);
        }
        let circumstances = state.circumstances(&self.rooms);
        let view = state.game.view(Some(Seat::Joiner), &circumstances);
        let thinking = spawn_blocking(move || computer::act(&view, &mut rand::rng()));
        let Ok(Some(action)) = thinking.await else {
            return None;
        };
        let seen = state.game.stored();
        Some(Proposal::ComputerMove { action, seen })
    }

    /// Reads the store again. The task holds the room, so even an empty one gets its attendance erased.
    pub(super) fn refresh(self: &Arc<Self>, after: Duration) {
        if self.refresh_due.swap(true, Ordering::AcqRel) {
            return;
        }
        let room = self.clone();
        tokio::spawn(async move {
            if !after.is_zero() {
                sleep(after).await;
            }
            let mut state = room.state.lock().await;
            room.refresh_due.store(false, Ordering::Release);
            if room.rooms.stopped.is_cancelled() {
                return;
            }
            if let Err(refusal) = state.catch_up(&room.rooms).await
                && refusal.code == ErrorCode::UnknownCode
            {
                tracing::debug!(code = %room.code, "closed an expired room");
            }
            room.settle(&mut state).await;
        });
    }
}
