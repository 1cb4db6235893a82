//! The files that SQLite keeps beside a database, and that must go wherever it goes.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// The files beside a database that hold part of it.
pub const LOGS: [&str; 2] = ["-wal", "-journal"];

/// The index of the WAL, which SQLite makes again when it is missing.
const INDEX: &str = "-shm";

/// Where the file really is: SQLite keeps its logs there, and not beside a link to it.
pub fn resolved(path: &Path) -> PathBuf {
    match path.canonicalize() {
        Ok(target) if path.is_symlink() => target,
        _ => std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
    }
}

pub fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Those of a database's [`LOGS`] that hold anything.
pub fn open_logs(database: &Path) -> io::Result<Vec<(&'static str, File)>> {
    let mut logs = Vec::new();
    for suffix in LOGS {
        if let Some(log) = open_if_there(&beside(database, suffix))?
            && log.metadata()?.len() > 0
        {
            logs.push((suffix, log));
        }
    }
    Ok(logs)
}

pub fn open_if_there(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        opened => opened.map(Some),
    }
}

pub fn remove_with_logs(database: &Path) -> io::Result<()> {
    remove_if_there(database)?;
    remove_logs(database)
}

pub fn remove_logs(database: &Path) -> io::Result<()> {
    let mut suffixes = LOGS.into_iter().chain([INDEX]);
    suffixes.try_for_each(|suffix| remove_if_there(&beside(database, suffix)))
}

pub fn remove_if_there(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}
