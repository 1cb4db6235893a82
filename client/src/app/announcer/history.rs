//! Past announcements: which are on the screen, and stepping back through them.

use std::collections::VecDeque;

use battleship_play::{Announcement, Tone};

const KEPT: usize = 500;

/// Which announcement to hear again.
#[derive(Clone, Copy)]
pub enum Recall {
    Latest,
    /// The one before the last that was recalled.
    Earlier,
    Later,
}

#[derive(Default)]
pub struct History {
    /// Latest first.
    entries: VecDeque<HistoryEntry>,
    /// How many announcements back the player has stepped.
    steps_back: usize,
    /// How many there have been, kept or not.
    count: usize,
}

struct HistoryEntry {
    announcement: Announcement,
    is_on_screen: bool,
    /// It matters only until the player does or hears something else.
    is_refusal: bool,
}

impl History {
    /// The announcements to show, latest first, each with how many have been heard since.
    ///
    /// A player who is stepping back sees all from there on, whatever screen they were made for.
    pub fn on_screen(&self) -> impl Iterator<Item = (usize, &Announcement)> {
        let by_age = self.entries.iter().skip(self.steps_back).enumerate();
        let shown = by_age.filter(|(_, entry)| entry.is_on_screen || self.steps_back > 0);
        shown.map(|(age, entry)| (age, &entry.announcement))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub(super) fn latest(&self) -> Option<&Announcement> {
        Some(&self.entries.front()?.announcement)
    }

    /// A refusal that repeats the last takes its place.
    pub(super) fn add(&mut self, announcement: Announcement, is_refusal: bool) {
        if is_refusal && self.latest() == Some(&announcement) {
            self.entries.pop_front();
        }
        self.hide_refusal();
        self.count += 1;
        self.entries.truncate(KEPT - 1);
        self.entries.push_front(HistoryEntry {
            announcement,
            is_on_screen: true,
            is_refusal,
        });
        self.steps_back = 0;
    }

    pub(super) fn extend_latest(&mut self, text: &str) {
        if let Some(latest) = self.entries.front_mut() {
            latest.announcement.text.push(' ');
            latest.announcement.text.push_str(text);
        }
    }

    pub(super) fn hide_latest(&mut self) {
        if let Some(latest) = self.entries.front_mut() {
            latest.is_on_screen = false;
        }
    }

    pub(super) fn hide_refusal(&mut self) {
        if self.entries.front().is_some_and(|latest| latest.is_refusal) {
            self.hide_latest();
        }
    }

    pub(super) fn hide_all_but_chat(&mut self) {
        for entry in &mut self.entries {
            entry.is_on_screen &= entry.announcement.tone == Tone::Chat;
        }
    }

    pub(super) fn hide_all(&mut self) {
        for entry in &mut self.entries {
            entry.is_on_screen = false;
        }
        self.steps_back = 0;
    }

    /// Steps to an announcement, puts it on the screen and gives its text, if there is one.
    pub(super) fn recall(&mut self, which: Recall) -> Option<String> {
        let steps_back = match which {
            Recall::Latest => 0,
            Recall::Earlier => self.steps_back + 1,
            Recall::Later => self.steps_back.checked_sub(1)?,
        };
        let entry = self.entries.get_mut(steps_back)?;
        entry.is_on_screen = true;
        self.steps_back = steps_back;
        Some(entry.announcement.text.clone())
    }
}
