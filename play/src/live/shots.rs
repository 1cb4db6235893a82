//! A shot's sound and its words, for the eye and for the ear.

use battleship_protocol::{Outcome, Seat, Shot};
use battleship_words::say;
use rand::RngExt;

use super::Play;
use crate::{Announcement, Cue, Effect, Sound, Tone, narrate::sentences};

/// How often a sinking is greeted as the Titanic's.
const TITANIC_CHANCE: f64 = 0.3;

impl Play {
    /// Its text does not say whose turn it is yet. What is heard does, where that is news.
    pub(super) fn shot_landed(&mut self, shot: Shot) -> Announcement {
        let opens_a_run = self.shots().last().is_none_or(|last| last.by != shot.by);
        self.knowledge.add_shot(shot);
        self.land(shot);
        if opens_a_run {
            self.begin_run(shot);
        }
        let heard_in_long_run = self.heard_in_long_run(&shot);

        let words = self.voice.words;
        let likes_jokes = !self.voice.preferences.brief;
        let titanic = likes_jokes && self.rng.random_bool(TITANIC_CHANCE);
        let mut joke = String::new();
        if likes_jokes {
            joke = self.jester.joke(shot.result, words, &mut self.rng);
        }
        let narrator = self.narrator();
        let text = sentences([
            narrator.shot_with_flourish(&shot, titanic),
            joke.clone(),
            narrator.salvo_summary(self.shots()),
        ]);
        if heard_in_long_run.is_some() || !self.has_time_for_a_joke(&shot) {
            joke.clear();
        } else if titanic && shot.result == Outcome::Sunk {
            joke = say!(words, "heard-titanic");
        } else if !joke.is_empty() {
            self.jester.note_heard();
        }
        let tone = match shot.result {
            Outcome::Miss => Tone::Plain,
            _ if shot.by == self.near() => Tone::Good,
            _ => Tone::Bad,
        };
        let facts = heard_in_long_run.unwrap_or_else(|| self.shot_by_ear(&shot, opens_a_run));
        Announcement {
            text,
            tone,
            heard: Some(sentences([facts, joke])),
        }
    }

    /// Speech cannot be skimmed, so the turn is left out of a run of the opponent's hits.
    fn shot_by_ear(&self, shot: &Shot, opens_a_run: bool) -> String {
        let narrator = self.narrator();
        let fact = narrator.shot_briefly(shot);
        let Some(next) = self.view().turn else {
            return fact;
        };
        // A person may have thought for so long that it is no longer plain who is firing.
        let needs_a_name = opens_a_run && !self.is_computer(shot.by);
        if self.view().is_my_turn() || next != shot.by || needs_a_name {
            sentences([fact, narrator.turn(), narrator.salvo_summary(self.shots())])
        } else {
            fact
        }
    }

    /// Whether no other shot is about to come, whose words would have to wait.
    fn has_time_for_a_joke(&self, shot: &Shot) -> bool {
        let view = self.view();
        let is_a_person_starting = |next| next != shot.by && !self.is_computer(next);
        view.is_my_turn() || view.turn.is_some_and(is_a_person_starting)
    }

    pub(super) fn is_computer(&self, seat: Seat) -> bool {
        let player = self.view().player(seat);
        player.is_some_and(|player| player.computer.is_some())
    }

    /// Lets a shot be seen and heard.
    pub(super) fn land(&mut self, shot: Shot) {
        let sound = match shot.result {
            Outcome::Miss => Sound::Miss,
            Outcome::Hit => Sound::Hit,
            Outcome::Sunk => Sound::Sunk,
        };
        let mut cue = Cue::at(sound, shot.at, self.size());
        cue.incoming = shot.by != self.near();
        self.effects.sound(cue);
        self.effects.push(Effect::Land(shot));
    }
}
