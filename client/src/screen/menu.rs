//! The menus, and the pages that open over any screen.

use battleship_words::say;
use ratatui::{
    layout::{Margin, Position, Rect},
    style::{Modifier, Style},
    text::Line,
};

use super::{
    canvas::{Canvas, centred, row, rows, width},
    theme::ink,
};
use crate::app::{Menu, Out, Page};

const SHIP: [&str; 4] = [
    r"                     |>  _                  ",
    r"        ==[]_   ____|__| |___   _[]==       ",
    r"   ______|__|__|_o__o__o__o__|__|__|______  ",
    r"   \______________________________________/ ",
];

/// The rows under a menu: a prompt's, three of announcements and one of keys.
const FOOTER: u16 = 5;

/// Draws a menu, and gives the area left for the footer.
pub fn draw(canvas: &mut Canvas<'_>, menu: Option<&Menu>, out: &Out) -> Rect {
    let (theme, words) = (canvas.theme, &out.words);
    let whole = centred(canvas.buffer.area, 80);
    let page = rows(whole, whole.height.saturating_sub(28) / 2, 28);
    let items = menu.map(|menu| menu.rows(out)).unwrap_or_default();
    let body = page.height.saturating_sub(FOOTER);

    let mut top = 0;
    if body >= items.len().min(14) as u16 + 9 {
        (0..).zip(SHIP).for_each(|(down, line)| {
            canvas.centre(
                row(page, down),
                canvas.span(line, Style::new().add_modifier(Modifier::BOLD)),
            )
        });
        let waves = theme.pick("~≈", "~-").repeat(40);
        canvas.left(
            row(page, 4),
            canvas.span(waves, theme.paint(ink::FOAM, ink::SEA[0])),
        );
        top = 5;
    }
    let title = menu.map_or_else(|| say!(words, "connecting"), |menu| menu.title(words));
    canvas.bar(row(page, top), &title, theme.loud(ink::WHITE, ink::SHADE));
    let Some(menu) = menu.filter(|_| !items.is_empty()) else {
        return rows(page, body, FOOTER);
    };

    let advice = canvas.wrap(
        &menu.advice(words),
        page.width,
        Style::new().add_modifier(Modifier::DIM),
    );
    let list = rows(
        page,
        top + 2,
        body.saturating_sub(top + 3 + advice.len() as u16).max(1),
    );
    let lines: Vec<(Line<'_>, Option<Line<'_>>)> = (1..)
        .zip(items)
        .map(|(number, item)| {
            let value = item
                .value
                .map(|value| canvas.span(format!("< {value} >"), Style::new()).into());
            (
                canvas
                    .span(format!("{number:>2}  {}", item.label), Style::new())
                    .into(),
                value,
            )
        })
        .collect();
    let value_column = lines
        .iter()
        .filter(|(_, value)| value.is_some())
        .map(|(label, _)| width(label) + 3)
        .max()
        .unwrap_or(0);
    let widest = lines
        .iter()
        .map(|(label, value)| {
            value
                .as_ref()
                .map_or(width(label), |value| value_column + width(value).max(26))
        })
        .max()
        .unwrap_or(0);
    let list = centred(list, widest.max(44) + 3);
    let hidden = (menu.selected + 1).saturating_sub(list.height.into());
    for (down, (index, (label, value))) in
        (0..list.height).zip(lines.iter().cloned().enumerate().skip(hidden))
    {
        let area = row(list, down);
        let from = |left: u16| Rect {
            x: area.x + left.min(area.width),
            width: area.width.saturating_sub(left),
            ..area
        };
        if index == menu.selected {
            canvas.fill(area, theme.loud(ink::BLACK, ink::GOLD));
            canvas.left(area, canvas.span(">", Style::new()));
            canvas.cursor = Some(Position::new(area.x, area.y));
        }
        canvas.left(from(1), label);
        canvas.left(from(1 + value_column), value.unwrap_or_default());
    }
    let under = top + 3 + list.height.min(lines.len() as u16);
    (under..body)
        .zip(advice)
        .for_each(|(down, line)| canvas.centre(row(page, down), line));
    rows(page, body, FOOTER)
}

pub fn page(canvas: &mut Canvas<'_>, page: &Page, out: &Out) {
    let (theme, area) = (canvas.theme, centred(canvas.buffer.area, 100));
    let body = rows(area, 1, area.height.saturating_sub(2)).inner(Margin::new(1, 0));
    let keys: Vec<_> = page
        .rows
        .iter()
        .map(|(key, _)| canvas.span(key, Style::new().add_modifier(Modifier::BOLD)))
        .collect();
    let key_column = keys.iter().map(|key| key.width() + 2).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (key, (_, text)) in keys.into_iter().zip(&page.rows).skip(page.scrolled) {
        let indent = if key.content.is_empty() {
            0
        } else {
            key_column
        };
        let mut key = Some(key);
        for line in canvas.wrap(text, body.width.saturating_sub(indent as u16), Style::new()) {
            let key = key.take().unwrap_or_default();
            let padding = canvas.span(" ".repeat(indent - key.width()), Style::new());
            lines.push(
                [key, padding]
                    .into_iter()
                    .chain(line.spans)
                    .collect::<Line<'_>>(),
            );
        }
        lines.extend((indent == 0).then(Line::default));
    }
    let closing = say!(
        out.words,
        if lines.len() > body.height.into() {
            "page-more"
        } else {
            "page-close"
        }
    );
    canvas.bar(
        row(area, 0),
        &page.title,
        theme.loud(ink::WHITE, ink::SHADE),
    );
    canvas.lines(body, lines);
    canvas.bar(
        row(area, area.height.saturating_sub(1)),
        &closing,
        theme.loud(ink::WHITE, ink::SLATE),
    );
    canvas.cursor = Some(Position::new(body.x, body.y));
}
