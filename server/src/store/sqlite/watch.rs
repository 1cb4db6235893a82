//! Noticing that the files on disk are no longer those that the server has open.
//!
//! SQLite goes on committing to a deleted file without a word, and the next start finds none of it.

use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

/// Why the store has stopped writing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("it is damaged: stop the server, and restore a backup")]
    Damaged,
    #[error(
        "it was deleted, moved or replaced: move it back, or stop the server and put the right file in place"
    )]
    FileGone,
    #[error("its -wal file was deleted, moved or replaced: move it back, or restart the server")]
    LogGone,
    #[error("it or its -wal file was overwritten: stop the server, and restore a backup")]
    Overwritten,
}

impl Halt {
    /// Whether it ends when the files are back. Any other lasts until the server is started again.
    pub fn can_be_lifted(self) -> bool {
        matches!(self, Self::FileGone | Self::LogGone)
    }
}

/// The part of a database's header that no commit changes: its mark, page size and journal mode.
type Preamble = [u8; 20];

pub struct Watch {
    database: Watched,
    log: Watched,
    /// Closing it would release SQLite's locks too, so it must outlive the connections.
    file: File,
    preamble: Preamble,
    /// The database never shrinks: freed pages are used again.
    length: u64,
}

impl Watch {
    /// The database must be open, and have been read.
    pub fn new(path: &Path) -> io::Result<Self> {
        let mut log = path.canonicalize()?.into_os_string();
        log.push("-wal");
        let file = File::open(path)?;
        Ok(Self {
            database: Watched::new(path)?,
            log: Watched::new(log.as_ref())?,
            preamble: preamble(&file)?,
            length: file.metadata()?.len(),
            file,
        })
    }

    /// The database itself, without what its WAL holds.
    pub fn database(&self) -> &File {
        &self.file
    }

    /// Whether the database is still on the disk, though its folder is not where it was.
    pub fn has_moved_with_its_folder(&self) -> io::Result<bool> {
        let has_folder = self.database.path.parent().is_some_and(Path::exists);
        Ok(!has_folder && names(&self.file.metadata()?) > 0)
    }

    /// What has become of the files, if anything.
    pub fn look(&mut self) -> io::Result<Option<Halt>> {
        let length = self.file.metadata()?.len();
        if length < self.length || preamble(&self.file)? != self.preamble {
            return Ok(Some(Halt::Overwritten));
        }
        self.length = length;
        // First, so that if both go meanwhile, it is the worse loss that is named.
        let has_log = self.log.is_in_place()?;
        if !self.database.is_in_place()? {
            return Ok(Some(Halt::FileGone));
        }
        Ok((!has_log).then_some(Halt::LogGone))
    }
}

fn preamble(mut file: &File) -> io::Result<Preamble> {
    let mut preamble = Preamble::default();
    file.rewind()?;
    file.read_exact(&mut preamble)?;
    Ok(preamble)
}

/// A name, and the file that it must go on naming.
struct Watched {
    path: PathBuf,
    identity: (u64, u64),
}

impl Watched {
    fn new(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: std::path::absolute(path)?,
            identity: identity(&fs::metadata(path)?),
        })
    }

    fn is_in_place(&self) -> io::Result<bool> {
        match fs::metadata(&self.path) {
            Ok(file) => Ok(identity(&file) == self.identity),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
            Err(cause) => Err(cause),
        }
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

#[cfg(unix)]
fn names(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::nlink(file)
}

#[cfg(not(unix))]
fn names(_: &Metadata) -> u64 {
    1
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, u64) {
    (0, 0)
}
