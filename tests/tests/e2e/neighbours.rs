//! What one room or address does stays its own affair. How long others wait is in the benchmark.

use std::time::{Duration, Instant};

use battleship_protocol::{Action, Code, ErrorCode, Event, Rules, ServerMessage};
use battleship_tests::{Match, Peer, ServerProcess, eventually};
use rusqlite::Connection;

use crate::{begin, tiny};

async fn peer_at(server: &ServerProcess, address: &str) -> Peer {
    Peer::try_connect(server.address, "Ada", Some(address))
        .await
        .unwrap()
}

async fn until_no_room_is_loaded(server: &mut ServerProcess) {
    let mut is_empty = async || server.metric("battleship_rooms_in_memory").await == Some(0.0);
    eventually("no room in memory", async || is_empty().await.then_some(())).await;
}

async fn until_checkpoint_at(file: &Connection, seq: i64) {
    let sql = "SELECT count(*) FROM checkpoints WHERE seq = ?1 AND body LIKE '{%'";
    let is_there = || file.query_row(sql, [seq], |row| row.get(0)).unwrap();
    eventually("a checkpoint", async || bool::then_some(is_there(), ())).await;
}

#[tokio::test]
async fn a_room_loads_from_its_checkpoint_and_does_without_a_damaged_one() {
    let mut server = ServerProcess::start(&["--no-rate-limits"]).await;
    let mut game = begin(&server, Rules::default()).await;
    game.shot().await;
    for line in 0..520 {
        game.peers[0].say(&format!("line {line}")).await.unwrap();
    }
    let last_shot = game.shot().await;
    let before = game.peers[0].join(game.code).await.unwrap();
    let file = Connection::open(server.database()).unwrap();
    until_checkpoint_at(&file, 512).await;
    let mut comes_back_whole = async || {
        server.restart().await;
        let mut ada = server.peer("Ada").await.being(&game.peers[0]);
        let after = ada.join(game.code).await.unwrap();
        assert_eq!((after.seq, &after.event), (last_shot.seq, &before.event));
        assert_eq!(after.view.me(), before.view.me());
    };

    file.execute("UPDATE checkpoints SET body = 'junk'", [])
        .unwrap();
    comes_back_whole().await;
    until_checkpoint_at(&file, 526).await;

    // What lies before a checkpoint is never read.
    file.execute("UPDATE events SET body = 'junk'", []).unwrap();
    comes_back_whole().await;
}

#[tokio::test]
async fn the_limit_on_chat_outlasts_the_rooms_time_in_memory() {
    let flags = [
        "--chat-per-minute=1",
        "--sweep-every=10ms",
        "--metrics-listen=127.0.0.1:0",
    ];
    let mut server = ServerProcess::start(&flags).await;
    let Match { code, mut peers } = begin(&server, tiny()).await;
    let mut again = server.peer("Ada").await.being(&peers[0]);
    peers[0].say("one").await.unwrap();
    drop(peers);
    until_no_room_is_loaded(&mut server).await;
    again.join(code).await.unwrap();
    assert_eq!(again.say("two").await, Err(ErrorCode::RateLimited));
}

#[tokio::test]
async fn nothing_comes_from_a_room_once_another_has_been_entered() {
    let server = ServerProcess::start(&["--no-rate-limits"]).await;
    let mut busy = server.peer("Busy").await;
    let busy_room = busy.create(tiny(), None).await.unwrap();
    let quiet_room = server
        .peer("Quiet")
        .await
        .create(tiny(), None)
        .await
        .unwrap();
    let keep_busy = async {
        loop {
            busy.place().await.unwrap();
        }
    };
    let switch = async {
        let mut spectator = server.peer("Cy").await;
        for _ in 0..200 {
            spectator.watch(busy_room).await.unwrap();
            spectator.watch(quiet_room).await.unwrap();
            assert_eq!(rooms_heard_before_a_pong(&mut spectator).await, []);
        }
    };
    tokio::select! {
        () = switch => {}
        () = keep_busy => {}
    }
}

/// The rooms that tell of a fleet, which only the busy one does.
async fn rooms_heard_before_a_pong(peer: &mut Peer) -> Vec<Code> {
    peer.send(r#"{"type":"ping"}"#).await;
    let mut rooms = Vec::new();
    while let ServerMessage::Update(update) = peer.next().await.unwrap() {
        if matches!(update.event, Event::Placed { .. }) {
            rooms.push(update.view.code);
        }
    }
    rooms
}

#[tokio::test]
async fn past_its_storage_an_address_finishes_its_games_and_begins_none() {
    let flags = ["--stored-bytes-per-day=2000", "--trusted-proxy=127.0.0.1"];
    let server = ServerProcess::start(&flags).await;
    let peers = [
        peer_at(&server, "192.0.2.1").await,
        peer_at(&server, "192.0.2.2").await,
    ];
    let mut game = Match::begin(peers, tiny()).await;
    let long_line = "x".repeat(200);
    let mut lines = 0;
    while game.peers[0].say(&long_line).await.is_ok() {
        lines += 1;
    }
    assert!((4..8).contains(&lines), "{lines}");

    game.finish().await;
    let [spent, other] = &mut game.peers;
    assert_eq!(
        spent.act(Action::Rematch).await,
        Err(ErrorCode::RateLimited)
    );
    other.say("I still can").await.unwrap();
    spent.event(|event| matches!(event, Event::Chat(_))).await;
    for (address, refusal) in [
        ("192.0.2.1", Some(ErrorCode::RateLimited)),
        ("192.0.2.2", None),
    ] {
        let created = peer_at(&server, address).await.create(tiny(), None).await;
        assert_eq!(created.err(), refusal);
    }
}

#[tokio::test]
async fn an_address_that_asks_for_too_much_waits_and_is_answered_all_the_same() {
    let flags = ["--work-per-second=100", "--trusted-proxy=127.0.0.1"];
    let server = ServerProcess::start(&flags).await;
    let mut eager = peer_at(&server, "192.0.2.1").await;
    let code = eager.create(tiny(), None).await.unwrap();
    let began = Instant::now();
    for _ in 0..10 {
        eager.status(code, None).await.unwrap();
    }
    // Each costs 9, the last is paid for afterwards, and a burst is 10.
    assert!(began.elapsed() >= Duration::from_millis(9 * 90 - 100));
}
