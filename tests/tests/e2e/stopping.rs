//! A server that is told to stop, or whose disk fills, loses nothing.

use battleship_protocol::Rules;
use battleship_tests::ServerProcess;

use crate::begin;

#[tokio::test]
async fn sigterm_closes_every_connection_and_the_database_within_five_seconds() {
    let mut server = ServerProcess::start(&[]).await;
    // Neither a peer that never reads nor one that never finishes its handshake may hold it up.
    let mut game = begin(&server, Rules::default()).await;
    let _mute = tokio::net::TcpStream::connect(server.address)
        .await
        .unwrap();
    game.shot().await;
    let began = std::time::Instant::now();
    assert!(server.terminate().await.success());
    assert!(began.elapsed().as_secs() < 5);
    let last = futures_util::StreamExt::collect::<Vec<_>>(&mut game.peers[0].socket)
        .await
        .into_iter()
        .flatten()
        .last();
    assert!(last.is_some_and(|frame| frame.is_close()));
    assert!(
        !server.database().with_extension("db-wal").exists(),
        "the one file is the whole database"
    );
}

#[cfg(target_os = "linux")]
#[tokio::test(flavor = "multi_thread")]
async fn a_full_disk_refuses_moves_and_play_goes_on_when_it_clears() {
    use battleship_protocol::ErrorCode;
    use battleship_tests::{Account, eventually, get};

    let server = ServerProcess::start(&["--heartbeat=200ms"]).await;
    let mut game = begin(&server, Rules::default()).await;
    let account = Account::new("Cy");
    let mut client = account.piped(&[
        "create",
        "--server",
        &server.address.to_string(),
        "--computer=easy",
        "--size=8",
    ]);
    client.ask("random", "Your turn.").await;
    let stored = game.shot().await.seq;
    let allow_files_up_to = |bytes| {
        rlimit::prlimit(
            server.pid() as i32,
            rlimit::Resource::FSIZE,
            Some((bytes, rlimit::INFINITY)),
            None,
        )
        .unwrap()
    };

    allow_files_up_to(1);
    let code = game.code;
    let [shooter, _] = game.by_turn();
    assert_eq!(shooter.fire("B1").await, Err(ErrorCode::Unavailable));
    assert_eq!(
        shooter.join(code).await.unwrap().seq,
        stored,
        "memory did not run ahead"
    );
    assert_eq!(
        server.peer("Di").await.create(Rules::default(), None).await,
        Err(ErrorCode::Unavailable)
    );
    assert!(get(server.address, "/healthz", "").await.contains(" 503 "));
    client.ask("a1", "cannot save").await;
    server.logged("the disk is full").await;

    allow_files_up_to(rlimit::INFINITY);
    client.until("A1: ").await;
    assert_eq!(game.shot().await.seq, stored + 1);
    eventually("health", async || {
        get(server.address, "/healthz", "")
            .await
            .contains(" 200 ")
            .then_some(())
    })
    .await;
    game.finish().await;
}
