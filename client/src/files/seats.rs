//! The folder of saved seats, and the locks that keep two clients out of one seat.

use std::{
    fs::{self, File, TryLockError},
    path::PathBuf,
    time::Duration,
};

use battleship_play::{SavedSeat, SeatRow, SeatState};
use battleship_protocol::{Code, Token};
use jiff::Timestamp;

use super::{GameServer, SeatFile, disk};
use crate::fault::Fault;

const SIZE_LIMIT: usize = 64 * 1024;

/// A game that the menu offers to resume.
#[derive(Debug, Clone, PartialEq)]
pub struct ListedSeat {
    pub code: Code,
    pub row: Box<SeatRow>,
    /// For a game against the computer, when it was last opened: nothing else tells two apart.
    pub solo_since: Option<String>,
}

/// A saved seat that no other client can use while this one holds it.
pub struct HeldSeat {
    pub saved: SeatFile,
    path: PathBuf,
    _lock: File,
}

impl HeldSeat {
    /// `None` if another client holds it.
    fn take(path: PathBuf, saved: SeatFile) -> Result<Option<Self>, Fault> {
        let lock_path = path.with_extension("lock");
        let lock = File::create(&lock_path).map_err(Fault::file(&lock_path))?;
        // Any other error is a file system without locks, which is no reason not to play.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Ok(None);
        }
        Ok(Some(Self {
            saved,
            path,
            _lock: lock,
        }))
    }

    /// Reads the seat in a file, and holds it. `None` if another client does.
    fn load(path: PathBuf) -> Result<Option<Self>, Fault> {
        let bytes = disk::read(&path, SIZE_LIMIT)?;
        match SeatFile::from_json(&bytes) {
            Some(saved) => Self::take(path, saved),
            None => Err(Fault::Seat(path)),
        }
    }

    /// Where an embedded server keeps this game.
    pub fn database(&self) -> PathBuf {
        self.path.with_extension("db")
    }

    pub fn save(&self) -> Result<(), Fault> {
        disk::write(&self.path, &self.saved.to_json())
    }

    /// Deletes the seat, and its database if it has one.
    pub fn delete(self) {
        for extension in ["db", "db-wal", "db-shm", "db.lock", "json", "lock"] {
            let _ = fs::remove_file(self.path.with_extension(extension));
        }
    }

    /// How long ago the player was last in its room.
    pub fn age(&self) -> Duration {
        let written = disk::written_at(&self.path);
        let age = written.and_then(|moment| moment.elapsed().ok());
        age.unwrap_or_default()
    }

    fn has_expired(&self) -> bool {
        self.age() >= self.saved.seat.retention().keep_for
    }

    /// Its row as it was saved, whether or not it is listed. `None` if it has no room yet.
    pub fn listing(&self) -> Option<ListedSeat> {
        let written = disk::written_at(&self.path);
        let written = written.and_then(|moment| Timestamp::try_from(moment).ok());
        let is_solo = self.saved.server == GameServer::Solo;
        // The embedded server stops when its player leaves, so its games stay as they were left.
        let is_embedded = !matches!(self.saved.server, GameServer::Remote(_));
        let status = self.saved.status.clone().filter(|_| is_embedded);
        let row = SeatRow::new(self.saved.seat.clone(), status);
        Some(ListedSeat {
            code: self.saved.seat.code?,
            row: Box::new(row),
            solo_since: is_solo.then(|| disk::local_time(written)),
        })
    }

    /// Saves what has been learned from outside the room. The seat stays as old as it was.
    pub fn update(mut self, seat: SavedSeat) -> Result<(), Fault> {
        if seat.life.state == SeatState::Void {
            self.delete();
        } else if seat != self.saved.seat {
            let written = disk::written_at(&self.path);
            self.saved.seat = seat;
            self.save()?;
            if let Some(moment) = written {
                disk::set_written_at(&self.path, moment);
            }
        }
        Ok(())
    }
}

/// A file for each seat, beside its lock and any database.
#[derive(Clone)]
pub struct SeatFolder {
    path: PathBuf,
}

impl SeatFolder {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path }
    }

    /// Holds a seat that is saved before anything can send its token.
    pub fn new_seat(&self, seat: SavedSeat, server: GameServer) -> Result<HeldSeat, Fault> {
        let saved = SeatFile {
            seat,
            server,
            status: None,
        };
        disk::create_folder(&self.path)?;
        let path = self
            .path
            .join(format!("{:016x}.json", rand::random::<u64>()));
        let seat = HeldSeat::take(path.clone(), saved)?.ok_or(Fault::Seat(path))?;
        seat.save()?;
        Ok(seat)
    }

    /// `None` if another client is using it.
    pub fn free_seat(&self, token: Token) -> Option<HeldSeat> {
        let mut seats = self.free_seats().flatten();
        seats.find(|held| held.saved.seat.token == token)
    }

    /// The seats that no client is using, newest first. Long-finished ones are deleted on the way.
    ///
    /// Each is read only when it is reached, so that few files are open at once.
    pub fn free_seats(&self) -> impl Iterator<Item = Result<HeldSeat, Fault>> {
        let paths = disk::newest_first(&self.path);
        paths
            .into_iter()
            .filter_map(|path| match HeldSeat::load(path) {
                Ok(Some(seat)) if seat.has_expired() => {
                    seat.delete();
                    None
                }
                loaded => loaded.transpose(),
            })
    }
}
