//! Going from screen to screen, and ending the program.

use std::time::Instant;

use battleship_play::{Hint, LostSeat, News, PasswordOffer, Story};
use battleship_protocol::{ErrorCode, Password, TournamentState};

use super::{
    App, AppEffect, Arrival, Exit, FirstScreen, Mode, Prompt, Screen,
    dialog::{Confirmation, PromptFor},
    hints::hint,
    menu::MenuName,
    screens::{ConnectingScreen, Controls, GameScreen, HallScreen, Transition},
};
use crate::{address::MovedSeat, fault::Fault, visit::VisitPlan};

impl App {
    pub(super) fn start(&mut self, first: FirstScreen) {
        let is_a_menu = !matches!(first, FirstScreen::Game(_) | FirstScreen::Review(_));
        // A menu says this itself, after its choices.
        if self.mode() == Mode::Plain && !is_a_menu {
            self.ui.announcer.aside(hint(Hint::Help, self.words()));
        }
        match first {
            FirstScreen::Game(plan) => self.visit(plan),
            FirstScreen::Review(path) => self.ui.request(AppEffect::LoadRecord(path)),
            FirstScreen::MainMenu => self.menu.start(MenuName::Main, &mut self.ui),
            FirstScreen::Settings => self.menu.start(MenuName::Settings, &mut self.ui),
            FirstScreen::Records => self.menu.start(MenuName::Records, &mut self.ui),
        }
    }

    pub(super) fn follow(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Visit(plan) => self.visit(plan),
            Transition::Leave => self.leave(),
            Transition::OpenReview(story) => self.open_review(*story),
            Transition::CloseReview => self.close_review(),
        }
    }

    /// Sets out for a room, after asking for a nick if someone will see it.
    pub(super) fn visit(&mut self, plan: VisitPlan) {
        if plan.meets_people() && self.settings().nick.is_none() && self.mode() != Mode::Lines {
            let usual = self.ui.nick().to_string();
            return self
                .ui
                .prompt(Prompt::suggesting(PromptFor::NickThen(plan), usual));
        }
        self.connect(plan, None);
    }

    /// With the server's password, if the player has just typed it.
    pub(super) fn connect(&mut self, plan: VisitPlan, typed: Option<Password>) {
        self.screen = Screen::Connecting(ConnectingScreen::open(plan, typed, &mut self.ui));
    }

    pub(super) fn attached(&mut self, arrival: Arrival, now: Instant) {
        let ui = &mut self.ui;
        if let Screen::Connecting(connecting) = &self.screen {
            connecting.remember_server(ui);
            self.menu.game_began(ui);
            self.screen = Screen::Game(Box::new(GameScreen::open(arrival, ui, now)));
        } else if let Some(game) = self.screen.game_mut() {
            game.receive(News::Update(Box::new(arrival.update)), ui, now);
        } else if let Screen::Hall = self.screen {
            self.screen = Screen::Game(Box::new(GameScreen::open(arrival, ui, now)));
        }
    }

    pub(super) fn tournament_stands(&mut self, state: TournamentState, now: Instant) {
        if let Screen::Connecting(connecting) = &self.screen {
            connecting.remember_server(&mut self.ui);
            self.menu.game_began(&mut self.ui);
            self.hall = Some(HallScreen::open(state, &mut self.ui, now));
            self.screen = Screen::Hall;
        } else if let Some(hall) = &mut self.hall {
            hall.hear(state, now);
        }
    }

    /// After every input, a tournament takes the player to wherever they are due.
    pub(super) fn follow_tournament(&mut self, now: Instant) {
        let play = self.screen.game().map(GameScreen::play);
        if let Some(hall) = &mut self.hall
            && let Some(place) = hall.tick(play, &mut self.ui, now)
        {
            self.screen = Screen::Hall;
            self.ui.request(AppEffect::GoTo(place));
        }
    }

    pub(super) fn seat_moved(&mut self, moved: MovedSeat) {
        self.screen = Screen::Menu;
        self.ui.confirm(Confirmation::MoveSeat(moved));
    }

    pub(super) fn room_full(&mut self, lost: Vec<LostSeat>) {
        if let Screen::Connecting(connecting) = &self.screen
            && connecting.offer_lost_seats(lost, &mut self.ui)
        {
            self.close_visit(true);
        } else {
            self.visit_failed(&Fault::Refused(ErrorCode::GameFull));
        }
    }

    pub(super) fn create_refused(&mut self, code: ErrorCode, offer: &PasswordOffer) {
        if let Screen::Connecting(connecting) = &self.screen
            && connecting.ask_for_password(code, offer, &mut self.ui)
        {
            self.close_visit(true);
        } else {
            self.visit_failed(&Fault::Refused(code));
        }
    }

    pub(super) fn visit_failed(&mut self, fault: &Fault) {
        if let Screen::Connecting(connecting) = &self.screen
            && connecting.ask_for_another_name(fault, &mut self.ui)
        {
            return self.close_visit(true);
        }
        let was_playing = self.screen.game().is_some() || self.hall.is_some();
        self.close_visit(true);
        // A failure to connect leaves the player in the menu that they set out from.
        if was_playing && self.menu.is_in_use() {
            self.ui.close_dialog();
            self.menu.go_to(MenuName::Main, &mut self.ui);
        }
        self.report_or_quit(fault);
    }

    /// A game that was only watched, or is over, is no reason to leave its tournament.
    pub(super) fn game_failed(&mut self, fault: &Fault, now: Instant) {
        if self.hall.as_mut().is_some_and(HallScreen::come_back) {
            self.follow_tournament(now);
            self.ui.report(fault);
        } else {
            self.visit_failed(fault);
        }
    }

    pub(super) fn leave(&mut self) {
        if self.hall.as_mut().is_some_and(HallScreen::come_back) {
            return;
        }
        if !self.menu.is_in_use() {
            return self.quit();
        }
        self.close_visit(false);
        self.menu.go_to(MenuName::Main, &mut self.ui);
    }

    fn close_visit(&mut self, failed: bool) {
        self.screen = Screen::Menu;
        self.hall = None;
        self.ui.request(AppEffect::CloseVisit { failed });
    }

    pub(super) fn open_review(&mut self, story: Story) {
        self.screen.open_review(story, &mut self.ui);
    }

    fn close_review(&mut self) {
        self.screen.close_review();
        self.ui.announcer.clear_screen();
        if let Some(play) = self.play() {
            self.ui.announcer.reply(play.after_the_game());
        } else if self.menu.is_in_use() {
            self.menu.read_out(&mut self.ui);
        } else {
            self.ui.quit(Exit::Quietly);
        }
    }

    /// With no menu to fall back on, the fault ends the program.
    pub(super) fn report_or_quit(&mut self, fault: &Fault) {
        if self.menu.is_in_use() {
            return self.ui.report(fault);
        }
        let error = fault.text(self.words());
        self.ui.announcer.speak(error.clone());
        self.ui.quit(Exit::Failing(error));
    }

    pub(super) fn quit(&mut self) {
        let exit = match (&self.hall, self.screen.game()) {
            (Some(hall), _) => hall.exit(self.words()),
            (None, Some(game)) => game.exit(self.words()),
            (None, None) => Exit::Quietly,
        };
        self.ui.quit(exit);
    }
}
