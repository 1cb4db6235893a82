//! The turning points of a game, found by comparing two views.

use battleship_protocol::{Phase, Rules, Seat, View};

/// As much of a view as it takes to tell what has changed since.
pub struct Standing {
    pub game: u32,
    pub phase: Phase,
    pub is_my_turn: bool,
    /// These two change only if a server is faulty. Nothing of the old game can be kept then.
    rules: Rules,
    seat: Option<Seat>,
}

/// What happened between two views.
pub struct Turnings {
    pub new_game: bool,
    pub new_phase: bool,
    pub placing_began: bool,
    pub battle_began: bool,
    pub ended: bool,
    pub my_turn_came: bool,
}

impl Standing {
    pub fn of(view: &View) -> Self {
        Self {
            game: view.game,
            phase: view.phase,
            is_my_turn: view.is_my_turn(),
            rules: view.rules.clone(),
            seat: view.seat,
        }
    }

    pub fn turnings_to(&self, view: &View) -> Turnings {
        let new_game = self.game != view.game || self.rules != view.rules || self.seat != view.seat;
        let new_phase = new_game || self.phase != view.phase;
        Turnings {
            new_game,
            new_phase,
            placing_began: new_phase && view.phase == Phase::Placing,
            battle_began: new_phase && view.phase == Phase::Battle,
            ended: new_phase && view.phase == Phase::Over,
            my_turn_came: view.is_my_turn() && !self.is_my_turn,
        }
    }
}

impl Turnings {
    /// Whether they must be announced, even if the event that brought them is not.
    pub fn are_news(&self) -> bool {
        self.new_game || self.battle_began || self.ended
    }
}
