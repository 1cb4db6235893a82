//! Who is attached to a room, on this node and on the others. None of it is an event.

use std::{sync::Arc, time::Duration};

use battleship_protocol::{ErrorCode, Event, Refusal, Seat};

use super::Outbox;
use crate::{
    game::{Moment, Scene},
    store::Attendance,
};

pub struct Audience {
    players: [Option<(Arc<Outbox>, Moment)>; 2],
    watchers: Vec<Arc<Outbox>>,
    elsewhere: Attendance,
    /// What the viewers were last told.
    away_since: [Option<Moment>; 2],
    spectators: u32,
}

impl Audience {
    /// Absence counts from when the room is loaded, so a restart never makes a game claimable.
    pub fn new(now: Moment) -> Self {
        Self {
            players: [None, None],
            watchers: Vec::new(),
            elsewhere: Attendance::default(),
            away_since: [Some(now); 2],
            spectators: 0,
        }
    }

    pub fn scene(&self, now: Moment, claim_after: Duration) -> Scene {
        Scene {
            now,
            away_since: self.away_since,
            spectators: self.spectators,
            claim_after,
        }
    }

    pub fn viewers(&self) -> impl Iterator<Item = (Option<Seat>, &Arc<Outbox>)> {
        let players = Seat::BOTH
            .into_iter()
            .filter_map(|seat| Some((Some(seat), &self.players[seat].as_ref()?.0)));
        players.chain(self.watchers.iter().map(|outbox| (None, outbox)))
    }

    pub fn seat_of(&self, connection: &Arc<Outbox>) -> Option<Seat> {
        self.viewers()
            .find(|(_, outbox)| Arc::ptr_eq(outbox, connection))?
            .0
    }

    pub fn here(&self) -> Attendance {
        let seats = self
            .players
            .each_ref()
            .map(|player| player.as_ref().map(|(_, since)| *since));
        Attendance {
            seats,
            spectators: self.watchers.len() as u32,
        }
    }

    /// Attaches a connection. The one that held its seat is told so, and closed.
    pub fn admit(&mut self, viewer: Option<Seat>, connection: &Arc<Outbox>, now: Moment) {
        self.remove(connection);
        let Some(seat) = viewer else {
            return self.watchers.push(connection.clone());
        };
        self.replace(seat);
        // Later than any other node's, even if this node's clock is a little behind.
        let since = self.elsewhere.seats[seat].map_or(now, |other| now.max(Moment(other.0 + 1)));
        self.players[seat] = Some((connection.clone(), since));
    }

    pub fn remove(&mut self, connection: &Arc<Outbox>) {
        self.watchers
            .retain(|outbox| !Arc::ptr_eq(outbox, connection));
        for player in &mut self.players {
            player.take_if(|(outbox, _)| Arc::ptr_eq(outbox, connection));
        }
    }

    pub fn set_elsewhere(&mut self, elsewhere: Attendance) {
        self.elsewhere = elsewhere;
        for seat in Seat::BOTH {
            if elsewhere.seats[seat] > self.here().seats[seat] {
                self.replace(seat);
            }
        }
    }

    fn replace(&mut self, seat: Seat) {
        if let Some((older, _)) = self.players[seat].take() {
            older.close(Refusal::new(
                ErrorCode::Replaced,
                "a newer connection took this seat",
            ));
        }
    }

    /// Takes one step from what the viewers were told towards the truth, and names it.
    pub fn next_news(&mut self, now: Moment) -> Option<Event> {
        for seat in Seat::BOTH {
            let online = self.players[seat].is_some() || self.elsewhere.seats[seat].is_some();
            if online != self.away_since[seat].is_none() {
                self.away_since[seat] = (!online).then_some(now);
                return Some(Event::Presence { seat, online });
            }
        }
        let count = self
            .here()
            .spectators
            .saturating_add(self.elsewhere.spectators);
        (std::mem::replace(&mut self.spectators, count) != count)
            .then_some(Event::Spectators { count })
    }

    /// A new player is not "back": the `joined` event already tells of them.
    pub fn welcome(&mut self, seat: Seat, on_this_node: bool, now: Moment) {
        let online = on_this_node || self.elsewhere.seats[seat].is_some();
        self.away_since[seat] = (!online).then_some(now);
    }
}
