//! What a room does unasked: the computer's moves, the turn clock, and catching up.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use battleship_protocol::{ErrorCode, Seat};
use tokio::{task::spawn_blocking, time::sleep};
use tokio_util::task::AbortOnDropHandle;

use super::{Room, state::State};
use crate::{computer, game::Command};

const RETRY_AFTER: Duration = Duration::from_millis(500);

/// The service clock stands still while the store is down. This keeps an alarm from spinning then.
const SHORTEST_ALARM: Duration = Duration::from_millis(50);

impl Room {
    /// Arranges for whatever is due next. Every node with the room loaded does; the store lets one win.
    pub(super) fn set_alarm(self: &Arc<Self>, state: &mut State) {
        state.alarm = None;
        if state.published.is_none() || (state.stale && state.audience.viewers().next().is_some()) {
            return self.refresh(RETRY_AFTER);
        }
        let wait = match state.game.turn_left(self.rooms.store.now()) {
            _ if state.stale => return,
            _ if state.game.awaits_computer() => None,
            Some(left) => Some(left.max(SHORTEST_ALARM)),
            None => return,
        };
        let room = Arc::downgrade(self);
        state.alarm = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            if let Some(wait) = wait {
                sleep(wait).await;
            }
            // In a task of its own, so that the next alarm cannot abort it half way.
            if let Some(room) = room.upgrade() {
                room.start_turn();
            }
        })));
    }

    fn start_turn(self: Arc<Self>) {
        tokio::spawn(async move {
            let mut state = self.state.lock().await;
            if let Some(command) = self.due(&state).await {
                // After a lost race the command is not tried again, since its view is out of date.
                let decision =
                    state
                        .game
                        .decide(&command, &state.scene(&self.rooms), &mut rand::rng());
                match decision {
                    Ok(Some(change)) => match state.commit(&self.rooms, change).await {
                        Ok(Some(event)) => state.tell_others(&self.rooms, &event, None),
                        Ok(None) => drop(state.catch_up(&self.rooms).await),
                        Err(_) => {}
                    },
                    Ok(None) => {}
                    Err(refusal) => {
                        return tracing::warn!(code = %self.code, refusal = ?refusal.code, "the computer is stuck");
                    }
                }
            }
            self.set_alarm(&mut state);
        });
    }

    async fn due(&self, state: &State) -> Option<Command> {
        if !state.game.awaits_computer() {
            return Some(Command::CheckClock);
        }
        let view = state
            .game
            .view(Some(Seat::Joiner), &state.scene(&self.rooms));
        let action = spawn_blocking(move || computer::act(&view, &mut rand::rng()))
            .await
            .ok()??;
        Some(Command::Move {
            seat: Seat::Joiner,
            action,
            game: None,
        })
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
