//! The games that head the main menu: which, in what order, and how each is worded.

use battleship_play::narrate::Listing;
use battleship_words::{Words, say};

use super::{Menu, items::MenuItem};
use crate::files::{ListedSeat, RoomNews};

/// Of the games that keep nobody waiting: those against the computer, and those that are missing.
const IDLE_GAMES_SHOWN: usize = 5;

/// In the order in which games are listed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    PersonWaits,
    ComputerWaits,
    NobodyWaits,
    Missing,
}

fn urgency(seat: &ListedSeat) -> Urgency {
    match &seat.news {
        RoomNews::Known(status) if Listing::awaits_asker(status) => match seat.solo_since {
            Some(_) => Urgency::ComputerWaits,
            None => Urgency::PersonWaits,
        },
        RoomNews::Missing => Urgency::Missing,
        RoomNews::Known(_) | RoomNews::None => Urgency::NobodyWaits,
    }
}

/// The seats come newest first, and equals stay so.
pub(super) fn worth_listing(seats: Vec<ListedSeat>) -> Vec<ListedSeat> {
    let mut listed = Vec::new();
    let mut idle_games = 0;
    for seat in seats {
        let is_idle = seat.solo_since.is_some() || seat.news == RoomNews::Missing;
        idle_games += usize::from(is_idle);
        if !is_idle || idle_games <= IDLE_GAMES_SHOWN {
            listed.push(seat);
        }
    }
    listed.sort_by_key(urgency);
    listed
}

impl Menu {
    /// Takes in what a server has said, and gives the indexes of the rows that have changed.
    ///
    /// Once the player has left the first row, no row moves under them.
    pub(in crate::app) fn update_games(&mut self, answers: Vec<ListedSeat>) -> Vec<usize> {
        let mut seats = Vec::new();
        for item in &self.items {
            if let MenuItem::Resume(seat) = item {
                seats.push(seat.clone());
            }
        }
        for answer in answers {
            let is_same =
                |seat: &&mut ListedSeat| seat.code == answer.code && seat.nick == answer.nick;
            if let Some(seat) = seats.iter_mut().find(is_same) {
                *seat = answer;
            }
        }
        if self.selected == 0 {
            seats.sort_by_key(urgency);
        }

        let mut changed = Vec::new();
        for (index, seat) in seats.into_iter().enumerate() {
            if !matches!(&self.items[index], MenuItem::Resume(shown) if *shown == seat) {
                self.items[index] = MenuItem::Resume(seat);
                changed.push(index);
            }
        }
        changed
    }
}

pub(super) fn label(seat: &ListedSeat, words: &Words) -> String {
    let state = match &seat.news {
        RoomNews::Known(status) if status.players.len() > 1 => Listing::of(status, words).state,
        RoomNews::Missing => say!(words, "menu-resume-missing"),
        RoomNews::Known(_) | RoomNews::None => return players(seat, words),
    };
    format!("{}. {state}", players(seat, words))
}

fn players(seat: &ListedSeat, words: &Words) -> String {
    if let Some(when) = &seat.solo_since {
        return say!(words, "menu-resume-solo", when = when.as_str());
    }
    let code = seat.code.as_str();
    let nick = seat.nick.as_str();
    match opponent(seat, words) {
        Some(other) => say!(
            words,
            "menu-resume",
            code = code,
            nick = nick,
            other = other
        ),
        None => say!(words, "menu-resume-waiting", code = code, nick = nick),
    }
}

/// Someone may have joined since the seat was saved.
fn opponent(seat: &ListedSeat, words: &Words) -> Option<String> {
    let RoomNews::Known(status) = &seat.news else {
        return seat.opponent.as_ref().map(ToString::to_string);
    };
    let opponent = status.players.get(status.seat?.other().index())?;
    Some(match opponent.computer {
        Some(_) => say!(words, "computer"),
        None => opponent.nick.to_string(),
    })
}
