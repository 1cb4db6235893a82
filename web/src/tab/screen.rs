//! Which screen the page is on, and the ways from one to another.

use std::{ops::ControlFlow, time::Instant};

use super::{
    context::Context,
    cost::Cost,
    entering::{Entering, Progress},
    input::TabInput,
    lobby::Lobby,
    replay::Replay,
    room::Room,
    rules_form, tally,
    tournament::Tournament,
};
use crate::channel::{PageMessage, PageRequest};

/// Each ignores what is not meant for it.
pub enum Screen {
    Lobby(Lobby),
    Entering(Box<Entering>),
    Room(Box<Room>),
    Replay(Box<Replay>),
    Tournament(Box<Tournament>),
}

impl Default for Screen {
    fn default() -> Self {
        Self::Lobby(Lobby::default())
    }
}

impl Screen {
    /// Gives the screen that is in front afterwards.
    pub fn handle(self, input: TabInput, cx: &mut Context) -> Self {
        let is_outside = matches!(self, Self::Lobby(_) | Self::Replay(_));
        let is_in_room = matches!(self, Self::Room(_));
        let TabInput::Page(PageMessage(request)) = input else {
            return self.pass_on(input, cx);
        };
        match request {
            PageRequest::Enter(request) if is_outside => {
                Entering::begin(*request, cx).map_or(self, Self::Entering)
            }
            PageRequest::Replay { record, step } if is_outside => {
                Replay::open(&record, step, cx).map_or(self, Self::Replay)
            }
            PageRequest::CheckRules { rules } => {
                rules_form::check(rules, cx);
                self
            }
            // A room has more to say of the game that has just ended there.
            PageRequest::Tally(request) if !is_in_room => {
                tally::recount(*request, cx);
                self
            }
            request => self.pass_on(TabInput::Page(PageMessage(request)), cx),
        }
    }

    fn pass_on(self, input: TabInput, cx: &mut Context) -> Self {
        match self {
            Self::Lobby(mut lobby) => {
                lobby.handle(input, cx);
                Self::Lobby(lobby)
            }
            Self::Entering(entering) => match entering.handle(input, cx) {
                Progress::Waiting(entering) => Self::Entering(entering),
                Progress::Admitted(room) => Self::Room(room),
                Progress::InTournament(tournament) => Self::Tournament(tournament),
                Progress::Rejected => Self::default(),
            },
            Self::Room(mut room) => match room.handle(input, cx) {
                ControlFlow::Continue(()) => Self::Room(room),
                ControlFlow::Break(()) => Self::default(),
            },
            Self::Tournament(mut tournament) => match tournament.handle(input, cx) {
                ControlFlow::Continue(()) => Self::Tournament(tournament),
                ControlFlow::Break(()) => Self::default(),
            },
            Self::Replay(mut replay) => match replay.handle(input, cx) {
                ControlFlow::Continue(()) => Self::Replay(replay),
                ControlFlow::Break(()) => Self::default(),
            },
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        match self {
            Self::Lobby(_) | Self::Replay(_) => None,
            Self::Entering(entering) => entering.wake_at(),
            Self::Room(room) => room.wake_at(),
            Self::Tournament(tournament) => tournament.wake_at(),
        }
    }

    pub fn cost<'a>(&'a self, input: &'a TabInput) -> Cost<'a> {
        match self {
            Self::Lobby(_) => Cost::usual(input),
            Self::Entering(entering) => entering.cost(input),
            Self::Room(room) => room.cost(input),
            Self::Tournament(tournament) => tournament.cost(input),
            Self::Replay(_) => Replay::cost(input),
        }
    }
}
