//! Where a tournament's follower is taken, what they are told, and the spreadsheets.

use std::{sync::Arc, time::Instant};

use battleship_protocol::{
    Activity, Code, Entrant, Event, Format, LiveGame, Rules, Standings, TournamentPhase,
    TournamentState,
};

use super::{
    ADA, BOB, SECOND,
    table::{Table, spoken, voice},
};
use crate::{Bulletin, FirstLayout, Hall, News, Place, Sheet};

fn standings(nicks: &[&str]) -> Standings {
    let mut standings = Standings::new(Code::from_random(1), Format::Arena, Rules::default());
    standings.phase = TournamentPhase::Running;
    standings.players = (0..)
        .zip(nicks)
        .map(|(number, nick)| Entrant::new(number, nick.parse().unwrap()))
        .collect();
    standings
}

/// For Ada, who has won the games that she has `played`.
fn state(game: Option<Code>, played: &[Code]) -> TournamentState {
    let mut standings = standings(&["Ada", "Bob", "Cy", "Di"]);
    standings.players[0].wins = played.len() as u32;
    standings.games.push(LiveGame {
        code: others_game(),
        players: [2, 3],
    });
    if game.is_some() {
        standings.players[0].state = Activity::Playing;
    }
    let mut state = TournamentState::new(Arc::new(standings));
    (state.you, state.game, state.played) = (Some(0), game, played.to_vec());
    state
}

fn others_game() -> Code {
    Code::from_random(2)
}

fn heard(hall: &mut Hall) -> Vec<String> {
    hall.take_effects().iter().filter_map(spoken).collect()
}

#[test]
fn a_player_is_taken_into_a_game_sees_its_result_and_comes_back_to_their_rank() {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, None);
    let (room, now) = (table.plays[0].view().code, table.now);
    let mut hall = Hall::open(state(None, &[]), None, voice("en"), now);
    assert_eq!(hall.move_on(now), None);
    assert_eq!(heard(&mut hall), ["Looking for your next opponent."]);

    hall.watch(others_game());
    assert_eq!(hall.move_on(now), Some(Place::Watching(others_game())));
    hall.hear(state(Some(room), &[]), now);
    assert_eq!(
        hall.move_on(now),
        Some(Place::Playing(room)),
        "their own game comes first"
    );
    hall.come_back();
    assert_eq!(hall.move_on(now), None, "it is not over");

    // The tournament hears of the end before the player has been told.
    hall.hear(state(None, &[room]), now);
    assert_eq!(hall.move_on(now + 60 * SECOND), None);
    hall.note_play(&table.shots("A1 B1").plays[0], now);
    assert_eq!(hall.move_on(now + 6 * SECOND), None);
    assert_eq!(hall.move_on(hall.wake_at().unwrap()), Some(Place::Hall));
    assert_eq!(
        heard(&mut hall),
        ["Looking for your next opponent. Your rank: 1 of 4, with 1 win, 0 losses."]
    );
    hall.hear(state(None, &[room]), now);
    assert_eq!((hall.move_on(now), heard(&mut hall)), (None, vec![]));
}

#[test]
fn a_state_that_lags_does_not_lead_back_into_a_finished_game() {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, None);
    let (room, now) = (table.plays[0].view().code, table.now);
    let mut hall = Hall::open(state(Some(room), &[]), None, voice("en"), now);
    hall.move_on(now);
    hall.note_play(&table.shots("A1 B1").plays[0], now);
    hall.come_back();
    assert_eq!(hall.move_on(now), Some(Place::Hall));
    assert_eq!((hall.move_on(now), heard(&mut hall)), (None, vec![]));
}

#[test]
fn a_phone_that_wakes_is_shown_how_its_game_ended_unless_another_is_due() {
    let [last, next] = [3, 4].map(Code::from_random);
    let now = Instant::now();
    for (due, place) in [(None, last), (Some(next), next)] {
        let mut hall = Hall::open(state(due, &[last]), Some(last), voice("en"), now);
        assert_eq!(hall.move_on(now), Some(Place::Playing(place)));
    }
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let nicks = [
        "=1+1", "+33", "@a", "-2", "007", "TRUE", "a;=1+1", "b,\"=1\"", "＝1", "Zoë", "Li, Jo",
    ];
    let state = TournamentState::new(Arc::new(standings(&nicks)));
    let guarded = [
        "'=1+1",
        "'+33",
        "'@a",
        "'-2",
        "'007",
        "'TRUE",
        "a;'=1+1",
        "b,'\"=1\"",
        "'＝1",
        "Zoë",
        "Li, Jo",
    ];
    for (language, separator) in [("en", b','), ("fr", b';')] {
        let words = voice(language).words;
        let text = Sheet::Standings.text(Bulletin {
            words,
            state: &state,
        });
        assert!(text.starts_with('\u{FEFF}'));
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .from_reader(text.as_bytes());
        let names: Vec<String> = reader
            .records()
            .map(|row| row.unwrap()[1].to_owned())
            .collect();
        assert_eq!(names, guarded);
    }
}

#[test]
fn an_opponent_is_missed_only_during_the_battle() {
    let tell_of_bobs_leaving = |table: &mut Table| {
        let (seat, online) = (BOB, false);
        let mut update = table.update(ADA, Event::Presence { seat, online });
        update.view.tournament = Some(Code::from_random(1));
        update.view.players[1].online = online;
        let effects = table.plays[ADA].receive(News::Update(Box::new(update)), table.now);
        effects.iter().filter_map(spoken).collect::<String>()
    };
    let rules = r#"{"fleet":[2]}"#;
    let mut placing = Table::placing(rules, None, FirstLayout::Empty);
    assert_eq!(tell_of_bobs_leaving(&mut placing), "");
    let mut battle = Table::fighting(rules, None);
    assert_eq!(
        tell_of_bobs_leaving(&mut battle),
        "Bob has lost the connection or left. Your turn."
    );
    let mut over = Table::fighting(rules, None);
    assert_eq!(tell_of_bobs_leaving(over.shots("A1 B1")), "");
}
