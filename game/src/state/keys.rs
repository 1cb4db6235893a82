//! Which tokens open a room's seats.
//!
//! A player who has lost their token can be given the seat again by their opponent. That opponent
//! could be the one who asks, so a key that was given never outranks one that came before it.

use std::collections::VecDeque;

use battleship_protocol::{ErrorCode, Refusal, Seat};
use serde::{Deserialize, Serialize};

use super::SeatKey;

/// The most keys that one seat can have at once.
const MOST_HOLDERS: usize = 8;

/// How many keys that were turned away are remembered, so that they can be told so.
const DENIED_KEPT: usize = 8;

/// Who presents themselves at a room: the hashes of their token, and of their device's name.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credentials {
    pub key: SeatKey,
    pub device: Option<SeatKey>,
}

/// What had been done in a seat when it was given away. It stays hidden until that game is over.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Secrets {
    pub game: u32,
    pub has_fleet: bool,
    pub lines_said: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Holder {
    /// The device is the last that entered with the key.
    pub credentials: Credentials,
    /// `None` for the seat's first holder.
    pub secrets: Option<Secrets>,
    pub times_taken_back: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Keys {
    /// By seat, oldest first. The last is the one who plays.
    holders: [Vec<Holder>; 2],
    request: Option<(Seat, Credentials)>,
    denied: VecDeque<SeatKey>,
}

impl Keys {
    pub fn add_holder(&mut self, seat: Seat, credentials: Credentials, secrets: Option<Secrets>) {
        self.holders[seat].reserve_exact(1);
        self.holders[seat].push(Holder {
            credentials,
            secrets,
            times_taken_back: 0,
        });
    }

    /// Makes this the seat's only holder.
    pub fn reserve(&mut self, seat: Seat, credentials: Credentials) {
        self.holders[seat].clear();
        self.add_holder(seat, credentials, None);
    }

    /// The seat that a key opens, and its holder there.
    pub fn find(&self, key: SeatKey) -> Option<(Seat, &Holder)> {
        Seat::BOTH.into_iter().find_map(|seat| {
            let mut holders = self.holders[seat].iter();
            Some((seat, holders.find(|it| it.credentials.key == key)?))
        })
    }

    pub fn seat_of(&self, key: SeatKey) -> Result<Seat, Refusal> {
        match self.find(key) {
            Some((seat, _)) => Ok(seat),
            None => Err(self.refusal_for(key).unwrap_or_else(unknown_code)),
        }
    }

    pub fn is_current(&self, key: SeatKey) -> bool {
        let mut holders = Seat::BOTH.into_iter().filter_map(|seat| self.current(seat));
        holders.any(|holder| holder.credentials.key == key)
    }

    /// Who plays in a seat. `None` if it is free, or the computer's.
    pub fn current(&self, seat: Seat) -> Option<&Holder> {
        self.holders[seat].last()
    }

    pub fn has_room_for_another(&self, seat: Seat) -> bool {
        self.holders[seat].len() < MOST_HOLDERS
    }

    /// The seat that somebody is asking for.
    pub fn asked_for(&self) -> Option<Seat> {
        self.request.map(|(seat, _)| seat)
    }

    pub fn is_asking(&self, key: SeatKey) -> bool {
        self.request.is_some_and(|(_, asker)| asker.key == key)
    }

    /// Why a key that has asked for a seat opens none. `None` for a stranger's.
    pub fn refusal_for(&self, key: SeatKey) -> Option<Refusal> {
        if self.is_asking(key) {
            let reason = "the other player has not answered yet";
            return Some(Refusal::new(ErrorCode::SeatAsked, reason));
        }
        let reason = "the seat was refused, or an earlier holder has come back";
        let is_denied = self.denied.contains(&key);
        is_denied.then(|| Refusal::new(ErrorCode::SeatDenied, reason))
    }

    pub fn ask(&mut self, seat: Seat, asker: Credentials) {
        self.request = Some((seat, asker));
    }

    pub fn give(&mut self, secrets: Secrets) {
        if let Some((seat, asker)) = self.request.take() {
            self.add_holder(seat, asker, Some(secrets));
        }
    }

    pub fn refuse(&mut self) {
        if let Some((_, asker)) = self.request.take() {
            self.deny(asker.key);
        }
    }

    /// Makes a holder the one who plays. It gives their seat, and whether they took it from another.
    pub fn bring_back(&mut self, credentials: Credentials) -> Option<(Seat, bool)> {
        let (seat, _) = self.find(credentials.key)?;
        if self.asked_for() == Some(seat) {
            self.refuse();
        }
        let mut was_given_away = false;
        let is_later = |holder: &mut Holder| holder.credentials.key != credentials.key;
        while let Some(later) = self.holders[seat].pop_if(is_later) {
            self.deny(later.credentials.key);
            was_given_away = true;
        }
        let holder = self.holders[seat].last_mut()?;
        holder.credentials = credentials;
        holder.times_taken_back += u32::from(was_given_away);
        Some((seat, was_given_away))
    }

    fn deny(&mut self, key: SeatKey) {
        if self.denied.len() == DENIED_KEPT {
            self.denied.pop_front();
        }
        self.denied.push_back(key);
    }
}

/// It also answers a stranger's token, which must not show that the code is right.
pub fn unknown_code() -> Refusal {
    Refusal::new(ErrorCode::UnknownCode, "no room has this code")
}
