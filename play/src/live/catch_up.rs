//! Arriving in a room, and coming back to it: what the viewer has missed.

use std::time::Instant;

use battleship_protocol::{Action, Attached, Event, Fleet, Mark, Phase, Ship, Update, View};
use battleship_words::say;
use serde::{Deserialize, Serialize};

use super::{Contact, Opening, Play, standing::Standing};
use crate::{Effect, Tone, narrate::sentences};

/// How far a viewer had got, for a front end whose [`Play`] does not outlive its link.
///
/// It may come back from anywhere, so nothing in it is trusted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    game: u32,
    phase: Phase,
    is_my_turn: bool,
    shots_seen: usize,
    chat_heard: u32,
    /// The fleet that was being laid out. Empty after placing.
    draft: Vec<Ship>,
}

impl Play {
    /// Opens with the `attached` update that answered the request to enter, and greets the viewer.
    pub fn begin(update: Update, opening: Opening, now: Instant) -> (Self, Vec<Effect>) {
        let mut play = Self::new(update.view.clone(), opening, now);
        play.keep_record_if_over(&update);
        let attached = match update.event {
            Event::Attached(attached) => attached,
            _ => Attached::default(),
        };
        play.greet(attached);
        let effects = play.tick(now);
        (play, effects)
    }

    /// Opens as [`Play::begin`] does, but tells only what has happened since the bookmark.
    pub fn reopen(
        update: Update,
        opening: Opening,
        bookmark: &Bookmark,
        now: Instant,
    ) -> (Self, Vec<Effect>) {
        let mut play = Self::new(update.view.clone(), opening, now);
        play.keep_record_if_over(&update);
        if let Event::Attached(attached) = &update.event {
            let seen = attached.shots.iter().take(bookmark.shots_seen);
            play.knowledge.shots = seen.copied().collect();
        }
        play.knowledge.chat_heard = bookmark.chat_heard;
        if play.is_placing()
            && let Ok(fleet) = Fleet::new(&update.view.rules, &bookmark.draft)
        {
            play.draft.replace(&fleet);
        }

        let mut before = Standing::of(&update.view);
        before.game = bookmark.game;
        before.phase = bookmark.phase;
        before.is_my_turn = bookmark.is_my_turn;
        play.tell(&update.event, &before.turnings_to(&update.view), now);
        let effects = play.tick(now);
        (play, effects)
    }

    /// Two bookmarks are equal only if nothing that a move depends on has changed between them.
    pub fn bookmark(&self) -> Bookmark {
        let view = self.view();
        let draft = if self.is_placing() {
            self.draft.ships()
        } else {
            &[]
        };
        Bookmark {
            game: view.game,
            phase: view.phase,
            is_my_turn: view.is_my_turn(),
            shots_seen: self.shots().len(),
            chat_heard: self.knowledge.chat_heard,
            draft: draft.to_vec(),
        }
    }

    fn greet(&mut self, attached: Attached) {
        self.knowledge.shots = attached.shots;
        let greeting = self.greeting();
        let chat = self.hear(&attached.chat);
        let missed = sentences([chat, self.shots_since_own(), self.status()]);
        if self.is_placing() {
            let rules = sentences(self.narrator().rules());
            self.effects
                .push(Effect::Aside(format!("{greeting}\n{rules}")));
            self.announce_with_next_step(missed, Tone::Plain);
        } else if self.view().phase == Phase::Over {
            self.announce_ending(sentences([greeting, missed]), Tone::Plain);
        } else {
            self.announce_with_next_step(sentences([greeting, missed]), Tone::Plain);
        }
    }

    fn greeting(&self) -> String {
        let words = self.voice.words;
        let other = self.narrator().name(self.near().other());
        if self.view().seat.is_none() {
            let nick = self.narrator().name(self.near());
            return say!(words, "greet-watching", nick = nick, other = other);
        }
        match &self.invite {
            Some(invite) if self.view().phase == Phase::Waiting => {
                let send_it = say!(words, "greet-invitation", invitation = invite.link.as_str());
                format!("{send_it}\n{}", invite.reach.text(words))
            }
            _ if self.shots().is_empty() => say!(words, "greet-playing", other = other),
            _ => say!(words, "greet-resumed", other = other),
        }
    }

    /// The opponent's shots since the player last fired. A spectator is told of none.
    fn shots_since_own(&self) -> String {
        let Some(me) = self.view().seat else {
            return String::new();
        };
        let last_own = self.shots().iter().rposition(|shot| shot.by == me);
        let since = &self.shots()[last_own.map_or(0, |index| index + 1)..];
        sentences(since.iter().map(|shot| self.narrator().shot(shot)))
    }

    /// After a reconnection: sends again what did not count, and words what was missed.
    pub(super) fn catch_up(&mut self, attached: &Attached) -> String {
        self.send_again(attached);
        let missed_shots = attached.shots.get(self.shots().len()..).unwrap_or_default();
        self.knowledge.shots.clone_from(&attached.shots);
        self.knowledge.take_presence_from_view();
        if let Some(&last) = missed_shots.last() {
            self.land(last);
        }
        let chat = self.hear(&attached.chat);
        let shots = sentences(missed_shots.iter().map(|shot| self.narrator().shot(shot)));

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
