//! Finding and deleting the rooms that have expired.

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};

use crate::store::{Cutoffs, EXPIRY_BATCH};

/// The condition on a room. Its four parameters are the [`Cutoffs`].
const EXPIRED: &str =
    "active_ms < CASE phase WHEN 0 THEN ?1 WHEN 1 THEN ?2 WHEN 2 THEN ?3 ELSE ?4 END";

const DELETE_CHAIN: &str = "
    WITH RECURSIVE chain(id) AS (SELECT ?1 UNION SELECT prev FROM events JOIN chain USING (id))
    DELETE FROM events WHERE id IN chain";

/// The ids of one batch of expired rooms.
pub fn find(connection: &Connection, cutoffs: Cutoffs) -> Result<Vec<i64>> {
    let sql = format!("SELECT id FROM rooms WHERE {EXPIRED} LIMIT {EXPIRY_BATCH}");
    let mut scan = connection.prepare_cached(&sql)?;
    let ids = scan.query_map(cutoffs, |row| row.get(0))?;
    Ok(ids.collect::<Result<_, _>>()?)
}

/// Deletes those of the rooms that have had no move since they were found, and gives their codes.
pub fn delete(connection: &mut Connection, rooms: &[i64], cutoffs: Cutoffs) -> Result<Vec<String>> {
    let [waiting, placing, battle, over] = cutoffs;
    let sql = format!("DELETE FROM rooms WHERE {EXPIRED} AND id = ?5 RETURNING code, head");
    let transaction = connection.transaction()?;
    let mut codes = Vec::new();
    for &id in rooms {
        let mut delete_room = transaction.prepare_cached(&sql)?;
        let values = [waiting, placing, battle, over, id];
        let deleted = delete_room.query_row(values, |row| <(String, i64)>::try_from(row));
        if let Some((code, head)) = deleted.optional()? {
            transaction.prepare_cached(DELETE_CHAIN)?.execute([head])?;
            codes.push(code);
        }
    }
    transaction.commit()?;
    Ok(codes)
}
