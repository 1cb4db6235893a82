//! Who comes and goes. It is told at once, until there is too much of it: then only how it stands.

use std::time::{Duration, Instant};

use battleship_protocol::Seat;
use battleship_words::say;

use crate::{Sound, effect::Effects, live::room::Room, narrate::sentences};

/// How many arrivals and departures of one kind are told in quick succession.
const AT_ONCE: u32 = 3;

/// The time between two after that.
const SPACING: Duration = Duration::from_secs(10);

/// Each kind is damped alone, so that restless spectators cannot hide an opponent's leaving.
#[derive(Default)]
pub struct Presence {
    /// Who the viewer was last told is away.
    away: [bool; 2],
    /// How many the viewer was last told are watching.
    watching: u32,
    players: Damper,
    spectators: Damper,
}

impl Presence {
    /// The viewer has been told all that the view shows.
    pub fn note_told(&mut self, room: &Room) {
        self.watching = room.view().spectators;
        self.away = Seat::BOTH.map(|seat| room.is_missed(seat));
    }

    /// Empty if it is no news, or has to wait.
    pub fn player_changed(
        &mut self,
        seat: Seat,
        online: bool,
        room: &Room,
        effects: &mut Effects,
        now: Instant,
    ) -> String {
        let online = online || !room.is_missed(seat);
        // Across nodes, a newcomer's presence can follow their arrival.
        let is_news = self.away[seat] == online;
        if !is_news || !self.players.lets_through(now) {
            return String::new();
        }
        self.away[seat] = !online;
        if !online {
            return room.with_name("went-away", seat);
        }
        effects.sound(Sound::Arrival);
        room.with_name("came-back", seat)
    }

    /// Empty if it is no news, or has to wait. Spectators are not told of each other.
    pub fn spectators_changed(&mut self, count: u32, room: &Room, now: Instant) -> String {
        let is_news = room.view().seat.is_some() && count != self.watching;
        if !is_news || !self.spectators.lets_through(now) {
            return String::new();
        }
        self.watching = count;
        say!(room.voice.words, "spectators", count = count)
    }

    pub fn sum_up_at(&self) -> Option<Instant> {
        let times = [self.players.sum_up_at, self.spectators.sum_up_at];
        times.into_iter().flatten().min()
    }

    /// How things stand after what went untold. Empty until that is due, or if they stand as they did.
    pub fn sum_up(&mut self, room: &Room, effects: &mut Effects, now: Instant) -> String {
        let mut parts = Vec::new();
        if self.players.take_due(now) {
            for seat in Seat::BOTH {
                parts.push(self.player_changed(seat, !room.is_missed(seat), room, effects, now));
            }
        }
        if self.spectators.take_due(now) {
            parts.push(self.spectators_changed(room.view().spectators, room, now));
        }
        sentences(parts)
    }
}

#[derive(Default)]
struct Damper {
    /// When all that has been told will no longer count against what comes next.
    rested_at: Option<Instant>,
    /// When to tell how things stand, if something has gone untold.
    sum_up_at: Option<Instant>,
}

impl Damper {
    fn lets_through(&mut self, now: Instant) -> bool {
        let rested_at = self.rested_at.map_or(now, |then| then.max(now));
        let too_soon_by = (rested_at - now).saturating_sub(SPACING * (AT_ONCE - 1));
        if too_soon_by.is_zero() {
            self.rested_at = Some(rested_at + SPACING);
            self.sum_up_at = None;
        } else {
            self.sum_up_at = Some(now + too_soon_by);
        }
        too_soon_by.is_zero()
    }

    fn take_due(&mut self, now: Instant) -> bool {
        self.sum_up_at.take_if(|at| *at <= now).is_some()
    }
}
