//! What the app says and does. The game itself is tested in `play`.

mod anything;
mod in_game;
mod moved_seat;
mod rehearsal;

pub use self::rehearsal::Rehearsal;
