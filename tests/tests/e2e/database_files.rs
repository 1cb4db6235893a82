//! What can happen to the SQLite files while a server has them, or between two of its runs.

use std::{
    fs,
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use battleship_protocol::{Action, ErrorCode, Rules};
use battleship_tests::{Match, Output, ServerProcess, eventually, run};
use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

use crate::{begin, fixture};

fn beside(database: &Path, suffix: &str) -> PathBuf {
    format!("{}{suffix}", database.display()).into()
}

/// Harms the files of a server in the middle of a game, which must then refuse moves and say why.
async fn harmed(harm: impl FnOnce(&Path), reason: &str) -> (ServerProcess, Match) {
    let server = ServerProcess::start(&["--heartbeat=100ms"]).await;
    harm_in_a_game(server, harm, reason).await
}

async fn harm_in_a_game(
    server: ServerProcess,
    harm: impl FnOnce(&Path),
    reason: &str,
) -> (ServerProcess, Match) {
    let mut game = begin(&server, Rules::default()).await;
    game.shot().await;
    server
        .frozen_during(async { harm(&server.database()) })
        .await;

    server.until_health_is(503).await;
    server.logged(reason).await;
    let [shooter, _] = game.by_turn();
    let shot = Action::Fire { at: shooter.aim() };
    assert_eq!(shooter.act(shot).await, Err(ErrorCode::Unavailable));
    (server, game)
}

async fn finish_after_restart(server: &mut ServerProcess, mut game: Match) {
    server.restart().await;
    for peer in &mut game.peers {
        let told = peer.last.as_ref().unwrap().seq;
        *peer = server.peer("Again").await.being(peer);
        assert_eq!(peer.join(game.code).await.unwrap().seq, told);
    }
    game.finish().await;
}

fn rescued(database: &Path) -> PathBuf {
    let files = fs::read_dir(database.parent().unwrap()).unwrap();
    let mut paths = files.map(|file| file.unwrap().path());
    let is_rescued = |path: &PathBuf| path.to_string_lossy().contains(".rescued-");
    paths.find(is_rescued).unwrap()
}

#[tokio::test]
async fn a_deleted_database_stops_the_moves_and_its_games_are_saved() {
    for suffixes in [&[""][..], &["", "-wal", "-shm"]] {
        let delete = |database: &Path| {
            for suffix in suffixes {
                fs::remove_file(beside(database, suffix)).unwrap();
            }
        };
        let (mut server, game) = harmed(delete, "it was deleted, moved or replaced").await;
        server.logged("saved the games to another file").await;
        server.kill();
        fs::rename(rescued(&server.database()), server.database()).unwrap();
        finish_after_restart(&mut server, game).await;
    }
}

#[tokio::test]
async fn play_goes_on_when_a_folder_or_a_file_that_was_renamed_is_back() {
    let folder = |database: &Path| database.parent().unwrap().to_owned();
    let moved: [fn(&Path) -> PathBuf; 3] = [folder, Path::to_owned, |it| beside(it, "-wal")];
    for path_of in moved {
        let away = |database: &Path| beside(&path_of(database), ".away");
        let rename = |database: &Path| fs::rename(path_of(database), away(database)).unwrap();
        let (mut server, mut game) = harmed(rename, "move it back").await;
        fs::rename(away(&server.database()), path_of(&server.database())).unwrap();
        server.until_health_is(200).await;
        game.shot().await;
        assert!(!server.log.text().contains("could not save"));
        finish_after_restart(&mut server, game).await;
    }
}

#[tokio::test]
async fn a_database_put_in_its_place_stops_the_moves_and_is_left_whole() {
    let replace = |database: &Path| {
        fs::copy(fixture("games-v1.db"), beside(database, ".new")).unwrap();
        fs::rename(beside(database, ".new"), database).unwrap();
    };
    let (mut server, _) = harmed(replace, "it was deleted, moved or replaced").await;
    server.logged("saved the games to another file").await;
    assert!(server.terminate().await.success());
    assert!(fs::read(server.database()).unwrap() == fs::read(fixture("games-v1.db")).unwrap());

    server.restart().await;
    let mut spectator = server.peer("Cy").await;
    assert!(spectator.watch("SANK22".parse().unwrap()).await.is_ok());
}

#[tokio::test]
async fn a_deleted_or_replaced_wal_stops_the_moves_and_loses_none() {
    for is_replaced in [false, true] {
        let harm = |database: &Path| {
            fs::remove_file(beside(database, "-wal")).unwrap();
            if is_replaced {
                fs::write(beside(database, "-wal"), "").unwrap();
            }
        };
        let (mut server, game) = harmed(harm, "its -wal file was deleted").await;
        server.logged("saved the games").await;
        finish_after_restart(&mut server, game).await;
    }
}

#[tokio::test]
async fn files_that_are_written_over_stop_the_moves() {
    let elsewhere = tempdir().unwrap();
    let backup = elsewhere.path().join("backup.db");
    let mut command = ServerProcess::command(&["backup"]);
    fs::copy(
        fixture("games-v1.db"),
        elsewhere.path().join("battleship.db"),
    )
    .unwrap();
    run(command.arg(&backup).current_dir(&elsewhere));

    let restore = |database: &Path| _ = fs::copy(&backup, database).unwrap();
    let (mut server, _) = harmed(restore, "restore a backup").await;
    server.terminate().await;
    assert!(fs::read(server.database()).unwrap() == fs::read(&backup).unwrap());
}

/// Plays a little, stops the server, and gives the bytes of the database that it leaves.
async fn played_and_stopped(server: &mut ServerProcess) -> Vec<u8> {
    begin(server, Rules::default()).await.shot().await;
    server.terminate().await;
    fs::read(server.database()).unwrap()
}

#[tokio::test]
async fn a_plain_copy_of_the_same_size_written_over_the_database_stops_the_moves() {
    let flags = ["--heartbeat=100ms"];
    let mut other = ServerProcess::start(&flags).await;
    let another_servers = played_and_stopped(&mut other).await;
    let mut server = ServerProcess::start(&flags).await;
    let earlier = played_and_stopped(&mut server).await;
    server.restart().await;
    let later = played_and_stopped(&mut server).await;

    let cases = [
        (&later, &earlier),
        (&earlier, &later),
        (&later, &another_servers),
    ];
    for (original, copy) in cases {
        assert_eq!(original.len(), copy.len());
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("battleship.db"), original).unwrap();
        let server = ServerProcess::start_in(folder, &flags).await;
        let overwrite = |database: &Path| fs::write(database, copy).unwrap();
        let (mut server, _) = harm_in_a_game(server, overwrite, "was overwritten").await;
        server.terminate().await;
        assert!(fs::read(server.database()).unwrap() == *copy);
    }
}

#[tokio::test]
async fn an_emptied_wal_stops_the_moves() {
    // With no beat until then, since one that is under way could hide it.
    let mut server = ServerProcess::start(&["--heartbeat=1h"]).await;
    begin(&server, Rules::default()).await.shot().await;
    fs::write(beside(&server.database(), "-wal"), "").unwrap();
    server.terminate().await;
    server.logged("restore a backup").await;
}

#[tokio::test]
async fn another_programs_checkpoint_is_no_harm() {
    let server = ServerProcess::start(&["--heartbeat=50ms"]).await;
    let mut game = begin(&server, Rules::default()).await;
    let file = Connection::open(server.database()).unwrap();
    let clock = || {
        file.query_row("SELECT clock_ms FROM service", [], |row| {
            row.get::<_, i64>(0)
        })
    };
    for _ in 0..3 {
        file.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
            .unwrap();
        let before = clock();
        eventually("a heartbeat", async || (clock() != before).then_some(())).await;
        game.shot().await;
    }
}

/// A folder as a kill leaves it, half way through a write to a database that has no WAL yet.
fn with_hot_journal(application_id: u32) -> TempDir {
    let [source, killed] = [(); 2].map(|()| tempdir().unwrap());
    let database = source.path().join("battleship.db");
    fs::copy(fixture("games-v1.db"), &database).unwrap();
    let file = Connection::open(&database).unwrap();
    file.execute_batch("PRAGMA journal_mode = DELETE").unwrap();
    file.pragma_update(None, "application_id", application_id)
        .unwrap();
    file.execute_batch("BEGIN; DELETE FROM events").unwrap();
    file.cache_flush().unwrap();
    for name in ["battleship.db", "battleship.db-journal"] {
        fs::copy(source.path().join(name), killed.path().join(name)).unwrap();
    }
    killed
}

#[tokio::test]
async fn a_kill_in_the_first_start_after_a_restore_does_not_stop_the_next() {
    let server = ServerProcess::start_in(with_hot_journal(0x4254_5350), &[]).await;
    let mut spectator = server.peer("Cy").await;
    assert!(spectator.watch("SANK22".parse().unwrap()).await.is_ok());

    let foreign = with_hot_journal(1);
    let refusal = ServerProcess::command(&["--heartbeat=1h"])
        .current_dir(&foreign)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("another program"));
    assert!(foreign.path().join("battleship.db-journal").exists());
}

/// A stopped server whose file is too large to be checked before the start, with a game at its end.
async fn with_large_file() -> (ServerProcess, Match) {
    let mut server = ServerProcess::start(&["--heartbeat=100ms"]).await;
    server.terminate().await;
    let ballast = "WITH RECURSIVE counted(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM counted WHERE id < 40000)
        INSERT INTO events SELECT id, 0, 0, hex(zeroblob(250)) FROM counted;
        WITH RECURSIVE counted(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM counted WHERE id < 2000)
        INSERT INTO checkpoints SELECT id + 1000, 0, hex(zeroblob(250)) FROM counted";
    Connection::open(server.database())
        .unwrap()
        .execute_batch(ballast)
        .unwrap();
    server.restart().await;
    let mut game = begin(&server, Rules::default()).await;
    game.shot().await;
    server.logged("the database is sound").await;
    server.terminate().await;
    assert!(!beside(&server.database(), "-wal").exists());
    (server, game)
}

#[tokio::test]
async fn a_large_file_is_checked_while_games_go_on() {
    let (mut server, game) = with_large_file().await;
    finish_after_restart(&mut server, game).await;
    server.logged("the database is sound").await;
    let log = server.log.text();
    assert!(log.find("listening") < log.find("checking the database"));
}

#[tokio::test]
async fn damage_deep_in_a_large_file_is_reported_and_left_untouched() {
    const PAGE: u64 = 4096;
    // Among the events, and among the checkpoints after them.
    for percent in [60, 97] {
        let (mut server, _) = with_large_file().await;
        let file = fs::File::options()
            .write(true)
            .open(server.database())
            .unwrap();
        let page = file.metadata().unwrap().len() / PAGE * percent / 100;
        file.write_all_at(&[0xAA; PAGE as usize], page * PAGE)
            .unwrap();
        let damaged = fs::read(server.database()).unwrap();

        server.restart().await;
        server.logged("it is damaged").await;
        server.until_health_is(503).await;
        let created = server.peer("Cy").await.create(Rules::default(), None).await;
        assert_eq!(created, Err(ErrorCode::Unavailable));
        assert!(server.terminate().await.success());
        assert!(
            fs::read(server.database()).unwrap() == damaged,
            "the file was changed"
        );
    }
}

#[tokio::test]
async fn sigterm_ends_a_start_that_is_waiting_for_the_disk() {
    let folder = tempdir().unwrap();
    // Opening a pipe that nobody reads waits for ever.
    run(Command::new("mkfifo").arg(folder.path().join("battleship.db.lock")));
    let mut command = ServerProcess::command(&["--metrics-listen=127.0.0.1:0"]);
    let mut server = command
        .current_dir(&folder)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = Output::follow(server.stderr.take().unwrap());
    log.find(|log| log.ends_with(b"\n").then_some(())).await;

    run(Command::new("kill").arg(server.id().to_string()));
    let stopped = log
        .find(|log| log.ends_with(b"stopped\n").then_some(()))
        .await;
    if stopped.is_none() {
        server.kill().unwrap();
    }
    assert!(server.wait().unwrap().success(), "{}", log.text());
}
