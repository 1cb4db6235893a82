//! Arriving in a room, for the first time or after a while away.

use std::time::Instant;

use battleship_protocol::{Attached, Cell, Event, Fleet, Phase, Ship, Update};
use battleship_words::say;
use serde::{Deserialize, Serialize};

use super::{Opening, Play, setback::is_ready, standing::Standing};
use crate::{Effect, Tone, narrate::sentences};

/// How far a viewer had got, for a front end whose [`Play`] does not outlive its link.
///
/// It may come back from anywhere, so nothing in it is trusted. Front ends store it, so a new
/// field needs a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub(super) game: u32,
    pub(super) phase: Phase,
    is_my_turn: bool,
    pub(super) shots_seen: usize,
    /// Where the last of those fell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) last_shot: Option<Cell>,
    /// The server held the viewer's fleet while placing, or their offer of a rematch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_ready: bool,
    chat_heard: u32,
    /// The fleet that was being laid out. Empty after placing.
    draft: Vec<Ship>,
}

impl Play {
    /// Opens with the `attached` update that answered the request to enter, and greets the viewer.
    pub fn begin(update: Update, opening: Opening, now: Instant) -> (Self, Vec<Effect>) {
        Self::resume(update, opening, None, now)
    }

    /// Opens as [`Play::begin`] does, and leaves out what the viewer knew at their last visit.
    pub fn resume(
        update: Update,
        opening: Opening,
        last_visit: Option<&Bookmark>,
        now: Instant,
    ) -> (Self, Vec<Effect>) {
        let mut play = Self::new(update.view.clone(), opening, now);
        play.keep_record_if_over(&update);
        let attached = match update.event {
            Event::Attached(attached) => attached,
            _ => Attached::default(),
        };
        play.knowledge.chat_heard = last_visit.map_or(0, |visit| visit.chat_heard);
        if last_visit.is_some_and(|visit| visit.is_ahead_of(play.view(), &attached)) {
            play.tell_setback(&attached, now);
            let effects = play.tick(now);
            return (play, effects);
        }
        play.knowledge.forget_lost_chat(&attached.chat);
        let in_this_game = last_visit.filter(|visit| visit.game == play.view().game);
        if let Some(visit) = in_this_game {
            play.restore_draft(visit);
        }
        play.greet(attached, in_this_game, now);
        let effects = play.tick(now);
        (play, effects)
    }

    /// Goes on after a lost link: no greeting, and only what has happened since the bookmark.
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
        play.restore_draft(bookmark);

        let mut before = Standing::of(&update.view);
        before.game = bookmark.game;
        before.phase = bookmark.phase;
        before.is_my_turn = bookmark.is_my_turn;
        match &update.event {
            Event::Attached(attached) if bookmark.is_ahead_of(&update.view, attached) => {
                play.tell_setback(attached, now);
            }
            event => play.tell(event, &before.turnings_to(&update.view), now),
        }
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
            last_shot: self.shots().last().map(|shot| shot.at),
            is_ready: is_ready(view) == Some(true),
            chat_heard: self.knowledge.chat_heard,
            draft: draft.to_vec(),
        }
    }

    fn restore_draft(&mut self, bookmark: &Bookmark) {
        if self.is_placing()
            && let Ok(fleet) = Fleet::new(&self.view().rules, &bookmark.draft)
        {
            self.draft.replace(&fleet);
        }
    }

    fn greet(&mut self, attached: Attached, last_visit: Option<&Bookmark>, now: Instant) {
        self.knowledge.shots = attached.shots;
        let greeting = self.greeting();
        // A bookmark can be missing or old, but whoever wrote a line had heard those before it.
        let me = self.view().seat;
        if let Some(own) = attached.chat.iter().rfind(|line| Some(line.seat) == me) {
            self.knowledge.chat_heard = self.knowledge.chat_heard.max(own.number);
        }
        let missed = sentences([
            self.hear(&attached.chat),
            self.moves_since(last_visit),
            self.status(),
            self.time_left_text(now),
        ]);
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

    /// The moves since the player last looked, or last fired by hand. A spectator is told of none.
    fn moves_since(&self, last_visit: Option<&Bookmark>) -> String {
        let Some(me) = self.view().seat else {
            return String::new();
        };
        let shots = self.shots();
        let last_own = shots
            .iter()
            .rposition(|shot| shot.by == me && !shot.timed_out);
        let up_to_own = last_own.map_or(0, |index| index + 1);
        let seen = up_to_own.max(last_visit.map_or(0, |visit| visit.shots_seen));
        let missed = self.missed_shots(shots.get(seen..).unwrap_or_default());

        let has_seen_the_battle =
            |visit: &Bookmark| matches!(visit.phase, Phase::Battle | Phase::Over);
        if seen > 0 || last_visit.is_some_and(has_seen_the_battle) {
            return missed;
        }
        sentences([self.late_fleets(), missed])
    }
}
