//! The list of ships under a grid, with as much damage as the viewer knows of.

use battleship_play::{
    Sight, Tone,
    narrate::{Article, ship_name},
};
use battleship_protocol::{Seat, View};
use battleship_words::Words;
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use super::{
    Theme,
    canvas::{Canvas, flow},
};

/// How much room each ship gets.
#[derive(Clone, Copy, PartialEq)]
pub enum FleetDetail {
    /// One character: its length, or that it is sunk.
    Length,
    /// A character for each part.
    Parts,
    /// Its parts and its name.
    Named,
}

/// A fleet, in lines that leave a column free at either side of a half that wide.
pub fn fleet_lines(
    canvas: &Canvas<'_>,
    words: &Words,
    view: &View,
    owner: Seat,
    detail: FleetDetail,
    half_width: u16,
) -> Vec<Line<'static>> {
    let mut ships = Vec::new();
    for (index, &length) in view.rules.fleet().iter().enumerate() {
        let sights = sights_of_ship(view, owner, index);
        let is_sunk = matches!(sights[0], Sight::Sunk(_));
        let mut line: Line<'_> = match detail {
            FleetDetail::Length if is_sunk => part(sights[0], canvas.theme).into(),
            FleetDetail::Length => length.to_string().into(),
            FleetDetail::Parts | FleetDetail::Named => {
                sights.iter().map(|&it| part(it, canvas.theme)).collect()
            }
        };
        if detail == FleetDetail::Named {
            let style = if is_sunk {
                Style::new().crossed_out().dim()
            } else {
                Style::new()
            };
            line.push_span(" ");
            let name = ship_name(words, &view.rules, index, Article::None);
            line.push_span(canvas.span(name, style));
        }
        ships.push(line);
    }
    let gap = if detail == FleetDetail::Named { 2 } else { 1 };
    flow(ships, half_width - 2, gap)
}

/// Each part of the ship with that index. A ship that is still to be placed is untried water.
fn sights_of_ship(view: &View, owner: Seat, index: usize) -> Vec<Sight> {
    let length = view.rules.fleet()[index];
    match view.player(owner).and_then(|player| player.ships[index]) {
        Some(ship) => {
            let cells = ship.cells(length);
            cells.map(|cell| Sight::of(view, owner, cell)).collect()
        }
        None if view.seat == Some(owner) => vec![Sight::Untried; length.into()],
        None => vec![Sight::Ship(index); length.into()],
    }
}

fn part(sight: Sight, theme: Theme) -> Span<'static> {
    let symbol = theme.look(sight).symbol.to_string();
    match sight {
        Sight::Ship(_) => Span::raw(symbol),
        Sight::Hit(_) | Sight::Sunk(_) => Span::styled(symbol, theme.tone(Tone::Bad)),
        _ => Span::raw(theme.pick("□", "_")),
    }
}
