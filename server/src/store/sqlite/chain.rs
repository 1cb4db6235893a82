//! Appending to a room's chain of events.

use std::{collections::HashMap, mem};

use anyhow::{Result, ensure};
use battleship_protocol::Code;
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};

use crate::store::Append;

/// Where a room's chain of events ends.
#[derive(Clone, Copy)]
pub struct Head {
    room: i64,
    pub seq: i64,
    pub head: i64,
}

impl Head {
    pub fn of(connection: &Connection, code: Code) -> rusqlite::Result<Option<Self>> {
        let read = |row: &Row<'_>| {
            Ok(Self {
                room: row.get(0)?,
                seq: row.get(1)?,
                head: row.get(2)?,
            })
        };
        let mut find =
            connection.prepare_cached("SELECT id, seq, head FROM rooms WHERE code = ?1")?;
        find.query_row([code.as_str()], read).optional()
    }

    /// Whether this is the same room as at an earlier look, and not a new one with its code.
    pub fn follows(self, earlier: Self) -> bool {
        self.room == earlier.room && self.seq >= earlier.seq
    }
}

/// The heads that were written lately. Knowing one saves an append the first of its three statements.
#[derive(Default)]
pub struct Heads(HashMap<Code, Head>);

impl Heads {
    /// Commits the batch as one, and says which appends found the `seq` that they expected.
    pub(super) fn append(
        &mut self,
        connection: &mut Connection,
        batch: &[Append],
    ) -> Result<Vec<bool>> {
        // Given back only after the commit, so that a failure leaves no head that the file may lack.
        let mut heads = mem::take(self);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let won = heads.write(&transaction, batch)?;
        transaction.commit()?;
        *self = heads;
        Ok(won)
    }

    fn write(&mut self, connection: &Connection, batch: &[Append]) -> Result<Vec<bool>> {
        let mut log = connection
            .prepare_cached("INSERT INTO events (prev, at_ms, body) VALUES (?1, ?2, ?3)")?;
        let mut advance = connection.prepare_cached(
            "UPDATE rooms SET seq = seq + 1, head = ?3, phase = ?4, active_ms = ?5 WHERE id = ?1 AND head = ?2",
        )?;
        let mut won = Vec::with_capacity(batch.len());
        for append in batch {
            let Append {
                code,
                expected,
                phase,
                at,
                idle_from,
                body,
                follows: _,
                kind: _,
            } = append;
            let last = self.find(connection, *code)?;
            if last.map_or(0, |last| last.seq) != *expected {
                won.push(false);
                continue;
            }
            let previous = last.map_or(0, |last| last.head);
            let head = log.insert(params![previous, at.0, body])?;
            let room = match last {
                Some(Head { room, .. }) => {
                    let advanced =
                        advance.execute(params![room, previous, head, phase, idle_from.0])?;
                    if advanced == 0 {
                        self.take_back(connection, *code, head)?;
                        won.push(false);
                        continue;
                    }
                    room
                }
                None => create_room(connection, append, head)?,
            };
            let seq = expected + 1;
            self.0.insert(*code, Head { room, seq, head });
            won.push(true);
        }
        Ok(won)
    }

    /// Follows an append to a remembered head that the file no longer has: the room was closed.
    fn take_back(&mut self, connection: &Connection, code: Code, event: i64) -> Result<()> {
        let is_closed = Head::of(connection, code)?.is_none();
        ensure!(is_closed, "another program changed room {code}");
        connection.execute("DELETE FROM events WHERE id = ?1", [event])?;
        self.0.remove(&code);
        Ok(())
    }

    fn find(&self, connection: &Connection, code: Code) -> rusqlite::Result<Option<Head>> {
        match self.0.get(&code) {
            Some(&known) => Ok(Some(known)),
            None => Head::of(connection, code),
        }
    }
}

/// Adds a room whose first event is `head`, and gives its id.
fn create_room(connection: &Connection, first: &Append, head: i64) -> rusqlite::Result<i64> {
    let sql = "INSERT INTO rooms (code, seq, head, phase, active_ms) VALUES (?1, 1, ?2, ?3, ?4)";
    let values = params![first.code.as_str(), head, first.phase, first.idle_from.0];
    connection.prepare_cached(sql)?.insert(values)
}
