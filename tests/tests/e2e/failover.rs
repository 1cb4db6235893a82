//! A PostgreSQL that holds statements up, or comes back without its latest commits.

use battleship_protocol::{Action, ErrorCode, Rules};
use battleship_tests::{Match, PageDouble, Postgres, Proxy, ServerProcess, eventually, page_build};
use futures_util::future::join_all;
use serde_json::json;

use crate::{begin, links::Pair};

const SETBACK: &str = "The server has lost the latest moves";

/// Its lease outlasts any outage here, so it keeps its rooms and their connections.
async fn patient_node(url: &str) -> ServerProcess {
    ServerProcess::start(&["--database", url, "--heartbeat=1m", "--silence-timeout=1h"]).await
}

async fn come_back(game: &mut Match, node: &ServerProcess) -> u64 {
    for peer in &mut game.peers {
        *peer = node.peer("Again").await.being(peer);
        peer.join(game.code).await.unwrap();
    }
    game.peers[0].last.as_ref().unwrap().seq
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn statements_that_wait_for_a_lock_do_not_pile_up() {
    let postgres = Postgres::start();
    let flags = [
        "--database",
        &postgres.url(),
        "--store-timeout=3s",
        "--no-rate-limits",
    ];
    let node = ServerProcess::start(&flags).await;
    let mut game = begin(&node, Rules::default()).await;
    let mut locker = postgres.session();
    locker.ask("BEGIN; LOCK rooms;", "LOCK TABLE").await;

    let code = game.code;
    let keep_asking = async |place: u64| {
        let mut peer = node.peer("Cy").await;
        // Spread out, so that some get a connection just before their time is up.
        tokio::time::sleep(std::time::Duration::from_millis(150 * place)).await;
        for _ in 0..2 {
            assert_eq!(peer.status(code, None).await, Err(ErrorCode::Unavailable));
        }
    };
    join_all((0..20).map(keep_asking)).await;

    let ours = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'battleship-server'";
    // A connection that was given up on a slow machine takes a moment to go, but does go.
    let is_within_promise = async || (postgres.sql(ours).parse::<u8>().unwrap() <= 9).then_some(());
    eventually("nine connections at most", is_within_promise).await;
    let waiting = format!("{ours} AND wait_event_type = 'Lock'");
    eventually("no statement waits", async || {
        (postgres.sql(&waiting) == "0").then_some(())
    })
    .await;

    assert_eq!(
        game.by_turn()[0].fire("A1").await,
        Err(ErrorCode::Unavailable)
    );
    locker.ask("COMMIT;", "COMMIT").await;
    game.shot().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn after_a_failover_that_lost_moves_everyone_is_told_and_plays_on() {
    let postgres = Postgres::start();
    let nodes = [
        patient_node(&postgres.url()).await,
        patient_node(&postgres.url()).await,
    ];
    let mut pair = Pair::begin(nodes.each_ref().map(|node| node.address.to_string()), &[]).await;
    let mut set_back = begin(&nodes[0], Rules::default()).await;
    let mut untouched = begin(&nodes[0], Rules::default()).await;
    let replicated = set_back.shot().await.seq;
    let build = page_build(nodes[0].address).await;
    let watch = json!({"type": "watch", "code": set_back.code});
    let mut page = PageDouble::open(nodes[0].address, &build, None).await;
    page.enter(watch.clone()).await;

    postgres.let_replica_lag();
    pair.ada.ask("g8", "G8: ").await;
    pair.bob.until("Ada fires at G8").await;
    set_back.shot().await;
    let bookmark = page.until(r#""shots_seen":2"#).await["bookmark"].take();
    let mut lost = begin(&nodes[0], Rules::default()).await;
    postgres.fail_over();

    for peer in &mut set_back.peers {
        assert_eq!(peer.error().await, Some(ErrorCode::Unavailable));
        assert_eq!(peer.error().await, None, "it is closed");
    }
    nodes[0]
        .logged("the database has lost changes to a room")
        .await;
    assert_eq!(come_back(&mut set_back, &nodes[0]).await, replicated);

    page.until(r#""cause":"passing""#).await;
    let mut page = PageDouble::open(nodes[0].address, &build, None).await;
    let knock =
        json!({"type": "enter", "way": watch, "address": "http://my-pc/", "bookmark": bookmark});
    page.send(knock).await;
    page.until(SETBACK).await;
    set_back.finish().await;

    assert!(pair.ada.until(SETBACK).await.ends_with("Your turn."));
    pair.bob.until(SETBACK).await;
    pair.ada.ask("g8", "G8: ").await;
    pair.bob.until("Ada fires at G8").await;

    assert_eq!(lost.peers[0].error().await, Some(ErrorCode::UnknownCode));
    untouched.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_node_adds_nothing_to_a_history_that_others_rewrote_after_a_failover() {
    let postgres = Postgres::start();
    let wire = Proxy::start(postgres.address()).await;
    let own_address = format!("localhost:{}", postgres.address().port());
    let ahead = patient_node(
        &postgres
            .url()
            .replace(&own_address, &wire.address.to_string()),
    )
    .await;
    let mut game = begin(&ahead, Rules::default()).await;
    // Otherwise the node would have found out when its players were replaced.
    postgres.sql("CREATE FUNCTION unseen() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
        CREATE TRIGGER unseen BEFORE INSERT OR UPDATE ON presence FOR EACH ROW EXECUTE FUNCTION unseen()");
    postgres.let_replica_lag();
    let seq = game.shot().await.seq;

    // The node is cut off until the room has as many changes as before.
    wire.point_at(([127, 0, 0, 1], battleship_tests::free_port()).into());
    postgres.fail_over();
    let other = patient_node(&postgres.url()).await;
    let [shooter, _] = game.by_turn();
    let mut twin = other.peer("Twin").await.being(shooter);
    twin.join(shooter.view().code).await.unwrap();
    assert_eq!(twin.fire("B1").await.unwrap().seq, seq);
    wire.point_at(postgres.address());

    // After its own hit at A1, this would be a second shot at B1.
    let at = shooter.aim();
    assert_eq!(
        shooter.act(Action::Fire { at }).await,
        Err(ErrorCode::Unavailable)
    );
    assert_eq!(come_back(&mut game, &other).await, seq);
    game.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_player_whose_leaving_was_lost_in_a_failover_shows_as_absent() {
    let postgres = Postgres::start();
    let node = patient_node(&postgres.url()).await;
    let game = begin(&node, Rules::default()).await;
    postgres.let_replica_lag();
    drop(game);
    let nobody_is_there =
        async || (postgres.sql("SELECT count(*) FROM presence") == "0").then_some(());
    eventually("their leaving", nobody_is_there).await;
    postgres.fail_over();
    eventually("their leaving, again", nobody_is_there).await;
}
