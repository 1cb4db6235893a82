//! The screens of a game: placing, the battle, and its end.

use std::time::Instant;

use battleship_protocol::{Phase, Seat};
use battleship_words::{Words, say};
use ratatui::{
    layout::{Margin, Rect},
    style::{Modifier, Style},
    text::Line,
};

use super::{
    board::{Board, Marker},
    canvas::{Canvas, rows},
    table::{Table, with_short_nicks},
    theme::{Look, ink},
};
use crate::app::{Contact, Game, Narrator, Out};

pub fn draw(
    canvas: &mut Canvas<'_>,
    table: &Table,
    game: &Game,
    out: &Out,
    now: Instant,
) -> Vec<Board> {
    let (words, view) = (&out.words, with_short_nicks(game.shown_view()));
    let narrator = Narrator { words, view: &view };
    header(canvas, table.header, game, narrator, out);
    banner(canvas, table.banner, game, narrator, now);

    let is_alone = game.is_placing() || view.phase == Phase::Waiting;
    if is_alone && table.has_two_halves() {
        briefing(
            canvas,
            table.halves[1].inner(Margin::new(1, 0)),
            game,
            words,
        );
    }
    let owners = Seat::BOTH
        .into_iter()
        .filter(|&owner| owner == game.looking_at || (!is_alone && table.has_two_halves()));
    let boards: Vec<Board> = owners
        .map(|owner| table.half(canvas, narrator, owner, view.turn == Some(owner.other())))
        .collect();
    for board in &boards {
        let cursor = (board.owner == game.looking_at).then(|| game.cursor());
        board.labels(canvas, cursor);
        if let Some(preview) = game.preview() {
            let (symbol, fill) = if preview.fits.is_ok() {
                ('+', ink::GREEN)
            } else {
                ('!', ink::FIRE)
            };
            let cells = preview
                .ship
                .cells(preview.length)
                .filter(|cell| cell.is_on(board.size));
            for cell in cells.clone() {
                board.hull(
                    canvas,
                    cell,
                    Look {
                        symbol,
                        ink: ink::WHITE,
                        fill: Some(fill),
                    },
                    |other| cells.clone().any(|part| part == other),
                );
            }
        }
        let last_shot = game.last_shot_at(board.owner);
        last_shot
            .into_iter()
            .for_each(|cell| board.mark(canvas, cell, Marker::Shot));
        if let Some(cell) = cursor {
            board.mark(
                canvas,
                cell,
                if cursor == last_shot {
                    Marker::CursorOnShot
                } else {
                    Marker::Cursor
                },
            );
            board.select(canvas, cell);
        }
    }
    table.usual_legend(canvas, words, &view);
    boards
}

fn header(canvas: &mut Canvas<'_>, area: Rect, game: &Game, narrator: Narrator<'_>, out: &Out) {
    let (words, view) = (&out.words, &game.view);
    if let Some((invitation, _)) = game
        .invitation(words)
        .filter(|_| view.phase == Phase::Waiting)
    {
        let text = say!(
            words,
            "header-invitation",
            invitation = invitation.to_string()
        );
        let text = if text.chars().count() > area.width.into() {
            invitation.to_string()
        } else {
            text
        };
        return canvas.bar(area, &text, canvas.theme.loud(ink::BLACK, ink::FOAM));
    }
    let parts = [
        Some(say!(words, "title")),
        game.invitation(words).map(|_| view.code.to_string()),
        (view.game > 1 || view.phase == Phase::Over).then(|| narrator.score()),
        (view.spectators > 0).then(|| say!(words, "spectators", count = view.spectators)),
        out.settings.mute.then(|| say!(words, "sound-off")),
    ];
    let parts: Vec<_> = parts
        .iter()
        .flatten()
        .map(|part| part.trim_end_matches('.'))
        .collect();
    let text = canvas.last_that_fit(&parts, canvas.theme.pick("  ·  ", "  |  "), area.width);
    canvas.bar(area, &text, canvas.theme.paint(ink::FOAM, ink::SHADE));
}

fn banner(canvas: &mut Canvas<'_>, area: Rect, game: &Game, narrator: Narrator<'_>, now: Instant) {
    let (Narrator { words, view }, theme) = (narrator, canvas.theme);
    let mut text = if game.has_ships_to_send() {
        game.next_step(words)
    } else {
        narrator.turn()
    };
    if let Some(left) = game.turn_left(now) {
        text = format!(
            "{text}  {}",
            say!(words, "seconds", count = left.as_secs_f32().ceil())
        );
    }
    let my_move = view.is_my_turn() || game.has_ships_to_send();
    let (text, style) = match game.contact {
        Contact::Lost => (say!(words, "link-lost"), theme.loud(ink::WHITE, ink::FIRE)),
        Contact::Stalled => (
            say!(words, "banner-stalled"),
            theme.loud(ink::WHITE, ink::FIRE),
        ),
        Contact::Fine if game.may_claim() => {
            let parts = [&*text, &say!(words, "banner-claim")];
            (
                canvas.last_that_fit(&parts, "  ", area.width),
                theme.loud(ink::BLACK, ink::GOLD),
            )
        }
        Contact::Fine if my_move => (
            format!("{} {text} {}", theme.pick("►", ">>"), theme.pick("◄", "<<")),
            theme.loud(ink::BLACK, ink::GOLD),
        ),
        Contact::Fine if view.winner.is_some() && view.winner == view.seat => {
            (text, theme.loud(ink::WHITE, ink::GREEN))
        }
        Contact::Fine if view.winner.is_some() => (text, theme.loud(ink::WHITE, ink::WRECK)),
        Contact::Fine => (text, theme.paint(ink::WHITE, ink::SLATE)),
    };
    canvas.bar(area, &text, style);
}

/// Beside the grid while placing: who the opponent is, the rules, and what to do.
fn briefing(canvas: &mut Canvas<'_>, area: Rect, game: &Game, words: &Words) {
    let (narrator, bold) = (
        game.narrator(words),
        Style::new().add_modifier(Modifier::BOLD),
    );
    let company = match game
        .invitation(words)
        .filter(|_| game.view.phase == Phase::Waiting)
    {
        Some((_, reach)) => (say!(words, "turn-waiting"), reach),
        None => {
            let nick = narrator.name(game.near().other());
            let key = match game.view.opponent() {
                Some(them) if !them.online => "is-away",
                Some(them) if them.placed => "placed-theirs",
                _ => "still-placing",
            };
            (
                say!(words, "greet-playing", other = nick.as_str()),
                say!(words, key, nick = nick),
            )
        }
    };
    let mut sections = vec![
        company,
        (say!(words, "rules-title"), narrator.rules().join("\n")),
    ];
    sections.extend(
        game.is_placing()
            .then(|| (String::new(), say!(words, "help-placing"))),
    );
    let mut top = 0;
    for (index, (heading, text)) in sections.iter().enumerate() {
        let lines: Vec<Line<'_>> = [
            canvas.wrap(heading, area.width, bold),
            canvas.wrap(text, area.width, Style::new()),
        ]
        .concat();
        let height = lines.len() as u16;
        // Advice is left out rather than cut short.
        if index < 2 || top + height <= area.height {
            canvas.lines(rows(area, top, height), lines);
        }
        top += height + 1;
    }
}
