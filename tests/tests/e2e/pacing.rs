//! The real client, and time: the clock, and the computer's shots that are held back.

use std::net::SocketAddr;

use battleship_protocol::Phase;
use battleship_tests::{Account, ServerProcess, eventually, rules};
use futures_util::{StreamExt, TryStreamExt};
use serde_json::Value;
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::{accept_async, client_async, tungstenite::Message};

const CTRL_C: &str = "\x03";

/// Relays one client, and tells it that the room's creator is a computer. So a test can make the
/// computer's moves.
async fn with_creator_as_computer(server: SocketAddr) -> SocketAddr {
    let door = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = door.local_addr().unwrap();
    tokio::spawn(async move {
        let (call, _) = door.accept().await.unwrap();
        let (to_client, from_client) = accept_async(call).await.unwrap().split();
        let stream = TcpStream::connect(server).await.unwrap();
        let (socket, _) = client_async(format!("ws://{server}/ws"), stream)
            .await
            .unwrap();
        let (to_server, from_server) = socket.split();
        let _ = tokio::join!(
            from_client.forward(to_server),
            from_server.map_ok(disguise).forward(to_client),
        );
    });
    address
}

fn disguise(frame: Message) -> Message {
    let Message::Text(text) = frame else {
        return frame;
    };
    let mut message: Value = serde_json::from_str(&text).unwrap();
    if let Some(creator) = message.pointer_mut("/view/players/0") {
        creator["computer"] = "easy".into();
    }
    Message::text(message.to_string())
}

#[tokio::test(flavor = "multi_thread")]
async fn ctrl_c_while_the_computers_winning_shot_is_held_back_keeps_the_record() {
    let server = ServerProcess::start(&[]).await;
    let mut computer = server.peer("Computer").await;
    let one_boat = rules(r#"{"size":8,"fleet":[1]}"#);
    let code = computer.create(one_boat, None).await.unwrap();
    computer.place().await.unwrap();

    let account = Account::with_settings("nick = \"Ada\"\nmute = true\npace_ms = 5000\n");
    let relay = with_creator_as_computer(server.address).await;
    let mut ada = account.terminal(&["join", &format!("{relay}/{code}"), "--plain"]);
    ada.see("Place your patrol boat").await;
    ada.press(":a1\r");
    let battle = computer.until(|view| view.phase == Phase::Battle).await;
    if !battle.is_my_turn() {
        ada.see("Your turn.").await;
        ada.press(":h8\r");
        computer.until(|view| view.is_my_turn()).await;
    }
    computer.fire("A1").await.unwrap();

    let has_arrived = async || account.files("records").pop();
    eventually("the winning shot reaches the client", has_arrived).await;
    ada.press(CTRL_C);
    let left_on_screen = ada.finish().await;
    assert!(!left_on_screen.contains("A1 sunk"), "{left_on_screen}");

    let record = &account.files("records")[0];
    let mut review = account.piped(&["replay", record.to_str().unwrap()]);
    review.ask("i", "Captain Splash wins.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn t_gives_the_time_left_in_every_mode() {
    // From ten minutes, this holds for a minute.
    let time_left = [" 10 minutes. Your turn.", " 9 minutes"];
    let account = Account::new("Ada");

    let mut script = account.piped(&["solo", "--clock=600"]);
    script.send("random\nt");
    assert!(script.until_any(&time_left).await.ends_with("Your turn."));

    for flags in [&[][..], &["--plain"]] {
        let mut client = account.terminal(&[&["solo", "--clock=600"], flags].concat());
        client.see("Place your carrier").await;
        client.press(":random\r");
        client.see("Your turn.").await;
        client.press("t");
        client.see_any(&time_left).await;
    }
}
