//! The commands with which an operator looks after a database.

mod copies;
mod listing;
mod restoring;
#[cfg(test)]
mod tests;

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use battleship_protocol::Code;

use self::listing::Listing;
pub use self::{
    copies::{backup, delete_copies, list_copies},
    listing::Layout,
    restoring::restore,
};
use crate::{
    Config,
    store::{Admin, ListedRoom, Subject},
};

pub fn rooms(config: &Config, layout: Layout) -> Result<()> {
    let mut listing = Listing::new(BufWriter::new(io::stdout().lock()), layout);
    let outcome = block_on(async {
        let store = Admin::open(config).await?;
        store.each_room(|room| Ok(listing.add(&room)?)).await?;
        Ok(listing.finish()?)
    });
    match outcome {
        // Whoever reads the list, such as `head`, has seen enough.
        Err(fault) if is_closed_pipe(&fault) => Ok(()),
        outcome => outcome,
    }
}

/// Only of the output. A link to the database that breaks is an error of another type.
fn is_closed_pipe(fault: &anyhow::Error) -> bool {
    let cause = fault.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub fn close(config: &Config, code: Code) -> Result<()> {
    let line = block_on(async {
        let store = Admin::open(config).await?;
        let games = games_of(&store, code).await?;
        // A tournament goes first, or it would begin its games again.
        let was_there = store.close_rooms(&[code]).await? > 0;
        ensure!(was_there, "no room has the code {code}");
        let Some(games) = games else {
            return Ok(format!("Closed room {code}."));
        };
        let rooms = count_of_rooms(store.close_rooms(&games).await? as u64);
        Ok(format!("Closed tournament {code}, and its {rooms}."))
    })?;
    report(&line);
    Ok(())
}

/// The rooms that a tournament still has. `None` if the code is no tournament's.
async fn games_of(store: &Admin, code: Code) -> Result<Option<Vec<Code>>> {
    let subject = |room: ListedRoom| Some(room.summary?.subject);
    let Some(Subject::Tournament(tournament)) = store.find(&[code]).await?.pop().and_then(subject)
    else {
        return Ok(None);
    };
    // The code of a room that has expired may be somebody else's by now.
    let if_its_own = |room: ListedRoom| match room.summary?.subject {
        Subject::Game(game) if game.tournament == Some(code) => room.code.parse().ok(),
        _ => None,
    };
    let rooms = store.find(&tournament.rooms).await?;
    Ok(Some(rooms.into_iter().filter_map(if_its_own).collect()))
}

/// Tells of something that is done, which an output that fails must not make look undone.
fn report(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().build()?.block_on(work)
}

/// Such as "1 room" or "2 rooms".
fn count_of_rooms(count: u64) -> String {
    match count {
        1 => "1 room".to_owned(),
        _ => format!("{count} rooms"),
    }
}
