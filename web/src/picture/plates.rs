//! Each player's face and name, and how they stand.

use battleship_play::{
    Narrator,
    presets::{LEVELS, entry_of},
};
use battleship_protocol::{Nick, Phase, Seat, View};
use battleship_words::say;

use crate::channel::{Plate, PlayerState};

/// Two faces whose colours are closer than this, in degrees, would be hard to tell apart.
const HUES_APART: u16 = 60;

/// `None` if nothing that they show has changed since the view `before`.
pub fn change(narrator: Narrator<'_>, before: Option<&View>) -> Option<Box<[Plate; 2]>> {
    let is_same = |before: &View, seat| {
        let earlier = Narrator {
            view: before,
            ..narrator
        };
        standing(earlier, seat) == standing(narrator, seat)
    };
    let is_new = !before.is_some_and(|it| Seat::BOTH.into_iter().all(|seat| is_same(it, seat)));
    let near = narrator.near();
    is_new.then(|| Box::new([near, near.other()].map(|seat| plate(narrator, seat))))
}

/// All that a player's plate depends on.
fn standing(narrator: Narrator<'_>, seat: Seat) -> Option<(Option<PlayerState>, u32, &Nick)> {
    let player = narrator.view.player(seat)?;
    Some((state(narrator, seat), player.wins, &player.nick))
}

fn plate(narrator: Narrator<'_>, seat: Seat) -> Plate {
    let Narrator { words, view } = narrator;
    let player = view.player(seat);
    let state = state(narrator, seat);
    let note = match (state, player.map_or(0, |player| player.wins)) {
        (Some(PlayerState::Away), _) => say!(words, "web-away"),
        (Some(PlayerState::Placing), _) => say!(words, "web-is-placing"),
        (Some(PlayerState::Ready), _) => say!(words, "web-is-ready"),
        (None, 0) => String::new(),
        (None, wins) => say!(words, "web-wins", wins = wins),
    };
    Plate {
        name: narrator.name(seat),
        face: match player.map(|player| player.computer) {
            None => "nobody",
            Some(None) => "sailor",
            Some(Some(level)) => entry_of(LEVELS, &level).name,
        },
        hue: hue(view, seat),
        state,
        note,
    }
}

fn state(narrator: Narrator<'_>, seat: Seat) -> Option<PlayerState> {
    let player = narrator.view.player(seat)?;
    match narrator.view.phase {
        _ if narrator.is_away(seat) => Some(PlayerState::Away),
        Phase::Waiting | Phase::Placing if player.placed => Some(PlayerState::Ready),
        Phase::Waiting | Phase::Placing => Some(PlayerState::Placing),
        Phase::Battle | Phase::Over => None,
    }
}

/// A name keeps its colour from game to game, unless the room's creator has one much like it.
fn hue(view: &View, seat: Seat) -> u16 {
    let of_name = |seat| hue_of(view.player(seat).map_or("", |player| player.nick.as_str()));
    let (own, creators) = (of_name(seat), of_name(Seat::Creator));
    let is_alike = !(HUES_APART..=360 - HUES_APART).contains(&own.abs_diff(creators));
    if seat == Seat::Joiner && is_alike {
        (own + 180) % 360
    } else {
        own
    }
}

pub fn hue_of(name: &str) -> u16 {
    name.bytes()
        .fold(0, |hue, byte| (hue * 31 + u16::from(byte)) % 360)
}
