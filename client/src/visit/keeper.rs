//! Keeps a visit's saved seat in step with what its link tells.

use battleship_play::{Bookmark, Reach};
use battleship_protocol::{ErrorCode, Event, Phase, Update};

use crate::{
    fault::Fault,
    files::{GameServer, HeldSeat, LastVisit, Progress, SavedRoom},
    link::LinkEvent,
};

pub struct SeatKeeper {
    seat: HeldSeat,
    /// The seat is new, and no server can have accepted it yet.
    is_unproven: bool,
}

impl SeatKeeper {
    pub fn new(seat: HeldSeat, is_new: bool) -> Self {
        Self {
            seat,
            is_unproven: is_new,
        }
    }

    /// Saves what an event from `server` changes.
    pub fn note(&mut self, event: &LinkEvent, server: &GameServer) -> Result<(), Fault> {
        let before = self.seat.saved.clone();
        // The file's time orders the games to resume, so entering a room always writes it.
        let mut has_entered = false;
        match event {
            LinkEvent::Update(update) => {
                has_entered = matches!(update.event, Event::Attached(_));
                self.note_update(update, server);
            }
            LinkEvent::Failed(fault) => self.note_failure(fault, server),
            LinkEvent::Refused(_) | LinkEvent::Lost => {}
        }
        if has_entered || self.seat.saved != before {
            self.seat.save()?;
        }
        Ok(())
    }

    fn note_update(&mut self, update: &Update, server: &GameServer) {
        let view = &update.view;
        let progress = match view.phase {
            Phase::Over => Progress::Finished,
            _ => Progress::Unfinished,
        };
        self.is_unproven = false;
        if let Some(last_visit) = &mut self.seat.saved.last_visit {
            last_visit.status = None;
        }
        self.seat.saved.server = server.clone();
        self.seat.saved.room = Some(SavedRoom {
            code: view.code,
            opponent: view.opponent().map(|opponent| opponent.nick.clone()),
            progress,
        });
    }

    fn note_failure(&mut self, fault: &Fault, server: &GameServer) {
        // What another server says is no news of the game at the seat's own.
        let is_own_server = self.seat.saved.server == *server;
        let Some(room) = &mut self.seat.saved.room else {
            return;
        };
        match fault {
            Fault::Refused(ErrorCode::UnknownCode | ErrorCode::GameFull) if is_own_server => {
                let may_return = is_a_friends_computer(server);
                room.progress = match room.progress {
                    Progress::Unfinished | Progress::Missing if may_return => Progress::Missing,
                    _ => Progress::Finished,
                };
            }
            // The server may have seated us before the link failed, so the token is worth keeping.
            Fault::Refused(ErrorCode::Unavailable | ErrorCode::Unknown) | Fault::ImpossibleView => {
                self.is_unproven = false;
            }
            _ => {}
        }
    }

    /// Whether the player has been in the seat's room, at that server.
    pub fn has_visited(&self, server: &GameServer) -> bool {
        self.seat.saved.server == *server && self.seat.saved.last_visit.is_some()
    }

    /// How far the player had got when they last left.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let last_visit = self.seat.saved.last_visit.as_ref()?;
        Some(last_visit.bookmark.clone())
    }

    /// Saves how far the player has got, so that even after a crash a game that went back shows.
    pub fn note_progress(&mut self, bookmark: Bookmark) {
        if self.bookmark().as_ref() != Some(&bookmark) {
            self.note_leaving(LastVisit {
                bookmark,
                status: None,
            });
        }
    }

    pub fn note_leaving(&mut self, visit: LastVisit) {
        self.seat.saved.last_visit = Some(visit);
        // Without it, the player is only told again of what they know.
        let _ = self.seat.save();
    }

    /// After a failure: a seat that never got into a game is forgotten.
    pub fn forget_if_unproven(self) {
        if self.is_unproven {
            self.seat.delete();
        }
    }
}

/// Such a host may be running another game just now, and come back to this one.
fn is_a_friends_computer(server: &GameServer) -> bool {
    match server {
        GameServer::Remote(address) => !address.tls && address.reach() != Reach::Anyone,
        GameServer::Solo | GameServer::Hosted(_) => false,
    }
}
