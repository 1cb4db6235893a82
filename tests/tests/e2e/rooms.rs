//! An operator lists rooms and closes them, beside running servers.

use std::{
    fs,
    io::Read,
    path::Path,
    process::{Command, Stdio},
};

use battleship_protocol::{Action, ErrorCode, Level, Rules};
use battleship_tests::{
    Account, Match, PageDouble, Postgres, ServerProcess, eventually, page_build, run,
};
use futures_util::future::join_all;
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::{
    begin, fixture,
    site::{Site, on_both_stores},
};

pub const GONE: &str = "The server no longer has this game.";

on_both_stores!(
    times = ["--heartbeat=200ms", "--sweep-every=300ms", "--no-rate-limits"];
    the_list_has_each_rooms_players_and_phase_and_no_secret,
    times_are_on_the_service_clock_and_chat_is_no_move,
    everyone_in_a_closed_room_is_told_and_nobody_else,
    a_player_who_was_away_is_told_that_the_room_has_gone,
    rooms_closed_in_full_play_stay_closed_and_disturb_no_other,
);

/// What a command says as it fails.
pub fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}: {error}");
    assert_eq!(output.stdout, b"");
    error
}

fn listed(command: &mut Command) -> Vec<Value> {
    serde_json::from_str(&run(command.args(["rooms", "--json"]))).unwrap()
}

/// One field of every room.
fn column(rooms: &[Value], field: &str) -> Value {
    rooms.iter().map(|room| room[field].clone()).collect()
}

async fn the_list_has_each_rooms_players_and_phase_and_no_secret(site: Site) {
    assert_eq!(run(site.operator().arg("rooms")), "There are no rooms.\n");
    let mut sara = site.peer(0, "שרה \"太郎\"").await;
    let waiting = sara.create(Rules::default(), None).await.unwrap();
    let mut cy = site.peer(1, "Cy").await;
    let solo = cy.create(Rules::default(), Some(Level::Easy)).await;
    let solo = solo.unwrap();

    // The joining is not the room's second change, nor among its first few.
    let mut ada = site.peer(0, "Ada").await;
    let over = ada.create(Rules::default(), None).await.unwrap();
    for _ in 0..20 {
        ada.place().await.unwrap();
    }
    site.peer(1, "Zoë").await.join(over).await.unwrap();
    ada.say(r#"{"joined":"#).await.unwrap();
    ada.act(Action::Resign).await.unwrap();
    let battle = site.begin(Rules::default()).await.code;

    let rooms = listed(&mut site.operator());
    assert_eq!(rooms.len(), 4);
    for (code, phase, nicks, computer) in [
        (waiting, "waiting", json!(["שרה \"太郎\""]), None),
        (solo, "placing", json!(["Cy"]), Some("easy")),
        (over, "over", json!(["Ada", "Zoë"]), None),
        (battle, "battle", json!(["Ada", "Bob"]), None),
    ] {
        let room = rooms.iter().find(|room| room["code"] == code.as_str());
        let room = room.unwrap();
        let (winner, score) = match phase {
            "over" => (Some(1), [0, 1]),
            _ => (None, [0, 0]),
        };
        let nothing_else = json!({
            "winner": winner, "score": score, "format": null, "tournament": null,
            "code": code, "phase": phase, "nicks": nicks, "computer": computer, "damaged": false,
            "age_seconds": room["age_seconds"].as_u64().unwrap(),
            "last_move_seconds_ago": room["last_move_seconds_ago"].as_u64().unwrap(),
        });
        assert_eq!(*room, nothing_else);
    }

    let table = run(site.operator().arg("rooms"));
    let row = table.lines().find(|row| row.starts_with(over.as_str()));
    let players = r#""Ada" vs "Zoë", score 0-1, won by "Zoë""#;
    assert!(row.unwrap().ends_with(players), "{table}");
}

async fn times_are_on_the_service_clock_and_chat_is_no_move(site: Site) {
    let mut game = site.begin(Rules::default()).await;
    let times = || {
        let room = listed(&mut site.operator()).remove(0);
        ["age_seconds", "last_move_seconds_ago"].map(|field| room[field].as_u64().unwrap())
    };
    eventually("two idle seconds", async || (times()[1] >= 2).then_some(())).await;
    for _ in 0..20 {
        game.peers[0].say("Anybody there?").await.unwrap();
    }
    assert!(times()[1] >= 2);
    game.shot().await;
    let [age, idle] = times();
    assert!(idle < age, "{idle} of {age}");
}

async fn everyone_in_a_closed_room_is_told_and_nobody_else(site: Site) {
    let mut other = site.begin(Rules::default()).await;
    let mut game = site.begin(Rules::default()).await;
    let code = game.code;
    let [near, far] = [0, 1].map(|node| site.node(node).address);
    let account = Account::new("Cy");
    let mut terminal = account.piped(&["watch", &format!("{near}/{code}")]);
    terminal.until("Ada").await;
    let mut page = PageDouble::open(far, &page_build(far).await, None).await;
    page.enter(json!({"type": "watch", "code": code})).await;

    let as_typed = code.as_str().to_lowercase();
    let said = run(site.operator().args(["close", &as_typed]));
    assert_eq!(said, format!("Closed room {code}.\n"));
    for peer in &mut game.peers {
        assert_eq!(peer.error().await, Some(ErrorCode::UnknownCode));
        assert_eq!(peer.error().await, None, "it is closed");
    }
    assert_eq!(page.until(GONE).await["failure"]["cause"], "unknown");
    assert!(terminal.errors.end().await.contains(GONE));

    let mut back = site.peer(0, "Ada").await.being(&game.peers[0]);
    assert_eq!(back.join(code).await, Err(ErrorCode::UnknownCode));
    let again = complaint(site.operator().args(["close", code.as_str()]));
    assert!(again.contains(&format!("no room has the code {code}")));
    let rooms = listed(&mut site.operator());
    assert_eq!(column(&rooms, "code"), json!([other.code]));
    other.finish().await;
}

async fn a_player_who_was_away_is_told_that_the_room_has_gone(site: Site) {
    let address = site.node(0).address;
    let account = Account::new("Ada");
    let mut terminal = account.piped(&["create", "--server", &address.to_string()]);
    let code = terminal.code().await;
    terminal.finish().await;
    run(site.operator().args(["close", code.as_str()]));

    let said = account.piped(&["resume"]).errors.end().await;
    assert!(said.contains(GONE), "{said}");
}

/// Stores one change after another, for as long as the room lets it. Gives the refusal.
async fn keep_busy(mut game: Match) -> ErrorCode {
    loop {
        if let Err(refusal) = game.peers[0].say("Still here").await {
            return refusal;
        }
        // The other must read too, or be dropped for falling behind.
        game.peers[1].next().await;
    }
}

async fn rooms_closed_in_full_play_stay_closed_and_disturb_no_other(site: Site) {
    let mut spared = site.begin(Rules::default()).await;
    let doomed = join_all((0..6).map(|_| site.begin(Rules::default()))).await;
    let close = |game: &Match| {
        let mut command = site.operator();
        command.args(["close", game.code.as_str()]);
        tokio::task::spawn_blocking(move || run(&mut command))
    };
    let closings = join_all(doomed.iter().map(close));
    let playing = join_all(doomed.into_iter().map(keep_busy));
    let (closings, refusals, ()) = tokio::join!(closings, playing, spared.finish());

    assert!(closings.iter().all(Result::is_ok));
    assert_eq!(refusals, [ErrorCode::UnknownCode; 6]);
    let rooms = listed(&mut site.operator());
    assert_eq!(column(&rooms, "code"), json!([spared.code]));
    for node in [0, 1] {
        let log = site.node(node).log.text();
        assert!(!log.contains("ERROR") && !log.contains("WARN"), "{log}");
    }
}

/// A folder with the released database in it, under the default name, after these statements.
fn released(sql: &str) -> TempDir {
    folder_with(&fixture("games-v1.db"), sql)
}

/// The same, but a server has brought the database up to date before the statements.
async fn migrated(sql: &str) -> TempDir {
    let mut server = ServerProcess::start_in(released(""), &[]).await;
    server.terminate().await;
    folder_with(&server.database(), sql)
}

fn folder_with(original: &Path, sql: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let database = folder.path().join("battleship.db");
    fs::copy(original, &database).unwrap();
    let file = Connection::open(database).unwrap();
    file.execute_batch(sql).unwrap();
    folder
}

fn operator_in(folder: impl AsRef<Path>) -> Command {
    let mut command = ServerProcess::command(&[""; 0]);
    command.current_dir(folder);
    command
}

#[tokio::test]
async fn a_database_is_listed_as_of_its_own_clock_and_is_not_changed() {
    let folder =
        migrated("UPDATE service SET clock_ms = 90061000 + (SELECT min(at_ms) FROM events)").await;
    let before = fs::read(folder.path().join("battleship.db")).unwrap();
    let rooms = listed(&mut operator_in(&folder));
    assert_eq!(column(&rooms, "damaged"), Value::from([false; 6]));
    assert_eq!(rooms[0]["age_seconds"], 90_061);
    assert!(fs::read(folder.path().join("battleship.db")).unwrap() == before);
    assert!(!folder.path().join("battleship.db.lock").exists());
}

#[test]
fn a_database_that_cannot_be_used_is_named_as_such_and_none_is_made() {
    let missing = tempdir().unwrap();
    let with_bytes = |bytes: &str| {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("battleship.db"), bytes).unwrap();
        folder
    };
    for (folder, reason) in [
        (&missing, "there is no database at battleship.db"),
        (&with_bytes(""), "it is empty"),
        (&with_bytes("My holiday notes"), "is not a database"),
        (&released("PRAGMA application_id = 1"), "another program"),
        (&released(""), "its format 1 is older"),
        (&released("PRAGMA user_version = 99"), "format 99 is newer"),
    ] {
        let before = fs::read(folder.path().join("battleship.db")).ok();
        for task in [&["rooms"][..], &["rooms", "--json"], &["close", "SANK22"]] {
            let refusal = complaint(operator_in(folder).args(task));
            assert!(refusal.contains(reason), "{refusal}");
        }
        assert!(fs::read(folder.path().join("battleship.db")).ok() == before);
    }
    assert_eq!(fs::read_dir(&missing).unwrap().count(), 0);
}

#[tokio::test]
async fn a_damaged_room_is_listed_as_such_among_the_rest_and_can_be_closed() {
    let of_sank = "id = (SELECT head FROM rooms WHERE code = 'SANK22')";
    let its_creation = format!(
        "id = (WITH RECURSIVE chain AS (SELECT id, prev FROM events WHERE {of_sank}
            UNION SELECT e.id, e.prev FROM events e JOIN chain ON e.id = chain.prev)
        SELECT min(id) FROM chain)"
    );
    let with_nick = |nick: &str| {
        format!(
            "UPDATE events SET body = json_set(body, '$.created.nick', {nick}) WHERE {its_creation}"
        )
    };
    for harm in [
        format!("DELETE FROM events WHERE {of_sank}"),
        format!("UPDATE events SET prev = id WHERE {of_sank}"),
        format!("UPDATE events SET body = x'ff' WHERE {its_creation}"),
        with_nick("char(27) || '[2J'"),
        with_nick("'Ada' || char(0x202E)"),
        "UPDATE rooms SET phase = 9 WHERE code = 'SANK22'".to_owned(),
    ] {
        let server = ServerProcess::start_in(released(&harm), &[]).await;
        let operator = || operator_in(server.database().parent().unwrap());
        let table = run(operator().arg("rooms"));
        assert!(table.contains("\nSANK22  damaged\n"), "{harm}\n{table}");
        assert_eq!(table.matches(" ago ").count(), 5, "{harm}\n{table}");
        run(operator().args(["close", "SANK22"]));
        assert_eq!(listed(&mut operator()).len(), 5);
    }
}

#[tokio::test]
async fn a_long_list_is_whole_and_may_be_left_unread() {
    const MORE: usize = 3000;
    let folder = migrated(&format!(
        "WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {MORE})
        INSERT INTO rooms (code, seq, head, phase, active_ms)
        SELECT printf('%06d', n), seq, head, phase, 0 FROM counted, rooms WHERE code = 'WATNG2'"
    )).await;
    let codes = column(&listed(&mut operator_in(&folder))[6..], "code");
    let expected: Value = (1..=MORE).map(|number| format!("{number:06}")).collect();
    assert_eq!(codes, expected);

    let mut command = operator_in(&folder);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut lister = command.args(["rooms", "--json"]).spawn().unwrap();
    lister.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = lister.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[tokio::test]
async fn a_move_made_before_the_server_has_noticed_the_closing_is_refused() {
    let server = ServerProcess::start(&["--heartbeat=1h"]).await;
    let mut game = begin(&server, Rules::default()).await;
    let mut close = ServerProcess::command(&["close", game.code.as_str()]);
    run(close.env("BATTLESHIP_DATABASE", server.database()));

    let [shooter, other] = game.by_turn();
    assert_eq!(shooter.fire("A1").await, Err(ErrorCode::UnknownCode));
    assert_eq!(other.error().await, Some(ErrorCode::UnknownCode));
    assert!(!server.log.text().contains("failing"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_the_commands_create_and_migrate_nothing_and_are_no_node() {
    let postgres = Postgres::start();
    let operator = || ServerProcess::command(&["--database", &postgres.url()]);
    let close = |code: &str| complaint(operator().args(["close", code]));
    assert!(close("EE4G25").contains("no Battleship server has used it"));
    let tables = "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'";
    assert_eq!(postgres.sql(tables), "0");

    postgres.sql(&fs::read_to_string(fixture("games-v1.sql")).unwrap());
    postgres.sql("UPDATE events SET body = '{' WHERE code = 'H2RBBE' AND seq = 1");
    let state =
        "SELECT *, (SELECT count(*) FROM nodes), (SELECT max(version) FROM format) FROM service";
    let before = postgres.sql(state);
    assert!(complaint(operator().arg("rooms")).contains("its format 1 is older"));
    assert!(close("EE4G25").contains("its format 1 is older"));
    assert_eq!(postgres.sql(state), before);

    let mut node = ServerProcess::start(&["--database", &postgres.url()]).await;
    node.terminate().await;
    let before = postgres.sql(state);
    let rooms = listed(&mut operator());
    let oldest_first = json!(["JJS2GJ", "B4VGX2", "EE4G25", "H2RBBE", "2FSH5S", "BQFCK5"]);
    assert_eq!(column(&rooms, "code"), oldest_first);
    let damaged = json!([false, false, false, true, false, false]);
    assert_eq!(column(&rooms, "damaged"), damaged);
    let mut over_tls = operator();
    over_tls.args(["close", "H2RBBE", "--database-ca"]);
    run(over_tls.arg(postgres.authority()));
    assert_eq!(postgres.sql(state), before);

    node.restart().await;
    let events = "SELECT count(*) FROM events WHERE code = 'H2RBBE'";
    let is_erased = async || (postgres.sql(events) == "0").then_some(());
    eventually("the closed room is erased", is_erased).await;

    postgres.sql("INSERT INTO format VALUES (99)");
    assert!(complaint(operator().arg("rooms")).contains("format 99 is newer"));
}
