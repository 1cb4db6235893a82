//! A page to read, which opens over any screen.

use battleship_play::Invite;
use battleship_words::{Words, say};
use ratatui::{
    layout::{Margin, Position, Rect, Size},
    style::Style,
    text::Line,
};

use super::{
    canvas::{Canvas, centred, row, rows},
    qr::QrPicture,
    theme::ink,
};
use crate::app::{Page, PageRow};

const NARROWEST_TEXT: usize = 30;

pub fn draw(canvas: &mut Canvas<'_>, page: &Page, words: &Words) {
    let theme = canvas.theme;
    let area = centred(canvas.buffer.area, 100);
    let between_bars = rows(area, 1, area.height.saturating_sub(2));
    let mut body = between_bars.inner(Margin::new(1, 0));
    if let Some(invite) = &page.invite {
        body = qr_beside(canvas, body, invite);
    }

    let lines = lines(canvas, page, body.width);
    let closing = if lines.len() > body.height.into() {
        say!(words, "page-more")
    } else {
        say!(words, "page-close")
    };
    let last_row = row(area, area.height.saturating_sub(1));
    canvas.bar(
        row(area, 0),
        &page.title,
        theme.loud(ink::WHITE, ink::SHADE),
    );
    canvas.lines(body, lines);
    canvas.bar(last_row, &closing, theme.loud(ink::WHITE, ink::SLATE));
    canvas.cursor = Some(Position::new(body.x, body.y));
}

/// Draws the QR code if it leaves the link room on one line. Gives the area left for the text.
fn qr_beside(canvas: &mut Canvas<'_>, body: Rect, invite: &Invite) -> Rect {
    let for_text = invite.link.len().max(NARROWEST_TEXT) as u16 + 2;
    let room = Size::new(
        body.width.saturating_sub(for_text),
        body.height.saturating_sub(1),
    );
    let Some(picture) = QrPicture::fitting(invite, canvas.theme, room) else {
        return body;
    };
    let width = picture.size().width;
    picture.draw(canvas, Position::new(body.right() - width, body.y + 1));
    Rect {
        width: body.width - width - 2,
        ..rows(body, 1, body.height)
    }
}

/// The page from where it is scrolled to, with every key's text beginning in one column.
fn lines(canvas: &Canvas<'_>, page: &Page, columns: u16) -> Vec<Line<'static>> {
    let mut text_column = 0;
    for row in &page.rows {
        if let PageRow::Key { key, .. } = row {
            text_column = text_column.max(canvas.unstyled(key).width() + 2);
        }
    }
    let text_width = columns.saturating_sub(text_column as u16);

    let mut lines = Vec::new();
    for row in page.rows.iter().skip(page.scrolled) {
        match row {
            PageRow::Paragraph(text) => {
                lines.extend(canvas.wrap(text, columns, Style::new()));
                lines.push(Line::default());
            }
            PageRow::Key { key, meaning } => {
                // Only the first of a meaning's lines has the key before it.
                let mut key = Some(canvas.span(key, Style::new().bold()));
                for wrapped in canvas.wrap(meaning, text_width, Style::new()) {
                    let mut line = Line::from(key.take().unwrap_or_default());
                    line.push_span(" ".repeat(text_column - line.width()));
                    line.extend(wrapped.spans);
                    lines.push(line);
                }
            }
        }
    }
    lines
}
