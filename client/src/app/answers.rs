//! Where the answer to a question, or a finished line, goes.

use std::time::Instant;

use battleship_play::{Intent, read_text};
use battleship_protocol::{ChatText, ErrorCode, Password};
use battleship_words::say;

use super::{
    App, AppEffect, Dialog, Exit, Mode, Prompt, Screen,
    dialog::{Answer, Confirmation, PromptFor, PromptOutcome},
};
use crate::{
    fault::Fault,
    input::{Instruction, Key, latin_key},
    visit::{IfSeatedElsewhere, VisitPlan},
};

impl App {
    pub(super) fn key_in_confirmation(&mut self, about: Confirmation, key: Key, now: Instant) {
        match key {
            Key::Char(letter) => {
                let answer = Answer::read(&latin_key(letter).to_string(), self.words());
                self.answer(about, answer, now);
            }
            Key::Interrupt => {
                // A script that ends before it has answered did not get into its game, and must be told.
                if self.mode() == Mode::Lines && about.holds_up_a_visit() {
                    self.decline(about);
                }
                self.quit();
            }
            _ => self.decline(about),
        }
    }

    /// A script did not ask for a question that holds up a visit, so its next line may be no answer
    /// at all. That counts as a no, and the line is then run as usual.
    pub(super) fn line_in_confirmation(&mut self, about: Confirmation, line: &str, now: Instant) {
        let answer = if about.holds_up_a_visit() {
            Answer::read_strictly(line, self.words())
        } else {
            Some(Answer::read(line, self.words()))
        };
        self.answer(about, answer.unwrap_or(Answer::No), now);
        if answer.is_none() && self.menu.is_in_use() {
            self.run_line(line, now);
        }
    }

    fn answer(&mut self, about: Confirmation, answer: Answer, now: Instant) {
        match answer {
            Answer::Yes => self.agree(about, now),
            Answer::No => self.decline(about),
        }
    }

    fn agree(&mut self, about: Confirmation, now: Instant) {
        match about {
            Confirmation::Move(question) => {
                if let Some(game) = self.screen.game_mut() {
                    game.intend(Intent::Confirm(question), &mut self.ui, now);
                }
            }
            Confirmation::StopHosting | Confirmation::EndHosting | Confirmation::Leave => {
                self.leave()
            }
            Confirmation::Remove(token, removal) => {
                self.ui.request(AppEffect::RemoveSeat(token, removal));
            }
            Confirmation::AskForSeat {
                invitation, seat, ..
            } => {
                self.visit(VisitPlan::AskForSeat(invitation, seat));
            }
            Confirmation::MoveSeat(moved) => {
                let plan = VisitPlan::Join(moved.invitation, IfSeatedElsewhere::MoveTheSeat);
                self.visit(plan);
            }
        }
    }

    fn decline(&mut self, about: Confirmation) {
        match about {
            // Joining as a new player could take the opponent's seat in the player's own game.
            Confirmation::MoveSeat(moved) => {
                self.report_or_quit(&Fault::SeatNotMoved(Box::new(moved)));
            }
            Confirmation::AskForSeat {
                invitation, others, ..
            } => match Confirmation::for_lost_seats(invitation, others) {
                Some(next) => self.ui.confirm(next),
                None => self.report_or_quit(&Fault::Refused(ErrorCode::GameFull)),
            },
            Confirmation::Move(_)
            | Confirmation::StopHosting
            | Confirmation::EndHosting
            | Confirmation::Leave
            | Confirmation::Remove(..) => {
                self.ui.announcer.remark(say!(self.words(), "cancelled"));
            }
        }
    }

    pub(super) fn key_in_prompt(&mut self, mut prompt: Prompt, key: Key, now: Instant) {
        match prompt.key(key, self.words()) {
            PromptOutcome::Submitted => self.submit(prompt, now),
            PromptOutcome::Edited { heard } => {
                self.ui.announcer.speak(heard);
                self.ui.reopen(Dialog::Prompt(prompt));
            }
            // With no menu behind it, there is nothing to go back to.
            PromptOutcome::Cancelled if prompt.holds_up_a_visit() && !self.menu.is_in_use() => {
                self.ui.quit(Exit::Quietly);
            }
            PromptOutcome::Cancelled => self.ui.announcer.remark(say!(self.words(), "cancelled")),
        }
    }

    pub(super) fn submit(&mut self, prompt: Prompt, now: Instant) {
        // A complaint about the last try must not outlive it.
        let is_in_a_menu = matches!(self.screen, Screen::Menu) && self.menu.is_in_use();
        if is_in_a_menu && *prompt.purpose() != PromptFor::Command {
            self.ui.announcer.clear_screen();
        }
        if let Err(fault) = self.accept(&prompt, now) {
            self.ui.report(&fault);
            // The text stays, to be mended. A pipe cannot: its next line means something else.
            if self.mode() != Mode::Lines {
                self.ui.reopen(Dialog::Prompt(prompt));
            }
        }
    }

    fn accept(&mut self, prompt: &Prompt, now: Instant) -> Result<(), Fault> {
        let text = &prompt.text();
        match prompt.purpose().clone() {
            PromptFor::Command => self.run_line(text, now),
            PromptFor::Chat => {
                let checked: ChatText = read_text(text).map_err(Fault::Text)?;
                self.run(Instruction::Say(checked.to_string()), now);
            }
            PromptFor::NickThen(plan) => {
                self.ui.set_nick(text)?;
                self.visit(plan);
            }
            PromptFor::PasswordThen(plan) => {
                self.ui.announcer.clear_screen();
                self.connect(plan, Some(Password::new(text.trim())));
            }
            PromptFor::Menu(purpose) => {
                let transition = self.menu.accept(purpose, prompt, &mut self.ui)?;
                self.follow(transition);
            }
        }
        Ok(())
    }
}
