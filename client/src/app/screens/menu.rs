//! The menus as a screen: reading them out, their prompts, and what a choice leads to.

use std::time::Instant;

use battleship_play::{Captain, Conquest, SeatRow, Sound, narrate::fleet_lengths};
use battleship_words::{Words, say};

use super::controls::{Controls, Transition};
use crate::{
    address::Invitation,
    app::{
        dialog::{Confirmation, MenuPrompt, Prompt, PromptFor},
        io::{AppEffect, Exit, Mode, Target},
        menu::{Menu, MenuName, MenuOutcome},
        ui::Ui,
    },
    fault::Fault,
    files::{GameServer, ListedRecord, ListedSeat},
    input::{Command, Gesture, Instruction},
    settings::Setting,
    visit::{IfSeatedElsewhere, VisitPlan},
};

pub struct MenuScreen {
    menu: Menu,
    /// The menu that the program began with. Leaving that, or a game begun without one, ends it.
    first: Option<MenuName>,
    /// Offered again, so that a typing mistake is mended and not retyped.
    last_invitation: String,
}

impl MenuScreen {
    pub fn new(mode: Mode) -> Self {
        Self {
            menu: Menu::new(mode == Mode::Lines),
            first: None,
            last_invitation: String::new(),
        }
    }

    pub fn menu(&self) -> &Menu {
        &self.menu
    }

    /// Whether there is a menu to go back to. A command line can lead straight to a game or a review.
    pub fn is_in_use(&self) -> bool {
        self.first.is_some()
    }

    /// From now on there is the main menu to go back to.
    pub fn fall_back_on_main(&mut self) {
        self.first = Some(MenuName::Main);
    }

    pub fn start(&mut self, name: MenuName, ui: &mut Ui) {
        self.first = Some(name);
        self.open(name, ui);
    }

    pub fn go_to(&mut self, name: MenuName, ui: &mut Ui) {
        ui.announcer.clear_screen();
        self.open(name, ui);
    }

    /// A menu that lists files shows when the list comes.
    fn open(&mut self, name: MenuName, ui: &mut Ui) {
        match name {
            MenuName::Main => return ui.request(AppEffect::ListSeats),
            MenuName::Records => return ui.request(AppEffect::ListRecords),
            MenuName::Options(new_game) => self.menu.show_options(new_game, ui.words()),
            MenuName::Settings => self.menu.show_settings(),
        }
        self.read_out(ui);
    }

    pub fn set_conquests(&mut self, conquests: Vec<Conquest>) {
        self.menu.conquests = conquests;
    }

    pub fn show_main(&mut self, seats: Vec<ListedSeat>, ui: &mut Ui) {
        self.menu.show_main(seats);
        self.read_out(ui);
    }

    pub fn show_records(&mut self, records: Vec<ListedRecord>, ui: &mut Ui) {
        let there_are_none = say!(ui.words(), "record-none");
        if !records.is_empty() {
            self.menu.show_records(records);
            self.read_out(ui);
        } else if self.first == Some(MenuName::Records) {
            ui.quit(Exit::Saying(there_are_none));
        } else {
            ui.announcer.reply(there_are_none);
        }
    }

    /// The rows that change are read out, unless something else is in front.
    pub fn update_games(&mut self, seats: Vec<ListedSeat>, is_in_front: bool, ui: &mut Ui) {
        let rows = self.menu.update_games(seats);
        if is_in_front && !rows.is_empty() {
            self.read_rows(&rows, ui);
        }
    }

    pub fn game_removed(&mut self, seats: Vec<ListedSeat>, is_in_front: bool, ui: &mut Ui) {
        if seats.iter().any(|listed| !listed.row.seat.is_listed()) {
            ui.announcer.reply(say!(ui.words(), "listing-removed"));
        } else {
            ui.announcer.refuse(say!(ui.words(), "menu-not-removed"));
        }
        self.update_games(seats, is_in_front, ui);
    }

    pub fn game_began(&mut self, ui: &mut Ui) {
        // Without a menu, what is on the screen is a warning that the player has yet to see.
        if self.is_in_use() {
            ui.announcer.clear_screen();
        }
        self.last_invitation.clear();
    }

    pub fn digit(&mut self, digit: usize, ui: &mut Ui) -> Transition {
        let outcome = self.menu.digit(digit, ui.settings());
        self.follow(outcome, ui)
    }

    fn follow(&mut self, outcome: MenuOutcome, ui: &mut Ui) -> Transition {
        let selected = [self.menu.selected()];
        match outcome {
            MenuOutcome::Visit(plan) => return Transition::Visit(plan),
            MenuOutcome::Moved => self.read_rows(&selected, ui),
            MenuOutcome::NothingToChange => {
                ui.announcer.sound(Sound::Edge);
                self.read_rows(&selected, ui);
            }
            MenuOutcome::Change(setting, by) => {
                ui.change_setting(setting, by);
                self.read_rows(&selected, ui);
                if setting == Setting::LEVEL {
                    let captain = Captain::of(ui.settings().level);
                    ui.announcer.reply(captain.about(ui.words()));
                }
            }
            MenuOutcome::NoSuchRow { count } => {
                let advice = say!(ui.words(), "menu-no-such-choice", count = count);
                ui.announcer.refuse(advice);
            }
            MenuOutcome::BadRules(fault) => ui.report(&Fault::Rules(fault)),
            MenuOutcome::Open(name) => self.go_to(name, ui),
            MenuOutcome::Prompt(purpose) => self.prompt(purpose, ui),
            MenuOutcome::Remove(row) => remove_game(&row, ui),
            MenuOutcome::Review(path) => ui.request(AppEffect::LoadRecord(path)),
            MenuOutcome::Tally => ui.request(AppEffect::LoadTally),
            MenuOutcome::Quit => ui.quit(Exit::Quietly),
        }
        Transition::Stay
    }

    /// Reads the rows with these indices.
    fn read_rows(&self, rows: &[usize], ui: &mut Ui) {
        let written = self.menu.written_rows(rows.iter().copied(), ui.settings());
        let heard = self.menu.heard_rows(rows.iter().copied(), ui.settings());
        ui.announcer.aside_as(written, Some(heard));
    }

    pub fn prompt(&self, purpose: MenuPrompt, ui: &mut Ui) {
        let suggestion = match purpose {
            MenuPrompt::Nick => ui.nick().to_string(),
            MenuPrompt::Join | MenuPrompt::Watch => self.last_invitation.clone(),
            MenuPrompt::Server { .. } => match &ui.settings().server {
                Some(server) => server.to_string(),
                None => String::new(),
            },
            MenuPrompt::Fleet => fleet_lengths(self.menu.fleet()),
        };
        ui.prompt(Prompt::suggesting(PromptFor::Menu(purpose), suggestion));
    }

    /// Takes the finished line of one of its prompts.
    pub fn accept(
        &mut self,
        purpose: MenuPrompt,
        prompt: &Prompt,
        ui: &mut Ui,
    ) -> Result<Transition, Fault> {
        let text = &prompt.text();
        match purpose {
            MenuPrompt::Nick => {
                ui.set_nick(text)?;
                self.read_out(ui);
                Ok(Transition::Stay)
            }
            MenuPrompt::Fleet => {
                self.menu.set_fleet(text).map_err(Fault::Rules)?;
                self.read_out(ui);
                Ok(Transition::Stay)
            }
            MenuPrompt::Join => {
                let invitation = self.read_invitation(text, ui)?;
                let if_elsewhere = IfSeatedElsewhere::for_typed(text);
                Ok(Transition::Visit(VisitPlan::Join(invitation, if_elsewhere)))
            }
            MenuPrompt::Watch => {
                let invitation = self.read_invitation(text, ui)?;
                Ok(Transition::Visit(VisitPlan::Watch(invitation)))
            }
            MenuPrompt::Server { rules, computer } => {
                let address = text.parse().map_err(Fault::Invitation)?;
                Ok(Transition::Visit(VisitPlan::Create {
                    server: GameServer::Remote(address),
                    rules,
                    computer,
                    is_named: !prompt.is_suggestion(),
                }))
            }
        }
    }

    fn read_invitation(&mut self, text: &str, ui: &Ui) -> Result<Invitation, Fault> {
        let usual_server = ui.settings().server.as_ref();
        let invitation = Invitation::read(text, usual_server).map_err(Fault::Invitation)?;
        // Without its token, a link that moves a seat would take the other one.
        self.last_invitation = match invitation.seat {
            Some(_) => String::new(),
            None => invitation.to_string(),
        };
        Ok(invitation)
    }
}

impl Controls for MenuScreen {
    fn commands(&self) -> Vec<Command> {
        self.menu.commands()
    }

    fn run(&mut self, instruction: Instruction, ui: &mut Ui, _: Instant) -> Transition {
        let outcome = match instruction {
            Instruction::Do(Command::Quit) if self.first == Some(self.menu.name()) => {
                MenuOutcome::Quit
            }
            Instruction::Do(Command::Quit) => MenuOutcome::Open(MenuName::Main),
            _ => self.menu.run(&instruction, ui.settings()),
        };
        self.follow(outcome, ui)
    }

    fn mouse(
        &mut self,
        gesture: Gesture,
        target: Option<Target>,
        ui: &mut Ui,
        _: Instant,
    ) -> Transition {
        let (Gesture::Click, Some(Target::Row(index, part))) = (gesture, target) else {
            return Transition::Stay;
        };
        let outcome = self.menu.click(index, part, ui.settings());
        self.follow(outcome, ui)
    }

    fn help(&self, words: &Words) -> String {
        self.menu.advice(words)
    }

    fn describe(&self, command: Command, words: &Words) -> String {
        match command {
            Command::Fleet => say!(words, "help-own-fleet"),
            Command::Info => say!(words, "help-tally"),
            _ => command.description(words),
        }
    }

    fn read_out(&self, ui: &mut Ui) {
        let written = self.menu.written(ui.settings());
        let heard = self.menu.heard(ui.settings());
        ui.announcer.aside_as(written, Some(heard));
    }
}

fn remove_game(row: &SeatRow, ui: &mut Ui) {
    let token = row.seat.token;
    match row.removal() {
        Some(removal) if removal.question(ui.words()).is_some() => {
            ui.confirm(Confirmation::Remove(token, removal));
        }
        Some(removal) => ui.request(AppEffect::RemoveSeat(token, removal)),
        None => ui.announcer.refuse(say!(ui.words(), "menu-game-stays")),
    }
}
