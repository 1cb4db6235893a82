//! The store that any number of nodes share.

mod admin;
mod connect;
mod history;
mod listen;
mod pool;
mod pooler;
mod subscriptions;

use anyhow::{Context, Result};
use battleship_game::{Moment, millis, tournament::Present};
use battleship_protocol::Code;
use deadpool_postgres::Object;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio_postgres::types::ToSql;
use tokio_util::task::AbortOnDropHandle;

pub use self::admin::Admin;
use self::{
    connect::{Endpoint, without_rows},
    pool::Pool,
    subscriptions::Subscriptions,
};
use super::{
    Absence, Append, Attendance, Checkpoint, Cutoffs, EXPIRY_BATCH, Invalidation, Involvement,
    Rows, Since, clock, pending,
};
use crate::{Config, config::Times};

/// Entry N takes a database from format N to N + 1. A released entry never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("1.sql"),
    include_str!("2.sql"),
    include_str!("3.sql"),
    include_str!("4.sql"),
    include_str!("5.sql"),
    include_str!("6.sql"),
];

const READERS: usize = 6;

pub struct Postgres {
    readers: Pool,
    /// Apart, so that no crowd of readers can hold up the moves or cost this node its lease.
    writers: Pool,
    node: i64,
    /// The nodes that held a lease at the last heartbeat.
    living: Mutex<Vec<i64>>,
    times: Times,
    invalidations: mpsc::Sender<Invalidation>,
    _listener: AbortOnDropHandle<()>,
}

impl Postgres {
    /// Also gives the service clock.
    pub async fn open(
        config: &Config,
        invalidations: mpsc::Sender<Invalidation>,
    ) -> Result<(Self, Moment)> {
        let open = async {
            let endpoint = Endpoint::new(config)?;
            let node = rand::random();
            let times = config.times;
            pooler::require_notifications(&endpoint, times.store_timeout).await?;
            let readers = Pool::new(&endpoint, READERS, times.store_timeout)?;
            let writers = Pool::new(&endpoint, 2, times.store_timeout)?;
            migrate(writers.connect().await?).await?;
            let listening = listen::run(endpoint, node, times, invalidations.clone());
            let listener = AbortOnDropHandle::new(tokio::spawn(listening));
            let store = Self {
                readers,
                writers,
                node,
                living: Mutex::default(),
                times,
                invalidations,
                _listener: listener,
            };
            let now = store.beat().await?;
            anyhow::Ok((store, now))
        };
        open.await
            .map_err(without_rows)
            .context("cannot use the PostgreSQL database")
    }

    pub(super) async fn append(&self, batch: Vec<Append>) -> Result<Vec<bool>> {
        let codes: Vec<_> = batch.iter().map(|append| append.code.as_str()).collect();
        let expected: Vec<_> = batch.iter().map(|append| append.expected).collect();
        let phases: Vec<_> = batch.iter().map(|append| append.phase).collect();
        let times: Vec<_> = batch.iter().map(|append| append.at.0).collect();
        let bodies: Vec<_> = batch.iter().map(|append| append.body.as_str()).collect();
        let idle_from: Vec<_> = batch.iter().map(|append| append.idle_from.0).collect();
        let follows = |append: &Append| append.follows.map(|tip| tip.idle_from.0);
        let was_idle_from: Vec<_> = batch.iter().map(follows).collect();
        let kinds: Vec<_> = batch.iter().map(|append| append.kind.name()).collect();
        let values: [&(dyn ToSql + Sync); _] = [
            &codes,
            &expected,
            &phases,
            &times,
            &bodies,
            &self.node,
            &idle_from,
            &was_idle_from,
            &kinds,
        ];
        let winners = self
            .writers
            .query(include_str!("append.sql"), &values)
            .await?;
        let mut won = vec![false; batch.len()];
        for row in winners {
            let place_from_one: i64 = row.try_get(0)?;
            won[usize::try_from(place_from_one - 1)?] = true;
        }
        Ok(won)
    }

    pub(super) async fn set_absences(&self, batch: Vec<Absence>) -> Result<()> {
        let mut codes = Vec::new();
        let mut seats = Vec::new();
        let mut times = Vec::new();
        for absence in &batch {
            codes.push(absence.code.as_str());
            seats.push(absence.seat.index() as i16);
            times.push(absence.since.map(|since| since.0));
        }
        let sql = include_str!("absences.sql");
        self.readers.query(sql, &[&codes, &seats, &times]).await?;
        Ok(())
    }

    pub(super) async fn read(&self, code: Code, since: Since) -> Result<Option<Rows>> {
        history::read(&self.readers, self.node, code, since).await
    }

    /// Does nothing if the room has gone, or has a later checkpoint.
    pub(super) async fn set_checkpoint(&self, code: Code, latest: Checkpoint) -> Result<()> {
        let sql =
            "INSERT INTO checkpoints SELECT code, $2, $3 FROM rooms WHERE code = $1 AND seq >= $2
            ON CONFLICT (code) DO UPDATE SET seq = $2, body = $3 WHERE checkpoints.seq <= $2";
        self.readers
            .query(sql, &[&code.as_str(), &latest.seq, &latest.body])
            .await?;
        Ok(())
    }

    pub(super) async fn publish(&self, code: Code, involvement: Involvement) -> Result<()> {
        let here = involvement.attendance;
        let [seat0, seat1] = here.seats.map(|since| since.map(|since| since.0));
        let values: [&(dyn ToSql + Sync); _] = [
            &code.as_str(),
            &self.node,
            &seat0,
            &seat1,
            &i64::from(here.spectators),
            &(here == Attendance::default()),
            &involvement.is_listening(),
        ];
        let sql = include_str!("publish.sql");
        self.readers.query(sql, &values).await.map(drop)
    }

    pub(super) async fn publish_players(&self, code: Code, here: &Present) -> Result<()> {
        let players: Vec<i32> = here.iter().copied().map(i32::from).collect();
        let sql = include_str!("players.sql");
        self.readers
            .query(sql, &[&code.as_str(), &self.node, &players])
            .await?;
        Ok(())
    }

    pub(super) async fn players_elsewhere(&self, code: Code) -> Result<Present> {
        let sql = "SELECT unnest(players) FROM tournament_presence WHERE code = $1 AND node <> $2";
        let rows = self
            .readers
            .query(sql, &[&code.as_str(), &self.node])
            .await?;
        rows.iter()
            .map(|row| Ok(row.try_get::<_, i32>(0)?.try_into()?))
            .collect()
    }

    pub(super) fn subscriptions(&self) -> Subscriptions<'_> {
        Subscriptions(&self.readers)
    }

    pub(super) async fn attended(&self) -> Result<Vec<String>> {
        let sql = "SELECT code FROM presence WHERE node = $1";
        let rows = self.readers.query(sql, &[&self.node]).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    /// Leases run on the service clock too, so an outage of the database ends none of them.
    pub(super) async fn beat(&self) -> Result<Moment> {
        let sql = "WITH clock AS (
                UPDATE service SET beat_at = clock_timestamp(), clock_ms = clock_ms
                    + least(greatest(extract(epoch FROM clock_timestamp() - beat_at) * 1000, 0)::bigint, $2)
                RETURNING clock_ms),
            renewed AS (INSERT INTO nodes SELECT $1, clock_ms FROM clock
                        ON CONFLICT (id) DO UPDATE SET seen_ms = excluded.seen_ms RETURNING xmax = 0 AS inserted),
            dead AS (DELETE FROM nodes USING clock WHERE id <> $1 AND seen_ms < clock_ms - $3 RETURNING id)
            SELECT clock_ms, ARRAY(SELECT id FROM nodes EXCEPT TABLE dead), inserted FROM clock, renewed";
        let coasting = millis(clock::coasting(self.times.heartbeat));
        let lease = millis(self.times.lease());
        let row = self
            .writers
            .query(sql, &[&self.node, &coasting, &lease])
            .await?
            .pop();
        let row = row.context("the service table is empty")?;

        let mut living: Vec<i64> = row.try_get(1)?;
        let lapsed: bool = row.try_get(2)?;
        living.push(self.node);
        let before = std::mem::replace(&mut *self.living.lock(), living.clone());
        // A send fails only when the server is stopping.
        if lapsed && !before.is_empty() {
            let _ = self.invalidations.send(Invalidation::OutOfTouch).await;
        } else if before.iter().any(|node| !living.contains(node)) {
            let _ = self.invalidations.send(Invalidation::Everything).await;
        }
        Ok(Moment(row.try_get(0)?))
    }

    pub(super) async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<String>> {
        let sql = include_str!("expire.sql");
        let rows = self
            .readers
            .query(
                sql,
                &[&cutoffs.as_slice(), &i64::from(EXPIRY_BATCH), &self.node],
            )
            .await?;
        Ok(rows
            .iter()
            .map(|row| row.try_get(0))
            .collect::<Result<_, _>>()?)
    }

    pub(super) async fn erase(&self) -> Result<bool> {
        let rooms = self.readers.query_afresh(include_str!("erase.sql")).await?;
        Ok(!rooms.is_empty())
    }

    pub(super) async fn census(&self) -> Result<Vec<(i16, i64)>> {
        let rows = self
            .readers
            .query("SELECT phase, count(*) FROM rooms GROUP BY phase", &[])
            .await?;
        rows.iter()
            .map(|row| Ok((row.try_get(0)?, row.try_get(1)?)))
            .collect()
    }

    pub(super) async fn close(&self) -> Result<()> {
        self.writers
            .query("DELETE FROM nodes WHERE id = $1", &[&self.node])
            .await
            .map(drop)
    }
}

async fn migrate(mut client: Object) -> Result<()> {
    let transaction = client.transaction().await?;
    // A migration takes as long as it takes.
    transaction
        .batch_execute("SET LOCAL statement_timeout = 0")
        .await?;
    // Nodes that start together queue at this lock, and all but the first find nothing to do.
    transaction
        .batch_execute(
            "SELECT pg_advisory_xact_lock(7878); CREATE TABLE IF NOT EXISTS format (version integer PRIMARY KEY)",
        )
        .await?;
    let version: i32 = transaction
        .query_one("SELECT coalesce(max(version), 0) FROM format", &[])
        .await?
        .try_get(0)?;
    for (migration, next) in pending(MIGRATIONS, version)?.iter().zip(version + 1..) {
        transaction.batch_execute(migration).await?;
        transaction
            .execute("INSERT INTO format VALUES ($1)", &[&next])
            .await?;
        tracing::info!(format = next, "migrated the database");
    }
    Ok(transaction.commit().await?)
}
