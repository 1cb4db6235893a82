//! Who is attached to a room, on this node and on the others. None of it is an event.

use std::{sync::Arc, time::Duration};

use battleship_game::{Circumstances, Moment};
use battleship_protocol::{Code, ErrorCode, Event, Refusal, Seat};

use super::{Outbox, absences::Absences};
use crate::{push::Attention, store::Attendance};

/// A player's connection to this node.
struct SeatedConnection {
    outbox: Arc<Outbox>,
    since: Moment,
    /// Until it first says `seen`, its player counts as always looking.
    attention: Option<Attention>,
}

/// Where a player is connected.
pub enum Whereabouts<'a> {
    Here(Option<&'a Attention>),
    OnAnotherNode,
    Away,
}

pub struct Audience {
    code: Code,
    players: [Option<SeatedConnection>; 2],
    watchers: Vec<Arc<Outbox>>,
    elsewhere: Attendance,
    /// What the viewers were last told.
    pub absences: Absences,
    spectators: u32,
}

impl Audience {
    pub fn new(code: Code, now: Moment) -> Self {
        Self {
            code,
            players: [None, None],
            watchers: Vec::new(),
            elsewhere: Attendance::default(),
            absences: Absences::new(now),
            spectators: 0,
        }
    }

    pub fn circumstances(&self, now: Moment, claim_after: Duration) -> Circumstances {
        Circumstances {
            now,
            away_since: self.absences.since(),
            spectators: self.spectators,
            claim_after,
        }
    }

    /// Each connection on this node, with its seat if it has one.
    pub fn viewers(&self) -> impl Iterator<Item = (Option<Seat>, &Arc<Outbox>)> {
        let players = Seat::BOTH.into_iter().filter_map(|seat| {
            let player = self.players[seat].as_ref()?;
            Some((Some(seat), &player.outbox))
        });
        let watchers = self.watchers.iter().map(|outbox| (None, outbox));
        players.chain(watchers)
    }

    pub fn seat_of(&self, connection: &Arc<Outbox>) -> Option<Seat> {
        let (seat, _) = self
            .viewers()
            .find(|(_, outbox)| Arc::ptr_eq(outbox, connection))?;
        seat
    }

    /// Who is attached on this node.
    pub fn here(&self) -> Attendance {
        let since = |seat: Seat| self.players[seat].as_ref().map(|player| player.since);
        Attendance {
            seats: Seat::BOTH.map(since),
            spectators: self.watchers.len() as u32,
        }
    }

    /// Attaches a connection. The one that held its seat is told so, and closed.
    pub fn admit(&mut self, viewer: Option<Seat>, connection: &Arc<Outbox>, now: Moment) {
        self.remove(connection);
        connection.follow(self.code);
        let Some(seat) = viewer else {
            return self.watchers.push(connection.clone());
        };
        self.replace(seat);
        // Later than any other node's, even if this node's clock is a little behind.
        let since = match self.elsewhere.seats[seat] {
            Some(other) => now.max(Moment(other.0 + 1)),
            None => now,
        };
        self.players[seat] = Some(SeatedConnection {
            outbox: connection.clone(),
            since,
            attention: None,
        });
    }

    pub fn whereabouts(&self, seat: Seat) -> Whereabouts<'_> {
        match (&self.players[seat], self.elsewhere.seats[seat]) {
            (Some(player), _) => Whereabouts::Here(player.attention.as_ref()),
            (None, Some(_)) => Whereabouts::OnAnotherNode,
            (None, None) => Whereabouts::Away,
        }
    }

    /// The player at this connection is looking. A spectator's makes no difference.
    pub fn note_seen(&mut self, connection: &Arc<Outbox>) {
        let mut players = self.players.iter_mut().flatten();
        if let Some(player) = players.find(|it| Arc::ptr_eq(&it.outbox, connection)) {
            player.attention.get_or_insert_default().note_seen();
        }
    }

    pub fn remove(&mut self, connection: &Arc<Outbox>) {
        self.watchers
            .retain(|outbox| !Arc::ptr_eq(outbox, connection));
        for player in &mut self.players {
            player.take_if(|player| Arc::ptr_eq(&player.outbox, connection));
        }
    }

    /// Notes who is on the other nodes.
    pub fn set_elsewhere(&mut self, elsewhere: Attendance) {
        self.elsewhere = elsewhere;
    }

    /// Closes each connection whose seat was taken more lately on another node.
    pub fn yield_to_other_nodes(&mut self) {
        for seat in Seat::BOTH {
            if self.elsewhere.seats[seat] > self.here().seats[seat] {
                self.replace(seat);
            }
        }
    }

    pub fn replace(&mut self, seat: Seat) {
        let reason = Refusal::new(ErrorCode::Replaced, "a newer connection took this seat");
        self.evict(seat, reason);
    }

    /// Closes the connection that holds a seat on this node, if one does.
    pub fn evict(&mut self, seat: Seat, reason: Refusal) {
        if let Some(player) = self.players[seat].take() {
            player.outbox.close_from(self.code, reason);
        }
    }

    /// Takes one step from what the viewers were told towards the truth, and names it.
    pub fn next_presence_change(&mut self, now: Moment) -> Option<Event> {
        for seat in Seat::BOTH {
            let online = self.players[seat].is_some() || self.elsewhere.seats[seat].is_some();
            if online != self.absences.since()[seat].is_none() {
                self.absences.set(seat, online, now);
                return Some(Event::Presence { seat, online });
            }
        }
        let spectators_here = self.here().spectators;
        let count = spectators_here.saturating_add(self.elsewhere.spectators);
        if count == self.spectators {
            return None;
        }
        self.spectators = count;
        Some(Event::Spectators { count })
    }

    /// A new player is not "back": the `joined` event already tells of them.
    pub fn welcome_here(&mut self, seat: Seat, now: Moment) {
        self.absences.set(seat, true, now);
    }

    /// The same, for one who joined on another node and may have left already.
    pub fn welcome_from_elsewhere(&mut self, seat: Seat, now: Moment) {
        let online = self.elsewhere.seats[seat].is_some();
        self.absences.set(seat, online, now);
    }
}
