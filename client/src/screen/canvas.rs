//! Drawing that is safe at any size: whatever falls outside is cut off.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span},
};

use super::Theme;

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// Where the terminal's own cursor goes, for screen readers and magnifiers to follow.
    pub cursor: Option<Position>,
}

/// The row that far down an area, which is empty if the area is too short.
pub fn row(area: Rect, down: u16) -> Rect {
    rows(area, down, 1)
}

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

pub fn width(line: &Line<'_>) -> u16 {
    line.width().try_into().unwrap_or(u16::MAX)
}

impl Canvas<'_> {
    /// Text as this terminal can show it.
    pub fn span(&self, text: impl AsRef<str>, style: Style) -> Span<'static> {
        let text = text.as_ref();
        Span::styled(
            if self.theme.unicode {
                text.to_owned()
            } else {
                deunicode::deunicode_with_tofu(text, "?").replace('\n', " ")
            },
            style,
        )
    }

    pub fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.reset();
            cell.set_char(symbol).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        area.positions()
            .for_each(|Position { x, y }| self.put(x, y, ' ', style));
    }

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

    pub fn bar(&mut self, area: Rect, text: &str, style: Style) {
        self.fill(area, style);
        self.centre(area, self.span(text, style));
    }

    /// Joins the parts, leaving out the first ones rather than cutting the last.
    pub fn last_that_fit(&self, parts: &[&str], between: &str, columns: u16) -> String {
        let mut endings = (0..parts.len()).map(|skipped| parts[skipped..].join(between));
        let fitting = endings.find(|text| self.span(text, Style::new()).width() <= columns.into());
        fitting.unwrap_or_else(|| parts.last().copied().unwrap_or_default().to_owned())
    }

    pub fn wrap(&self, text: &str, columns: u16, style: Style) -> Vec<Line<'static>> {
        // Never at a hyphen: it may be part of an invitation.
        let options = textwrap::Options::new(columns.max(2).into())
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let wrapped = |paragraph: &str| {
            // French sets these off with a space, where no line may break.
            let spaced = [" !", " ?", " :", " ;", " %", " »", "« "].into_iter();
            let glued = spaced.fold(
                self.span(paragraph, style).content.into_owned(),
                |text, pair| text.replace(pair, &pair.replace(' ', "\u{A0}")),
            );
            textwrap::wrap(&glued, &options)
                .iter()
                .map(|line| Line::styled(line.replace('\u{A0}', " "), style))
                .collect::<Vec<_>>()
        };
        text.lines().flat_map(wrapped).collect()
    }

    pub fn lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        (0..area.height)
            .zip(lines)
            .for_each(|(down, line)| self.left(row(area, down), line));
    }
}

/// Lays groups out side by side, `gap` apart, and starts a new line for one that does not fit.
pub fn flow(
    groups: impl IntoIterator<Item = Line<'static>>,
    columns: u16,
    gap: u16,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'static>> = Vec::new();
    for group in groups {
        match lines
            .last_mut()
            .filter(|line| line.width() + usize::from(gap) + group.width() <= columns.into())
        {
            Some(line) => line.extend(
                [Span::raw(" ".repeat(gap.into()))]
                    .into_iter()
                    .chain(group.spans),
            ),
            None => lines.push(group),
        }
    }
    lines
}
