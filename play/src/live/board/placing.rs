//! What the intents that lay a fleet out do, and how each is told.

use battleship_protocol::{Cell, Direction, RulesError, Ship};
use battleship_words::say;

use super::{Board, BoardMove, Preview};
use crate::{
    Announcement, Effect, Tone,
    effect::Effects,
    live::room::Room,
    narrate::{Article, bad_rules, sentences, span},
};

impl Board {
    pub fn turn_ship(&mut self, direction: Direction, room: &Room, effects: &mut Effects) {
        self.draft.direction = direction;
        self.cursor.mark_used();
        let turned = match direction {
            Direction::Horizontal => say!(room.voice.words, "horizontal"),
            Direction::Vertical => say!(room.voice.words, "vertical"),
        };
        effects.push(Effect::Point(sentences([turned, self.under_cursor(room)])));
    }

    pub fn place_at(
        &mut self,
        cell: Cell,
        direction: Option<Direction>,
        room: &Room,
        effects: &mut Effects,
    ) -> Option<BoardMove> {
        if self.preview(room).is_none() {
            let all_done = say!(room.voice.words, "place-all-done");
            effects.refuse(sentences([all_done, self.next_step(room)]));
            return None;
        }
        self.cursor.move_to(cell);
        self.draft.direction = direction.unwrap_or(self.draft.direction);
        self.place_at_cursor(room, effects)
    }

    /// Places the next ship. The fleet goes with its last ship, or now if it was already whole.
    pub fn place_at_cursor(&mut self, room: &Room, effects: &mut Effects) -> Option<BoardMove> {
        self.cursor.mark_used();
        let Some(preview) = self.preview(room) else {
            return self.send_fleet(room, effects);
        };
        if preview.fits.is_err() {
            refuse(preview, room, effects);
            return None;
        }
        let placed = placed_text(self.draft.ships().len(), preview, room);
        self.draft.push(preview.ship);
        if self.preview(room).is_none() {
            effects.reply(placed);
            effects.push(Effect::Focus(String::new()));
            return Some(self.ready());
        }
        self.upload.note_change();
        effects.reply(sentences([placed, self.next_step(room)]));
        self.move_to_open_water(room, effects);
        None
    }

    /// So that the next ship does not start on the last. A script counts on a cursor that stays.
    fn move_to_open_water(&mut self, room: &Room, effects: &mut Effects) {
        let free = self
            .draft
            .next_free_cell(&room.view().rules, self.cursor.cell());
        match free.filter(|_| room.voice.preferences.careful) {
            Some(cell) => {
                self.cursor.move_to(cell);
                effects.push(Effect::Point(self.under_cursor(room)));
            }
            None => self.refocus(room, effects),
        }
    }

    pub fn move_ship(&mut self, ship: usize, to: Ship, room: &Room, effects: &mut Effects) {
        let Some(lifted) = self.draft.lift(&room.view().rules, ship) else {
            return effects.refuse(self.next_step(room));
        };
        let preview = lifted.preview(to);
        if preview.fits.is_err() {
            return refuse(preview, room, effects);
        }
        self.draft.put_down(&lifted, to);
        self.upload.note_change();
        effects.reply(placed_text(ship, preview, room));
    }

    pub fn take_back(&mut self, room: &Room, effects: &mut Effects) {
        let words = room.voice.words;
        let Some(ship) = self.draft.pop() else {
            return effects.refuse(say!(words, "place-none-yet"));
        };
        self.upload.withdraw();
        self.cursor.move_to(ship.at);
        self.draft.direction = ship.dir;
        let taken = say!(words, "place-taken-back", ship = self.next_ships_name(room));
        effects.reply(sentences([taken, self.next_step(room)]));
        self.refocus(room, effects);
    }

    pub fn propose_random_fleet(&mut self, room: &Room, effects: &mut Effects) {
        let step_before = self.next_step(room);
        let Some(layout) = self.draw_fleet(room, effects) else {
            return;
        };
        self.upload.note_change();
        let step = self.next_step(room);
        // The announcement on show ends with the step before. A listener gets this with the layout.
        if step != step_before {
            effects.push(Effect::Announce(Announcement {
                text: step.clone(),
                tone: Tone::Plain,
                heard: Some(String::new()),
            }));
        }
        effects.push(Effect::Describe(sentences([layout, step])));
    }

    pub fn send_random_fleet(&mut self, room: &Room, effects: &mut Effects) -> Option<BoardMove> {
        let layout = self.draw_fleet(room, effects)?;
        effects.push(Effect::Describe(layout));
        Some(self.ready())
    }

    /// Makes the draft a random fleet, and gives its layout in words.
    fn draw_fleet(&mut self, room: &Room, effects: &mut Effects) -> Option<String> {
        if !self.draft.draw(&room.view().rules, &mut self.rng) {
            effects.refuse(bad_rules(room.voice.words, RulesError::TooCrowded));
            return None;
        }
        self.cursor.mark_used();
        effects.push(Effect::Focus(String::new()));
        Some(self.own_fleet(room))
    }

    pub fn send_fleet(&mut self, room: &Room, effects: &mut Effects) -> Option<BoardMove> {
        if self.draft.is_whole(&room.view().rules) && self.has_ships_to_send(room) {
            return Some(self.ready());
        }
        effects.reply(self.next_step(room));
        None
    }

    fn ready(&mut self) -> BoardMove {
        self.upload.note_ready();
        BoardMove::Ready
    }
}

fn refuse(preview: Preview, room: &Room, effects: &mut Effects) {
    effects.refuse(preview.text(room.narrator()) + ".");
}

fn placed_text(ship: usize, preview: Preview, room: &Room) -> String {
    let words = room.voice.words;
    let name = room.narrator().ship(ship, Article::Your);
    let cells = span(words, preview.ship, preview.length);
    say!(words, "place-done", ship = name, span = cells)
}
