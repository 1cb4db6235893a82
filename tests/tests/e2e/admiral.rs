//! What `admiral` is told of a player, by a program and by the terminal.

use battleship_protocol::{ErrorCode, Event, Phase, ServerMessage};
use battleship_tests::{Account, Peer, ServerProcess};
use serde_json::{Value, json};

/// The fleet that [`Peer::place`] sends.
fn usual_game() -> Value {
    let ships = ["A1", "A3", "A5", "A7", "A9"].map(|at| json!({"at": at, "dir": "h"}));
    json!({"ships": ships, "shots": ["E5", "F6"]})
}

async fn create(peer: &mut Peer, history: Value) -> ServerMessage {
    let create = json!({
        "type": "create", "protocol": 1, "nick": "Ada", "token": peer.token,
        "computer": "admiral", "history": history,
    });
    peer.send(create.to_string()).await;
    peer.next().await.unwrap()
}

#[tokio::test]
async fn a_bad_history_is_refused_with_its_cause_and_one_for_another_grid_is_ignored() {
    let server = ServerProcess::start(&[]).await;
    let mut ada = server.peer("Ada").await;
    let with = |field: &str, value: Value| {
        let mut game = usual_game();
        game[field] = value;
        json!([game])
    };
    for (history, cause) in [
        (json!(vec![usual_game(); 11]), "at most 10 games"),
        (with("shots", json!(vec!["A1"; 31])), "at most 30 shots"),
        (with("shots", json!(["K1"])), "the shot K1 is off the grid"),
        (with("ships", json!([])), "the fleet has 5 ships, not 0"),
        (
            with("rules", json!({"size": 8})),
            "ship 4 goes off the grid",
        ),
        (json!("lost"), "expected a sequence"),
    ] {
        let ServerMessage::Error(refusal) = create(&mut ada, history).await else {
            panic!("nothing was said of {cause}");
        };
        assert_eq!(refusal.code, ErrorCode::BadMessage);
        assert!(refusal.message.contains(cause), "{refusal}");
    }
    let answer = create(&mut ada, with("rules", json!({"size": 12}))).await;
    assert!(matches!(answer, ServerMessage::Update(it) if matches!(it.event, Event::Attached(_))));
}

#[tokio::test]
async fn a_history_outlasts_a_crash_and_is_shown_to_nobody() {
    let mut server = ServerProcess::start(&["--no-rate-limits"]).await;
    let mut ada = server.peer("Ada").await;
    let mut game = usual_game();
    game["shots"] = json!(["J7"]);
    let ServerMessage::Update(attached) = create(&mut ada, json!([game])).await else {
        panic!("it was refused");
    };
    assert!(!json!(attached).to_string().contains("J7"));
    server.restart().await;
    assert!(stored_text(&server).contains(r#""shots":["J7"]"#));

    let mut ada = server.peer("Ada").await.being(&ada);
    ada.join(attached.view.code).await.unwrap();
    ada.place().await.unwrap();
    assert_eq!(ada.play_on().await.phase, Phase::Over);
}

#[tokio::test]
async fn the_terminal_sends_its_records_only_to_the_admiral_and_its_menu_names_who_is_beaten() {
    let server = ServerProcess::start(&["--no-rate-limits"]).await;
    let account = Account::new("Ada");
    let released = std::fs::read_to_string(crate::fixture("record-v1.json")).unwrap();
    let record: Value = serde_json::from_str(&released).unwrap();
    let folder = account.home().join("records");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("won.json"), &released).unwrap();
    std::fs::write(folder.join("torn.json"), &released[..200]).unwrap();

    let mut menu = account.piped(&[]);
    menu.until("Beaten so far: Captain Splash in 48 shots.")
        .await;
    menu.finish().await;

    let address = server.address.to_string();
    let size = format!("--size={}", record["rules"]["size"]);
    let first_ship = record["players"][0]["ships"][0].to_string();
    for (level, greeting) in [
        ("hard", "Captain Tempest."),
        ("admiral", "never sees the fleet in play"),
    ] {
        let mut ada = account.piped(&["create", "--server", &address, "--computer", level, &size]);
        ada.until(greeting).await;
        ada.finish().await;
        let is_sent = stored_text(&server).contains(&format!(r#"}},"ships":[{first_ship}"#));
        assert_eq!(is_sent, level == "admiral");
    }
}

/// The database and its log, as far as they are text.
fn stored_text(server: &ServerProcess) -> String {
    let files = [
        server.database(),
        server.database().with_extension("db-wal"),
    ];
    let bytes = files.map(|file| std::fs::read(file).unwrap_or_default());
    String::from_utf8_lossy(&bytes.concat()).into_owned()
}
