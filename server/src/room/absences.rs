//! Since when each player has been away, kept in step with the store so that it outlasts the room.

use battleship_game::Moment;
use battleship_protocol::Seat;

/// What the store holds of one seat's absence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stored {
    /// It has not been read since the room was loaded.
    Unread,
    Nothing,
    /// The absence that is going on.
    Current,
    /// Perhaps an absence that has ended, which must not be held against the player.
    Outdated,
}

pub struct Absences {
    /// By seat: when the player left, or `None` while they are connected.
    since: [Option<Moment>; 2],
    stored: [Stored; 2],
}

impl Absences {
    /// Unless the store knows better, a player was last seen now: a crash may have cut them off.
    pub fn new(now: Moment) -> Self {
        Self {
            since: [Some(now); 2],
            stored: [Stored::Unread; 2],
        }
    }

    pub fn since(&self) -> [Option<Moment>; 2] {
        self.since
    }

    /// Notes that a player has just come, or just gone.
    pub fn set(&mut self, seat: Seat, online: bool, now: Moment) {
        self.since[seat] = (!online).then_some(now);
        if self.stored[seat] == Stored::Current {
            self.stored[seat] = Stored::Outdated;
        }
    }

    /// Takes in what has just been read from the store.
    pub fn recall(&mut self, seat: Seat, read: Option<Moment>, now: Moment) {
        let was = self.stored[seat];
        let Some(read) = read else {
            // Another node erased it, so the player has been back there.
            if was == Stored::Current {
                self.since[seat] = Some(now);
            }
            self.stored[seat] = Stored::Nothing;
            return;
        };
        match (self.since[seat], was) {
            (None, _) | (_, Stored::Outdated) => self.stored[seat] = Stored::Outdated,
            (Some(_), Stored::Unread) => self.agree_on(seat, read),
            (Some(seen_here), _) => self.agree_on(seat, seen_here.max(read)),
        }
    }

    fn agree_on(&mut self, seat: Seat, since: Moment) {
        self.since[seat] = Some(since);
        self.stored[seat] = Stored::Current;
    }

    /// Whether this seat must be written. An absence that cannot matter is not worth a write.
    pub fn needs_storing(&self, seat: Seat, absence_matters: bool) -> bool {
        match self.stored[seat] {
            Stored::Unread | Stored::Current => false,
            Stored::Nothing => absence_matters && self.since[seat].is_some(),
            Stored::Outdated => true,
        }
    }

    /// Follows a write of this seat. One that failed may have landed all the same.
    pub fn note_write(&mut self, seat: Seat, succeeded: bool) {
        self.stored[seat] = match self.since[seat] {
            _ if !succeeded => Stored::Outdated,
            Some(_) => Stored::Current,
            None => Stored::Nothing,
        };
    }
}
