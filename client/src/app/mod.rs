//! The screens, and which of them gets each input.
//!
//! It does no I/O and reads no clock: it returns effects. A game itself is `battleship_play`'s.

mod announcer;
mod answers;
mod dialog;
mod help;
mod hints;
mod input;
mod io;
mod last_key;
mod menu;
mod navigation;
mod screens;
#[cfg(test)]
pub mod tests;
mod ui;

use std::time::Instant;

use battleship_play::{Contact, Hall, Play, Tone};
use battleship_protocol::Phase;
use battleship_words::Words;

use self::{
    announcer::Announcer,
    last_key::LastKey,
    menu::MenuName,
    screens::{Controls, GameScreen, HallScreen, MenuScreen},
    ui::Ui,
};
pub use self::{
    dialog::{Dialog, Page, PageRow, Prompt},
    io::{AppEffect, AppInput, Arrival, Exit, FirstScreen, Mode, RowPart, Target},
    menu::{Menu, MenuRow},
    screens::{GAMES_OFFERED, Screen},
};
use crate::{input::Command, settings::Settings, visit::Progress};

/// It only routes: an input goes to the dialog or to the screen in front.
pub struct App {
    ui: Ui,
    screen: Screen,
    /// It stays behind the other screens, as the player left it.
    menu: MenuScreen,
    /// `None` unless the player is in a tournament.
    hall: Option<HallScreen>,
    last_key: LastKey,
    /// Whether the terminal could show the full screen, so that the player may switch modes.
    can_draw: bool,
}

impl App {
    pub fn new(settings: Settings, mode: Mode) -> Self {
        Self {
            ui: Ui::new(settings, mode),
            screen: Screen::Menu,
            menu: MenuScreen::new(mode),
            hall: None,
            last_key: LastKey::default(),
            can_draw: mode == Mode::Screen,
        }
    }

    pub fn set_can_draw(&mut self, can_draw: bool) {
        self.can_draw = can_draw;
    }

    pub fn handle(&mut self, input: AppInput, now: Instant) -> Vec<AppEffect> {
        let is_menu_in_front = matches!(self.screen, Screen::Menu) && self.dialog().is_none();
        let ui = &mut self.ui;
        match input {
            AppInput::Start(first) => self.start(first),
            AppInput::Key(key) => self.key(key, now),
            AppInput::Line(line) => self.line(&line, now),
            AppInput::Paste(text) => self.paste(&text),
            AppInput::Mouse(gesture, target) => self.mouse(gesture, target, now),
            AppInput::Tick => {}
            AppInput::Attached(arrival) => self.attached(*arrival, now),
            AppInput::News(news) => {
                if let Some(game) = self.screen.game_mut() {
                    game.receive(news, ui, now);
                }
            }
            AppInput::Counted { game, tally } => {
                if let Some(current) = self.screen.game_mut() {
                    current.add_tally(game, tally, ui);
                }
            }
            AppInput::Tournament(state) => self.tournament_stands(*state, now),
            AppInput::TournamentTrouble(news) => {
                if let Some(hall) = &mut self.hall {
                    hall.hear_trouble(&news);
                }
            }
            AppInput::SeatAwaited => {
                if let Screen::Connecting(connecting) = &mut self.screen {
                    connecting.await_seat(ui);
                }
            }
            AppInput::VisitFailed(fault) => self.visit_failed(&fault),
            AppInput::GameFailed(fault) => self.game_failed(&fault, now),
            AppInput::CreateRefused(code, offer) => self.create_refused(code, &offer),
            AppInput::SeatMoved(moved) => self.seat_moved(moved),
            AppInput::RoomFull(lost) => self.room_full(lost),
            AppInput::Conquests(conquests) => self.menu.set_conquests(conquests),
            AppInput::Seats(seats) => self.menu.show_main(seats, ui),
            AppInput::SeatNews(seats) => self.menu.update_games(seats, is_menu_in_front, ui),
            AppInput::SeatRemoved(seats) => self.menu.game_removed(seats, is_menu_in_front, ui),
            AppInput::Records(records) => self.menu.show_records(records, ui),
            AppInput::Tally(tally) => ui.show_page(Page::of_tally(&tally, ui.words())),
            AppInput::Story(Ok(story)) => self.open_review(*story),
            AppInput::Story(Err(fault)) => self.report_or_quit(&fault),
            AppInput::Warning(fault) => ui.announcer.announce(fault.text(ui.words()), Tone::Bad),
        }
        self.tick(now);
        self.follow_tournament(now);
        self.ui.take_effects()
    }

    /// After every input, the game does what is due.
    fn tick(&mut self, now: Instant) {
        let Some(game) = self.screen.game_mut() else {
            return;
        };
        game.tick(&mut self.ui, now);
        // A rematch has begun, and must not wait behind the last game's review.
        if game.play().view().phase != Phase::Over {
            self.screen.close_review();
        }
    }

    /// When [`AppInput::Tick`] is next needed. While nothing is due, the program sleeps.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let of_game = self
            .screen
            .game()
            .and_then(|game| game.wake_at(self.mode(), now));
        let of_hall = self
            .hall
            .as_ref()
            .and_then(|hall| hall.wake_at(self.mode(), now));
        [of_game, of_hall].into_iter().flatten().min()
    }

    pub fn settings(&self) -> &Settings {
        self.ui.settings()
    }

    #[cfg(test)]
    pub fn settings_mut(&mut self) -> &mut Settings {
        self.ui.settings_mut()
    }

    pub fn words(&self) -> &'static Words {
        self.ui.words()
    }

    pub fn mode(&self) -> Mode {
        self.ui.mode()
    }

    pub fn announcer(&self) -> &Announcer {
        &self.ui.announcer
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.ui.dialog()
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    pub fn menu(&self) -> &Menu {
        self.menu.menu()
    }

    /// The game that the player is in, even if a review is in front of it.
    pub fn play(&self) -> Option<&Play> {
        self.screen.game().map(GameScreen::play)
    }

    /// The tournament that the player is in, even if one of its games is in front.
    pub fn hall(&self) -> Option<&Hall> {
        self.hall.as_ref().map(HallScreen::hall)
    }

    /// The commands that apply now, the most useful first.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = self.controls().commands();
        if let (Some(hall), Screen::Game(_)) = (&self.hall, &self.screen) {
            commands.extend(hall.lasting_commands());
        }
        commands.extend(Command::ALWAYS);
        commands.extend(self.can_draw.then_some(Command::SwitchMode));
        commands
    }

    fn controls(&self) -> &dyn Controls {
        self.screen.controls(&self.menu, self.hall.as_ref())
    }

    /// Whether the main menu is the screen in front.
    pub fn is_on_main_menu(&self) -> bool {
        matches!(self.screen, Screen::Menu) && self.menu().name() == MenuName::Main
    }

    /// Whether letters go into a line of text, and so cannot be commands.
    pub fn is_typing(&self) -> bool {
        matches!(self.dialog(), Some(Dialog::Prompt(_)))
    }

    /// Whether the player is in a game whose moves cannot be sent just now.
    pub fn is_cut_off(&self) -> bool {
        self.play()
            .is_some_and(|play| play.contact() != Contact::Fine)
    }

    /// What to remember of the game, should the player leave it now.
    pub fn progress(&self, now: Instant) -> Option<Progress> {
        Some(self.screen.game()?.progress(now))
    }

    /// Whether a piped line, or with `None` the end of the input, can be acted on yet.
    pub fn is_ready_for(&self, line: Option<&str>) -> bool {
        match self.screen.game() {
            Some(game) => game.is_ready_for(line, &self.ui),
            None if self
                .hall()
                .is_some_and(|hall| hall.place().room().is_some()) =>
            {
                false
            }
            None => !matches!(self.screen, Screen::Connecting(_)),
        }
    }
}
