//! A game as it is played or watched.
//!
//! [`Play`] only routes: `intents` takes what the player does to its parts, `news` what the server
//! says, and `arriving` an entry into the room. This file says what a front end can ask of it.

mod arriving;
mod board;
mod bookmark;
mod claim;
mod clock;
mod fate;
mod intents;
mod news;
mod pacer;
mod queue;
mod recorder;
mod reporter;
mod room;
mod room_words;
mod transition;
mod waiting;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use battleship_protocol::{Cell, ChatLine, Direction, FleetError, Seat, Shot, Status, View};

use self::{
    board::Board, claim::ClaimOffer, clock::ClockWarning, pacer::Pacer, queue::Queue,
    recorder::Recorder, reporter::Reporter, room::Room,
};
pub use self::{
    board::{FirstLayout, Preview},
    bookmark::Bookmark,
    pacer::News,
    room::Contact,
};
use crate::{Ability, Invite, Narrator, Pending, Record, Voice, effect::Effects};

/// What a front end settles before a game opens.
pub struct Opening {
    pub voice: Voice,
    /// `None` if nobody else can reach this game.
    pub invite: Option<Invite>,
    pub first_layout: FirstLayout,
    /// Both players are at this device, and its views come from [`SharedSeats`](crate::SharedSeats).
    pub is_shared: bool,
    /// For random fleets. It must come from a secure generator.
    pub seed: u64,
}

/// One room, as one viewer knows it.
pub struct Play {
    room: Room,
    board: Board,
    reporter: Reporter,
    queue: Queue,
    pacer: Pacer,
    recorder: Recorder,
    clock_warning: ClockWarning,
    claim_offer: ClaimOffer,
    effects: Effects,
}

impl Play {
    /// For when the player changes their language or a preference.
    pub fn set_voice(&mut self, voice: Voice) {
        self.room.set_voice(voice);
    }

    pub fn voice(&self) -> Voice {
        self.room.voice
    }

    /// The latest view that the player has been told of. A newer one may be held back.
    pub fn view(&self) -> &View {
        self.room.view()
    }

    /// The view to draw: while placing, it has the draft in place of any fleet that was sent.
    pub fn shown_view(&self) -> Arc<View> {
        self.board.shown_view(&self.room)
    }

    pub fn narrator(&self) -> Narrator<'_> {
        self.room.narrator()
    }

    pub fn invite(&self) -> Option<&Invite> {
        self.room.invite()
    }

    pub fn contact(&self) -> Contact {
        self.room.contact
    }

    /// The viewer's seat, or the first for a spectator.
    pub fn near(&self) -> Seat {
        self.room.near()
    }

    pub fn is_shared(&self) -> bool {
        self.room.is_shared
    }

    /// Whose grid the viewer's shots fall on.
    pub fn target(&self) -> Seat {
        self.room.target()
    }

    /// Whether a shot is due from this device.
    pub fn may_fire(&self) -> bool {
        self.room.may_fire()
    }

    /// Whose grid the cursor is on.
    pub fn looking_at(&self) -> Seat {
        self.board.cursor().owner()
    }

    pub fn cursor(&self) -> Cell {
        self.board.cursor().cell()
    }

    /// Whether the player has begun to use the grid.
    pub fn has_used_the_grid(&self) -> bool {
        self.board.cursor().is_used()
    }

    /// This game's shots, as far as they have been told.
    pub fn shots(&self) -> &[Shot] {
        self.room.shots()
    }

    /// Where the latest shot at this player's grid fell.
    pub fn last_shot_at(&self, owner: Seat) -> Option<Cell> {
        let shot = self.shots().iter().rfind(|shot| shot.by != owner)?;
        Some(shot.at)
    }

    /// The room's latest chat, oldest first, without what the player has muted.
    pub fn chat(&self) -> impl Iterator<Item = &ChatLine> {
        self.reporter.chat().lines(&self.room)
    }

    /// The record of this game, once the player has been told that it is over.
    pub fn record(&self) -> Option<Record> {
        Record::kept_by(self.room.keeper()?, self.view(), self.shots())
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark::of(&self.room, &self.board, &self.reporter)
    }

    /// The moves to keep if the player leaves now, and to [`Play::make`] when they are back.
    pub fn unanswered(&self) -> &[Pending] {
        self.queue.moves()
    }

    pub fn can(&self, ability: Ability) -> bool {
        self.room.can(ability)
    }

    /// Why the player cannot do something, for when they try.
    pub fn why_not(&self, ability: Ability) -> String {
        self.room.why_not(ability)
    }

    /// Whether the viewer has a fleet to arrange, because the battle has not begun.
    pub fn is_placing(&self) -> bool {
        self.room.is_placing()
    }

    pub fn against_computer(&self) -> bool {
        self.room.against_computer()
    }

    /// What the captain has said of a game that is over. Mostly it is empty.
    pub fn last_word(&self) -> String {
        reporter::remarks::at_the_end(&self.room)
    }

    /// Whether a front end should show that the win can be claimed.
    pub fn may_claim(&self) -> bool {
        self.claim_offer.stands()
    }

    /// Whether the game waits for a person at another device: to join, to place or to fire.
    pub fn awaits_friend(&self) -> bool {
        waiting::is_for_friend(&self.room)
    }

    /// "Your turn" and the link, to send to a friend who is awaited and away.
    pub fn reminder(&self) -> Option<String> {
        waiting::reminder(&self.room)
    }

    /// Whether an answer, or a move of the computer's, is on its way. A script waits for those.
    pub fn expects_news(&self) -> bool {
        let awaits_answer = self.board.is_unsaved(&self.room) || !self.unanswered().is_empty();
        awaits_answer || self.pacer.is_holding() || self.room.awaits_computer()
    }

    /// The next ship, as it would lie at the cursor.
    pub fn preview(&self) -> Option<Preview> {
        self.board.preview(&self.room)
    }

    /// How one ship of a whole draft would lie from each cell, in reading order, facing this way.
    pub fn previews_of(&self, ship: usize, dir: Direction) -> Vec<Preview> {
        self.board
            .draft()
            .previews_of(&self.view().rules, ship, dir)
    }

    pub fn misfit(&self, fault: FleetError) -> String {
        self.narrator().misfit(fault)
    }

    /// Whether the player is placing, and has yet to send the draft as their fleet.
    pub fn has_ships_to_send(&self) -> bool {
        self.board.has_ships_to_send(&self.room)
    }

    /// What the player should do next, or else whose turn it is.
    pub fn next_step(&self) -> String {
        self.board.next_step(&self.room)
    }

    /// The offer of a rematch that stands, and how to accept it. Empty if there is none.
    pub fn rematch_offer(&self) -> String {
        self.room.rematch_offer()
    }

    /// What a player can do once the game is over.
    pub fn after_the_game(&self) -> String {
        self.room.after_the_game()
    }

    /// When the next shot, or a fleet that is missing, will be late, if a clock is running.
    pub fn turn_ends_at(&self) -> Option<Instant> {
        self.room.turn_ends_at()
    }

    pub fn turn_left(&self, now: Instant) -> Option<Duration> {
        self.room.turn_left(now)
    }

    /// How the room stands now, for listing a game whose server stops when the player leaves.
    pub fn room_status(&self, now: Instant) -> Status {
        let mut status = Status::of(self.view());
        let left = self.turn_left(now).map(|left| left.as_millis() as u64);
        status.turn_left_ms = status.turn_left_ms.and(left);
        status.placing_left_ms = status.placing_left_ms.and(left);
        status
    }
}
