//! A loaded room, under its lock: decide, store, apply, tell everyone.

use std::sync::Arc;

use battleship_protocol::{Code, ErrorCode, Event, Id, Phase, Refusal, Seat, ServerMessage};
use tokio_util::task::AbortOnDropHandle;

use super::{Outbox, Rooms, audience::Audience};
use crate::{
    game::{Change, Command, Entry, Game, Scene},
    rate::Meter,
    store::{Attendance, Unavailable},
};

/// Each lost race means that another node made progress, so this many in a row means a fault.
const RACES: usize = 16;

/// The connection that a message came from, and that message's `id`.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub outbox: &'a Arc<Outbox>,
    pub id: &'a Option<Id>,
}

pub struct State {
    code: Code,
    pub game: Game,
    pub audience: Audience,
    /// The store may hold changes that `game` lacks.
    pub stale: bool,
    /// What the other nodes know of this one's audience, unless that is in doubt.
    pub published: Option<Attendance>,
    pub chat: [Meter; 2],
    pub alarm: Option<AbortOnDropHandle<()>>,
}

impl State {
    pub fn new(code: Code, game: Game, rooms: &Rooms) -> Self {
        Self {
            code,
            game,
            audience: Audience::new(rooms.store.now()),
            stale: false,
            published: Some(Attendance::default()),
            chat: Default::default(),
            alarm: None,
        }
    }

    pub fn scene(&self, rooms: &Rooms) -> Scene {
        self.audience.scene(rooms.store.now(), rooms.claim_after)
    }

    /// Carries a command out, and gives the event to tell if it changed anything.
    pub async fn carry_out(
        &mut self,
        rooms: &Rooms,
        command: &Command,
    ) -> Result<Option<Event>, Refusal> {
        for _ in 0..RACES {
            let surely_current = self.stale || !rooms.store.is_shared();
            if self.stale {
                Box::pin(self.catch_up(rooms)).await?;
            }
            let decision = self
                .game
                .decide(command, &self.scene(rooms), &mut rand::rng());
            match decision {
                // Presence is not ordered by the log, so a claim too must rest on a fresh look.
                Err(_) | Ok(None | Some(Change::Claimed { .. })) if !surely_current => {
                    self.stale = true
                }
                Err(refusal) => return Err(refusal),
                Ok(None) => return Ok(None),
                Ok(Some(change)) => {
                    if let Some(event) = self.commit(rooms, change).await? {
                        return Ok(Some(event));
                    }
                }
            }
        }
        Err(Unavailable.into())
    }

    /// Stores a change and then makes it, unless another node changed the room first.
    pub async fn commit(
        &mut self,
        rooms: &Rooms,
        change: Change,
    ) -> Result<Option<Event>, Unavailable> {
        let entry = Entry {
            at: rooms.store.now(),
            change,
        };
        let phase = self
            .game
            .phase_after(&entry)
            .map_err(|fault| super::broken(self.code, fault))?;
        self.stale = true;
        if !rooms
            .store
            .append(self.code, self.game.stored(), &entry, phase)
            .await?
        {
            return Ok(None);
        }
        if phase == Phase::Over && self.game.phase() != Phase::Over {
            tracing::info!(code = %self.code, "game over");
        }
        let event = self
            .game
            .apply(&entry)
            .map_err(|fault| super::broken(self.code, fault))?;
        if matches!(event, Event::Shot(_)) {
            rooms.metrics.shots.inc();
        }
        self.stale = false;
        Ok(Some(event))
    }

    /// Reads what has been stored since this copy, and tells the room of it.
    pub async fn catch_up(&mut self, rooms: &Rooms) -> Result<(), Refusal> {
        self.stale = true;
        let Some(news) = rooms.store.read(self.code, self.game.stored()).await? else {
            let expired = Refusal::new(ErrorCode::UnknownCode, "the room has expired");
            self.close_all(&expired);
            self.audience = Audience::new(rooms.store.now());
            return Err(expired);
        };
        self.audience.set_elsewhere(news.elsewhere);
        for entry in &news.entries {
            let event = self
                .game
                .apply(entry)
                .map_err(|fault| super::broken(self.code, fault))?;
            if let Event::Joined { seat } = event {
                self.audience.welcome(seat, false, rooms.store.now());
            }
            self.tell_others(rooms, &event, None);
        }
        self.stale = false;
        self.tell_presence(rooms, None);
        Ok(())
    }

    pub fn close_all(&self, reason: &Refusal) {
        self.audience
            .viewers()
            .for_each(|(_, outbox)| outbox.close(reason.clone()));
    }

    /// Attaches a connection, and answers it.
    pub fn admit(&mut self, rooms: &Rooms, viewer: Option<Seat>, asker: Asker<'_>) {
        self.audience.admit(viewer, asker.outbox, rooms.store.now());
        self.tell_presence(rooms, Some(asker.outbox));
        self.answer(
            rooms,
            viewer,
            &self.game.attached(viewer, rooms.public_url.clone()),
            asker,
        );
    }

    pub fn tell_presence(&mut self, rooms: &Rooms, except: Option<&Arc<Outbox>>) {
        while let Some(event) = self.audience.next_news(rooms.store.now()) {
            // Another node's new player can be seen here before the change that seats them.
            if !matches!(event, Event::Presence { seat, .. } if !self.game.is_person(seat)) {
                self.tell_others(rooms, &event, except);
            }
        }
    }

    pub fn tell_others(&self, rooms: &Rooms, event: &Event, except: Option<&Arc<Outbox>>) {
        for (viewer, outbox) in self.audience.viewers() {
            if !except.is_some_and(|except| Arc::ptr_eq(except, outbox)) {
                self.answer(rooms, viewer, event, Asker { outbox, id: &None });
            }
        }
    }

    pub fn answer(&self, rooms: &Rooms, viewer: Option<Seat>, event: &Event, asker: Asker<'_>) {
        if let Some(mut update) = self.game.update(viewer, event, &self.scene(rooms)) {
            update.id = asker.id.clone();
            asker.outbox.send(&ServerMessage::Update(Box::new(update)));
        }
    }

    /// Lets the other nodes know who is here, if that has changed.
    pub async fn publish(&mut self, rooms: &Rooms) {
        let here = self.audience.here();
        if self.published != Some(here) {
            self.published = rooms
                .store
                .publish(self.code, here)
                .await
                .ok()
                .map(|()| here);
        }
    }
}
