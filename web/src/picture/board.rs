//! One grid: its caption, its ships and its cells.

use battleship_play::{Narrator, Review, Sight, narrate::ship_class};
use battleship_protocol::{Cell, Mark, Player, Seat, View};
use battleship_words::say;

use super::side_of;
use crate::channel::{BoardChange, Caption, CellChange, CellLook, ShipInfo};

/// What has changed on a player's grid since the view `before`, or since it was blank.
pub fn change(
    narrator: Narrator<'_>,
    before: Option<&View>,
    owner: Seat,
    last: Option<Cell>,
) -> Option<BoardChange> {
    let view = narrator.view;
    let player = view.player(owner);
    let earlier = before.and_then(|before| before.player(owner));
    // A newcomer can change the other's name too, by having the same one.
    let same_company = before.is_some_and(|before| before.players.len() == view.players.len());
    let same_grid = same_company && earlier.map(waters) == player.map(waters);
    if same_grid {
        return None;
    }
    let same_fleet = same_company && earlier.map(damage) == player.map(damage);
    Some(BoardChange {
        side: side_of(owner, narrator.near()),
        caption: (!same_company).then(|| caption(narrator, owner)),
        fleet: (!same_fleet).then(|| fleet(narrator, owner)),
        cells: changed_cells(narrator, before, owner),
        last,
        best: None,
    })
}

/// A whole grid at one step of a review, with the heat map if it has one.
pub fn reviewed(narrator: Narrator<'_>, review: &Review, owner: Seat) -> BoardChange {
    let is_target = owner == review.target();
    let mut board = BoardChange {
        side: side_of(owner, narrator.near()),
        caption: Some(caption(narrator, owner)),
        fleet: Some(fleet(narrator, owner)),
        cells: changed_cells(narrator, None, owner),
        last: review.shot().filter(|_| is_target).map(|shot| shot.at),
        best: None,
    };
    if is_target && let Some(appraisal) = review.appraisal() {
        board.best = Some(appraisal.best);
        for cell in narrator.view.players[owner.index()]
            .grid
            .marked(Mark::Untried)
        {
            let chance = review.chance_text(&appraisal, cell);
            board.cells.push(CellChange(
                cell,
                CellLook::Water,
                chance,
                Some(appraisal.heat(cell)),
            ));
        }
    }
    board
}

/// All that the cells depend on.
fn waters(player: &Player) -> impl PartialEq {
    (&player.grid, &player.ships)
}

/// All that the list of ships depends on.
fn damage(player: &Player) -> impl PartialEq {
    (player.grid.hits(), &player.ships)
}

fn caption(narrator: Narrator<'_>, owner: Seat) -> Caption {
    let Narrator { words, view } = narrator;
    let name = if view.seat == Some(owner) {
        say!(words, "web-own-grid", nick = narrator.name(owner))
    } else {
        narrator.grid_title(owner)
    };
    Caption {
        name,
        blank: narrator.sight(owner, Sight::Untried),
    }
}

fn fleet(narrator: Narrator<'_>, owner: Seat) -> Vec<ShipInfo> {
    let lengths = narrator.view.rules.fleet();
    let Some(player) = narrator.view.player(owner) else {
        return Vec::new();
    };
    let ship_info = |index: usize| {
        let place = player.ships[index];
        ShipInfo {
            class: ship_class(lengths, index),
            length: lengths[index],
            label: narrator.ship_state(player, index),
            at: place.map(|ship| ship.at),
            dir: place.map(|ship| ship.dir).unwrap_or_default(),
            sunk: player.has_lost(index),
        }
    };
    (0..lengths.len()).map(ship_info).collect()
}

fn changed_cells(narrator: Narrator<'_>, before: Option<&View>, owner: Seat) -> Vec<CellChange> {
    let mut changes = Vec::new();
    for cell in Cell::all(narrator.view.rules.size()) {
        let sight = Sight::of(narrator.view, owner, cell);
        let earlier = before.map_or(Sight::Untried, |before| Sight::of(before, owner, cell));
        if sight != earlier {
            changes.push(CellChange(
                cell,
                look_of(sight),
                narrator.sight(owner, sight),
                None,
            ));
        }
    }
    changes
}

fn look_of(sight: Sight) -> CellLook {
    match sight {
        Sight::Untried => CellLook::Water,
        Sight::RuledOut => CellLook::RuledOut,
        Sight::Miss => CellLook::Miss,
        Sight::Ship(_) => CellLook::Ship,
        Sight::Hit(_) => CellLook::Hit,
        Sight::Sunk(_) => CellLook::Sunk,
    }
}
