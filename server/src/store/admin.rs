//! A store as an operator's command reaches it, whether or not servers are using it.
//!
//! Unlike a [`Store`](super::Store), it creates and migrates nothing, takes no lock or lease, and
//! leaves the service clock alone.

use anyhow::{Result, ensure};
use battleship_protocol::Code;

use super::{ListedRoom, is_postgres, pending, postgres, sqlite};
use crate::Config;

/// How many rooms are read at once. Nothing is held open between two such reads.
pub(super) const PAGE: usize = 128;

pub enum Admin {
    Sqlite(sqlite::Admin),
    Postgres(postgres::Admin),
}

impl Admin {
    pub async fn open(config: &Config) -> Result<Self> {
        if is_postgres(config) {
            postgres::Admin::open(config).await.map(Self::Postgres)
        } else {
            sqlite::Admin::open(config.database.as_ref()).map(Self::Sqlite)
        }
    }

    /// Shows every room to `visit`, oldest first, until it fails.
    pub async fn each_room(&self, visit: impl FnMut(ListedRoom) -> Result<()>) -> Result<()> {
        match self {
            Self::Sqlite(sqlite) => sqlite.each_room(visit),
            Self::Postgres(postgres) => postgres.each_room(visit).await,
        }
    }

    /// Those of the rooms that exist.
    pub async fn find(&self, codes: &[Code]) -> Result<Vec<ListedRoom>> {
        match self {
            Self::Sqlite(sqlite) => sqlite.find(codes),
            Self::Postgres(postgres) => postgres.find(codes).await,
        }
    }

    /// Deletes rooms as expiry does, in this order, and counts those that were there. Servers erase their changes.
    pub async fn close_rooms(&self, codes: &[Code]) -> Result<usize> {
        match self {
            Self::Sqlite(sqlite) => sqlite.close_rooms(codes),
            Self::Postgres(postgres) => postgres.close_rooms(codes).await,
        }
    }
}

/// The commands know only the current format. Migrating is for a server that starts.
pub(super) fn require_current(migrations: &[&str], version: i32) -> Result<()> {
    ensure!(
        pending(migrations, version)?.is_empty(),
        "its format {version} is older than this server's {}: start this server on it once",
        migrations.len()
    );
    Ok(())
}
