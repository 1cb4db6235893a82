//! The page's advice on what to press.

use battleship_play::Hint;
use battleship_words::{Words, say};

/// The page has a button for most things, and that is hint enough.
pub fn for_buttons(hint: Hint, words: &Words) -> String {
    match hint {
        Hint::SendFleet => say!(words, "web-hint-ready"),
        Hint::FireAnyway => say!(words, "web-hint-fire-anyway"),
        Hint::Claim => say!(words, "web-hint-claim"),
        Hint::SwitchGrid
        | Hint::AcceptRematch
        | Hint::AnswerForSeat
        | Hint::AfterTheGame
        | Hint::ToStandings
        | Hint::Help
        | Hint::Review => String::new(),
    }
}

/// Whoever plays by keyboard may not see a button appear.
pub fn for_keys(hint: Hint, words: &Words) -> String {
    match hint {
        Hint::SendFleet | Hint::FireAnyway | Hint::ToStandings => for_buttons(hint, words),
        Hint::SwitchGrid => say!(words, "press-to-switch-grid"),
        Hint::Claim => say!(words, "press-to-claim"),
        Hint::AcceptRematch => say!(words, "press-to-accept-rematch"),
        Hint::AnswerForSeat => say!(words, "press-to-answer-for-seat"),
        Hint::AfterTheGame => say!(words, "press-after-the-game"),
        Hint::Help => say!(words, "press-for-help"),
        Hint::Review => say!(words, "press-to-review"),
    }
}
