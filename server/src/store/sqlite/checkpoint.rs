//! Each room's latest checkpoint.

use anyhow::Result;
use battleship_protocol::Code;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::store::Checkpoint;

pub fn read(connection: &Connection, code: Code) -> Result<Option<Checkpoint>> {
    let sql = "SELECT c.seq, c.body FROM rooms r JOIN checkpoints c ON c.room = r.id
        WHERE r.code = ?1 AND c.seq <= r.seq";
    let parse = |row: &Row<'_>| {
        Ok(Checkpoint {
            seq: row.get(0)?,
            body: row.get(1)?,
        })
    };
    let mut find = connection.prepare_cached(sql)?;
    Ok(find.query_row([code.as_str()], parse).optional()?)
}

/// Does nothing if the room has gone, or has a later checkpoint.
pub fn write(connection: &Connection, code: Code, checkpoint: &Checkpoint) -> Result<()> {
    let sql = "INSERT INTO checkpoints SELECT id, ?2, ?3 FROM rooms WHERE code = ?1 AND seq >= ?2
        ON CONFLICT DO UPDATE SET seq = ?2, body = ?3 WHERE seq <= ?2";
    let values = params![code.as_str(), checkpoint.seq, checkpoint.body];
    connection.prepare_cached(sql)?.execute(values)?;
    Ok(())
}
