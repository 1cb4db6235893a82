//! Past each limit comes a quick, clear refusal, and real play never meets one.

use battleship_protocol::{Code, ErrorCode, Rules, Token};
use battleship_tests::{Peer, ServerProcess, eventually};
use futures_util::future::join_all;

use crate::{begin, tiny};

async fn assert_closed_with(peer: &mut Peer, code: ErrorCode) {
    assert_eq!(peer.error().await, Some(code));
    assert_eq!(peer.next().await, None);
}

#[tokio::test]
async fn a_classroom_of_forty_behind_one_address_plays_normally() {
    let server = ServerProcess::start(&[]).await;
    let pair = async |_| {
        for typo in 0..6 {
            assert_eq!(
                server
                    .peer("Pupil")
                    .await
                    .join(Code::from_random(typo))
                    .await,
                Err(ErrorCode::UnknownCode)
            );
        }
        let mut game = begin(&server, Rules::default()).await;
        game.finish().await;
        game
    };
    assert!(
        join_all((0..20).map(pair))
            .await
            .iter()
            .all(|game| game.peers[1].view().winner.is_some())
    );
}

#[tokio::test]
async fn a_large_message_or_a_flood_ends_only_its_own_connection() {
    let server = ServerProcess::start(&["--messages-per-second=50"]).await;
    let mut game = begin(&server, tiny()).await;
    let mut large = server.peer("Large").await;
    large.send("x".repeat(8193)).await;
    assert_closed_with(&mut large, ErrorCode::RateLimited).await;

    let mut flood = server.peer("Flood").await;
    let refusal = eventually("a refusal", async || {
        for _ in 0..100 {
            flood.send("{}").await;
        }
        for _ in 0..100 {
            let code = flood.error().await;
            if code != Some(ErrorCode::BadMessage) {
                return Some(code);
            }
        }
        None
    });
    assert_eq!(refusal.await, Some(ErrorCode::RateLimited));
    game.finish().await;
}

#[tokio::test]
async fn connections_and_rooms_are_capped_for_each_address_and_in_all() {
    for (flag, code) in [
        ("--connections-per-address=2", ErrorCode::RateLimited),
        ("--max-connections=2", ErrorCode::ServerFull),
    ] {
        let server = ServerProcess::start(&[flag]).await;
        let game = begin(&server, tiny()).await;
        assert_closed_with(&mut server.peer("Third").await, code).await;
        drop(game);
        eventually("a free place", async || {
            server.peer("Next").await.create(tiny(), None).await.ok()
        })
        .await;
    }
    for (flag, code) in [
        ("--rooms-per-hour=1", ErrorCode::RateLimited),
        ("--max-rooms=1", ErrorCode::ServerFull),
    ] {
        let server = ServerProcess::start(&[flag]).await;
        let mut game = begin(&server, tiny()).await;
        assert_eq!(
            server.peer("Second").await.create(tiny(), None).await,
            Err(code)
        );
        game.finish().await;
    }
}

#[tokio::test]
async fn the_cap_on_rooms_is_exact_however_often_they_are_counted() {
    let server = ServerProcess::start(&["--max-rooms=30", "--sweep-every=1ms"]).await;
    let create = async |_| server.peer("Ada").await.create(tiny(), None).await;
    let outcomes = join_all((0..90).map(create)).await;
    assert_eq!(outcomes.iter().flatten().count(), 30);
}

#[tokio::test]
async fn past_the_limit_on_wrong_codes_a_guesser_learns_nothing_and_a_player_can_return() {
    let server = ServerProcess::start(&["--wrong-codes-per-hour=2"]).await;
    let mut ada = server.peer("Ada").await;
    let right = ada.create(tiny(), None).await.unwrap();
    let wrong = Code::from_random(0);
    let mut answers = Vec::new();
    for code in [wrong, wrong, wrong, right] {
        answers.push(server.peer("Guesser").await.join(code).await.unwrap_err());
    }
    assert_eq!(
        answers,
        [
            ErrorCode::UnknownCode,
            ErrorCode::UnknownCode,
            ErrorCode::RateLimited,
            ErrorCode::RateLimited
        ]
    );
    assert_eq!(
        server.peer("Guesser").await.watch(right).await,
        Err(ErrorCode::RateLimited)
    );
    assert!(
        server
            .peer("Ada")
            .await
            .being(&ada)
            .join(right)
            .await
            .is_ok()
    );
}

#[tokio::test]
async fn a_status_is_held_to_the_limit_on_wrong_codes_unless_its_token_holds_the_seat() {
    use ErrorCode::{RateLimited, UnknownCode};

    let server = ServerProcess::start(&["--wrong-codes-per-hour=2"]).await;
    let mut ada = server.peer("Ada").await;
    let right = ada.create(tiny(), None).await.unwrap();
    let wrong = Code::from_random(0);
    let stranger = Some(Token::from_random([7; 16]));
    for (code, token, expected) in [
        // A right code spends nothing. A wrong token spends as a wrong code does.
        (right, None, None),
        (wrong, None, Some(UnknownCode)),
        (right, stranger, Some(UnknownCode)),
        (wrong, None, Some(RateLimited)),
        (right, None, Some(RateLimited)),
        (right, stranger, Some(RateLimited)),
        (wrong, stranger, Some(RateLimited)),
        (right, Some(ada.token), None),
    ] {
        let answer = server.peer("Asker").await.status(code, token).await;
        assert_eq!(answer.err(), expected, "{code} {token:?}");
    }
}

#[tokio::test]
async fn forwarded_addresses_count_only_from_a_trusted_proxy_and_ipv6_by_its_64() {
    let addresses = [
        "192.0.2.1",
        "192.0.2.2",
        "192.0.2.9, 192.0.2.1",
        "2001:db8::1",
        "2001:db8::2",
        "2001:db8:0:1::1",
    ];
    for (proxy, allowed) in [
        ("127.0.0.1", [true, true, false, true, false, true]),
        ("10.0.0.0/8", [true, false, false, false, false, false]),
    ] {
        let server = ServerProcess::start(&["--rooms-per-hour=1", "--trusted-proxy", proxy]).await;
        for (address, allowed) in addresses.into_iter().zip(allowed) {
            let mut peer = Peer::try_connect(server.address, "Ada", Some(address))
                .await
                .unwrap();
            assert_eq!(
                peer.create(tiny(), None).await.is_ok(),
                allowed,
                "{address} through {proxy}"
            );
        }
    }
}

#[tokio::test]
async fn rooms_that_nobody_is_attached_to_leave_memory() {
    let mut server = ServerProcess::start(&["--metrics-listen=127.0.0.1:0"]).await;
    let mut ada = server.peer("Ada").await;
    for _ in 0..30 {
        ada.create(
            battleship_tests::rules(r#"{"clock_ms":60000}"#),
            Some(battleship_protocol::Level::Easy),
        )
        .await
        .unwrap();
        ada.place().await.unwrap();
    }
    eventually("one room left", async || {
        (server.metric("battleship_rooms_in_memory").await == Some(1.0)).then_some(())
    })
    .await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn running_out_of_file_descriptors_neither_stops_nor_spins_the_server() {
    let mut server = ServerProcess::start(&["--handshake-timeout=1s"]).await;
    let mut game = begin(&server, Rules::default()).await;
    let open = std::fs::read_dir(format!("/proc/{}/fd", server.pid()))
        .unwrap()
        .count() as u64;
    rlimit::prlimit(
        server.pid() as i32,
        rlimit::Resource::NOFILE,
        Some((open + 4, open + 4)),
        None,
    )
    .unwrap();

    let crowd = join_all((0..12).map(|_| tokio::net::TcpStream::connect(server.address))).await;
    server
        .log
        .find(|log| {
            String::from_utf8_lossy(log)
                .contains("cannot accept")
                .then_some(())
        })
        .await
        .unwrap();
    game.shot().await;
    let began = std::time::Instant::now();
    let used = battleship_tests::cpu_time(server.pid());
    // It gets in once the crowd before it has timed out, four at a time.
    server
        .peer("Patient")
        .await
        .create(tiny(), None)
        .await
        .unwrap();
    assert!(battleship_tests::cpu_time(server.pid()) - used < began.elapsed() / 4);
    drop(crowd);
    game.finish().await;
}
