//! Drawing that is safe at any size: whatever falls outside is cut off.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span},
};

use super::Theme;
use crate::app::Target;

/// French sets these off with a space, where no line may break.
const SPACED_PUNCTUATION: [&str; 7] = [" !", " ?", " :", " ;", " %", " »", "« "];

const NO_BREAK_SPACE: &str = "\u{A0}";

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// Where the terminal's own cursor goes, for screen readers and magnifiers to follow.
    pub cursor: Option<Position>,
    /// What can be clicked, apart from cells. Of two that overlap, the later counts.
    pub targets: Vec<(Rect, Target)>,
}

/// The row that far down an area, which is empty if the area is too short.
pub fn row(area: Rect, down: u16) -> Rect {
    rows(area, down, 1)
}

/// Some rows of an area, or as many of them as it has.
pub fn rows(area: Rect, down: u16, count: u16) -> Rect {
    Rect {
        y: area.y.saturating_add(down),
        height: count.min(area.height.saturating_sub(down)),
        ..area
    }
}

pub fn centred(area: Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    Rect {
        x: area.x + (area.width - width) / 2,
        width,
        ..area
    }
}

/// The part of an area that begins that far from its left edge.
pub fn indented(area: Rect, columns: u16) -> Rect {
    Rect {
        x: area.x + columns.min(area.width),
        width: area.width.saturating_sub(columns),
        ..area
    }
}

pub fn width(line: &Line<'_>) -> u16 {
    line.width().try_into().unwrap_or(u16::MAX)
}

impl Canvas<'_> {
    /// Text as this terminal can show it.
    pub fn text(&self, text: &str) -> String {
        if self.theme.unicode {
            text.to_owned()
        } else {
            deunicode::deunicode_with_tofu(text, "?").replace('\n', " ")
        }
    }

    pub fn span(&self, text: impl AsRef<str>, style: Style) -> Span<'static> {
        Span::styled(self.text(text.as_ref()), style)
    }

    pub fn unstyled(&self, text: impl AsRef<str>) -> Span<'static> {
        self.span(text, Style::new())
    }

    pub fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.reset();
            cell.set_char(symbol).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        for Position { x, y } in area.positions() {
            self.put(x, y, ' ', style);
        }
    }

    /// Writes a line from the left of an area's first row.
    pub fn left(&mut self, area: Rect, line: impl Into<Line<'static>>) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            self.buffer
                .set_line(area.x, area.y, &line.into(), area.width);
        }
    }

    pub fn centre(&mut self, area: Rect, line: impl Into<Line<'static>>) {
        let line = line.into();
        self.left(centred(area, width(&line)), line);
    }

    /// Fills an area, and centres a text on it.
    pub fn bar(&mut self, area: Rect, text: &str, style: Style) {
        self.fill(area, style);
        self.centre(area, self.span(text, style));
    }

    /// Joins the parts, leaving out the first ones rather than cutting the last.
    pub fn last_that_fit(&self, parts: &[&str], between: &str, columns: u16) -> String {
        for skipped in 0..parts.len() {
            let text = parts[skipped..].join(between);
            if self.unstyled(&text).width() <= columns.into() {
                return text;
            }
        }
        parts.last().copied().unwrap_or_default().to_owned()
    }

    /// Breaks a text into lines of at most that many columns.
    pub fn wrap(&self, text: &str, columns: u16, style: Style) -> Vec<Line<'static>> {
        // Never at a hyphen: it may be part of an invitation.
        let options = textwrap::Options::new(columns.max(2).into())
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut glued = self.text(paragraph);
            for spaced in SPACED_PUNCTUATION {
                glued = glued.replace(spaced, &spaced.replace(' ', NO_BREAK_SPACE));
            }
            for line in textwrap::wrap(&glued, &options) {
                lines.push(Line::styled(line.replace(NO_BREAK_SPACE, " "), style));
            }
        }
        lines
    }

    /// Writes as many lines as the area has rows.
    pub fn lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        for (down, line) in (0..area.height).zip(lines) {
            self.left(row(area, down), line);
        }
    }
}

/// Lays groups out side by side, `gap` apart, and starts a new line for one that does not fit.
pub fn flow(
    groups: impl IntoIterator<Item = Line<'static>>,
    columns: u16,
    gap: usize,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'static>> = Vec::new();
    for group in groups {
        match lines.last_mut() {
            Some(line) if line.width() + gap + group.width() <= columns.into() => {
                line.push_span(" ".repeat(gap));
                line.extend(group.spans);
            }
            _ => lines.push(group),
        }
    }
    lines
}
