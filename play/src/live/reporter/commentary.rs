//! A shot's sound and its words, for the eye and for the ear.

use battleship_protocol::{Outcome, Shot};
use battleship_words::say;

use super::{jokes, long_runs, remarks};
use crate::{
    Announcement, Cue, Effect, Sound, Tone,
    effect::Effects,
    live::{pacer::Pacer, room::Room},
    narrate::sentences,
};

/// Words the room's latest shot. Its text does not say whose turn it is yet.
/// What is heard does, where that is news.
pub fn on(shot: Shot, room: &Room, pacer: &mut Pacer) -> Announcement {
    let before = room.shots().iter().nth_back(1);
    let opens_a_run = before.is_none_or(|before| before.by != shot.by);
    if opens_a_run {
        long_runs::begin(shot, room, pacer);
    }
    let heard_in_long_run = long_runs::heard(&shot, room, pacer);

    let likes_jokes = !room.voice.preferences.brief;
    let titanic = likes_jokes && jokes::sank_the_titanic(&shot, room);
    let mut joke = String::new();
    if likes_jokes && !titanic {
        joke = sentences([jokes::after(&shot, room), remarks::after(&shot, room)]);
    }
    let narrator = room.narrator();
    let text = sentences([
        narrator.shot_with_flourish(&shot, titanic),
        joke.clone(),
        narrator.salvo_summary(room.shots()),
    ]);
    let tone = match shot.result {
        Outcome::Miss => Tone::Plain,
        _ if room.is_incoming(&shot) => Tone::Bad,
        _ => Tone::Good,
    };
    if !room.voice.may_be_heard {
        return Announcement::new(text, tone);
    }

    if heard_in_long_run.is_some() || !has_time_for_a_joke(&shot, room) {
        joke.clear();
    } else if titanic {
        joke = say!(room.voice.words, "heard-titanic");
    }
    let facts = heard_in_long_run.unwrap_or_else(|| by_ear(&shot, opens_a_run, room));
    Announcement {
        text,
        tone,
        heard: Some(sentences([facts, joke])),
    }
}

/// Speech cannot be skimmed, so the turn is left out of a run of the opponent's hits.
fn by_ear(shot: &Shot, opens_a_run: bool, room: &Room) -> String {
    let narrator = room.narrator();
    let fact = narrator.shot_briefly(shot);
    let Some(next) = room.view().turn else {
        return fact;
    };
    // A person may have thought for so long that it is no longer plain who is firing.
    let needs_a_name = opens_a_run && !room.is_computer(shot.by);
    if room.may_fire() || next != shot.by || needs_a_name {
        sentences([fact, room.turn_text(), narrator.salvo_summary(room.shots())])
    } else {
        fact
    }
}

/// Whether no other shot is about to come, whose words would have to wait.
fn has_time_for_a_joke(shot: &Shot, room: &Room) -> bool {
    let view = room.view();
    let is_a_person_starting = |next| next != shot.by && !room.is_computer(next);
    view.is_my_turn() || view.turn.is_some_and(is_a_person_starting)
}

/// Lets a shot be seen and heard.
pub fn land(shot: Shot, room: &Room, effects: &mut Effects) {
    let sound = match shot.result {
        Outcome::Miss => Sound::Miss,
        Outcome::Hit => Sound::Hit,
        Outcome::Sunk => Sound::Sunk,
    };
    let mut cue = Cue::at(sound, shot.at, room.size());
    cue.incoming = room.is_incoming(&shot);
    effects.sound(cue);
    effects.push(Effect::Land(shot));
}
