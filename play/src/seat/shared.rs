//! Two people at one device. Its one connection takes whichever seat is due to move.
//!
//! While a fleet is placed, the device sees what that player may. After that it sees only what both may.

use battleship_protocol::{
    Action, ClientMessage, Event, Id, Join, Nick, Phase, Request, Seat, ServerMessage, Token,
    Update, View,
};
use serde::{Deserialize, Serialize};

use super::SavedSeat;

/// Who holds the second seat of a room that is played on one device.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Partner {
    pub nick: Nick,
    pub token: Token,
}

/// Stands between the server and the [`Entrance`](super::Entrance), which knows only the first seat.
pub struct SharedSeats {
    holders: [(Nick, Token); 2],
    device: Option<Token>,
    /// The seat that has been asked for, until the server has answered.
    moving_to: Option<Seat>,
    /// The device has entered the room, and its play has yet to be told.
    is_arriving: bool,
    /// The id of an answer that was held back, which goes with the next update.
    held_id: Option<Id>,
}

impl SharedSeats {
    /// `None` unless the seat has a partner.
    pub fn of(seat: &SavedSeat) -> Option<Self> {
        let Partner { nick, token } = seat.life.partner.clone()?;
        Some(Self {
            holders: [(seat.nick.clone(), seat.token), (nick, token)],
            device: seat.device,
            moving_to: None,
            is_arriving: false,
            held_id: None,
        })
    }

    /// Gives the message as the device may know it, unless it is to be skipped.
    ///
    /// What it adds to `requests` must be sent before any later move.
    pub fn hear(
        &mut self,
        mut message: ServerMessage,
        requests: &mut Vec<Request>,
    ) -> Option<ServerMessage> {
        match &mut message {
            ServerMessage::Update(update) => self.follow(update, requests)?,
            ServerMessage::Record(game) => game.view.seat = Some(Seat::Creator),
            ServerMessage::Error(refusal) if refusal.id.is_none() => self.moving_to = None,
            _ => {}
        }
        Some(message)
    }

    fn follow(&mut self, update: &mut Update, requests: &mut Vec<Request>) -> Option<()> {
        let here = update.view.seat?;
        if matches!(update.event, Event::Attached(_)) {
            let was_asked_for = self.moving_to.take_if(|seat| *seat == here).is_some();
            self.is_arriving |= !was_asked_for;
        }
        let due = seat_due(&update.view).unwrap_or(here);
        if self.moving_to.is_none() && due != here {
            self.moving_to = Some(due);
            requests.push(self.join(due, &update.view));
        } else if self.moving_to.is_none() && is_rematch_offered(&update.view) {
            requests.push(acceptance(&update.view));
        }

        let is_placing = matches!(update.view.phase, Phase::Waiting | Phase::Placing);
        let id = update.id.take().or(self.held_id.take());
        if is_placing && due != here {
            self.held_id = id;
            return None;
        }
        update.id = id;
        let is_news = match update.event {
            Event::Attached(_) => std::mem::take(&mut self.is_arriving),
            Event::Shot(_) | Event::Resigned { .. } | Event::Forfeited { .. } => true,
            _ => false,
        };
        if !is_news {
            update.event = Event::Unknown;
        }
        show_both_present(&mut update.view);
        if !is_placing {
            hide_what_one_alone_knows(&mut update.view);
        }
        Some(())
    }

    fn join(&self, seat: Seat, view: &View) -> Request {
        let (nick, token) = self.holders[seat].clone();
        let mut join = Join::new(nick, token, view.code);
        join.device = self.device;
        join.resume = true;
        Request::new(ClientMessage::Join(join))
    }
}

/// The seat that must act next, if any must.
fn seat_due(view: &View) -> Option<Seat> {
    let mut seats = Seat::BOTH.into_iter().zip(&view.players);
    let found = match view.phase {
        Phase::Waiting => return Some(Seat::Joiner),
        Phase::Battle => return view.turn,
        Phase::Placing => seats.find(|(_, player)| !player.placed),
        Phase::Over if is_rematch_offered(view) => seats.find(|(_, it)| !it.wants_rematch),
        Phase::Over => None,
    };
    found.map(|(seat, _)| seat)
}

fn is_rematch_offered(view: &View) -> bool {
    view.players.iter().any(|player| player.wants_rematch)
}

/// One press speaks for both players.
fn acceptance(view: &View) -> Request {
    let mut request = Request::new(ClientMessage::Action(Action::Rematch));
    request.game = Some(view.game);
    // With an id, a refusal is about this move, and does not end the visit.
    request.id = Some(0.into());
    request
}

/// The server takes whichever seat the connection is not at for empty.
fn show_both_present(view: &mut View) {
    for player in &mut view.players {
        player.online = true;
        player.claimable_in_ms = None;
        player.asked_for = false;
        player.wants_rematch = false;
    }
}

fn hide_what_one_alone_knows(view: &mut View) {
    view.seat = None;
    if view.phase == Phase::Over {
        return;
    }
    for player in &mut view.players {
        for ship in 0..player.ships.len() {
            if !player.has_lost(ship) {
                player.ships[ship] = None;
            }
        }
    }
}
