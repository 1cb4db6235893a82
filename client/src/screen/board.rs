//! One grid, with its labels.

use battleship_protocol::{Cell, Seat, View};
use ratatui::{
    layout::{Position, Rect, Size},
    style::{Modifier, Style},
};

use super::{
    canvas::Canvas,
    theme::{Look, ink},
};
use crate::app::Sight;

/// The columns left of the grid, for the row numbers.
pub const MARGIN: u16 = 3;

/// Where a grid is on the screen.
#[derive(Debug, Clone, Copy)]
pub struct Board {
    pub owner: Seat,
    pub size: u8,
    /// The top left of A1.
    pub origin: Position,
    pub cell: Size,
}

/// Brackets around a cell's symbol.
#[derive(Clone, Copy)]
pub enum Marker {
    Cursor,
    Shot,
    CursorOnShot,
    Best,
}

impl Board {
    pub fn cell_at(self, at: Position) -> Option<Cell> {
        let (col, row) = (
            at.x.checked_sub(self.origin.x)? / self.cell.width,
            at.y.checked_sub(self.origin.y)? / self.cell.height,
        );
        Cell::new(col.try_into().ok()?, row.try_into().ok()?).filter(|cell| cell.is_on(self.size))
    }

    fn area(self, cell: Cell) -> Rect {
        let Size { width, height } = self.cell;
        Rect::new(
            self.origin.x + u16::from(cell.col()) * width,
            self.origin.y + u16::from(cell.row()) * height,
            width,
            height,
        )
    }

    fn middle(self, cell: Cell) -> Position {
        let area = self.area(cell);
        Position::new(area.x + (area.width - 1) / 2, area.y + area.height / 2)
    }

    pub fn labels(self, canvas: &mut Canvas<'_>, cursor: Option<Cell>) {
        let style = |lit| {
            if lit {
                canvas.theme.loud(ink::BLACK, ink::GOLD)
            } else {
                Style::new()
            }
        };
        let mut labels = Vec::new();
        for cell in (0..self.size).filter_map(|index| Cell::new(index, index)) {
            let at = self.middle(cell);
            let (on_column, on_row) = (
                cursor.is_some_and(|c| c.col() == cell.col()),
                cursor.is_some_and(|c| c.row() == cell.row()),
            );
            labels.push((
                Rect::new(at.x, self.origin.y - 1, 1, 1),
                cell.letter().to_string(),
                style(on_column),
            ));
            labels.push((
                Rect::new(self.origin.x - MARGIN, at.y, 2, 1),
                format!("{:>2}", cell.row() + 1),
                style(on_row),
            ));
        }
        labels
            .into_iter()
            .for_each(|(area, text, style)| canvas.left(area, canvas.span(text, style)));
    }

    pub fn draw(self, canvas: &mut Canvas<'_>, view: &View) {
        let ship = |cell| match Sight::of(view, self.owner, cell) {
            Sight::Ship(ship) | Sight::Hit(Some(ship)) | Sight::Sunk(Some(ship)) => Some(ship),
            _ => None,
        };
        for cell in Cell::all(self.size) {
            let (sight, this) = (Sight::of(view, self.owner, cell), ship(cell));
            let look = canvas.theme.look(sight);
            match sight {
                Sight::Untried | Sight::RuledOut | Sight::Miss => self.block(canvas, cell, look),
                _ => self.hull(canvas, cell, look, |other| {
                    this.is_some() && ship(other) == this
                }),
            }
        }
    }

    fn sea(cell: Cell) -> ratatui::style::Color {
        ink::SEA[usize::from((cell.col() + cell.row()) % 2)]
    }

    pub fn block(self, canvas: &mut Canvas<'_>, cell: Cell, look: Look) {
        let style = canvas
            .theme
            .paint(look.ink, look.fill.unwrap_or(Self::sea(cell)));
        let Position { x, y } = self.middle(cell);
        canvas.fill(self.area(cell), style);
        let is_faint = look.ink == ink::FOAM || look.fill == Some(ink::SHADE);
        canvas.put(
            x,
            y,
            look.symbol,
            if is_faint {
                style
            } else {
                style.add_modifier(Modifier::BOLD)
            },
        );
    }

    /// A block with water around it, except towards the cells that it `joins`.
    pub fn hull(
        self,
        canvas: &mut Canvas<'_>,
        cell: Cell,
        look: Look,
        joins: impl Fn(Cell) -> bool,
    ) {
        self.block(canvas, cell, look);
        let (area, theme) = (self.area(cell), canvas.theme);
        let Some(fill) = look
            .fill
            .filter(|_| theme.colour && theme.unicode && area.width > 2)
        else {
            return;
        };
        let ends = |right, down| !cell.step(right, down, self.size).is_some_and(&joins);
        for Position { x, y } in area.positions() {
            let (left, right) = (
                x == area.x && ends(-1, 0),
                x + 1 == area.right() && ends(1, 0),
            );
            let top = area.height > 1 && y == area.y && ends(0, -1);
            let bottom = area.height > 2 && y + 1 == area.bottom() && ends(0, 1);
            let edge = match (left, right, top, bottom) {
                (true, _, true, _) => '▗',
                (true, _, _, true) => '▝',
                (_, true, true, _) => '▖',
                (_, true, _, true) => '▘',
                (true, ..) => '▐',
                (_, true, ..) => '▌',
                (_, _, true, _) => '▄',
                (.., true) => '▀',
                _ => continue,
            };
            canvas.put(x, y, edge, theme.paint(fill, Self::sea(cell)));
        }
    }

    pub fn mark(self, canvas: &mut Canvas<'_>, cell: Cell, marker: Marker) {
        let (Position { x, y }, theme) = (self.middle(cell), canvas.theme);
        let (open, close, style) = match marker {
            Marker::Cursor => ('[', ']', theme.loud(ink::BLACK, ink::GOLD)),
            Marker::Shot => ('(', ')', theme.shot_marker()),
            Marker::CursorOnShot => ('(', ')', theme.loud(ink::BLACK, ink::GOLD)),
            Marker::Best => (
                '<',
                '>',
                theme
                    .paint(ink::WHITE, ink::GREEN)
                    .add_modifier(Modifier::BOLD),
            ),
        };
        if matches!(marker, Marker::Cursor | Marker::CursorOnShot)
            && theme.colour
            && self.cell.height > 1
        {
            let around = self
                .area(cell)
                .positions()
                .filter(|&at| at != Position { x, y });
            around.for_each(|at| canvas.put(at.x, at.y, ' ', style));
        }
        if self.cell.width > 2 {
            canvas.put(x - 1, y, open, style);
        }
        canvas.put(x + 1, y, close, style);
    }

    pub fn select(self, canvas: &mut Canvas<'_>, cell: Cell) {
        canvas.cursor = Some(self.middle(cell));
    }
}
