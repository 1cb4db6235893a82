//! The cup that a winner gets.

use battleship_play::Narrator;
use battleship_words::say;
use ratatui::layout::Rect;

use super::{
    canvas::{Canvas, centred, row, rows},
    theme::ink,
};

const CUP: [&str; 5] = [
    r"*   ._______.   *",
    r"  .(|   *   |).  ",
    r" +   \     /   + ",
    r"   *  `-.-'  *   ",
    r"      _|_|_      ",
];

/// The cup, the win, and the shots that it took.
const ROWS: u16 = CUP.len() as u16 + 2;
const COLUMNS: u16 = 36;

/// Draws in the middle of an area.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, narrator: Narrator<'_>) {
    let Narrator { words, view } = narrator;
    let padding = u16::from(area.height >= 2 * ROWS);
    let height = ROWS + 2 * padding;
    let panel = rows(area, area.height.saturating_sub(height).div_ceil(2), height);
    let panel = centred(panel, COLUMNS);
    let gold = canvas.theme.paint(ink::GOLD, ink::BLACK).bold();
    canvas.fill(panel, gold);

    let inside = rows(panel, padding, ROWS);
    for (down, line) in (0..).zip(CUP) {
        canvas.bar(row(inside, down), line, gold);
    }
    let loud = canvas.theme.loud(ink::BLACK, ink::GOLD);
    canvas.bar(row(inside, ROWS - 2), &say!(words, "end-you-win"), loud);
    if let Some(opponent) = view.opponent().filter(|it| it.grid.shots() > 0) {
        let grid = &opponent.grid;
        let shots = say!(
            words,
            "victory-shots",
            hits = grid.hits(),
            shots = grid.shots()
        );
        canvas.bar(row(inside, ROWS - 1), &shots, gold);
    }
}
