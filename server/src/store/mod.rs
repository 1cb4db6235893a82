//! The event log. A room is its stored changes, and an append names how many it expects to follow.
//!
//! A tournament is kept as a room is, under a code of the same kind. Only its changes differ.

mod admin;
mod clock;
mod patience;
mod postgres;
mod rows;
pub mod sqlite;
mod subscriptions;
mod summary;
#[cfg(test)]
mod tests;
mod unusable;
mod writer;

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result, bail};
use battleship_game::{Game, Moment, tournament::Present};
use battleship_protocol::{Code, Phase};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep},
};

pub use self::{
    admin::Admin,
    rows::{
        Absence, Append, Attendance, Backlog, Checkpoint, Involvement, Lineage, RelayedShot, Rows,
        Since, Tip, is_tournament,
    },
    subscriptions::{StoredSubscription, Subscriptions},
    summary::{GameSummary, ListedRoom, Opponent, Subject, Summary},
    unusable::Unusable,
};
use self::{
    clock::ServiceClock,
    postgres::Postgres,
    sqlite::Sqlite,
    writer::{QueuedAbsence, QueuedAppend},
};
use crate::{
    blocking,
    config::{Config, Times},
    metrics::Metrics,
};

/// A phase is stored as its index here.
const PHASES: [Phase; 4] = [Phase::Waiting, Phase::Placing, Phase::Battle, Phase::Over];

/// Rooms deleted in one transaction: few enough that moves do not wait long behind it.
const EXPIRY_BATCH: u16 = 32;

/// The most changes that one step of a read takes, before other rooms get a turn.
const READ_STEP: i64 = 512;

/// The store failed, and has logged why. A write may or may not have happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unavailable;

/// A reason to read again. Invalidations can be lost, so nothing is decided by one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Invalidation {
    Room(Code),
    /// The same, with the change that is to be read.
    Shot(RelayedShot),
    /// A node has died.
    Everything,
    /// Invalidations may have been missed, and the store may be wrong about this node's attendance:
    /// the node was taken for dead, or the database has failed over.
    OutOfTouch,
}

/// For each of [`PHASES`], the time before which an untouched room has expired.
type Cutoffs = [i64; 4];

enum Backend {
    Sqlite(Sqlite),
    Postgres(Box<Postgres>),
}

macro_rules! backend {
    ($store:expr, $method:ident($($argument:expr),*)) => {
        match &$store.backend {
            Backend::Sqlite(backend) => backend.$method($($argument),*).await,
            // Boxed, or every connection's task would carry room for this much larger future.
            Backend::Postgres(backend) => Box::pin(backend.$method($($argument),*)).await,
        }
    };
}

pub struct Store {
    backend: Backend,
    clock: ServiceClock,
    times: Times,
    jobs: mpsc::Sender<QueuedAppend>,
    absences: mpsc::Sender<QueuedAbsence>,
    healthy: AtomicBool,
    in_doubt: AtomicBool,
}

/// A mistyped URL counts too: taken for a file's name, it would be shown with its password.
pub fn is_postgres(config: &Config) -> bool {
    let name = config.database.to_string_lossy().to_lowercase();
    ["://", "postgres:", "postgresql:", "password="]
        .iter()
        .any(|sign| name.contains(sign))
}

impl Store {
    pub async fn open(
        config: &Config,
        metrics: &Metrics,
    ) -> Result<(Arc<Self>, mpsc::Receiver<Invalidation>)> {
        let (invalidate, invalidations) = mpsc::channel(1024);
        let (backend, stopped_at) = if is_postgres(config) {
            let (postgres, now) = Postgres::open(config, invalidate).await?;
            (Backend::Postgres(Box::new(postgres)), now)
        } else {
            let (sqlite, now) =
                Sqlite::open(config.database.clone().into(), config.times.store_timeout).await?;
            (Backend::Sqlite(sqlite), now)
        };
        let (jobs, queue) = mpsc::channel(writer::QUEUE);
        let (absences, absence_queue) = mpsc::channel(writer::QUEUE);
        let clock = ServiceClock::new(stopped_at, config.times.heartbeat);
        let store = Arc::new(Self {
            backend,
            clock,
            times: config.times,
            jobs,
            absences,
            healthy: true.into(),
            in_doubt: false.into(),
        });
        tokio::spawn(writer::run(
            Arc::downgrade(&store),
            queue,
            metrics.store_seconds.clone(),
        ));
        tokio::spawn(writer::run_absences(Arc::downgrade(&store), absence_queue));
        Ok((store, invalidations))
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    /// Whether another node may have changed a room.
    pub fn is_shared(&self) -> bool {
        matches!(self.backend, Backend::Postgres(_))
    }

    /// Whether the latest write worked. The heartbeat is one.
    pub fn is_healthy(&self) -> bool {
        self.healthy.load(Ordering::Relaxed)
    }

    /// Whether a write has failed since the last call. It may have landed all the same, and late.
    pub fn take_doubt(&self) -> bool {
        self.in_doubt.swap(false, Ordering::Relaxed)
    }

    /// Stores a change durably, if the room has just as many as it expects. Says whether it had.
    pub async fn append(&self, append: Append) -> Result<bool, Unavailable> {
        let (done, outcome) = oneshot::channel();
        self.jobs
            .send((append, done))
            .await
            .map_err(|_| Unavailable)?;
        outcome.await.map_err(|_| Unavailable)
    }

    async fn append_all(&self, batch: Vec<Append>) -> Result<Vec<bool>, Unavailable> {
        self.written(backend!(self, append(batch)))
    }

    /// Stores it durably. It is no change: it has no place in the log, and does not put off expiry.
    pub async fn set_absence(&self, absence: Absence) -> Result<(), Unavailable> {
        let (done, outcome) = oneshot::channel();
        let queued = self.absences.send((absence, done)).await;
        queued.map_err(|_| Unavailable)?;
        outcome.await.map_err(|_| Unavailable)
    }

    async fn set_absences(&self, batch: Vec<Absence>) -> Result<(), Unavailable> {
        self.written(backend!(self, set_absences(batch)))
    }

    /// What follows the first `known` changes of a room, if there is such a room.
    pub async fn read(&self, code: Code, known: u64) -> Result<Option<Backlog>, Unavailable> {
        let Some(rows) = self.read_rows(code, Since::Change(known)).await? else {
            return Ok(None);
        };
        let backlog = if rows.is_short() {
            rows.parse()
        } else {
            blocking::run(|| rows.parse()).await
        };
        let backlog = self.logged(backlog.with_context(|| format!("reading room {code}")))?;
        Ok(Some(backlog))
    }

    /// Leaves the parsing to the caller, who can charge it to an address.
    pub async fn read_rows(&self, code: Code, since: Since) -> Result<Option<Rows>, Unavailable> {
        let rows = backend!(self, read(code, since));
        self.logged(rows.with_context(|| format!("reading room {code}")))
    }

    pub async fn set_checkpoint(&self, code: Code, latest: Checkpoint) -> Result<(), Unavailable> {
        self.logged(backend!(self, set_checkpoint(code, latest)))
    }

    /// Tells the other nodes who is attached to a room here.
    ///
    /// Nobody tells a node of a room until it listens, so read the room again after it has begun to.
    pub async fn publish(&self, code: Code, here: Involvement) -> Result<(), Unavailable> {
        match &self.backend {
            Backend::Sqlite(_) => Ok(()),
            Backend::Postgres(postgres) => {
                let outcome = Box::pin(postgres.publish(code, here)).await;
                self.in_doubt.fetch_or(outcome.is_err(), Ordering::Relaxed);
                self.logged(outcome)
            }
        }
    }

    /// Tells the other nodes which of a tournament's players are connected here.
    pub async fn publish_players(&self, code: Code, here: &Present) -> Result<(), Unavailable> {
        match &self.backend {
            Backend::Sqlite(_) => Ok(()),
            Backend::Postgres(postgres) => self.logged(postgres.publish_players(code, here).await),
        }
    }

    /// Which of a tournament's players are connected to the other nodes.
    pub async fn players_elsewhere(&self, code: Code) -> Result<Present, Unavailable> {
        match &self.backend {
            Backend::Sqlite(_) => Ok(Present::new()),
            Backend::Postgres(postgres) => self.logged(postgres.players_elsewhere(code).await),
        }
    }

    /// The rooms in which the other nodes are told that someone is attached here.
    pub async fn attended(&self) -> Result<Vec<Code>, Unavailable> {
        let Backend::Postgres(postgres) = &self.backend else {
            return Ok(Vec::new());
        };
        let codes = self.logged(postgres.attended().await)?;
        Ok(codes.iter().filter_map(|code| code.parse().ok()).collect())
    }

    /// A number that changes when another program may have closed a room without telling this node.
    pub async fn outside_writes(&self) -> Result<i64, Unavailable> {
        match &self.backend {
            Backend::Sqlite(sqlite) => self.logged(sqlite.outside_writes().await),
            Backend::Postgres(_) => Ok(0),
        }
    }

    /// Those of the rooms that have been closed without an [`Invalidation`].
    pub async fn closed_untold(&self, codes: Vec<Code>) -> Result<Vec<Code>, Unavailable> {
        match &self.backend {
            Backend::Sqlite(sqlite) => self.logged(sqlite.missing(codes).await),
            Backend::Postgres(_) => Ok(Vec::new()),
        }
    }

    /// Looks for damage that the start had no time to look for. Any that it finds stops all writes.
    pub async fn check(&self) -> Result<(), Unavailable> {
        match &self.backend {
            Backend::Sqlite(sqlite) => self.logged(sqlite.check().await),
            Backend::Postgres(_) => Ok(()),
        }
    }

    /// Stores the service clock, and renews this node's lease.
    pub async fn beat(&self) -> Result<(), Unavailable> {
        let began = Instant::now();
        let now = self.now();
        let stored = match &self.backend {
            Backend::Sqlite(sqlite) => sqlite.beat(now).await.map(|()| now),
            Backend::Postgres(postgres) => postgres.beat().await,
        };
        self.clock.set(self.written(stored)?, began);
        Ok(())
    }

    /// Deletes some of the rooms that have expired, and names them. None means that all are gone.
    ///
    /// Their changes are left for [`Store::erase`].
    pub async fn expire(&self) -> Result<Vec<Code>, Unavailable> {
        let cutoffs = PHASES.map(|phase| self.now().minus(self.lifetime(phase)).0);
        let codes = self.logged(backend!(self, expire(cutoffs)))?;
        Ok(codes.iter().filter_map(|code| code.parse().ok()).collect())
    }

    /// How long a room in this phase is kept while nothing happens there.
    pub fn lifetime(&self, phase: Phase) -> Duration {
        match phase {
            Phase::Waiting => self.times.expire_unjoined,
            Phase::Placing | Phase::Battle => self.times.expire_idle,
            Phase::Over => self.times.expire_finished,
        }
    }

    /// The time until a room expires, unless something happens there.
    pub fn expires_in(&self, game: &Game) -> Duration {
        let phase = game.phase();
        let kept_for = game.time_allowed(phase).unwrap_or_default() + self.lifetime(phase);
        game.changed_at().plus(kept_for).since(self.now())
    }

    /// Erases the changes of the rooms that have expired, in steps that moves can pass between.
    pub async fn erase(&self) -> Result<(), Unavailable> {
        loop {
            let began = Instant::now();
            if !self.erase_some().await? {
                return Ok(());
            }
            rest(began).await;
        }
    }

    /// Says whether there was anything to erase.
    async fn erase_some(&self) -> Result<bool, Unavailable> {
        self.logged(backend!(self, erase()))
    }

    /// How many rooms are in each phase.
    pub async fn census(&self) -> Result<Vec<(Phase, i64)>, Unavailable> {
        let counts = self.logged(backend!(self, census()))?;
        let by_index: HashMap<i16, i64> = counts.into_iter().collect();
        let count = |phase| by_index.get(&phase_index(phase)).copied().unwrap_or(0);
        Ok(PHASES.map(|phase| (phase, count(phase))).to_vec())
    }

    /// Stores the clock one last time, and lets go of the file or the lease.
    pub async fn close(&self) {
        // A failure is logged, and the next start recovers as it would from a crash.
        let _ = self.beat().await;
        let _ = self.logged(backend!(self, close()));
    }

    /// Logs a write's failure once, not for each move that meets it.
    fn written<T>(&self, outcome: Result<T>) -> Result<T, Unavailable> {
        self.in_doubt.fetch_or(outcome.is_err(), Ordering::Relaxed);
        let was_healthy = self.healthy.swap(outcome.is_ok(), Ordering::Relaxed);
        match &outcome {
            Err(cause) if was_healthy => {
                tracing::error!(cause = format!("{cause:#}"), "the store is failing")
            }
            Ok(_) if !was_healthy => tracing::info!("the store works again"),
            _ => {}
        }
        outcome.map_err(|_| Unavailable)
    }

    fn logged<T>(&self, outcome: Result<T>) -> Result<T, Unavailable> {
        outcome.map_err(|cause| {
            if self.is_healthy() {
                tracing::warn!(cause = format!("{cause:#}"), "the store failed a request");
            }
            Unavailable
        })
    }
}

/// Follows a step of work that nobody waits for, so that such work takes at most half of the time.
async fn rest(step_began: Instant) {
    sleep(step_began.elapsed()).await;
}

fn phase_index(phase: Phase) -> i16 {
    let index = PHASES.iter().position(|&known| known == phase);
    index.expect("every phase is listed") as i16
}

/// The migrations that a store in this format version still needs.
fn pending<'a>(migrations: &'a [&'a str], version: i32) -> Result<&'a [&'a str]> {
    match usize::try_from(version) {
        Ok(done) if done <= migrations.len() => Ok(&migrations[done..]),
        _ => bail!(Unusable::NewerFormat {
            found: version,
            known: migrations.len()
        }),
    }
}
