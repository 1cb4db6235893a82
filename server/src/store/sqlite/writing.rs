//! The one connection that writes, and what it remembers between commits.

use std::{path::Path, time::SystemTime};

use anyhow::{Result, bail, ensure};
use battleship_game::Moment;
use rusqlite::{Connection, config::DbConfig, ffi};

use super::{
    chain::Heads,
    file,
    seal::Seals,
    watch::{Halt, Watch},
};

/// How many pages the WAL holds before it is folded into the file: SQLite's default.
const FOLD_AT: u32 = 1000;

/// In place of [`FOLD_AT`].
const NEVER: u32 = 0;

pub struct Writer {
    pub connection: Connection,
    pub heads: Heads,
    /// The service clock, as last stored.
    pub clock: Moment,
    is_checked: bool,
    seals: Seals,
    /// After the connection, so that it is dropped after it.
    watch: Watch,
}

impl Writer {
    pub fn new(connection: Connection, path: &Path) -> Result<Self> {
        // First, since it is a read that makes the WAL.
        let clock = stored_clock(&connection)?;
        let watch = Watch::new(path)?;
        Ok(Self {
            clock,
            is_checked: false,
            heads: Heads::default(),
            seals: Seals::new(&connection, watch.database())?,
            watch,
            connection,
        })
    }

    /// While the file may yet prove damaged, nothing is folded into it, even at a stop.
    pub fn set_checked(&mut self, is_checked: bool) -> Result<()> {
        self.is_checked = is_checked;
        let pages = if is_checked { FOLD_AT } else { NEVER };
        self.connection
            .pragma_update(None, "wal_autocheckpoint", pages)?;
        self.connection
            .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_checked)?;
        Ok(())
    }

    /// Does the work, unless the file has been written over. Then it fails with a [`Halt`].
    pub fn guard<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // Before, since a commit that folds the WAL in would put our seal on the copy.
        self.check_seal()?;
        let outcome = work(self);
        // After, to learn the seal that such a fold has left.
        self.check_seal()?;
        outcome
    }

    fn check_seal(&mut self) -> Result<()> {
        let is_unbroken = self.seals.is_unbroken(self.watch.database())?;
        ensure!(is_unbroken, Halt::Overwritten);
        Ok(())
    }

    /// Stores the service clock. It fails with a [`Halt`] if it finds a reason to write no more.
    pub fn beat(&mut self, now: Moment) -> Result<()> {
        if let Some(halt) = self.watch.look()? {
            bail!(halt);
        }
        ensure!(self.is_last_beat_on_disk()?, Halt::Overwritten);
        let sql = "UPDATE service SET clock_ms = ?1, seal = ?2";
        self.connection.execute(sql, (now.0, self.seals.issue()))?;
        self.clock = now;
        Ok(())
    }

    /// A WAL that was emptied or written over is still the same file, but lacks the last beat.
    fn is_last_beat_on_disk(&self) -> Result<bool> {
        let is_cut_short =
            |cause: &ffi::Error| cause.extended_code.get() == ffi::SQLITE_IOERR_SHORT_READ;
        self.connection.release_memory()?;
        match stored_clock(&self.connection) {
            Ok(stored) => Ok(stored >= self.clock),
            Err(cause) if cause.sqlite_error().is_some_and(is_cut_short) => Ok(false),
            Err(cause) => Err(cause.into()),
        }
    }

    /// Saves what can be saved after a halt, and keeps closing from doing harm.
    ///
    /// A file that has lost its name can still be read here, with every answered move in it.
    pub fn wind_up(&self, halt: Halt, path: &Path) -> Result<()> {
        // Closing folds the WAL into the file, and deletes whatever has the WAL's name.
        let keep_as_it_is = halt != Halt::LogGone;
        self.connection
            .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep_as_it_is)?;
        if matches!(halt, Halt::FileGone | Halt::LogGone) {
            // This also leaves nothing in the WAL that a start could apply to another file.
            let fold = "PRAGMA wal_checkpoint(TRUNCATE)";
            let was_busy: bool = self.connection.query_row(fold, [], |row| row.get(0))?;
            ensure!(
                !was_busy || halt == Halt::FileGone,
                "another program is using the database"
            );
        }
        if halt == Halt::LogGone {
            tracing::warn!("saved the games from the -wal file into the database");
        }
        // With its whole folder renamed, the file holds everything, and a copy has nowhere to go.
        if halt == Halt::FileGone && !self.watch.has_moved_with_its_folder()? {
            let seconds = SystemTime::UNIX_EPOCH.elapsed()?.as_secs();
            let mut rescued = path.as_os_str().to_owned();
            rescued.push(format!(".rescued-{seconds}"));
            file::copy(&self.connection, rescued.as_ref())?;
            tracing::warn!(file = %rescued.display(), "saved the games to another file");
        }
        Ok(())
    }

    /// Undoes [`Self::wind_up`] if the files are in their places again, and says whether they are.
    pub fn resume(&mut self) -> Result<bool> {
        if self.watch.look()?.is_some() {
            return Ok(false);
        }
        self.check_seal()?;
        self.set_checked(self.is_checked)?;
        Ok(true)
    }
}

fn stored_clock(connection: &Connection) -> rusqlite::Result<Moment> {
    connection.query_row("SELECT clock_ms FROM service", [], |row| {
        row.get(0).map(Moment)
    })
}
