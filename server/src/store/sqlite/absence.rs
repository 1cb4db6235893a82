//! Reading and writing when a room's players left.

use anyhow::Result;
use battleship_game::Moment;
use battleship_protocol::{Code, Seat};
use rusqlite::{Connection, params};

use crate::store::Absence;

/// By seat. The room must exist.
pub fn read(connection: &Connection, code: Code) -> Result<[Option<Moment>; 2]> {
    let mut find =
        connection.prepare_cached("SELECT away0_ms, away1_ms FROM rooms WHERE code = ?1")?;
    let times: [Option<i64>; 2] =
        find.query_row([code.as_str()], |row| Ok([row.get(0)?, row.get(1)?]))?;
    Ok(times.map(|since| since.map(Moment)))
}

/// Commits the batch as one. A room that has expired is passed over.
pub fn write(connection: &mut Connection, batch: &[Absence]) -> Result<()> {
    let transaction = connection.transaction()?;
    for absence in batch {
        let sql = match absence.seat {
            Seat::Creator => "UPDATE rooms SET away0_ms = ?2 WHERE code = ?1",
            Seat::Joiner => "UPDATE rooms SET away1_ms = ?2 WHERE code = ?1",
        };
        let since = absence.since.map(|since| since.0);
        let mut update = transaction.prepare_cached(sql)?;
        update.execute(params![absence.code.as_str(), since])?;
    }
    Ok(transaction.commit()?)
}
