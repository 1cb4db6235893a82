//! Moves that await their answers, and whether any can be sent.

use battleship_protocol::{Action, ClientMessage, Id, Request};

/// Moves that may await their answers at once.
const IN_FLIGHT: usize = 12;

/// How things stand with the server.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Contact {
    #[default]
    Fine,
    /// The link dropped, and is being made again.
    Lost,
    /// The server is there, but cannot store moves.
    Stalled,
}

/// Why a move was not sent.
pub enum Unsent {
    /// The same move is already on its way: a key pressed twice is one move.
    Repeated,
    NoContact,
}

#[derive(Default)]
pub struct Requests {
    pub contact: Contact,
    unanswered: Vec<Request>,
    last_id: u64,
}

impl Requests {
    /// The request to send for a move in the game with this number.
    pub fn make(&mut self, action: Action, game: u32) -> Result<Request, Unsent> {
        if self.contact != Contact::Fine || self.unanswered.len() >= IN_FLIGHT {
            return Err(Unsent::NoContact);
        }
        let message = ClientMessage::Action(action);
        if self
            .unanswered
            .last()
            .is_some_and(|last| last.message == message)
        {
            return Err(Unsent::Repeated);
        }
        self.last_id += 1;
        let mut request = Request::new(message);
        request.id = Some(self.last_id.into());
        request.game = Some(game);
        self.unanswered.push(request.clone());
        Ok(request)
    }

    /// Takes note of a message's `id`. An answer to a move shows that the server works.
    pub fn answered(&mut self, id: Option<&Id>) {
        if id.is_some() {
            self.unanswered.retain(|request| request.id.as_ref() != id);
            self.contact = Contact::Fine;
        }
    }

    pub fn any_unanswered(&self) -> bool {
        !self.unanswered.is_empty()
    }

    /// Forgets the moves that are of another game or no longer `needed`, and gives the rest.
    pub fn keep_needed(&mut self, game: u32, needed: impl Fn(&Action) -> bool) -> &[Request] {
        self.unanswered.retain(|request| match &request.message {
            ClientMessage::Action(action) => request.game == Some(game) && needed(action),
            _ => false,
        });
        &self.unanswered
    }
}
