//! One room as this player sees it, and what each command does there.

mod deadlines;
mod news;
mod placing;

use std::{collections::VecDeque, time::Instant};

use battleship_protocol::{
    Action, Cell, ClientMessage, Direction, ErrorCode, Mark, Phase, Request, Seat, Shot, View,
};
use battleship_words::{Words, say};

pub use self::placing::Placing;
use super::{
    Command, Cue, Effect, News, Order, Sound, Venue,
    narrate::Narrator,
    out::{Out, sentences},
};
use crate::{fault::Fault, invitation::Invitation, reach::Reach};

/// Moves that may await their answers at once.
const IN_FLIGHT: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    Fine,
    Lost,
    /// The server is there, but cannot store moves.
    Stalled,
}

pub struct Game {
    pub view: View,
    pub venue: Venue,
    pub contact: Contact,
    pub placing: Placing,
    /// Whose grid the cursor is on.
    pub looking_at: Seat,
    /// The player has begun to use the grid.
    pub touched: bool,
    pub(super) shots: Vec<Shot>,
    cursors: [Cell; 2],
    unanswered: Vec<Request>,
    last_id: u64,
    /// News held back, so that each of the computer's shots is seen and heard.
    inbox: VecDeque<(Instant, News)>,
    last_shot_shown: Instant,
    /// When the view arrived: its times count from then.
    as_of: Instant,
    warned_of_clock: bool,
    told_of_claim: bool,
    told_gone: [bool; 2],
    chat_seen: u32,
}

/// A shot's place between the ears.
fn pan(cell: Cell, size: u8) -> f32 {
    f32::from(cell.col()) / f32::from(size - 1) * 2.0 - 1.0
}

impl Game {
    pub fn narrator<'a>(&'a self, words: &'a Words) -> Narrator<'a> {
        Narrator {
            words,
            view: &self.view,
        }
    }

    /// The viewer's seat, or the first for a spectator: its grid is on the left.
    pub fn near(&self) -> Seat {
        self.view.seat.unwrap_or(Seat::Creator)
    }

    pub fn cursor(&self) -> Cell {
        self.cursors[self.looking_at]
    }

    pub fn last_shot_at(&self, owner: Seat) -> Option<Cell> {
        self.shots
            .iter()
            .rfind(|shot| shot.by != owner)
            .map(|shot| shot.at)
    }

    pub fn is_placing(&self) -> bool {
        self.view.seat.is_some() && matches!(self.view.phase, Phase::Waiting | Phase::Placing)
    }

    pub fn against_computer(&self) -> bool {
        self.view
            .opponent()
            .is_some_and(|opponent| opponent.computer.is_some())
    }

    /// Whether an answer, or a move of the computer's, is on its way.
    pub(super) fn expects_news(&self) -> bool {
        let computer_is_due = match self.view.phase {
            Phase::Battle => !self.view.is_my_turn(),
            Phase::Over => self.view.me().is_some_and(|me| me.wants_rematch),
            _ => self
                .view
                .opponent()
                .is_some_and(|opponent| !opponent.placed),
        };
        !self.unanswered.is_empty()
            || !self.inbox.is_empty()
            || (self.against_computer() && computer_is_due)
    }

    /// The invitation, and who can reach its address.
    pub fn invitation(&self, words: &Words) -> Option<(Invitation, String)> {
        let (Venue::Hosted(server) | Venue::Server(server)) = &self.venue else {
            return None;
        };
        let key = match (Reach::of(server), &self.venue) {
            (Reach::ThisComputer, _) => "reach-computer",
            (Reach::ThisNetwork, _) => "reach-network",
            (Reach::Anyone, Venue::Hosted(_)) => "reach-internet",
            (Reach::Anyone, _) => "reach-anyone",
        };
        Some((
            Invitation {
                server: server.clone(),
                code: self.view.code,
            },
            say!(words, key),
        ))
    }

    /// The commands that apply now, the most useful first.
    pub(super) fn commands(&self) -> Vec<Command> {
        use Command::*;
        let (phase, seated) = (self.view.phase, self.view.seat.is_some());
        let in_play = seated && matches!(phase, Phase::Placing | Phase::Battle);
        let with_person = self.view.opponent().is_some() && !self.against_computer();
        let groups: [(bool, &[Command]); _] = [
            (true, &[Up, Down, Left, Right]),
            (
                self.is_placing(),
                &[Confirm, Horizontal, Vertical, Random, Undo],
            ),
            (seated && phase == Phase::Battle, &[Confirm]),
            (seated && phase == Phase::Over, &[Rematch, Review]),
            (true, &[Turn, Info]),
            (!self.is_placing() && phase != Phase::Waiting, &[Grid]),
            (true, &[Row, Column, Fleet, Enemy, Rules]),
            (self.venue != Venue::Solo, &[Invite]),
            (with_person, &[Chat, Quiet]),
            (in_play && with_person, &[Claim]),
            (in_play, &[Resign]),
        ];
        groups
            .into_iter()
            .filter(|(applies, _)| *applies)
            .flat_map(|(_, commands)| commands)
            .copied()
            .collect()
    }

    pub(super) fn obey(&mut self, order: Order, out: &mut Out) {
        let size = self.view.rules.size();
        match order {
            Order::Cell(cell, _) | Order::Read(_, cell) if !cell.is_on(size) => out.refuse(say!(
                out.words,
                "off-grid",
                last = Cell::all(size).last().unwrap_or_default().to_string()
            )),
            Order::Cell(cell, direction) => self.typed_cell(cell, direction, out),
            Order::Read(which, cell) => self.read_line(which, cell, out),
            Order::RandomNow => self.place_at_random(true, out),
            Order::Say(text) => match text.parse() {
                Ok(text) => self.send(Action::Chat { text }, out),
                Err(fault) => out.report(&Fault::Text(fault)),
            },
            Order::Number(_) => out.refuse(say!(out.words, "need-a-cell")),
            Order::Do(command) => self.command(command, out),
        }
    }

    fn command(&mut self, command: Command, out: &mut Out) {
        if let Some((right, down)) = command.step() {
            return self.step(right, down, out);
        }
        let (near, shown) = (self.near(), self.shown_view());
        let narrator = Narrator {
            words: &out.words,
            view: &shown,
        };
        match command {
            Command::Confirm if self.is_placing() => self.confirm_ship(out),
            Command::Confirm if self.looking_at == near => out.refuse(say!(out.words, "own-grid")),
            Command::Confirm => self.fire(out),
            Command::Horizontal => self.turn_ship(Direction::Horizontal, out),
            Command::Vertical => self.turn_ship(Direction::Vertical, out),
            Command::Random => self.place_at_random(false, out),
            Command::Undo => self.take_back(out),
            Command::Turn => out.reply(sentences([self.status(&out.words), narrator.turn()])),
            Command::Info => out.reply(narrator.situation()),
            Command::Row | Command::Column => self.read_line(command, self.cursor(), out),
            Command::Fleet => out.reply(narrator.fleet(near)),
            Command::Enemy => out.reply(narrator.fleet(near.other())),
            Command::Rules => out.reply(sentences(narrator.rules())),
            Command::Grid => {
                self.looking_at = self.looking_at.other();
                out.point(format!(
                    "{}. {}",
                    narrator.grid_title(self.looking_at),
                    self.under_cursor(&out.words)
                ));
            }
            Command::Claim => self.send(Action::Claim, out),
            Command::Rematch => self.send(Action::Rematch, out),
            _ => {}
        }
    }

    /// What the screen's header shows, for those who cannot glance at it.
    fn status(&self, words: &Words) -> String {
        let (view, narrator) = (&self.view, self.narrator(words));
        let away = Seat::BOTH
            .into_iter()
            .filter(|&seat| view.player(seat).is_some_and(|player| !player.online));
        let mut parts: Vec<String> = away
            .map(|seat| say!(words, "is-away", nick = narrator.name(seat)))
            .collect();
        parts.extend((self.contact == Contact::Lost).then(|| say!(words, "link-lost")));
        parts.extend(
            (view.spectators > 0).then(|| say!(words, "spectators", count = view.spectators)),
        );
        parts.extend((view.game > 1).then(|| narrator.score()));
        sentences(parts)
    }

    fn read_line(&self, which: Command, through: Cell, out: &mut Out) {
        out.reply(
            Narrator {
                words: &out.words,
                view: &self.shown_view(),
            }
            .line(self.looking_at, which, through),
        );
    }

    fn step(&mut self, right: i8, down: i8, out: &mut Out) {
        let size = self.view.rules.size();
        match self.cursor().step(right, down, size) {
            Some(cell) => self.aim(self.looking_at, cell, out),
            None => {
                out.play(Cue {
                    pan: pan(self.cursor(), size),
                    ..Sound::Edge.into()
                });
                out.point(say!(
                    out.words,
                    "edge",
                    cell = self.under_cursor(&out.words)
                ));
            }
        }
    }

    pub(super) fn aim(&mut self, owner: Seat, cell: Cell, out: &mut Out) {
        if cell.is_on(self.view.rules.size()) && (owner == self.near() || !self.is_placing()) {
            (self.looking_at, self.cursors[owner], self.touched) = (owner, cell, true);
            out.point(self.under_cursor(&out.words));
        }
    }

    fn under_cursor(&self, words: &Words) -> String {
        self.preview_words(words).unwrap_or_else(|| {
            Narrator {
                words,
                view: &self.shown_view(),
            }
            .cell(self.looking_at, self.cursor())
        })
    }

    fn typed_cell(&mut self, cell: Cell, direction: Option<Direction>, out: &mut Out) {
        if self.is_placing() {
            return self.place_typed(cell, direction, out);
        }
        if self.view.seat.is_none() || self.view.phase == Phase::Over {
            return self.aim(self.looking_at, cell, out);
        }
        if direction.is_some() {
            // A ship's place that came too late is not a shot.
            return out.report(&Fault::Refused(ErrorCode::WrongPhase));
        }
        self.looking_at = self.near().other();
        self.cursors[self.looking_at] = cell;
        out.focus = self.under_cursor(&out.words);
        self.fire(out);
    }

    /// The checks here only spare a round trip and word the reason well: the server decides.
    fn fire(&mut self, out: &mut Out) {
        let (at, narrator) = (self.cursor(), self.narrator(&out.words));
        let shot = Action::Fire { at };
        if !self.view.is_my_turn() {
            out.refuse(sentences([
                say!(out.words, "refused-turn"),
                narrator.turn(),
            ]));
        } else if self
            .view
            .opponent()
            .is_some_and(|opponent| opponent.grid.mark(at) != Mark::Untried)
        {
            out.refuse(sentences([
                say!(out.words, "already-fired", cell = at.to_string()),
                narrator.turn(),
            ]));
        } else {
            self.send(shot, out);
        }
    }

    pub(super) fn send(&mut self, action: Action, out: &mut Out) {
        let message = ClientMessage::Action(action);
        if self.contact != Contact::Fine || self.unanswered.len() >= IN_FLIGHT {
            return out.refuse(say!(out.words, "not-connected"));
        }
        // A key pressed twice is one move.
        if self
            .unanswered
            .last()
            .is_some_and(|request| request.message == message)
        {
            return;
        }
        self.last_id += 1;
        let mut request = Request::new(message);
        (request.id, request.game) = (Some(self.last_id.into()), Some(self.view.game));
        self.unanswered.push(request.clone());
        out.effects.push(Effect::Send(request));
    }
}
