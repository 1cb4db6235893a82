//! What the captain says to a player who likes jokes. With no captain, each of these is empty.
//!
//! A remark follows from the game and its shots alone, as a joke does.

use battleship_protocol::{EndedBy, Outcome, Phase, Shot};

use crate::{Captain, captain::Occasion, live::room::Room};

pub fn as_battle_begins(room: &Room) -> String {
    remark(Occasion::BattleBegins, 0, room)
}

/// For the room's latest shot. Every other sinking gets one, except the one that ends the game.
pub fn after(shot: &Shot, room: &Room) -> String {
    if shot.result != Outcome::Sunk {
        return String::new();
    }
    let is_alike = |it: &&Shot| it.result == Outcome::Sunk && it.by == shot.by;
    let sinkings = room.shots().iter().filter(is_alike).count();
    if sinkings % 2 == 0 || room.view().phase == Phase::Over {
        return String::new();
    }
    let occasion = if room.is_computer(shot.by) {
        Occasion::SinksAShip
    } else {
        Occasion::LosesAShip
    };
    remark(occasion, sinkings / 2, room)
}

/// Nobody is teased for giving up.
pub fn at_the_end(room: &Room) -> String {
    let view = room.view();
    match view.winner.filter(|_| view.ended_by == Some(EndedBy::Sunk)) {
        Some(winner) if room.is_computer(winner) => remark(Occasion::Wins, 0, room),
        Some(_) => remark(Occasion::Loses, 0, room),
        None => String::new(),
    }
}

/// None comes twice in a game, and the next game starts with another.
fn remark(occasion: Occasion, times_before: usize, room: &Room) -> String {
    let view = room.view();
    let level = view.opponent().and_then(|opponent| opponent.computer);
    let Some(level) = level.filter(|_| !room.voice.preferences.brief) else {
        return String::new();
    };
    let remarks = Captain::of(level).remarks(occasion, room.voice.words);
    let of_room: usize = view.code.as_str().bytes().map(usize::from).sum();
    let first = (of_room + view.game as usize) % remarks.len();
    let mut in_turn = remarks[first..].iter().chain(&remarks[..first]);
    in_turn.nth(times_before).cloned().unwrap_or_default()
}
