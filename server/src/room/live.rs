//! What a connection can do in a room. A room stays in memory only while something holds it.

use std::sync::{Arc, atomic::AtomicBool};

use battleship_protocol::{Action, Code, ErrorCode, Event, Join, Refusal, Seat};
use tokio::sync::Mutex;

use super::{Asker, Outbox, Rooms, state::State};
use crate::game::Command;

pub struct Room {
    pub(super) code: Code,
    pub(super) rooms: Arc<Rooms>,
    pub(super) state: Mutex<State>,
    /// A refresh is waiting to run, so further hints need start no other.
    pub(super) refresh_due: AtomicBool,
}

impl Room {
    /// Seats a player. With `newcomers` false, only one who already holds a seat.
    pub async fn join(
        self: &Arc<Self>,
        join: Join,
        newcomers: bool,
        asker: Asker<'_>,
    ) -> Result<(), Refusal> {
        let (rooms, key) = (&*self.rooms, join.token.into());
        let mut state = self.state.lock().await;
        let seated = async {
            state.catch_up(rooms).await?;
            let joined = match state.game.seat_of(key) {
                None if newcomers => {
                    state
                        .carry_out(
                            rooms,
                            &Command::Sit {
                                nick: join.nick,
                                key,
                            },
                        )
                        .await?
                }
                _ => None,
            };
            let seat = state.game.seat_of(key).ok_or_else(super::unknown_code)?;
            if let Some(event) = joined {
                state.audience.welcome(seat, true, rooms.store.now());
                state.tell_others(rooms, &event, Some(asker.outbox));
            }
            state.admit(rooms, Some(seat), asker);
            Ok(())
        };
        let outcome = seated.await;
        self.settle(&mut state).await;
        outcome
    }

    pub(super) async fn open(self: &Arc<Self>, asker: Asker<'_>) {
        let mut state = self.state.lock().await;
        state.admit(&self.rooms, Some(Seat::Creator), asker);
        self.settle(&mut state).await;
    }

    pub async fn watch(self: &Arc<Self>, asker: Asker<'_>) -> Result<(), Refusal> {
        let mut state = self.state.lock().await;
        let outcome = state.catch_up(&self.rooms).await.and_then(|()| {
            if state.scene(&self.rooms).spectators >= self.rooms.max_spectators {
                return Err(Refusal::new(
                    ErrorCode::TooManySpectators,
                    "the room has all the spectators it allows",
                ));
            }
            state.admit(&self.rooms, None, asker);
            Ok(())
        });
        self.settle(&mut state).await;
        outcome
    }

    pub async fn act(
        self: &Arc<Self>,
        action: Action,
        game: Option<u32>,
        asker: Asker<'_>,
    ) -> Result<(), Refusal> {
        let rooms = &*self.rooms;
        let mut state = self.state.lock().await;
        let seat = state
            .audience
            .seat_of(asker.outbox)
            .ok_or_else(super::not_in_game)?;
        if matches!(action, Action::Chat { .. }) && !state.chat[seat].try_spend(rooms.chat_rate) {
            return Err(Refusal::new(
                ErrorCode::RateLimited,
                "too much chat: wait a moment",
            ));
        }
        let outcome = state
            .carry_out(rooms, &Command::Move { seat, action, game })
            .await
            .map(|changed| {
                changed
                    .iter()
                    .for_each(|event| state.tell_others(rooms, event, Some(asker.outbox)));
                // Only a repeated offer of a rematch changes nothing.
                state.answer(
                    rooms,
                    Some(seat),
                    &changed.unwrap_or(Event::Rematch { seat }),
                    asker,
                );
            });
        self.set_alarm(&mut state);
        outcome
    }

    pub async fn leave(self: &Arc<Self>, connection: &Arc<Outbox>) {
        let mut state = self.state.lock().await;
        state.audience.remove(connection);
        state.tell_presence(&self.rooms, None);
        self.settle(&mut state).await;
    }

    pub(super) async fn settle(self: &Arc<Self>, state: &mut State) {
        state.publish(&self.rooms).await;
        self.set_alarm(state);
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.rooms.forget(self.code);
    }
}
