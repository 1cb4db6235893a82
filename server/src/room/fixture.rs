//! The rooms that a tournament arranges, and how it keeps an eye on them.

use std::{sync::Arc, time::Duration};

use battleship_game::{Change, Entry, Fixture, Glimpse, Proposal};
use battleship_protocol::{Code, ErrorCode, Refusal, Rules};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{Room, Rooms};

/// What a tournament last saw of one of its rooms. Reading it takes no room's lock.
pub struct Lookout {
    sighting: Mutex<Sighting>,
    /// Told when the game ends, or the room goes.
    alarm: Arc<Notify>,
}

#[derive(Clone, Copy)]
pub enum Sighting {
    Game(Glimpse),
    /// An operator has closed the room.
    Gone,
}

impl Lookout {
    pub fn sighting(&self) -> Sighting {
        *self.sighting.lock()
    }

    pub(super) fn note(&self, sighting: Sighting) {
        *self.sighting.lock() = sighting;
        if !matches!(sighting, Sighting::Game(Glimpse { score: None, .. })) {
            self.alarm.notify_one();
        }
    }
}

/// A tournament's hold on a room. While it lasts, the room's clock runs even with nobody there.
pub struct HeldRoom {
    room: Arc<Room>,
    pub lookout: Arc<Lookout>,
}

impl HeldRoom {
    /// Makes a fixture's room, unless it has been made, and gives it with the terms that it has.
    /// `None` if its code is another room's.
    pub async fn arrange(
        rooms: &Arc<Rooms>,
        code: Code,
        rules: &Rules,
        fixture: &Fixture,
        alarm: &Arc<Notify>,
    ) -> Result<Option<(Self, Fixture)>, Refusal> {
        let account = &rooms.own_account;
        let mut found = rooms.find(code, account).await;
        if matches!(&found, Err(refusal) if refusal.code == ErrorCode::UnknownCode) {
            let entry = Entry {
                at: rooms.store.now(),
                change: Change::Arranged {
                    rules: rules.clone(),
                    fixture: Box::new(fixture.clone()),
                },
            };
            found = match rooms.store_new_room(code, &entry, account).await? {
                Some(room) => Ok(room),
                // Another node was first.
                None => rooms.find(code, account).await,
            };
        }
        match found {
            Ok(room) => Ok(Self::hold(room, fixture, alarm).await),
            Err(refusal) if refusal.code == ErrorCode::Unavailable => Err(refusal),
            Err(_) => Ok(None),
        }
    }

    async fn hold(
        room: Arc<Room>,
        fixture: &Fixture,
        alarm: &Arc<Notify>,
    ) -> Option<(Self, Fixture)> {
        let mut state = room.state.lock().await;
        let mut found = state
            .game
            .fixture()
            .filter(|it| it.is_same_game(fixture))?
            .clone();
        // A removal is carried out only by a rearranging.
        found.removed = None;
        let lookout = Arc::new(Lookout {
            sighting: Sighting::Game(state.game.glimpse()).into(),
            alarm: alarm.clone(),
        });
        state.lookout = Some(lookout.clone());
        // This also has the other nodes tell this one of the room's changes.
        if !state.is_surely_current(&room.rooms) {
            room.refresh(Duration::ZERO);
        }
        room.set_alarm(&mut state);
        drop(state);
        Some((Self { room, lookout }, found))
    }

    /// Brings its names, its keys and its chat into line, or ends it for a player who was removed.
    pub async fn rearrange(&self, fixture: &Fixture) -> Result<(), Refusal> {
        let room = &self.room;
        let proposal = Proposal::Rearrange(Box::new(fixture.clone()));
        let mut state = room.state.lock().await;
        let outcome = loop {
            match state.carry_out(&room.rooms, &proposal).await {
                Ok(Some(event)) => state.tell_others(&room.rooms, &event, None),
                outcome => break outcome.map(drop),
            }
        };
        state.tell_presence(&room.rooms, None);
        room.settle(&mut state).await;
        outcome
    }

    /// After a failure of the store, an empty room would otherwise wait for somebody to enter.
    pub fn keep_running(&self) {
        if self.room.state.try_lock().is_ok_and(|state| state.stale) {
            self.room.refresh(Duration::ZERO);
        }
    }
}
