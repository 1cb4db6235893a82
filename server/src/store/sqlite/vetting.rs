//! Checking all of a backup, before it takes a database's place.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use battleship_game::Moment;
use rusqlite::{Connection, Row};

use super::{
    admin::history,
    file::{self, MIGRATIONS},
};
use crate::store::{Summary, Unusable, pending};

/// What a backup holds, if the file itself is sound.
#[derive(Default)]
pub struct Contents {
    pub rooms: u64,
    /// The codes of those that a server could not load.
    pub damaged: Vec<String>,
}

/// It also folds a WAL or a journal into the file, so it must be given a copy.
pub fn vet(copy: &Path) -> Result<Contents> {
    let connection = file::read_write(copy)?;
    // This needs no index of the WAL, and so leaves no file for one.
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY")?;
    let version = file::inspect(&connection, false)?;
    ensure!(version != 0, "it is empty");
    let applied = MIGRATIONS.len() - pending(MIGRATIONS, version)?.len();

    let finding: String =
        connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    ensure!(finding == "ok", Unusable::Damaged);
    check_tables(&connection, &MIGRATIONS[..applied])?;
    let contents = replay_rooms(&connection)?;
    connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;

    // SQLite takes the missing end of a last page for zeros, and may find nothing wrong with them.
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    let length: i64 = connection.query_row(sql, [], |row| row.get(0))?;
    let is_whole = copy.metadata()?.len() >= length.cast_unsigned();
    ensure!(is_whole, Unusable::Damaged);
    Ok(contents)
}

/// The file must have every column that these migrations make, and a service clock.
fn check_tables(connection: &Connection, migrations: &[&str]) -> Result<()> {
    let model = Connection::open_in_memory()?;
    for migration in migrations {
        model.execute_batch(migration)?;
    }
    let found = columns(connection)?;
    let has_them_all = columns(&model)?.iter().all(|column| found.contains(column));
    ensure!(has_them_all, Unusable::Damaged);

    let clock = connection.query_row("SELECT clock_ms FROM service", [], |row| row.get(0));
    clock.map(|_: i64| ()).context(Unusable::Damaged)
}

/// Each with the name of its table.
fn columns(connection: &Connection) -> rusqlite::Result<Vec<(String, String)>> {
    let sql = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
        WHERE t.type = 'table'";
    let mut list = connection.prepare(sql)?;
    list.query_map([], |row| row.try_into())?.collect()
}

fn replay_rooms(connection: &Connection) -> Result<Contents> {
    let mut scan = connection.prepare("SELECT code, seq, head FROM rooms ORDER BY id")?;
    let mut rooms = scan.query([])?;
    let mut contents = Contents::default();
    while let Some(room) = rooms.next()? {
        contents.rooms += 1;
        if replay(connection, room).is_none() {
            let code = room.get("code").context(Unusable::Damaged)?;
            contents.damaged.push(code);
        }
    }
    Ok(contents)
}

/// `None` if a server could not load it.
fn replay(connection: &Connection, room: &Row<'_>) -> Option<Summary> {
    let (code, changes, head): (String, i64, i64) = room.try_into().ok()?;
    let history = history(connection, head).ok()?;
    let is_whole = history.len() as i64 == changes;
    Summary::of(&code, &history, Moment::default()).filter(|_| is_whole)
}
