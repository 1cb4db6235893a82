//! The SQLite file itself: locking, checking, migrating and copying it.

use std::{
    fs::{self, File, TryLockError},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OpenFlags, ffi};

use crate::store::{Unusable, pending};

/// Entry N takes a file from format N to N + 1. A released entry never changes.
pub const MIGRATIONS: &[&str] = &[
    include_str!("1.sql"),
    include_str!("2.sql"),
    include_str!("3.sql"),
    include_str!("4.sql"),
    include_str!("5.sql"),
    include_str!("6.sql"),
];

/// "BTSP", which tells our files from other programs'.
const APPLICATION_ID: i32 = 0x4254_5350;

/// Where the header holds it.
const APPLICATION_ID_AT: std::ops::Range<usize> = 68..72;

/// Checking a file of up to this size delays a start by some tens of milliseconds.
const SMALL_FILE: u64 = 16 << 20;

/// A WAL that has grown past this, while something kept it from being folded, is cut back.
const WAL_LIMIT: i64 = 16 << 20;

const SCANNING: &str = "PRAGMA cache_size = 32; PRAGMA cell_size_check = ON";

/// Whether the file can be checked for damage before the server starts.
pub fn is_small(path: &Path) -> bool {
    !path.metadata().is_ok_and(|file| file.len() > SMALL_FILE)
}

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
pub fn open(path: &Path, check_it_all: bool) -> Result<Connection> {
    if !path.exists() {
        create_private(path)?;
    }
    // It stays open until the writer is, or each of them would recover the WAL.
    let inspector = read_only(path)?;
    undo_unfinished_write(&inspector, path)?;
    let version = inspect(&inspector, check_it_all)?;
    let migrations = pending(MIGRATIONS, version)?;

    let mut connection = read_write(path)?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY",
    )?;
    connection.pragma_update(None, "journal_size_limit", WAL_LIMIT)?;
    for (migration, next) in migrations.iter().zip(version + 1..) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", next)?;
        transaction.commit()?;
    }
    Ok(connection)
}

/// Rolls back the journal that a kill can leave while a restored backup is given its WAL.
///
/// Until that is done, the file cannot even be read. Another program's file is left as it is.
fn undo_unfinished_write(inspector: &Connection, path: &Path) -> Result<()> {
    let read = |file: &Connection| file.query_row("PRAGMA schema_version", [], |_| Ok(()));
    let is_hot = |cause: &ffi::Error| cause.extended_code.get() == ffi::SQLITE_READONLY_ROLLBACK;
    let outcome = read(inspector);
    if !outcome.is_err_and(|cause| cause.sqlite_error().is_some_and(is_hot)) {
        return Ok(());
    }
    const ONE_PAGE: usize = 4096;
    let mut start = Vec::new();
    File::open(path)?
        .take(ONE_PAGE as u64 + 1)
        .read_to_end(&mut start)?;
    let is_ours = start.get(APPLICATION_ID_AT) == Some(&APPLICATION_ID.to_be_bytes());
    let has_no_tables = start.len() <= ONE_PAGE;
    ensure!(is_ours || has_no_tables, Unusable::ForeignFile);
    Ok(read(&read_write(path)?)?)
}

/// Whether a file's header says that it is one of this program's databases.
pub fn has_our_mark(path: &Path) -> bool {
    let mut header = [0; APPLICATION_ID_AT.end];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut header));
    read.is_ok() && header[APPLICATION_ID_AT] == APPLICATION_ID.to_be_bytes()
}

pub fn read_write(path: &Path) -> Result<Connection> {
    Ok(Connection::open_with_flags(
        plain(path),
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?)
}

/// A reader that keeps little of what it has read, and looks closely at each page.
pub fn for_scanning(path: &Path) -> Result<Connection> {
    let connection = read_only(path)?;
    connection.execute_batch(SCANNING)?;
    Ok(connection)
}

/// The same, but able to fold the WAL in once it has found the file sound.
pub fn for_checking(path: &Path) -> Result<Connection> {
    let connection = read_write(path)?;
    connection.execute_batch(SCANNING)?;
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    Ok(connection)
}

/// Whether some of the database's changes are still in its WAL.
pub fn has_wal(path: &Path) -> bool {
    let mut wal = path.as_os_str().to_owned();
    wal.push("-wal");
    fs::metadata(wal).is_ok_and(|wal| wal.len() > 0)
}

pub fn read_only(path: &Path) -> Result<Connection> {
    Ok(Connection::open_with_flags(
        plain(path),
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?)
}

/// Copies a store, live or not, to a new file.
pub fn backup(path: &Path, to: &Path) -> Result<()> {
    ensure!(path.exists(), "there is no database at {}", path.display());
    let source = read_only(path)?;
    ensure!(inspect(&source, true)? > 0, "{} is empty", path.display());
    copy(&source, to)
}

/// The copy appears whole or not at all.
pub fn copy(source: &Connection, to: &Path) -> Result<()> {
    ensure!(!to.exists(), "{} already exists", to.display());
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
pub fn inspect(file: &Connection, check_it_all: bool) -> Result<i32> {
    let explain = |cause: rusqlite::Error| Unusable::explain(cause.into());
    let facts = file.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    );
    let (application, version, tables): (i32, i32, i32) = facts.map_err(explain)?;
    if check_it_all {
        let finding = file.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
        ensure!(finding.map_err(explain)? == "ok", Unusable::Damaged);
    }
    ensure!(
        application == APPLICATION_ID || (application, version, tables) == (0, 0, 0),
        Unusable::ForeignFile
    );
    Ok(version)
}

/// The file holds the hidden fleets, so only its owner may read it.
pub fn create_private(path: &Path) -> Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    Ok(options.write(true).create_new(true).open(path)?)
}

/// Keeps SQLite from reading a name such as `:memory:` or `file:x` as anything but a file.
fn plain(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}
