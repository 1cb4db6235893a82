//! The choice of screens. A new one is a type with [`Controls`], and an arm of [`Screen`].

mod connecting;
mod controls;
mod game;
mod hall;
mod menu;
mod review;

use std::mem;

use battleship_play::Story;

use self::review::ReviewScreen;
pub use self::{
    connecting::ConnectingScreen,
    controls::{Controls, Transition},
    game::GameScreen,
    hall::{GAMES_OFFERED, HallScreen},
    menu::MenuScreen,
};
use super::ui::Ui;

/// What is in front, apart from any dialog.
#[derive(Default)]
pub enum Screen {
    /// The app's [`MenuScreen`], which outlasts the others.
    #[default]
    Menu,
    Connecting(ConnectingScreen),
    /// The app's [`HallScreen`], which outlasts a tournament's games.
    Hall,
    Game(Box<GameScreen>),
    Review(Box<ReviewScreen>),
}

impl Screen {
    pub(super) fn controls<'a>(
        &'a self,
        menu: &'a MenuScreen,
        hall: Option<&'a HallScreen>,
    ) -> &'a dyn Controls {
        match self {
            Self::Menu => menu,
            Self::Hall => match hall {
                Some(hall) => hall,
                None => menu,
            },
            Self::Connecting(screen) => screen,
            Self::Game(screen) => screen.as_ref(),
            Self::Review(screen) => screen.as_ref(),
        }
    }

    pub(super) fn controls_mut<'a>(
        &'a mut self,
        menu: &'a mut MenuScreen,
        hall: Option<&'a mut HallScreen>,
    ) -> &'a mut dyn Controls {
        match self {
            Self::Menu => menu,
            Self::Hall => match hall {
                Some(hall) => hall,
                None => menu,
            },
            Self::Connecting(screen) => screen,
            Self::Game(screen) => screen.as_mut(),
            Self::Review(screen) => screen.as_mut(),
        }
    }

    /// The game that the player is in, even if a review is in front of it.
    pub(super) fn game(&self) -> Option<&GameScreen> {
        match self {
            Self::Game(game) => Some(game),
            Self::Review(review) => review.game(),
            _ => None,
        }
    }

    pub(super) fn game_mut(&mut self) -> Option<&mut GameScreen> {
        match self {
            Self::Game(game) => Some(game),
            Self::Review(review) => review.game_mut(),
            _ => None,
        }
    }

    /// A game stays behind its review.
    pub(super) fn open_review(&mut self, story: Story, ui: &mut Ui) {
        let game = match mem::take(self) {
            Self::Game(game) => Some(game),
            _ => None,
        };
        *self = Self::Review(Box::new(ReviewScreen::open(story, game, ui)));
    }

    /// Goes back to what is behind the review, if one is open.
    pub(super) fn close_review(&mut self) {
        *self = match mem::take(self) {
            Self::Review(review) => review.close().map_or(Self::Menu, Self::Game),
            other => other,
        };
    }
}
