//! A seat's whole life: getting into its room, what is kept of it, and how it is listed.
//!
//! A front end stores a [`SavedSeat`] and carries messages. It decides nothing about either.

mod entrance;
mod inquiry;
mod row;
mod saved;
mod shared;

pub use self::{
    entrance::{Entrance, EntranceNews, LostSeat, Rejection},
    inquiry::Inquiry,
    row::{Removal, SeatRow},
    saved::{Retention, SavedSeat, SeatLife, SeatState},
    shared::{Partner, SharedSeats},
};
