//! What outlasts one sitting: the list of games in progress, and the tally.

use std::time::Instant;

use battleship_play::Tally;
use battleship_words::say;

use super::{Activity, App, PageRow, Screen, menu::MenuName};
use crate::files::{LastVisit, ListedSeat};

impl App {
    /// What to remember of the game in front, should the player leave it now.
    pub fn visit_so_far(&self, now: Instant) -> Option<LastVisit> {
        let play = self.play()?;
        Some(LastVisit {
            bookmark: play.bookmark(),
            status: Some(play.room_status(now)),
        })
    }

    /// Leaves for the main menu, even from a game that was begun without it.
    pub(super) fn go_to_games(&mut self) {
        self.first_menu = Some(MenuName::Main);
        self.ask_to_leave();
    }

    pub(super) fn take_seat_news(&mut self, seats: Vec<ListedSeat>) {
        let rows = self.menu.update_games(seats);
        let is_in_front = matches!(self.screen(), Screen::Menu(_)) && self.dialog.is_none();
        if is_in_front && !rows.is_empty() {
            self.read_menu_rows(&rows);
        }
    }

    pub(super) fn show_tally(&mut self, tally: &Tally) {
        let words = self.words();
        let rows = tally.lines(words).into_iter().map(PageRow::Paragraph);
        self.show_page(say!(words, "tally-title"), rows.collect(), None);
    }

    pub(super) fn tell_of_tally(&mut self, game: u32, tally: &Tally) {
        let news = tally.news(self.words());
        if let Activity::Playing(current) = &mut self.activity {
            let effects = current.play.add_postscript(game, news);
            self.present(effects);
        }
    }
}
