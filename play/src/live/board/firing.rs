//! Firing. The checks here only spare a round trip and word the reason well: the server decides.

use battleship_protocol::Cell;
use battleship_words::say;

use super::{Board, BoardMove};
use crate::{Hint, Sight, effect::Effects, live::room::Room, narrate::sentences};

impl Board {
    pub fn fire_at(&mut self, cell: Cell, room: &Room, effects: &mut Effects) -> Option<BoardMove> {
        self.cursor.face(room.target());
        self.cursor.move_to(cell);
        self.refocus(room, effects);
        self.fire_at_cursor(room, effects)
    }

    pub fn fire_at_cursor(&mut self, room: &Room, effects: &mut Effects) -> Option<BoardMove> {
        let at = self.cursor.cell();
        if let Some(objection) = self.objection(at, room) {
            effects.refuse(objection);
            return None;
        }
        Some(BoardMove::Fire(at))
    }

    /// Why a shot at the cursor should not go.
    fn objection(&mut self, at: Cell, room: &Room) -> Option<String> {
        let voice = room.voice;
        let words = voice.words;
        let target = self.cursor.owner();
        if target != room.target() {
            return Some(sentences([
                say!(words, "aimed-at-self"),
                voice.hint(Hint::SwitchGrid),
            ]));
        }
        if !room.may_fire() {
            return Some(sentences([say!(words, "refused-turn"), room.turn_text()]));
        }
        match Sight::of(room.view(), target, at) {
            Sight::Miss | Sight::Hit(_) | Sight::Sunk(_) => {
                let repeated = say!(words, "already-fired", cell = at.to_string());
                Some(sentences([repeated, room.turn_text()]))
            }
            Sight::RuledOut if voice.preferences.careful => {
                let insists = self.cursor.warn_off();
                let warning = say!(words, "wasted-shot", cell = at.to_string());
                (!insists).then(|| sentences([warning, voice.hint(Hint::FireAnyway)]))
            }
            Sight::RuledOut | Sight::Untried | Sight::Ship(_) => None,
        }
    }
}
