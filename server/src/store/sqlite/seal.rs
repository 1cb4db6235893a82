//! Telling the database from a copy that was written over it, as `cp` does.
//!
//! The copy has the same name and inode, and the WAL hides its newest pages, so SQLite sees nothing
//! wrong. Each heartbeat therefore stores a number that no other run uses: its seal. A seal reaches
//! the database when the WAL is folded in, by whichever program. Reading the database directly must
//! then give the seal that it had last time, or a later one.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
};

use rusqlite::Connection;

type Seal = [u8; 16];

pub struct Seals {
    /// This run's seals count up from here.
    first: u128,
    latest: u128,
    /// The last seal of the run before, which a crash leaves in the WAL.
    inherited: u128,
    /// The seal that the database had when it was last read.
    seen: u128,
    /// Where it lies in the file. A table's only row ends with its page, and the seal ends the row.
    offset: u64,
}

impl Seals {
    pub fn new(connection: &Connection, database: &File) -> anyhow::Result<Self> {
        let sql = "SELECT seal, rootpage * page_size
            FROM service, sqlite_schema, pragma_page_size WHERE name = 'service'";
        let (inherited, page_end): (Seal, i64) =
            connection.query_row(sql, [], |row| row.try_into())?;
        let offset = u64::try_from(page_end - size_of::<Seal>() as i64)?;
        // Halved, to leave room for counting.
        let first = rand::random::<u128>() / 2;
        Ok(Self {
            first,
            latest: first,
            inherited: u128::from_be_bytes(inherited),
            seen: read(database, offset)?,
            offset,
        })
    }

    /// The seal for a heartbeat to store.
    pub fn issue(&mut self) -> Seal {
        self.latest += 1;
        self.latest.to_be_bytes()
    }

    /// Whether nothing but the folding in of the WAL has changed the seal since the last call.
    pub fn is_unbroken(&mut self, database: &File) -> io::Result<bool> {
        let found = read(database, self.offset)?;
        let ours = self.first..=self.latest;
        let is_unbroken = if ours.contains(&self.seen) {
            (self.seen..=self.latest).contains(&found)
        } else {
            found == self.seen || found == self.inherited || ours.contains(&found)
        };
        if is_unbroken {
            self.seen = found;
        }
        Ok(is_unbroken)
    }
}

/// A new database gives 0, since its tables are still in the WAL.
fn read(mut database: &File, offset: u64) -> io::Result<u128> {
    let mut seal = Seal::default();
    database.seek(SeekFrom::Start(offset))?;
    match database.read_exact(&mut seal) {
        Ok(()) => Ok(u128::from_be_bytes(seal)),
        Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Ok(0),
        Err(cause) => Err(cause),
    }
}
