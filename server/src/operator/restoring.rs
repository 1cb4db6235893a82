//! The `restore` command: where its backup comes from, and what it says.

use std::{
    io::{self, IsTerminal},
    path::{self, Path},
};

use anyhow::{Context, Result, ensure};

use super::{count_of_rooms, listing::shown_code, report};
use crate::{
    Config,
    store::{
        self,
        sqlite::{Backup, Restore},
    },
};

/// How many damaged rooms are named.
const NAMED: usize = 10;

const NOT_RESTORED: &str = "nothing was restored";

/// Right on a new machine, but also what happens in the wrong folder.
const NOTHING_REPLACED: &str = "There was no database there before. If your server runs in \
    another folder, restore again in that one.";

pub fn restore(config: &Config, file: &Path, accepts_damaged_rooms: bool) -> Result<()> {
    ensure!(
        !store::is_postgres(config),
        "this restores SQLite only: for PostgreSQL, stop the nodes, and load what pg_dump saved \
        into an empty database with psql or pg_restore"
    );
    let database = Path::new(&config.database);
    let check = || {
        let backup = open(file)?;
        Restore::begin(database)?.check(backup)
    };
    let checked = check().context(NOT_RESTORED)?;

    let rooms = count_of_rooms(checked.contents.rooms);
    let damaged = list_of_damaged(&checked.contents.damaged);
    if let Some(damaged) = &damaged {
        ensure!(
            accepts_damaged_rooms,
            "{NOT_RESTORED}: of the backup's {rooms}, these are damaged: {damaged}. \
            Choose another backup, or add --accept-damaged-rooms"
        );
    }
    let kept = checked.finish().context(NOT_RESTORED)?;

    let whole_path = path::absolute(database).unwrap_or_else(|_| database.to_owned());
    report(&format!("Restored {rooms} to {}", whole_path.display()));
    if let Some(damaged) = damaged {
        report(&format!("These are damaged, and will not open: {damaged}"));
    }
    match kept {
        Some(kept) => report(&format!("The old database is kept as {}", kept.display())),
        None => report(NOTHING_REPLACED),
    }
    Ok(())
}

fn open(file: &Path) -> Result<Backup> {
    if file == Path::new("-") {
        ensure!(
            !io::stdin().is_terminal(),
            "\"-\" reads the backup from standard input: add < FILE, and in Docker Compose -T"
        );
        return Ok(Backup::from_stream(io::stdin()));
    }
    let name = file.display();
    ensure!(!file.is_dir(), "{name} is a folder, not a backup");
    Backup::from_file(file).with_context(|| format!("cannot read {name}"))
}

/// `None` if there are none.
fn list_of_damaged(codes: &[String]) -> Option<String> {
    let named = codes.iter().take(NAMED).map(|code| shown_code(code));
    let list = named.collect::<Vec<_>>().join(", ");
    match codes.len() {
        0 => None,
        1..=NAMED => Some(list),
        count => Some(format!("{list} and {} more", count - NAMED)),
    }
}
