//! The player's files: settings, saved seats, servers' passwords and game records.

mod disk;
mod passwords;
mod records;
mod seat_file;
mod seats;
mod settings;
mod tally;

use std::{env, path::Path};

use etcetera::BaseStrategy;

use self::settings::SettingsFile;
pub use self::{
    passwords::PasswordFile,
    records::{ListedRecord, RecordFolder, read_record},
    seat_file::{GameServer, SeatFile},
    seats::{HeldSeat, ListedSeat, SeatFolder},
};

/// Where the player's files are. Nothing is created until something is saved.
#[derive(Clone)]
pub struct Home {
    pub settings: SettingsFile,
    pub seats: SeatFolder,
    pub records: RecordFolder,
    pub passwords: PasswordFile,
}

impl Home {
    /// `BATTLESHIP_HOME`, or else the system's usual folders.
    pub fn find() -> Self {
        let chosen = env::var_os("BATTLESHIP_HOME").filter(|folder| !folder.is_empty());
        if let Some(folder) = chosen {
            return Self::all_in(Path::new(&folder));
        }
        match etcetera::choose_base_strategy() {
            Ok(usual) => Self::new(
                &usual.config_dir().join("battleship"),
                &usual.data_dir().join("battleship"),
            ),
            Err(_) => Self::all_in(Path::new(".battleship")),
        }
    }

    fn all_in(folder: &Path) -> Self {
        Self::new(folder, folder)
    }

    fn new(config: &Path, data: &Path) -> Self {
        Self {
            settings: SettingsFile::at(config.join("settings.toml")),
            seats: SeatFolder::at(data.join("seats")),
            records: RecordFolder::at(data.join("records"), data.join("tally.json")),
            passwords: PasswordFile::at(data.join("passwords.json")),
        }
    }
}
