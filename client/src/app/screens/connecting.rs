//! The way into a room, and the questions that a refusal there leads to.

use std::time::Instant;

use battleship_play::{LostSeat, PasswordOffer, Rejection};
use battleship_protocol::{ErrorCode, Password};
use battleship_words::{Words, say};

use super::controls::{Controls, Transition};
use crate::{
    app::{
        dialog::{Confirmation, Prompt, PromptFor},
        io::{AppEffect, Mode},
        ui::Ui,
    },
    fault::Fault,
    input::{Command, Instruction},
    visit::VisitPlan,
};

pub struct ConnectingScreen {
    plan: VisitPlan,
    /// The player has been told that their opponent is being asked for their seat.
    is_awaiting_seat: bool,
}

impl ConnectingScreen {
    /// With the server's password, if the player has just typed it.
    pub fn open(plan: VisitPlan, typed: Option<Password>, ui: &mut Ui) -> Self {
        ui.request(AppEffect::OpenVisit(plan.clone(), ui.nick(), typed));
        Self {
            plan,
            is_awaiting_seat: false,
        }
    }

    /// For when the server has answered.
    pub fn remember_server(&self, ui: &mut Ui) {
        if let Some(server) = self.plan.server() {
            ui.set_server(server.clone());
        }
    }

    pub fn await_seat(&mut self, ui: &mut Ui) {
        if !self.is_awaiting_seat {
            self.is_awaiting_seat = true;
            ui.announcer.reply(say!(ui.words(), "seat-awaited"));
        }
    }

    /// Asks whether one of a full room's lost seats is the player's. Says whether it has asked.
    pub fn offer_lost_seats(&self, mut lost: Vec<LostSeat>, ui: &mut Ui) -> bool {
        let invitation = match &self.plan {
            VisitPlan::Join(invitation, _) if !self.is_awaiting_seat => invitation.clone(),
            _ => return false,
        };
        let is_mine = |seat: &LostSeat| Some(&seat.nick) == ui.settings().nick.as_ref();
        lost.sort_by_key(|seat| !is_mine(seat));
        // A script that is somebody else expects to fail here, and not to be asked.
        if ui.mode() == Mode::Lines {
            lost.retain(is_mine);
        }
        let Some(question) = Confirmation::for_lost_seats(invitation, lost) else {
            return false;
        };
        ui.confirm(question);
        true
    }

    /// Asks for a name, if a tournament has refused the player's. Says whether it has asked.
    pub fn ask_for_another_name(&self, fault: &Fault, ui: &mut Ui) -> bool {
        let is_about_the_name = matches!(
            fault,
            Fault::Refused(ErrorCode::NickTaken) | Fault::Rejected(Rejection::Nameless)
        );
        // A script's next line is no name.
        if !is_about_the_name || ui.mode() == Mode::Lines {
            return false;
        }
        ui.report(fault);
        ui.prompt(Prompt::empty(PromptFor::NickThen(self.plan.clone())));
        true
    }

    /// Asks for the server's password, if that could mend the refusal. Says whether it has asked.
    pub fn ask_for_password(&self, code: ErrorCode, offer: &PasswordOffer, ui: &mut Ui) -> bool {
        let was_typed = matches!(offer, PasswordOffer::Typed(_));
        // A pipe gets one try, or each of its commands would be sent as a guess.
        if was_typed && ui.mode() == Mode::Lines {
            return false;
        }
        let Some(reason) = offer.reason_to_ask(code, ui.words()) else {
            return false;
        };
        ui.announcer.clear_screen();
        if was_typed {
            ui.announcer.refuse(reason);
        } else {
            ui.announcer.reply(reason);
        }
        ui.prompt(Prompt::empty(PromptFor::PasswordThen(self.plan.clone())));
        true
    }
}

impl Controls for ConnectingScreen {
    fn commands(&self) -> Vec<Command> {
        Vec::new()
    }

    fn run(&mut self, instruction: Instruction, ui: &mut Ui, _: Instant) -> Transition {
        if instruction == Instruction::Do(Command::Quit) {
            return Transition::Leave;
        }
        ui.refuse_for_now();
        Transition::Stay
    }

    fn help(&self, words: &Words) -> String {
        say!(words, "help-battle")
    }

    fn read_out(&self, ui: &mut Ui) {
        ui.announcer.aside(say!(ui.words(), "connecting"));
    }
}
