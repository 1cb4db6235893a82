//! The copies that gather beside a database: backups, and what a restore or a rescue has kept.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result};

use super::{
    companions::{LOGS, beside, remove_with_logs, resolved},
    file,
};

/// What follows the database's name in that of a copy which the server has made by itself.
const OWN_ENDINGS: [&str; 3] = [".replaced-", ".rescued-", ".streaming-"];

pub struct DatabaseCopy {
    path: PathBuf,
    /// With those of its logs.
    pub bytes: u64,
    pub written: SystemTime,
}

impl DatabaseCopy {
    /// Oldest first. Neither the database nor another server's is among them.
    pub fn all_beside(database: &Path) -> Result<Vec<Self>> {
        let database = resolved(database);
        let folder = database.parent().unwrap_or(Path::new("."));
        let cannot_read = || format!("cannot read the folder {}", folder.display());
        let mut copies = Vec::new();
        for entry in fs::read_dir(folder).with_context(cannot_read)? {
            let entry = entry.with_context(cannot_read)?;
            let (path, facts) = (entry.path(), entry.metadata()?);
            if facts.is_file() && is_copy(&path, &database) {
                let log_bytes = |suffix| beside(&path, suffix).metadata().map_or(0, |it| it.len());
                copies.push(Self {
                    bytes: facts.len() + LOGS.into_iter().map(log_bytes).sum::<u64>(),
                    written: facts.modified()?.max(SystemTime::UNIX_EPOCH),
                    path,
                });
            }
        }
        copies.sort_by_key(|copy| copy.written);
        Ok(copies)
    }

    pub fn name(&self) -> &OsStr {
        self.path.file_name().unwrap_or_default()
    }

    /// By its name alone, or by a path.
    pub fn is_called(&self, name: &Path) -> bool {
        let is_at = |path: PathBuf| self.path.canonicalize().is_ok_and(|own| own == path);
        self.name() == name || name.canonicalize().is_ok_and(is_at)
    }

    pub fn delete(self) -> io::Result<()> {
        remove_with_logs(&self.path)
    }
}

fn is_copy(path: &Path, database: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let own_name = database.file_name().unwrap_or_default().to_string_lossy();
    let is_companion = LOGS
        .iter()
        .chain(&["-shm", ".lock"])
        .any(|it| name.ends_with(it));
    // A server leaves its lock beside each database that it has used.
    let is_served = beside(path, ".lock").exists();
    // On some systems, a name in other capitals is the same file.
    if name.eq_ignore_ascii_case(&own_name) || is_companion || is_served {
        return false;
    }
    match name.strip_prefix(&*own_name) {
        // One of these may be too damaged to be known by its header.
        Some(ending) if OWN_ENDINGS.iter().any(|it| ending.starts_with(it)) => true,
        // A restore is at work on it.
        Some(".restoring" | ".keeping") => false,
        _ => file::has_our_mark(path),
    }
}

/// SQLite writes a copy only to a file. That lies beside the database, where even a container may write.
pub fn stream_backup(database: &Path, output: &mut impl Write) -> Result<()> {
    let ending = format!(".streaming-{:08x}", rand::random::<u32>());
    let scratch = beside(&resolved(database), &ending);
    file::backup(database, &scratch)?;
    let copy = File::open(&scratch);
    // It can still be read, and is not left behind if this is interrupted.
    fs::remove_file(&scratch)?;
    io::copy(&mut copy?, output).context("it cannot be written")?;
    output.flush().context("it cannot be written")
}
