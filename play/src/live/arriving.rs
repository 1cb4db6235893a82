//! Entering a room: for the first time, after a while away, or after a lost link.

use std::time::Instant;

use battleship_protocol::{Attached, Event, Phase, Update};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{
    Board, Bookmark, ClaimOffer, ClockWarning, Contact, Opening, Pacer, Play, Queue, Recorder,
    Reporter, Room,
    reporter::greeting,
    transition::{Stage, Transition},
};
use crate::{Announcement, Effect, Move, Tone, effect::Effects, narrate::sentences};

impl Play {
    /// A play that has told nothing yet, and has kept the game's record if it is over.
    fn new(update: &Update, opening: Opening, bookmark: Option<&Bookmark>, now: Instant) -> Self {
        let Opening {
            first_layout, seed, ..
        } = opening;
        let room = Room::new(update.view.clone(), opening, now);
        let mut play = Self {
            board: Board::new(first_layout, StdRng::seed_from_u64(seed), &room),
            reporter: Reporter::new(bookmark, &room),
            room,
            queue: Queue::new(StdRng::seed_from_u64(!seed).random()),
            pacer: Pacer::new(now),
            recorder: Recorder::default(),
            clock_warning: ClockWarning::default(),
            claim_offer: ClaimOffer::default(),
            effects: Effects::default(),
        };
        play.claim_offer.follow(&play.room);
        play.keep_record_if_over(update);
        play
    }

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
        let mut play = Self::new(&update, opening, last_visit, now);
        let attached = match update.event {
            Event::Attached(attached) => attached,
            _ => Attached::default(),
        };
        if last_visit.is_some_and(|visit| visit.is_ahead_of(play.view(), &attached)) {
            play.go_back(&attached, now);
        } else {
            let in_this_game = last_visit.filter(|visit| visit.is_of_game_in(&play.room));
            play.choose_draft(&attached, in_this_game);
            play.greet(&attached, in_this_game, now);
        }
        play.upload_draft();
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
        let mut play = Self::new(&update, opening, Some(bookmark), now);
        if let Event::Attached(attached) = &update.event {
            let seen = attached.shots.get(..bookmark.shots_seen);
            play.room.set_shots(seen.unwrap_or(&attached.shots));
            play.board.take_saved_draft(attached, &play.room);
        }
        // That is the fleet on show.
        if bookmark.is_of_game_in(&play.room) {
            play.board.take_own_draft(bookmark, &play.room);
        }

        let mut before = Stage::of(&update.view);
        before.game = bookmark.game;
        before.phase = bookmark.phase;
        before.is_my_turn = bookmark.is_my_turn;
        match &update.event {
            Event::Attached(attached) if bookmark.is_ahead_of(&update.view, attached) => {
                play.go_back(attached, now);
            }
            event => play.tell(event, &before.transition_to(&update.view), now),
        }
        play.upload_draft();
        let effects = play.tick(now);
        (play, effects)
    }

    /// The server's draft may be from another device, so it wins unless it lacks a change made here.
    fn choose_draft(&mut self, attached: &Attached, last_visit: Option<&Bookmark>) {
        let Self { room, board, .. } = self;
        let is_on_the_server = room.has_placed() || board.take_saved_draft(attached, room);
        if let Some(visit) = last_visit
            && (visit.is_unsaved || !is_on_the_server)
        {
            board.take_own_draft(visit, room);
        }
        board.compare_draft(attached, room);
    }

    fn greet(&mut self, attached: &Attached, last_visit: Option<&Bookmark>, now: Instant) {
        self.room.set_shots(&attached.shots);
        let greeting = greeting(&self.room);
        let lost_change = self.board.lost_change(&self.room);
        let news =
            self.reporter
                .news_on_entering(attached, last_visit, lost_change, &self.room, now);
        if self.is_placing() {
            let rules = sentences(self.narrator().rules());
            self.effects
                .push(Effect::Aside(format!("{greeting}\n{rules}")));
            self.announce_arrival(news, Tone::Plain);
        } else {
            self.announce_arrival(sentences([greeting, news]), Tone::Plain);
        }
    }

    /// After a reconnection: takes in what was missed, and words it.
    pub(super) fn catch_up(
        &mut self,
        attached: &Attached,
        transition: &Transition,
        now: Instant,
    ) -> String {
        if transition.new_game {
            self.board.take_saved_draft(attached, &self.room);
        }
        self.board.compare_draft(attached, &self.room);
        let shots_seen = self.shots().len();
        self.room.set_shots(&attached.shots);
        let missed = self.reporter.missed(
            attached,
            shots_seen,
            transition,
            &self.room,
            &mut self.effects,
        );

        // Reading can work while writing still fails. Only the answer to a move shows that it is over.
        if self.room.contact == Contact::Stalled && self.has_something_due() {
            return missed;
        }
        self.room.contact = Contact::Fine;
        self.reporter
            .link_back(attached, missed, transition, &self.room, now)
    }

    /// Takes up a game that has gone backwards, and says so. Its view is already the room's.
    ///
    /// The server's database has failed over to a replica that lagged, or been restored from a backup.
    pub(super) fn go_back(&mut self, attached: &Attached, now: Instant) {
        // They were meant for a moment that the game is no longer at.
        let is_a_move = |what: &Move| !matches!(what, Move::Say { .. });
        self.queue.abandon(is_a_move, &mut self.effects);
        self.room.contact = Contact::Fine;
        self.room.set_shots(&attached.shots);
        self.clock_warning = ClockWarning::default();
        self.claim_offer.follow(&self.room);
        self.board.rewind(&self.room);
        self.board.compare_draft(attached, &self.room);
        self.effects.push(Effect::Clear);
        self.effects.push(Effect::Focus(String::new()));
        let text = self.reporter.setback(attached, &self.room, now);
        self.announce_arrival(text, Tone::Bad);
    }

    fn announce_arrival(&mut self, text: String, tone: Tone) {
        let announcement = Announcement::new(text, tone);
        match self.view().phase {
            Phase::Over => self
                .reporter
                .tell_ending(announcement, &self.room, &mut self.effects),
            _ => self.announce(announcement),
        }
    }
}
