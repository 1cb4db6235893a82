//! What commands and the mouse do in a game.

use std::{mem, time::Instant};

use battleship_play::{Ability, Hint, Intent, Report, narrate::sentences, read_text};
use battleship_protocol::{Cell, Direction, Seat};
use battleship_words::{Words, say};

use super::{GameScreen, commands, invitation};
use crate::{
    app::{
        dialog::{Confirmation, Prompt},
        hints::hint,
        io::Target,
        screens::controls::{Controls, Transition},
        ui::Ui,
    },
    fault::Fault,
    input::{Command, Gesture, Instruction, Key},
};

impl Controls for GameScreen {
    fn commands(&self) -> Vec<Command> {
        commands::available(&self.play)
    }

    fn run(&mut self, instruction: Instruction, ui: &mut Ui, now: Instant) -> Transition {
        match instruction {
            Instruction::Do(command) => return self.run_command(command, ui, now),
            Instruction::Cell(cell, direction) => {
                self.intend(Intent::ActAt(cell, direction), ui, now)
            }
            Instruction::Read(line) => self.intend(Intent::Report(Report::Line(line)), ui, now),
            Instruction::RandomNow => self.intend(Intent::SendRandomFleet, ui, now),
            Instruction::Say(text) => match read_text(&text) {
                Ok(text) => self.intend(Intent::Say(text), ui, now),
                Err(fault) => ui.report(&Fault::Text(fault)),
            },
            Instruction::Number(_) => ui.announcer.refuse(say!(ui.words(), "need-a-cell")),
        }
        Transition::Stay
    }

    fn mouse(
        &mut self,
        gesture: Gesture,
        target: Option<Target>,
        ui: &mut Ui,
        now: Instant,
    ) -> Transition {
        match (gesture, target) {
            (Gesture::Click, Some(Target::Cell(owner, cell))) => self.click(owner, cell, ui, now),
            (Gesture::RightClick, _) => self.turn_ship(ui, now),
            _ => {}
        }
        Transition::Stay
    }

    fn why_not(&self, command: Command) -> Option<String> {
        commands::ability_for(command).map(|ability| self.play.why_not(ability))
    }

    fn help(&self, words: &Words) -> String {
        if self.play.is_placing() {
            say!(words, "help-placing")
        } else {
            say!(words, "help-battle")
        }
    }

    fn read_out(&self, ui: &mut Ui) {
        let text = sentences([self.play.next_step(), hint(Hint::Help, ui.words())]);
        ui.announcer.aside(text);
    }
}

impl GameScreen {
    /// Sees every key. It ignores a repeated one, if the first took the game on to where the
    /// second would make a move.
    pub fn ignores_key(&mut self, key: Key, is_repeated: bool) -> bool {
        let view = self.play.view();
        let stage = Some((view.game, view.phase));
        let makes_moves = key == Command::Confirm.key() || key == Command::Rematch.key();
        let has_gone_on = self.stage_at_last_key.is_some() && self.stage_at_last_key != stage;
        if is_repeated && makes_moves && has_gone_on {
            return true;
        }
        self.stage_at_last_key = stage;
        false
    }

    fn run_command(&mut self, command: Command, ui: &mut Ui, now: Instant) -> Transition {
        match command {
            Command::Quit if self.would_stop_hosting() && self.is_over => {
                ui.confirm(Confirmation::EndHosting)
            }
            Command::Quit if self.would_stop_hosting() => ui.confirm(Confirmation::StopHosting),
            Command::Quit => return Transition::Leave,
            Command::Review => match self.play.record().and_then(|record| record.story().ok()) {
                Some(story) => return Transition::OpenReview(Box::new(story)),
                None => ui.announcer.refuse(say!(ui.words(), "nothing-to-review")),
            },
            Command::Chat => ui.prompt(Prompt::for_chat(mem::take(&mut self.unsent_chat))),
            Command::Quiet => ui.toggle_chat(),
            Command::Invite => invitation::show_page(&self.play, &self.other_links, ui),
            _ => match commands::intent_for(command) {
                Some(intent) => self.intend(intent, ui, now),
                None => ui.refuse_for_now(),
            },
        }
        Transition::Stay
    }

    /// A click aims, and another on the same cell places or fires. So one that only wakes the
    /// window is safe.
    fn click(&mut self, owner: Seat, cell: Cell, ui: &mut Ui, now: Instant) {
        let play = &self.play;
        let is_aimed_at = play.looking_at() == owner && play.cursor() == cell;
        let is_a_target = play.can(Ability::Fire) && owner != play.near();
        let has_a_move = is_a_target || play.preview().is_some();
        if is_aimed_at && has_a_move && self.last_click == Some((owner, cell)) {
            self.intend(Intent::Act, ui, now);
        } else {
            self.last_click = Some((owner, cell));
            self.intend(Intent::Aim { owner, cell }, ui, now);
        }
    }

    fn turn_ship(&mut self, ui: &mut Ui, now: Instant) {
        let Some(preview) = self.play.preview() else {
            return;
        };
        let turned = match preview.ship.dir {
            Direction::Horizontal => Direction::Vertical,
            Direction::Vertical => Direction::Horizontal,
        };
        self.intend(Intent::TurnShip(turned), ui, now);
    }
}
