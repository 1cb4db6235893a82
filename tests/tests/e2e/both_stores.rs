//! The protocol, on one SQLite server and again with the players on two PostgreSQL nodes.

use battleship_protocol::{
    Action, EndedBy, ErrorCode, Event, Level, Phase, Rules, Seat, ServerMessage,
};
use battleship_tests::{Match, rules, top_rows};
use serde_json::{Value, json};

use crate::{
    site::{Site, on_both_stores},
    tiny,
};

on_both_stores!(
    each_refusal_has_its_code_and_changes_nothing,
    answers_come_in_order_and_only_they_repeat_the_id,
    a_token_takes_its_seat_back,
    an_absent_opponents_game_can_be_claimed,
    crossed_and_repeated_offers_start_one_rematch,
    chat_is_limited_and_unseen_by_spectators,
    spectators_are_counted_capped_and_know_no_more_than_both_players,
    a_salvo_has_a_shot_for_each_ship_afloat,
    the_computer_plays_every_rule_set_and_a_rematch,
    the_clock_fires_for_a_player_on_another_node,
    every_phase_comes_back_after_a_crash,
);

async fn each_refusal_has_its_code_and_changes_nothing(site: Site) {
    let mut stranger = site.peer(1, "Cy").await;
    assert_eq!(stranger.fire("A1").await, Err(ErrorCode::NotInGame));
    assert_eq!(
        stranger.join("222222".parse().unwrap()).await,
        Err(ErrorCode::UnknownCode)
    );
    assert_eq!(
        stranger
            .create(rules(r#"{"size":8,"fleet":[6,6,6,6,6,6,6]}"#), None)
            .await,
        Err(ErrorCode::BadRules)
    );
    stranger.create(Rules::default(), None).await.unwrap();
    assert_eq!(stranger.fire("A1").await, Err(ErrorCode::WrongPhase));
    let touching = top_rows(&rules(r#"{"touching":true}"#));
    assert_eq!(
        stranger.act(Action::Place { ships: touching }).await,
        Err(ErrorCode::BadFleet)
    );
    assert_eq!(stranger.place().await.unwrap().view.phase, Phase::Waiting);

    let mut game = site.begin(Rules::default()).await;
    assert_eq!(stranger.join(game.code).await, Err(ErrorCode::GameFull));
    let before = game.shot().await;
    let [shooter, other] = game.by_turn();
    assert_eq!(other.fire("B1").await, Err(ErrorCode::NotYourTurn));
    assert_eq!(other.place().await, Err(ErrorCode::WrongPhase));
    assert_eq!(other.act(Action::Rematch).await, Err(ErrorCode::WrongPhase));
    assert_eq!(shooter.fire("K1").await, Err(ErrorCode::OffGrid));
    assert_eq!(shooter.fire("A1").await, Err(ErrorCode::AlreadyFired));
    assert_eq!(game.shot().await.seq, before.seq + 1);

    game.finish().await;
    let end = game.peers[1].view();
    assert_eq!(
        (end.winner, end.ended_by),
        (before.view.seat, Some(EndedBy::Sunk))
    );
    assert!(
        end.players
            .iter()
            .all(|player| player.ships.iter().all(Option::is_some)),
        "both fleets are shown"
    );
}

async fn answers_come_in_order_and_only_they_repeat_the_id(site: Site) {
    let mut game = site.begin(Rules::default()).await;
    let [shooter, other] = game.by_turn();
    for (id, at) in ["A1", "A1", "Z9", "B1"].into_iter().enumerate() {
        shooter
            .send(json!({"type": "fire", "at": at, "id": id, "new_field": []}).to_string())
            .await;
    }
    let mut answers = Vec::new();
    while answers.len() < 4 {
        let frame: Value = serde_json::to_value(shooter.next().await.unwrap()).unwrap();
        answers.extend(
            frame
                .get("id")
                .map(|id| format!("{id} {}", frame["type"].as_str().unwrap())),
        );
    }
    assert_eq!(answers, ["0 update", "1 error", "2 error", "3 update"]);
    other.event(|event| matches!(event, Event::Shot(_))).await;
    assert_eq!(other.last.as_ref().unwrap().id, None);
}

async fn a_token_takes_its_seat_back(site: Site) {
    let mut game = site.begin(Rules::default()).await;
    let shots = [game.shot().await.event, game.shot().await.event];
    let mut again = site.peer(1, "Ada").await.being(&game.peers[0]);
    let Event::Attached(attached) = again.join(game.code).await.unwrap().event else {
        panic!()
    };
    assert_eq!(
        attached
            .shots
            .into_iter()
            .map(Event::Shot)
            .collect::<Vec<_>>(),
        shots
    );
    assert_eq!(again.view().seat, Some(Seat::Creator));
    assert_eq!(game.peers[0].error().await, Some(ErrorCode::Replaced));
    assert_eq!(game.peers[0].next().await, None);
    game.peers[0] = again;
    game.finish().await;
}

async fn an_absent_opponents_game_can_be_claimed(site: Site) {
    let mut game = site.begin(Rules::default()).await;
    game.pass_turn_to(Seat::Joiner).await;
    let Match {
        code,
        peers: [mut ada, bob],
    } = game;
    ada.until(|view| view.players[1].online).await;
    assert_eq!(ada.act(Action::Claim).await, Err(ErrorCode::NotAbsent));
    let mut again = site.peer(1, "Bob").await.being(&bob);
    drop(bob);
    ada.event(|event| {
        *event
            == Event::Presence {
                seat: Seat::Joiner,
                online: false,
            }
    })
    .await;
    again.join(code).await.unwrap();
    ada.event(|event| {
        *event
            == Event::Presence {
                seat: Seat::Joiner,
                online: true,
            }
    })
    .await;
    assert_eq!(ada.act(Action::Claim).await, Err(ErrorCode::NotAbsent));

    drop(again);
    ada.until(|view| view.players[1].claimable_in_ms.is_some())
        .await;
    let claimed =
        battleship_tests::eventually("the claim", async || ada.act(Action::Claim).await.ok())
            .await
            .view;
    assert_eq!(
        (claimed.winner, claimed.ended_by),
        (Some(Seat::Creator), Some(EndedBy::Absent))
    );
}

async fn crossed_and_repeated_offers_start_one_rematch(site: Site) {
    let mut game = site.begin(tiny()).await;
    let mut watcher = site.peer(1, "Cy").await;
    watcher.watch(game.code).await.unwrap();
    game.peers[0].act(Action::Resign).await.unwrap();
    let [ada, bob] = &mut game.peers;
    let offered = ada.act(Action::Rematch).await.unwrap();
    assert_eq!(ada.act(Action::Rematch).await.unwrap().seq, offered.seq);
    assert_eq!(bob.act(Action::Rematch).await.unwrap().view.game, 2);
    bob.send(r#"{"type":"resign","game":1}"#).await;
    assert_eq!(bob.error().await, Some(ErrorCode::WrongPhase));

    bob.act(Action::Resign).await.unwrap();
    let crossed = tokio::join!(ada.act(Action::Rematch), bob.act(Action::Rematch));
    assert!(crossed.0.is_ok() && crossed.1.is_ok());
    assert_eq!(ada.act(Action::Rematch).await, Err(ErrorCode::WrongPhase));
    let seen = watcher.until(|view| view.game == 3).await;
    assert_eq!(
        (seen.phase, seen.players[0].wins, seen.players[1].wins),
        (Phase::Placing, 1, 1)
    );
}

async fn chat_is_limited_and_unseen_by_spectators(site: Site) {
    let mut game = site.begin(tiny()).await;
    let mut watcher = site.peer(0, "Cy").await;
    let seq = watcher.watch(game.code).await.unwrap().seq;
    assert_eq!(watcher.say("boo").await, Err(ErrorCode::NotInGame));
    let [ada, bob] = &mut game.peers;
    for text in ["\u{1b}[2J", "", &"x".repeat(201)] {
        bob.send(json!({"type": "chat", "text": text}).to_string())
            .await;
        assert_eq!(bob.error().await, Some(ErrorCode::BadChat));
    }
    for text in ["psst", "<b>'; --", "你好"] {
        bob.say(text).await.unwrap();
        ada.event(|event| matches!(event, Event::Chat(line) if line.text.as_str() == text && line.seat == Seat::Joiner)).await;
    }
    assert_eq!(bob.say("more").await, Err(ErrorCode::RateLimited));

    let shot = game.shot().await;
    loop {
        let Some(ServerMessage::Update(update)) = watcher.next().await else {
            panic!()
        };
        assert!(!matches!(update.event, Event::Chat(_)));
        if update.event == shot.event {
            break assert_eq!(update.seq, seq + 1);
        }
    }
    assert!(
        matches!(watcher.watch(game.code).await.unwrap().event, Event::Attached(attached) if attached.chat.is_empty())
    );
}

async fn spectators_are_counted_capped_and_know_no_more_than_both_players(site: Site) {
    let mut game = site.begin(rules(r#"{"fleet":[1,2]}"#)).await;
    let mut watchers = [site.peer(0, "Cy").await, site.peer(1, "Di").await];
    for watcher in &mut watchers {
        watcher.watch(game.code).await.unwrap();
        assert_eq!(watcher.act(Action::Resign).await, Err(ErrorCode::NotInGame));
    }
    game.peers[0].until(|view| view.spectators == 2).await;
    assert_eq!(
        site.peer(0, "Ed").await.watch(game.code).await,
        Err(ErrorCode::TooManySpectators)
    );

    game.shot().await;
    let seen = watchers[1].until(|view| view.last_shot.is_some()).await;
    assert_eq!(
        seen.players
            .iter()
            .flat_map(|player| &player.ships)
            .flatten()
            .count(),
        1,
        "only the sunk ship"
    );
    drop(watchers);
    game.peers[1]
        .event(|event| *event == Event::Spectators { count: 0 })
        .await;
}

async fn a_salvo_has_a_shot_for_each_ship_afloat(site: Site) {
    let mut game = site
        .begin(rules(r#"{"fleet":[1,2,2],"turn":"salvo"}"#))
        .await;
    let mut left = Vec::new();
    for _ in 0..5 {
        left.push(game.shot().await.view.shots_left);
    }
    // Each side's first shot sinks a ship, so the second volley is of two and so is the third.
    assert_eq!(left, [2, 1, 2, 1, 2]);
}

async fn the_computer_plays_every_rule_set_and_a_rematch(site: Site) {
    let russian = r#"{"fleet":[4,3,3,2,2,2,1,1,1,1]}"#;
    for (level, json) in [
        (Level::Easy, r#"{"turn":"salvo"}"#),
        (Level::Normal, r#"{"size":8,"turn":"alternate"}"#),
        (Level::Hard, russian),
    ] {
        let mut ada = site.peer(0, "Ada").await;
        let mut watcher = site.peer(1, "Cy").await;
        // With a spectator there, both nodes try to move for the computer.
        watcher
            .watch(ada.create(rules(json), Some(level)).await.unwrap())
            .await
            .unwrap();
        let ships = battleship_protocol::Fleet::random(&rules(json), 1)
            .unwrap()
            .ships()
            .to_vec();
        ada.act(Action::Place { ships }).await.unwrap();
        assert_eq!(ada.play_on().await.players[1].computer, Some(level));
        ada.act(Action::Rematch).await.unwrap();
        watcher
            .until(|view| view.game == 2 && view.players[1].placed)
            .await;
    }
}

async fn the_clock_fires_for_a_player_on_another_node(site: Site) {
    let mut game = site.begin(rules(r#"{"clock_ms":5000}"#)).await;
    let [late, waiting] = game.by_turn();
    let Event::Shot(shot) = waiting.event(|event| matches!(event, Event::Shot(_))).await else {
        panic!()
    };
    assert!(shot.timed_out && Some(shot.by) == late.view().seat);
    assert_eq!(
        late.event(|event| matches!(event, Event::Shot(_))).await,
        Event::Shot(shot)
    );
}

async fn every_phase_comes_back_after_a_crash(mut site: Site) {
    let mut peers = [
        site.peer(0, "Waiting").await,
        site.peer(0, "Placing").await,
        site.peer(0, "Solo").await,
    ];
    for (peer, computer) in peers.iter_mut().zip([None, None, Some(Level::Hard)]) {
        peer.create(tiny(), computer).await.unwrap();
        peer.place().await.unwrap();
    }
    site.peer(1, "Bob")
        .await
        .join(peers[1].view().code)
        .await
        .unwrap();
    peers[1].until(|view| view.phase == Phase::Placing).await;
    peers[2].until(|view| view.is_my_turn()).await;
    let mut fighting = site.begin(Rules::default()).await;
    let mut over = site.begin(tiny()).await;
    fighting.shot().await;
    fighting.peers[0].say("still here?").await.unwrap();
    over.finish().await;
    over.peers[0].act(Action::Rematch).await.unwrap();

    site.crash().await;
    let mut returned = Vec::new();
    for before in peers.iter().chain([&fighting.peers[0], &over.peers[0]]) {
        let mut peer = site.peer(1, "Again").await.being(before);
        let mut then = before.view().clone();
        let mut now = peer.join(before.view().code).await.unwrap().view;
        for player in then.players.iter_mut().chain(&mut now.players) {
            player.online = true;
            player.claimable_in_ms = None;
        }
        assert_eq!(now, then);
        returned.push(peer);
    }
    assert!(
        matches!(&returned[3].last.as_ref().unwrap().event, Event::Attached(attached) if attached.chat.len() == 1)
    );
    assert!(returned[2].play_on().await.winner.is_some());
}
