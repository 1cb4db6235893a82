//! One grid: its caption, its ships and its cells.

use battleship_play::{Narrator, Review, Sight, narrate::ship_class};
use battleship_protocol::{Cell, CellSet, Grid, Mark, Player, Seat, View};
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
    Some(BoardChange {
        side: side_of(owner, narrator.near()),
        caption: (!same_company).then(|| caption(narrator, owner)),
        fleet: changed_ships(narrator, earlier.filter(|_| same_company), owner),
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
        fleet: changed_ships(narrator, None, owner),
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

/// `None` if every ship is as it was `earlier`.
fn changed_ships(
    narrator: Narrator<'_>,
    earlier: Option<&Player>,
    owner: Seat,
) -> Option<Vec<Option<ShipInfo>>> {
    let lengths = narrator.view.rules.fleet();
    let Some(player) = narrator.view.player(owner) else {
        return Some(Vec::new());
    };
    let is_undamaged =
        |it: &Player| it.grid.hits() == player.grid.hits() && it.ships == player.ships;
    if earlier.is_some_and(is_undamaged) {
        return None;
    }
    let is_new = |index: usize| {
        let Some(earlier) = earlier.filter(|it| it.ships[index] == player.ships[index]) else {
            return true;
        };
        let has_new_mark = |cell| player.grid.mark(cell) != earlier.grid.mark(cell);
        player.ships[index].is_some_and(|ship| ship.cells(lengths[index]).any(has_new_mark))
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
    let change = |index| is_new(index).then(|| ship_info(index));
    let ships = 0..lengths.len();
    ships
        .clone()
        .any(is_new)
        .then(|| ships.map(change).collect())
}

fn changed_cells(narrator: Narrator<'_>, before: Option<&View>, owner: Seat) -> Vec<CellChange> {
    let view = narrator.view;
    let mut changes = Vec::new();
    for cell in cells_in_doubt(view, before, owner).iter() {
        let sight = Sight::of(view, owner, cell);
        let earlier = before.map_or(Sight::Untried, |before| Sight::of(before, owner, cell));
        if sight != earlier && cell.is_on(view.rules.size()) {
            let label = narrator.sight(owner, sight);
            changes.push(CellChange(cell, look_of(sight), label, None));
        }
    }
    changes
}

/// No other cell can look different. Some of these may lie just off the grid.
fn cells_in_doubt(view: &View, before: Option<&View>, owner: Seat) -> CellSet {
    let earlier = before.and_then(|before| before.player(owner));
    match (view.player(owner), earlier) {
        (Some(player), Some(earlier)) if player.ships == earlier.ships => {
            player.grid.changes_since(&earlier.grid)
        }
        (Some(player), Some(earlier)) => {
            let hulls = hulls(player, view) | hulls(earlier, view);
            player.grid.changes_since(&earlier.grid) | hulls
        }
        (Some(player), None) => {
            player.grid.changes_since(&Grid::new(&view.rules)) | hulls(player, view)
        }
        (None, _) => CellSet::default(),
    }
}

fn hulls(player: &Player, view: &View) -> CellSet {
    let ships = player.ships.iter().zip(view.rules.fleet());
    let known = ships.filter_map(|(ship, &length)| Some(ship.as_ref()?.cells(length)));
    known.flatten().collect()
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
