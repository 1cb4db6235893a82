//! The full screen. It draws the app as it is, and changes nothing.

mod board;
mod canvas;
mod footer;
mod game;
mod menu;
mod replay;
mod table;
#[cfg(test)]
pub mod tests;
mod theme;

use std::time::Instant;

use battleship_protocol::{Cell, Phase, Seat};
use battleship_words::say;
use ratatui::{buffer::Buffer, layout::Position, style::Style};

pub use self::theme::Theme;
use self::{
    board::Board,
    canvas::{Canvas, rows},
    table::Table,
};
use crate::app::{App, Dialog, Screen};

/// What the terminal needs to know of a drawing.
#[derive(Default)]
pub struct Drawn {
    pub cursor: Option<Position>,
    /// While the mouse is ours, text cannot be selected. So it is left alone where an invitation is copied.
    pub wants_mouse: bool,
    boards: Vec<Board>,
}

impl Drawn {
    pub fn cell_at(&self, at: Position) -> Option<(Seat, Cell)> {
        self.boards
            .iter()
            .find_map(|board| Some((board.owner, board.cell_at(at)?)))
    }
}

pub fn draw(buffer: &mut Buffer, app: &App, theme: Theme, now: Instant) -> Drawn {
    let (area, out) = (buffer.area, &app.out);
    let (canvas, mut drawn) = (
        &mut Canvas {
            buffer,
            theme,
            cursor: None,
        },
        Drawn::default(),
    );
    let footer = match (&app.dialog, app.screen()) {
        (Some(Dialog::Page(page)), _) => {
            menu::page(canvas, page, out);
            None
        }
        (_, Screen::Menu(menu)) => Some(menu::draw(canvas, Some(menu), out)),
        (_, Screen::Connecting) => Some(menu::draw(canvas, None, out)),
        (_, Screen::Game(game)) => Some(match Table::new(canvas, &out.words, &game.view) {
            Some(table) => {
                drawn.boards = game::draw(canvas, &table, game, out, now);
                drawn.wants_mouse = game.touched || game.view.phase != Phase::Waiting;
                table.footer
            }
            None => too_small(canvas, app),
        }),
        (_, Screen::Replay(replay)) => Some(match Table::new(canvas, &out.words, replay.view()) {
            Some(table) => {
                replay::draw(canvas, &table, replay, &out.words);
                table.footer
            }
            None => too_small(canvas, app),
        }),
    };
    footer
        .into_iter()
        .for_each(|footer| footer::draw(canvas, footer, app));
    Drawn {
        cursor: canvas.cursor.filter(|&at| area.contains(at)),
        ..drawn
    }
}

/// The game can still be played, by its announcements. Gives the area left for them.
fn too_small(canvas: &mut Canvas<'_>, app: &App) -> ratatui::layout::Rect {
    let area = canvas.buffer.area;
    let lines = canvas.wrap(&say!(app.out.words, "too-small"), area.width, Style::new());
    let below = rows(area, lines.len() as u16, area.height);
    canvas.lines(area, lines);
    below
}
