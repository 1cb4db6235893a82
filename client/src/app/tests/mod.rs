//! What the app says and does. The game itself is tested in `play`.

mod anything;
mod by_ear;
mod in_game;
mod italian;
mod mouse;
mod moved_seat;
mod password;
mod rehearsal;
mod synthesised;
mod wrong_moves;

pub use self::rehearsal::Rehearsal;
