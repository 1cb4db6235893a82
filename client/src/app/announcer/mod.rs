//! What the player is told, whichever way it reaches them.

mod history;

use std::mem;

use battleship_play::{Announcement, Cue, Sound, Tone};
use battleship_words::{Words, say};

pub use self::history::{History, Recall};

/// Something that waits to be told.
pub enum Telling {
    /// To print, outside the full screen, and to speak.
    Text(String),
    /// The eye has it already, as with a typed letter.
    SpeechOnly(String),
    Sound(Cue),
}

/// What the cursor is on, in words.
#[derive(Default)]
pub struct Focus {
    pub text: String,
    /// The cursor has moved since the latest announcement.
    pub has_moved: bool,
}

#[derive(Default)]
pub struct Announcer {
    history: History,
    focus: Focus,
    tellings: Vec<Telling>,
}

impl Announcer {
    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn focus(&self) -> &Focus {
        &self.focus
    }

    /// What has been told since the last call, in order.
    pub(super) fn take_tellings(&mut self) -> Vec<Telling> {
        mem::take(&mut self.tellings)
    }

    /// Shows it, says it, and keeps it to be recalled.
    pub(super) fn announce(&mut self, text: String, tone: Tone) {
        self.aside(text.clone());
        self.history.add(Announcement { text, tone });
        self.focus.has_moved = false;
    }

    pub(super) fn reply(&mut self, text: String) {
        self.announce(text, Tone::Plain);
    }

    pub(super) fn refuse(&mut self, text: String) {
        self.sound(Sound::Refusal);
        self.announce(text, Tone::Bad);
    }

    /// An announcement that the full screen shows in its own way, until it is asked for again.
    pub(super) fn describe(&mut self, text: String) {
        self.reply(text);
        self.history.hide_latest();
        // The player is looking at the grid, so nothing older may cover it.
        self.focus.has_moved = true;
    }

    /// Says what the full screen shows in its own way, and does not keep it.
    pub(super) fn aside(&mut self, text: String) {
        self.tellings.push(Telling::Text(text));
    }

    /// Shows and says what the cursor has moved to.
    pub(super) fn point(&mut self, text: String) {
        self.aside(text.clone());
        self.focus = Focus {
            text,
            has_moved: true,
        };
    }

    /// Shows what the cursor is on, without saying it.
    pub(super) fn set_focus(&mut self, text: String) {
        self.focus.text = text;
    }

    pub(super) fn speak(&mut self, text: String) {
        self.tellings.push(Telling::SpeechOnly(text));
    }

    pub(super) fn sound(&mut self, cue: impl Into<Cue>) {
        self.tellings.push(Telling::Sound(cue.into()));
    }

    /// For a new screen. The announcements can still be recalled.
    pub(super) fn clear_screen(&mut self) {
        self.history.hide_all();
        self.focus.text.clear();
    }

    /// Says an announcement again, or else that there is none.
    pub(super) fn recall(&mut self, which: Recall, words: &Words) {
        if let Some(text) = self.history.recall(which) {
            self.focus.has_moved = false;
            return self.aside(text);
        }
        self.sound(Sound::Edge);
        self.point(match which {
            Recall::Later => say!(words, "history-end"),
            Recall::Latest | Recall::Earlier => say!(words, "history-start"),
        });
    }
}
