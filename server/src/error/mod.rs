//! Why the server cannot start.

#[cfg(test)]
mod tests;

use std::fmt;

use crate::store::Unusable;

/// Why the server cannot start. Its text names the cause, and never holds a password.
#[derive(Debug)]
pub struct Error(pub(crate) anyhow::Error);

/// The cause of an [`Error`], for a program that words it in its user's language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Another server is using the database.
    InUse,
    /// The database is damaged, or the file is no database.
    Damaged,
    /// A newer server wrote the database.
    NewerFormat,
    /// The file is another program's database.
    ForeignFile,
    /// The database's folder is missing, or the folder or the file cannot be written to.
    NotWritable,
    /// The disk, or the user's share of it, is full.
    DiskFull,
    /// Anything else. Only the error's text says what.
    Other,
}

impl Error {
    /// The cause, as far as a program can act on it.
    pub fn kind(&self) -> ErrorKind {
        match self.0.downcast_ref::<Unusable>() {
            Some(Unusable::InUse) => ErrorKind::InUse,
            Some(Unusable::Damaged) => ErrorKind::Damaged,
            Some(Unusable::NewerFormat { .. }) => ErrorKind::NewerFormat,
            Some(Unusable::ForeignFile) => ErrorKind::ForeignFile,
            Some(Unusable::BadFolder | Unusable::ReadOnly) => ErrorKind::NotWritable,
            Some(Unusable::DiskFull) => ErrorKind::DiskFull,
            None => ErrorKind::Other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}
