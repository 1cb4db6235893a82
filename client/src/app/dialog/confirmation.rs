//! Questions that take a yes or a no. Whatever is not a yes is a no.

use battleship_play::{
    LostSeat, Question, Removal,
    narrate::{for_speech, person, sentences},
};
use battleship_protocol::Token;
use battleship_words::{Language, Words, say};

use crate::{
    address::{Invitation, MovedSeat},
    app::io::Mode,
    input::folded,
};

/// What a yes would do.
#[derive(Debug, Clone, PartialEq)]
pub enum Confirmation {
    /// Make a move that cannot be taken back.
    Move(Question),
    StopHosting,
    /// The same, after the game.
    EndHosting,
    /// Leave a person in the middle of a game.
    Leave,
    /// Send a saved seat's token to a new address.
    MoveSeat(MovedSeat),
    /// Ask the opponent for a seat in a full room. After a no, the `others` are offered.
    AskForSeat {
        invitation: Invitation,
        seat: LostSeat,
        others: Vec<LostSeat>,
    },
    /// Take the game with this token out of the list.
    Remove(Token, Removal),
}

impl Confirmation {
    /// Asks whether the player is the first of these, if there is one.
    pub(in crate::app) fn for_lost_seats(
        invitation: Invitation,
        mut lost: Vec<LostSeat>,
    ) -> Option<Self> {
        if lost.is_empty() {
            return None;
        }
        Some(Self::AskForSeat {
            invitation,
            seat: lost.remove(0),
            others: lost,
        })
    }

    /// Whether it stands between the player and a game that they set out for.
    pub(in crate::app) fn holds_up_a_visit(&self) -> bool {
        matches!(self, Self::MoveSeat(_) | Self::AskForSeat { .. })
    }

    /// The question, and how to answer it.
    pub(in crate::app) fn text(&self, mode: Mode, words: &Words) -> String {
        let how = if self.holds_up_a_visit() && mode == Mode::Lines {
            say!(words, "answer-by-word")
        } else {
            say!(words, "answer-by-key")
        };
        sentences([self.question(words), how])
    }

    /// What a listener gets instead of that text, if anything.
    pub(in crate::app) fn heard(&self, text: &str, words: &Words) -> Option<String> {
        let Self::MoveSeat(moved) = self else {
            return None;
        };
        Some(for_speech(words, text, Some(moved.invitation.code), false))
    }

    fn question(&self, words: &Words) -> String {
        match self {
            Self::Move(question) => question.text(words),
            Self::StopHosting => say!(words, "ask-stop-hosting"),
            Self::EndHosting => say!(words, "ask-end-hosting"),
            Self::Leave => say!(words, "ask-leave"),
            Self::Remove(_, removal) => removal.question(words).unwrap_or_default(),
            Self::AskForSeat { seat, .. } => say!(
                words,
                "ask-for-seat",
                nick = person(words, &seat.nick),
                other = person(words, &seat.opponent)
            ),
            Self::MoveSeat(moved) => say!(
                words,
                "ask-move-seat",
                code = moved.invitation.code.as_str(),
                old = moved.saved_at.to_string(),
                new = moved.invitation.server.to_string()
            ),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Answer {
    Yes,
    No,
}

impl Answer {
    /// The word for yes counts, and so does its initial.
    pub fn read(typed: &str, words: &Words) -> Self {
        let typed = folded(typed);
        let is_it = |yes: &String| *yes == typed || yes.get(..1) == Some(&typed);
        if spellings("yes", words).iter().any(is_it) {
            Self::Yes
        } else {
            Self::No
        }
    }

    /// For a line that may be a command. An initial is no answer, unless it is `y` or `n`: the
    /// French `o` and the Italian `s` are commands too.
    pub fn read_strictly(line: &str, words: &Words) -> Option<Self> {
        let typed = folded(line);
        if typed == "y" || spellings("yes", words).contains(&typed) {
            Some(Self::Yes)
        } else if typed == "n" || spellings("no", words).contains(&typed) {
            Some(Self::No)
        } else {
            None
        }
    }
}

/// A word as it may be typed: in the player's language, or in English.
fn spellings(key: &str, words: &Words) -> [String; 2] {
    [words, Language::default().words()].map(|words| folded(&say!(words, key)))
}
