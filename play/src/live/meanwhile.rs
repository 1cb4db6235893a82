//! Chat and shots that the viewer missed: one by one if they are few, and else in a few words.

use battleship_protocol::{ChatLine, Seat, Shot};
use battleship_words::say;

use super::Play;
use crate::narrate::sentences;

/// A salvo of the usual fleet, and the shot that came before it.
const SHOTS_TOLD_IN_FULL: usize = 6;
const LINES_TOLD_IN_FULL: usize = 4;

impl Play {
    /// Those of these lines that the player has not heard, and wants to.
    pub(super) fn hear(&mut self, lines: &[ChatLine]) -> String {
        let mut unheard = self.knowledge.add_chat(lines);
        unheard.retain(|line| self.wants_to_hear(line));
        let mut parts = Vec::new();
        if unheard.len() > LINES_TOLD_IN_FULL {
            parts.push(say!(self.voice.words, "missed-chat", count = unheard.len()));
            unheard.drain(..unheard.len() - (LINES_TOLD_IN_FULL - 1));
        }
        parts.extend(unheard.iter().map(|line| self.narrator().chat_line(line)));
        sentences(parts)
    }

    pub(super) fn missed_shots(&self, shots: &[Shot]) -> String {
        let narrator = self.narrator();
        if shots.len() <= SHOTS_TOLD_IN_FULL {
            return sentences(shots.iter().map(|shot| narrator.shot(shot)));
        }
        let near = self.near();
        let last = shots.last().map(|shot| narrator.shot(shot));
        sentences([
            narrator.volley(near.other(), shots),
            narrator.volley(near, shots),
            say!(self.voice.words, "missed-last-shot"),
            last.unwrap_or_default(),
        ])
    }

    /// Whose fleets the clock placed.
    pub(super) fn late_fleets(&self) -> String {
        let late = Seat::BOTH.map(|seat| self.narrator().late_fleet(seat));
        sentences(late.into_iter().flatten())
    }
}
