//! What a player who is away is told of their game.

use battleship_protocol::{Phase, Seat, Status};
use battleship_words::{Words, say};

use super::{Listing, person, sentences};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notification {
    /// Which game: "Against Bob".
    pub title: String,
    pub text: String,
}

impl Notification {
    /// The `status` is the player's own, just after whatever they are told of.
    pub fn of(status: &Status, words: &Words) -> Self {
        let Listing { title, state, .. } = Listing::of(status, words);
        let friend = status.players.get(Seat::Joiner.index());
        let news = match (status.phase, status.game, friend) {
            (Phase::Placing, 1, Some(friend)) => {
                say!(words, "joined", nick = person(words, &friend.nick))
            }
            (Phase::Placing, ..) => say!(words, "rematch-begun"),
            _ => String::new(),
        };
        let text = sentences([news, state]);
        Self { title, text }
    }
}
