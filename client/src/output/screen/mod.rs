//! The full screen. It draws the app as it is, and changes nothing.

mod bars;
mod board;
mod canvas;
mod few_colours;
mod fleet;
mod footer;
mod game;
mod half;
mod hall;
mod hulls;
mod key_bar;
mod layout;
mod legend;
mod menu;
mod page;
mod qr;
mod review;
mod table;
#[cfg(test)]
pub mod tests;
mod theme;
mod victory;

use std::time::Instant;

use battleship_protocol::Phase;
use battleship_words::{Words, say};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
};

pub use self::theme::Theme;
use self::{
    board::Board,
    canvas::{Canvas, rows},
    layout::GameLayout,
};
use crate::app::{App, Dialog, Screen, Target};

/// What the console needs to know of a drawing.
#[derive(Default)]
pub struct Drawn {
    pub cursor: Option<Position>,
    /// While the mouse is ours, no text can be selected, so no invitation can be copied.
    pub wants_mouse: bool,
    /// The grids that can be clicked.
    boards: Vec<Board>,
    targets: Vec<(Rect, Target)>,
}

impl Drawn {
    pub fn target_at(&self, at: Position) -> Option<Target> {
        if let Some((_, target)) = self.targets.iter().rfind(|(area, _)| area.contains(at)) {
            return Some(*target);
        }
        let mut boards = self.boards.iter();
        boards.find_map(|board| Some(Target::Cell(board.owner, board.cell_at(at)?)))
    }
}

pub fn draw(buffer: &mut Buffer, app: &App, theme: Theme, now: Instant) -> Drawn {
    let theme = Theme {
        unicode: theme.unicode && !app.settings().ascii,
        ..theme
    };
    let mut canvas = Canvas {
        buffer,
        theme,
        cursor: None,
        targets: Vec::new(),
    };
    let mut drawn = Drawn::default();
    if let Some(Dialog::Page(page)) = app.dialog() {
        page::draw(&mut canvas, page, app.words());
    } else {
        let footer = draw_screen(&mut canvas, &mut drawn, app, now);
        footer::draw(&mut canvas, footer, app);
    }
    drawn.cursor = canvas.cursor.filter(|&at| canvas.buffer.area.contains(at));
    if theme.few_colours {
        few_colours::repaint(canvas.buffer);
    }
    drawn.targets = canvas.targets;
    drawn.wants_mouse = !has_text_to_copy_or_paste(app);
    drawn
}

fn has_text_to_copy_or_paste(app: &App) -> bool {
    match (app.dialog(), app.screen()) {
        (Some(Dialog::Prompt(_)), _) => true,
        (Some(Dialog::Page(page)), _) => page.invite.is_some(),
        (None, Screen::Game(game)) => {
            let play = game.play();
            play.view().phase == Phase::Waiting && !play.has_used_the_grid()
        }
        _ => false,
    }
}

/// Gives the area left for the footer.
fn draw_screen(canvas: &mut Canvas<'_>, drawn: &mut Drawn, app: &App, now: Instant) -> Rect {
    let words = app.words();
    match app.screen() {
        Screen::Menu => {
            let footer = menu::draw(canvas, app.menu(), app.settings());
            if app.is_on_main_menu() {
                menu::offer_plain_mode(canvas, words);
            }
            footer
        }
        Screen::Connecting(_) => menu::connecting(canvas, words),
        Screen::Hall => match app.hall() {
            Some(hall) => hall::draw(canvas, hall, now),
            None => menu::connecting(canvas, words),
        },
        Screen::Game(screen) => {
            let play = screen.play();
            let Some(layout) = GameLayout::new(canvas, words, play.view()) else {
                return too_small(canvas, words);
            };
            drawn.boards = game::draw(canvas, &layout, play, app.settings(), now);
            layout.footer
        }
        Screen::Review(screen) => {
            let review = screen.review();
            let Some(layout) = GameLayout::new(canvas, words, review.view()) else {
                return too_small(canvas, words);
            };
            let offer = app.play().map(|play| play.narrator().rematch_offer());
            review::draw(canvas, &layout, review, offer.unwrap_or_default(), words);
            layout.footer
        }
    }
}

/// The game can still be played, by its announcements. Gives the area left for them.
fn too_small(canvas: &mut Canvas<'_>, words: &Words) -> Rect {
    let area = canvas.buffer.area;
    let lines = canvas.wrap(&say!(words, "too-small"), area.width, Style::new());
    let below = rows(area, lines.len() as u16, area.height);
    canvas.lines(area, lines);
    below
}
