//! The screens of a game: placing, the battle, and its end.

use std::time::Instant;

use battleship_play::{Narrator, Play, Preview};
use battleship_protocol::{Cell, Phase, Seat, View};
use battleship_words::say;
use ratatui::{
    layout::{Margin, Rect},
    style::Style,
    text::Line,
};

use super::{
    bars,
    board::{Board, Marker},
    canvas::{Canvas, centred, rows},
    half::{self, with_short_nicks},
    layout::GameLayout,
    legend,
    qr::QrPicture,
    theme::{Look, ink},
    victory,
};
use crate::settings::Settings;

const BRIEFING_ROWS: u16 = 9;

/// Gives the grids that it has drawn.
pub fn draw(
    canvas: &mut Canvas<'_>,
    layout: &GameLayout,
    play: &Play,
    settings: &Settings,
    now: Instant,
) -> Vec<Board> {
    let words = settings.words();
    let view = with_short_nicks(View::clone(&play.shown_view()));
    let narrator = Narrator { words, view: &view };
    bars::header(canvas, layout.header, play, narrator, settings.mute);
    bars::banner(canvas, layout.banner, play, narrator, now);

    let needs_one_grid = play.is_placing() || view.phase == Phase::Waiting;
    let mut owners = vec![play.looking_at()];
    if layout.has_two_halves() && !needs_one_grid {
        owners = Seat::BOTH.into();
    }
    let mut boards = Vec::new();
    for owner in owners {
        let is_target = view.turn == Some(owner.other());
        let board = half::draw(canvas, layout, narrator, owner, is_target);
        marks(canvas, board, play);
        // It covers the player's own grid, until they turn to look at that.
        if view.winner == Some(owner) && view.seat == Some(owner) && play.looking_at() != owner {
            victory::draw(canvas, board.whole(), narrator);
        }
        boards.push(board);
    }
    if view.phase != Phase::Waiting {
        legend::of_battle(canvas, layout.legend, words, &view.rules);
    }
    if layout.has_two_halves() && needs_one_grid {
        let mut beside = layout.halves[1].inner(Margin::new(1, 0));
        if view.phase == Phase::Waiting {
            beside.height = layout.footer.y.saturating_sub(beside.y);
            beside = qr_above(canvas, beside, play);
        }
        placing_panel(canvas, beside, play);
    }
    boards
}

/// Over a grid: its labels, the ship that is being placed, the last shot and the cursor.
fn marks(canvas: &mut Canvas<'_>, board: Board, play: &Play) {
    let cursor = (board.owner == play.looking_at()).then(|| play.cursor());
    let last_shot = play.last_shot_at(board.owner);
    board.labels(canvas, cursor);
    if let Some(preview) = play.preview() {
        ship_being_placed(canvas, board, preview);
    }
    if let Some(cell) = last_shot {
        board.mark(canvas, cell, Marker::Shot);
    }
    if let Some(cell) = cursor {
        board.mark(canvas, cell, Marker::Cursor);
        board.select(canvas, cell);
    }
}

fn ship_being_placed(canvas: &mut Canvas<'_>, board: Board, preview: Preview) {
    let (symbol, fill) = match preview.fits {
        Ok(()) => ('+', ink::GREEN),
        Err(_) => ('!', ink::FIRE),
    };
    let look = Look {
        symbol,
        ink: ink::WHITE,
        fill: Some(fill),
    };
    let mut cells: Vec<Cell> = preview.ship.cells(preview.length).collect();
    cells.retain(|cell| cell.is_on(board.size));
    for &cell in &cells {
        board.hull(canvas, cell, look, |other| cells.contains(&other));
    }
}

/// Draws the invitation's QR code if it fits. Gives the area left for the briefing.
fn qr_above(canvas: &mut Canvas<'_>, area: Rect, play: &Play) -> Rect {
    let fitting = |invite| QrPicture::fitting(invite, canvas.theme, area.as_size());
    let Some(picture) = play.invite().and_then(fitting) else {
        return area;
    };
    let size = picture.size();
    picture.draw(canvas, centred(area, size.width).as_position());
    let below = rows(area, size.height + 1, area.height);
    // The briefing is left out rather than cut short.
    if below.height < BRIEFING_ROWS {
        return Rect::default();
    }
    below
}

/// Beside the grid while placing: who the opponent is, the rules, and what to do.
fn placing_panel(canvas: &mut Canvas<'_>, area: Rect, play: &Play) {
    let narrator = play.narrator();
    let words = narrator.words;
    let (heading, text) = opponent_summary(play);
    let mut lines = section(canvas, area.width, &heading, &text);

    let rules = narrator.rules().join("\n");
    lines.push(Line::default());
    lines.extend(section(
        canvas,
        area.width,
        &say!(words, "rules-title"),
        &rules,
    ));

    let advice = canvas.wrap(&say!(words, "help-placing"), area.width, Style::new());
    let advice_area = rows(area, lines.len() as u16 + 1, area.height);
    canvas.lines(area, lines);
    // Advice is left out rather than cut short.
    if play.is_placing() && advice.len() <= advice_area.height.into() {
        canvas.lines(advice_area, advice);
    }
}

/// A heading and a sentence about the opponent, or about who can become it.
fn opponent_summary(play: &Play) -> (String, String) {
    let narrator = play.narrator();
    let Narrator { words, view } = narrator;
    if view.phase == Phase::Waiting
        && let Some(invite) = play.invite()
    {
        return (say!(words, "turn-waiting"), invite.reach.text(words));
    }
    let nick = narrator.name(play.near().other());
    let key = match view.opponent() {
        Some(opponent) if !opponent.online => "is-away",
        Some(opponent) if opponent.placed => "placed-theirs",
        _ => "still-placing",
    };
    let heading = say!(words, "greet-playing", other = nick.as_str());
    (heading, say!(words, key, nick = nick))
}

fn section(canvas: &Canvas<'_>, columns: u16, heading: &str, text: &str) -> Vec<Line<'static>> {
    let mut lines = canvas.wrap(heading, columns, Style::new().bold());
    lines.extend(canvas.wrap(text, columns, Style::new()));
    lines
}
