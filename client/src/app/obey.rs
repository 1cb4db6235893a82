//! Which commands apply, and who carries each instruction out.

use std::time::Instant;

use battleship_play::{Hint, narrate::sentences};
use battleship_words::say;

use super::{App, Screen, announcer::Recall, dialog::PromptFor, game, review, voice::hint};
use crate::{
    input::{Command, Instruction},
    settings::Setting,
};

impl App {
    /// The commands that apply now, the most useful first.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = match self.screen() {
            Screen::Menu(menu) => menu.commands(),
            Screen::Connecting => Vec::new(),
            Screen::Game(play) => game::commands(play),
            Screen::Review(_) => review::COMMANDS.to_vec(),
        };
        commands.extend(Command::ALWAYS);
        commands.extend(self.can_draw.then_some(Command::SwitchMode));
        commands
    }

    pub(super) fn obey(&mut self, instruction: Instruction, now: Instant) {
        if let Some(command) = instruction.command()
            && !self.commands().contains(&command)
        {
            return self.refuse_command(command);
        }
        let words = self.words();
        match instruction {
            Instruction::Do(Command::Repeat) => self.announcer.recall(Recall::Latest, words),
            Instruction::Do(Command::Earlier) => self.announcer.recall(Recall::Earlier, words),
            Instruction::Do(Command::Later) => self.announcer.recall(Recall::Later, words),
            Instruction::Do(Command::Mute) => self.toggle_sound(),
            Instruction::Do(Command::Quiet) => self.toggle_chat(),
            Instruction::Do(Command::Type) => self.prompt(PromptFor::Command),
            Instruction::Do(Command::Chat) => self.prompt(PromptFor::Chat),
            Instruction::Do(Command::SwitchMode) => self.switch_mode(),
            Instruction::Do(Command::Help) => self.show_help(),
            Instruction::Do(Command::Invite) => self.show_invitation(),
            Instruction::Do(Command::Review) => self.review_this_game(),
            Instruction::Do(Command::Games) => self.go_to_games(),
            Instruction::Do(Command::Quit) => self.back(),
            _ => self.obey_on_screen(instruction, now),
        }
    }

    fn obey_on_screen(&mut self, instruction: Instruction, now: Instant) {
        match self.screen() {
            Screen::Review(_) => self.obey_in_review(&instruction),
            Screen::Game(_) => self.obey_in_game(instruction, now),
            Screen::Connecting => self.refuse_for_now(),
            Screen::Menu(_) => {
                let outcome = self.menu.obey(&instruction, &self.settings);
                self.follow_menu(outcome);
            }
        }
    }

    fn refuse_command(&mut self, command: Command) {
        if let Screen::Game(play) = self.screen()
            && let Some(ability) = game::ability_for(command)
        {
            self.announcer.refuse(play.why_not(ability));
        } else {
            self.refuse_for_now();
        }
    }

    pub(super) fn refuse_for_now(&mut self) {
        let words = self.words();
        let text = sentences([say!(words, "does-not-apply"), hint(Hint::Help, words)]);
        self.announcer.refuse(text);
    }

    fn toggle_sound(&mut self) {
        self.change_setting(Setting::MUTE, 1);
        let key = if self.settings.mute {
            "sound-off"
        } else {
            "sound-on"
        };
        self.announcer.remark(say!(self.words(), key));
    }

    fn toggle_chat(&mut self) {
        self.change_setting(Setting::MUTE_CHAT, 1);
        let key = if self.settings.mute_chat {
            "chat-off"
        } else {
            "chat-on"
        };
        self.announcer.remark(say!(self.words(), key));
    }
}
