//! The price of short work, in points. A point is about what one message costs a worker thread.

/// Wording and drawing what a browser's message has changed.
const PAGE: u32 = 2;

/// Finding a room in the store, and telling a newcomer of its game so far.
const LOOKUP: u32 = 8;

/// What a connection has asked for since it last paid.
#[derive(Default)]
pub struct Bill {
    points: u32,
    is_for_progress: bool,
}

impl Bill {
    pub fn add_frame(&mut self, bytes: usize) {
        self.points += 1 + (bytes / 1024) as u32;
    }

    pub fn add_page(&mut self) {
        self.points += PAGE;
    }

    pub fn add_lookup(&mut self) {
        self.points += LOOKUP;
    }

    /// Whoever causes an update pays for each copy of it.
    pub fn add_updates(&mut self, viewers: u32) {
        self.points += viewers;
    }

    /// For a move that has taken a game forward.
    pub fn mark_as_progress(&mut self) {
        self.is_for_progress = true;
    }

    pub(super) fn points(&self) -> u32 {
        self.points
    }

    pub(super) fn is_for_progress(&self) -> bool {
        self.is_for_progress
    }
}
