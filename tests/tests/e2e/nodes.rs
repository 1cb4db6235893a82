//! Several nodes on real PostgreSQL.

use battleship_protocol::{ClientMessage, ErrorCode, Event, Request, Rules, Seat, Watch};
use battleship_tests::{Match, Postgres, Proxy, ServerProcess, eventually, get, rules};

use crate::links::Pair;

pub async fn two_nodes(postgres: &Postgres) -> [ServerProcess; 2] {
    let flags = [
        "--database",
        &postgres.url(),
        "--heartbeat=500ms",
        "--no-rate-limits",
    ];
    tokio::join!(ServerProcess::start(&flags), ServerProcess::start(&flags)).into()
}

async fn across(nodes: &[ServerProcess; 2], rules: Rules) -> Match {
    Match::begin(
        [nodes[0].peer("Ada").await, nodes[1].peer("Bob").await],
        rules,
    )
    .await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_start_together_migrate_once_and_refuse_a_newer_format() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url()];
    let nodes = futures_util::future::join_all((0..4).map(|_| ServerProcess::start(&flags))).await;
    let logs: String = nodes.iter().map(|node| node.log.text()).collect();
    let formats = postgres.sql("SELECT max(version) FROM format");
    assert_eq!(logs.matches("migrated").count().to_string(), formats);
    assert!(!logs.contains(Postgres::PASSWORD));

    postgres.sql("INSERT INTO format VALUES (99)");
    assert!(
        String::from_utf8(ServerProcess::command(&flags).output().unwrap().stderr)
            .unwrap()
            .contains("format 99 is newer")
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn of_two_shots_racing_for_one_turn_exactly_one_counts() {
    let postgres = Postgres::start();
    let nodes = two_nodes(&postgres).await;
    for _ in 0..10 {
        let mut game = across(&nodes, rules(r#"{"turn":"alternate"}"#)).await;
        let code = game.code;
        let [shooter, other] = game.by_turn();
        // Neither node may hear of the other's connection, or the older one would be replaced first.
        postgres.sql("CREATE OR REPLACE FUNCTION unseen() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
                      CREATE OR REPLACE TRIGGER unseen BEFORE INSERT OR UPDATE ON presence FOR EACH ROW EXECUTE FUNCTION unseen();
                      DELETE FROM presence");
        let elsewhere = &nodes[shooter.view().seat.unwrap().other().index()];
        let mut twin = elsewhere.peer("Twin").await.being(shooter);
        twin.join(code).await.unwrap();

        let outcomes: [_; 2] = tokio::join!(shooter.fire("J1"), twin.fire("J2")).into();
        assert_eq!(
            outcomes.iter().filter(|outcome| outcome.is_ok()).count(),
            1,
            "{outcomes:?}"
        );
        assert!(
            outcomes.contains(&Err(ErrorCode::NotYourTurn)),
            "{outcomes:?}"
        );
        let Event::Attached(attached) = other.join(code).await.unwrap().event else {
            panic!()
        };
        assert_eq!(attached.shots.len(), 1);
        postgres.sql("DROP TRIGGER unseen ON presence");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn when_a_node_is_killed_its_players_show_as_absent_and_finish_on_the_other() {
    let postgres = Postgres::start();
    let mut nodes = two_nodes(&postgres).await;
    let balancer = Proxy::start(nodes[0].address).await;
    let mut pair = Pair::begin(
        [balancer.address.to_string(), nodes[1].address.to_string()],
        &[],
    )
    .await;
    pair.ada.send("g8");
    pair.bob.until("Ada fires at G8").await;
    pair.ada.until("G8: ").await;

    nodes[0].kill();
    pair.bob.until("Ada has lost the connection").await;
    pair.bob.ask("g8", "G8: ").await;
    balancer.point_at(nodes[1].address);
    assert!(
        pair.ada
            .until("Connected again.")
            .await
            .contains("Bob fires at G8")
    );
    pair.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn the_database_crashes_mid_game_and_nothing_is_lost() {
    let postgres = Postgres::start();
    // Their leases outlast this outage, so they keep their connections.
    let flags = [
        "--database",
        &postgres.url(),
        "--heartbeat=8s",
        "--silence-timeout=1h",
    ];
    let nodes = [
        ServerProcess::start(&flags).await,
        ServerProcess::start(&flags).await,
    ];
    let mut pair = Pair::begin(nodes.each_ref().map(|node| node.address.to_string()), &[]).await;
    let mut clocked = across(&nodes, rules(r#"{"clock_ms":600000}"#)).await;
    let seq = clocked.shot().await.seq;

    postgres.control("stop");
    pair.ada.ask("g8", "cannot save").await;
    assert_eq!(
        clocked.by_turn()[0].fire("B1").await,
        Err(ErrorCode::Unavailable)
    );
    for node in &nodes {
        eventually("ill health", async || {
            get(node.address, "/healthz", "")
                .await
                .contains(" 503 ")
                .then_some(())
        })
        .await;
    }
    postgres.control("start");
    pair.bob.until("Ada fires at G8").await;
    pair.ada.until("G8: ").await;
    pair.finish().await;
    assert_eq!(clocked.shot().await.seq, seq + 1);
    clocked.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_node_catches_up_on_what_it_missed_while_not_listening_or_taken_for_dead() {
    let postgres = Postgres::start();
    let nodes = two_nodes(&postgres).await;
    let mut game = across(&nodes, Rules::default()).await;
    // A listener's last query is its LISTEN, or the empty one that checks its link.
    let listeners = "FROM pg_stat_activity WHERE application_name = 'battleship-server' AND (query = '' OR query LIKE 'LISTEN battleship;%')";
    assert!(
        postgres
            .sql(&format!(
                "SELECT count(pg_terminate_backend(pid, 5000)) {listeners}"
            ))
            .parse::<u8>()
            .unwrap()
            >= 2
    );
    game.shot().await;

    postgres.sql("DELETE FROM nodes");
    eventually("both leases", async || {
        (postgres.sql("SELECT count(*) FROM presence") == "2").then_some(())
    })
    .await;
    game.peers[0].join(game.code).await.unwrap();
    assert!(game.peers[0].view().player(Seat::Joiner).unwrap().online);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn the_database_connection_can_use_verified_tls() {
    let postgres = Postgres::start();
    let url = format!("{}?sslmode=require", postgres.url());
    let untrusting = ServerProcess::command(&["--database", &url])
        .output()
        .unwrap();
    assert!(
        String::from_utf8(untrusting.stderr)
            .unwrap()
            .contains("certificate")
    );

    let node = ServerProcess::start(&[
        "--database",
        &url,
        "--database-ca",
        postgres.authority().to_str().unwrap(),
    ])
    .await;
    crate::begin(&node, Rules::default()).await.finish().await;
    let all_secure = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'battleship-server'";
    assert_eq!(postgres.sql(all_secure), "t");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_alone_loses_the_database_sends_its_players_to_another() {
    let postgres = Postgres::start();
    let wire = Proxy::start(postgres.address()).await;
    let through_wire = postgres.url().replace(
        &format!("localhost:{}", postgres.address().port()),
        &wire.address.to_string(),
    );
    let cut_off = ServerProcess::start(&["--database", &through_wire, "--heartbeat=500ms"]).await;
    let [healthy, _] = two_nodes(&postgres).await;
    let balancer = Proxy::start(cut_off.address).await;
    let mut pair = Pair::begin(
        [healthy.address.to_string(), balancer.address.to_string()],
        &[],
    )
    .await;

    wire.point_at(([127, 0, 0, 1], battleship_tests::free_port()).into());
    wire.inflict(battleship_tests::Mishap::Cut);
    balancer.point_at(healthy.address);
    // Bob is only waiting, so nothing that he does would show him the fault.
    pair.bob.until("Connected again.").await;
    pair.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_node_is_told_of_a_room_only_while_it_has_somebody_there_and_never_of_a_fleet() {
    let postgres = Postgres::start();
    postgres.sql(
        "CREATE TABLE told (payload text);
         CREATE FUNCTION public.pg_notify(text, text) RETURNS void LANGUAGE sql
             AS 'INSERT INTO told VALUES ($2); SELECT pg_catalog.pg_notify($1, $2)';
         ALTER DATABASE postgres SET search_path = public, pg_catalog",
    );
    let take_told = || postgres.sql("WITH it AS (DELETE FROM told RETURNING *) TABLE it");
    let nodes = two_nodes(&postgres).await;
    let peers = [nodes[0].peer("Ada").await, nodes[0].peer("Bob").await];
    let mut game = Match::begin(peers, Rules::default()).await;
    game.shot().await;
    assert_eq!(take_told(), "");

    let mut spectator = nodes[1].peer("Cy").await;
    spectator.watch(game.code).await.unwrap();
    let shot = game.shot().await;
    spectator.event(|event| *event == shot.event).await;
    assert_eq!(take_told().matches("fired").count(), 1);

    drop(spectator);
    game.peers[0].until(|view| view.spectators == 1).await;
    game.peers[0].until(|view| view.spectators == 0).await;
    take_told();
    game.shot().await;
    assert_eq!(take_told(), "");

    let mut split = across(&nodes, Rules::default()).await;
    split.peers[0].say("a secret").await.unwrap();
    let told = take_told();
    assert!(
        told.contains(split.code.as_str()) && !told.contains('{'),
        "{told}"
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_shot_that_falls_between_a_nodes_reading_and_its_listening_is_not_missed() {
    let postgres = Postgres::start();
    let nodes = two_nodes(&postgres).await;
    let peers = [nodes[0].peer("Ada").await, nodes[0].peer("Bob").await];
    let mut game = Match::begin(peers, Rules::default()).await;
    postgres.sql(
        "CREATE TABLE gate AS SELECT;
         CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql
             AS 'BEGIN WHILE EXISTS (TABLE gate) LOOP PERFORM pg_sleep(0.01); END LOOP; RETURN NULL; END';
         CREATE TRIGGER gate BEFORE UPDATE OF listeners ON rooms EXECUTE FUNCTION wait_at_gate()",
    );
    let mut spectator = nodes[1].peer("Cy").await;
    let watch = ClientMessage::Watch(Watch::new(game.code));
    spectator.send(Request::new(watch).encode()).await;
    let waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
    let is_waiting = async || (postgres.sql(waiting) == "1").then_some(());
    eventually("the second node at the gate", is_waiting).await;

    let shot = game.shot().await;
    postgres.sql("DELETE FROM gate");
    spectator.event(|event| *event == shot.event).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_dead_node_is_dropped_from_a_rooms_listeners_unless_it_has_just_come_back() {
    let postgres = Postgres::start();
    let node = ServerProcess::start(&["--database", &postgres.url()]).await;
    let mut ada = node.peer("Ada").await;
    let code = ada.create(Rules::default(), None).await.unwrap();
    let is_true = |query| postgres.sql(query) == "t";
    let until = async |query| eventually(query, async || is_true(query).then_some(())).await;
    until("SELECT count(*) = 1 FROM presence").await;
    // Nodes 7 and 8 are dead. Node 7 comes back while this node waits for the room's row.
    let mut returning = postgres.session();
    let die_and_come_back = "UPDATE rooms SET listeners = listeners || '{7,8}';
        BEGIN; INSERT INTO nodes VALUES (7, 1e15);
        UPDATE rooms SET listeners = listeners RETURNING 'locked';";
    returning.ask(die_and_come_back, "locked").await;

    let mut cy = node.peer("Cy").await;
    let let_it_go = async {
        until("SELECT count(*) > 0 FROM pg_stat_activity WHERE wait_event_type = 'Lock'").await;
        returning.ask("COMMIT;", "COMMIT").await;
    };
    let (watching, ()) = tokio::join!(cy.watch(code), let_it_go);
    watching.unwrap();
    until("SELECT spectators = 1 FROM presence").await;
    drop(cy);
    until("SELECT 8 <> ALL(listeners) FROM rooms").await;
    assert!(is_true("SELECT 7 = ANY(listeners) FROM rooms"));
}
