//! The `backup` and `copies` commands: making a copy of the database, and getting rid of old ones.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::report;
use crate::{
    Config,
    store::{
        self,
        sqlite::{self, DatabaseCopy},
    },
};

pub fn backup(config: &Config, file: &Path) -> Result<()> {
    let database = sqlite_database(config)?;
    if file != Path::new("-") {
        sqlite::backup(database, file).context("no backup was made")?;
        report(&format!("Backed up to {}", file.display()));
        return Ok(());
    }
    ensure!(
        !io::stdout().is_terminal(),
        "\"-\" writes the backup to standard output: add > FILE, and in Docker Compose -T"
    );
    sqlite::stream_backup(database, &mut io::stdout().lock()).context("no backup was made")
}

pub fn list_copies(config: &Config) -> Result<()> {
    let copies = DatabaseCopy::all_beside(sqlite_database(config)?)?;
    if copies.is_empty() {
        report("No backup or replaced database lies beside the database.");
    }
    for copy in copies {
        let written = humantime::format_rfc3339_seconds(copy.written);
        let megabytes = copy.bytes as f64 / 1e6;
        report(&format!("{written}  {megabytes:>7.1} MB  {}", shown(&copy)));
    }
    Ok(())
}

/// Deletes nothing unless each name is a copy's.
pub fn delete_copies(config: &Config, names: &[PathBuf]) -> Result<()> {
    let mut copies = DatabaseCopy::all_beside(sqlite_database(config)?)?;
    for name in names {
        ensure!(
            copies.iter().any(|copy| copy.is_called(name)),
            "nothing was deleted: {} is not among those that \"copies\" lists",
            name.display()
        );
    }
    copies.retain(|copy| names.iter().any(|name| copy.is_called(name)));
    for copy in copies {
        let name = shown(&copy);
        copy.delete()
            .with_context(|| format!("cannot delete {name}"))?;
        report(&format!("Deleted {name}"));
    }
    Ok(())
}

fn sqlite_database(config: &Config) -> Result<&Path> {
    ensure!(
        !store::is_postgres(config),
        "this copies SQLite only: back PostgreSQL up with pg_dump"
    );
    Ok(config.database.as_ref())
}

/// A file's name can hold anything, and must not drive the terminal.
fn shown(copy: &DatabaseCopy) -> String {
    let name = copy.name().to_string_lossy();
    name.replace(char::is_control, "?")
}
