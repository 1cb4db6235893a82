//! Putting a backup in a database's place.
//!
//! Wherever it is cut short, the database's name holds all of the old games or all of the backup's:
//!
//! 1. The backup is copied beside the database, and that copy is checked.
//! 2. The old files are copied, byte for byte, to be kept.
//! 3. The old WAL is folded into the old file and deleted, so that it cannot meet the new one.
//! 4. The checked copy is renamed over the old file.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{
    companions::{
        LOGS, beside, open_if_there, open_logs, remove_if_there, remove_logs, remove_with_logs,
        resolved,
    },
    file,
    vetting::{self, Contents},
};
use crate::store::Unusable;

/// How long another program gets to finish with the old database.
const PATIENCE: Duration = Duration::from_secs(1);

/// A backup that is open for reading.
pub struct Backup {
    database: Box<dyn Read>,
    /// Those of the [`LOGS`] that lie beside it, as they do beside a file that a restore has kept.
    logs: Vec<(&'static str, File)>,
}

impl Backup {
    pub fn from_file(path: &Path) -> io::Result<Self> {
        let database = Box::new(File::open(path)?);
        let logs = open_logs(&resolved(path))?;
        Ok(Self { database, logs })
    }

    pub fn from_stream(stream: impl Read + 'static) -> Self {
        Self {
            database: Box::new(stream),
            logs: Vec::new(),
        }
    }
}

/// A restore under way. It keeps servers off the database, and leaves no scratch files when dropped.
pub struct Restore {
    database: PathBuf,
    lock: File,
}

/// A restore whose backup is a sound file.
pub struct CheckedRestore {
    restore: Restore,
    pub contents: Contents,
}

impl Restore {
    pub fn begin(database: &Path) -> Result<Self> {
        let database = resolved(database);
        let name = database.display();
        ensure!(!database.is_dir(), "{name} is a folder, not a database");
        let lock = file::lock(&database).map_err(|fault| match fault.downcast_ref() {
            Some(Unusable::InUse) => anyhow!("a server is using {name}: stop it first"),
            _ => fault.context(format!("cannot use the database {name}")),
        })?;
        let restore = Self { database, lock };
        restore.give_to_owner(&restore.lock);
        // An earlier restore may have been killed.
        restore.remove_scratch_files()?;
        Ok(restore)
    }

    pub fn check(self, mut backup: Backup) -> Result<CheckedRestore> {
        let staged = self.staged();
        let mut stage = || {
            for (suffix, log) in &mut backup.logs {
                self.write_new(&beside(&staged, suffix), log)?;
            }
            self.write_new(&staged, &mut backup.database)
        };
        stage().with_context(|| format!("cannot copy the backup to {}", staged.display()))?;

        let vetted = vetting::vet(&staged).map_err(Unusable::explain);
        let contents = vetted.map_err(|fault| match fault.downcast_ref() {
            // Its usual advice is to restore a backup.
            Some(Unusable::Damaged) => anyhow!("it is damaged, cut short or not a database"),
            _ => fault,
        });
        Ok(CheckedRestore {
            contents: contents.context("the backup cannot be used")?,
            restore: self,
        })
    }

    /// The backup's copy, until it becomes the database.
    fn staged(&self) -> PathBuf {
        beside(&self.database, ".restoring")
    }

    /// The copy of one old file, until it is whole.
    fn partial(&self) -> PathBuf {
        beside(&self.database, ".keeping")
    }

    fn remove_scratch_files(&self) -> io::Result<()> {
        remove_if_there(&self.partial())?;
        remove_with_logs(&self.staged())
    }

    /// Copies the old files to a name of their own, and gives it. `None` if there are none.
    fn keep_old_files(&self) -> Result<Option<PathBuf>> {
        // The database comes last, so that its copy is never seen without its logs.
        let mut files = open_logs(&self.database)?;
        files.extend(open_if_there(&self.database)?.map(|file| ("", file)));
        if files.is_empty() {
            return Ok(None);
        }
        let kept = self.name_for_old_files()?;
        for (suffix, mut file) in files {
            self.write_new(&self.partial(), &mut file)?;
            fs::rename(self.partial(), beside(&kept, suffix))?;
        }
        self.flush_folder();
        Ok(Some(kept))
    }

    fn name_for_old_files(&self) -> Result<PathBuf> {
        let now = SystemTime::UNIX_EPOCH.elapsed()?.as_secs();
        let name = |seconds| beside(&self.database, &format!(".replaced-{seconds}"));
        let is_free = |name: &PathBuf| {
            !name.exists() && LOGS.iter().all(|suffix| !beside(name, suffix).exists())
        };
        (now..).map(name).find(is_free).context("no name is free")
    }

    /// Leaves the old database whole in one file, unless it is too damaged for that.
    fn fold_old_log(&self) -> Result<()> {
        if !self.database.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        let fold = || {
            let inspected = file::inspect(&file::read_only(&self.database)?, false);
            let is_foreign = inspected
                .is_err_and(|fault| matches!(fault.downcast_ref(), Some(Unusable::ForeignFile)));
            ensure!(!is_foreign, Unusable::ForeignFile);
            let connection = file::read_write(&self.database)?;
            connection.busy_timeout(PATIENCE)?;
            // The exclusive lock is refused while any other program has the file open.
            anyhow::Ok(connection.execute_batch(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                BEGIN EXCLUSIVE; COMMIT; PRAGMA wal_checkpoint(TRUNCATE)",
            )?)
        };
        let Err(fault) = fold().map_err(Unusable::explain) else {
            return Ok(());
        };
        match fault.downcast_ref() {
            Some(Unusable::InUse) => bail!("another program has it open: close that first"),
            Some(Unusable::ForeignFile | Unusable::DiskFull) => Err(fault),
            // No server could use it either, and its copy has everything.
            _ => Ok(()),
        }
    }

    /// Writes a durable file that only the database's owner may read.
    fn write_new(&self, path: &Path, content: &mut impl Read) -> Result<()> {
        let mut file = file::create_private(path)?;
        self.give_to_owner(&file);
        io::copy(content, &mut file)?;
        Ok(file.sync_all()?)
    }

    /// So that a server which is not root can open what `sudo` has restored.
    #[cfg(unix)]
    fn give_to_owner(&self, file: &File) {
        use std::os::unix::fs::{MetadataExt, fchown};
        let old = self.database.metadata();
        if let Ok(owned) = old.or_else(|_| self.folder().metadata()) {
            // Only root may give a file away, and nobody else needs to.
            let _ = fchown(file, Some(owned.uid()), Some(owned.gid()));
        }
    }

    /// A new file takes its folder's permissions.
    #[cfg(not(unix))]
    fn give_to_owner(&self, _: &File) {}

    fn folder(&self) -> &Path {
        self.database.parent().unwrap_or(Path::new("."))
    }

    /// Keeps a power cut from undoing a step while a later one stands.
    fn flush_folder(&self) {
        // Not every system can flush a folder.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
    }
}

impl Drop for Restore {
    fn drop(&mut self) {
        // The next restore tries again.
        let _ = self.remove_scratch_files();
    }
}

impl CheckedRestore {
    /// Replaces the database, and gives the name under which the old one is kept, if there was one.
    pub fn finish(self) -> Result<Option<PathBuf>> {
        let restore = &self.restore;
        let database = &restore.database;
        let kept = restore
            .keep_old_files()
            .with_context(|| format!("cannot keep a copy of {}", database.display()))?;

        let cannot_replace = || format!("cannot replace {}", database.display());
        if let Err(fault) = restore.fold_old_log() {
            if let Some(kept) = kept {
                // The old files still hold everything, so their copy is only in the way.
                let _ = remove_with_logs(&kept);
            }
            return Err(fault.context(cannot_replace()));
        }
        remove_logs(database).with_context(cannot_replace)?;
        restore.flush_folder();
        fs::rename(restore.staged(), database).with_context(cannot_replace)?;
        restore.flush_folder();
        Ok(kept)
    }
}
