//! What a room does unasked: the computer's moves, the clock, and catching up.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use battleship_game::{Position, Proposal, computer};
use battleship_protocol::{ErrorCode, Fleet, History, Phase, Rules, Seat, View};
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::{Room, Rooms, state::RoomState};
use crate::account::Account;

const RETRY_AFTER: Duration = Duration::from_millis(500);

/// The service clock stands still while the store is down. This keeps an alarm from spinning then.
const SHORTEST_ALARM: Duration = Duration::from_millis(50);

/// What is due in a room, with all that is needed to choose the move without the room's lock.
enum Due {
    ComputerMove {
        view: Box<View>,
        memory: History,
        seen: Position,
        payer: Arc<Account>,
    },
    /// A look at the clock while fleets are owed, which needs a random one for whoever is late.
    LateFleet(Rules),
    /// Any other look at the clock.
    LateShot,
}

impl Due {
    fn of(state: &RoomState, rooms: &Rooms) -> Self {
        let game = &state.game;
        if game.awaits_computer() {
            let view = game.view(Some(Seat::Joiner), &state.circumstances(rooms));
            Self::ComputerMove {
                view: Box::new(view),
                memory: game.computers_memory(),
                seen: game.position(),
                payer: state.payer.clone(),
            }
        } else if game.phase() == Phase::Placing {
            Self::LateFleet(game.rules().clone())
        } else {
            Self::LateShot
        }
    }

    /// It may wait long for its turn in a queue.
    async fn choose(self, rooms: &Rooms) -> Option<Proposal> {
        match self {
            Self::ComputerMove {
                view,
                memory,
                seen,
                payer,
            } => {
                let queue = match view.phase {
                    Phase::Placing => payer.placing(&view.rules),
                    _ => &payer.quick,
                };
                let think = move || computer::act(&view, &memory, &mut rand::rng());
                let action = queue.run(think).await?;
                Some(Proposal::ComputerMove { action, seen })
            }
            Self::LateFleet(rules) => {
                let queue = rooms.own_account.placing(&rules);
                let draw = move || Fleet::random(&rules, rand::random());
                let spare_fleet = queue.run(draw).await;
                Some(Proposal::CheckClock { spare_fleet })
            }
            Self::LateShot => Some(Proposal::CheckClock { spare_fleet: None }),
        }
    }
}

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
        if state.is_choosing_a_move {
            return;
        }
        state.is_choosing_a_move = true;
        let due = Due::of(&state, &self.rooms);
        drop(state);

        // The players go on meanwhile. The game drops a move that has come too late.
        let proposal = due.choose(&self.rooms).await;

        let mut state = self.state.lock().await;
        state.is_choosing_a_move = false;
        let outcome = match proposal {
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
