//! The real terminal client in a tournament.

use battleship_protocol::{Action, Format, Order, Phase};
use battleship_tests::{Account, Follower, Peer, ServerProcess};

use super::gathering;
use crate::{site::Site, tiny};

async fn lose(mut peer: Peer, follower: &mut Follower) {
    peer.join(follower.due().await).await.unwrap();
    peer.place().await.unwrap();
    peer.until(|view| view.phase == Phase::Battle).await;
    peer.act(Action::Resign).await.unwrap();
}

#[tokio::test]
async fn a_terminal_joins_plays_hears_the_standings_and_resumes() {
    let mut server = ServerProcess::start(&[]).await;
    let mut organiser = Follower::organise(server.peer("Teacher").await, Format::Knockout, tiny())
        .await
        .unwrap();
    let invitation = format!("{}/{}", server.address, organiser.code());
    let mut bob = Follower::join(server.peer("Bob").await, organiser.code())
        .await
        .unwrap();
    assert!(
        Account::new("bob")
            .error(&["join", &invitation])
            .await
            .contains("has that name")
    );

    let account = Account::new("Ada");
    let mut piped = account.piped(&["join", &invitation]);
    piped.until("You are in, Ada!").await;
    piped
        .ask("standings", "Waiting for the start, with 2 players.")
        .await;
    assert!(piped.finish().await.contains("battleship resume"));

    let mut screen = account.terminal(&["resume"]);
    screen.see("Tournament: Knockout").await;
    organiser.order(Order::StartTournament).await.unwrap();
    screen.see("Place your").await;
    screen.press("r\r");
    lose(server.peer("Bob").await.being(&bob.peer), &mut bob).await;
    screen.see("You win!").await;
    screen.see("Press N for the standings.").await;
    screen.press("n");
    screen.see("You win the tournament!").await;
    screen.press("n");
    screen.see("Rank 2, Bob: 0 wins, 1 loss.").await;
    screen.press("q");
    screen.finish().await;
    assert_eq!(account.files("records").len(), 1);

    let mut watcher = Account::new("Cy").piped(&["watch", &invitation]);
    watcher
        .until("Ada wins the tournament! Rank 1, Ada: 1 win, 0 losses.")
        .await;
    server.kill();
    watcher.until("Connection lost").await;
}

#[tokio::test]
async fn a_terminal_that_cannot_watch_a_game_is_told_why_and_stays_in_the_tournament() {
    let site = Site::start(None, &[]).await;
    let [mut organiser, mut ada, _bob] = gathering(&site, Format::Arena, tiny()).await;
    organiser.order(Order::StartTournament).await.unwrap();
    let mut spectators = [site.peer(0, "Di").await, site.peer(0, "Ed").await];
    for spectator in &mut spectators {
        spectator.watch(ada.due().await).await.unwrap();
    }
    let invitation = format!("{}/{}", site.node(0).address, organiser.code());
    let account = Account::new("Cy");
    let mut piped = account.piped(&["join", &invitation]);
    piped.until("Looking for your next opponent").await;
    piped.ask("1", "spectators").await;
    piped.ask("standings", "Rank 3, Cy").await;
}
