//! Who gets a key, a click, a piped line or a paste: the dialog if there is one, or else the screen.

use std::time::Instant;

use battleship_words::say;

use super::{
    App, AppEffect, Dialog, Exit, Mode, Prompt, Screen, Target,
    announcer::Recall,
    dialog::{Confirmation, MenuPrompt, PromptFor},
    help::help_page,
    last_key::Press,
    screens::{Controls, GameScreen},
};
use crate::{
    fault::{Fault, printable},
    input::{Command, Gesture, Instruction, Key},
};

/// How many characters of a line that means nothing are quoted back.
const QUOTED: usize = 40;

impl App {
    pub(super) fn key(&mut self, key: Key, now: Instant) {
        if self.settings().speak {
            self.ui.request(AppEffect::Hush);
        }
        let press = self.last_key.press(key, now);
        let is_repeated = press != Press::First && self.dialog().is_none();
        if let Some(game) = self.screen.game_mut()
            && game.ignores_key(key, is_repeated)
        {
            return;
        }
        self.ui.announcer.note_input(press == Press::Held);
        let commands = self.commands();
        if let Screen::Game(game) = &mut self.screen {
            if game.key_in_cell_name(key, &commands, &mut self.ui, now) {
                return;
            }
        } else {
            self.forget_typed_cell();
        }
        // No dialog may stand between a player and the mode that they can use.
        if key == Command::SwitchMode.key() && self.can_draw {
            return self.switch_mode();
        }
        match self.ui.close_dialog() {
            Some(Dialog::Confirmation { about, .. }) => self.key_in_confirmation(about, key, now),
            // A script that ends here did not get its game, and must be told.
            Some(Dialog::Prompt(prompt)) if prompt.is_secret() && self.mode() == Mode::Lines => {
                let error = Fault::NoPassword.text(self.words());
                self.ui.quit(Exit::Failing(error));
            }
            _ if key == Key::Interrupt => self.quit(),
            Some(Dialog::Prompt(prompt)) => self.key_in_prompt(prompt, key, now),
            Some(Dialog::Page(page)) => {
                if let Some(page) = page.after_key(key) {
                    self.ui.reopen(Dialog::Page(page));
                }
            }
            None => self.key_on_screen(key, now),
        }
    }

    fn key_on_screen(&mut self, key: Key, now: Instant) {
        if let Screen::Menu = self.screen
            && let Key::Char(c) = key
            && let Some(digit) = c.to_digit(10)
        {
            let transition = self.menu.digit(digit as usize, &mut self.ui);
            return self.follow(transition);
        }
        if let Screen::Hall = self.screen
            && let Key::Char(c) = key
            && let Some(digit) = c.to_digit(10)
        {
            return self.run(Instruction::Number(digit as usize), now);
        }
        if key == Key::Escape
            && self
                .screen
                .game()
                .is_some_and(GameScreen::would_keep_someone_waiting)
        {
            return self.ui.confirm(Confirmation::Leave);
        }
        match Command::for_key(key, &self.commands()) {
            Some(command) => self.run(Instruction::Do(command), now),
            None => self.ui.announcer.remark(say!(self.words(), "unknown-key")),
        }
    }

    pub(super) fn mouse(&mut self, gesture: Gesture, target: Option<Target>, now: Instant) {
        self.forget_typed_cell();
        self.ui.announcer.note_input(false);
        let has_dialog = self.dialog().is_some();
        let is_reading = matches!(self.dialog(), Some(Dialog::Page(_)));
        let is_asked = matches!(self.dialog(), Some(Dialog::Confirmation { .. }));
        let is_in_a_game = matches!(self.screen, Screen::Game(_));
        let scrolls = is_reading || (!has_dialog && !is_in_a_game);
        match (gesture, target) {
            // The button for yes may appear under the one that was double-clicked.
            _ if is_asked && self.last_key.is_double_click(now) => {}
            (Gesture::Click, Some(Target::Key(key))) => {
                self.key(key, now);
                self.forget_typed_cell();
            }
            (Gesture::WheelUp, _) if scrolls => self.key(Key::Up, now),
            (Gesture::WheelDown, _) if scrolls => self.key(Key::Down, now),
            _ if has_dialog => self.ui.close_page(),
            _ => {
                let controls = self.screen.controls_mut(&mut self.menu, self.hall.as_mut());
                let transition = controls.mouse(gesture, target, &mut self.ui, now);
                self.follow(transition);
            }
        }
    }

    fn forget_typed_cell(&mut self) {
        if let Some(game) = self.screen.game_mut() {
            game.forget_typed_cell();
        }
    }

    /// Pasted text is never run as keys. On the main menu, it is taken for an invitation.
    pub(super) fn paste(&mut self, text: &str) {
        if self.is_on_main_menu() && self.dialog().is_none() {
            self.menu.prompt(MenuPrompt::Join, &mut self.ui);
        }
        self.ui.paste(text);
    }

    pub(super) fn line(&mut self, line: &str, now: Instant) {
        if line.trim().is_empty() {
            return;
        }
        match self.ui.close_dialog() {
            Some(Dialog::Confirmation { about, .. }) => self.line_in_confirmation(about, line, now),
            Some(Dialog::Prompt(mut prompt)) => {
                prompt.fill(line);
                self.submit(prompt, now);
            }
            Some(Dialog::Page(_)) | None => self.run_line(line, now),
        }
    }

    pub(super) fn run_line(&mut self, line: &str, now: Instant) {
        if let Some(instruction) = Instruction::read(line, self.words(), &self.commands()) {
            return self.run(instruction, now);
        }
        let quoted: String = printable(line.trim()).chars().take(QUOTED).collect();
        let complaint = say!(self.words(), "unknown-command", text = quoted);
        self.ui.announcer.refuse(complaint);
    }

    /// Carries out what is the same on every screen, and passes the rest to the one in front.
    pub(super) fn run(&mut self, instruction: Instruction, now: Instant) {
        if let Some(command) = instruction.command()
            && !self.commands().contains(&command)
        {
            return match self.controls().why_not(command) {
                Some(reason) => self.ui.announcer.refuse(reason),
                None => self.ui.refuse_for_now(),
            };
        }
        let words = self.words();
        let ui = &mut self.ui;
        match instruction {
            Instruction::Do(Command::Repeat) => ui.announcer.recall(Recall::Latest, words),
            Instruction::Do(Command::Earlier) => ui.announcer.recall(Recall::Earlier, words),
            Instruction::Do(Command::Later) => ui.announcer.recall(Recall::Later, words),
            Instruction::Do(Command::Mute) => ui.toggle_sound(),
            Instruction::Do(Command::Type) => ui.prompt(Prompt::empty(PromptFor::Command)),
            Instruction::Do(Command::SwitchMode) => self.switch_mode(),
            Instruction::Do(Command::Help) => {
                let page = help_page(self.controls(), &self.commands(), &self.ui);
                self.ui.show_page(page);
            }
            Instruction::Do(Command::Games) => {
                self.menu.fall_back_on_main();
                // Or quitting a finished game would only lead back to its tournament.
                self.hall
                    .take_if(|_| matches!(self.screen, Screen::Game(_)));
                self.run(Instruction::Do(Command::Quit), now);
            }
            Instruction::Do(Command::Standings | Command::Rest) => {
                if let Some(hall) = &mut self.hall {
                    let transition = hall.run(instruction, ui, now);
                    self.follow(transition);
                }
            }
            _ => {
                let controls = self.screen.controls_mut(&mut self.menu, self.hall.as_mut());
                let transition = controls.run(instruction, ui, now);
                self.follow(transition);
            }
        }
    }

    /// Plain mode begins by saying where the player is.
    fn switch_mode(&mut self) {
        self.ui.switch_mode();
        if self.mode() != Mode::Plain {
            return;
        }
        match self.dialog() {
            Some(Dialog::Confirmation { text, .. }) => self.ui.announcer.aside(text.clone()),
            // The console shows a line that is being typed.
            Some(_) => {}
            None => self
                .screen
                .controls(&self.menu, self.hall.as_ref())
                .read_out(&mut self.ui),
        }
    }
}
