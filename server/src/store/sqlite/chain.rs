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
        let one = |&Append {
                       code,
                       expected,
                       phase,
                       at,
                       ref body,
                   }: &Append| {
            let last = match self.0.get(&code) {
                Some(&known) => Some(known),
                None => Head::of(connection, code)?,
            };
            if last.map_or(0, |last| last.seq) != expected {
                return Ok(false);
            }
            let head = log.insert(params![last.map_or(0, |last| last.head), at.0, body])?;
            let room = match last {
                Some(last) => {
                    let advanced = advance.execute(params![last.room, last.head, head, phase, at.0])?;
                    ensure!(advanced == 1, "another program changed room {code}");
                    last.room
                }
                None => connection
                    .prepare_cached(
                        "INSERT INTO rooms (code, seq, head, phase, active_ms) VALUES (?1, 1, ?2, ?3, ?4)",
                    )?
                    .insert(params![code.as_str(), head, phase, at.0])?,
            };
            self.0.insert(
                code,
                Head {
                    room,
                    seq: expected + 1,
                    head,
                },
            );
            Ok(true)
        };
        batch.iter().map(one).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::Moment, store::sqlite::file};

    fn change(code: Code, expected: i64) -> Append {
        Append {
            code,
            expected,
            phase: 0,
            at: Moment(0),
            body: String::new(),
        }
    }

    #[test]
    fn a_failed_batch_leaves_no_head_behind() {
        let folder = tempfile::tempdir().unwrap();
        let (mut file, mut heads) = (
            file::open(&folder.path().join("games.db")).unwrap(),
            Heads::default(),
        );
        let [kept, deleted] = [1, 2].map(Code::from_random);
        assert_eq!(
            heads
                .append(&mut file, &[change(kept, 0), change(deleted, 0)])
                .unwrap(),
            [true, true]
        );

        file.execute("DELETE FROM rooms WHERE code = ?1", [deleted.as_str()])
            .unwrap();
        let batch = [change(kept, 1), change(deleted, 1)];
        let fault = heads.append(&mut file, &batch).unwrap_err();
        assert_eq!(
            fault.to_string(),
            format!("another program changed room {deleted}")
        );
        assert_eq!(heads.append(&mut file, &batch).unwrap(), [true, false]);
        assert_eq!(Head::of(&file, kept).unwrap().unwrap().seq, 2);
    }
}
