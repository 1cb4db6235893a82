//! What has changed in a game, found by comparing two views.

use battleship_protocol::{Phase, Rules, Seat, View};

use crate::Sound;

/// As much of a view as it takes to tell what has changed since.
pub struct Stage {
    pub game: u32,
    pub phase: Phase,
    pub is_my_turn: bool,
    /// They change only if a server is faulty.
    rules: Rules,
    seat: Option<Seat>,
}

/// What happened between two views.
pub struct Transition {
    /// Nothing of the board can be kept.
    pub new_game: bool,
    /// That is only because a shared device now shows what another player, or both, may know.
    pub changed_hands: bool,
    pub new_phase: bool,
    pub placing_began: bool,
    pub battle_began: bool,
    pub ended: bool,
    pub my_turn_came: bool,
}

impl Stage {
    pub fn of(view: &View) -> Self {
        Self {
            game: view.game,
            phase: view.phase,
            is_my_turn: view.is_my_turn(),
            rules: view.rules.clone(),
            seat: view.seat,
        }
    }

    pub fn transition_to(&self, view: &View) -> Transition {
        let new_game = self.game != view.game || self.rules != view.rules || self.seat != view.seat;
        let new_phase = new_game || self.phase != view.phase;
        Transition {
            new_game,
            changed_hands: self.game == view.game && self.seat != view.seat,
            new_phase,
            placing_began: new_phase && view.phase == Phase::Placing,
            battle_began: new_phase && view.phase == Phase::Battle,
            ended: new_phase && view.phase == Phase::Over,
            my_turn_came: view.is_my_turn() && !self.is_my_turn,
        }
    }
}

impl Transition {
    /// The sound that marks it, for whoever has this view afterwards.
    pub fn fanfare(&self, view: &View) -> Option<Sound> {
        let has_lost = view.seat.is_some() && view.winner != view.seat;
        match self.ended {
            true if has_lost => Some(Sound::Defeat),
            true => Some(Sound::Victory),
            false => self.my_turn_came.then_some(Sound::Turn),
        }
    }

    /// Whether it must be announced, even if the event that brought it is not.
    pub fn is_news(&self) -> bool {
        self.new_game || self.battle_began || self.ended
    }
}
