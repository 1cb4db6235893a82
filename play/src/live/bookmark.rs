//! How far a viewer had got.

use battleship_protocol::{Attached, Cell, Phase, Seat, Ship, View};
use serde::{Deserialize, Serialize};

use super::{board::Board, reporter::Reporter, room::Room};
use crate::Position;

/// What a later [`Play`](super::Play) needs, to tell only what its viewer has missed.
///
/// It may come back from anywhere, so nothing in it is trusted. Front ends store it, so a new
/// field needs a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub(crate) game: u32,
    pub(crate) phase: Phase,
    pub(super) is_my_turn: bool,
    pub(super) shots_seen: usize,
    /// Where the last of those fell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_shot: Option<Cell>,
    /// On a shared device: whose fleet was being placed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    placer: Option<Seat>,
    /// The server held the viewer's fleet while placing, or their offer of a rematch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_ready: bool,
    pub(super) chat_heard: u32,
    /// The fleet that was being laid out. Empty after placing.
    pub(super) draft: Vec<Ship>,
    /// The server may lack the latest change to that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_unsaved: bool,
    /// How often the viewer has been told that their seat had been given away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) taken_back: Option<u32>,
}

impl Bookmark {
    pub(super) fn of(room: &Room, board: &Board, reporter: &Reporter) -> Self {
        let view = room.view();
        let position = room.position();
        let draft = if room.is_placing() {
            board.draft().ships()
        } else {
            &[]
        };
        Self {
            game: view.game,
            phase: view.phase,
            is_my_turn: view.is_my_turn(),
            shots_seen: position.shots_seen,
            last_shot: position.last_shot,
            placer: position.placer,
            is_ready: is_ready(view) == Some(true),
            chat_heard: reporter.chat().heard(),
            draft: draft.to_vec(),
            is_unsaved: board.is_unsaved(room),
            taken_back: reporter.taken_back(),
        }
    }

    pub fn position(&self) -> Position {
        Position {
            game: self.game,
            shots_seen: self.shots_seen,
            last_shot: self.last_shot,
            placer: self.placer,
        }
    }

    /// Whether it is of the room's present game, and on a shared device of the same player's fleet.
    pub(super) fn is_of_game_in(&self, room: &Room) -> bool {
        self.game == room.view().game && self.placer == room.placer()
    }

    /// Whether the room lacks a move that the viewer had been told of.
    pub(super) fn is_ahead_of(&self, view: &View, attached: &Attached) -> bool {
        if view.game != self.game {
            return view.game < self.game;
        }
        let lacks_shot = self.position().shots_since(&attached.shots).is_none();
        let is_same_stage = (view.phase == Phase::Over) == (self.phase == Phase::Over);
        // The player may have taken their fleet back, here or to arrange another elsewhere.
        let was_withdrawn = self.is_unsaved || !self.draft.starts_with(&attached.draft);
        let is_unready = is_ready(view) == Some(false) && !was_withdrawn;
        let lacks_readiness = self.is_ready && is_same_stage && is_unready;
        lacks_shot || lacks_readiness || order(view.phase) < order(self.phase)
    }
}

/// Whether the viewer has sent their fleet, or asked for a rematch. `None` if neither is due.
fn is_ready(view: &View) -> Option<bool> {
    let me = view.me()?;
    match view.phase {
        Phase::Waiting | Phase::Placing => Some(me.placed),
        Phase::Battle => None,
        Phase::Over => Some(me.wants_rematch),
    }
}

fn order(phase: Phase) -> u8 {
    match phase {
        Phase::Waiting => 0,
        Phase::Placing => 1,
        Phase::Battle => 2,
        Phase::Over => 3,
    }
}
