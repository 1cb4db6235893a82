//! The games that head the main menu: in what order, and how each is worded.

use battleship_play::{Captain, SeatState, narrate::person};
use battleship_words::{Words, say};

use crate::files::ListedSeat;

/// In the order in which games are listed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
    PersonWaits,
    ComputerWaits,
    NobodyWaits,
    Lost,
}

pub(super) fn urgency(listed: &ListedSeat) -> Urgency {
    match listed.row.seat.life.state {
        SeatState::Gone | SeatState::Denied => Urgency::Lost,
        _ if !listed.row.is_my_move() => Urgency::NobodyWaits,
        _ if listed.solo_since.is_some() => Urgency::ComputerWaits,
        _ => Urgency::PersonWaits,
    }
}

pub(super) fn label(listed: &ListedSeat, words: &Words) -> String {
    let row = &listed.row;
    // The words for the players already say that nobody has joined.
    let is_alone = row
        .status
        .as_ref()
        .is_some_and(|status| status.players.len() < 2);
    let state = if is_alone {
        row.notes(words)
    } else {
        row.state(words)
    };
    if state.is_empty() {
        return players(listed, words);
    }
    format!("{}. {state}", players(listed, words))
}

fn players(listed: &ListedSeat, words: &Words) -> String {
    if let Some(when) = &listed.solo_since {
        return say!(words, "menu-resume-solo", when = when.as_str());
    }
    let code = listed.code.as_str();
    if listed.row.seat.is_in_tournament() {
        return say!(words, "menu-resume-tournament", code = code);
    }
    let nick = person(words, &listed.row.seat.nick);
    match opponent(listed, words) {
        Some(other) => say!(
            words,
            "menu-resume",
            code = code,
            nick = nick,
            other = other
        ),
        None if listed.row.seat.life.state == SeatState::Open => {
            say!(words, "menu-resume-waiting", code = code, nick = nick)
        }
        None => say!(words, "menu-resume-alone", code = code, nick = nick),
    }
}

fn opponent(listed: &ListedSeat, words: &Words) -> Option<String> {
    let mut players = listed.row.status.iter().flat_map(|status| &status.players);
    if let Some(level) = players.find_map(|player| player.computer) {
        return Some(Captain::of(level).name(words));
    }
    let nick = listed.row.seat.life.opponent.as_ref()?;
    Some(person(words, nick))
}
