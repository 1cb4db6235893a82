//! Coming back to a game that has gone backwards: the server's database failed over to a replica
//! that lagged, or was restored from a backup.

use std::time::Instant;

use battleship_protocol::{Attached, Phase, View};
use battleship_words::say;

use super::{Bookmark, Play, deadlines::Reminders, requests::Contact};
use crate::{Effect, Tone, narrate::sentences};

impl Bookmark {
    /// Whether the room lacks a move that the viewer had been told of.
    pub(super) fn is_ahead_of(&self, view: &View, attached: &Attached) -> bool {
        if view.game != self.game {
            return view.game < self.game;
        }
        let lacks_shot = match self.shots_seen.checked_sub(1) {
            None => false,
            // Others may have fired in its place already.
            Some(last) => attached
                .shots
                .get(last)
                .is_none_or(|shot| self.last_shot.is_some_and(|at| at != shot.at)),
        };
        let is_same_stage = (view.phase == Phase::Over) == (self.phase == Phase::Over);
        let lacks_readiness = self.is_ready && is_same_stage && is_ready(view) == Some(false);
        lacks_shot || lacks_readiness || order(view.phase) < order(self.phase)
    }
}

/// Whether the viewer has sent their fleet, or asked for a rematch. `None` if neither is due.
pub(super) fn is_ready(view: &View) -> Option<bool> {
    let me = view.me()?;
    match view.phase {
        Phase::Waiting | Phase::Placing => Some(me.placed),
        Phase::Battle => None,
        Phase::Over => Some(me.wants_rematch),
    }
}

fn order(phase: Phase) -> u8 {
    match phase {
        Phase::Waiting => 0,
        Phase::Placing => 1,
        Phase::Battle => 2,
        Phase::Over => 3,
    }
}

impl Play {
    /// Takes up the game where the server has it, and says so. Its view is already the current one.
    pub(super) fn tell_setback(&mut self, attached: &Attached, now: Instant) {
        // They were meant for a moment that the game is no longer at.
        self.requests.keep_needed(self.view().game, |_| false);
        self.requests.contact = Contact::Fine;
        self.postscript = None;
        self.reminders = Reminders::default();
        self.knowledge.shots.clone_from(&attached.shots);
        self.knowledge.take_presence_from_view();
        self.knowledge.forget_lost_chat(&attached.chat);
        let is_sent = is_ready(self.view()) == Some(true);
        if self.is_placing() && (is_sent || !self.draft.is_whole(&self.view().rules)) {
            self.draft.restart(&self.knowledge.view, &mut self.rng);
        }
        self.face_the_action();
        self.effects.push(Effect::Clear);
        self.effects.push(Effect::Focus(String::new()));

        let words = self.voice.words;
        let mut parts = vec![say!(words, "link-back"), say!(words, "moves-lost")];
        parts.push(self.hear(&attached.chat));
        if let Some(last) = attached.shots.last() {
            parts.push(say!(words, "missed-last-shot"));
            parts.push(self.narrator().shot(last));
        }
        if self.view().phase == Phase::Over {
            return self.announce_ending(sentences(parts), Tone::Bad);
        }
        parts.push(self.status());
        parts.push(self.time_left_text(now));
        self.announce_with_next_step(sentences(parts), Tone::Bad);
    }
}
