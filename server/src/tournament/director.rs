//! The task that runs one tournament on this node: decide, store, arrange the rooms, tell everyone.
//!
//! Every node that has the tournament loaded runs one, and the store lets one of them win each step.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use battleship_game::tournament::{Present, Session, Tournament};
use battleship_protocol::{ErrorCode, Refusal, Stall, TournamentPhase};
use tokio::{
    sync::{Notify, mpsc},
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{
    Tournaments,
    audience::Snapshot,
    fixtures::Fixtures,
    ledger::Ledger,
    venue::{Errand, QueuedErrand, Venue},
};
use crate::store::Unavailable;

/// The most errands that wait, and that one round takes.
const ERRANDS: usize = 512;

/// The least time between two rounds, so that what comes at once shares a write.
const REST: Duration = Duration::from_millis(15);

/// The most time between two rounds. Pauses and deadlines run out without an alarm.
const TICK: Duration = Duration::from_millis(250);

/// How often the store is read even if nothing says that it has changed.
const CHECK_EVERY: Duration = Duration::from_secs(2);

/// After failing for this long, a node sends its followers away to find one that works.
const GIVE_UP_AFTER: Duration = Duration::from_secs(10);

/// The pause after telling some followers, before the next.
const BETWEEN_TELLINGS: Duration = Duration::from_millis(4);

/// Each lost race means that another node made progress, so this many in a row means a fault.
const RACES: usize = 32;

/// How many games a watcher gets the grids of.
const GAMES_SHOWN: usize = 6;

type Outcomes = Vec<Result<(), Refusal>>;

pub struct Director {
    tournaments: Arc<Tournaments>,
    venue: Arc<Venue>,
    ledger: Ledger,
    fixtures: Fixtures,
    /// The players on the other nodes.
    elsewhere: Present,
    /// What the other nodes know of the players here, unless that is in doubt.
    published: Option<Present>,
    checked_at: Instant,
    worked_at: Instant,
}

impl Director {
    pub fn start(tournaments: Arc<Tournaments>, ledger: Ledger) -> Arc<Venue> {
        let (errands, queue) = mpsc::channel(ERRANDS);
        let rooms = tournaments.rooms.clone();
        let venue = Arc::new(Venue {
            code: ledger.tournament().code(),
            rooms: rooms.clone(),
            audience: Default::default(),
            errands,
            alarm: Arc::default(),
            is_stale: true.into(),
        });
        let director = Self {
            tournaments,
            venue: venue.clone(),
            ledger,
            fixtures: Fixtures::new(rooms, venue.alarm.clone()),
            elsewhere: Present::new(),
            published: Some(Present::new()),
            checked_at: Instant::now(),
            worked_at: Instant::now(),
        };
        tokio::spawn(director.run(queue));
        venue
    }

    async fn run(mut self, queue: mpsc::Receiver<QueuedErrand>) {
        let stopped = self.venue.rooms.stopped.clone();
        let news = Notify::new();
        // Weak, since the venue is forgotten when only the director holds it.
        let venue = Arc::downgrade(&self.venue);
        let herald = async {
            while let Some(next_due) = venue.upgrade().map(|venue| tell_some(&venue)) {
                sleep(BETWEEN_TELLINGS).await;
                tokio::select! {
                    () = news.notified() => {}
                    () = sleep_until(next_due.unwrap_or_else(Instant::now)), if next_due.is_some() => {}
                }
            }
        };
        tokio::select! {
            () = self.work(queue, &news) => {}
            () = herald => {}
            () = stopped.cancelled() => {}
        }
        // Or the two would hold each other for good.
        if stopped.is_cancelled() {
            self.tournaments.forget(&self.venue);
        }
    }

    /// Returns once the tournament has been forgotten.
    async fn work(&mut self, mut queue: mpsc::Receiver<QueuedErrand>, news: &Notify) {
        loop {
            let mut queued = Vec::new();
            tokio::select! {
                biased;
                _ = queue.recv_many(&mut queued, ERRANDS) => {}
                _ = timeout(TICK, self.venue.alarm.notified()) => {}
            }
            let (errands, waiting): (Vec<_>, Vec<_>) = queued.into_iter().unzip();
            let outcome = self.round(&errands).await;
            for (index, done) in waiting.into_iter().enumerate() {
                let answer = outcome.as_ref().map_err(Refusal::clone);
                let _ = done.send(answer.and_then(|outcomes| outcomes[index].clone()));
            }
            news.notify_one();
            match outcome {
                Ok(_) => self.worked_at = Instant::now(),
                Err(refusal) if refusal.code == ErrorCode::UnknownCode => {
                    return self.close(&refusal).await;
                }
                Err(refusal) => self.note_failure(&refusal),
            }
            sleep(REST).await;
            if self.may_retire() && self.tournaments.forget_if_unused(&self.venue) {
                return;
            }
        }
    }

    /// Gives each errand's outcome. After an error, any of them may have been stored.
    async fn round(&mut self, errands: &[Errand]) -> Result<Outcomes, Refusal> {
        let is_check_due = self.checked_at.elapsed() >= CHECK_EVERY;
        if is_check_due {
            self.checked_at = Instant::now();
            self.fixtures.retry();
            // The store forgets them if it takes this node for dead.
            self.published.take_if(|here| !here.is_empty());
        }
        // A refusal stores nothing, so no conflict would show that it came from an old copy.
        let must_be_current = !errands.is_empty() && self.venue.rooms.store.is_shared();
        if self.venue.is_stale.swap(false, Ordering::AcqRel) || is_check_due || must_be_current {
            self.catch_up().await?;
        }
        let outcomes = self.decide(errands).await?;
        let tournament = self.ledger.tournament();
        // Before their rooms can send them away with a vaguer reason.
        self.venue.audience.lock().send_away_unwanted(tournament);
        self.fixtures.arrange(tournament).await;
        self.publish().await?;
        Ok(outcomes)
    }

    async fn catch_up(&mut self) -> Result<(), Refusal> {
        self.ledger.catch_up().await?;
        self.elsewhere = self
            .venue
            .rooms
            .store
            .players_elsewhere(self.venue.code)
            .await?;
        Ok(())
    }

    /// Decides and stores, and does it again if another node got there first.
    async fn decide(&mut self, errands: &[Errand]) -> Result<Outcomes, Refusal> {
        for _ in 0..RACES {
            let now = self.venue.rooms.store.now();
            let mut session = Session::new(self.ledger.tournament().clone(), now);
            self.fixtures
                .report_to(&mut session, &self.present(self.ledger.tournament()));
            let outcomes = errands
                .iter()
                .map(|errand| put_to(&mut session, errand))
                .collect();
            session.advance(&self.present(session.tournament()), &mut rand::rng());
            if self.ledger.commit(session, now).await? {
                return Ok(outcomes);
            }
            self.catch_up().await?;
        }
        Err(Unavailable.into())
    }

    /// The players who are connected, to any node.
    fn present(&self, tournament: &Tournament) -> Present {
        &self.venue.audience.lock().players(tournament) | &self.elsewhere
    }

    /// Shows the tournament as it now stands to the followers, and the players here to the other nodes.
    async fn publish(&mut self) -> Result<(), Unavailable> {
        let tournament = self.ledger.tournament().clone();
        let store = &self.venue.rooms.store;
        let here = self.venue.audience.lock().players(&tournament);
        let exists = |code| self.fixtures.glimpse(code).is_some();
        let mut standings = tournament.standings(&(&here | &self.elsewhere), exists, store.now());
        if self.fixtures.lack_room() {
            standings.stalled = Some(Stall::ServerFull);
        }
        let shown = standings.games.iter().take(GAMES_SHOWN);
        let grids = shown
            .map_while(|game| Some(self.fixtures.glimpse(game.code)?.grids))
            .collect();
        self.venue
            .audience
            .lock()
            .show(Snapshot::new(tournament, standings, grids));

        if self.published.take().as_ref() != Some(&here) {
            store.publish_players(self.venue.code, &here).await?;
        }
        self.published = Some(here);
        Ok(())
    }

    fn note_failure(&mut self, refusal: &Refusal) {
        self.venue.is_stale.store(true, Ordering::Release);
        if self.venue.rooms.store.is_shared() && self.worked_at.elapsed() > GIVE_UP_AFTER {
            self.venue.audience.lock().close_all(refusal);
        }
    }

    /// A tournament whose games go on needs its director even when nobody follows it.
    fn may_retire(&self) -> bool {
        let has_nobody_published = self.published.as_ref().is_some_and(Present::is_empty);
        has_nobody_published && self.ledger.tournament().phase() != TournamentPhase::Running
    }

    /// For a tournament that has expired, or been closed.
    async fn close(&self, reason: &Refusal) {
        self.tournaments.forget(&self.venue);
        self.venue.audience.lock().close_all(reason);
        // If this fails, the row goes with this node.
        let _ = self
            .venue
            .rooms
            .store
            .publish_players(self.venue.code, &Present::new())
            .await;
    }
}

fn put_to(session: &mut Session, errand: &Errand) -> Result<(), Refusal> {
    match errand {
        Errand::Join { join, newcomers } => session.join(join, *newcomers),
        Errand::Order { order, by } => session.obey(order, *by, &mut rand::rng()),
        Errand::Look => Ok(()),
    }
}

/// Gives when the next follower is due to be told, if any is.
fn tell_some(venue: &Venue) -> Option<Instant> {
    let rooms = &venue.rooms;
    venue
        .audience
        .lock()
        .tell_some(rooms.store.now(), rooms.public_url.as_deref())
}
