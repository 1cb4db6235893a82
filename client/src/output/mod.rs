//! What reaches the player: the full screen, appended lines, sounds and speech.

mod audio;
mod console;
mod environment;
mod lines;
pub mod screen;

pub use self::{
    audio::{Audio, AudioEvent},
    console::Console,
    environment::{can_draw, choose_mode, for_lines},
};
