//! Invitations as the real client shows them, and as they really arrive.

use battleship_tests::{Account, ServerProcess};

#[tokio::test(flavor = "multi_thread")]
async fn a_server_on_loopback_is_invited_to_there_and_found_again_in_a_message() {
    let server = ServerProcess::start(&[]).await;
    let (ada, bob) = (Account::new("Ada"), Account::new("Bob"));
    let mut creator = ada.piped(&["create", "--server", &server.address.to_string()]);
    let greeting = creator.until("Send your friend").await;
    let link = greeting.rsplit(' ').next().unwrap();
    assert!(link.starts_with(&format!("http://{}/", server.address)));
    creator.until("Only this computer").await;
    assert_eq!(
        creator.until("opens in a browser").await,
        "The invitation opens in a browser."
    );
    creator
        .ask("invite", "The invitation opens in a browser.")
        .await;

    let message = format!("Join me:\n“\u{200E}{link}”!");
    bob.piped(&["join", &message])
        .until("You are playing Ada")
        .await;
    let two = format!("{link} or {}/K7MQ2X", server.address);
    assert!(bob.error(&["join", &two]).await.contains("more than one"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_private_link_moves_a_seat_to_the_terminal_where_it_stays() {
    let server = ServerProcess::start(&[]).await;
    let (there, here) = (Account::new("Ada"), Account::new("Bob"));
    let address = server.address.to_string();
    let mut first = there.piped(&["create", "--server", &address, "--computer", "easy"]);
    first.until("Place your carrier").await;
    first.finish().await;
    let saved = std::fs::read(&there.files("seats")[0]).unwrap();
    let saved: serde_json::Value = serde_json::from_slice(&saved).unwrap();
    let [code, token] = ["code", "token"].map(|name| saved[name].as_str().unwrap());

    let link = format!("http://{address}/{code}#seat={token}");
    for arguments in [&["join", &link][..], &["join", &link], &["resume"]] {
        let mut moved = here.piped(arguments);
        moved.ask("i", "Ada has sunk").await;
        assert!(!moved.finish().await.contains(token));
    }
    assert_eq!(here.files("seats").len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_invitation_becomes_a_reminder_while_an_absent_opponent_owes_a_move() {
    let server = ServerProcess::start(&[]).await;
    let mut bob = server.peer("Bob").await;
    let code = bob.create(crate::tiny(), None).await.unwrap();
    drop(bob);
    let link = format!("http://{}/{code}", server.address);
    let account = Account::new("Ada");
    let mut ada = account.piped(&["join", &link]);
    ada.ask("random", "Waiting for Bob's fleet").await;
    ada.ask("invite", "Send this to your opponent").await;
    assert_eq!(ada.line().await, format!("Your turn in Battleship! {link}"));
}
