//! Reading a room's history, newest first and a step at a time, so that other rooms get their turn.

use anyhow::{Result, ensure};
use battleship_game::Moment;
use battleship_protocol::Code;
use rusqlite::Connection;

use super::{absence, chain::Head, checkpoint};
use crate::store::{Attendance, READ_STEP, Rows, Since};

/// A read of the room as it stood at the first step. A stored change never changes.
pub struct Reading {
    code: Code,
    began_at: Head,
    /// The id of the next event to read.
    next: i64,
    unread: i64,
    rows: Rows,
}

impl Reading {
    /// Takes the first step, which for most rooms is the only one. `None` if there is no such room.
    pub fn begin(connection: &mut Connection, code: Code, since: Since) -> Result<Option<Self>> {
        let snapshot = connection.transaction()?;
        let Some(head) = Head::of(&snapshot, code)? else {
            return Ok(None);
        };
        let (checkpoint, known) = match since {
            Since::Change(known) => (None, known.cast_signed()),
            Since::Checkpoint => {
                let checkpoint = checkpoint::read(&snapshot, code)?;
                let known = checkpoint.as_ref().map_or(0, |checkpoint| checkpoint.seq);
                (checkpoint, known)
            }
        };
        let reading = Self {
            code,
            began_at: head,
            next: head.head,
            unread: head.seq - known,
            rows: Rows {
                checkpoint,
                entries: Vec::new(),
                elsewhere: Attendance::default(),
                away_since: absence::read(&snapshot, code)?,
                lineage: None,
            },
        };
        reading.step(&snapshot).map(Some)
    }

    /// `None` if the room has expired since the last step.
    pub fn go_on(self, connection: &mut Connection) -> Result<Option<Self>> {
        let snapshot = connection.transaction()?;
        match Head::of(&snapshot, self.code)? {
            Some(head) if head.follows(self.began_at) => self.step(&snapshot).map(Some),
            _ => Ok(None),
        }
    }

    fn step(mut self, snapshot: &Connection) -> Result<Self> {
        let mut event =
            snapshot.prepare_cached("SELECT prev, at_ms, body FROM events WHERE id = ?1")?;
        for _ in 0..self.unread.min(READ_STEP) {
            let (prev, at, body): (i64, i64, String) =
                event.query_row([self.next], |row| row.try_into())?;
            ensure!(prev < self.next, "its chain of events loops");
            self.rows.entries.push((Moment(at), body));
            self.next = prev;
            self.unread -= 1;
        }
        Ok(self)
    }

    pub fn is_done(&self) -> bool {
        self.unread <= 0
    }

    pub fn into_rows(mut self) -> Rows {
        self.rows.entries.reverse();
        self.rows
    }
}
