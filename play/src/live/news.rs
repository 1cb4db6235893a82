//! Takes the server's news, and the passing of time, to the parts that they are for.

use std::time::{Duration, Instant};

use battleship_protocol::{ErrorCode, Event, Id, Phase, Refusal, Update};
use battleship_words::say;

use super::{
    Contact, News, Play,
    clock::ClockWarning,
    pacer::Held,
    queue,
    reporter::remarks,
    transition::{Stage, Transition},
};
use crate::{
    Announcement, Cue, Effect, Sound, Tally, Tone,
    narrate::{refusal, sentences, speaking_time},
};

/// A shot's sound has about ended by then.
const AFTER_A_SHOT: Duration = Duration::from_millis(1000);

/// A screen reader names the key that made a move, before it reads what came of it.
const KEY_ECHO: Duration = Duration::from_millis(800);

impl Play {
    /// Takes news from the link. Some is told at once, and some by a later [`Play::tick`].
    pub fn receive(&mut self, news: News, now: Instant) -> Vec<Effect> {
        if let News::Update(update) = &news {
            self.keep_record_if_over(update);
        }
        self.pacer.hold(news, now);
        self.tick(now)
    }

    pub(super) fn keep_record_if_over(&mut self, update: &Update) {
        if let Some(record) = self.recorder.follow(update, self.room.keeper()) {
            self.effects.push(Effect::Keep(Box::new(record)));
        }
    }

    /// When [`Play::tick`] is next needed. While nothing is due, a front end can sleep.
    pub fn wake_at(&self) -> Option<Instant> {
        let times = [
            self.pacer.next_at(self.room.voice.preferences.pace),
            self.clock_warning.due_at(&self.room),
            self.claim_offer.due_at(&self.room),
            self.reporter.sum_up_at(),
        ];
        times.into_iter().flatten().min()
    }

    /// Does whatever is due by now. It is harmless to call early.
    pub fn tick(&mut self, now: Instant) -> Vec<Effect> {
        let pace = self.room.voice.preferences.pace;
        while let Some(Held { arrived, news }) = self.pacer.take_due(pace, now) {
            match news {
                News::Update(update) => self.updated(*update, arrived, now),
                News::Refused(refusal) => self.refused(&refusal),
                News::Lost => {
                    self.room.contact = Contact::Lost;
                    self.effects
                        .refuse(say!(self.room.voice.words, "link-lost"));
                }
            }
        }
        let presence = self.reporter.sum_up(&self.room, &mut self.effects, now);
        if !presence.is_empty() {
            self.announce(Announcement::new(presence, Tone::Plain));
        }
        if let Some(warning) = self.clock_warning.take_due(&self.room, now) {
            self.effects.sound(Sound::Turn);
            self.announce(Announcement::new(warning, Tone::Bad));
        }
        if let Some(offer) = self.claim_offer.take_due(&self.room, now) {
            self.announce(Announcement::new(offer, Tone::Plain));
        }
        self.effects.take()
    }

    /// Adds to the end of the game with this number what it changed in the tally, which ends with it.
    ///
    /// A record is kept before its game's end is told, so this waits if it would give the end away.
    pub fn add_postscript(&mut self, game: u32, tally: Tally) -> Vec<Effect> {
        self.reporter
            .add_postscript(game, tally, &self.room, &mut self.effects);
        self.effects.take()
    }

    fn refused(&mut self, answer: &Refusal) {
        let reason = refusal(self.room.voice.words, answer.code);
        match (answer.code, &answer.id) {
            // The link joins again, and the move is then sent again if it did not count.
            (ErrorCode::Unavailable, _) if self.room.contact == Contact::Stalled => {}
            (ErrorCode::Unavailable, _) => {
                self.room.contact = Contact::Stalled;
                self.effects.refuse(reason);
            }
            (_, Some(id)) => self.move_refused(id, reason),
            (_, None) if self.room.contact != Contact::Fine => {}
            (_, None) => self.effects.refuse(sentences([reason, self.next_step()])),
        }
    }

    fn move_refused(&mut self, id: &Id, reason: String) {
        self.room.contact = Contact::Fine;
        if self.board.note_answer(id) && self.is_placing() {
            self.board.note_refusal(&self.room);
            self.effects.refuse(reason);
        } else if let Some(pending) = self.queue.remove(id) {
            self.effects.refuse(sentences([reason, self.next_step()]));
            queue::give_back(pending, &mut self.effects);
        }
    }

    /// An answer also shows that the server works.
    fn move_accepted(&mut self, id: &Id) {
        self.room.contact = Contact::Fine;
        self.board.note_answer(id);
        if let Some(pending) = self.queue.remove(id) {
            self.effects.push(Effect::Settled(pending.id));
        }
    }

    fn updated(&mut self, update: Update, arrived: Instant, now: Instant) {
        let Update {
            id, event, view, ..
        } = update;
        if let Event::Attached(attached) = &event
            && self.bookmark().is_ahead_of(&view, attached)
        {
            self.room.set_view(view, arrived);
            self.go_back(attached, now);
            return self.make_unanswered_moves(now);
        }
        let transition = Stage::of(self.view()).transition_to(&view);
        if transition.new_phase || view.last_shot != self.view().last_shot {
            self.clock_warning = ClockWarning::default();
        }
        let is_old_news = self.reporter.is_anothers_new_fleet(&event, &self.room);
        if let Some(id) = &id {
            self.move_accepted(id);
        }
        self.room.set_view(view, arrived);
        self.claim_offer.follow(&self.room);
        if !is_old_news || transition.is_news() {
            self.tell(&event, &transition, now);
        }
        match event {
            Event::Attached(_) => self.make_unanswered_moves(now),
            _ => self.upload_draft(),
        }
    }

    /// Tells of an event whose view is already the room's.
    pub(super) fn tell(&mut self, event: &Event, transition: &Transition, now: Instant) {
        self.begin_stage(transition, now);
        let shots_before = self.shots().len();
        if let Event::Shot(shot) = event {
            self.room.add_shot(*shot);
        }
        let mut announcement = match event {
            Event::Attached(attached) => {
                Announcement::new(self.catch_up(attached, transition, now), Tone::Good)
            }
            _ => self
                .reporter
                .describe(event, &self.room, &mut self.pacer, &mut self.effects, now),
        };
        if announcement.text.is_empty() {
            if !transition.is_news() {
                return;
            }
            announcement.tone = Tone::Plain;
        }
        let shot_landed = self.shots().len() > shots_before;
        if shot_landed {
            self.pacer.begin_pause(now);
            self.board.refocus(&self.room, &mut self.effects);
        }
        if let Some(sound) = transition.fanfare(self.view()) {
            let after = if shot_landed {
                AFTER_A_SHOT
            } else {
                Duration::ZERO
            };
            self.effects.sound(Cue {
                after,
                ..sound.into()
            });
        }

        let stage = self.stage_text(event, transition, now);
        announcement.text = sentences([announcement.text, stage]);
        if transition.ended {
            return self
                .reporter
                .tell_ending(announcement, &self.room, &mut self.effects);
        }
        if self.room.voice.preferences.by_ear && (shot_landed || transition.battle_began) {
            self.pause_for(&announcement);
        }
        self.announce(announcement);
    }

    fn begin_stage(&mut self, transition: &Transition, now: Instant) {
        if transition.new_game {
            self.room.set_shots(&[]);
            self.board.begin_game(&self.room);
            self.reporter.begin_game();
        }
        if transition.new_game || transition.battle_began {
            self.effects.push(Effect::Clear);
        }
        if transition.new_phase {
            self.board.face_the_action(&self.room);
            self.effects.push(Effect::Focus(String::new()));
        }
        if transition.battle_began {
            self.pacer.begin_pause(now);
        }
    }

    /// That a game, its placing or its battle has begun. Mostly it is empty.
    fn stage_text(&mut self, event: &Event, transition: &Transition, now: Instant) -> String {
        let words = self.room.voice.words;
        let mut parts = Vec::new();
        if transition.new_game && !transition.changed_hands {
            parts.push(say!(words, "new-game", number = self.view().game));
            parts.push(self.narrator().score());
        }
        // Whoever has just come back has already been told the time left.
        if transition.placing_began && !matches!(event, Event::Attached(_)) {
            parts.push(self.room.time_left_text(now));
        }
        if transition.battle_began {
            parts.push(self.board.lost_change(&self.room));
            parts.push(say!(words, "battle-begins"));
            parts.push(remarks::as_battle_begins(&self.room));
        }
        sentences(parts)
    }

    /// Has the computer's next shot wait until this has been said.
    fn pause_for(&mut self, announcement: &Announcement) {
        let written = || sentences([announcement.text.clone(), self.next_step()]);
        let heard = announcement.heard.clone().unwrap_or_else(written);
        let mut speech = speaking_time(&heard);
        let shooter = self.shots().last().map(|shot| shot.by);
        if shooter.is_none() || shooter == self.view().seat {
            speech += KEY_ECHO;
        }
        self.pacer.wait_for_speech(speech);
    }

    /// Announces something in one piece, which ends with whose turn it is.
    pub(super) fn announce(&mut self, mut announcement: Announcement) {
        let is_over = self.view().phase == Phase::Over;
        let next = if is_over {
            String::new()
        } else {
            self.next_step()
        };
        if announcement.text.is_empty() {
            self.effects.push(Effect::Aside(next));
        } else {
            announcement.text = sentences([announcement.text, next]);
            self.effects.push(Effect::Announce(announcement));
        }
    }
}
