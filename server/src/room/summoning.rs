//! Which of a room's changes its players are notified of, and by which node.

use battleship_game::Summons;
use battleship_protocol::{Seat, Status};

use super::{Rooms, audience::Whereabouts, state::RoomState};
use crate::push::Notice;

/// Which node has stored a change.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    ThisNode,
    AnotherNode,
}

/// What called each player before a change.
pub struct Summonses([Option<Summons>; 2]);

impl Summonses {
    pub fn of(state: &RoomState) -> Self {
        Self(Seat::BOTH.map(|seat| Summons::of(&state.game, seat)))
    }

    /// Follows the change. A player's own node sees to them, and if they have none, the change's author does.
    pub fn send_new_ones(self, state: &RoomState, author: Author, rooms: &Rooms) {
        let Some(notifier) = &rooms.notifier else {
            return;
        };
        for seat in Seat::BOTH {
            let summons = Summons::of(&state.game, seat);
            if summons.is_none() || summons == self.0[seat] {
                continue;
            }
            let attention = match state.audience.whereabouts(seat) {
                Whereabouts::Here(Some(attention)) => Some(attention),
                Whereabouts::Away if author == Author::ThisNode => None,
                _ => continue,
            };
            if let Some(holder) = state.game.holder(seat) {
                let view = state.game.view(Some(seat), &state.circumstances(rooms));
                let notice = Notice {
                    seat,
                    holder,
                    change: state.game.stored() as i64,
                    status: Status::of(&view),
                };
                notifier.notify(notice, attention);
            }
        }
    }
}
