//! Switching between the full screen and plain mode.

use battleship_play::{Hint, narrate::sentences};
use battleship_words::say;

use super::{App, AppEffect, Dialog, Mode, Screen, menu::MenuName, voice::hint};
use crate::settings::Setting;

impl App {
    /// Whether the screen in front is where a newcomer is told of plain mode.
    pub fn offers_plain_mode(&self) -> bool {
        matches!(self.screen(), Screen::Menu(menu) if menu.name() == MenuName::Main)
    }

    /// Goes to the other mode at once, and for the runs to come.
    pub(super) fn switch_mode(&mut self) {
        self.settings.plain = self.mode == Mode::Screen;
        self.effects.push(AppEffect::Remember(Setting::PLAIN));
        if !self.settings.plain {
            self.mode = Mode::Screen;
            return;
        }
        self.mode = Mode::Plain;
        self.dialog.take_if(|it| matches!(it, Dialog::Page(_)));
        self.announcer.aside(say!(self.words(), "plain-chosen"));
        self.say_where_we_are();
    }

    fn say_where_we_are(&mut self) {
        let words = self.words();
        let text = match (&self.dialog, self.screen()) {
            (Some(Dialog::Confirmation { text, .. }), _) => text.clone(),
            // The console shows a line that is being typed.
            (Some(_), _) => return,
            (None, Screen::Menu(_)) => return self.read_menu(),
            (None, Screen::Connecting) => say!(words, "connecting"),
            (None, Screen::Game(play)) => sentences([play.next_step(), hint(Hint::Help, words)]),
            (None, Screen::Review(review)) => {
                sentences([review.heading(), hint(Hint::Review, words)])
            }
        };
        self.announcer.aside(text);
    }
}
