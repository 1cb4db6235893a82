//! A tab's way into its room, and the seat that it keeps up to date for the page.

use std::time::Instant;

use battleship_play::{Entrance, EntranceNews, News, Rejection, SavedSeat, SharedSeats};
use battleship_protocol::{ErrorCode, ServerMessage, TournamentState};
use battleship_words::say;

use super::context::Context;
use crate::channel::{Failure, FinishedGame, SeatChange};

pub enum Heard {
    News(News),
    Tournament(Box<TournamentState>),
}

pub struct Visit {
    entrance: Entrance,
    /// `None` for a spectator.
    seat: Option<SavedSeat>,
    /// `None` unless both players are at this device.
    shared: Option<SharedSeats>,
}

impl Visit {
    /// Asks the server to be let in.
    pub fn begin(mut entrance: Entrance, seat: Option<SavedSeat>, cx: &mut Context) -> Self {
        cx.requests.push(entrance.greet());
        let shared = seat.as_ref().and_then(SharedSeats::of);
        Self {
            entrance,
            seat,
            shared,
        }
    }

    pub fn is_shared(&self) -> bool {
        self.shared.is_some()
    }

    pub fn seat(&self) -> Option<&SavedSeat> {
        self.seat.as_ref()
    }

    pub fn seat_mut(&mut self) -> Option<&mut SavedSeat> {
        self.seat.as_mut()
    }

    /// Gives what a message means for the game or the tournament. An error ends the visit, and the page is told why.
    pub fn hear(
        &mut self,
        message: ServerMessage,
        cx: &mut Context,
    ) -> Result<Option<Heard>, ErrorCode> {
        let message = match &mut self.shared {
            Some(shared) => shared.hear(message, &mut cx.requests),
            None => Some(message),
        };
        let news = message.and_then(|message| self.entrance.hear(message, cx.now));
        self.tick(cx);
        let Some(news) = news else {
            return Ok(None);
        };
        if let Some(seat) = &mut self.seat {
            cx.requests.extend(seat.note_news(&news));
        }
        match news {
            EntranceNews::Room(news) => return Ok(Some(Heard::News(news))),
            EntranceNews::Tournament(state) => return Ok(Some(Heard::Tournament(state))),
            EntranceNews::TurnedAway(why) => return Err(self.reject(why, cx)),
            EntranceNews::Full(_) => {
                return Err(self.reject(Rejection::Refused(ErrorCode::GameFull), cx));
            }
            EntranceNews::Waiting => cx.frame.waiting = Some(say!(cx.words(), "seat-awaited")),
            EntranceNews::Record { record, .. } => {
                cx.frame.keep_earlier = Some(FinishedGame::of(*record));
            }
        }
        Ok(None)
    }

    /// Asks again, if that is due.
    pub fn tick(&mut self, cx: &mut Context) {
        if self.wake_at().is_some_and(|at| at <= cx.now) {
            cx.requests.push(self.entrance.greet());
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.entrance.greet_at()
    }

    fn reject(&self, why: Rejection, cx: &mut Context) -> ErrorCode {
        let stored = self.seat().filter(|seat| seat.code.is_some());
        cx.frame.seat = stored.map(SeatChange::of).map(Box::new);
        cx.frame.failure = Some(Failure::refusal(why.code(), why.text(cx.words())));
        why.code()
    }
}
