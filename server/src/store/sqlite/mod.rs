//! The default store: one file, one server.

mod absence;
mod chain;
mod checkpoint;
mod expiry;
mod file;

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use battleship_protocol::Code;
use rusqlite::Connection;
use tokio::{sync::Mutex, task::spawn_blocking, time::timeout};

use self::chain::{Head, Heads};
pub use self::file::backup;
use super::{Absence, Append, Attendance, Checkpoint, Cutoffs, Rows, Since, Unusable};
use crate::game::Moment;

/// `None` once closed.
type SharedConnection = Arc<Mutex<Option<Connection>>>;

pub struct Sqlite {
    // The writer goes after the reader: the last connection to close folds the WAL into the file.
    reader: SharedConnection,
    writer: SharedConnection,
    heads: Arc<parking_lot::Mutex<Heads>>,
    lock: File,
    patience: Duration,
}

impl Sqlite {
    /// Also gives the service clock as it was last stored.
    pub(super) async fn open(path: PathBuf, patience: Duration) -> Result<(Self, Moment)> {
        let context = format!("cannot use the database {}", path.display());
        let opened = spawn_blocking(move || Self::open_blocking(&path, patience)).await?;
        opened.map_err(Unusable::explain).context(context)
    }

    fn open_blocking(path: &Path, patience: Duration) -> Result<(Self, Moment)> {
        let lock = file::lock(path)?;
        let writer = file::open(path)?;
        writer.busy_timeout(patience.min(Duration::from_secs(60)) / 2)?;
        let reader = file::read_only(path)?;
        let clock = reader.query_row("SELECT clock_ms FROM service", [], |row| row.get(0))?;
        let sqlite = Self {
            reader: Arc::new(Mutex::new(Some(reader))),
            writer: Arc::new(Mutex::new(Some(writer))),
            heads: Arc::default(),
            lock,
            patience,
        };
        Ok((sqlite, Moment(clock)))
    }

    async fn run<T: Send + 'static>(
        &self,
        connection: &SharedConnection,
        work: impl FnOnce(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let run = async {
            let mut connection = connection.clone().lock_owned().await;
            spawn_blocking(move || work(connection.as_mut().context("the database is closed")?))
                .await?
        };
        timeout(self.patience, run)
            .await
            .context("the disk is not answering")?
    }

    pub(super) async fn append(&self, batch: Vec<Append>) -> Result<Vec<bool>> {
        let heads = self.heads.clone();
        self.run(&self.writer, move |connection| {
            heads.lock().append(connection, &batch)
        })
        .await
    }

    pub(super) async fn set_absences(&self, batch: Vec<Absence>) -> Result<()> {
        let write = move |connection: &mut Connection| absence::write(connection, &batch);
        self.run(&self.writer, write).await
    }

    pub(super) async fn read(&self, code: Code, since: Since) -> Result<Option<Rows>> {
        self.run(&self.reader, move |connection| {
            let snapshot = connection.transaction()?;
            let Some(Head { seq, head, .. }) = Head::of(&snapshot, code)? else {
                return Ok(None);
            };
            let (checkpoint, known) = match since {
                Since::Change(known) => (None, known.cast_signed()),
                Since::Checkpoint => {
                    let checkpoint = checkpoint::read(&snapshot, code)?;
                    let known = checkpoint.as_ref().map_or(0, |checkpoint| checkpoint.seq);
                    (checkpoint, known)
                }
            };
            let mut event =
                snapshot.prepare_cached("SELECT prev, at_ms, body FROM events WHERE id = ?1")?;
            let mut entries = Vec::new();
            let mut next = head;
            for _ in known..seq {
                let (prev, at, body): (i64, i64, String) =
                    event.query_row([next], |row| row.try_into())?;
                ensure!(prev < next, "its chain of events loops");
                entries.push((Moment(at), body));
                next = prev;
            }
            entries.reverse();
            Ok(Some(Rows {
                checkpoint,
                entries,
                elsewhere: Attendance::default(),
                away_since: absence::read(&snapshot, code)?,
            }))
        })
        .await
    }

    pub(super) async fn set_checkpoint(&self, code: Code, latest: Checkpoint) -> Result<()> {
        let write = move |connection: &mut Connection| checkpoint::write(connection, code, &latest);
        self.run(&self.writer, write).await
    }

    pub(super) async fn beat(&self, now: Moment) -> Result<()> {
        let store = move |connection: &mut Connection| {
            Ok(connection.execute("UPDATE service SET clock_ms = ?1", [now.0])?)
        };
        self.run(&self.writer, store).await.map(drop)
    }

    pub(super) async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<String>> {
        // The scan is on the reader, so that no move waits for it.
        let scan = move |connection: &mut Connection| expiry::find(connection, cutoffs);
        let rooms = self.run(&self.reader, scan).await?;
        let heads = self.heads.clone();
        self.run(&self.writer, move |connection| {
            // Even if nothing expires: each sweep lets go of the rooms that have fallen quiet.
            *heads.lock() = Heads::default();
            expiry::delete(connection, &rooms, cutoffs)
        })
        .await
    }

    pub(super) async fn census(&self) -> Result<Vec<(i16, i64)>> {
        self.run(&self.reader, |connection| {
            let mut count =
                connection.prepare_cached("SELECT phase, count(*) FROM rooms GROUP BY phase")?;
            Ok(count
                .query_map([], |row| row.try_into())?
                .collect::<Result<_, _>>()?)
        })
        .await
    }

    pub(super) async fn close(&self) -> Result<()> {
        let connections = (
            self.reader.lock().await.take(),
            self.writer.lock().await.take(),
        );
        spawn_blocking(|| drop(connections)).await?;
        Ok(self.lock.unlock()?)
    }
}
