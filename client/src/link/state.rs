//! What lasts from one socket to the next.

use battleship_play::{Entrance, EntranceNews};
use battleship_protocol::{ErrorCode, Request};
use tokio::sync::mpsc;

use crate::fault::Fault;

/// What a link has to tell.
#[derive(Debug, Clone)]
pub enum LinkEvent {
    /// Nothing follows if the player is turned away.
    News(EntranceNews),
    /// The link dropped, and is being made again. An `attached` update says that it is back.
    Lost,
    /// The link has given up. Nothing follows.
    Failed(Fault),
}

pub struct LinkState {
    /// Once it has entered the room, the link never gives up for a drop.
    pub entrance: Entrance,
    pub requests: mpsc::Receiver<Request>,
    pub events: mpsc::Sender<LinkEvent>,
    /// The tries that have failed since the last `attached`.
    failures: u32,
}

impl LinkState {
    pub fn new(
        entrance: Entrance,
        requests: mpsc::Receiver<Request>,
        events: mpsc::Sender<LinkEvent>,
    ) -> Self {
        Self {
            entrance,
            requests,
            events,
            failures: 0,
        }
    }

    /// Gives how many tries have now failed in a row.
    pub fn note_failure(&mut self) -> u32 {
        self.failures += 1;
        self.failures
    }

    pub fn is_first_try(&self) -> bool {
        !self.entrance.has_entered() && self.failures == 0
    }

    /// The server has answered a greeting as it should.
    pub fn note_success(&mut self) {
        self.failures = 0;
    }

    /// Whether a player who is turned away for this should only wait, and dial again.
    pub fn may_pass(&self, code: ErrorCode) -> bool {
        use ErrorCode::{
            GameFull, RateLimited, Removed, Replaced, SeatDenied, ServerFull, UnknownCode,
            UnsupportedProtocol,
        };
        match code {
            Replaced | Removed | SeatDenied | UnknownCode | GameFull | UnsupportedProtocol => false,
            // Everybody is coming back at once.
            RateLimited | ServerFull if self.failures > 0 => true,
            _ => self.entrance.has_entered(),
        }
    }
}
