//! The default store: one file, one server.

mod absence;
mod admin;
mod chain;
mod checkpoint;
mod closures;
mod companions;
mod copies;
mod expiry;
mod file;
mod handle;
mod history;
mod restore;
mod seal;
mod soundness;
mod subscriptions;
#[cfg(test)]
mod tests;
mod vetting;
mod watch;
mod writing;

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use battleship_game::Moment;
use battleship_protocol::Code;
use parking_lot::Mutex;
use rusqlite::{Connection, InterruptHandle};
use tokio::{task::spawn_blocking, time::Instant};

pub use self::{
    admin::Admin,
    copies::{DatabaseCopy, stream_backup},
    file::backup,
    restore::{Backup, Restore},
};
use self::{
    chain::Heads, handle::Handle, history::Reading, soundness::Part, subscriptions::Subscriptions,
    watch::Halt, writing::Writer,
};
use super::{Absence, Append, Checkpoint, Cutoffs, Rows, Since, Unusable, patience, rest};

pub struct Sqlite {
    /// For what players wait for.
    reader: Handle<Connection>,
    /// For scans of every room, which take too long for the reader.
    scanner: Handle<Connection>,
    /// Only if the file was too large to check before the start.
    checker: Option<(Handle<Connection>, InterruptHandle)>,
    /// After the others: the last connection to close folds the WAL into the file.
    writer: Handle<Writer>,
    halt: Arc<Mutex<Option<Halt>>>,
    path: PathBuf,
    lock: File,
    patience: Duration,
}

impl Sqlite {
    /// Also gives the service clock as it was last stored.
    pub(super) async fn open(path: PathBuf, patience: Duration) -> Result<(Self, Moment)> {
        let context = format!("cannot use the database {}", path.display());
        let open = move || Self::open_blocking(&path, patience).map_err(Unusable::explain);
        spawn_blocking(open).await?.context(context)
    }

    fn open_blocking(path: &Path, patience: Duration) -> Result<(Self, Moment)> {
        let lock = file::lock(path)?;
        let is_checked = file::is_small(path);
        let connection = file::open(path, is_checked)?;
        connection.busy_timeout(patience.min(Duration::from_secs(60)) / 2)?;
        let mut writer = Writer::new(connection, path)?;
        writer.set_checked(is_checked)?;
        let clock = writer.clock;
        let checker = if is_checked {
            None
        } else {
            let connection = file::for_checking(path)?;
            let interrupt = connection.get_interrupt_handle();
            Some((Handle::new(connection), interrupt))
        };
        let sqlite = Self {
            reader: Handle::new(file::read_only(path)?),
            scanner: Handle::new(file::for_scanning(path)?),
            checker,
            writer: Handle::new(writer),
            halt: Arc::default(),
            path: path.to_owned(),
            lock,
            patience,
        };
        Ok((sqlite, clock))
    }

    /// Gives up on work that is too slow, and halts at any sign of harm to the files.
    async fn finish<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let outcome = patience::wait(self.patience, work).await;
        let outcome = outcome.context("the disk is not answering")?;
        self.halt_if_harmed(outcome).await
    }

    async fn halt_if_harmed<T>(&self, outcome: Result<T>) -> Result<T> {
        match outcome.as_ref().err().and_then(reason_to_halt) {
            Some(halt) => Err(Box::pin(self.halt(halt)).await),
            None => outcome,
        }
    }

    /// Stops all writing, and gives the error that writes get from now on.
    async fn halt(&self, halt: Halt) -> anyhow::Error {
        let before = {
            let mut current = self.halt.lock();
            let before = *current;
            // Damage outranks a missing file, since nothing lifts it.
            if before.is_none() || !halt.can_be_lifted() {
                *current = Some(halt);
            }
            before
        };
        if before.is_none() {
            let path = self.path.clone();
            tracing::error!(file = %path.display(), cause = %halt, "cannot use the database");
            let wind_up = move |writer: &mut Writer| {
                if let Err(cause) = writer.wind_up(halt, &path) {
                    tracing::error!(cause = format!("{cause:#}"), "could not save the games");
                }
                Ok(())
            };
            drop(self.writer.start(wind_up).await);
        }
        halted(halt)
    }

    /// Writing goes on if files that were moved away are back, unchanged.
    async fn lift_halt(&self) -> Result<()> {
        if !self.halt.lock().is_some_and(Halt::can_be_lifted) {
            return Ok(());
        }
        let halt = self.halt.clone();
        let lift = move |writer: &mut Writer| {
            if writer.resume()? {
                halt.lock().take_if(|halt| halt.can_be_lifted());
            }
            Ok(())
        };
        self.finish(self.writer.run(lift)).await
    }

    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Writer) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let refuse_if_halted =
            |halt: &Mutex<Option<Halt>>| halt.lock().map(halted).map_or(Ok(()), Err);
        // Both before the wait for the writer, which is long during a rescue, and after it.
        refuse_if_halted(&self.halt)?;
        let halt = self.halt.clone();
        let write = move |writer: &mut Writer| {
            refuse_if_halted(&halt)?;
            writer.guard(work)
        };
        self.finish(self.writer.run(write)).await
    }

    pub(super) async fn append(&self, batch: Vec<Append>) -> Result<Vec<bool>> {
        self.write(move |writer| writer.heads.append(&mut writer.connection, &batch))
            .await
    }

    pub(super) async fn set_absences(&self, batch: Vec<Absence>) -> Result<()> {
        self.write(move |writer| absence::write(&mut writer.connection, &batch))
            .await
    }

    pub(super) async fn set_checkpoint(&self, code: Code, latest: Checkpoint) -> Result<()> {
        self.write(move |writer| checkpoint::write(&writer.connection, code, &latest))
            .await
    }

    pub(super) async fn read(&self, code: Code, since: Since) -> Result<Option<Rows>> {
        let begin = move |reader: &mut Connection| Reading::begin(reader, code, since);
        let mut progress = self.finish(self.reader.run(begin)).await?;
        while let Some(reading) = progress {
            if reading.is_done() {
                return Ok(Some(reading.into_rows()));
            }
            let step = self.reader.run(|reader| reading.go_on(reader));
            progress = self.finish(step).await?;
        }
        Ok(None)
    }

    pub(super) fn subscriptions(&self) -> Subscriptions<'_> {
        Subscriptions(self)
    }

    pub(super) async fn beat(&self, now: Moment) -> Result<()> {
        self.lift_halt().await?;
        self.write(move |writer| writer.beat(now)).await
    }

    /// Looks through the file for damage, unless that was done before the start.
    pub(super) async fn check(&self) -> Result<()> {
        let Some((checker, _)) = &self.checker else {
            return Ok(());
        };
        let began = Instant::now();
        tracing::info!("checking the database for damage, while games go on");
        let mut next = Some(Part::AllButEvents);
        while let Some(part) = next {
            let step_began = Instant::now();
            // With no time limit: nobody waits for it, and a cold disk is slow.
            let checked = checker.run(move |file| part.check(file)).await;
            next = self.halt_if_harmed(checked).await?;
            rest(step_began).await;
        }
        // An empty write, which fails if the file is no longer the one that was checked.
        self.write(|_| Ok(())).await?;
        // Not by the writer, or moves would wait for all that has gathered meanwhile.
        let folded = checker.run(|file| soundness::fold_wal(file)).await;
        self.halt_if_harmed(folded).await?;
        self.write(|writer| writer.set_checked(true)).await?;
        let took =
            humantime::format_duration(Duration::from_millis(began.elapsed().as_millis() as u64));
        tracing::info!(%took, "the database is sound");
        checker.close().await
    }

    pub(super) async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<String>> {
        let scan = self.scanner.run(move |file| expiry::find(file, cutoffs));
        let rooms = self.finish(scan).await?;
        self.write(move |writer| {
            // Even if nothing expires: each sweep lets go of the rooms that have fallen quiet.
            writer.heads = Heads::default();
            expiry::discard(&mut writer.connection, &rooms, cutoffs)
        })
        .await
    }

    pub(super) async fn erase(&self) -> Result<bool> {
        self.write(|writer| {
            // The ids of what is erased can be used again, and a closed room's head may name them.
            writer.heads = Heads::default();
            expiry::erase(&mut writer.connection)
        })
        .await
    }

    pub(super) async fn census(&self) -> Result<Vec<(i16, i64)>> {
        self.finish(self.scanner.run(|file| expiry::census(file)))
            .await
    }

    pub(super) async fn close(&self) -> Result<()> {
        if let Some((checker, interrupt)) = &self.checker {
            interrupt.interrupt();
            checker.close().await?;
        }
        self.reader.close().await?;
        self.scanner.close().await?;
        self.writer.close().await?;
        if file::has_wal(&self.path) {
            tracing::info!("the latest moves are in the -wal file: keep it with the database");
        }
        Ok(self.lock.unlock()?)
    }
}

fn reason_to_halt(fault: &anyhow::Error) -> Option<Halt> {
    match fault.downcast_ref() {
        Some(Unusable::Damaged) => Some(Halt::Damaged),
        _ => fault.downcast_ref().copied(),
    }
}

fn halted(halt: Halt) -> anyhow::Error {
    anyhow::Error::new(halt).context("cannot use the database")
}
