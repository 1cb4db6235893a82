//! Looking for damage in a file that is too large to check before the server starts.
//!
//! SQLite's own check of a whole file is one statement, which would take a core from the games until
//! it ended. So the events, which are nearly all of the file, are read through in steps instead.

use anyhow::{Result, ensure};
use rusqlite::Connection;

use crate::store::Unusable;

/// A few milliseconds' reading.
const EVENTS_A_STEP: i64 = 16_384;

/// The part of the file that is to be checked next.
#[derive(Clone, Copy)]
pub enum Part {
    /// The other tables, and the list of free pages.
    AllButEvents,
    EventsAfter(i64),
}

impl Part {
    /// Checks this part, and gives the next if there is one.
    pub fn check(self, connection: &Connection) -> Result<Option<Self>> {
        match self {
            Self::AllButEvents => check_tables(connection).map(|()| Some(Self::EventsAfter(0))),
            Self::EventsAfter(id) => Ok(check_events(connection, id)?.map(Self::EventsAfter)),
        }
    }
}

/// Moves into the file what was kept out of it during the check. It holds up no writer.
pub fn fold_wal(connection: &Connection) -> Result<()> {
    Ok(connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?)
}

fn check_tables(connection: &Connection) -> Result<()> {
    // Naming the schema's own table is what checks the free pages.
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'events'
        UNION ALL SELECT 'sqlite_schema'";
    let tables: Vec<String> = connection
        .prepare(sql)?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    for table in tables {
        let sql = "SELECT quick_check FROM pragma_quick_check(?1)";
        let finding: String = connection.query_row(sql, [table], |row| row.get(0))?;
        ensure!(finding == "ok", Unusable::Damaged);
    }
    Ok(())
}

/// Gives the last id that it read, unless there were none left.
fn check_events(connection: &Connection, after: i64) -> Result<Option<i64>> {
    let sql = "SELECT id, typeof(body) = 'text' AND (prev < id) IS TRUE
        FROM events WHERE id > ?1 ORDER BY id LIMIT ?2";
    let mut scan = connection.prepare_cached(sql)?;
    let mut events = scan.query([after, EVENTS_A_STEP])?;
    let mut last = after;
    while let Some(event) = events.next()? {
        let (id, is_well_formed): (i64, bool) = event.try_into()?;
        ensure!(id > last && is_well_formed, Unusable::Damaged);
        last = id;
    }
    Ok((last > after).then_some(last))
}
