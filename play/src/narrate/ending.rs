//! A finished game in figures, and as a small picture to pass on.

use battleship_protocol::{Cell, Mark, Seat};
use battleship_words::say;

use super::{Narrator, percent, sentences};

#[derive(Clone, Copy)]
pub struct Ending<'a>(pub Narrator<'a>);

impl Ending<'_> {
    /// A row for the shots and one for the accuracy: its heading, the viewer's figure and the other's.
    pub fn figures(self) -> [[String; 3]; 2] {
        let Self(narrator) = self;
        let [ours, theirs] =
            [narrator.near(), narrator.near().other()].map(|seat| self.shooting(seat));
        let share = |(hits, shots)| say!(narrator.words, "percent", value = percent(hits, shots));
        [
            [
                say!(narrator.words, "table-shots"),
                ours.1.to_string(),
                theirs.1.to_string(),
            ],
            [
                say!(narrator.words, "table-accuracy"),
                share(ours),
                share(theirs),
            ],
        ]
    }

    /// Who won, and the viewer's shots as a grid of emoji. Its reader may be anyone, so nobody is "you".
    pub fn in_emoji(self) -> String {
        let Self(narrator) = self;
        let Narrator { words, view } = narrator;
        let (Some(winner), Some(target)) = (view.winner, view.player(narrator.near().other()))
        else {
            return String::new();
        };
        let (hits, shots) = self.shooting(narrator.near());
        let mut text = sentences([
            say!(
                words,
                "emoji-title",
                nick = narrator.name(winner),
                other = narrator.name(winner.other())
            ),
            say!(
                words,
                "emoji-shots",
                nick = narrator.name(narrator.near()),
                hits = hits,
                shots = shots
            ),
        ]);
        for cell in Cell::all(view.rules.size()) {
            if cell.col() == 0 {
                text.push('\n');
            }
            text.push(match target.grid.mark(cell) {
                Mark::Untried => '🟦',
                Mark::Miss => '⬜',
                Mark::Hit => '🟧',
                Mark::Sunk => '🟥',
            });
        }
        text
    }

    /// A player's hits and shots.
    fn shooting(self, shooter: Seat) -> (u32, u32) {
        let target = self.0.view.player(shooter.other());
        target.map_or((0, 0), |target| (target.grid.hits(), target.grid.shots()))
    }
}
