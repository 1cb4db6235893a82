//! Where each part of a game's screen goes, with the grids as large as the terminal allows.

use battleship_protocol::{Seat, View};
use battleship_words::Words;
use ratatui::layout::{Rect, Size};

use super::{
    board::MARGIN,
    canvas::{Canvas, centred, row, rows},
    fleet::{FleetDetail, fleet_lines},
};

/// Largest first.
const CELL_SIZES: [Size; 6] = [
    Size::new(7, 3),
    Size::new(5, 3),
    Size::new(5, 2),
    Size::new(4, 2),
    Size::new(3, 1),
    Size::new(2, 1),
];

/// The header and the banner.
const TOP_ROWS: u16 = 2;

/// A grid's title and its letters.
pub const ABOVE_GRID: u16 = 2;

/// The rows wanted below the fleets: the cursor's line, four of announcements and two of keys.
const FOOTER: u16 = 7;
const ROOMY_FOOTER: u16 = 11;
const CRAMPED_FOOTER: u16 = 3;

pub struct GameLayout {
    pub header: Rect,
    pub banner: Rect,
    /// Left and right. On a narrow terminal they are the same, and only one grid is drawn.
    pub halves: [Rect; 2],
    /// Empty if there is no room for one.
    pub legend: Rect,
    pub footer: Rect,
    /// The characters that one cell takes.
    pub cell: Size,
    pub fleet_detail: FleetDetail,
}

impl GameLayout {
    /// `None` if not even one grid fits.
    pub fn new(canvas: &Canvas<'_>, words: &Words, view: &View) -> Option<Self> {
        let screen = canvas.buffer.area;
        let size = u16::from(view.rules.size());
        let cell_for_two = largest_cell(screen, size, 2);
        let cell = cell_for_two.or_else(|| largest_cell(screen, size, 1))?;

        let page = centred(screen, (2 * grid_width(size, cell) + 8).max(80));
        let half_width = match cell_for_two {
            Some(_) => page.width / 2,
            None => page.width,
        };
        let rows_for_fleet = |detail| {
            fleet_lines(canvas, words, view, Seat::Creator, detail, half_width).len() as u16
        };
        let rows_for_parts = rows_for_fleet(FleetDetail::Parts);
        let rows_for_names = rows_for_fleet(FleetDetail::Named);

        // What is left after the essentials goes to the extras, the most useful first.
        let grid_rows = ABOVE_GRID + size * cell.height;
        let essential_rows = TOP_ROWS + grid_rows + 1 + FOOTER;
        let mut spare = SpareRows(screen.height.saturating_sub(essential_rows));
        let legend_rows = spare.take(1);
        let mut fleet_rows = 1 + spare.take(rows_for_parts - 1);
        fleet_rows += spare.take(rows_for_names.saturating_sub(fleet_rows));
        let gap = spare.take(2) / 2;
        let footer_rows = FOOTER + spare.take(ROOMY_FOOTER - FOOTER);

        let SpareRows(unused) = spare;
        let page = rows(page, unused / 2, screen.height - unused);
        let left = Rect {
            width: half_width,
            ..rows(page, TOP_ROWS + gap, grid_rows + fleet_rows)
        };
        let right = Rect {
            x: page.right() - half_width,
            ..left
        };
        let below_fleets = TOP_ROWS + gap + left.height + gap;
        let fleet_detail = if fleet_rows >= rows_for_names {
            FleetDetail::Named
        } else if fleet_rows >= rows_for_parts {
            FleetDetail::Parts
        } else {
            FleetDetail::Length
        };
        Some(Self {
            header: row(page, 0),
            banner: row(page, 1),
            halves: [left, right],
            legend: rows(page, below_fleets, legend_rows),
            footer: rows(page, below_fleets + legend_rows, footer_rows),
            cell,
            fleet_detail,
        })
    }

    pub fn has_two_halves(&self) -> bool {
        self.halves[0] != self.halves[1]
    }
}

/// The columns of a grid and its row numbers.
pub fn grid_width(size: u16, cell: Size) -> u16 {
    MARGIN + size * cell.width
}

/// The largest cell with which that many grids fit side by side.
fn largest_cell(screen: Rect, size: u16, grids: u16) -> Option<Size> {
    CELL_SIZES.into_iter().find(|&cell| {
        let is_small = cell.height == 1;
        let footer = if is_small { CRAMPED_FOOTER } else { FOOTER };
        let height = TOP_ROWS + ABOVE_GRID + size * cell.height + 1 + footer;
        let width = grids * grid_width(size, cell) + 2 * (grids - 1);
        // A lone grid stays small, to leave room for the announcements about the other.
        (is_small || grids == 2) && height <= screen.height && width <= screen.width
    })
}

/// Rows that nothing has claimed yet.
struct SpareRows(u16);

impl SpareRows {
    /// Gives all the rows that are wanted, or none.
    fn take(&mut self, wanted: u16) -> u16 {
        if wanted > self.0 {
            return 0;
        }
        self.0 -= wanted;
        wanted
    }
}
