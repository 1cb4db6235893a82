//! The grids, the fleets and the rules, read out.

use battleship_protocol::{Cell, FleetError, Mark, Player, Seat};
use battleship_words::say;

use super::{
    capitalised,
    narrator::Narrator,
    rules,
    ships::{Article, between, span},
    sight::Sight,
};
use crate::Line;

impl Narrator<'_> {
    /// What is seen on a cell of this player's grid: "hit, cruiser".
    pub fn sight(self, owner: Seat, sight: Sight) -> String {
        let key = match sight {
            Sight::Ship(ship) => return self.ship(ship, Article::None),
            Sight::Untried if self.is_me(owner) && !self.is_own_fleet_hidden() => "sight-water",
            Sight::Untried => "sight-untried",
            Sight::RuledOut => "sight-ruled-out",
            Sight::Miss => "sight-miss",
            Sight::Hit(_) => "sight-hit",
            Sight::Sunk(_) => "sight-sunk",
        };
        let state = match sight {
            Sight::Sunk(Some(ship)) => {
                say!(self.words, "sight-sunk-ship", gender = self.gender(ship))
            }
            _ => say!(self.words, key),
        };
        match sight.ship() {
            Some(ship) => format!("{state}, {}", self.ship(ship, Article::None)),
            None => state,
        }
    }

    fn sight_at(self, owner: Seat, cell: Cell) -> String {
        self.sight(owner, Sight::of(self.view, owner, cell))
    }

    /// "B7, miss".
    pub fn cell(self, owner: Seat, cell: Cell) -> String {
        format!("{cell}, {}", self.sight_at(owner, cell))
    }

    pub fn grid_title(self, owner: Seat) -> String {
        self.about(owner, "grid-yours", "grid-theirs")
    }

    /// A row or a column of this player's grid. It must be on the grid.
    pub(crate) fn line(self, owner: Seat, line: Line) -> String {
        self.line_described(line, |cell| self.sight_at(owner, cell))
    }

    /// Like cells are read as one run, which is far quicker to hear.
    pub(crate) fn line_described(self, line: Line, describe: impl Fn(Cell) -> String) -> String {
        let cells: Vec<(Cell, String)> = Cell::all(self.view.rules.size())
            .filter(|&cell| line.holds(cell))
            .map(|cell| (cell, describe(cell)))
            .collect();
        let mut runs = Vec::new();
        for run in cells.chunk_by(|(_, one), (_, next)| one == next) {
            let (first, description) = &run[0];
            let place = match run {
                [_, .., (last, _)] => between(self.words, *first, *last),
                _ => first.to_string(),
            };
            runs.push(format!("{place}, {description}"));
        }
        let (key, name) = match line {
            Line::Row(row) => ("read-row", (row + 1).to_string()),
            Line::Column(col) => ("read-column", char::from(b'A' + col).to_string()),
        };
        say!(self.words, key, name = name, cells = listed(runs))
    }

    /// Each ship, with as much of its state and place as the viewer knows.
    pub fn fleet(self, owner: Seat) -> String {
        let Some(player) = self.view.player(owner) else {
            return self.turn();
        };
        let ships: Vec<String> = (0..player.ships.len())
            .map(|ship| self.ship_state(player, ship))
            .collect();
        let title = self.fleet_title(owner);
        say!(
            self.words,
            "fleet-list",
            title = title,
            ships = listed(ships)
        )
    }

    pub fn fleet_title(self, owner: Seat) -> String {
        self.about(owner, "fleet-yours", "fleet-theirs")
    }

    /// "cruiser, A5 to C5, 1 hit". The index must be one of the fleet's.
    pub fn ship_state(self, player: &Player, index: usize) -> String {
        let name = self.ship(index, Article::None);
        let length = self.view.rules.fleet()[index];
        let Some(ship) = player.ships[index] else {
            return say!(self.words, "fleet-hidden", ship = name, length = length);
        };
        let place = span(self.words, ship, length);
        if player.has_lost(index) {
            return say!(
                self.words,
                "fleet-sunk",
                ship = name,
                span = place,
                gender = self.gender(index)
            );
        }
        let is_hit = |&cell: &Cell| player.grid.mark(cell) == Mark::Hit;
        let hits = ship.cells(length).filter(is_hit).count();
        say!(
            self.words,
            "fleet-afloat",
            ship = name,
            span = place,
            hits = hits
        )
    }

    /// One sentence for each rule.
    pub fn rules(self) -> Vec<String> {
        rules::in_sentences(&self.view.rules, self.words)
    }

    /// The answer to a cell, row or column that this grid does not have.
    pub fn off_grid(self) -> String {
        let last = Cell::all(self.view.rules.size()).last().unwrap_or_default();
        say!(self.words, "off-grid", last = last.to_string())
    }

    /// That the clock placed this player's fleet, if it did.
    pub(crate) fn late_fleet(self, seat: Seat) -> Option<String> {
        let was_late = self.view.player(seat)?.placed_by_clock;
        was_late.then(|| self.about(seat, "placed-late-yours", "placed-late-theirs"))
    }

    /// Why a ship cannot lie somewhere, as a clause: "the ship would touch the cruiser".
    pub fn misfit(self, fault: FleetError) -> String {
        let words = self.words;
        let name = |other| self.ship(other, Article::The);
        match fault {
            FleetError::Overlap { other, .. } => say!(words, "misfit-overlap", ship = name(other)),
            FleetError::Touching { other, .. } => {
                say!(words, "misfit-touching", ship = name(other))
            }
            _ => say!(words, "misfit-off-grid"),
        }
    }
}

/// What follows a colon: each item is a sentence, so all but the first have a capital.
fn listed(mut items: Vec<String>) -> String {
    for item in items.iter_mut().skip(1) {
        *item = capitalised(item);
    }
    items.join(". ")
}
