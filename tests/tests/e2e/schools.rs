//! A school is one address. Its limits must keep out nobody who is in a game, and say why when they bite.

use battleship_protocol::{Code, ErrorCode, Format, Limit, Order, ServerMessage};
use battleship_tests::{Account, Follower, PageDouble, Peer, ServerProcess, page_build};
use futures_util::future::join_all;
use serde_json::json;

use crate::{begin, tiny};

async fn limit_that_closes(peer: &mut Peer) -> Option<Limit> {
    let Some(ServerMessage::Error(refusal)) = peer.next().await else {
        panic!("{} was not told why", peer.nick);
    };
    assert_eq!(peer.next().await, None);
    refusal.limit
}

#[tokio::test]
async fn three_hundred_pupils_all_get_into_a_battle() {
    rlimit::increase_nofile_limit(1024).unwrap();
    let server = ServerProcess::start(&[]).await;
    let games = join_all((0..150).map(|_| begin(&server, tiny()))).await;
    assert!(games.iter().all(|game| game.peers[0].view().turn.is_some()));
}

#[tokio::test]
async fn idle_connections_make_way_and_a_seats_token_always_gets_in() {
    for (flag, limit, code) in [
        (
            "--connections-per-address",
            Limit::ConnectionsPerAddress,
            ErrorCode::RateLimited,
        ),
        (
            "--max-connections",
            Limit::MaxConnections,
            ErrorCode::ServerFull,
        ),
    ] {
        let server = ServerProcess::start(&[&format!("{flag}=3")]).await;
        let mut game = begin(&server, tiny()).await;
        let mut idle = server.peer("Idle").await;
        let mut newcomer = server.peer("Newcomer").await;
        let open_room = newcomer.create(tiny(), None).await.unwrap();
        assert_eq!(limit_that_closes(&mut idle).await, Some(limit));
        server.logged(flag).await;

        // Now every place is taken by somebody who plays.
        assert_eq!(
            server.peer("Stranger").await.join(open_room).await,
            Err(code)
        );
        let mut crowd = Vec::new();
        for _ in 0..100 {
            crowd.push(server.peer("Idle").await);
        }
        game.peers[0] = server.peer("Ada").await.being(&game.peers[0]);
        game.peers[0].join(game.code).await.unwrap();
        game.finish().await;
        assert_eq!(
            limit_that_closes(crowd.last_mut().unwrap()).await,
            Some(limit)
        );
        assert_eq!(
            server.log.text().matches(flag).count(),
            1,
            "it is logged once a minute"
        );
    }
}

#[tokio::test]
async fn a_pupil_who_guesses_codes_locks_nobody_out_of_the_classs_tournament() {
    let server = ServerProcess::start(&["--wrong-codes-per-hour=2"]).await;
    let elsewhere = server.peer("Cy").await.create(tiny(), None).await.unwrap();
    let mut organiser = Follower::organise(server.peer("Teacher").await, Format::Arena, tiny())
        .await
        .unwrap();
    let code = organiser.code();
    let mut ada = Follower::join(server.peer("Ada").await, code)
        .await
        .unwrap();
    for guess in 0..3 {
        server
            .peer("Guesser")
            .await
            .join(Code::from_random(guess))
            .await
            .unwrap_err();
    }
    server.logged("--wrong-codes-per-hour").await;

    let _bob = Follower::join(server.peer("Bob").await, code)
        .await
        .unwrap();
    let mut late = Follower::join(server.peer("Late").await, code)
        .await
        .unwrap();
    organiser.order(Order::StartTournament).await.unwrap();
    let room = ada.due().await;
    ada.peer.join(room).await.unwrap();
    late.peer.watch(room).await.unwrap();
    // A terminal watches on a connection of its own.
    server.peer("Late").await.watch(room).await.unwrap();

    let true_cause = "Someone on your network has tried too many wrong codes";
    let invitation = format!("{}/{elsewhere}", server.address);
    assert!(
        Account::new("Di")
            .error(&["join", &invitation])
            .await
            .contains(true_cause)
    );
    let mut page = PageDouble::open(server.address, &page_build(server.address).await, None).await;
    page.send(json!({"type": "look", "tag": 1, "text": elsewhere}))
        .await;
    page.until(true_cause).await;
}
