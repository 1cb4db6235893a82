//! Keeps a visit's saved seat in step with what its link tells.

use battleship_play::{Bookmark, EntranceNews, News, Pending, Record, SavedSeat, SeatState};
use battleship_protocol::{ErrorCode, Event, Request, Status};

use crate::{
    fault::Fault,
    files::{GameServer, HeldSeat, SeatFile},
    link::LinkEvent,
};

/// How far the player has got.
pub struct Progress {
    pub bookmark: Bookmark,
    pub unanswered: Vec<Pending>,
    pub status: Status,
}

pub struct SeatSaver {
    held: HeldSeat,
    /// What its file holds.
    written: SeatFile,
    /// The seat is new, and no server can have accepted it yet.
    is_unproven: bool,
    /// During this visit. A tournament has no message that only an entry brings.
    has_been_in_tournament: bool,
}

impl SeatSaver {
    pub fn new(held: HeldSeat, is_new: bool) -> Self {
        Self {
            written: held.saved.clone(),
            held,
            is_unproven: is_new,
            has_been_in_tournament: false,
        }
    }

    pub fn seat(&self) -> &SavedSeat {
        &self.held.saved.seat
    }

    /// What another server says is no news of the game at the seat's own.
    pub fn is_saved_at(&self, server: &GameServer) -> bool {
        self.held.saved.server == *server
    }

    /// Saves what an event from `server` changes. It gives a request for that server, if there is one.
    pub fn note(
        &mut self,
        event: &LinkEvent,
        server: &GameServer,
    ) -> (Option<Request>, Result<(), Fault>) {
        let mut has_entered = false;
        match event {
            LinkEvent::News(EntranceNews::Room(News::Update(update))) => {
                has_entered = matches!(update.event, Event::Attached(_));
                self.is_unproven = false;
                self.held.saved.server = server.clone();
                self.held.saved.status = None;
            }
            LinkEvent::News(EntranceNews::Tournament(_)) => {
                has_entered = !std::mem::replace(&mut self.has_been_in_tournament, true);
                self.is_unproven = false;
                self.held.saved.server = server.clone();
            }
            // The server may have seated us before the link failed, so the token is worth keeping.
            LinkEvent::News(EntranceNews::Waiting)
            | LinkEvent::Failed(Fault::Refused(_) | Fault::ImpossibleView) => {
                self.is_unproven = false
            }
            LinkEvent::News(EntranceNews::TurnedAway(why))
                if why.code() == ErrorCode::Unavailable =>
            {
                self.is_unproven = false;
            }
            _ => {}
        }
        let request = match event {
            LinkEvent::News(news) if self.is_saved_at(server) => {
                self.held.saved.seat.note_news(news)
            }
            _ => None,
        };
        // The file's time orders the games to resume, so entering a room always writes it.
        let saved = if has_entered {
            self.save()
        } else {
            self.save_if_changed()
        };
        (request, saved)
    }

    /// It is saved with whatever comes next. Without that, the record is only fetched again.
    pub fn note_record(&mut self, record: &Record) {
        self.held.saved.seat.note_record(record);
    }

    /// Notes how far the player has got. It is saved at once if that `matters`, or ends the game.
    pub fn note_progress(&mut self, progress: Progress, matters: bool) {
        let seat = &mut self.held.saved.seat;
        seat.note_progress(progress.bookmark, &progress.unanswered);
        if matters || seat.life != self.written.seat.life {
            // Without it, the player is only told again of what they know.
            let _ = self.save_if_changed();
        }
    }

    pub fn note_leaving(&mut self, progress: Progress) {
        self.held.saved.status = Some(progress.status.clone());
        self.note_progress(progress, true);
    }

    /// Deletes a seat that is none, or after a failure one that never got into a game.
    pub fn close(self, failed: bool) {
        if self.seat().life.state == SeatState::Void || (failed && self.is_unproven) {
            self.held.delete();
        }
    }

    fn save_if_changed(&mut self) -> Result<(), Fault> {
        if self.held.saved == self.written {
            return Ok(());
        }
        self.save()
    }

    fn save(&mut self) -> Result<(), Fault> {
        self.written.clone_from(&self.held.saved);
        self.held.save()
    }
}
