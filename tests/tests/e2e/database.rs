//! Released databases, and the SQLite file's refusals and backups.

use std::{fs, path::Path};

use battleship_protocol::{Action, EndedBy, Event, Phase, Rules, Token};
use battleship_tests::{Account, Peer, Postgres, ServerProcess, run};
use tempfile::tempdir;

use crate::{begin, fixture};

/// What a server says when it refuses a database, which it must leave as it was.
fn refusal(database: &Path) -> String {
    let before = fs::read(database).ok();
    let output = ServerProcess::command(&["--database".as_ref(), database.as_os_str()])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(fs::read(database).ok() == before, "the file was changed");
    String::from_utf8(output.stderr).unwrap()
}

/// In both `games-v1` fixtures, the creators' tokens are made of bytes 1 and the joiners' of bytes 2.
async fn released_player(server: &ServerProcess, byte: u8, code: &str) -> Peer {
    let mut peer = server.peer("Back").await;
    peer.token = Token::from_random([byte; 16]);
    peer.join(code.parse().unwrap()).await.unwrap();
    peer
}

#[tokio::test]
async fn a_released_database_opens_whole() {
    let folder = tempdir().unwrap();
    fs::copy(fixture("games-v1.db"), folder.path().join("battleship.db")).unwrap();
    let server = ServerProcess::start_in(folder, &[]).await;

    let waiting = released_player(&server, 1, "WATNG2").await;
    assert_eq!(
        (waiting.view().phase, waiting.view().players[0].placed),
        (Phase::Waiting, true)
    );
    for (code, ending) in [
        ("SANK22", EndedBy::Sunk),
        ("ABSENT", EndedBy::Absent),
        ("TARDY2", EndedBy::Clock),
    ] {
        assert_eq!(
            released_player(&server, 2, code).await.view().ended_by,
            Some(ending)
        );
    }
    assert!(
        released_player(&server, 1, "R2BT22")
            .await
            .play_on()
            .await
            .winner
            .is_some()
    );

    finish_the_second_game(&server, "SECND2").await;
}

/// Each fixture has a rematch three shots old, in a room with chat.
async fn finish_the_second_game(server: &ServerProcess, code: &str) {
    let mut ada = released_player(server, 1, code).await;
    let mut bob = released_player(server, 2, code).await;
    let Some(Event::Attached(attached)) = bob.last.clone().map(|update| update.event) else {
        panic!()
    };
    assert_eq!(
        (attached.shots.len(), attached.chat[0].text.as_str()),
        (3, "Ahoy, Zoë")
    );
    assert_eq!(
        (
            bob.view().game,
            bob.view().players[1].wins,
            bob.view().players[1].nick.as_str()
        ),
        (2, 1, "Zoë")
    );
    tokio::join!(ada.play_on(), bob.play_on());
    assert!(ada.act(Action::Rematch).await.is_ok());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_released_postgres_database_opens_whole() {
    let postgres = Postgres::start();
    postgres.sql(&fs::read_to_string(fixture("games-v1.sql")).unwrap());
    let server = ServerProcess::start(&["--database", &postgres.url()]).await;
    assert_eq!(postgres.sql("SELECT max(version) FROM format"), "6");

    let waiting = released_player(&server, 1, "JJS2GJ").await;
    assert_eq!(waiting.view().phase, Phase::Waiting);
    assert!(waiting.view().players[0].placed);
    let mut placing = released_player(&server, 2, "B4VGX2").await;
    assert!(placing.view().placing_left_ms > Some(86_000_000));
    assert_eq!(placing.place().await.unwrap().view.phase, Phase::Battle);
    for (code, ending) in [("EE4G25", EndedBy::Sunk), ("H2RBBE", EndedBy::Absent)] {
        let ended = released_player(&server, 2, code).await;
        assert_eq!(ended.view().ended_by, Some(ending));
    }
    let mut solo = released_player(&server, 1, "2FSH5S").await;
    assert!(solo.play_on().await.winner.is_some());
    finish_the_second_game(&server, "BQFCK5").await;
}

#[tokio::test]
async fn released_seats_and_records_open() {
    let account = Account::new("Ada");
    let seats = account.home().join("seats");
    fs::create_dir(&seats).unwrap();
    for kind in ["solo", "hosted", "server"] {
        fs::copy(
            fixture(&format!("seat-{kind}-v1.json")),
            seats.join(format!("{kind}.json")),
        )
        .unwrap();
        fs::copy(fixture("games-v1.db"), seats.join(format!("{kind}.db"))).unwrap();
    }
    let menu = account.piped(&[]).finish().await;
    for row in [
        "Resume your game against the computer",
        "Resume WATNG2: Ada is waiting",
        "Resume SECND2: Ada against Zoë",
    ] {
        assert!(menu.contains(row), "{menu}");
    }
    account
        .piped(&["resume", "R2BT22"])
        .until("Back in your game against Captain Tempest.")
        .await;
    account.piped(&["resume", "WATNG2"]).until("/WATNG2").await;
    account
        .piped(&["replay", fixture("record-v1.json").to_str().unwrap()])
        .ask("i", "Ada: accuracy")
        .await;
}

#[tokio::test]
async fn a_database_that_cannot_be_used_is_refused_and_left_untouched() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games.db");
    let good = fs::read(fixture("games-v1.db")).unwrap();
    let with_sql = |sql| {
        fs::write(&path, &good).unwrap();
        rusqlite::Connection::open(&path)
            .unwrap()
            .execute_batch(sql)
            .unwrap();
        refusal(&path)
    };
    assert!(with_sql("PRAGMA user_version = 99").contains("format 99 is newer"));
    assert!(with_sql("PRAGMA application_id = 1").contains("another program"));

    let mut scribbled = good.clone();
    scribbled[good.len() - 4096..].fill(0xAA);
    for damaged in [
        &b"These are my holiday notes, not a database."[..],
        &good[..good.len() / 2],
        &scribbled,
    ] {
        fs::write(&path, damaged).unwrap();
        assert!(refusal(&path).contains("damaged"));
    }
    assert!(refusal(&folder.path().join("missing/games.db")).contains("folder is missing"));

    let first = ServerProcess::start(&["--heartbeat=1h"]).await;
    assert!(refusal(&first.database()).contains("another server is using it"));
    begin(&first, Rules::default()).await.shot().await;
}

#[tokio::test]
async fn a_backup_of_a_live_server_restores_its_games() {
    let server = ServerProcess::start(&[]).await;
    let folder = tempdir().unwrap();
    let mut game = begin(&server, Rules::default()).await;
    let seq = game.shot().await.seq;
    let mut backup = ServerProcess::command(&["backup"]);
    backup
        .arg(folder.path().join("battleship.db"))
        .arg("--database")
        .arg(server.database());
    run(&mut backup);
    assert!(
        String::from_utf8(backup.output().unwrap().stderr)
            .unwrap()
            .contains("already exists")
    );
    game.finish().await;

    let restored = ServerProcess::start_in(folder, &[]).await;
    for peer in &mut game.peers {
        *peer = restored.peer("Again").await.being(peer);
        assert_eq!(peer.join(game.code).await.unwrap().seq, seq);
    }
    game.finish().await;
}
