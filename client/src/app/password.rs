//! Asking for the password that a server wants for a new game.

use battleship_play::PasswordOffer;
use battleship_protocol::ErrorCode;

use super::{Activity, App, AppEffect, Mode, dialog::PromptFor};
use crate::fault::Fault;

impl App {
    pub(super) fn create_refused(&mut self, code: ErrorCode, offer: &PasswordOffer) {
        let was_typed = matches!(offer, PasswordOffer::Typed(_));
        // A pipe gets one try, or each of its commands would be sent as a guess.
        let may_ask = !(was_typed && self.mode == Mode::Lines);
        let reason = offer.reason_to_ask(code, self.words()).filter(|_| may_ask);
        let (Some(reason), Activity::Connecting(plan)) = (reason, &self.activity) else {
            return self.visit_failed(&Fault::Refused(code));
        };
        let purpose = PromptFor::PasswordThen(plan.clone());
        self.activity = Activity::Idle;
        self.effects.push(AppEffect::CloseVisit { failed: true });
        self.announcer.clear_screen();
        if was_typed {
            self.announcer.refuse(reason);
        } else {
            self.announcer.reply(reason);
        }
        self.prompt(purpose);
    }
}
