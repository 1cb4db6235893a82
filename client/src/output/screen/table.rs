//! A table of short texts, under a row of headings.

use ratatui::{style::Style, text::Line};

use super::canvas::Canvas;

const GAP: usize = 2;

/// `None` if it is wider than that many columns.
pub fn lines(
    canvas: &Canvas<'_>,
    table: &[[String; 5]],
    columns: u16,
) -> Option<Vec<Line<'static>>> {
    let mut widths = [0; 5];
    for row in table {
        for (width, text) in widths.iter_mut().zip(row) {
            *width = canvas.unstyled(text).width().max(*width);
        }
    }
    let needed = widths.iter().sum::<usize>() + GAP * (widths.len() - 1);
    if needed > columns.into() {
        return None;
    }

    let mut lines = Vec::new();
    for row in table {
        let is_heading = lines.is_empty();
        let style = if is_heading {
            Style::new().bold().underlined()
        } else {
            Style::new()
        };
        let mut line = Line::default();
        for (text, width) in row.iter().zip(widths) {
            let text = canvas.span(text, style);
            let padding = " ".repeat(width + GAP - text.width());
            line.extend([text, padding.into()]);
        }
        lines.push(line);
    }
    Some(lines)
}
