//! The folder of saved seats, and the locks that keep two clients out of one seat.

use std::{
    fs::{self, File, TryLockError},
    path::PathBuf,
    time::Duration,
};

use battleship_protocol::{Code, Nick, Status, Token};
use jiff::Timestamp;

use super::{GameServer, Home, Progress, SavedRoom, SavedSeat, disk};
use crate::fault::Fault;

const SIZE_LIMIT: usize = 64 * 1024;

/// As long as a server keeps a finished game, in which a rematch can still be played.
const FINISHED_KEPT: Duration = Duration::from_secs(30 * 86_400);

/// A game that the menu offers to resume.
#[derive(Debug, Clone, PartialEq)]
pub struct ListedSeat {
    pub code: Code,
    pub nick: Nick,
    pub opponent: Option<Nick>,
    /// For a game against the computer, when it was last opened: nothing else tells two apart.
    pub solo_since: Option<String>,
    pub news: RoomNews,
}

/// What is known of a listed game now.
#[derive(Debug, Clone, PartialEq)]
pub enum RoomNews {
    /// Its server has not answered, or is too old to.
    None,
    /// Its server does not know it.
    Missing,
    Known(Box<Status>),
}

/// A saved seat that no other client can use while this one holds it.
pub struct HeldSeat {
    pub saved: SavedSeat,
    path: PathBuf,
    _lock: File,
}

impl HeldSeat {
    /// `None` if another client holds it.
    fn take(path: PathBuf, saved: SavedSeat) -> Result<Option<Self>, Fault> {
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
        match SavedSeat::from_json(&bytes) {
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

    fn has_expired(&self) -> bool {
        let is_in_use = self.saved.progress() == Some(Progress::Unfinished);
        let age = disk::written_at(&self.path).and_then(|moment| moment.elapsed().ok());
        !is_in_use && age.is_some_and(|age| age > FINISHED_KEPT)
    }

    /// How the menu lists it, unless there is nothing to resume.
    pub fn listing(&self) -> Option<ListedSeat> {
        let room = self.saved.room.as_ref()?;
        if room.progress == Progress::Finished {
            return None;
        }
        let written = disk::written_at(&self.path);
        let written = written.and_then(|moment| Timestamp::try_from(moment).ok());
        let is_solo = self.saved.server == GameServer::Solo;
        Some(ListedSeat {
            code: room.code,
            nick: self.saved.nick.clone(),
            opponent: room.opponent.clone(),
            solo_since: is_solo.then(|| disk::local_time(written)),
            news: self.saved_news(),
        })
    }

    /// The embedded server stops when its player leaves, so its games stay as they were left.
    fn saved_news(&self) -> RoomNews {
        let last_visit = self.saved.last_visit.as_ref();
        let status = last_visit.and_then(|visit| visit.status.clone());
        match (&self.saved.server, status) {
            _ if self.saved.progress() == Some(Progress::Missing) => RoomNews::Missing,
            (GameServer::Remote(_), _) | (_, None) => RoomNews::None,
            (_, Some(status)) => RoomNews::Known(Box::new(status)),
        }
    }
}

impl Home {
    /// A seat that is saved before anything can send its token, which is new unless one is given.
    pub fn new_seat(
        &self,
        nick: Nick,
        server: GameServer,
        code: Option<Code>,
        token: Option<Token>,
    ) -> Result<HeldSeat, Fault> {
        let room = code.map(|code| SavedRoom {
            code,
            opponent: None,
            progress: Progress::Unfinished,
        });
        let saved = SavedSeat {
            token: token.unwrap_or_else(|| Token::from_random(rand::random())),
            nick,
            server,
            room,
            last_visit: None,
        };
        let folder = self.data_folder.join("seats");
        disk::create_folder(&folder)?;
        let path = folder.join(format!("{:016x}.json", rand::random::<u64>()));
        let seat = HeldSeat::take(path.clone(), saved)?.ok_or(Fault::Seat(path))?;
        seat.save()?;
        Ok(seat)
    }

    /// Notes that a seat's server does not know its game. To ask again would count as guessing codes.
    pub fn mark_missing(&self, token: Token) -> Result<(), Fault> {
        for mut seat in self.free_seats().flatten() {
            if seat.saved.token == token
                && let Some(room) = &mut seat.saved.room
            {
                room.progress = Progress::Missing;
                return seat.save();
            }
        }
        Ok(())
    }

    /// The seats that no client is using, newest first. Long-finished ones are deleted on the way.
    ///
    /// Each is read only when it is reached, so that few files are open at once.
    pub fn free_seats(&self) -> impl Iterator<Item = Result<HeldSeat, Fault>> {
        let paths = disk::newest_first(&self.data_folder.join("seats"));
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
