//! The player's files: settings, saved seats and game records.

mod records;
mod seats;

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;

pub use self::{
    records::read_record,
    seats::{HeldSeat, Place, SavedSeat},
};
use crate::{
    fault::Fault,
    settings::{Setting, Settings},
};

const SETTINGS_LIMIT: usize = 1024 * 1024;

#[derive(Clone)]
pub struct Home {
    settings: PathBuf,
    data: PathBuf,
}

impl Home {
    pub fn find() -> Self {
        let under = |config: PathBuf, data| Self {
            settings: config.join("settings.toml"),
            data,
        };
        match (
            env::var_os("BATTLESHIP_HOME").filter(|home| !home.is_empty()),
            etcetera::choose_base_strategy(),
        ) {
            (Some(home), _) => under(home.clone().into(), home.into()),
            (None, Ok(usual)) => under(
                usual.config_dir().join("battleship"),
                usual.data_dir().join("battleship"),
            ),
            (None, Err(_)) => under(".battleship".into(), ".battleship".into()),
        }
    }

    pub fn settings(&self) -> (Settings, Option<Fault>) {
        match self.settings_text() {
            Ok(bytes) => {
                let (settings, broken) = Settings::read(&bytes);
                (
                    settings,
                    broken.map(|broken| Fault::Settings(self.settings.clone(), broken)),
                )
            }
            Err(fault) => (Settings::default(), Some(fault)),
        }
    }

    /// Saves one setting. A broken file is left as it is: the player was told so at the start.
    pub fn remember(&self, settings: &Settings, setting: Setting) -> Result<(), Fault> {
        let Some(text) = self
            .settings_text()
            .ok()
            .and_then(|old| settings.rewrite(&old, setting))
        else {
            return Ok(());
        };
        // The file may be a link into someone's dotfiles.
        write(
            &self
                .settings
                .canonicalize()
                .unwrap_or_else(|_| self.settings.clone()),
            text.as_bytes(),
        )
    }

    fn settings_text(&self) -> Result<Vec<u8>, Fault> {
        match read(&self.settings, SETTINGS_LIMIT) {
            Err(Fault::File(_, io::ErrorKind::NotFound)) => Ok(Vec::new()),
            Ok(bytes) if bytes.len() > SETTINGS_LIMIT => Err(Fault::File(
                self.settings.clone(),
                io::ErrorKind::FileTooLarge,
            )),
            other => other,
        }
    }
}

/// Reads a file, or one byte more of it than the limit.
fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(Fault::file(path))?;
    Ok(bytes)
}

/// Replaces a file in one step, durably, readable by its owner only.
fn write(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    let folder = path.parent().unwrap_or(Path::new("."));
    create_folder(folder)?;
    let replace = || {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        // Not every system can flush a folder.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    replace().map_err(Fault::file(path))
}

fn create_folder(folder: &Path) -> Result<(), Fault> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .map_err(Fault::file(folder))
}

/// The JSON files in a folder, with when each was written, newest first.
fn newest_first(folder: &Path) -> Vec<(std::time::SystemTime, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    files.retain(|(_, path)| {
        path.extension()
            .is_some_and(|extension| extension == "json")
    });
    files.sort_by(|a, b| b.cmp(a));
    files
}

fn local_time(moment: Option<jiff::Timestamp>) -> String {
    let local = moment.map(|moment| jiff::tz::TimeZone::system().to_datetime(moment));
    local
        .map(|local| local.strftime("%Y-%m-%d %H:%M").to_string())
        .unwrap_or_default()
}
