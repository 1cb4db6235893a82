//! A loaded room, under its lock: decide, store, apply, tell everyone.

use std::{sync::Arc, time::SystemTime};

use battleship_game::{Change, Circumstances, Entry, Game, Proposal, millis};
use battleship_protocol::{Code, ErrorCode, Event, Id, Phase, Refusal, Seat, ServerMessage};
use tokio::task::coop::consume_budget;
use tokio_util::task::AbortOnDropHandle;

use super::{
    Outbox, Rooms, Sighting, audience::Audience, broken, fixture::Lookout, summoning::Summoner,
};
use crate::{
    account::Account,
    store::{Absence, Append, Involvement, RelayedShot, Tip, Unavailable},
};

/// Each lost race means that another node made progress, so this many in a row means a fault.
const RACES: usize = 16;

/// The connection that a message came from, and that message's `id`.
#[derive(Clone, Copy)]
pub struct ReplyTo<'a> {
    pub outbox: &'a Arc<Outbox>,
    pub id: &'a Option<Id>,
}

pub struct RoomState {
    code: Code,
    pub game: Game,
    /// Which change `game` ends with, once this node has stored or caught up on one.
    tip: Option<Tip>,
    pub audience: Audience,
    /// The store may hold changes that `game` lacks.
    pub stale: bool,
    /// What the other nodes know of this one's audience, unless that is in doubt.
    pub published: Option<Involvement>,
    /// Who pays for what the room stores, and for the computer: the last player to enter or move.
    pub payer: Arc<Account>,
    /// What wakes the room for the computer or the clock. Dropping it cancels it.
    pub alarm: Option<AbortOnDropHandle<()>>,
    /// The computer or the clock is choosing a move, without the lock. It sets the next alarm.
    pub is_choosing_a_move: bool,
    /// Its tournament's, if that is loaded on this node.
    pub lookout: Option<Arc<Lookout>>,
}

impl RoomState {
    pub fn new(code: Code, game: Game, payer: Arc<Account>, rooms: &Rooms) -> Self {
        Self {
            code,
            game,
            tip: None,
            audience: Audience::new(code, rooms.store.now()),
            stale: false,
            published: Some(Involvement::default()),
            payer,
            alarm: None,
            is_choosing_a_move: false,
            lookout: None,
        }
    }

    pub fn circumstances(&self, rooms: &Rooms) -> Circumstances {
        self.audience
            .circumstances(rooms.store.now(), rooms.claim_after)
    }

    /// Whether this copy can be trusted without reading the store.
    pub fn is_surely_current(&self, rooms: &Rooms) -> bool {
        !self.stale && !rooms.store.is_shared()
    }

    /// Decides on a proposal and stores its change, catching up and deciding again if another node
    /// got there first. It gives the event to tell, if anything changed.
    pub async fn carry_out(
        &mut self,
        rooms: &Rooms,
        proposal: &Proposal,
    ) -> Result<Option<Event>, Refusal> {
        for _ in 0..RACES {
            let is_current = if self.stale {
                // Boxed: it is rare, and its future would enlarge every connection.
                Box::pin(self.catch_up(rooms)).await?;
                true
            } else {
                self.is_surely_current(rooms)
            };
            let change = {
                let circumstances = self.circumstances(rooms);
                let decision = self.game.decide(proposal, &circumstances, &mut rand::rng());
                if !is_current && needs_current_copy(&decision) {
                    self.stale = true;
                    continue;
                }
                match decision? {
                    Some(change) => change,
                    None => return Ok(None),
                }
            };
            if let Some(event) = self.commit(rooms, change).await? {
                return Ok(Some(event));
            }
        }
        Err(Unavailable.into())
    }

    /// Stores a change and then makes it. `None` means that another node changed the room first.
    async fn commit(
        &mut self,
        rooms: &Rooms,
        change: Change,
    ) -> Result<Option<Event>, Unavailable> {
        let at = rooms.store.now();
        let mut entry = Entry { at, change };
        let phase = self
            .game
            .phase_after(&entry)
            .map_err(|fault| broken(self.code, fault))?;
        let ends_the_game = phase == Phase::Over && self.game.phase() != Phase::Over;
        if ends_the_game {
            entry.change = Change::Ending {
                unix_ms: millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
                change: Box::new(entry.change),
            };
        }

        // It stays set if the append loses or fails, since the store may then be ahead.
        self.stale = true;
        let expected = self.game.stored();
        let time_allowed = self.game.time_allowed(phase);
        let mut append = Append::new(self.code, expected, &entry, phase, time_allowed);
        if matches!(entry.change, Change::Cancelled) {
            append = append.expired(rooms.store.lifetime(phase));
        }
        self.payer.note_stored(append.text_bytes());
        let tip = append.tip();
        if !rooms.store.append(append.following(self.tip)).await? {
            return Ok(None);
        }
        self.tip = Some(tip);

        if ends_the_game {
            tracing::info!(code = %self.code, "game over");
        }
        let mut summoner = Summoner::before_changes_to(&self.game);
        let event = self.apply(&entry)?;
        summoner.follow(&self.game);
        summoner.send(self, rooms);
        if matches!(event, Event::Shot(_)) {
            rooms.metrics.shots.inc();
        }
        rooms.checkpoint_if_due(self.code, &self.game);
        // A cancelled room stays stale, so that whoever looks next finds that it has gone.
        self.stale = self.game.is_cancelled();
        Ok(Some(event))
    }

    /// Reads what has been stored since this copy, and tells the room of it.
    pub async fn catch_up(&mut self, rooms: &Rooms) -> Result<(), Refusal> {
        self.stale = true;
        let Some(backlog) = rooms.store.read(self.code, self.game.stored()).await? else {
            return Err(self.close_for_good(rooms));
        };
        if let Some(lineage) = backlog.lineage {
            if !lineage.continues(self.tip) {
                return Err(Box::pin(self.go_back(rooms)).await);
            }
            self.tip = Some(lineage.tip);
        }
        self.audience.set_elsewhere(backlog.elsewhere);
        for seat in Seat::BOTH {
            let stored = backlog.away_since[seat];
            self.audience
                .absences
                .recall(seat, stored, rooms.store.now());
        }
        let mut summoner = Summoner::before_changes_to(&self.game);
        for entry in &backlog.entries {
            let event = self.apply(entry)?;
            summoner.follow(&self.game);
            if self.game.is_cancelled() {
                break;
            }
            if let Event::Joined { seat } = event {
                self.audience
                    .welcome_from_elsewhere(seat, rooms.store.now());
            }
            self.tell_others(rooms, &event, None);
            // After missed notifications there may be many.
            consume_budget().await;
        }
        if self.game.is_cancelled() {
            return Err(self.close_for_good(rooms));
        }
        summoner.send(self, rooms);
        // After the changes, which may have put a player out for a reason of their own.
        self.audience.yield_to_other_nodes();
        self.stale = false;
        self.tell_presence(rooms, None);
        Ok(())
    }

    /// Makes a shot that another node has stored, and tells the room of it. `None` if it must be read.
    pub fn take_in(&mut self, rooms: &Rooms, shot: &RelayedShot) -> Option<()> {
        let entry = shot.after(self.game.stored(), self.tip);
        let entry = entry.filter(|_| !self.stale)?;
        let mut summoner = Summoner::before_changes_to(&self.game);
        let event = self.apply(&entry).ok()?;
        self.tip = Some(shot.tip);
        summoner.follow(&self.game);
        summoner.send(self, rooms);
        self.tell_others(rooms, &event, None);
        Some(())
    }

    /// Sends everyone away from a room that has gone, with the error that this gives.
    pub fn close_for_good(&mut self, rooms: &Rooms) -> Refusal {
        let reason = "the room has expired, or was closed";
        let gone = Refusal::new(ErrorCode::UnknownCode, reason);
        self.close_all(&gone);
        if let Some(lookout) = &self.lookout {
            lookout.note(Sighting::Gone);
        }
        self.audience = Audience::new(self.code, rooms.store.now());
        gone
    }

    /// Takes the store's game for this one, of which a failover has lost some changes.
    ///
    /// Everyone is sent away with the error that this gives, and so joins again and reads the view.
    /// Nobody can be kept, since even a seat may have been lost.
    async fn go_back(&mut self, rooms: &Rooms) -> Refusal {
        let lost = Refusal::new(
            ErrorCode::Unavailable,
            "the store has lost this room's latest changes: join again and read the view",
        );
        self.close_all(&lost);
        self.audience = Audience::new(self.code, rooms.store.now());
        // The room is locked, so this must wait in nobody's queue.
        if let Ok(loaded) = rooms.load(self.code, &Account::unlimited()).await {
            let (had, has) = (self.game.stored(), loaded.game.stored());
            tracing::warn!(code = %self.code, had, has, "the database has lost changes to a room");
            self.game = loaded.game;
            self.tip = None;
        }
        lost
    }

    fn apply(&mut self, entry: &Entry) -> Result<Event, Unavailable> {
        let applied = self.game.apply(entry);
        let event = applied.map_err(|fault| broken(self.code, fault))?;
        // Before anyone is told: the seat's views are now for somebody else.
        match event {
            Event::SeatGiven { seat } => self.audience.replace(seat),
            Event::SeatTakenBack { seat } => {
                let reason = "an earlier holder has taken this seat back";
                self.audience
                    .evict(seat, Refusal::new(ErrorCode::SeatDenied, reason));
            }
            _ => {}
        }
        if let Some(lookout) = &self.lookout {
            lookout.note(Sighting::Game(self.game.glimpse()));
        }
        Ok(event)
    }

    pub fn close_all(&self, reason: &Refusal) {
        for (_, outbox) in self.audience.viewers() {
            outbox.close_from(self.code, reason.clone());
        }
    }

    /// Attaches a connection, and answers it.
    pub fn admit(&mut self, rooms: &Rooms, viewer: Option<Seat>, reply_to: ReplyTo<'_>) {
        self.audience
            .admit(viewer, reply_to.outbox, rooms.store.now());
        self.tell_presence(rooms, Some(reply_to.outbox));
        let attached = self.game.attached(viewer, rooms.public_url.clone());
        self.answer(rooms, viewer, &attached, reply_to);
    }

    /// Tells the viewers of everyone who has come or gone since they were last told.
    pub fn tell_presence(&mut self, rooms: &Rooms, except: Option<&Arc<Outbox>>) {
        while let Some(event) = self.audience.next_presence_change(rooms.store.now()) {
            // Another node's new player can be seen here before the change that seats them.
            if let Event::Presence { seat, .. } = event
                && !self.game.is_person(seat)
            {
                continue;
            }
            self.tell_others(rooms, &event, except);
        }
    }

    pub fn tell_others(&self, rooms: &Rooms, event: &Event, except: Option<&Arc<Outbox>>) {
        for (viewer, outbox) in self.audience.viewers() {
            if !except.is_some_and(|except| Arc::ptr_eq(except, outbox)) {
                self.answer(rooms, viewer, event, ReplyTo { outbox, id: &None });
            }
        }
    }

    pub fn answer(
        &self,
        rooms: &Rooms,
        viewer: Option<Seat>,
        event: &Event,
        reply_to: ReplyTo<'_>,
    ) {
        if let Some(mut update) = self.game.update(viewer, event, &self.circumstances(rooms)) {
            update.id = reply_to.id.clone();
            reply_to
                .outbox
                .send_from(self.code, ServerMessage::Update(Box::new(update)));
        }
    }

    /// Whether this node is sure to be told of the others' changes.
    pub fn is_listening(&self) -> bool {
        self.published.is_some_and(Involvement::is_listening)
    }

    /// Lets the store and the other nodes know who is here, if that has changed.
    pub async fn publish(&mut self, rooms: &Rooms) {
        // First, so that a node that hears of the attendance reads the absences that go with it.
        let absences_stored = self.store_absences(rooms).await;
        let here = Involvement {
            attendance: self.audience.here(),
            is_held: self.lookout.is_some(),
        };
        if self.published != Some(here) {
            let outcome = rooms.store.publish(self.code, here).await;
            self.published = outcome.is_ok().then_some(here);
        }
        if absences_stored.is_err() {
            self.published = None;
        }
    }

    async fn store_absences(&mut self, rooms: &Rooms) -> Result<(), Unavailable> {
        // Those whom a stopping server sends away have not chosen to leave.
        let matters = self.game.absence_matters() && !rooms.stopped.is_cancelled();
        let absences = &mut self.audience.absences;
        for seat in Seat::BOTH {
            if absences.needs_storing(seat, matters) {
                let absence = Absence {
                    code: self.code,
                    seat,
                    since: absences.since()[seat],
                };
                let outcome = rooms.store.set_absence(absence).await;
                absences.note_write(seat, outcome.is_ok());
                outcome?;
            }
        }
        Ok(())
    }
}

/// Whether a decision could be wrong on an old copy without the store noticing.
fn needs_current_copy(decision: &Result<Option<Change>, Refusal>) -> bool {
    match decision {
        // Nothing is appended, so no conflict would show.
        Err(_) | Ok(None) => true,
        // Presence is not ordered by the log.
        Ok(Some(Change::Claimed { .. } | Change::SeatAsked { .. })) => true,
        Ok(Some(_)) => false,
    }
}
