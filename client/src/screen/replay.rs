//! A replay, with the heat map of each of the player's shots.

use battleship_protocol::{Mark, Seat};
use battleship_words::{Words, say};

use super::{
    board::{Board, Marker},
    canvas::Canvas,
    table::{Table, legend, with_short_nicks},
    theme::{Look, ink},
};
use crate::app::{Narrator, Replay, Review, rounded_percent};

pub fn draw(canvas: &mut Canvas<'_>, table: &Table, replay: &Replay, words: &Words) {
    let (theme, me, review) = (canvas.theme, replay.story.me, replay.review());
    let mut view = with_short_nicks(replay.view().clone());
    if review.is_some() {
        // What the player knew then, and no more.
        let target = &mut view.players[me.other().index()];
        target.ships = (0..target.ships.len())
            .map(|ship| target.ships[ship].filter(|_| target.has_lost(ship)))
            .collect();
    }
    canvas.bar(
        table.header,
        &say!(words, "replay-title"),
        theme.paint(ink::FOAM, ink::SHADE),
    );
    canvas.bar(
        table.banner,
        &replay.heading(words),
        theme.loud(ink::WHITE, ink::SLATE),
    );

    let target = replay.shot().map_or(me, |shot| shot.by).other();
    for owner in Seat::BOTH
        .into_iter()
        .filter(|&owner| owner == target || table.has_two_halves())
    {
        let shot = replay.shot().filter(|_| owner == target);
        let board = table.half(
            canvas,
            Narrator { words, view: &view },
            owner,
            shot.is_some(),
        );
        board.labels(canvas, shot.map(|shot| shot.at));
        if let Some(review) = review.as_ref().filter(|_| owner == target) {
            heat_map(
                canvas,
                board,
                review,
                view.players[owner.index()].grid.marked(Mark::Untried),
            );
        }
        if let Some(shot) = shot {
            board.mark(canvas, shot.at, Marker::Shot);
            board.select(canvas, shot.at);
        }
    }
    let Some(Review { odds, best, .. }) = review else {
        return table.usual_legend(canvas, words, &view);
    };
    let entries = [
        (
            "0",
            theme.paint(ink::WHITE, ink::HEAT[0]),
            say!(words, "legend-cold"),
        ),
        (
            "9",
            theme.paint(ink::BLACK, ink::HEAT[9]),
            say!(words, "legend-hot", value = rounded_percent(odds.at(best))),
        ),
        ("( )", theme.shot_marker(), say!(words, "legend-yours")),
        (
            "< >",
            theme.paint(ink::WHITE, ink::GREEN),
            say!(words, "legend-best"),
        ),
    ];
    // A heat map needs its legend more than its title.
    let area = if table.legend.is_empty() {
        table.header
    } else {
        table.legend
    };
    canvas.fill(area, ratatui::style::Style::new());
    legend(
        canvas,
        area,
        entries.map(|(sign, style, meaning)| (sign.to_owned(), style, meaning)),
    );
}

fn heat_map(
    canvas: &mut Canvas<'_>,
    board: Board,
    review: &Review,
    untried: impl Iterator<Item = battleship_protocol::Cell>,
) {
    for cell in untried {
        let heat =
            ((review.odds.at(cell) / review.odds.at(review.best) * 9.0).round() as u8).min(9);
        let ink = if heat > 6 { ink::BLACK } else { ink::WHITE };
        board.block(
            canvas,
            cell,
            Look {
                symbol: char::from(b'0' + heat),
                ink,
                fill: Some(ink::HEAT[usize::from(heat)]),
            },
        );
    }
    board.mark(canvas, review.best, Marker::Best);
}
