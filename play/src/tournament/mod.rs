//! One follower's side of a tournament. Each of its games is an ordinary [`Play`](crate::Play).

mod bulletin;
mod hall;
mod sheet;

pub(crate) use self::hall::{PAUSE_MS, RECORD_ID};
pub use self::{
    bulletin::Bulletin,
    hall::{Hall, Place},
    sheet::Sheet,
};
