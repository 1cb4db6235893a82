//! A line that is being typed: opening it, and editing it.

use std::time::Instant;

use battleship_play::narrate::fleet_lengths;
use battleship_protocol::{Level, Rules, is_printable};
use battleship_words::{Words, say};
use unicode_segmentation::UnicodeSegmentation;

use super::Dialog;
use crate::{
    app::{App, Exit, Mode},
    input::Key,
    visit::VisitPlan,
};

/// In characters.
const LONGEST_LINE: usize = 400;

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
    pub text: String,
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

    /// Appends as much as there is room for, on one line and without control characters.
    pub(in crate::app) fn insert(&mut self, text: &str) {
        if self.is_suggestion {
            self.is_suggestion = false;
            self.text.clear();
        }
        let room = LONGEST_LINE.saturating_sub(self.text.chars().count());
        let flat = text.replace(char::is_whitespace, " ");
        let printable = flat.chars().filter(|&c| is_printable(c));
        self.text.extend(printable.take(room));
    }

    /// Removes the last character, with any accents, and gives it.
    fn erase(&mut self) -> String {
        self.is_suggestion = false;
        let last = self.text.grapheme_indices(true).next_back();
        let start = last.map_or(0, |(start, _)| start);
        self.text.split_off(start)
    }
}

impl App {
    pub(in crate::app) fn prompt(&mut self, purpose: PromptFor) {
        let prompt = Prompt {
            text: self.suggestion(&purpose),
            purpose,
            is_suggestion: true,
        };
        let label = prompt.label(self.words());
        // With keys, the console shows the line as it is typed.
        if self.mode == Mode::Lines {
            self.announcer.aside(label);
        } else {
            self.announcer.speak(format!("{label} {}", prompt.text));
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
        match key {
            Key::Enter if !prompt.text.trim().is_empty() => return self.submit(prompt, now),
            Key::Enter | Key::Escape => return self.cancel(&prompt),
            Key::Char(c) => {
                prompt.insert(&c.to_string());
                self.announcer.speak(c.to_string());
            }
            Key::Backspace => self.announcer.speak(prompt.erase()),
            Key::ClearLine => prompt.text.clear(),
            _ => self.announcer.speak(prompt.text.clone()),
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    fn cancel(&mut self, prompt: &Prompt) {
        // With no menu behind it, there is nothing to go back to.
        if matches!(prompt.purpose, PromptFor::NickThen(_)) && self.first_menu.is_none() {
            self.quit(Exit::Quietly);
        } else {
            self.announcer.point(say!(self.words(), "cancelled"));
        }
    }
}
