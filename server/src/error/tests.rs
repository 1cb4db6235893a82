use std::{ffi::OsStr, fs, io, path::Path};

use rusqlite::Connection;

use super::*;
use crate::{Config, Server};

async fn open(database: &Path) -> Result<Server, Error> {
    let flags = [OsStr::new("--database"), database.as_os_str()];
    Server::open(Config::from_flags(flags)?).await
}

async fn kind_of_failure(database: &Path) -> ErrorKind {
    let outcome = open(database).await;
    outcome.err().expect("it must not open").kind()
}

fn run_sql(database: &Path, sql: &str) -> rusqlite::Result<()> {
    Connection::open(database)?.execute_batch(sql)
}

#[tokio::test]
async fn each_database_that_cannot_be_used_has_its_kind() {
    let folder = tempfile::tempdir().unwrap();

    let busy = folder.path().join("busy.db");
    let _server = open(&busy).await.unwrap();
    assert_eq!(kind_of_failure(&busy).await, ErrorKind::InUse);

    let damaged = folder.path().join("damaged.db");
    fs::write(&damaged, "not a database ".repeat(100)).unwrap();
    assert_eq!(kind_of_failure(&damaged).await, ErrorKind::Damaged);

    let newer = folder.path().join("newer.db");
    let from_the_future = "PRAGMA application_id = 0x42545350; PRAGMA user_version = 99";
    run_sql(&newer, from_the_future).unwrap();
    assert_eq!(kind_of_failure(&newer).await, ErrorKind::NewerFormat);

    let foreign = folder.path().join("foreign.db");
    run_sql(&foreign, "CREATE TABLE recipes (name)").unwrap();
    assert_eq!(kind_of_failure(&foreign).await, ErrorKind::ForeignFile);

    let homeless = folder.path().join("missing/games.db");
    assert_eq!(kind_of_failure(&homeless).await, ErrorKind::NotWritable);
}

/// No test can fill a disk, or be denied a file as root, so these start from the failure itself.
#[test]
fn a_full_disk_and_a_read_only_file_have_their_kinds() {
    let kind = |fault: anyhow::Error| Error(Unusable::explain(fault)).kind();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.db");

    let full = run_sql(&file, "PRAGMA max_page_count = 1; CREATE TABLE rooms (id)");
    assert_eq!(kind(full.unwrap_err().into()), ErrorKind::DiskFull);

    let no_room = anyhow::Error::from(io::Error::from(io::ErrorKind::StorageFull));
    assert_eq!(
        kind(no_room.context(Unusable::BadFolder)),
        ErrorKind::DiskFull
    );

    let read_only = run_sql(&file, "PRAGMA query_only = ON; CREATE TABLE rooms (id)");
    assert_eq!(kind(read_only.unwrap_err().into()), ErrorKind::NotWritable);
}

#[test]
fn any_other_failure_is_other() {
    let fault = Config::from_flags(["--no-such-flag"]).err().unwrap();
    assert_eq!(fault.kind(), ErrorKind::Other);
}
