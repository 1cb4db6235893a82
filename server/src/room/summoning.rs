//! Which of a room's changes its players are notified of.

use battleship_game::{Game, Summons};
use battleship_protocol::{Seat, Status};

use super::{Rooms, audience::Whereabouts, state::RoomState};
use crate::push::Notice;

/// Follows a game through one change, or through all that a node has to catch up on.
pub struct Summoner {
    /// By seat.
    latest: [Option<Summons>; 2],
    /// By seat: the number of the change that brought it, if it is new.
    brought_by: [Option<u64>; 2],
}

impl Summoner {
    pub fn before_changes_to(game: &Game) -> Self {
        Self {
            latest: Seat::BOTH.map(|seat| Summons::of(game, seat)),
            brought_by: [None; 2],
        }
    }

    /// Call it after each change.
    pub fn follow(&mut self, game: &Game) {
        for seat in Seat::BOTH {
            let summons = Summons::of(game, seat);
            if summons != self.latest[seat] {
                self.latest[seat] = summons;
                self.brought_by[seat] = summons.map(|_| game.stored());
            }
        }
    }

    /// A player's own node sees to them. If they have none, every node tries, and the store lets one.
    pub fn send(self, state: &RoomState, rooms: &Rooms) {
        let Some(notifier) = &rooms.notifier else {
            return;
        };
        for seat in Seat::BOTH {
            let Some(change) = self.brought_by[seat] else {
                continue;
            };
            let attention = match state.audience.whereabouts(seat) {
                Whereabouts::Here(Some(attention)) => Some(attention),
                Whereabouts::Away => None,
                Whereabouts::Here(None) | Whereabouts::OnAnotherNode => continue,
            };
            let Some(holder) = state.game.holder(seat) else {
                continue;
            };
            let view = state.game.view(Some(seat), &state.circumstances(rooms));
            let notice = Notice {
                seat,
                holder,
                change: change as i64,
                status: Status::of(&view),
            };
            notifier.notify(notice, attention);
        }
    }
}
