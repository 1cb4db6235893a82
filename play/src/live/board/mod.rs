//! The player's own side of the grids: where they are looking, and the fleet that they are laying out.

mod cursor;
mod draft;
mod firing;
mod looking;
mod placing;
mod upload;

use std::sync::Arc;

use battleship_protocol::{Action, Attached, Cell, Id, Phase, View};
use battleship_words::say;
use rand::rngs::StdRng;

pub use self::draft::{Draft, FirstLayout, Preview};
use self::{cursor::Cursor, upload::Upload};
use super::{Bookmark, room::Room};
use crate::{Hint, narrate::Article};

pub struct Board {
    cursor: Cursor,
    draft: Draft,
    upload: Upload,
    /// For random fleets.
    rng: StdRng,
}

/// A move that the player has made on the board.
pub enum BoardMove {
    Fire(Cell),
    /// The draft is to be sent as their fleet.
    Ready,
}

impl Board {
    pub fn new(first_layout: FirstLayout, rng: StdRng, room: &Room) -> Self {
        let mut board = Self {
            cursor: Cursor::default(),
            draft: Draft::new(first_layout),
            upload: Upload::default(),
            rng,
        };
        board.restart_draft(room);
        board.face_the_action(room);
        board
    }

    pub fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn begin_game(&mut self, room: &Room) {
        self.restart_draft(room);
        self.cursor.reset();
    }

    fn restart_draft(&mut self, room: &Room) {
        self.draft.restart(room.view(), &mut self.rng);
        self.upload = Upload::of_new(&self.draft, room.view());
    }

    /// Puts the cursor on the grid where the next move is made.
    pub fn face_the_action(&mut self, room: &Room) {
        let near = room.near();
        let stays_home = room.is_placing() || room.view().phase == Phase::Waiting;
        self.cursor
            .face(if stays_home { near } else { near.other() });
    }

    /// The view to draw: while placing, it has the draft in place of any fleet that was sent.
    pub fn shown_view(&self, room: &Room) -> Arc<View> {
        if room.is_placing() {
            Arc::new(self.draft.laid_over(room.view()))
        } else {
            room.shared_view()
        }
    }

    /// The next ship, as it would lie at the cursor.
    pub fn preview(&self, room: &Room) -> Option<Preview> {
        if !room.is_placing() {
            return None;
        }
        self.draft.preview(&room.view().rules, self.cursor.cell())
    }

    pub fn has_ships_to_send(&self, room: &Room) -> bool {
        room.is_placing() && !self.upload.is_fleet(&self.draft, room.view())
    }

    /// What the player should do next, or else whose turn it is.
    pub fn next_step(&self, room: &Room) -> String {
        if let Some(preview) = self.preview(room) {
            let ship = self.next_ships_name(room);
            say!(
                room.voice.words,
                "place-next",
                ship = ship,
                length = preview.length
            )
        } else if self.has_ships_to_send(room) {
            room.voice.hint(Hint::SendFleet)
        } else {
            room.turn_text()
        }
    }

    fn next_ships_name(&self, room: &Room) -> String {
        room.narrator()
            .ship(self.draft.ships().len(), Article::Your)
    }

    /// Whether the server may lack the latest change to the draft.
    pub fn is_unsaved(&self, room: &Room) -> bool {
        room.is_placing() && !self.upload.is_done()
    }

    pub fn is_upload_due(&self, room: &Room) -> bool {
        room.is_placing() && self.upload.is_due()
    }

    /// What saves the draft, in the request with this id.
    pub fn upload(&mut self, id: u64) -> Action {
        self.upload.send(id, &self.draft)
    }

    /// Says whether this answers the latest upload.
    pub fn note_answer(&mut self, id: &Id) -> bool {
        self.upload.note_answer(id)
    }

    /// The server has refused the draft. If it holds a fleet, that one goes back on show.
    pub fn note_refusal(&mut self, room: &Room) {
        if room.has_placed() {
            self.restart_draft(room);
        }
    }

    /// Takes up the server's draft, and says whether it had one that is of use.
    pub fn take_saved_draft(&mut self, attached: &Attached, room: &Room) -> bool {
        self.draft.restore(&room.view().rules, &attached.draft)
    }

    /// Takes up the draft that the player last saw in this game.
    pub fn take_own_draft(&mut self, bookmark: &Bookmark, room: &Room) {
        if self.draft.restore(&room.view().rules, &bookmark.draft) && bookmark.is_unsaved {
            self.upload.note_change();
        }
    }

    /// After a game has gone back: only a whole fleet that the server lacks is worth keeping.
    pub fn rewind(&mut self, room: &Room) {
        if room.is_placing() && (room.has_placed() || !self.draft.is_whole(&room.view().rules)) {
            self.restart_draft(room);
        }
        self.face_the_action(room);
    }

    /// On entering or coming back: notes whether the server lacks the draft as it stands.
    pub fn compare_draft(&mut self, attached: &Attached, room: &Room) {
        if room.is_placing() {
            self.upload
                .compare(&self.draft, room.view(), &attached.draft);
        }
    }

    /// Says so, once, if the battle has begun before the latest change arrived. Else it is empty.
    pub fn lost_change(&mut self, room: &Room) -> String {
        if room.view().phase != Phase::Battle {
            return String::new();
        }
        let was_unsaved = !std::mem::take(&mut self.upload).is_done();
        let is_hidden = room.narrator().is_own_fleet_hidden();
        if was_unsaved && !is_hidden && !self.draft.is_sent(room.view()) {
            return say!(room.voice.words, "place-too-late");
        }
        String::new()
    }
}
