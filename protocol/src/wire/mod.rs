//! The messages, as JSON. `docs/protocol.md` is their reference.

pub mod code;
mod decode;
pub mod error;
pub mod history;
pub mod id;
pub mod password;
mod quick;
pub mod request;
pub mod seat_request;
pub mod server_message;
pub mod status;
pub mod subscription;
#[cfg(test)]
mod tests;
pub mod text;
pub mod tournament;
pub mod tournament_request;
pub mod update;
pub mod view;

/// The TCP port that a server listens on, and a client dials, unless told another.
pub const DEFAULT_PORT: u16 = 7878;
