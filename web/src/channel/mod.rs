//! The private channel between the page and its tab. It may change with any build.
//!
//! A test makes `page/channel.d.ts` from these types, for the page's type checker.

mod board;
mod frame;
mod hall;
mod message;
mod scene;
mod seat;
#[cfg(test)]
mod ts;
mod typing;

pub use self::{board::*, frame::*, hall::*, message::*, scene::*, seat::*, typing::TypingSteps};
