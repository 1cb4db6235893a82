//! A line that is being typed: opening it, and editing it.

use std::time::Instant;

use battleship_play::narrate::fleet_lengths;
use battleship_protocol::{Level, Rules};
use battleship_words::{Words, say};

use super::Dialog;
use crate::{
    app::{App, Exit, Mode},
    input::{Key, TextField},
    visit::VisitPlan,
};

/// What the line is for.
#[derive(Debug, Clone, PartialEq)]
pub enum PromptFor {
    Command,
    Chat,
    Nick,
    /// The nick that this visit is waiting for.
    NickThen(VisitPlan),
    /// An invitation.
    Join,
    /// An invitation.
    Watch,
    /// The server on which to create this game.
    Server {
        rules: Rules,
        computer: Option<Level>,
    },
    Fleet,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Prompt {
    pub purpose: PromptFor,
    pub field: TextField,
    /// The text is only a suggestion, which the first typed character replaces.
    is_suggestion: bool,
}

impl Prompt {
    pub fn label(&self, words: &Words) -> String {
        let key = match self.purpose {
            PromptFor::Command => "prompt-command",
            PromptFor::Chat => "prompt-chat",
            PromptFor::Nick | PromptFor::NickThen(_) => "prompt-nick",
            PromptFor::Join | PromptFor::Watch => "prompt-invitation",
            PromptFor::Server { .. } => "prompt-server",
            PromptFor::Fleet => "prompt-fleet",
        };
        say!(words, key)
    }

    pub(in crate::app) fn insert(&mut self, text: &str) {
        if self.is_suggestion {
            self.is_suggestion = false;
            self.field = TextField::default();
        }
        self.field.insert(text);
    }
}

impl App {
    pub(in crate::app) fn prompt(&mut self, purpose: PromptFor) {
        let prompt = Prompt {
            field: TextField::holding(self.suggestion(&purpose)),
            purpose,
            is_suggestion: true,
        };
        let label = prompt.label(self.words());
        // With keys, the console shows the line as it is typed.
        if self.mode == Mode::Lines {
            self.announcer.aside(label);
        } else {
            self.announcer
                .speak(format!("{label} {}", prompt.field.text()));
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    fn suggestion(&self, purpose: &PromptFor) -> String {
        match purpose {
            PromptFor::Command | PromptFor::Chat => String::new(),
            PromptFor::Nick | PromptFor::NickThen(_) => self.nick().to_string(),
            PromptFor::Join | PromptFor::Watch => self.last_invitation.clone(),
            PromptFor::Server { .. } => match &self.settings.server {
                Some(server) => server.to_string(),
                None => String::new(),
            },
            PromptFor::Fleet => fleet_lengths(self.menu.options.fleet()),
        }
    }

    pub(in crate::app) fn key_in_prompt(&mut self, mut prompt: Prompt, key: Key, now: Instant) {
        let text = prompt.field.text();
        match key {
            Key::Enter if !text.trim().is_empty() => return self.submit(prompt, now),
            Key::Enter | Key::Escape => return self.cancel(&prompt),
            Key::Char(c) => {
                prompt.insert(&c.to_string());
                self.announcer.speak(c.to_string());
            }
            _ => {
                let touched = prompt.field.edit(key);
                prompt.is_suggestion &= touched.is_none();
                self.announcer.speak(touched.unwrap_or(text));
            }
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    fn cancel(&mut self, prompt: &Prompt) {
        // With no menu behind it, there is nothing to go back to.
        if matches!(prompt.purpose, PromptFor::NickThen(_)) && self.first_menu.is_none() {
            self.quit(Exit::Quietly);
        } else {
            self.announcer.remark(say!(self.words(), "cancelled"));
        }
    }
}
