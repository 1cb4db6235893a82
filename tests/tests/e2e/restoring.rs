//! Putting a backup in a database's place, and what its players are then told.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use battleship_protocol::{Code, Rules};
use battleship_tests::{
    Account, Match, PageDouble, Proxy, ServerProcess, eventually, page_build, run,
};
use rusqlite::Connection;
use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::{
    begin, fixture,
    rooms::{GONE, complaint},
};

const SETBACK: &str = "The server has lost the latest moves";

fn command(task: &str, file: &Path, database: &Path) -> Command {
    let mut command = ServerProcess::command(&[task]);
    command.arg(file).arg("--database").arg(database);
    command
}

fn restore(backup: &Path, database: &Path) -> Command {
    command("restore", backup, database)
}

fn back_up(server: &ServerProcess, folder: &TempDir) -> PathBuf {
    let backup = folder.path().join("backup.db");
    run(&mut command("backup", &backup, &server.database()));
    backup
}

fn beside(database: &Path, suffix: &str) -> PathBuf {
    format!("{}{suffix}", database.display()).into()
}

/// The file that a restore says it has kept.
fn kept(said: &str) -> PathBuf {
    let (_, name) = said.split_once("is kept as ").expect(said);
    name.trim_end().into()
}

/// The name and content of each file beside a database, but for its lock and its WAL's index.
fn files_around(database: &Path) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(database.parent().unwrap()).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        let content = fs::read(entry.path()).unwrap();
        if !content.is_empty() && !name.ends_with("-shm") {
            files.push((name, content));
        }
    }
    files.sort();
    files
}

/// How many changes the room has, as a server that starts now finds it.
async fn seq_after_restart(server: &mut ServerProcess, code: Code) -> u64 {
    server.restart().await;
    let seq = server.peer("Cy").await.watch(code).await.unwrap().seq;
    server.kill();
    seq
}

/// A server that was killed, with a game that is all in its WAL and one shot ahead of the backup.
async fn crashed(folder: &TempDir) -> (ServerProcess, Match, PathBuf) {
    let mut server = ServerProcess::start(&[]).await;
    let mut game = begin(&server, Rules::default()).await;
    let backup = back_up(&server, folder);
    assert_eq!(game.shot().await.seq, AHEAD);
    server.kill();
    (server, game, backup)
}

const BACKED_UP: u64 = 4;
const AHEAD: u64 = 5;

#[tokio::test]
async fn a_restore_keeps_what_it_replaces_and_can_be_undone() {
    let folder = tempdir().unwrap();
    let (mut server, game, backup) = crashed(&folder).await;
    let database = server.database();
    let mut from_input = restore("-".as_ref(), &database);
    let said = run(from_input.stdin(File::open(&backup).unwrap()));
    assert!(said.starts_with("Restored 1 room to "), "{said}");
    assert!(fs::read(&database).unwrap() == fs::read(&backup).unwrap());
    assert_eq!(files_around(&database).len(), 3, "it, the old one, its WAL");
    #[cfg(unix)]
    for file in [&database, &kept(&said), &beside(&kept(&said), "-wal")] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o600);
    }
    assert_eq!(seq_after_restart(&mut server, game.code).await, BACKED_UP);

    let undone = run(&mut restore(&kept(&said), &database));
    assert_ne!(kept(&undone), kept(&said));
    assert_eq!(seq_after_restart(&mut server, game.code).await, AHEAD);
}

#[tokio::test]
async fn a_damaged_or_newer_database_is_replaced_and_kept_byte_for_byte() {
    let scribble = |database: &Path| fs::write(database, [0xAA; 8192]).unwrap();
    let scribble_on_both = |database: &Path| {
        scribble(database);
        scribble(&beside(database, "-wal"));
    };
    let empty = |database: &Path| fs::write(database, "").unwrap();
    let upgrade = |database: &Path| {
        let file = Connection::open(database).unwrap();
        file.execute_batch("PRAGMA user_version = 99").unwrap();
    };
    let delete = |database: &Path| fs::remove_file(database).unwrap();
    let harms: [&dyn Fn(&Path); _] = [&scribble, &scribble_on_both, &empty, &upgrade, &delete];
    for harm in harms {
        let folder = tempdir().unwrap();
        let (mut server, game, backup) = crashed(&folder).await;
        let database = server.database();
        harm(&database);
        let with_wal = |file: &Path| ["", "-wal"].map(|end| fs::read(beside(file, end)).ok());
        let before = with_wal(&database);

        let said = run(&mut restore(&backup, &database));
        assert!(with_wal(&kept(&said)) == before);
        assert_eq!(seq_after_restart(&mut server, game.code).await, BACKED_UP);
    }
}

#[tokio::test]
async fn a_released_backup_restores_where_there_was_no_database() {
    let folder = tempdir().unwrap();
    let database = folder.path().join("battleship.db");
    let said = run(&mut restore(&fixture("games-v1.db"), &database));
    assert!(said.starts_with("Restored 6 rooms") && !said.contains("kept"));
    assert!(said.contains("There was no database there before."));
    let server = ServerProcess::start_in(folder, &[]).await;
    let mut spectator = server.peer("Cy").await;
    assert!(spectator.watch("SANK22".parse().unwrap()).await.is_ok());
}

#[tokio::test]
async fn a_backup_that_cannot_be_used_changes_nothing() {
    let folder = tempdir().unwrap();
    let (server, game, backup) = crashed(&folder).await;
    let database = server.database();
    let before = files_around(&database);
    let good = fs::read(&backup).unwrap();
    let refuses = |reason: &str| {
        let refusal = complaint(&mut restore(&backup, &database));
        assert!(refusal.contains(reason), "{refusal}");
        assert!(refusal.contains("nothing was restored"), "{refusal}");
        assert!(files_around(&database) == before, "{refusal}");
    };

    // Only a full check compares the index of codes with the rooms.
    let mut misindexed = good.clone();
    let code = game.code.as_str().as_bytes();
    let last = good.windows(6).rposition(|bytes| bytes == code).unwrap();
    misindexed[last] = if code[0] == b'2' { b'3' } else { b'2' };
    for (bytes, reason) in [
        (&b""[..], "it is empty"),
        (b"My holiday notes", "not a database"),
        (&good[..good.len() / 2], "cut short"),
        (&good[..good.len() - 1], "cut short"),
        (&misindexed, "damaged"),
    ] {
        fs::write(&backup, bytes).unwrap();
        refuses(reason);
    }
    for (sql, reason) in [
        ("PRAGMA application_id = 1", "another program"),
        ("PRAGMA user_version = 99", "format 99 is newer"),
        ("DROP TABLE discarded", "damaged"),
        ("DELETE FROM service", "damaged"),
        ("DELETE FROM events WHERE id = 2", game.code.as_str()),
        (
            "UPDATE events SET body = '{\"rematch\":{\"seat\":0}}' WHERE id = 3",
            game.code.as_str(),
        ),
    ] {
        fs::write(&backup, &good).unwrap();
        let file = Connection::open(&backup).unwrap();
        file.execute_batch(sql).unwrap();
        refuses(reason);
    }
    let said = run(restore(&backup, &database).arg("--accept-damaged-rooms"));
    assert!(said.contains(&format!("will not open: {}", game.code)));

    let missing = complaint(&mut restore(&folder.path().join("none.db"), &database));
    assert!(missing.contains("cannot read"), "{missing}");
}

#[tokio::test]
async fn a_database_that_is_in_use_or_not_ours_is_left_alone() {
    let backup = fixture("games-v1.db");
    let mut server = ServerProcess::start(&[]).await;
    let database = server.database();
    let mut game = begin(&server, Rules::default()).await;
    assert!(complaint(&mut restore(&backup, &database)).contains("a server is using"));
    game.shot().await;

    server.terminate().await;
    let other_program = Connection::open(&database).unwrap();
    let foreign = "PRAGMA application_id = 1";
    other_program.execute_batch("SELECT 1 FROM rooms").unwrap();
    assert!(complaint(&mut restore(&backup, &database)).contains("has it open"));
    other_program.execute_batch(foreign).unwrap();
    drop(other_program);
    let before = files_around(&database);
    assert!(complaint(&mut restore(&backup, &database)).contains("belongs to another program"));
    assert!(before.len() == 1 && files_around(&database) == before);

    let url = "postgres://me:s3cret@127.0.0.1:1/games";
    let advice = complaint(&mut restore(&backup, url.as_ref()));
    assert!(advice.contains("pg_restore") && !advice.contains("s3cret"));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[tokio::test]
async fn a_restore_killed_at_any_step_leaves_all_of_the_old_games_or_all_of_the_backups() {
    let folder = tempdir().unwrap();
    let killer = folder.path().join("killer.so");
    let source = battleship_tests::root().join("tests/tests/e2e/restoring.c");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o"]).arg(&killer);
    run(compiler.arg(source).arg("-ldl"));

    let (mut server, game, backup) = crashed(&folder).await;
    let database = server.database();
    let old_files = files_around(&database);
    let home = database.parent().unwrap();
    let mut found = Vec::new();
    for step in 1.. {
        for file in fs::read_dir(home).unwrap().flatten() {
            fs::remove_file(file.path()).unwrap();
        }
        for (name, content) in &old_files {
            fs::write(home.join(name), content).unwrap();
        }
        let mut doomed = restore(&backup, &database);
        doomed.env("LD_PRELOAD", &killer);
        let ending = doomed.env("DIE_AT", step.to_string()).output().unwrap();
        if ending.status.code().is_some() {
            assert!(ending.status.success(), "{ending:?}");
            break;
        }

        let seq = seq_after_restart(&mut server, game.code).await;
        let left = files_around(&database);
        let is_kept = |(_, old): &(_, Vec<u8>)| left.iter().any(|(_, content)| content == old);
        assert!(seq == AHEAD || old_files.iter().all(is_kept), "step {step}");
        found.push(seq);

        run(&mut restore(&backup, &database));
        let is_scratch = |name: &str| name.contains(".restoring") || name.contains(".keeping");
        let names = files_around(&database);
        assert!(!names.iter().any(|(name, _)| is_scratch(name)));
    }
    assert!(found.len() > 10, "{found:?}");
    found.dedup();
    assert_eq!(found, [AHEAD, BACKED_UP]);
}

#[tokio::test(flavor = "multi_thread")]
async fn every_player_whose_game_went_back_is_told_and_plays_on() {
    let folder = tempdir().unwrap();
    let mut server = ServerProcess::start(&[]).await;
    // It keeps the address when the server starts again.
    let proxy = Proxy::start(server.address).await;
    let accounts = ["Stays", "Quits", "Crashes", "Late"].map(Account::new);
    let sit_down = async |account: &Account| {
        let mut bob = server.peer("Bob").await;
        let code = bob.create(crate::tiny(), None).await.unwrap();
        bob.place().await.unwrap();
        let mut client = account.piped(&["join", &format!("{}/{code}", proxy.address)]);
        client.ask("random", "The battle begins!").await;
        if bob.until(|view| view.turn.is_some()).await.is_my_turn() {
            bob.fire("H8").await.unwrap();
            client.until("Bob fires at H8").await;
        }
        client
    };
    let mut stays = sit_down(&accounts[0]).await;
    let mut quits = sit_down(&accounts[1]).await;
    let mut crashes = sit_down(&accounts[2]).await;
    let mut watched = begin(&server, Rules::default()).await;
    let build = page_build(server.address).await;
    let watch = json!({"type": "watch", "code": watched.code});
    let mut page = PageDouble::open(server.address, &build, None).await;
    page.enter(watch.clone()).await;

    let backup = back_up(&server, &folder);
    let mut late = sit_down(&accounts[3]).await;
    for client in [&mut stays, &mut quits, &mut crashes] {
        client.ask("g8", "G8: ").await;
    }
    watched.shot().await;
    let bookmark = page.until(r#""shots_seen":1"#).await["bookmark"].take();
    quits.finish().await;
    let seat = accounts[2].files("seats").remove(0);
    let has_the_shot = async || fs::read_to_string(&seat).ok()?.find("G8");
    eventually("the seat is saved", has_the_shot).await;
    drop(crashes);

    server.terminate().await;
    run(&mut restore(&backup, &server.database()));
    server.restart().await;
    proxy.point_at(server.address);

    let [quits, crashes] = [1, 2].map(|player| accounts[player].piped(&["resume"]));
    for mut client in [stays, quits, crashes] {
        assert!(client.until(SETBACK).await.ends_with("Your turn."));
        client.ask("g8", "G8: ").await;
        client.finish().await;
    }
    let once_more = accounts[1].piped(&["resume"]).finish().await;
    assert!(!once_more.contains(SETBACK), "{once_more}");
    assert!(late.errors.end().await.contains(GONE));
    let seat = &watched.peers[0];
    let join = json!({"type": "join", "nick": "Ada", "token": seat.token, "code": watched.code});
    for mut knock in [
        json!({"way": watch, "bookmark": bookmark}),
        json!({"way": join, "stored": {"bookmark": bookmark}}),
    ] {
        let mut page = PageDouble::open(server.address, &build, None).await;
        knock["type"] = json!("enter");
        knock["address"] = json!("http://my-pc/");
        page.send(knock).await;
        page.until(SETBACK).await;
    }
}
