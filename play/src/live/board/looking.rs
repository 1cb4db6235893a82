//! Moving the cursor, and reading what is on the grids.

use battleship_protocol::{Cell, Seat};
use battleship_words::say;

use super::Board;
use crate::{Cue, Effect, Heading, Line, Narrator, Sound, effect::Effects, live::room::Room};

impl Board {
    pub fn step(&mut self, heading: Heading, room: &Room, effects: &mut Effects) {
        let (right, down) = heading.offset();
        let here = self.cursor.cell();
        if let Some(next) = here.step(right, down, room.size()) {
            return self.aim(self.cursor.owner(), next, room, effects);
        }
        effects.sound(Cue::at(Sound::Edge, here, room.size()));
        let edge = say!(room.voice.words, "edge", cell = self.under_cursor(room));
        effects.push(Effect::Point(edge));
    }

    pub fn aim(&mut self, owner: Seat, cell: Cell, room: &Room, effects: &mut Effects) {
        let is_open = owner == room.near() || !room.is_placing();
        if is_open && cell.is_on(room.size()) {
            self.cursor.face(owner);
            self.cursor.move_to(cell);
            self.cursor.mark_used();
            effects.push(Effect::Point(self.under_cursor(room)));
        }
    }

    pub fn switch_grid(&mut self, room: &Room, effects: &mut Effects) {
        let owner = self.cursor.owner().other();
        self.cursor.face(owner);
        let title = room.narrator().grid_title(owner);
        effects.push(Effect::Point(format!(
            "{title}. {}",
            self.under_cursor(room)
        )));
    }

    /// Follows a change to what the cursor is on.
    pub fn refocus(&self, room: &Room, effects: &mut Effects) {
        if room.voice.shows_focus {
            effects.push(Effect::Focus(self.under_cursor(room)));
        }
    }

    /// What the cursor is on: while placing, the next ship as it would lie there.
    pub fn under_cursor(&self, room: &Room) -> String {
        match self.preview(room) {
            Some(preview) => preview.text(room.narrator()),
            None => self.word(room, |narrator| {
                narrator.cell(self.cursor.owner(), self.cursor.cell())
            }),
        }
    }

    pub fn read_line(&self, line: Line, room: &Room) -> String {
        self.word(room, |narrator| narrator.line(self.cursor.owner(), line))
    }

    pub fn own_fleet(&self, room: &Room) -> String {
        self.word(room, |narrator| narrator.fleet(room.near()))
    }

    /// Words something about the view as it is drawn, draft included.
    fn word(&self, room: &Room, word: impl FnOnce(Narrator<'_>) -> String) -> String {
        word(Narrator {
            words: room.voice.words,
            view: &self.shown_view(room),
        })
    }
}
