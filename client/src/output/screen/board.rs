//! One grid, with its labels.

use battleship_play::Sight;
use battleship_protocol::{Cell, Seat, View};
use ratatui::{
    layout::{Position, Rect, Size},
    style::{Color, Style},
};

use super::{
    canvas::Canvas,
    hulls::Hulls,
    theme::{Look, ink},
};

/// The columns left of the grid, for the row numbers.
pub const MARGIN: u16 = 3;

/// Where a grid is on the screen.
#[derive(Debug, Clone, Copy)]
pub struct Board {
    pub owner: Seat,
    /// The cells along one side.
    pub size: u8,
    /// The top left of A1.
    pub origin: Position,
    /// The characters that one cell takes.
    pub cell: Size,
}

/// Brackets around a cell's symbol.
#[derive(Clone, Copy)]
pub enum Marker {
    Cursor,
    Shot,
    Best,
}

impl Board {
    pub fn cell_at(self, at: Position) -> Option<Cell> {
        let col = at.x.checked_sub(self.origin.x)? / self.cell.width;
        let row = at.y.checked_sub(self.origin.y)? / self.cell.height;
        let cell = Cell::new(col.try_into().ok()?, row.try_into().ok()?)?;
        cell.is_on(self.size).then_some(cell)
    }

    /// All of its cells.
    pub fn whole(self) -> Rect {
        let size = u16::from(self.size);
        Rect::new(
            self.origin.x,
            self.origin.y,
            size * self.cell.width,
            size * self.cell.height,
        )
    }

    fn area(self, cell: Cell) -> Rect {
        let Size { width, height } = self.cell;
        let x = self.origin.x + u16::from(cell.col()) * width;
        let y = self.origin.y + u16::from(cell.row()) * height;
        Rect::new(x, y, width, height)
    }

    /// Where a cell's symbol goes.
    fn middle(self, cell: Cell) -> Position {
        let area = self.area(cell);
        Position::new(area.x + (area.width - 1) / 2, area.y + area.height / 2)
    }

    /// Draws the letters and numbers, with those of the `lit` cell standing out.
    pub fn labels(self, canvas: &mut Canvas<'_>, lit: Option<Cell>) {
        let loud = canvas.theme.loud(ink::BLACK, ink::GOLD);
        let style = |is_lit| if is_lit { loud } else { Style::new() };
        let diagonal = (0..self.size).filter_map(|index| Cell::new(index, index));
        for cell in diagonal {
            let Position { x, y } = self.middle(cell);

            let column_is_lit = lit.is_some_and(|lit| lit.col() == cell.col());
            let letter = canvas.span(cell.letter().to_string(), style(column_is_lit));
            canvas.left(Rect::new(x, self.origin.y - 1, 1, 1), letter);

            let row_is_lit = lit.is_some_and(|lit| lit.row() == cell.row());
            let number = canvas.span(format!("{:>2}", cell.row() + 1), style(row_is_lit));
            canvas.left(Rect::new(self.origin.x - MARGIN, y, 2, 1), number);
        }
    }

    /// Draws every cell, as the viewer knows it.
    pub fn draw(self, canvas: &mut Canvas<'_>, view: &View) {
        let ship_at = |cell| match Sight::of(view, self.owner, cell) {
            Sight::Ship(ship) | Sight::Hit(Some(ship)) | Sight::Sunk(Some(ship)) => Some(ship),
            _ => None,
        };
        let hulls = Hulls::of(view, self.owner);
        for cell in Cell::all(self.size) {
            let sight = Sight::of(view, self.owner, cell);
            let look = hulls.look(cell, sight, canvas.theme);
            if matches!(sight, Sight::Untried | Sight::RuledOut | Sight::Miss) {
                self.block(canvas, cell, look);
            } else {
                let ship = ship_at(cell);
                let is_same_ship = |other| ship.is_some() && ship_at(other) == ship;
                self.hull(canvas, cell, look, is_same_ship);
            }
        }
    }

    /// Fills a whole cell.
    pub fn block(self, canvas: &mut Canvas<'_>, cell: Cell, look: Look) {
        let fill = look.fill.unwrap_or(sea(cell));
        let style = canvas.theme.paint(look.ink, fill);
        canvas.fill(self.area(cell), style);

        let is_faint = look.ink == ink::FOAM || fill == ink::SHADOW;
        let symbol_style = if is_faint { style } else { style.bold() };
        let Position { x, y } = self.middle(cell);
        canvas.put(x, y, look.symbol, symbol_style);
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
        let area = self.area(cell);
        let theme = canvas.theme;
        let Some(fill) = look.fill else {
            return;
        };
        if !theme.colour || !theme.unicode || area.width <= 2 {
            return;
        }
        let ends_towards = |right, down| !cell.step(right, down, self.size).is_some_and(&joins);
        for Position { x, y } in area.positions() {
            let left = x == area.x && ends_towards(-1, 0);
            let right = x + 1 == area.right() && ends_towards(1, 0);
            let top = area.height > 1 && y == area.y && ends_towards(0, -1);
            let bottom = area.height > 2 && y + 1 == area.bottom() && ends_towards(0, 1);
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
            canvas.put(x, y, edge, theme.paint(fill, sea(cell)));
        }
    }

    pub fn mark(self, canvas: &mut Canvas<'_>, cell: Cell, marker: Marker) {
        let theme = canvas.theme;
        let middle = self.middle(cell);
        let (open, close, style) = match marker {
            Marker::Cursor => ('[', ']', theme.loud(ink::BLACK, ink::GOLD)),
            Marker::Shot => ('(', ')', theme.shot_marker()),
            Marker::Best => ('<', '>', theme.paint(ink::WHITE, ink::GREEN).bold()),
        };
        let is_cursor = matches!(marker, Marker::Cursor);
        if is_cursor && theme.colour && self.cell.height > 1 {
            for around in self.area(cell).positions().filter(|&at| at != middle) {
                canvas.put(around.x, around.y, ' ', style);
            }
        }
        // A narrower cell has room for only the closing bracket.
        if self.cell.width > 2 {
            canvas.put(middle.x - 1, middle.y, open, style);
        }
        canvas.put(middle.x + 1, middle.y, close, style);
    }

    /// Puts the terminal's own cursor on a cell.
    pub fn select(self, canvas: &mut Canvas<'_>, cell: Cell) {
        canvas.cursor = Some(self.middle(cell));
    }
}

/// The sea is chequered, which makes rows and columns easier to follow.
fn sea(cell: Cell) -> Color {
    ink::SEA[usize::from((cell.col() + cell.row()) % 2)]
}
