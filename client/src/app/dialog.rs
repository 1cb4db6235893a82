//! What can stand in front of a screen: a line being typed, a question, or a page to read.

use battleship_protocol::{Level, Rules, is_printable};
use battleship_words::{Words, say};
use unicode_segmentation::UnicodeSegmentation;

use super::{Key, Plan, out::Out};

const LONGEST_LINE: usize = 400;

#[derive(Debug, Clone, PartialEq)]
pub enum Dialog {
    Prompt(Prompt),
    Question(Question),
    Page(Page),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Resign,
    StopHosting,
}

impl Question {
    pub fn text(self, words: &Words) -> String {
        say!(
            words,
            if self == Self::Resign {
                "ask-resign"
            } else {
                "ask-stop-hosting"
            }
        )
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Page {
    pub title: String,
    /// A key or a heading, which may be empty, and its text.
    pub rows: Vec<(String, String)>,
    pub scrolled: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Purpose {
    Command,
    Chat,
    /// With the game that is waiting for it.
    Nick(Option<Plan>),
    Join,
    Watch,
    Server(Rules, Option<Level>),
    Fleet,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Prompt {
    pub purpose: Purpose,
    pub text: String,
    /// The text is only a suggestion, which the first typed character replaces.
    pub suggested: bool,
}

impl Prompt {
    pub fn label(&self, words: &Words) -> String {
        let key = match self.purpose {
            Purpose::Command => "prompt-command",
            Purpose::Chat => "prompt-chat",
            Purpose::Nick(_) => "prompt-nick",
            Purpose::Join | Purpose::Watch => "prompt-invitation",
            Purpose::Server(..) => "prompt-server",
            Purpose::Fleet => "prompt-fleet",
        };
        say!(words, key)
    }

    pub(super) fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.suggested) {
            self.text.clear();
        }
        let room = LONGEST_LINE.saturating_sub(self.text.chars().count());
        let flat = text
            .chars()
            .map(|c| if c.is_whitespace() { ' ' } else { c });
        self.text
            .extend(flat.filter(|&c| is_printable(c)).take(room));
    }

    pub(super) fn edit(&mut self, key: Key, out: &mut Out) {
        match key {
            Key::Char(c) => {
                self.insert(&c.to_string());
                out.speak(&c.to_string());
            }
            Key::Backspace => {
                let start = self
                    .text
                    .grapheme_indices(true)
                    .next_back()
                    .map_or(0, |(start, _)| start);
                out.speak(&self.text.split_off(start));
                self.suggested = false;
            }
            Key::ClearLine => self.text.clear(),
            _ => out.speak(&self.text),
        }
    }
}
