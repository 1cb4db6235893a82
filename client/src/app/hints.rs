//! The hints that name the terminal's keys.

use battleship_play::Hint;
use battleship_words::{Words, say};

pub fn hint(hint: Hint, words: &Words) -> String {
    let key = match hint {
        Hint::SendFleet => "press-to-send-fleet",
        Hint::SwitchGrid => "press-to-switch-grid",
        Hint::FireAnyway => "press-to-fire-anyway",
        Hint::Claim => "press-to-claim",
        Hint::AcceptRematch => "press-to-accept-rematch",
        Hint::AnswerForSeat => "press-to-answer-for-seat",
        Hint::AfterTheGame => "press-after-the-game",
        Hint::ToStandings => "press-in-tournament",
        Hint::Help => "press-for-help",
        Hint::Review => "press-to-review",
    };
    say!(words, key)
}
