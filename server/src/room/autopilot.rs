//! What a room does unasked: the computer's moves, the clock, and catching up.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use battleship_game::{Proposal, computer};
use battleship_protocol::{ErrorCode, Fleet, Phase, Seat};
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::{Room, state::RoomState};
use crate::account::Weight;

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
            let spare_fleet = self.spare_fleet(state).await;
            return Some(Proposal::CheckClock { spare_fleet });
        }
        let circumstances = state.circumstances(&self.rooms);
        let view = state.game.view(Some(Seat::Joiner), &circumstances);
        let weight = match view.phase {
            Phase::Placing => Weight::of_placing(&view.rules),
            _ => Weight::Quick,
        };
        let think = move || computer::act(&view, &mut rand::rng());
        let action = state.payer.run(weight, think).await?;
        let seen = state.game.stored();
        Some(Proposal::ComputerMove { action, seen })
    }

    /// A random fleet for whoever is late with theirs.
    async fn spare_fleet(&self, state: &RoomState) -> Option<Fleet> {
        if state.game.phase() != Phase::Placing {
            return None;
        }
        let rules = state.game.rules().clone();
        let weight = Weight::of_placing(&rules);
        let draw = move || Fleet::random(&rules, rand::random());
        self.rooms.own_account.run(weight, draw).await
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
