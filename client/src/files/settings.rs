//! Loading and saving the settings file.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{Home, disk};
use crate::{
    fault::Fault,
    settings::{Setting, Settings},
};

const SIZE_LIMIT: usize = 1024 * 1024;

impl Home {
    /// As much of the settings as can be read, and what was wrong with the rest.
    pub fn settings(&self) -> (Settings, Option<Fault>) {
        let bytes = match self.settings_bytes() {
            Ok(bytes) => bytes,
            Err(fault) => return (Settings::default(), Some(fault)),
        };
        let (mut settings, broken) = Settings::read(&bytes);
        settings.ca_file = settings.ca_file.map(|written| self.locate(written));
        let fault = broken.map(|broken| Fault::Settings(self.settings_file.clone(), broken));
        (settings, fault)
    }

    /// Where a path in the settings leads: `~` is the home folder, and a relative one starts here.
    fn locate(&self, written: PathBuf) -> PathBuf {
        if let (Ok(rest), Ok(home)) = (written.strip_prefix("~"), etcetera::home_dir()) {
            return home.join(rest);
        }
        let folder = self.settings_file.parent().unwrap_or(Path::new("."));
        let beside_settings = folder.join(&written);
        // Older settings may count from the working folder.
        if !beside_settings.exists() && written.exists() {
            return written;
        }
        beside_settings
    }

    /// Saves one setting. A broken file is left as it is: the player was told so at the start.
    pub fn remember(&self, settings: &Settings, setting: Setting) -> Result<(), Fault> {
        let Ok(old) = self.settings_bytes() else {
            return Ok(());
        };
        let Some(new) = settings.rewrite(&old, setting) else {
            return Ok(());
        };
        // The file may be a link into someone's dotfiles.
        let target = self.settings_file.canonicalize();
        let path = target.as_ref().unwrap_or(&self.settings_file);
        disk::write(path, new.as_bytes())
    }

    /// A missing file reads as an empty one.
    fn settings_bytes(&self) -> Result<Vec<u8>, Fault> {
        let path = &self.settings_file;
        match disk::read(path, SIZE_LIMIT) {
            Err(Fault::File(_, ErrorKind::NotFound)) => Ok(Vec::new()),
            Ok(bytes) if bytes.len() > SIZE_LIMIT => {
                Err(Fault::File(path.clone(), ErrorKind::FileTooLarge))
            }
            other => other,
        }
    }
}
