//! One player's half of the screen: a title, a grid and a fleet.

use battleship_play::Narrator;
use battleship_protocol::{Nick, Seat, View};
use battleship_words::say;
use ratatui::{
    layout::{Position, Rect},
    style::Style,
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{
    board::{Board, MARGIN},
    canvas::{Canvas, centred, indented, row, rows, width},
    fleet::fleet_lines,
    layout::{ABOVE_GRID, GameLayout, grid_width},
    theme::ink,
};

const NICK_COLUMNS: usize = 14;

/// Draws a half, and says where its grid is. The title of the grid that `is_target` is lit.
pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &GameLayout,
    narrator: Narrator<'_>,
    owner: Seat,
    is_target: bool,
) -> Board {
    let Narrator { words, view } = narrator;
    let [left, right] = layout.halves;
    let is_near = owner == narrator.near();
    let half = if is_near { left } else { right };
    let size = u16::from(view.rules.size());
    let over_cells = indented(centred(half, grid_width(size, layout.cell)), MARGIN);

    let mut title = narrator.grid_title(owner);
    if narrator.is_away(owner) {
        title = say!(words, "title-away", title = title);
    }
    let style = if is_target {
        canvas.theme.loud(ink::WHITE, ink::SEA[0])
    } else {
        Style::new().bold()
    };
    canvas.bar(row(over_cells, 0), &title, style);

    let board = Board {
        owner,
        size: view.rules.size(),
        origin: Position::new(over_cells.x, over_cells.y + ABOVE_GRID),
        cell: layout.cell,
    };
    board.draw(canvas, view);

    let below_grid = |area: Rect| rows(area, ABOVE_GRID + size * layout.cell.height, area.height);
    let fleet = fleet_lines(canvas, words, view, owner, layout.fleet_detail, half.width);
    for (down, line) in (0..).zip(fleet) {
        let fits_under_cells = width(&line) <= over_cells.width;
        let column = if fits_under_cells { over_cells } else { half };
        canvas.centre(row(below_grid(column), down), line);
    }
    board
}

/// For titles and banners, where a long nick would push the rest of its sentence off the screen.
pub fn with_short_nicks(mut view: View) -> View {
    for player in &mut view.players {
        if let Some(short) = shortened(player.nick.as_str()) {
            player.nick = short;
        }
    }
    view
}

/// `None` if it is short enough as it is.
fn shortened(nick: &str) -> Option<Nick> {
    if nick.width() <= NICK_COLUMNS {
        return None;
    }
    for (end, _) in nick.grapheme_indices(true).rev() {
        let short = format!("{}…", &nick[..end]);
        if short.width() <= NICK_COLUMNS {
            return short.parse().ok();
        }
    }
    None
}
