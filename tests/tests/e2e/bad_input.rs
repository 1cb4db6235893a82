//! Nothing that a peer sends or a file holds stops either program, or reaches a terminal or a log raw.

use std::fs;

use battleship_protocol::{ErrorCode, Rules, is_printable};
use battleship_tests::{Account, ServerProcess};
use futures_util::{SinkExt, StreamExt};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};
use tokio_tungstenite::tungstenite::Message;

use crate::{begin, fixture};

const ESCAPES: &str = "\u{1b}]0;owned\u{7}\u{202E}\u{9b}2J";

fn assert_inert(text: &str) {
    assert!(
        text.chars().all(|c| c == '\n' || is_printable(c)),
        "{text:?}"
    );
}

#[tokio::test]
async fn the_server_answers_every_mangled_message_and_logs_no_secret() {
    let mut server = ServerProcess::start(&["--no-rate-limits", "--log-level=trace"]).await;
    let mut game = begin(&server, Rules::default()).await;
    let rng = &mut StdRng::seed_from_u64(8);
    let mut peer = server.peer("Mangler").await;
    let values = json!([null, -1, 1, 1e300, "", "A1", ESCAPES, [], [{"at": "L12", "dir": "v"}], {}, {"size": 255}, {"fleet": []}, peer.token]);
    for id in 0..1500 {
        let kind = [
            "create", "join", "watch", "place", "fire", "chat", "claim", "rematch", ESCAPES,
        ]
        .choose(rng)
        .unwrap();
        let mut message =
            json!({"type": kind, "id": id, "protocol": 1, "nick": "M", "token": peer.token});
        for field in [
            "nick", "token", "rules", "code", "ships", "at", "text", "game", "computer",
        ] {
            if rng.random_bool(0.2) {
                message[field] = values.as_array().unwrap().choose(rng).unwrap().clone();
            }
        }
        peer.send(message.to_string()).await;
        while serde_json::to_value(peer.next().await.expect("the connection stays open")).unwrap()["id"]
            != id
        {}
    }
    for frame in [
        Message::text("[".repeat(8000)),
        Message::text(""),
        Message::binary(vec![0xFF]),
    ] {
        peer.socket.send(frame).await.unwrap();
        assert_eq!(peer.error().await, Some(ErrorCode::BadMessage));
    }
    peer.send(r#"{"type":"watch","protocol":2,"code":"K7MQ2X"}"#)
        .await;
    assert_eq!(
        (peer.error().await, peer.next().await),
        (Some(ErrorCode::UnsupportedProtocol), None)
    );
    for _ in 0..50 {
        let junk: Vec<u8> = (0..200).map(|_| rng.random()).collect();
        let mut raw = TcpStream::connect(server.address).await.unwrap();
        let mut upgraded = server.peer("Junk").await;
        let _ = (
            raw.write_all(&junk).await,
            upgraded.socket.get_mut().write_all(&junk).await,
        );
    }

    game.finish().await;
    server.terminate().await;
    let log = server.log.text();
    let database = fs::read(server.database()).unwrap();
    assert_inert(&log);
    assert!(log.contains("game over"));
    assert!(
        !log.split(|c: char| !c.is_alphanumeric())
            .any(|word| word.parse::<battleship_protocol::Cell>().is_ok()),
        "a cell is logged"
    );
    for token in [peer.token, game.peers[0].token, game.peers[1].token] {
        let text = json!(token).as_str().unwrap().to_owned();
        assert!(!log.contains(&text));
        assert!(
            ![text.as_bytes(), token.as_bytes()]
                .iter()
                .any(|secret| database.windows(secret.len()).any(|bytes| bytes == *secret))
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lying_server_gets_one_sentence_and_nothing_onto_the_terminal() {
    let server = ServerProcess::start(&[]).await;
    let mut game = begin(&server, Rules::default()).await;
    let honest = serde_json::to_value(game.peers[0].join(game.code).await.unwrap()).unwrap();
    let lie = |path: &str, value| {
        let mut update = honest.clone();
        update["type"] = "update".into();
        *update.pointer_mut(path).unwrap() = value;
        update
    };
    for (frame, sentence) in [
        (
            lie("/view/players/1/nick", json!(ESCAPES)),
            "no game could produce",
        ),
        (
            lie("/view/players/0/grid", json!(["."])),
            "no game could produce",
        ),
        (
            lie("/view/players/0/ships/0/at", json!("L12")),
            "no game could produce",
        ),
        (lie("/view/turn", json!(7)), "no game could produce"),
        (
            json!({"type": "error", "code": ESCAPES, "message": ESCAPES}),
            "did not go along",
        ),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let invitation = format!("{}/K7MQ2X", listener.local_addr().unwrap());
        tokio::spawn(async move {
            let mut socket = tokio_tungstenite::accept_async(listener.accept().await.unwrap().0)
                .await
                .unwrap();
            socket.send(Message::text(frame.to_string())).await.unwrap();
            socket.count().await
        });
        let error = Account::new("Ada").error(&["join", &invitation]).await;
        assert!(error.contains(sentence), "{error}");
        assert_inert(&error);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn each_failure_to_get_into_a_game_gets_one_sentence_that_says_what_to_do() {
    let server = ServerProcess::start(&[]).await;
    let account = Account::new("Cy");
    let address = server.address.to_string();
    let full = begin(&server, Rules::default()).await;
    let closed = format!("127.0.0.1:{}/K7MQ2X", battleship_tests::free_port());
    let website = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let website_invitation = format!("{}/K7MQ2X", website.local_addr().unwrap());
    tokio::spawn(async move {
        let (mut stream, _) = website.accept().await.unwrap();
        let _ = (
            stream.read(&mut [0; 1024]).await,
            stream.write_all(b"HTTP/1.1 404 Not Found\r\n\r\n").await,
        );
    });
    for (arguments, sentence) in [
        (&["join", "K7MQ2X"][..], "ask for the whole invitation"),
        (
            &["join", "K7MQ2X", "--server", &address],
            "No game has that code: check the invitation",
        ),
        (
            &["join", &format!("{address}/{}", full.code)],
            "already has two players",
        ),
        (&["join", &closed], "Cannot reach 127.0.0.1"),
        (&["join", &website_invitation], "is not a Battleship server"),
        (
            &["join", &format!("wss://{address}/K7MQ2X")],
            "No secure connection",
        ),
        (&["host", "--listen", &address], "is in use"),
        (
            &["solo", "--size", "8", "--fleet", "6,6,6,6,6,6,6"],
            "use fewer ships or a larger grid",
        ),
        (&["solo", "--size", "5", "--lang", "fr"], "de 6 à 12"),
        (
            &["solo", "--turn", ESCAPES, "--lang=it"],
            "non va bene per --turn",
        ),
        (&["solo", "--nick", ESCAPES], "control character"),
        (&["resume"], "There is no game to resume"),
        (&["replay", "nowhere.json"], "There is no nowhere.json"),
        (
            &["replay", fixture("settings-v1.toml").to_str().unwrap()],
            "damaged at line 1",
        ),
    ] {
        let error = account.error(arguments).await;
        assert!(error.contains(sentence), "{error}");
        assert_inert(&error);
    }
    assert!(account.files("seats").is_empty(), "no seat is left behind");
}

#[tokio::test]
async fn a_broken_settings_file_is_reported_with_its_line_and_never_overwritten() {
    let text = "\u{FEFF}lang = \"FR\"\r\nmute = TRUE\r\nvolume = loud\r\n";
    let account = Account::with_settings(text);
    let mut client = account.piped(&["--nick", "Ada"]);
    client.until("settings.toml, ligne 3").await;
    client.ask("m", "Son activé").await;
    client.finish().await;
    assert_eq!(
        fs::read_to_string(account.home().join("settings.toml")).unwrap(),
        text
    );
}
