//! What the server decides: a room's hidden state, a tournament's pairings, and the computer's moves.
//!
//! It does no I/O and reads no clock. It is a crate of its own so that a debug build can optimise it,
//! which keeps the computer prompt, without the wait for optimising the whole server.

pub mod computer;
mod state;
pub mod tournament;

pub use self::state::{
    Change, Circumstances, Credentials, Entry, Fixture, Game, Glimpse, Moment, Position, Proposal,
    SeatKey, SeatProposal, Summons, millis, unknown_code,
};
