//! The server with many games behind it.

use std::{
    fs,
    time::{Duration, Instant},
};

use battleship_protocol::Code;
use battleship_tests::{ServerProcess, resident_kib};
use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use crate::{
    load::{ScriptedGame, begin_games},
    report::Samples,
    server::start,
};

fn database_mb(server: &ServerProcess) -> f64 {
    let size = |extension| {
        fs::metadata(server.database().with_extension(extension)).map_or(0, |file| file.len())
    };
    (size("db") + size("db-wal")) as f64 / 1e6
}

pub async fn restart() {
    for thousands in [50, 500] {
        restart_with(thousands).await;
    }
}

async fn restart_with(thousands: i64) {
    println!("Restart after kill -9, with 5,000 live games and {thousands},000 finished ones");
    let mut server = start(&["--silence-timeout=1h"]).await;
    stream::iter(begin_games(&[server.address], 500).await)
        .for_each_concurrent(None, async |mut game| while game.shot().await {})
        .await;
    server.terminate().await;
    copy_every_room(&server, 2 * thousands);
    server.restart().await;
    let mut live = begin_games(&[server.address], 5000).await;
    for _ in 0..20 {
        futures_util::future::join_all(live.iter_mut().map(|game| game.shot())).await;
    }
    let players: Vec<_> = live.into_iter().step_by(1000).collect();

    let mut seconds = Samples::default();
    let mut began = Instant::now();
    for game in players {
        server.kill();
        began = Instant::now();
        server.restart().await;
        server
            .peer("Ada")
            .await
            .being(&game.peers[0])
            .join(game.code.unwrap())
            .await
            .unwrap();
        seconds.push(began.elapsed().as_secs_f64());
    }
    seconds.report(
        &format!(
            "until a player is back, {:.0} MB stored",
            database_mb(&server)
        ),
        "s",
    );
    while !server.log.text().contains("the database is sound") {
        assert!(
            !server.log.text().contains("ERROR"),
            "{}",
            server.log.text()
        );
        sleep(Duration::from_millis(50)).await;
    }
    let mut checked = Samples::default();
    checked.push(began.elapsed().as_secs_f64());
    checked.report("until the whole file is checked", "s");
}

/// Multiplies the rooms under new codes, since playing them all would take minutes.
fn copy_every_room(server: &ServerProcess, times: i64) {
    let mut file = rusqlite::Connection::open(server.database()).unwrap();
    // Nothing here needs to outlast a crash, and a log would double the writing.
    file.execute_batch("PRAGMA journal_mode = OFF").unwrap();
    let copying = file.transaction().unwrap();
    let last = |table| {
        copying
            .query_row(&format!("SELECT max(id) FROM {table}"), [], |row| {
                row.get::<_, i64>(0)
            })
            .unwrap()
    };
    let rooms = last("rooms");
    let events = last("events");
    for copy in 1..times {
        let sql = "INSERT INTO events (id, prev, at_ms, body)
            SELECT id + ?1, iif(prev = 0, 0, prev + ?1), at_ms, body FROM events WHERE id <= ?2";
        copying.execute(sql, [copy * events, events]).unwrap();
        for room in 1..=rooms {
            let sql = "INSERT OR IGNORE INTO rooms (code, seq, head, phase, active_ms)
                SELECT ?1, seq, head + ?2, phase, active_ms FROM rooms WHERE id = ?3";
            copying
                .prepare_cached(sql)
                .unwrap()
                .execute((
                    Code::from_random((copy * rooms + room) as u64).as_str(),
                    copy * events,
                    room,
                ))
                .unwrap();
        }
    }
    copying.commit().unwrap();
    file.execute_batch("PRAGMA journal_mode = WAL").unwrap();
}

pub async fn level() {
    println!("100,000 short games, which expire 5 s after they end");
    let server = start(&["--expire-finished=5s", "--sweep-every=1s"]).await;
    let visit = async |seed| {
        let mut game = ScriptedGame::connect(&[server.address], seed)
            .await
            .with_misses(2);
        for _ in 0..10 {
            game.begin().await;
            while game.shot().await {}
        }
    };
    for tens_of_thousands in 1..=10 {
        stream::iter(0..1000).for_each_concurrent(200, visit).await;
        let memory = resident_kib(server.pid()) as f64 / 1024.0;
        println!(
            "  after {:>3},000 games: {memory:.1} MiB of memory, {:.1} MB of database",
            tens_of_thousands * 10,
            database_mb(&server)
        );
    }
}
