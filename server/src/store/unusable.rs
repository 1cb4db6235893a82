//! The reasons for not opening a database that its owner can do something about.

use std::io;

use rusqlite::{ErrorCode, ffi};

/// Found in an error's chain, as its cause or its context.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub enum Unusable {
    #[error("another server is using it")]
    InUse,
    #[error("it is damaged or is not a database: restore a backup")]
    Damaged,
    #[error("its format {found} is newer than this server's {known}: upgrade the server")]
    NewerFormat { found: i32, known: usize },
    #[error("it belongs to another program")]
    ForeignFile,
    #[error("its folder is missing or cannot be written to")]
    BadFolder,
    #[error("it cannot be written to")]
    ReadOnly,
    #[error("the disk is full")]
    DiskFull,
}

impl Unusable {
    /// Adds the reason to a failure of SQLite or of the file system, if it is one of these.
    ///
    /// It must be called on the thread that failed, which still has the system's own error.
    pub fn explain(fault: anyhow::Error) -> anyhow::Error {
        let reason = match fault.downcast_ref::<rusqlite::Error>() {
            Some(cause) => Self::of_sqlite(cause),
            None => fault.downcast_ref().and_then(Self::of_file_system),
        };
        match reason {
            // A full disk is also why a folder may seem unwritable.
            Some(Self::DiskFull) => fault.context(Self::DiskFull),
            Some(reason) if !fault.is::<Self>() => fault.context(reason),
            _ => fault,
        }
    }

    fn of_sqlite(cause: &rusqlite::Error) -> Option<Self> {
        let cause = cause.sqlite_error()?;
        match cause.code {
            ErrorCode::DatabaseBusy => Some(Self::InUse),
            ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => Some(Self::Damaged),
            ErrorCode::ReadOnly | ErrorCode::CannotOpen => Some(Self::ReadOnly),
            ErrorCode::DiskFull => Some(Self::DiskFull),
            // The log's index is the first thing to grow, and SQLite gives that failure its own code.
            _ if cause.extended_code.get() == ffi::SQLITE_IOERR_SHMSIZE => Some(Self::DiskFull),
            // SQLite knows no quota and no limit on a file's size, and calls either an I/O error.
            ErrorCode::SystemIoFailure => Self::of_file_system(&io::Error::last_os_error())
                .filter(|reason| matches!(reason, Self::DiskFull)),
            _ => None,
        }
    }

    fn of_file_system(cause: &io::Error) -> Option<Self> {
        use io::ErrorKind::{
            FileTooLarge, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull,
        };
        match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Some(Self::DiskFull),
            PermissionDenied | ReadOnlyFilesystem => Some(Self::ReadOnly),
            _ => None,
        }
    }
}
