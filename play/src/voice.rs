//! How a front end and its player want to be spoken to.

use std::time::Duration;

use battleship_words::Words;

#[derive(Clone, Copy)]
pub struct Voice {
    pub words: &'static Words,
    /// The front end's own sentence for a hint. It is empty where none is needed.
    pub hints: fn(Hint, &Words) -> String,
    /// Whether the front end has a use for [`Effect::Focus`](crate::Effect::Focus), which is not worded otherwise.
    pub shows_focus: bool,
    /// If nobody can be listening, a shot is not worded a second time for the ear.
    pub may_be_heard: bool,
    pub preferences: Preferences,
}

impl Voice {
    pub(crate) fn hint(self, hint: Hint) -> String {
        (self.hints)(hint, self.words)
    }
}

/// A place in the narration where a player may need to be told what to press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    /// The draft is whole, and has not been sent. It must not be empty: nothing else says so.
    SendFleet,
    /// They tried to fire at their own grid.
    SwitchGrid,
    /// They were warned off a cell where no ship can be, and may insist.
    FireAnyway,
    /// The win can now be claimed.
    Claim,
    /// The opponent wants a rematch.
    AcceptRematch,
    /// Somebody asks for the opponent's seat.
    AnswerForSeat,
    /// The game has just ended.
    AfterTheGame,
    /// The same, in a tournament.
    ToStandings,
    /// What they asked for does not apply.
    Help,
    /// A review has opened.
    Review,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Preferences {
    /// No jokes.
    pub brief: bool,
    /// The opponent's chat is not announced.
    pub mute_chat: bool,
    /// The pause before each of the computer's shots.
    pub pace: Duration,
    /// The player is known to be listening, so the computer also waits for the words to be said.
    pub by_ear: bool,
    /// Ask before a claim, warn before a wasted shot, and start each ship where it fits.
    /// A script wants none of these.
    pub careful: bool,
}

impl Preferences {
    pub const USUAL_PACE_MS: u16 = 1250;
    pub const LONGEST_PACE_MS: u16 = 5000;
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            brief: false,
            mute_chat: false,
            pace: Duration::from_millis(Self::USUAL_PACE_MS.into()),
            by_ear: false,
            careful: true,
        }
    }
}
