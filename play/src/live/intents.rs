//! Takes what the player does to the part that it is for, and sends each move once.

use std::time::Instant;

use battleship_protocol::{Action, ErrorCode};

use super::{Contact, Play, board::BoardMove, claim, fate::Fate, queue};
use crate::{
    Ability, Announcement, Effect, Intent, Line, Move, Pending, Question, Report, Tone,
    narrate::{bad_text, refusal, sentences},
};

/// A move to queue, and what the server is sent for it.
type Outgoing = (Move, Action);

impl Play {
    /// Does what the player wants, or says why not.
    pub fn intend(&mut self, intent: Intent, now: Instant) -> Vec<Effect> {
        if let Some(outgoing) = self.attempt(intent, now) {
            let id = self.queue.new_id();
            self.send(id, outgoing);
        }
        self.upload_draft();
        self.effects.take()
    }

    /// Makes a move that the front end keeps until [`Effect::Settled`] names it.
    ///
    /// It is safe to make one that an earlier play may have sent.
    pub fn make(&mut self, pending: Pending, now: Instant) -> Vec<Effect> {
        self.make_if_due(pending, now);
        self.upload_draft();
        self.effects.take()
    }

    /// After a reconnection, with the view and the shots up to date.
    pub(super) fn make_unanswered_moves(&mut self, now: Instant) {
        // Even a server that has stalled must be tried.
        let contact = std::mem::take(&mut self.room.contact);
        for pending in self.queue.take_all() {
            self.make_if_due(pending, now);
        }
        self.upload_draft();
        self.room.contact = contact;
    }

    /// Whether anything will be sent again after this reconnection.
    pub(super) fn has_something_due(&self) -> bool {
        let is_due = |pending| matches!(self.fate(pending), Fate::Due);
        self.queue.moves().iter().any(is_due) || self.board.is_upload_due(&self.room)
    }

    fn fate(&self, pending: &Pending) -> Fate {
        Fate::of(pending, &self.room, self.board.draft())
    }

    fn make_if_due(&mut self, pending: Pending, now: Instant) {
        match (self.fate(&pending), pending.what.intent()) {
            (Fate::Done, _) => {}
            (Fate::Missed(report), _) => self.effects.refuse(report),
            (Fate::Due, Err(fault)) => self.effects.refuse(bad_text(self.room.voice.words, fault)),
            (Fate::Due, Ok(intent)) => {
                if let Some(outgoing) = self.attempt(intent, now) {
                    return self.send(pending.id, outgoing);
                }
            }
        }
        queue::give_back(pending, &mut self.effects);
    }

    fn send(&mut self, id: u64, (what, action): Outgoing) {
        let seen = self.room.position();
        let pending = Pending { id, seen, what };
        self.queue
            .send(pending, action, &self.room, &mut self.effects);
    }

    /// Sends the draft, if the server lacks it and can be reached.
    pub(super) fn upload_draft(&mut self) {
        if self.room.contact == Contact::Fine && self.board.is_upload_due(&self.room) {
            let id = self.queue.new_id();
            let request = queue::request(id, self.board.upload(id), &self.room);
            self.effects.push(Effect::Send(request));
        }
    }

    fn attempt(&mut self, intent: Intent, now: Instant) -> Option<Outgoing> {
        if let Some(ability) = intent.needs().filter(|&ability| !self.can(ability)) {
            self.effects.refuse(self.why_not(ability));
            return None;
        }
        match intent {
            Intent::Say(text) => {
                let line = Move::Say {
                    text: text.to_string(),
                };
                return Some((line, Action::Chat { text }));
            }
            Intent::Rematch => return Some((Move::Rematch, Action::Rematch)),
            Intent::GiveSeat => return Some((Move::GiveSeat, Action::GiveSeat)),
            Intent::RefuseSeat => return Some((Move::RefuseSeat, Action::RefuseSeat)),
            Intent::Confirm(question) => return Some(confirmed(question)),
            Intent::Claim if !self.room.voice.preferences.careful => {
                return Some(confirmed(Question::Claim));
            }
            // A careful player's claim is never sent unasked, even if the server would refuse it.
            Intent::Claim => match claim::objection(&self.room, now) {
                Some(objection) => self.effects.refuse(objection),
                None => self.effects.push(Effect::Ask(Question::Claim)),
            },
            Intent::Resign => self.effects.push(Effect::Ask(Question::Resign)),
            Intent::Report(report) => self.report(report, now),
            on_the_board => {
                let made = self.use_board(on_the_board)?;
                return Some(self.outgoing(made));
            }
        }
        None
    }

    fn use_board(&mut self, intent: Intent) -> Option<BoardMove> {
        let Self {
            room,
            board,
            effects,
            queue,
            ..
        } = self;
        if matches!(intent, Intent::TakeBack | Intent::SendRandomFleet) {
            queue.abandon(|what| *what == Move::Ready, effects);
        }
        match intent {
            Intent::ActAt(cell, _) | Intent::FireAt(cell) if !cell.is_on(room.size()) => {
                effects.refuse(room.narrator().off_grid());
            }
            Intent::Act if room.is_placing() => return board.place_at_cursor(room, effects),
            Intent::Act => return board.fire_at_cursor(room, effects),
            Intent::ActAt(cell, direction) if room.is_placing() => {
                return board.place_at(cell, direction, room, effects);
            }
            Intent::ActAt(cell, _) if !room.can(Ability::Fire) => {
                board.aim(board.cursor().owner(), cell, room, effects)
            }
            // A ship's place that came too late is not a shot.
            Intent::ActAt(_, Some(_)) => {
                effects.refuse(refusal(room.voice.words, ErrorCode::WrongPhase))
            }
            Intent::ActAt(cell, None) | Intent::FireAt(cell) => {
                return board.fire_at(cell, room, effects);
            }
            Intent::SendRandomFleet => return board.send_random_fleet(room, effects),
            Intent::SendFleet => return board.send_fleet(room, effects),
            Intent::Step(heading) => board.step(heading, room, effects),
            Intent::Aim { owner, cell } => board.aim(owner, cell, room, effects),
            Intent::SwitchGrid => board.switch_grid(room, effects),
            Intent::TurnShip(direction) => board.turn_ship(direction, room, effects),
            Intent::TakeBack => board.take_back(room, effects),
            Intent::MoveShip { ship, to } => board.move_ship(ship, to, room, effects),
            Intent::DrawFleet => board.propose_random_fleet(room, effects),
            _ => {}
        }
        None
    }

    fn outgoing(&self, made: BoardMove) -> Outgoing {
        match made {
            BoardMove::Fire(at) => (Move::Fire { at }, Action::Fire { at }),
            BoardMove::Ready => {
                let ships = self.board.draft().ships().to_vec();
                (Move::Ready, Action::Place { ships })
            }
        }
    }

    fn report(&mut self, report: Report, now: Instant) {
        let Self {
            room,
            board,
            effects,
            ..
        } = self;
        let narrator = room.narrator();
        let here = board.cursor().cell();
        let text = match report {
            Report::Turn => sentences([
                room.status(),
                self.claim_offer.text(room),
                room.time_left_text(now),
                room.turn_text(),
                room.rematch_offer(),
            ]),
            Report::Situation => {
                let text = narrator.situation();
                let summary = narrator.situation_briefly();
                let heard = summary.map(|summary| format!("{summary}\n{text}"));
                let tone = Tone::Plain;
                return effects.push(Effect::Announce(Announcement { text, tone, heard }));
            }
            Report::Row => board.read_line(Line::Row(here.row()), room),
            Report::Column => board.read_line(Line::Column(here.col()), room),
            Report::Line(line) if line.is_on(room.size()) => board.read_line(line, room),
            Report::Line(_) => return effects.refuse(narrator.off_grid()),
            Report::OwnFleet => board.own_fleet(room),
            Report::EnemyFleet => narrator.fleet(room.near().other()),
            Report::Rules => sentences(narrator.rules()),
        };
        effects.reply(text);
    }
}

fn confirmed(question: Question) -> Outgoing {
    let action = match question {
        Question::Claim => Action::Claim,
        Question::Resign => Action::Resign,
    };
    (Move::Confirm { question }, action)
}
