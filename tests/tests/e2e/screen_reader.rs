//! The terminal under Orca, by what Orca says and nothing else.

use battleship_protocol::{Action, Event, Phase};
use battleship_tests::{Account, ScreenReader, ServerProcess, rules};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Orca and a desktop: see tests/with-screen-reader"]
async fn a_blind_newcomer_is_offered_plain_mode_and_keeps_it() {
    let account = Account::new("Ada");
    let mut ada = ScreenReader::start(&account, &[]).await;
    let screen = ada.hear("Screen reader? Press F2.").await;
    let before_the_offer = screen.split("Screen reader?").next().unwrap();
    assert!(!before_the_offer.contains("Battleship"), "{screen}");

    let menu = ada.ask("F2", "Plain mode from now on.").await;
    assert!(menu.contains("1, Play the computer"), "{menu}");
    assert_eq!(
        ada.ask("Down", "2, ").await,
        "2, Host a game on this computer."
    );
    drop(ada);

    let mut ada = ScreenReader::start(&account, &[]).await;
    ada.hear("Plain mode. 1, Play the computer").await;
    assert_eq!(ada.ask("Up", "9, ").await, "9, Quit.");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Orca and a desktop: see tests/with-screen-reader"]
async fn a_whole_game_is_played_by_the_arrows_from_a_fresh_window() {
    let server = ServerProcess::start(&[]).await;
    let mut bob = server.peer("Bob").await;
    let two_ships = rules(r#"{"size":8,"fleet":[2,1]}"#);
    let code = bob.create(two_ships, None).await.unwrap();
    bob.place().await.unwrap();
    let account = Account::new("Ada");
    let invitation = format!("{}/{code}", server.address);
    let mut ada = ScreenReader::start(&account, &["join", &invitation, "--plain"]).await;

    ada.hear("Place your destroyer, 2 cells. It starts at cell A1.")
        .await;
    assert_eq!(ada.ask("Down", "A2").await, "A2 to B2, free");
    assert_eq!(ada.ask("Right", "B2").await, "B2 to C2, free");
    ada.ask("Return", "Place your patrol boat").await;
    let opening = ada.ask("Return", "The battle begins!").await;
    if opening.contains("Bob's turn.") {
        bob.until(|view| view.phase == Phase::Battle).await;
        bob.fire("H8").await.unwrap();
        ada.hear("H8 miss. Your turn.").await;
    }

    // News that comes after an arrow is spoken too.
    ada.ask("Down", "A2, untried").await;
    ada.ask("Return", "A2 miss. Bob's turn.").await;
    assert_eq!(ada.ask("Up", "A1").await, "A1, untried");
    bob.fire("B2").await.unwrap();
    assert_eq!(ada.hear("B2").await, "B2 hit. Bob's turn.");
    bob.fire("A4").await.unwrap();
    assert!(ada.hear("A4").await.starts_with("A4 miss. Your turn. "));

    ada.ask("s", "Say,").await;
    // On a slow machine Orca may miss a letter's echo, but not a line that is written again.
    for key in ["i", "x", "Home"] {
        ada.press(key);
    }
    ada.ask("h", "Say, hix").await;
    ada.press("End");
    ada.ask("BackSpace", "backspace").await;
    assert_eq!(ada.hear("x").await, "x");
    ada.ask("Return", "Ada says, hi.").await;
    bob.event(|event| matches!(event, Event::Chat(_))).await;
    bob.say("ahoy").await.unwrap();
    ada.hear("Bob says, ahoy. Your turn.").await;

    let report = ada.ask("i", "Ships afloat").await;
    assert!(report.starts_with("Ships afloat, Ada 2, Bob 2. Hits scored, 0 to 1."));
    for (key, answer) in [
        ("Return", "A1 hit. Your turn."),
        ("Right", "B1, untried"),
        ("Return", "B1 sunk, destroyer. Your turn."),
        ("Down", "B2, no ship can be here"),
        ("Down", "B3, untried"),
        ("Left", "A3, untried"),
        ("Return", "A3 sunk, patrol boat. You win!"),
        ("r", "You offered Bob a rematch."),
    ] {
        ada.ask(key, answer).await;
    }
    bob.act(Action::Rematch).await.unwrap();
    ada.hear("Game 2 begins. Score, Ada 1, Bob 0. Place your destroyer")
        .await;

    let said = ada.utterances();
    let is_noise = |text: &String| text == "blank" || text.contains([':', '"']);
    let game = said.iter().skip_while(|it| !it.contains("Plain mode."));
    assert!(
        !game.clone().any(is_noise) && game.count() > 25,
        "{said:#?}"
    );
}
