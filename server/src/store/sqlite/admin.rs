//! Listing and closing rooms from another process than the server's.

use std::{
    fs::File,
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use battleship_game::Moment;
use battleship_protocol::Code;
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, config::DbConfig};

use super::file::{self, MIGRATIONS};
use crate::store::{
    ListedRoom, PHASES, Summary, Unusable,
    admin::{PAGE, require_current},
    rows::StoredChange,
};

/// A busy server leaves only short gaps between its commits, so a write tries often, for 30 s.
const RETRY_AFTER: Duration = Duration::from_millis(1);
const RETRIES: i32 = 30_000;

pub struct Admin {
    path: PathBuf,
}

impl Admin {
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(
            path.is_file(),
            "there is no database at {}: name it with --database",
            path.display()
        );
        let inspect = || {
            // SQLite would not say why it cannot.
            File::open(path).context("it cannot be read")?;
            let version = file::inspect(&file::read_only(path)?, false)?;
            ensure!(version != 0, "it is empty: no server has used it");
            require_current(MIGRATIONS, version)
        };
        inspect().with_context(|| cannot_use(path))?;
        Ok(Self {
            path: path.to_owned(),
        })
    }

    pub fn each_room(&self, mut visit: impl FnMut(ListedRoom) -> Result<()>) -> Result<()> {
        let mut connection = file::read_only(&self.path)?;
        let mut last_id = i64::MIN;
        loop {
            let page = read_page(&mut connection, &mut last_id)
                .map_err(Unusable::explain)
                .with_context(|| cannot_use(&self.path))?;
            if page.is_empty() {
                return Ok(());
            }
            page.into_iter().try_for_each(&mut visit)?;
        }
    }

    pub fn find(&self, codes: &[Code]) -> Result<Vec<ListedRoom>> {
        read_rooms(&self.path, codes)
            .map_err(Unusable::explain)
            .with_context(|| cannot_use(&self.path))
    }

    pub fn close_rooms(&self, codes: &[Code]) -> Result<usize> {
        discard(&self.path, codes)
            .map_err(Unusable::explain)
            .with_context(|| cannot_use(&self.path))
    }
}

fn cannot_use(path: &Path) -> String {
    format!("cannot use the database {}", path.display())
}

/// The rooms that follow `last_id`, which it moves past them.
fn read_page(connection: &mut Connection, last_id: &mut i64) -> Result<Vec<ListedRoom>> {
    let snapshot = connection.transaction()?;
    let now = snapshot.query_row("SELECT clock_ms FROM service", [], |row| row.get(0))?;
    let sql = format!(
        "SELECT id, CAST(code AS BLOB), phase, head FROM rooms
        WHERE id > ?1 ORDER BY id LIMIT {PAGE}"
    );
    let mut scan = snapshot.prepare_cached(&sql)?;
    let mut rooms = scan.query([*last_id])?;
    let mut page = Vec::new();
    while let Some(room) = rooms.next()? {
        let id = room.get(0)?;
        ensure!(id > *last_id, Unusable::Damaged);
        *last_id = id;
        let code: Vec<u8> = room.get(1).unwrap_or_default();
        let code = String::from_utf8_lossy(&code).into_owned();
        page.push(listed(&snapshot, code, head_of(room), Moment(now)));
    }
    Ok(page)
}

fn read_rooms(path: &Path, codes: &[Code]) -> Result<Vec<ListedRoom>> {
    let mut connection = file::read_only(path)?;
    let snapshot = connection.transaction()?;
    let now = snapshot.query_row("SELECT clock_ms FROM service", [], |row| row.get(0))?;
    let mut find = snapshot.prepare("SELECT phase, head FROM rooms WHERE code = ?1")?;
    let mut rooms = Vec::new();
    for code in codes {
        let found = find.query_row([code.as_str()], |room| Ok(head_of(room)));
        if let Some(head) = found.optional()? {
            rooms.push(listed(&snapshot, code.to_string(), head, Moment(now)));
        }
    }
    Ok(rooms)
}

/// `None` if the room's own row is damaged.
fn head_of(room: &Row<'_>) -> Option<i64> {
    PHASES.get(usize::from(room.get::<_, u8>("phase").ok()?))?;
    room.get("head").ok()
}

/// Whatever is wrong with one room's changes, the others can still be listed.
fn listed(snapshot: &Connection, code: String, head: Option<i64>, now: Moment) -> ListedRoom {
    let history = head.and_then(|head| history(snapshot, head).ok());
    let summary = history.and_then(|history| Summary::of(&code, &history, now));
    ListedRoom { code, summary }
}

/// The chain of changes that ends at `head`, oldest first.
pub(super) fn history(snapshot: &Connection, head: i64) -> Result<Vec<StoredChange>> {
    let mut find = snapshot.prepare_cached("SELECT prev, at_ms, body FROM events WHERE id = ?1")?;
    let mut history = Vec::new();
    let mut id = head;
    while id != 0 {
        let (prev, at, body): (i64, i64, String) = find.query_row([id], |row| row.try_into())?;
        ensure!(prev < id, "its chain of events loops");
        history.push((Moment(at), body));
        id = prev;
    }
    history.reverse();
    Ok(history)
}

/// Counts the rooms that were there.
fn discard(path: &Path, codes: &[Code]) -> Result<usize> {
    let mut connection = file::read_write(path)?;
    connection.busy_handler(Some(|tries| {
        sleep(RETRY_AFTER);
        tries < RETRIES
    }))?;
    // When to fold the WAL into the file is for a running server to decide.
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 0",
    )?;
    // The last connection to close folds it too, which a file that may be damaged is spared.
    let is_checked = file::is_small(path);
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    file::inspect(&connection, is_checked)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_checked)?;

    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let sql = "DELETE FROM rooms WHERE code = ?1 RETURNING CAST(head AS INTEGER)";
    let mut count = 0;
    for code in codes {
        let deleted = transaction.query_row(sql, [code.as_str()], |row| row.get::<_, i64>(0));
        if let Some(head) = deleted.optional()? {
            transaction.execute("INSERT OR IGNORE INTO discarded VALUES (?1)", [head])?;
            count += 1;
        }
    }
    transaction.commit()?;
    Ok(count)
}
