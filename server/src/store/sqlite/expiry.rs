//! Counting the rooms, and deleting those that have expired.
//!
//! A room goes at once, and leaves the head of its chain in `discarded`. Its events, of which there
//! can be 20,000, are then erased in steps short enough for moves to pass between them.

use std::time::{Duration, Instant};

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use crate::store::{Cutoffs, EXPIRY_BATCH};

/// The condition on a room. Its four parameters are the [`Cutoffs`].
const EXPIRED: &str =
    "active_ms < CASE phase WHEN 0 THEN ?1 WHEN 1 THEN ?2 WHEN 2 THEN ?3 ELSE ?4 END";

/// The most that a step erases: events, pages that it must write, and time on a slow disk.
const STEP_EVENTS: usize = 1024;
const STEP_PAGES: usize = 48;
const STEP_TIME: Duration = Duration::from_millis(3);

/// About this many neighbouring events share a page.
const EVENTS_A_PAGE: i64 = 64;

/// How many rooms are in each phase.
pub fn census(connection: &Connection) -> Result<Vec<(i16, i64)>> {
    // GROUP BY would sort them all, in memory.
    let sql = "SELECT count(*) FILTER (WHERE phase = 0), count(*) FILTER (WHERE phase = 1),
        count(*) FILTER (WHERE phase = 2), count(*) FILTER (WHERE phase = 3) FROM rooms";
    let counts: (i64, i64, i64, i64) = connection.query_row(sql, [], |row| row.try_into())?;
    Ok((0..).zip(<[i64; 4]>::from(counts)).collect())
}

/// The ids of one batch of expired rooms.
pub fn find(connection: &Connection, cutoffs: Cutoffs) -> Result<Vec<i64>> {
    let sql = format!("SELECT id FROM rooms WHERE {EXPIRED} LIMIT {EXPIRY_BATCH}");
    let mut scan = connection.prepare_cached(&sql)?;
    let ids = scan.query_map(cutoffs, |row| row.get(0))?;
    Ok(ids.collect::<Result<_, _>>()?)
}

/// Deletes those of the rooms that have had no move since they were found, and gives their codes.
pub fn discard(
    connection: &mut Connection,
    rooms: &[i64],
    cutoffs: Cutoffs,
) -> Result<Vec<String>> {
    let [waiting, placing, battle, over] = cutoffs;
    let sql = format!("DELETE FROM rooms WHERE {EXPIRED} AND id = ?5 RETURNING code, head");
    let transaction = connection.transaction()?;
    let mut codes = Vec::new();
    for &id in rooms {
        let mut delete_room = transaction.prepare_cached(&sql)?;
        let values = [waiting, placing, battle, over, id];
        let deleted = delete_room.query_row(values, |row| <(String, i64)>::try_from(row));
        if let Some((code, head)) = deleted.optional()? {
            let sql = "INSERT OR IGNORE INTO discarded VALUES (?1)";
            transaction.prepare_cached(sql)?.execute([head])?;
            codes.push(code);
        }
    }
    transaction.commit()?;
    Ok(codes)
}

/// Erases some events of discarded rooms, and says whether there were any.
pub fn erase(connection: &mut Connection) -> Result<bool> {
    let began = Instant::now();
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut pages = Vec::new();
    for _ in 0..STEP_EVENTS {
        let Some(id) = erase_newest(&transaction)? else {
            break;
        };
        pages.push(id / EVENTS_A_PAGE);
        pages.dedup();
        if pages.len() >= STEP_PAGES || began.elapsed() >= STEP_TIME {
            break;
        }
    }
    transaction.commit()?;
    Ok(!pages.is_empty())
}

/// Gives the event's id. Taking the newest of all the chains empties one page after another.
fn erase_newest(connection: &Connection) -> Result<Option<i64>> {
    let sql = "SELECT head, (SELECT prev FROM events WHERE id = head)
        FROM discarded ORDER BY head DESC LIMIT 1";
    let mut find = connection.prepare_cached(sql)?;
    let newest = find.query_row([], |row| <(i64, Option<i64>)>::try_from(row));
    let Some((id, prev)) = newest.optional()? else {
        return Ok(None);
    };
    let run = |sql, id: i64| connection.prepare_cached(sql)?.execute([id]);
    run("DELETE FROM events WHERE id = ?1", id)?;
    run("DELETE FROM discarded WHERE head = ?1", id)?;
    if let Some(prev) = prev.filter(|prev| (1..id).contains(prev)) {
        run("INSERT OR IGNORE INTO discarded VALUES (?1)", prev)?;
    }
    Ok(Some(id))
}
