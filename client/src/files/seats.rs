//! Saved seats: what it takes to get back into a game. Every released form must stay readable.

use std::{
    fs::{self, File},
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use battleship_protocol::{Code, Nick, Token};
use serde::{Deserialize, Serialize};

use super::{Home, create_folder, local_time, newest_first, read, write};
use crate::{app::ListedSeat, fault::Fault, invitation::Address};

const FORMAT: u32 = 1;

/// As long as a server keeps a finished game, in which a rematch can still be played.
const FINISHED_KEPT: Duration = Duration::from_secs(30 * 86_400);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Solo,
    Hosted(SocketAddr),
    Server(Address),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedSeat {
    format: u32,
    pub token: Token,
    pub nick: Nick,
    pub place: Place,
    /// Unknown until the server has answered a `create`.
    pub code: Option<Code>,
    pub opponent: Option<Nick>,
    pub finished: bool,
    /// The server did not know the game when last asked.
    #[serde(default)]
    pub missing: bool,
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
        Ok(match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => None,
            // A file system without locks is no reason not to play.
            _ => Some(Self {
                saved,
                path,
                _lock: lock,
            }),
        })
    }

    /// Where an embedded server keeps this game.
    pub fn database(&self) -> PathBuf {
        self.path.with_extension("db")
    }

    pub fn save(&self) -> Result<(), Fault> {
        write(
            &self.path,
            &serde_json::to_vec_pretty(&self.saved).expect("seats have only string keys"),
        )
    }

    pub fn delete(self) {
        for extension in ["db", "db-wal", "db-shm", "db.lock", "json", "lock"] {
            let _ = fs::remove_file(self.path.with_extension(extension));
        }
    }
}

impl Home {
    /// A seat with a new token, saved before anything can send it.
    pub fn new_seat(
        &self,
        nick: Nick,
        place: Place,
        code: Option<Code>,
    ) -> Result<HeldSeat, Fault> {
        let folder = self.data.join("seats");
        create_folder(&folder)?;
        let path = folder.join(format!("{:016x}.json", rand::random::<u64>()));
        let token = Token::from_random(rand::random());
        let saved = SavedSeat {
            format: FORMAT,
            token,
            nick,
            place,
            code,
            opponent: None,
            finished: false,
            missing: false,
        };
        let seat = HeldSeat::take(path.clone(), saved)?.ok_or(Fault::Seat(path))?;
        seat.save().map(|()| seat)
    }

    /// The seats that no client is using, newest first. Long-finished ones are deleted on the way.
    pub fn free_seats(&self) -> impl Iterator<Item = Result<HeldSeat, Fault>> {
        newest_first(&self.data.join("seats"))
            .into_iter()
            .filter_map(|(written, path)| {
                let seat = match load(&path).and_then(|saved| HeldSeat::take(path, saved)) {
                    Ok(seat) => seat?,
                    Err(fault) => return Some(Err(fault)),
                };
                let is_over =
                    seat.saved.finished || seat.saved.missing || seat.saved.code.is_none();
                if is_over && written.elapsed().is_ok_and(|age| age > FINISHED_KEPT) {
                    seat.delete();
                    return None;
                }
                Some(Ok(seat))
            })
    }

    pub fn games_to_resume(&self) -> impl Iterator<Item = Result<ListedSeat, Fault>> {
        let listed = |HeldSeat { saved, path, .. }: HeldSeat| {
            let written = || {
                path.metadata()
                    .and_then(|file| file.modified())
                    .ok()?
                    .try_into()
                    .ok()
            };
            let SavedSeat {
                code,
                nick,
                opponent,
                place,
                finished,
                ..
            } = saved;
            Some(ListedSeat {
                code: code.filter(|_| !finished)?,
                nick,
                opponent,
                solo_since: (place == Place::Solo).then(|| local_time(written())),
            })
        };
        self.free_seats()
            .filter_map(move |seat| seat.map(listed).transpose())
    }
}

fn load(path: &Path) -> Result<SavedSeat, Fault> {
    let saved = serde_json::from_slice::<SavedSeat>(&read(path, 64 * 1024)?).ok();
    saved
        .filter(|saved| saved.format == FORMAT)
        .ok_or_else(|| Fault::Seat(path.to_owned()))
}
