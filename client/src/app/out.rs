//! How the app reaches the player: announcements, their history, and sounds.

use std::collections::VecDeque;

use battleship_protocol::{Cell, Code};
use battleship_words::{Words, say};
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::{Cue, Effect, Mode, Sound};
use crate::{fault::Fault, settings::Settings};

const HISTORY: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Chat,
}

#[derive(Debug, Clone)]
pub struct Announcement {
    pub text: String,
    pub tone: Tone,
    on_screen: bool,
}

pub struct Out {
    pub words: Words,
    pub settings: Settings,
    pub mode: Mode,
    /// What the cursor is on.
    pub focus: String,
    /// The cursor has moved since the latest announcement.
    pub moved_on: bool,
    pub(super) rng: StdRng,
    pub(super) effects: Vec<Effect>,
    /// The game code, which speech spells out.
    pub(super) code: Option<Code>,
    history: VecDeque<Announcement>,
    /// How many announcements back the player has stepped.
    recalled: usize,
    last_line: Option<String>,
}

impl Out {
    pub fn new(words: Words, settings: Settings, mode: Mode, seed: u64) -> Self {
        Self {
            words,
            settings,
            mode,
            focus: String::new(),
            moved_on: false,
            rng: StdRng::seed_from_u64(seed),
            effects: Vec::new(),
            code: None,
            history: VecDeque::new(),
            recalled: 0,
            last_line: None,
        }
    }

    /// The announcements for the screen, latest first.
    pub fn recent(&self) -> impl Iterator<Item = &Announcement> {
        let shown = self.history.iter().rev().skip(self.recalled);
        shown.take_while(|announcement| announcement.on_screen || self.recalled > 0)
    }

    pub(super) fn clear_screen(&mut self) {
        self.history
            .iter_mut()
            .for_each(|announcement| announcement.on_screen = false);
        self.recalled = 0;
        self.focus.clear();
    }

    pub(super) fn announce(&mut self, text: String, tone: Tone) {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(Announcement {
            text: text.clone(),
            tone,
            on_screen: true,
        });
        (self.recalled, self.moved_on) = (0, false);
        self.aside(text);
    }

    pub(super) fn reply(&mut self, text: String) {
        self.announce(text, Tone::Plain);
    }

    pub(super) fn refuse(&mut self, text: String) {
        self.play(Sound::Refusal);
        self.announce(text, Tone::Bad);
    }

    pub(super) fn report(&mut self, fault: &Fault) {
        self.refuse(fault.words(&self.words));
    }

    pub(super) fn point(&mut self, text: String) {
        self.focus.clone_from(&text);
        self.moved_on = true;
        self.aside(text);
    }

    /// An announcement that the full screen shows in its own way, until it is asked for again.
    pub(super) fn describe(&mut self, text: String) {
        self.reply(text);
        self.clear_screen();
    }

    /// Says what the full screen shows in its own way.
    pub(super) fn aside(&mut self, text: String) {
        self.speak(&text);
        if self.mode != Mode::Screen {
            self.effects.push(Effect::Print(text));
        }
    }

    pub(super) fn speak(&mut self, text: &str) {
        if self.settings.speak {
            self.effects.push(Effect::Speak(self.for_speech(text)));
        }
    }

    pub(super) fn play(&mut self, cue: impl Into<Cue>) {
        if !self.settings.mute {
            self.effects.push(Effect::Play(cue.into()));
        }
    }

    /// Says an announcement again: the latest for 0, else that far from the one last recalled.
    pub(super) fn recall(&mut self, step: isize) {
        let wanted = if step == 0 {
            Some(0)
        } else {
            self.recalled.checked_add_signed(step)
        };
        match wanted.and_then(|back| Some((back, self.history.iter_mut().rev().nth(back)?))) {
            Some((back, announcement)) => {
                announcement.on_screen = true;
                let text = announcement.text.clone();
                (self.recalled, self.moved_on) = (back, false);
                self.aside(text);
            }
            None => {
                self.play(Sound::Edge);
                self.point(say!(
                    self.words,
                    if step < 0 {
                        "history-end"
                    } else {
                        "history-start"
                    }
                ));
            }
        }
    }

    /// One line of a list, never the same twice running.
    pub(super) fn joke(&mut self) -> Option<String> {
        let jokes = self
            .words
            .list("jokes")
            .into_iter()
            .filter(|_| !self.settings.brief);
        self.last_line = jokes
            .filter(|joke| Some(joke) != self.last_line.as_ref())
            .choose(&mut self.rng);
        self.last_line.clone()
    }

    /// A code or a cell in the spelling alphabet.
    pub(super) fn spelled(&self, text: &str) -> String {
        let alphabet = say!(self.words, "alphabet");
        let word = |c: char| {
            c.to_digit(36)?
                .checked_sub(10)
                .and_then(|letter| alphabet.split_whitespace().nth(letter as usize))
        };
        let words: Vec<_> = text
            .chars()
            .map(|c| word(c).map_or_else(|| c.to_string(), str::to_owned))
            .collect();
        words.join(", ")
    }

    fn for_speech(&self, text: &str) -> String {
        let respell = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            let said = match word.parse::<Cell>() {
                _ if self.code.is_some_and(|code| code.as_str() == word) => self.spelled(word),
                Ok(cell) if self.settings.spell_cells => {
                    format!("{} {}", self.spelled(&word[..1]), cell.row() + 1)
                }
                _ => return piece.to_owned(),
            };
            said + &piece[word.len()..]
        };
        text.split_inclusive(|c: char| !c.is_alphanumeric())
            .map(respell)
            .collect()
    }
}

/// Joins the sentences that are not empty.
pub fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
