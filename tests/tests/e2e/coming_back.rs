//! The terminal over several sittings: its list of games, what happened meanwhile, and the tally.

use battleship_protocol::Code;
use battleship_tests::{Account, Peer, ServerProcess, rules};
use tokio::net::TcpListener;

use crate::tiny;

/// Bob makes a room, and Ada joins it from her terminal, types these lines and leaves.
async fn invite(server: &ServerProcess, ada: &Account, bob: &mut Peer, lines: &[&str]) -> Code {
    let slow = rules(r#"{"clock_ms":86400000}"#);
    let code = bob.create(slow, None).await.unwrap();
    let mut sitting = ada.piped(&["join", &format!("{}/{code}", server.address)]);
    sitting.until("Time left to place: ").await;
    for line in lines {
        sitting.send(line);
    }
    sitting.finish().await;
    code
}

#[tokio::test(flavor = "multi_thread")]
async fn the_menu_lists_each_game_with_the_players_moves_first_and_waits_for_no_server() {
    let ada = Account::new("Ada");
    let server = ServerProcess::start(&[]).await;
    let mut bob = server.peer("Bob").await;
    let owed = invite(&server, &ada, &mut bob, &[]).await;
    let mut cy = server.peer("Cy").await;
    let awaited = invite(&server, &ada, &mut cy, &["random"]).await;

    let mut doomed = ServerProcess::start(&[]).await;
    let mut di = doomed.peer("Di").await;
    let unheard_of = invite(&doomed, &ada, &mut di, &[]).await;
    doomed.kill();
    let _never_answers = TcpListener::bind(doomed.address).await.unwrap();

    let mut menu = ada.piped(&[]);
    let newest = menu.until("Resume").await;
    assert!(newest.ends_with(&format!("Resume {unheard_of}: Ada against Di")));
    menu.until("Quit").await;
    for row in [
        format!("Resume {owed}: Ada against Bob. Place your fleet. 4 days left."),
        format!("Resume {unheard_of}: Ada against Di"),
        format!("Resume {awaited}: Ada against Cy. Waiting for Cy's fleet. 4 days left."),
    ] {
        let line = menu.until("Resume").await;
        assert!(line.ends_with(&row), "{line}");
    }
    menu.ask("ok", "You are playing Bob.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_returning_player_hears_only_new_chat_and_one_word_leads_to_the_list() {
    let ada = Account::new("Ada");
    let server = ServerProcess::start(&[]).await;
    let mut bob = server.peer("Bob").await;
    let code = invite(&server, &ada, &mut bob, &[]).await;
    bob.say("first").await.unwrap();
    let heard = ada.piped(&["resume"]).finish().await;
    assert!(heard.contains(r#"Bob says: "first""#), "{heard}");

    bob.say("second").await.unwrap();
    let mut sitting = ada.piped(&["resume"]);
    let heard = sitting.until("Bob says").await;
    assert!(
        heard.contains("second") && !heard.contains("first"),
        "{heard}"
    );
    sitting.ask("games", &format!("Resume {code}")).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_score_outlasts_its_rooms_and_no_game_counts_twice() {
    let ada = Account::new("Ada");
    let server = ServerProcess::start(&[]).await;
    for news in ["Bob now leads 1 to 0.", "Bob now leads 2 to 0."] {
        let mut bob = server.peer("Bob").await;
        let code = bob.create(tiny(), None).await.unwrap();
        bob.place().await.unwrap();
        let mut sitting = ada.piped(&["join", &format!("{}/{code}", server.address)]);
        sitting.ask("random", "The battle begins!").await;
        // A game with no shot leaves no record.
        if bob.until(|view| view.turn.is_some()).await.is_my_turn() {
            bob.fire("H8").await.unwrap();
            sitting.until("Bob fires at H8").await;
        }
        sitting.ask("h8", "H8: ").await;
        sitting.send("resign");
        sitting.ask("yes", news).await;
        sitting.finish().await;

        let again = ada.piped(&["resume", code.as_str()]).finish().await;
        assert!(
            again.contains("Bob wins.") && !again.contains("now leads"),
            "{again}"
        );
    }
    ada.piped(&[])
        .ask("info", "Against Bob: 0 wins, 2 losses.")
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_solo_game_takes_a_clock_in_hours_and_is_listed_as_it_was_left() {
    let ada = Account::new("Ada");
    let heard = ada.piped(&["solo", "--clock", "8h"]).finish().await;
    assert!(heard.contains("8 hours for each shot."), "{heard}");
    let menu = ada.piped(&[]).finish().await;
    assert!(menu.contains("Place your fleet. 39 hours left."), "{menu}");
}
