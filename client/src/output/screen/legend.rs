//! The line that says what the grids' signs mean.

use battleship_play::Sight;
use battleship_protocol::Rules;
use battleship_words::{Words, say};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, flow},
    theme::ink,
};

pub fn of_battle(canvas: &mut Canvas<'_>, area: Rect, words: &Words, rules: &Rules) {
    let theme = canvas.theme;
    let mut sights = vec![
        (Sight::Ship(0), "legend-ship"),
        (Sight::Miss, "sight-miss"),
        (Sight::Hit(None), "sight-hit"),
        (Sight::Sunk(None), "sight-sunk"),
    ];
    if !rules.touching() {
        sights.push((Sight::RuledOut, "legend-ruled-out"));
    }
    let mut entries = Vec::new();
    for (sight, key) in sights {
        let look = theme.look(sight);
        let sign = Span::styled(look.symbol.to_string(), theme.swatch(look));
        entries.push((sign, say!(words, key)));
    }
    let last_shot = Span::styled("( )", theme.shot_marker());
    entries.push((last_shot, say!(words, "legend-last")));
    draw(canvas, area, entries);
}

/// `best_percent` is the chance of the likeliest cell.
pub fn of_heat_map(canvas: &mut Canvas<'_>, area: Rect, words: &Words, best_percent: u32) {
    let theme = canvas.theme;
    let cold = Span::styled("0", theme.paint(ink::WHITE, ink::HEAT[0]));
    let hot = Span::styled("9", theme.paint(ink::BLACK, ink::HEAT[9]));
    let shot = Span::styled("( )", theme.shot_marker());
    let best = Span::styled("< >", theme.paint(ink::WHITE, ink::GREEN));
    let entries = vec![
        (cold, say!(words, "legend-cold")),
        (hot, say!(words, "legend-hot", value = best_percent)),
        (shot, say!(words, "legend-yours")),
        (best, say!(words, "legend-best")),
    ];
    canvas.fill(area, Style::new());
    draw(canvas, area, entries);
}

/// Draws each sign and its meaning, for as many as fit on one line.
fn draw(canvas: &mut Canvas<'_>, area: Rect, entries: Vec<(Span<'static>, String)>) {
    let mut groups = Vec::new();
    for (sign, meaning) in entries {
        let meaning = canvas.unstyled(format!(" {meaning}"));
        groups.push(Line::from(vec![sign, meaning]));
    }
    if let Some(line) = flow(groups, area.width, 2).into_iter().next() {
        canvas.centre(area, line);
    }
}
