//! How long an input may keep a tab busy, so that the server can choose a thread for it.

use battleship_protocol::{Rules, ServerMessage};

use super::input::TabInput;
use crate::channel::{HallRequest, PageMessage, PageRequest};

#[derive(Debug, PartialEq)]
pub enum Cost<'a> {
    /// Microseconds.
    Slight,
    /// Drawing or checking a fleet under these rules.
    Placing(&'a Rules),
    /// The same, as a room's next game begins. Nobody can ask for that often.
    NextGame(&'a Rules),
    /// Working out odds, going through records, or making a QR code.
    Study,
}

impl<'a> Cost<'a> {
    /// What an input costs unless the screen knows better.
    pub(super) fn usual(input: &'a TabInput) -> Self {
        match input {
            TabInput::Page(PageMessage(request)) => Self::of_request(request),
            TabInput::Server(ServerMessage::Update(update)) => Self::Placing(&update.view.rules),
            TabInput::Server(_) | TabInput::Tick => Self::Slight,
        }
    }

    fn of_request(request: &PageRequest) -> Self {
        match request {
            PageRequest::Review { .. }
            | PageRequest::Replay { .. }
            | PageRequest::CheckRules { .. }
            | PageRequest::Transfer
            | PageRequest::Hall {
                what: HallRequest::Transfer,
            }
            | PageRequest::Tally(_) => Self::Study,
            PageRequest::Move { .. }
            | PageRequest::Report { .. }
            | PageRequest::Ping
            | PageRequest::Seen
            | PageRequest::Subscribe(_)
            | PageRequest::Prefer(_)
            | PageRequest::Look { .. }
            | PageRequest::Inquire(_)
            | PageRequest::Hall { .. }
            | PageRequest::Enter(_) => Self::Slight,
        }
    }
}
