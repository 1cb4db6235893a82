//! What a front end is asked to present or do.

use battleship_protocol::{Request, Shot};

use crate::{Cue, Question, Record, Sound};

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// Show it, say it, and keep it to be recalled.
    Announce(Announcement),
    /// It goes on from the latest announcement, and must not push that out of sight.
    Postscript(String),
    /// Say it and keep it to be recalled. A drawing of the game already shows it.
    Describe(String),
    /// Only say it. A drawing of the game already shows it.
    Aside(String),
    /// The player moved the cursor: show and say what it is on.
    Point(String),
    /// What the cursor is on has changed, and that needs no saying. Empty if it is on nothing new.
    Focus(String),
    /// The announcements on show are about something that is no longer drawn.
    Clear,
    /// Ask, and on a yes come back with [`Intent::Confirm`](crate::Intent::Confirm).
    Ask(Question),
    /// This shot lands now, for a front end that animates it.
    Land(Shot),
    /// Play it, unless the player has muted the sounds.
    Sound(Cue),
    /// Send it to the server. It may be lost: it comes again after a reconnection if it should.
    Send(Box<Request>),
    /// The [`Pending`](crate::Pending) move with this id has happened, or been reported as not made.
    Settled(u64),
    /// This line of chat was not said, and the player has been told why. Give it back to them.
    Unsaid(String),
    /// A game has ended. This comes as soon as the news does, even if its telling is held back.
    Keep(Box<Record>),
}

/// One event or answer, whole: the key fact first, and whose turn it is last.
#[derive(Debug, Clone, PartialEq)]
pub struct Announcement {
    pub text: String,
    pub tone: Tone,
    /// What a listener gets instead of `text`, if that is too slow to hear: the key fact, then
    /// the turn, and last whatever a key may cut short. It is empty if a later announcement
    /// will sum this one up.
    pub heard: Option<String>,
}

impl Announcement {
    /// One that is heard as it is written.
    pub fn new(text: String, tone: Tone) -> Self {
        Self {
            text,
            tone,
            heard: None,
        }
    }
}

/// What kind of news an announcement is to this viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Chat,
}

/// The effects of the input that is being handled, in order.
#[derive(Default)]
pub(crate) struct Effects(Vec<Effect>);

impl Effects {
    pub fn push(&mut self, effect: Effect) {
        // Room for all of a shot's at once.
        if self.0.is_empty() {
            self.0.reserve(8);
        }
        self.0.push(effect);
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.0)
    }

    pub fn announce(&mut self, text: String, tone: Tone) {
        self.push(Effect::Announce(Announcement::new(text, tone)));
    }

    pub fn reply(&mut self, text: String) {
        self.announce(text, Tone::Plain);
    }

    pub fn refuse(&mut self, text: String) {
        self.sound(Sound::Refusal);
        self.announce(text, Tone::Bad);
    }

    pub fn sound(&mut self, cue: impl Into<Cue>) {
        self.push(Effect::Sound(cue.into()));
    }
}
