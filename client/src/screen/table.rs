//! Two grids side by side, with their titles, fleets and legend, as large as the terminal allows.

use battleship_protocol::{Seat, View};
use battleship_words::{Words, say};
use ratatui::{
    layout::{Position, Rect, Size},
    style::{Modifier, Style},
    text::{Line, Span},
};

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{
    board::{Board, MARGIN},
    canvas::{Canvas, centred, flow, row, rows},
    theme::ink,
};
use crate::app::{Narrator, Sight, Tone, ship_name};

const CELL_SIZES: [Size; 6] = [
    Size::new(7, 3),
    Size::new(5, 3),
    Size::new(5, 2),
    Size::new(4, 2),
    Size::new(3, 1),
    Size::new(2, 1),
];

const NICK_COLUMNS: usize = 14;

/// Rows above the grid: the header, the banner, the grid's title and its letters.
const ABOVE: u16 = 4;

/// The rows wanted below the fleets: the cursor's line, four of announcements and two of keys.
const FOOTER: u16 = 7;
const ROOMY_FOOTER: u16 = 11;
const CRAMPED_FOOTER: u16 = 3;

/// How much room each ship gets under its grid.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Length,
    Parts,
    Named,
}

pub struct Table {
    pub header: Rect,
    pub banner: Rect,
    /// Left and right. On a narrow terminal they are the same, and only one grid is drawn.
    pub halves: [Rect; 2],
    pub footer: Rect,
    pub legend: Rect,
    cell: Size,
    size: u8,
    detail: Detail,
}

impl Table {
    /// `None` if not even one grid fits.
    pub fn new(canvas: &Canvas<'_>, words: &Words, view: &View) -> Option<Self> {
        let (area, size) = (canvas.buffer.area, u16::from(view.rules.size()));
        let half = |cell: Size| MARGIN + size * cell.width;
        let fits = |cell: Size| {
            let footer = if cell.height == 1 {
                CRAMPED_FOOTER
            } else {
                FOOTER
            };
            ABOVE + size * cell.height + 1 + footer <= area.height
        };
        let two = CELL_SIZES
            .into_iter()
            .find(|&cell| fits(cell) && 2 * half(cell) + 2 <= area.width);
        let cell = two.or_else(|| {
            CELL_SIZES[4..]
                .iter()
                .copied()
                .find(|&cell| fits(cell) && half(cell) <= area.width)
        })?;

        let page = centred(area, (2 * half(cell) + 8).max(80));
        let column = if two.is_some() {
            page.width / 2
        } else {
            page.width
        };
        let grid = 2 + size * cell.height;
        let mut spare = area.height.saturating_sub(2 + grid + 1 + FOOTER);
        let mut afford = |rows: u16| {
            spare
                .checked_sub(rows)
                .map(|left| spare = left)
                .map_or(0, |()| rows)
        };
        let legend = afford(1);
        let fleet = |detail| {
            fleet_lines(canvas, words, view, Seat::Creator, detail, column - 2).len() as u16
        };
        let (parts, named) = (fleet(Detail::Parts), fleet(Detail::Named));
        let bare = 1 + afford(parts - 1);
        let fleet_rows = bare + afford(named.saturating_sub(bare));
        let gap = afford(2) / 2;
        let footer = FOOTER + afford(ROOMY_FOOTER - FOOTER);

        let page = rows(page, spare / 2, area.height - spare);
        let tables = rows(page, 2 + gap, grid + fleet_rows);
        let left = Rect {
            width: column,
            ..tables
        };
        let below = 2 + 2 * gap + tables.height;
        Some(Self {
            header: row(page, 0),
            banner: row(page, 1),
            halves: [
                left,
                Rect {
                    x: page.right() - column,
                    ..left
                },
            ],
            legend: rows(page, below, legend),
            footer: rows(page, below + legend, footer),
            cell,
            size: view.rules.size(),
            detail: match fleet_rows {
                rows if rows >= named => Detail::Named,
                rows if rows >= parts => Detail::Parts,
                _ => Detail::Length,
            },
        })
    }

    pub fn has_two_halves(&self) -> bool {
        self.halves[0] != self.halves[1]
    }

    /// Draws a player's half: title, grid and fleet. A `lit` title shows where the next shot falls.
    pub fn half(
        &self,
        canvas: &mut Canvas<'_>,
        narrator: Narrator<'_>,
        owner: Seat,
        lit: bool,
    ) -> Board {
        let Narrator { words, view } = narrator;
        let column = self.halves[usize::from(owner != view.seat.unwrap_or(Seat::Creator))];
        let (size, area) = (
            u16::from(self.size),
            centred(column, MARGIN + u16::from(self.size) * self.cell.width),
        );
        let board = Board {
            owner,
            size: self.size,
            origin: Position::new(area.x + MARGIN, area.y + 2),
            cell: self.cell,
        };

        let mut title = narrator.grid_title(owner);
        if view.player(owner).is_some_and(|player| !player.online) {
            title = say!(words, "title-away", title = title);
        }
        let over_grid = Rect {
            x: board.origin.x,
            width: area.width - MARGIN,
            ..row(area, 0)
        };
        let style = if lit {
            canvas.theme.loud(ink::WHITE, ink::SEA[0])
        } else {
            Style::new().add_modifier(Modifier::BOLD)
        };
        canvas.bar(over_grid, &title, style);
        board.draw(canvas, view);

        let fleet = rows(column, 2 + size * self.cell.height, column.height);
        for (down, line) in (0..).zip(fleet_lines(
            canvas,
            words,
            view,
            owner,
            self.detail,
            column.width - 2,
        )) {
            let fits_under_grid = line.width() <= over_grid.width.into();
            let under = if fits_under_grid {
                Rect {
                    x: over_grid.x,
                    width: over_grid.width,
                    ..fleet
                }
            } else {
                fleet
            };
            canvas.centre(row(under, down), line);
        }
        board
    }

    pub fn usual_legend(&self, canvas: &mut Canvas<'_>, words: &Words, view: &View) {
        let theme = canvas.theme;
        let sights = [
            (Sight::Ship(0), "legend-ship"),
            (Sight::Miss, "sight-miss"),
            (Sight::Hit(None), "sight-hit"),
            (Sight::Sunk(None), "sight-sunk"),
            (Sight::RuledOut, "legend-ruled-out"),
        ];
        let shown = sights
            .into_iter()
            .filter(|&(sight, _)| sight != Sight::RuledOut || !view.rules.touching());
        let entry = |(sight, key): (Sight, &str)| {
            (
                theme.look(sight).symbol.to_string(),
                theme.swatch(theme.look(sight)),
                say!(words, key),
            )
        };
        let last = (
            "( )".to_owned(),
            theme.shot_marker(),
            say!(words, "legend-last"),
        );
        legend(canvas, self.legend, shown.map(entry).chain([last]));
    }
}

/// Each ship as a row of its parts, with as much damage as the viewer knows of.
fn fleet_lines(
    canvas: &Canvas<'_>,
    words: &Words,
    view: &View,
    owner: Seat,
    detail: Detail,
    columns: u16,
) -> Vec<Line<'static>> {
    let theme = canvas.theme;
    let ship = |(index, &length): (usize, &u8)| {
        let known = view.player(owner).and_then(|player| player.ships[index]);
        let parts: Vec<Sight> = match known {
            Some(ship) => ship
                .cells(length)
                .map(|cell| Sight::of(view, owner, cell))
                .collect(),
            None if view.seat == Some(owner) => vec![Sight::Untried; length.into()],
            None => vec![Sight::Ship(index); length.into()],
        };
        if detail == Detail::Length && !matches!(parts[0], Sight::Sunk(_)) {
            return Line::raw(length.to_string());
        }
        let part = |sight| match sight {
            Sight::Ship(_) => Span::raw(theme.look(sight).symbol.to_string()),
            Sight::Hit(_) | Sight::Sunk(_) => {
                Span::styled(theme.look(sight).symbol.to_string(), theme.tone(Tone::Bad))
            }
            _ => Span::raw(theme.pick("□", "_")),
        };
        let mut line: Line<'_> = parts
            .into_iter()
            .take(if detail == Detail::Length {
                1
            } else {
                length.into()
            })
            .map(part)
            .collect();
        if detail == Detail::Named {
            let is_sunk = view
                .player(owner)
                .is_some_and(|player| player.has_lost(index));
            let style = if is_sunk {
                Style::new().add_modifier(Modifier::CROSSED_OUT | Modifier::DIM)
            } else {
                Style::new()
            };
            line.extend([
                canvas.span(" ", Style::new()),
                canvas.span(ship_name(words, &view.rules, index, ""), style),
            ]);
        }
        line
    };
    flow(
        view.rules.fleet().iter().enumerate().map(ship),
        columns,
        if detail == Detail::Named { 2 } else { 1 },
    )
}

pub fn legend(
    canvas: &mut Canvas<'_>,
    area: Rect,
    entries: impl IntoIterator<Item = (String, Style, String)>,
) {
    let entry = |(sign, style, meaning)| {
        Line::from(vec![
            Span::styled(sign, style),
            canvas.span(format!(" {meaning}"), Style::new()),
        ])
    };
    let line = flow(entries.into_iter().map(entry), area.width, 2)
        .into_iter()
        .next();
    canvas.centre(area, line.unwrap_or_default());
}

/// For titles and banners, where a long nick would push the rest of its sentence off the screen.
pub fn with_short_nicks(mut view: View) -> View {
    for player in view
        .players
        .iter_mut()
        .filter(|player| player.nick.as_str().width() > NICK_COLUMNS)
    {
        let nick = player.nick.as_str();
        let mut heads = nick
            .grapheme_indices(true)
            .rev()
            .map(|(end, _)| format!("{}…", &nick[..end]));
        let short = heads
            .find(|head| head.width() <= NICK_COLUMNS)
            .and_then(|head| head.parse().ok());
        player.nick = short.unwrap_or_else(|| player.nick.clone());
    }
    view
}
