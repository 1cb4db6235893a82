//! The commands with which an operator looks after a database.

mod listing;
mod restoring;
#[cfg(test)]
mod tests;

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use battleship_protocol::Code;

use self::listing::Listing;
pub use self::{listing::Layout, restoring::restore};
use crate::{Config, store::Admin};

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
    let was_there = block_on(async { Admin::open(config).await?.close_room(code).await })?;
    ensure!(was_there, "no room has the code {code}");
    report(&format!("Closed room {code}."));
    Ok(())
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
