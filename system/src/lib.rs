//! What the client and the server both ask of the operating system. It is not a public API.
#![warn(missing_docs)]

pub mod network;
mod signal;
pub mod tls;

pub use signal::{Hangup, stop_signal};
