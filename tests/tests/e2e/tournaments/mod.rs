//! Tournaments, on one SQLite server and again across two PostgreSQL nodes.

mod terminal;

use std::time::{Duration, Instant};

use battleship_protocol::{
    Action, Activity, ClientMessage, CreateTournament, EndedBy, ErrorCode, Event, Format, Order,
    Rules, Seat, ServerMessage, Stall, StatusQuery, Token, TournamentPhase, TournamentState,
};
use battleship_tests::{Follower, Match, ServerProcess, rules, run, soak::soak_tournaments};
use serde_json::{Value, json};

use crate::{
    site::{Site, on_both_stores},
    tiny,
};

on_both_stores!(
    times = ["--heartbeat=200ms", "--no-rate-limits"];
    a_game_is_reserved_counted_and_has_no_rematch_and_no_chat_unless_allowed,
    the_organiser_renames_moves_and_removes_a_player_in_the_middle_of_a_game,
    one_who_has_left_is_not_paired_until_they_return_and_the_arena_says_why,
    the_clock_ends_a_game_that_both_have_left_even_after_a_crash,
    the_operator_lists_and_closes_it_with_its_games,
    kills_lose_no_pairing_and_count_no_game_twice,
);

/// The organiser, and Ada and Bob, each on a node of their own where there are two.
async fn gathering(site: &Site, format: Format, rules: Rules) -> [Follower; 3] {
    let organiser = Follower::organise(site.peer(0, "Teacher").await, format, rules)
        .await
        .unwrap();
    let ada = Follower::join(site.peer(0, "Ada").await, organiser.code())
        .await
        .unwrap();
    let bob = Follower::join(site.peer(1, "Bob").await, organiser.code())
        .await
        .unwrap();
    [organiser, ada, bob]
}

/// Takes both players' seats, on connections of their own.
async fn sit_down(site: &Site, players: [&mut Follower; 2]) -> Match {
    let mut peers = Vec::new();
    for (node, player) in players.into_iter().enumerate() {
        let mut peer = site.peer(node, "Ignored").await.being(&player.peer);
        peer.join(player.due().await).await.unwrap();
        peer.place().await.unwrap();
        peers.push(peer);
    }
    for peer in &mut peers {
        peer.until(|view| view.turn.is_some()).await;
    }
    peers.sort_by_key(|peer| peer.view().seat.map(Seat::index));
    let code = peers[0].view().code;
    let peers = peers.try_into().ok().unwrap();
    Match { code, peers }
}

fn is_over(state: &TournamentState) -> bool {
    state.standings.phase == TournamentPhase::Over
}

fn scores(state: &TournamentState) -> Vec<(&str, u32, u32)> {
    let players = state.standings.players.iter();
    players
        .map(|it| (it.nick.as_str(), it.wins, it.losses))
        .collect()
}

async fn a_game_is_reserved_counted_and_has_no_rematch_and_no_chat_unless_allowed(site: Site) {
    let [mut organiser, mut ada, mut bob] = gathering(&site, Format::Arena, tiny()).await;
    let code = organiser.code();
    assert_eq!(
        organiser.state.standings.rules.clock(),
        Some(Duration::from_secs(20))
    );
    assert_eq!(organiser.state.left_ms, Some(20 * 60_000));
    assert_eq!(
        ada.order(Order::StartTournament).await.err(),
        Some(ErrorCode::NotOrganiser)
    );
    let namesake = Follower::join(site.peer(1, "ADA").await, code).await;
    assert_eq!(namesake.err(), Some(ErrorCode::NickTaken));
    let mut stranger = site.peer(1, "Cy").await;
    assert_eq!(stranger.join(code).await, Err(ErrorCode::IsTournament));
    assert_eq!(stranger.watch(code).await, Err(ErrorCode::IsTournament));

    organiser.order(Order::StartTournament).await.unwrap();
    let mut game = sit_down(&site, [&mut ada, &mut bob]).await;
    assert_eq!(stranger.join(game.code).await, Err(ErrorCode::GameFull));
    assert_eq!(game.peers[0].say("ahoy").await, Err(ErrorCode::ChatOff));
    organiser
        .order(Order::SetTournament {
            open: None,
            chat: Some(true),
        })
        .await
        .unwrap();
    game.peers[0].until(|view| !view.chat_off).await;
    game.peers[0].say("ahoy").await.unwrap();

    let mut projector = Follower::watch(stranger, code).await.unwrap();
    let shot = game.shot().await;
    let target = shot.view.seat.unwrap().other();
    projector
        .until(|state| {
            state
                .grids
                .first()
                .is_some_and(|grids| grids[target].hits() == 1)
        })
        .await;
    organiser
        .order(Order::EndTournament { now: false })
        .await
        .unwrap();
    game.finish().await;
    assert_eq!(
        game.peers[0].act(Action::Rematch).await,
        Err(ErrorCode::WrongPhase)
    );
    let [winner, loser] = [target.other(), target].map(|seat| game.peers[seat].nick.as_str());
    assert_eq!(
        scores(projector.until(is_over).await),
        [(winner, 1, 0), (loser, 0, 1)]
    );
    let end = bob.until(is_over).await;
    assert_eq!((end.game, &end.played[..]), (None, &[game.code][..]));
}

async fn the_organiser_renames_moves_and_removes_a_player_in_the_middle_of_a_game(site: Site) {
    let [mut organiser, mut ada, mut bob] = gathering(&site, Format::Arena, Rules::default()).await;
    organiser.order(Order::StartTournament).await.unwrap();
    let mut game = sit_down(&site, [&mut ada, &mut bob]).await;
    game.shot().await;
    let player = bob.state.you.unwrap();
    let nick = "Robert".parse().unwrap();
    organiser
        .order(Order::RenamePlayer { player, nick })
        .await
        .unwrap();
    let [adas, bobs] = &mut game.peers;
    adas.until(|view| view.opponent().unwrap().nick.as_str() == "Robert")
        .await;

    let mut borrowed = site.peer(0, "Borrowed").await;
    let token = borrowed.token;
    organiser
        .order(Order::ReissuePlace { player, token })
        .await
        .unwrap();
    assert_eq!(bob.peer.error().await, Some(ErrorCode::Removed));
    assert_eq!(bobs.error().await, Some(ErrorCode::Replaced));
    let mut old_phone = site.peer(1, "Bob").await.being(&bob.peer);
    assert_eq!(old_phone.join(game.code).await, Err(ErrorCode::GameFull));
    let back = borrowed.join(game.code).await.unwrap().view;
    assert_eq!(back.me().unwrap().ships, bobs.view().me().unwrap().ships);
    let mut robert = Follower::join(borrowed, organiser.code()).await.unwrap();
    assert_eq!(
        (robert.state.you, robert.state.game),
        (Some(player), Some(game.code))
    );

    organiser
        .order(Order::RemovePlayer { player })
        .await
        .unwrap();
    assert_eq!(robert.peer.error().await, Some(ErrorCode::Removed));
    adas.event(|event| matches!(event, Event::Resigned { .. }))
        .await;
    assert_eq!(
        scores(ada.until(|state| !state.played.is_empty()).await),
        [("Ada", 1, 0)]
    );
}

async fn one_who_has_left_is_not_paired_until_they_return_and_the_arena_says_why(site: Site) {
    let [mut organiser, mut ada, bob] = gathering(&site, Format::Arena, tiny()).await;
    let returning = site.peer(1, "Bob").await.being(&bob.peer);
    drop(bob);
    let is_bob_away = |state: &TournamentState| {
        state
            .standings
            .find(1)
            .is_some_and(|it| it.1.state == Activity::Away)
    };
    organiser.until(is_bob_away).await;
    organiser.order(Order::StartTournament).await.unwrap();
    let stalled = ada
        .until(|state| state.standings.stalled == Some(Stall::TooFewPlayers))
        .await;
    assert_eq!(stalled.game, None);
    let mut bob = Follower::join(returning, organiser.code()).await.unwrap();
    assert_eq!(bob.due().await, ada.due().await);
}

async fn the_clock_ends_a_game_that_both_have_left_even_after_a_crash(mut site: Site) {
    let quick = rules(r#"{"size":6,"fleet":[6],"turn":"alternate","clock_ms":5000}"#);
    let [mut organiser, mut ada, _] = gathering(&site, Format::Knockout, quick).await;
    organiser.order(Order::StartTournament).await.unwrap();
    let room = ada.due().await;
    site.crash().await;
    let peer = site.peer(1, "Teacher").await.being(&organiser.peer);
    let mut organiser = Follower::join(peer, ada.code()).await.unwrap();
    assert!(organiser.state.organiser);
    organiser.until(is_over).await;
    let state = organiser.order(Order::TournamentResults).await.unwrap();
    let results = state.results.as_ref().unwrap();
    assert_eq!(
        (results.len(), results[0].code, results[0].score.ended_by),
        (1, room, EndedBy::Clock)
    );
}

async fn the_operator_lists_and_closes_it_with_its_games(site: Site) {
    let [mut organiser, mut ada, mut bob] = gathering(&site, Format::Arena, tiny()).await;
    let code = organiser.code();
    organiser.order(Order::StartTournament).await.unwrap();
    let mut first = sit_down(&site, [&mut ada, &mut bob]).await;
    first.peers[0].act(Action::Resign).await.unwrap();
    let second = bob
        .until(|state| state.played.len() == 1 && state.game.is_some())
        .await
        .game
        .unwrap();

    let rooms: Value =
        serde_json::from_str(&run(site.operator().args(["rooms", "--json"]))).unwrap();
    let fields = |room: &Value| {
        json!([
            room["code"],
            room["phase"],
            room["nicks"],
            room["score"],
            room["winner"],
            room["tournament"]
        ])
    };
    assert_eq!(
        fields(&rooms[0]),
        json!([code, "running", ["Bob", "Ada"], [1, 0], null, null])
    );
    assert_eq!(
        fields(&rooms[1]),
        json!([first.code, "over", ["Ada", "Bob"], [0, 1], 1, code])
    );
    let table = run(site.operator().arg("rooms"));
    assert!(table.contains("tournament (arena) of 2\n"), "{table}");
    assert!(
        table.contains(&format!(
            "\"Ada\" vs \"Bob\", score 0-1, won by \"Bob\", in tournament {code}"
        )),
        "{table}"
    );

    // A game that is closed begins again in another room.
    run(site.operator().args(["close", second.as_str()]));
    bob.until(|state| state.game.is_some_and(|game| game != second))
        .await;
    let said = run(site.operator().args(["close", code.as_str()]));
    assert_eq!(
        said.trim(),
        format!("Closed tournament {code}, and its 2 rooms.")
    );
    for follower in [&mut organiser, &mut bob] {
        assert_eq!(follower.peer.error().await, Some(ErrorCode::UnknownCode));
    }
    assert_eq!(run(site.operator().args(["rooms", "--json"])).trim(), "[]");
}

/// `battleship-soak` does the same 1,000 times.
async fn kills_lose_no_pairing_and_count_no_game_twice(mut site: Site) {
    let report = soak_tournaments(&mut site.nodes, 25, 1).await;
    assert!(report.tournaments >= 2 && report.games > 6);
}

#[tokio::test]
async fn it_comes_back_from_a_backup_and_expires_as_a_room_does() {
    let mut site = Site::start(None, &["--expire-finished=1ms", "--sweep-every=50ms"]).await;
    let [mut organiser, mut ada, _bob] = gathering(&site, Format::Arena, tiny()).await;
    organiser.order(Order::StartTournament).await.unwrap();
    let room = ada.due().await;
    let backup = site.node(0).database().with_extension("backup");
    run(site.operator().arg("backup").arg(&backup));
    organiser
        .order(Order::EndTournament { now: true })
        .await
        .unwrap();
    assert_eq!(ada.peer.error().await, Some(ErrorCode::UnknownCode));

    site.nodes[0].kill();
    assert!(run(site.operator().arg("restore").arg(&backup)).contains("Restored 2 rooms"));
    site.nodes[0].restart().await;
    let back = Follower::join(site.peer(0, "Ada").await.being(&ada.peer), ada.code())
        .await
        .unwrap();
    assert_eq!(back.state.game, Some(room));
}

#[tokio::test]
async fn it_needs_the_password_and_a_status_finds_it() {
    let server = ServerProcess::start(&["--create-password=hoist"]).await;
    let refused = Follower::organise(server.peer("Teacher").await, Format::Arena, tiny()).await;
    assert_eq!(refused.err(), Some(ErrorCode::WrongPassword));
    let peer = server.peer("Teacher").await;
    let mut create = CreateTournament::new(peer.token, tiny());
    create.password = Some(battleship_protocol::Password::new("hoist"));
    let organiser = Follower::begin(peer, ClientMessage::CreateTournament(create))
        .await
        .unwrap();
    let stranger = Token::from_random([7; 16]);
    for (token, expected) in [
        (None, Ok(false)),
        (Some(organiser.peer.token), Ok(true)),
        (Some(stranger), Err(ErrorCode::UnknownCode)),
    ] {
        let query = ClientMessage::Status(StatusQuery::new(organiser.code(), token));
        let answer = Follower::begin(server.peer("Asker").await, query).await;
        assert_eq!(answer.map(|it| it.state.organiser), expected);
    }
}

#[tokio::test]
async fn states_that_nobody_asked_for_come_at_most_once_a_second() {
    let server = ServerProcess::start(&[]).await;
    let began = Instant::now();
    let mut organiser = Follower::organise(server.peer("Teacher").await, Format::Arena, tiny())
        .await
        .unwrap();
    for pupil in 0..40 {
        Follower::join(
            server.peer(&format!("Pupil {pupil}")).await,
            organiser.code(),
        )
        .await
        .unwrap();
    }
    let mut count = 1;
    while !matches!(organiser.peer.next().await, Some(ServerMessage::Tournament(it)) if it.standings.players.len() == 40)
    {
        count += 1;
    }
    assert!(
        count <= began.elapsed().as_secs(),
        "{count} in {:?}",
        began.elapsed()
    );
}

#[tokio::test]
async fn a_full_server_says_so_and_loses_no_pairing() {
    let site = Site::start(None, &["--max-rooms=2", "--sweep-every=50ms"]).await;
    let other = site.peer(0, "Cy").await.create(tiny(), None).await.unwrap();
    let [mut organiser, mut ada, _bob] = gathering(&site, Format::Knockout, tiny()).await;
    organiser.order(Order::StartTournament).await.unwrap();
    ada.until(|state| state.standings.stalled == Some(Stall::ServerFull))
        .await;
    site.nodes[0].logged("--max-rooms").await;
    run(site.operator().args(["close", other.as_str()]));
    ada.due().await;
}
