//! A long run of the computer's shots, for a listener, who would wait too long for the turn if each
//! were spoken. They are sounded quickly, and then summed up. Their cells come last.

use std::time::Duration;

use battleship_protocol::{Outcome, Shot, TurnRule};
use battleship_words::say;

use crate::{
    live::{pacer::Pacer, room::Room},
    narrate::sentences,
};

/// How many facts can be said one by one, with the turn, in eight seconds. A shot is one, and so
/// are the name of a sunk ship and the count of a salvo's shots.
const MOST_FACTS: usize = 5;

/// The time that the sounds of a long run share.
const SOUNDS: Duration = Duration::from_millis(1600);

/// Decides, as a run begins with this shot, whether it is to be hurried.
pub fn begin(first: Shot, room: &Room, pacer: &mut Pacer) {
    let is_listened_to = room.voice.preferences.by_ear && room.is_computer(first.by);
    if !is_listened_to {
        pacer.hurry = None;
        return;
    }
    let mut run = vec![first];
    run.extend(pacer.computers_shots_ahead());
    let sinkings = run.iter().filter(|shot| shot.result == Outcome::Sunk);
    let is_salvo = room.view().rules.turn() == TurnRule::Salvo;
    let facts = run.len() + sinkings.count() + usize::from(is_salvo);
    let is_long = facts > MOST_FACTS;
    pacer.hurry = is_long.then(|| SOUNDS / (run.len() as u32 - 1));
}

/// What is heard of this shot, if it belongs to a long run: nothing, unless it is the last.
pub fn heard(shot: &Shot, room: &Room, pacer: &mut Pacer) -> Option<String> {
    if pacer.hurry.is_none() || !room.is_computer(shot.by) {
        return None;
    }
    if room.view().turn == Some(shot.by) {
        return Some(String::new());
    }
    pacer.hurry = None;

    let narrator = room.narrator();
    let run = room.shots().chunk_by(|a, b| a.by == b.by).next_back()?;
    let outcome = narrator.outcome_of(run);
    let mut parts = vec![say!(room.voice.words, "heard-run", outcome = outcome)];
    // After the last shot of a game, its result must not wait behind a list.
    if room.view().turn.is_some() {
        parts.push(room.turn_text());
        parts.extend(run.iter().map(|shot| narrator.shot_briefly(shot)));
    }
    Some(sentences(parts))
}
