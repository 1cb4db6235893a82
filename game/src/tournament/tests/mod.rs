//! Whole tournaments: their pairings, scores and refusals.

mod event;

use battleship_protocol::{Activity, Order, Stall};
use rand::{RngExt, seq::IndexedRandom};

use self::event::{Event, ORGANISER, join, token};
use super::*;

#[test]
fn a_knockout_of_any_size_has_one_champion_and_byes_only_at_its_start() {
    for players in (2..=33).chain([200]) {
        let mut event = Event::started(Format::Knockout, players, players.into());
        let first_round = event.standings().bracket[0].clone();
        let byes = first_round
            .iter()
            .filter(|tie| tie.players[1].is_none())
            .count();
        assert_eq!(byes, usize::from(players.next_power_of_two() - players));
        assert!(first_round.iter().all(|tie| tie.players[0].is_some()));
        while let Some(game) = event.standings().games.choose(&mut event.rng) {
            let winner = game.players[event.rng.random_range(0..2)];
            event.sink(winner);
        }
        let standings = event.standings();
        assert_eq!(standings.phase, TournamentPhase::Over);
        assert_eq!(event.tournament.reports().len(), usize::from(players - 1));
        let last_tie = standings.bracket.last().unwrap()[0];
        assert_eq!(last_tie.winner, Some(standings.players[0].number));
        assert!(
            last_tie
                .players
                .contains(&Some(standings.players[1].number))
        );
        assert!(
            standings.players[1..]
                .iter()
                .all(|it| it.losses == 1 && it.state == Activity::Out)
        );
        event.assert_replays();
    }
}

#[test]
fn removals_never_stall_a_knockout() {
    for seed in 0..60 {
        let mut event = Event::started(Format::Knockout, 11, seed);
        while let Some(&game) = event.standings().games.choose(&mut event.rng) {
            let player = event.rng.random_range(0..11);
            let _ = event.order(ORGANISER, Order::RemovePlayer { player });
            let (_, fixture) = event
                .tournament
                .fixtures()
                .into_iter()
                .find(|it| it.0 == game.code)
                .unwrap();
            event.sink(game.players[fixture.removed.map_or(Seat::Creator, Seat::other)]);
        }
        assert_eq!(event.standings().phase, TournamentPhase::Over, "{seed}");
        event.assert_replays();
    }
}

#[test]
fn whatever_happens_in_an_arena_nobody_is_in_two_games_and_each_counts_once() {
    for seed in 0..20 {
        let mut event = Event::started(Format::Arena, 9, seed);
        let mut finished = 0;
        while event.standings().phase != TournamentPhase::Over {
            let player = event.rng.random_range(0..9);
            match event.rng.random_range(0..10) {
                0 => _ = event.present.remove(&player),
                1 | 2 => _ = event.present.insert(player),
                3 => {
                    _ = event.order(
                        player,
                        Order::SitOut {
                            out: finished % 3 == 0,
                        },
                    )
                }
                _ if event.game_of(player).is_some() => {
                    event.sink(player);
                    finished += 1;
                }
                _ => {}
            }
            let before = event.standings().games;
            event.wait(5);
            let standings = event.standings();
            let playing: Vec<_> = standings
                .games
                .iter()
                .flat_map(|game| game.players)
                .collect();
            assert_eq!(playing.iter().collect::<HashSet<_>>().len(), playing.len());
            let new = standings.games.iter().filter(|game| !before.contains(game));
            assert!(
                new.flat_map(|game| game.players)
                    .all(|it| event.present.contains(&it))
            );
            assert_eq!(
                standings.players.iter().map(|it| it.wins).sum::<u32>(),
                finished
            );
            assert!(
                standings
                    .players
                    .is_sorted_by(|one, other| one.wins >= other.wins)
            );
        }
        assert!(finished > 20 && event.now >= Moment(20 * 60_000));
        event.assert_replays();
    }
}

#[test]
fn the_longest_wait_goes_first_and_meets_the_nearest_score() {
    let mut event = Event::started(Format::Arena, 3, 0);
    assert_eq!(event.opponent(0), Some(1));
    event.wait(1);
    event.sink(0);
    assert_eq!(event.opponent(2), Some(1), "neither has a win");
    event.wait(1);
    event.sink(2);
    assert_eq!(event.opponent(0), Some(2), "both have one");
}

#[test]
fn two_who_have_just_met_wait_for_others_but_not_for_long_and_not_for_nobody() {
    let mut event = Event::started(Format::Arena, 4, 0);
    event.sink(0);
    event.wait(10);
    assert_eq!(event.opponent(0), None);
    event.sink(2);
    assert_eq!([0, 1].map(|it| event.opponent(it)), [Some(2), Some(3)]);
    event.sink(0);
    event.wait(15);
    assert_eq!(event.opponent(0), Some(2));

    let mut alone = Event::started(Format::Arena, 2, 0);
    alone.sink(0);
    assert_eq!(alone.opponent(0), Some(1));
}

#[test]
fn only_the_first_early_resignation_lifts_a_friend() {
    let mut event = Event::started(Format::Arena, 2, 0);
    for _ in 0..5 {
        event.win(0, EndedBy::Resigned, 8);
    }
    assert_eq!(event.wins(0), 1);
    assert_eq!(event.standings().find(0).unwrap().1.hits, 8);
    assert_eq!(event.standings().find(1).unwrap().1.losses, 5);
    event.win(0, EndedBy::Resigned, 9);
    assert_eq!(event.wins(0), 2, "half of the fleet was hit");
    event
        .order(ORGANISER, Order::RemovePlayer { player: 1 })
        .unwrap();
    event.win(0, EndedBy::Resigned, 0);
    assert_eq!(event.wins(0), 3, "a removal does not harm the opponent");
}

#[test]
fn new_names_that_only_resign_count_as_one_and_the_winner_can_tell() {
    let mut event = Event::started(Format::Arena, 1, 0);
    for puppet in 1..=4 {
        event.present = [0, puppet].into();
        event.join(puppet, &format!("P{puppet}")).unwrap();
        if puppet == 4 {
            event.sink(puppet);
        }
        event.present.remove(&puppet);
        event.win(0, EndedBy::Resigned, 0);
        let is_withheld = event.tournament.is_win_withheld(0);
        assert_eq!(is_withheld, matches!(puppet, 2 | 3), "{puppet}");
    }
    assert_eq!(event.wins(0), 2);
}

#[test]
fn after_a_loss_by_the_clock_a_redial_is_a_return_only_for_one_who_had_gone() {
    for had_gone in [false, true] {
        let mut event = Event::started(Format::Arena, 2, 0);
        event.present.retain(|&player| player == 0 || !had_gone);
        event.win(0, EndedBy::Clock, 0);
        assert_eq!(event.opponent(0), None);
        event.present.insert(1);
        let mut redial = join(1, "P1");
        redial.resume = true;
        event.decide(|session, _| session.join(&redial, false).unwrap());
        assert_eq!(event.opponent(0).is_some(), had_gone);
        assert_eq!(event.tournament.is_sitting_out(1), !had_gone);
    }
}

#[test]
fn whoever_is_away_resting_or_out_of_time_is_not_paired_and_the_arena_says_why() {
    let mut event = Event::started(Format::Arena, 2, 0);
    event.win(0, EndedBy::Clock, 0);
    assert_eq!(
        event.standings().find(1).unwrap().1.state,
        Activity::TimedOut
    );
    assert_eq!(event.standings().stalled, Some(Stall::TooFewPlayers));
    event.join(1, "P1").unwrap();
    assert_eq!(
        (event.opponent(0), event.standings().stalled),
        (Some(1), None)
    );

    event.order(1, Order::SitOut { out: true }).unwrap();
    event.sink(0);
    event.join(1, "P1").unwrap();
    assert_eq!(event.opponent(0), None, "a reload does not end a rest");
    event.present.remove(&1);
    event.order(1, Order::SitOut { out: false }).unwrap();
    assert_eq!(event.opponent(0), None);
    event.present.insert(1);
    event.wait(0);
    assert_eq!(event.opponent(0), Some(1));
}

#[test]
fn an_ending_waits_for_its_games_unless_it_is_for_now_and_time_can_be_added() {
    let mut event = Event::started(Format::Arena, 2, 0);
    event.wait(21 * 60);
    assert!(event.standings().ending);
    assert_eq!(event.join(5, "Late"), Err(ErrorCode::TournamentClosed));
    event
        .order(ORGANISER, Order::ExtendTournament { minutes: 5 })
        .unwrap();
    assert_eq!(event.tournament.time_left(event.now), Some(in_minutes(5)));
    event.sink(0);
    event
        .order(ORGANISER, Order::EndTournament { now: false })
        .unwrap();
    assert_eq!(event.standings().phase, TournamentPhase::Running);
    event.sink(0);
    assert_eq!(
        (event.standings().phase, event.wins(0)),
        (TournamentPhase::Over, 2)
    );

    let mut cut_short = Event::started(Format::Arena, 2, 0);
    cut_short
        .order(ORGANISER, Order::EndTournament { now: true })
        .unwrap();
    assert_eq!(cut_short.standings().phase, TournamentPhase::Over);
    assert!(cut_short.standings().games.is_empty() && cut_short.tournament.fixtures().is_empty());
}

#[test]
fn each_refusal_has_its_code() {
    use ErrorCode::*;
    let mut event = Event::new(Format::Knockout, 1, 0);
    assert_eq!(
        event.order(ORGANISER, Order::StartTournament),
        Err(TooFewPlayers)
    );
    assert_eq!(event.order(0, Order::StartTournament), Err(NotOrganiser));
    event.join(1, "Zoë Li").unwrap();
    for namesake in ["ZOË LI", "Zoe\u{308}  Li", "Ｚoë\u{200D} Li"] {
        assert_eq!(event.join(2, namesake), Err(NickTaken), "{namesake}");
    }
    let rename = |player, nick: &str| Order::RenamePlayer {
        player,
        nick: nick.parse().unwrap(),
    };
    assert_eq!(event.order(ORGANISER, rename(0, "zoë li")), Err(NickTaken));
    assert_eq!(event.order(ORGANISER, rename(1, "zoë li")), Ok(()));
    assert_eq!(event.order(ORGANISER, rename(9, "Cy")), Err(NotInGame));
    assert_eq!(event.order(0, Order::SitOut { out: true }), Err(WrongPhase));
    let reissue = |holder| Order::ReissuePlace {
        player: 0,
        token: token(holder),
    };
    assert_eq!(event.order(ORGANISER, reissue(1)), Err(BadMessage));
    event.order(ORGANISER, reissue(7)).unwrap();
    assert_eq!(event.join(0, "Again"), Err(Removed));
    event
        .order(
            ORGANISER,
            Order::SetTournament {
                open: Some(false),
                chat: None,
            },
        )
        .unwrap();
    assert_eq!(event.join(3, "Cy"), Err(TournamentClosed));
    assert_eq!(event.join(7, "Anything"), Ok(()));

    let mut full = Event::new(Format::Arena, 512, 0);
    assert_eq!(full.join(512, "One more"), Err(TournamentFull));
}

#[test]
fn a_damaged_history_is_an_error() {
    let event = Event::started(Format::Arena, 2, 0);
    for text in [
        "{}",
        r#"{"tournament":[{"removed":{"player":9}}]}"#,
        r#"{"tournament":[{"paired":{"code":"K7MQ2X","players":[0,9]}}]}"#,
        r#"{"tournament":[{"moved":{"game":5,"code":"K7MQ2X"}}]}"#,
    ] {
        let history = [event.history.clone(), vec![(Moment(0), text.to_owned())]].concat();
        assert!(
            Tournament::replay(event.tournament.code, &history).is_err(),
            "{text}"
        );
    }
}
