//! The SQLite file itself: locking, checking, migrating and copying it.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OpenFlags};

use crate::store::{Unusable, pending};

/// Entry N takes a file from format N to N + 1. A released entry never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("1.sql"),
    include_str!("2.sql"),
    include_str!("3.sql"),
];

/// "BTSP", which tells our files from other programs'.
const APPLICATION_ID: i32 = 0x4254_5350;

/// Keeps other servers off the file for as long as it is held. A crash releases it.
pub fn lock(path: &Path) -> Result<File> {
    let mut name = path
        .canonicalize()
        .unwrap_or_else(|_| path.to_owned())
        .into_os_string();
    name.push(".lock");
    let lock = File::create(name).context(Unusable::BadFolder)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!(Unusable::InUse),
        Err(TryLockError::Error(cause)) => Err(cause.into()),
    }
}

/// Opens the file for writing in the current format. One that cannot be used is left untouched.
pub fn open(path: &Path) -> Result<Connection> {
    let version = if path.exists() {
        inspect(&read_only(path)?)?
    } else {
        create_private(path).map(|_| 0)?
    };
    let migrations = pending(MIGRATIONS, version)?;

    let mut connection = Connection::open_with_flags(
        plain(path),
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY",
    )?;
    for (migration, next) in migrations.iter().zip(version + 1..) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", next)?;
        transaction.commit()?;
    }
    Ok(connection)
}

pub fn read_only(path: &Path) -> Result<Connection> {
    Ok(Connection::open_with_flags(
        plain(path),
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?)
}

/// Copies a store, live or not, to a new file. The copy appears whole or not at all.
pub fn backup(path: &Path, to: &Path) -> Result<()> {
    ensure!(path.exists(), "there is no database at {}", path.display());
    ensure!(!to.exists(), "{} already exists", to.display());
    let source = read_only(path)?;
    ensure!(inspect(&source)? > 0, "{} is empty", path.display());

    let mut partial = plain(to).into_os_string();
    partial.push(format!(".{}.partial", std::process::id()));
    let copy = || {
        let file = create_private(partial.as_ref())?;
        source.execute(
            "VACUUM INTO ?1",
            [partial.to_str().context("the name is not UTF-8")?],
        )?;
        file.sync_all()?;
        anyhow::Ok(fs::rename(&partial, to)?)
    };
    copy()
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| format!("cannot write {}", to.display()))
}

/// The format version of a sound file of ours; 0 if it is empty.
fn inspect(file: &Connection) -> Result<i32> {
    let facts = file.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema), quick_check
         FROM pragma_application_id, pragma_user_version, pragma_quick_check(1)",
        [],
        |row| row.try_into(),
    );
    let (application, version, tables, check): (i32, i32, i32, String) =
        facts.map_err(|cause| Unusable::explain(cause.into()))?;
    ensure!(check == "ok", Unusable::Damaged);
    ensure!(
        application == APPLICATION_ID || (application, version, tables) == (0, 0, 0),
        Unusable::ForeignFile
    );
    Ok(version)
}

/// The file holds the hidden fleets, so only its owner may read it.
fn create_private(path: &Path) -> Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    Ok(options.write(true).create_new(true).open(path)?)
}

/// Keeps SQLite from reading a name such as `:memory:` or `file:x` as anything but a file.
fn plain(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}
