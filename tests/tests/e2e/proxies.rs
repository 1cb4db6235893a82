//! Behind real Caddy, with the Caddyfile that is shipped.

use battleship_protocol::{Lane, Rules};
use battleship_tests::{Account, Caddy, Match, Peer, Postgres, ServerProcess, get};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{links::Pair, nodes::two_nodes, origins::handshake, oversized};

async fn assert_serves_the_page(caddy: &Caddy) {
    let response = get(caddy.address(), "/", "Connection: close\r\n").await;
    assert!(response.starts_with("HTTP/1.1 200"), "{response}");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Caddy"]
async fn a_game_is_played_over_wss_under_a_prefix_and_an_untrusted_certificate_is_refused() {
    let server = ServerProcess::start(&["--trusted-proxy=127.0.0.1"]).await;
    let caddy = Caddy::start(&server, |shipped| shipped).await;
    let urls = [
        format!("wss://localhost:{}", caddy.port),
        format!("https://localhost:{}/games/sea", caddy.port),
    ];
    let error = Account::new("Ada")
        .error(&["create", "--server", &urls[0]])
        .await;
    assert!(
        error.contains("is not trusted") && error.contains("--ca-file"),
        "{error}"
    );
    Pair::begin(urls, &[&caddy.trust()]).await.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Caddy"]
async fn a_proxy_that_drops_the_upgrade_headers_is_named_as_the_cause() {
    let server = ServerProcess::start(&[]).await;
    let caddy = Caddy::start(&server, |shipped| {
        shipped.replace("lb_policy", "header_up -Upgrade\n lb_policy")
    })
    .await;
    let error = Account::new("Ada")
        .error(&[
            "create",
            "--server",
            &format!("wss://localhost:{}", caddy.port),
            &caddy.trust(),
        ])
        .await;
    assert!(
        error.contains("drops the WebSocket Upgrade and Connection headers"),
        "{error}"
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Caddy"]
async fn only_the_sites_own_page_connects_whether_caddy_keeps_host_or_rewrites_it() {
    for (flags, setting) in [
        (&[][..], ""),
        (
            &["--trusted-proxy=127.0.0.1"],
            "header_up Host inner.example",
        ),
    ] {
        let server = ServerProcess::start(flags).await;
        let edit =
            |shipped: String| shipped.replace("lb_policy", &format!("{setting}\n lb_policy"));
        let nodes = [server.address];
        let caddy = Caddy::launch("http://127.0.0.1", &nodes, edit, "serving initial").await;
        let own = format!("http://{}", caddy.address());
        for (origin, expected) in [(own.as_str(), 101), ("http://other.example", 403)] {
            let status = handshake(caddy.address(), "/ws", &[("origin", origin)]).await;
            assert_eq!(status, expected, "{origin} {setting}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Caddy"]
async fn no_visitors_request_marks_the_server_as_down() {
    let server = ServerProcess::start(&["--trusted-proxy=127.0.0.1"]).await;
    let caddy = Caddy::without_tls(&[server.address]).await;
    let host = caddy.address();
    let broken_off = format!(
        "POST / HTTP/1.1\r\nHost: {host}\r\nTransfer-Encoding: chunked\r\n\r\nnonsense\r\n"
    );
    let too_large = oversized::requests(host).map(|(request, _)| request);
    for request in too_large.iter().chain([&broken_off]).cycle().take(20) {
        let mut stream = TcpStream::connect(host).await.unwrap();
        // Caddy may hang up on this visitor.
        let _ = stream.write_all(request.as_bytes()).await;
        let _ = stream.read(&mut [0; 64]).await;
        assert_serves_the_page(&caddy).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Caddy"]
async fn no_request_is_lost_when_a_node_dies() {
    let (mut first, second) = tokio::join!(ServerProcess::start(&[]), ServerProcess::start(&[]));
    let caddy = Caddy::without_tls(&[first.address, second.address]).await;
    assert_serves_the_page(&caddy).await;
    first.kill();
    for seed in 0..12 {
        Peer::in_lane(caddy.address(), Lane::from_random(seed), "Ada").await;
        assert_serves_the_page(&caddy).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Caddy and PostgreSQL"]
async fn a_rooms_players_meet_on_one_node_and_go_on_when_it_dies() {
    let postgres = Postgres::start();
    let mut nodes = two_nodes(&postgres).await;
    let caddy = Caddy::without_tls(&[nodes[0].address, nodes[1].address]).await;
    let connect = async |lane, nick| Peer::in_lane(caddy.address(), lane, nick).await;
    let mut games = Vec::new();
    for lane in (0..32).map(Lane::from_random) {
        let peers = [connect(lane, "Ada").await, connect(lane, "Bob").await];
        let game = Match::begin(peers, Rules::default()).await;
        assert_eq!(game.code.lane(), lane);
        games.push(game);
    }
    let mut terminals = Vec::new();
    for _ in 0..6 {
        let server = format!("ws://{}", caddy.address());
        terminals.push(Pair::begin([server.clone(), server], &[]).await);
    }
    let spread = "SELECT count(*), count(DISTINCT code), count(DISTINCT node) FROM presence";
    assert_eq!(postgres.sql(spread), "38|38|2");

    nodes[0].kill();
    for game in &mut games {
        for peer in &mut game.peers {
            *peer = connect(game.code.lane(), "Again").await.being(peer);
            peer.join(game.code).await.unwrap();
        }
        game.shot().await;
    }
}
