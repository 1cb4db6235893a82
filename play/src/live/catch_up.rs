//! Coming back after a lost link: what to send again, and what the viewer has missed.

use std::time::Instant;

use battleship_protocol::{Action, Attached, Mark, Phase, View};
use battleship_words::say;

use super::{Contact, Play, standing::Turnings};
use crate::{Effect, narrate::sentences};

impl Play {
    /// After a reconnection: sends again what did not count, and words what was missed.
    pub(super) fn catch_up(
        &mut self,
        attached: &Attached,
        turnings: &Turnings,
        now: Instant,
    ) -> String {
        self.knowledge.forget_lost_chat(&attached.chat);
        self.send_again(attached);
        let missed_placing = turnings.new_phase && self.shots().is_empty();
        let fleets = if missed_placing {
            self.late_fleets()
        } else {
            String::new()
        };
        let missed_shots = attached.shots.get(self.shots().len()..).unwrap_or_default();
        self.knowledge.shots.clone_from(&attached.shots);
        self.knowledge.take_presence_from_view();
        if let Some(&last) = missed_shots.last() {
            self.land(last);
        }
        let chat = self.hear(&attached.chat);
        let shots = sentences([fleets, self.missed_shots(missed_shots)]);

        // Reading can work while writing still fails. Only the answer to a move shows that it is over.
        if self.contact() == Contact::Stalled && self.requests.any_unanswered() {
            return sentences([chat, shots]);
        }
        self.requests.contact = Contact::Fine;
        sentences([
            say!(self.voice.words, "link-back"),
            chat,
            shots,
            self.status(),
            self.time_left_text(now),
        ])
    }

    fn send_again(&mut self, attached: &Attached) {
        let view = &self.knowledge.view;
        let chat_heard = self.knowledge.chat_heard;
        let is_needed = |action: &Action| is_still_needed(action, view, attached, chat_heard);
        for request in self.requests.keep_needed(view.game, is_needed) {
            self.effects.push(Effect::Send(request.clone()));
        }
    }
}

/// Whether a move that got no answer did not count, and still makes sense.
fn is_still_needed(action: &Action, view: &View, attached: &Attached, chat_heard: u32) -> bool {
    match action {
        Action::Fire { at } => {
            let is_untried = view
                .opponent()
                .is_some_and(|them| them.grid.mark(*at) == Mark::Untried);
            view.is_my_turn() && is_untried
        }
        Action::Place { .. } => matches!(view.phase, Phase::Waiting | Phase::Placing),
        Action::Rematch => view.phase == Phase::Over,
        Action::Chat { text } => {
            let mut unheard = attached.chat.iter().filter(|line| line.number > chat_heard);
            !unheard.any(|line| Some(line.seat) == view.seat && line.text == *text)
        }
        _ => view.phase != Phase::Over,
    }
}
