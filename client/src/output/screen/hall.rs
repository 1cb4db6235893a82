//! A tournament between its games: the standings, beside the games that can be watched.

use std::time::Instant;

use battleship_play::{Bulletin, Contact, Hall, narrate::duration};
use battleship_protocol::{Entrant, TournamentPhase};
use battleship_words::say;
use ratatui::{layout::Rect, style::Style, text::Line};

use super::{
    canvas::{Canvas, centred, indented, row, rows},
    theme::ink,
};
use crate::app::GAMES_OFFERED;

const PAGE_WIDTH: u16 = 100;

/// The rows under it: a prompt's, four of announcements and one of keys.
const FOOTER: u16 = 6;

/// Where a row's columns begin: the name, and from the right its wins, its losses and its activity.
const NAME: u16 = 5;
const FROM_RIGHT: [u16; 3] = [30, 21, 12];

/// Narrower than this, the games are left to their key.
const WIDTH_FOR_BOTH: u16 = 78;

/// Gives the area left for the footer.
pub fn draw(canvas: &mut Canvas<'_>, hall: &Hall, now: Instant) -> Rect {
    let page = centred(canvas.buffer.area, PAGE_WIDTH);
    let above_footer = page.height.saturating_sub(FOOTER);
    let bulletin = hall.bulletin();
    let theme = canvas.theme;

    let mut parts = vec![
        bulletin.title(),
        bulletin.standings().code.to_string(),
        bulletin.head_count(),
    ];
    let time_left = hall.time_left(now).filter(|left| !left.is_zero());
    parts.extend(time_left.map(|left| duration(bulletin.words, left)));
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    let header = canvas.last_that_fit(&parts, theme.pick("  ·  ", "  |  "), page.width);
    canvas.bar(row(page, 0), &header, theme.paint(ink::FOAM, ink::SHADE));
    match hall.contact() {
        Contact::Fine => canvas.bar(
            row(page, 1),
            &bulletin.headline(),
            theme.loud(ink::WHITE, ink::SLATE),
        ),
        _ => canvas.bar(
            row(page, 1),
            &say!(bulletin.words, "link-lost"),
            theme.loud(ink::WHITE, ink::FIRE),
        ),
    }

    let body = rows(page, 3, above_footer.saturating_sub(3));
    let has_games = page.width >= WIDTH_FOR_BOTH && !bulletin.standings().games.is_empty();
    let width = if has_games {
        body.width * 3 / 5
    } else {
        body.width
    };
    standings(canvas, centred(Rect { width, ..body }, 70), bulletin);
    if has_games {
        games(canvas, indented(body, width + 2), bulletin);
    }
    rows(page, above_footer, FOOTER)
}

/// The leaders, with the player's own row last if it would not show otherwise.
fn standings(canvas: &mut Canvas<'_>, area: Rect, bulletin: Bulletin<'_>) {
    let Bulletin { words, state } = bulletin;
    let headings =
        ["tournament-name", "tournament-wins", "tournament-losses"].map(|key| say!(words, key));
    let [name, wins, losses] = headings;
    cells(
        canvas,
        row(area, 0),
        [String::new(), name, wins, losses, String::new()],
        Style::new().bold(),
    );

    let room = usize::from(area.height.saturating_sub(1));
    let mut shown: Vec<(usize, &Entrant)> = (1..)
        .zip(&bulletin.standings().players)
        .take(room)
        .collect();
    if let (Some(me), Some(last)) = (bulletin.me(), shown.last_mut())
        && me.0 > last.0
    {
        *last = me;
    }
    let has_ranks = bulletin.standings().phase != TournamentPhase::Waiting;
    for (down, (rank, player)) in (1..).zip(shown) {
        let is_me = Some(player.number) == state.you;
        let style = if is_me {
            canvas.theme.loud(ink::BLACK, ink::GOLD)
        } else {
            Style::new()
        };
        let rank = if has_ranks {
            format!("{rank:>3}")
        } else {
            String::new()
        };
        let texts = [
            rank,
            player.nick.to_string(),
            player.wins.to_string(),
            player.losses.to_string(),
            bulletin.activity(player),
        ];
        canvas.fill(row(area, down), style);
        cells(canvas, row(area, down), texts, style);
    }
}

/// Each text is cut where the next column begins.
fn cells(canvas: &mut Canvas<'_>, area: Rect, texts: [String; 5], style: Style) {
    let [wins, losses, activity] =
        FROM_RIGHT.map(|columns| area.width.saturating_sub(columns).max(NAME));
    let edges = [0, NAME, wins, losses, activity, area.width + 1];
    for (text, edge) in texts.iter().zip(edges.windows(2)) {
        let from_edge = indented(area, edge[0]);
        let width = edge[1].saturating_sub(edge[0] + 1).min(from_edge.width);
        canvas.left(Rect { width, ..from_edge }, canvas.span(text, style));
    }
}

fn games(canvas: &mut Canvas<'_>, area: Rect, bulletin: Bulletin<'_>) {
    let heading = canvas.span(say!(bulletin.words, "tournament-live"), Style::new().bold());
    let mut lines = vec![Line::from(heading)];
    for (number, game) in (1..=GAMES_OFFERED).zip(&bulletin.standings().games) {
        lines.push(
            canvas
                .unstyled(format!("{number}  {}", bulletin.pairing(game)))
                .into(),
        );
    }
    lines.push(Line::default());
    lines.extend(canvas.wrap(
        &say!(bulletin.words, "press-to-watch"),
        area.width,
        Style::new().dim(),
    ));
    canvas.lines(area, lines);
}
