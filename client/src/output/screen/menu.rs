//! The menus, and the screen that shows while connecting.

use battleship_play::Captain;
use battleship_protocol::Level;
use battleship_words::{Words, say};
use ratatui::{
    layout::{Position, Rect},
    style::Style,
    text::Line,
};

use super::{
    canvas::{Canvas, centred, indented, row, rows, width},
    theme::ink,
};
use crate::{
    app::{Menu, MenuRow, RowPart, Target},
    settings::Settings,
};

const SHIP: [&str; 4] = [
    r"                     |>  _                  ",
    r"        ==[]_   ____|__| |___   _[]==       ",
    r"   ______|__|__|_o__o__o__o__|__|__|______  ",
    r"   \______________________________________/ ",
];

/// The ship, and the waves under it.
const PICTURE_ROWS: u16 = 5;

/// The title and the advice, each set off from the list by a blank row.
const ROWS_AROUND_LIST: u16 = 4;

/// A longer list may scroll to leave room for the picture.
const LONG_LIST: usize = 14;

const PAGE_WIDTH: u16 = 80;
const PAGE_HEIGHT: u16 = 28;

/// The rows under a menu: a prompt's, three of announcements and one of keys.
const FOOTER: u16 = 5;

/// The least width of the list, and of its values, so that it stays still as they change.
const LIST_WIDTH: u16 = 44;
const VALUE_WIDTH: u16 = 26;
const VALUE_WIDTH_WITH_CAPTAIN: u16 = 38;

/// Draws a menu, and gives the area left for the footer.
pub fn draw(canvas: &mut Canvas<'_>, menu: &Menu, settings: &Settings) -> Rect {
    let words = settings.words();
    let entries = menu.rows(settings);
    let page_width = canvas.buffer.area.width.min(PAGE_WIDTH);
    let achievements = match menu.achievements(words) {
        nothing if nothing.is_empty() => Vec::new(),
        text => canvas.wrap(&text, page_width, Style::new().bold()),
    };
    let rows_wanted = entries.len() + achievements.len();
    let (body, footer) = frame(canvas, &menu.title(words), rows_wanted);
    if entries.is_empty() {
        return footer;
    }

    let mut advice = achievements;
    advice.extend(canvas.wrap(&menu.advice(words), body.width, Style::new().dim()));
    let room_for_list = body.height.saturating_sub(2 + advice.len() as u16).max(1);
    let list_area = rows(body, 1, room_for_list);
    list(canvas, list_area, &entries, menu, words);

    let below_list = 2 + list_area.height.min(entries.len() as u16);
    for (down, line) in (below_list..).zip(advice) {
        canvas.centre(row(body, down), line);
    }
    footer
}

/// In the top left corner, where a screen reader begins, unless it would cover the title.
pub fn offer_plain_mode(canvas: &mut Canvas<'_>, words: &Words) {
    let offer = Line::from(canvas.span(say!(words, "plain-offer"), Style::new().dim()));
    let top = row(canvas.buffer.area, 0);
    let corner = Rect {
        width: width(&offer).min(top.width),
        ..top
    };
    let is_blank = |at: Position| canvas.buffer[at].symbol() == " ";
    if corner.positions().all(is_blank) {
        canvas.left(corner, offer);
    }
}

/// Gives the area left for the footer.
pub fn connecting(canvas: &mut Canvas<'_>, words: &Words) -> Rect {
    let (_body, footer) = frame(canvas, &say!(words, "connecting"), 0);
    footer
}

/// Draws the title, under the picture if that leaves room. Gives the body below, and the footer.
fn frame(canvas: &mut Canvas<'_>, title: &str, entries: usize) -> (Rect, Rect) {
    let column = centred(canvas.buffer.area, PAGE_WIDTH);
    let top_margin = column.height.saturating_sub(PAGE_HEIGHT) / 2;
    let page = rows(column, top_margin, PAGE_HEIGHT);
    let above_footer = page.height.saturating_sub(FOOTER);

    let rows_wanted = PICTURE_ROWS + ROWS_AROUND_LIST + entries.min(LONG_LIST) as u16;
    let mut title_row = 0;
    if above_footer >= rows_wanted {
        picture(canvas, page);
        title_row = PICTURE_ROWS;
    }
    let style = canvas.theme.loud(ink::WHITE, ink::SHADE);
    canvas.bar(row(page, title_row), title, style);

    let body = rows(
        page,
        title_row + 1,
        above_footer.saturating_sub(title_row + 1),
    );
    (body, rows(page, above_footer, FOOTER))
}

fn picture(canvas: &mut Canvas<'_>, page: Rect) {
    for (down, line) in (0..).zip(SHIP) {
        canvas.centre(row(page, down), canvas.span(line, Style::new().bold()));
    }
    // Orca takes a row that starts with a tilde for an editor's, and then reads none of the screen.
    let waves = canvas.theme.pick("≈~", "-~").repeat(PAGE_WIDTH.into());
    let style = canvas.theme.paint(ink::FOAM, ink::SEA[0]);
    canvas.left(row(page, PICTURE_ROWS - 1), canvas.span(waves, style));
}

fn face(captain: &Captain) -> &'static str {
    match captain.level {
        Level::Easy => "(^o^)",
        Level::Normal => "[o_o]",
        Level::Hard => "[x_o]",
        _ => "<-_->",
    }
}

/// Draws the rows, scrolled so that the selected one shows, with their values in one column.
fn list(canvas: &mut Canvas<'_>, area: Rect, entries: &[MenuRow], menu: &Menu, words: &Words) {
    let selected = menu.selected();
    let mut lines: Vec<(Line<'_>, Line<'_>)> = Vec::new();
    let mut list_width = LIST_WIDTH;
    let mut value_column = 0;
    let mut value_width = VALUE_WIDTH;
    for (index, entry) in entries.iter().enumerate() {
        let number = menu
            .number_of(index)
            .map(|it| it.to_string())
            .unwrap_or_default();
        let label = Line::from(canvas.unstyled(format!("{number:>2}  {}", entry.label)));
        let mut value = Line::default();
        if let Some(text) = &entry.value {
            value = canvas.unstyled(format!("< {text} >")).into();
            value_column = value_column.max(width(&label) + 3);
            if let Some(captain) = entry.captain {
                let portrait = format!("  {} {}", face(captain), captain.name(words));
                value.push_span(canvas.unstyled(portrait));
                value_width = VALUE_WIDTH_WITH_CAPTAIN;
            }
            value_width = value_width.max(width(&value));
        }
        list_width = list_width.max(width(&label));
        lines.push((label, value));
    }
    let area = centred(area, list_width.max(value_column + value_width) + 3);

    let scrolled = (selected + 1).saturating_sub(area.height.into());
    let shown = lines.into_iter().enumerate().skip(scrolled);
    for (down, (index, (label, value))) in (0..area.height).zip(shown) {
        let area = row(area, down);
        if index == selected {
            canvas.fill(area, canvas.theme.loud(ink::BLACK, ink::GOLD));
            canvas.left(area, ">");
            canvas.cursor = Some(Position::new(area.x, area.y));
        }
        canvas.left(indented(area, 1), label);
        canvas
            .targets
            .push((area, Target::Row(index, RowPart::Label)));
        if width(&value) > 0 {
            let from_first_arrow = indented(area, 1 + value_column);
            let past_it = indented(from_first_arrow, 2);
            canvas.left(from_first_arrow, value);
            canvas
                .targets
                .push((from_first_arrow, Target::Row(index, RowPart::Less)));
            canvas
                .targets
                .push((past_it, Target::Row(index, RowPart::More)));
        }
    }
}
