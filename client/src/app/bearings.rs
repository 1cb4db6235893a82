//! Where the cursor starts, and which keys to use: what the full screen shows at a glance.

use battleship_play::Play;
use battleship_words::say;

use super::{Activity, App, Mode};

/// A part of a game in which the cursor starts afresh. Each has the game's number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Placing(u32),
    Battle(u32),
}

impl Stage {
    /// `None` while the player has no move to make with the cursor.
    fn of(play: &Play) -> Option<Self> {
        let game = play.view().game;
        if play.preview().is_some() {
            Some(Self::Placing(game))
        } else {
            play.view().is_my_turn().then_some(Self::Battle(game))
        }
    }
}

impl App {
    /// In plain mode, says so once in each stage, when the player can first move.
    pub(super) fn give_bearings(&mut self) {
        let words = self.words();
        let Activity::Playing(game) = &mut self.activity else {
            return;
        };
        let Some(stage) = Stage::of(&game.play).filter(|_| self.mode == Mode::Plain) else {
            return;
        };
        if game.stage_explained.replace(stage) == Some(stage) {
            return;
        }
        let key = match stage {
            Stage::Placing(_) => "bearings-placing",
            Stage::Battle(_) => "bearings-battle",
        };
        let cell = game.play.cursor().to_string();
        self.announcer.aside(say!(words, key, cell = cell));
    }
}
