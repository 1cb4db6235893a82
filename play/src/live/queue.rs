//! The moves that await their answers, in the order in which they were made.

use battleship_protocol::{Action, ClientMessage, Id, Request};
use battleship_words::say;

use super::{Contact, room::Room};
use crate::{Effect, Move, Pending, effect::Effects};

/// How many moves may wait at once.
const LIMIT: usize = 24;

pub struct Queue {
    moves: Vec<Pending>,
    last_id: u64,
}

impl Queue {
    /// Its own ids count up from a random number, so that no two visits share one.
    pub fn new(random: u64) -> Self {
        Self {
            moves: Vec::new(),
            last_id: random >> 16,
        }
    }

    pub fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn moves(&self) -> &[Pending] {
        &self.moves
    }

    /// Queues a move, and sends its action unless the link is down.
    pub fn send(&mut self, pending: Pending, action: Action, room: &Room, effects: &mut Effects) {
        let words = room.voice.words;
        if self.ends_with(&pending.what) {
            return give_back(pending, effects);
        }
        if self.moves.len() >= LIMIT {
            effects.refuse(say!(words, "not-connected"));
            return give_back(pending, effects);
        }
        if room.contact == Contact::Fine {
            effects.push(Effect::Send(request(pending.id, action, room)));
        } else {
            effects.reply(say!(words, "move-waits"));
        }
        self.moves.push(pending);
    }

    /// A key that is pressed twice is one move. A line that is typed twice is two.
    fn ends_with(&self, what: &Move) -> bool {
        let is_chat = matches!(what, Move::Say { .. });
        !is_chat && self.moves.last().is_some_and(|last| last.what == *what)
    }

    /// Takes out the move that has this id.
    pub fn remove(&mut self, id: &Id) -> Option<Pending> {
        let has_the_id = |pending: &Pending| Id::from(pending.id) == *id;
        let index = self.moves.iter().position(has_the_id)?;
        Some(self.moves.remove(index))
    }

    pub fn take_all(&mut self) -> Vec<Pending> {
        std::mem::take(&mut self.moves)
    }

    /// Gives up on the moves that are `unwanted`, so that none is sent again.
    pub fn abandon(&mut self, unwanted: impl Fn(&Move) -> bool, effects: &mut Effects) {
        for pending in self.moves.extract_if(.., |pending| unwanted(&pending.what)) {
            give_back(pending, effects);
        }
    }
}

/// A line of chat is for whichever game is on, and any other move only for this one.
pub fn request(id: u64, action: Action, room: &Room) -> Box<Request> {
    let is_chat = matches!(action, Action::Chat { .. });
    let mut request = Request::new(ClientMessage::Action(action));
    request.id = Some(id.into());
    if is_chat {
        request.nonce = Some(id);
    } else {
        request.game = Some(room.view().game);
    }
    Box::new(request)
}

/// Ends a move for which no answer will come. A line of chat goes back to whoever typed it.
pub fn give_back(pending: Pending, effects: &mut Effects) {
    if let Move::Say { text } = pending.what {
        effects.push(Effect::Unsaid(text));
    }
    effects.push(Effect::Settled(pending.id));
}
