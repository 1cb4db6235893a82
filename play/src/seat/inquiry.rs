//! Bringing a seat up to date without entering its room.

use battleship_protocol::{
    Cancel, ClientMessage, ErrorCode, Phase, Request, ServerMessage, Status, StatusQuery,
    TournamentState,
};

use super::{Removal, SavedSeat, SeatRow, SeatState, saved::games_finished};
use crate::Record;

/// Asks how a room stands, and then for each of its finished games that this device lacks.
///
/// Send each [`Inquiry::request`] and [`Inquiry::hear`] its answer, until there is none. It is safe
/// to stop at any point, and save the row's seat.
pub struct Inquiry {
    pub row: SeatRow,
    step: Step,
    /// The player wants the row dismissed, once its game is recorded.
    is_dismissing: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Cancel,
    Status,
    Records,
    Done,
}

impl Inquiry {
    /// With a `removal`, it also does that, unless the room has changed so that it does not apply.
    pub fn new(mut seat: SavedSeat, removal: Option<Removal>) -> Self {
        let is_past_asking = seat.retention().inquire_for.is_zero();
        let step = match removal {
            Some(_) if seat.life.state == SeatState::Denied => {
                seat.life.state = SeatState::Void;
                Step::Done
            }
            Some(removal) if is_past_asking || removal == Removal::Forget => {
                seat.life.state = SeatState::Closed;
                Step::Done
            }
            Some(Removal::Cancel) => Step::Cancel,
            _ if is_past_asking => Step::Done,
            _ => Step::Status,
        };
        Self {
            row: SeatRow::new(seat, None),
            step,
            is_dismissing: removal == Some(Removal::Dismiss),
        }
    }

    /// `None` once there is no more to ask.
    pub fn request(&self) -> Option<Request> {
        let seat = &self.row.seat;
        let message = match self.step {
            Step::Cancel => ClientMessage::Cancel(Cancel::new(seat.code?, seat.token)),
            Step::Status => {
                let mut query = StatusQuery::new(seat.code?, Some(seat.token));
                query.device = seat.device;
                ClientMessage::Status(query)
            }
            Step::Records => {
                return seat.ask_for_record(self.row.status.as_ref().map_or(0, games_finished));
            }
            Step::Done => return None,
        };
        Some(Request::new(message))
    }

    /// Takes the answer to the latest request. A record that it gives must be saved before the seat is.
    pub fn hear(&mut self, answer: ServerMessage) -> Option<Record> {
        let step = std::mem::replace(&mut self.step, Step::Done);
        match (step, answer) {
            (Step::Cancel, ServerMessage::Status(_)) => self.row.seat.life.state = SeatState::Void,
            (Step::Status, ServerMessage::Status(status)) => self.take_status(*status),
            (Step::Status, ServerMessage::Tournament(state)) => self.take_tournament(state),
            (Step::Records, ServerMessage::Record(game)) => {
                let record = Record::of(&game.view, &game.shots)?;
                if self.row.seat.note_record(&record) {
                    self.step = Step::Records;
                }
                return Some(record);
            }
            (step, ServerMessage::Error(refusal)) => match (step, refusal.code) {
                // Somebody has just joined.
                (Step::Cancel, ErrorCode::WrongPhase) => self.step = Step::Status,
                (Step::Cancel, ErrorCode::UnknownCode) => {
                    self.row.seat.life.state = SeatState::Void
                }
                // A tournament's game has been deleted.
                (Step::Records, ErrorCode::UnknownCode) if self.row.seat.skip_record() => {
                    self.step = Step::Records
                }
                (Step::Status, ErrorCode::SeatAsked) => {}
                (Step::Status, code) => self.row.seat.note_refusal(code),
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn take_tournament(&mut self, state: Box<TournamentState>) {
        if self.is_dismissing {
            self.row.seat.life.dismissed = Some(0);
        }
        self.row.seat.note_tournament(&state, false);
        self.row.tournament = Some(state);
        self.step = Step::Records;
    }

    fn take_status(&mut self, mut status: Status) {
        status.id = None;
        if self.is_dismissing && status.phase == Phase::Over {
            self.row.seat.life.dismissed = Some(status.game);
        }
        self.row.seat.note_status(&status);
        self.row.status = Some(status);
        self.step = Step::Records;
    }
}
