//! A view, put into sentences.

use battleship_protocol::{
    Cell, EndedBy, Mark, Outcome, Phase, Player, Rules, Seat, Ship, Shot, TurnRule, View,
};
use battleship_words::{Words, say};

use super::{Command, out::sentences};
use crate::choices::{TURNS, name_of};

/// What a viewer sees in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Untried,
    /// It cannot hold a ship, since ships may not touch.
    RuledOut,
    Miss,
    Ship(usize),
    Hit(Option<usize>),
    Sunk(Option<usize>),
}

impl Sight {
    pub fn of(view: &View, owner: Seat, cell: Cell) -> Self {
        let Some(player) = view.player(owner) else {
            return Self::Untried;
        };
        match (player.grid.mark(cell), player.ship_at(&view.rules, cell)) {
            (Mark::Miss, _) => Self::Miss,
            (Mark::Hit, ship) => Self::Hit(ship),
            (Mark::Sunk, ship) => Self::Sunk(ship),
            (Mark::Untried, Some(ship)) => Self::Ship(ship),
            (Mark::Untried, None)
                if view.seat != Some(owner) && player.grid.rules_out(&view.rules, cell) =>
            {
                Self::RuledOut
            }
            (Mark::Untried, None) => Self::Untried,
        }
    }
}

/// A ship's name: bare for `""`, or in the form `".the"` or `".your"`. Namesakes are numbered.
pub fn ship_name(words: &Words, rules: &Rules, ship: usize, form: &str) -> String {
    let fleet = rules.fleet();
    let kind = |index: usize| {
        let is_submarine = fleet[index] == 3
            && fleet[..index].iter().filter(|&&length| length == 3).count() % 2 == 1;
        (fleet[index], is_submarine)
    };
    let ship = ship.min(fleet.len() - 1);
    let (length, is_submarine) = kind(ship);
    let name = say!(
        words,
        format!("ship-{length}{}{form}", if is_submarine { "b" } else { "" })
    );
    let namesakes = |before: usize| {
        (0..before)
            .filter(|&other| kind(other) == kind(ship))
            .count()
    };
    if namesakes(fleet.len()) > 1 {
        format!("{name} {}", namesakes(ship) + 1)
    } else {
        name
    }
}

pub fn fleet_lengths(fleet: &[u8]) -> String {
    fleet
        .iter()
        .map(u8::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

/// Where a ship lies: "B2 to E2".
pub fn span(words: &Words, ship: Ship, length: u8) -> String {
    match ship.cells(length).last().filter(|&last| last != ship.at) {
        Some(last) => say!(
            words,
            "span",
            from = ship.at.to_string(),
            to = last.to_string()
        ),
        None => ship.at.to_string(),
    }
}

pub fn percent(part: u32, whole: u32) -> u32 {
    (200 * part + whole).checked_div(2 * whole).unwrap_or(0)
}

#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub words: &'a Words,
    pub view: &'a View,
}

impl Narrator<'_> {
    /// Two players with one nick are numbered.
    pub fn name(self, seat: Seat) -> String {
        let shown = |seat| {
            let player: &Player = self.view.player(seat)?;
            Some(if player.computer.is_some() {
                say!(self.words, "computer")
            } else {
                player.nick.to_string()
            })
        };
        match (shown(seat), shown(seat.other())) {
            (Some(name), Some(other)) if name.to_lowercase() == other.to_lowercase() => {
                format!("{name} ({})", seat.index() + 1)
            }
            (name, _) => name.unwrap_or_else(|| say!(self.words, "nobody-yet")),
        }
    }

    fn is_me(self, seat: Seat) -> bool {
        self.view.seat == Some(seat)
    }

    /// `mine` for the viewer, else `theirs` with the player's nick.
    fn about(self, seat: Seat, mine: &str, theirs: &str) -> String {
        say!(
            self.words,
            if self.is_me(seat) { mine } else { theirs },
            nick = self.name(seat)
        )
    }

    fn ship(self, ship: usize, form: &str) -> String {
        ship_name(self.words, &self.view.rules, ship, form)
    }

    /// Whose turn it is, or else what the game is waiting for.
    pub fn turn(self) -> String {
        let Self { words, view } = self;
        match (view.phase, view.turn, view.seat) {
            (Phase::Over, ..) => self.result(),
            (_, Some(turn), _) if view.rules.turn() == TurnRule::Salvo => {
                let key = if self.is_me(turn) {
                    "turn-yours-salvo"
                } else {
                    "turn-theirs-salvo"
                };
                say!(words, key, nick = self.name(turn), shots = view.shots_left)
            }
            (_, Some(turn), _) => self.about(turn, "turn-yours", "turn-theirs"),
            (Phase::Waiting, ..) => say!(words, "turn-waiting"),
            (_, _, None) => say!(words, "turn-both-placing"),
            (_, _, Some(_)) if view.me().is_some_and(|me| !me.placed) => say!(words, "turn-place"),
            (_, _, Some(me)) => say!(words, "turn-they-place", nick = self.name(me.other())),
        }
    }

    pub fn result(self) -> String {
        let Some(winner) = self.view.winner else {
            return String::new();
        };
        let loser = winner.other();
        let how = match self.view.ended_by {
            Some(EndedBy::Resigned) => self.about(loser, "end-you-resigned", "end-they-resigned"),
            Some(EndedBy::Absent) => self.about(loser, "end-you-absent", "end-they-absent"),
            Some(EndedBy::Clock) => self.about(loser, "end-you-clock", "end-they-clock"),
            _ => String::new(),
        };
        sentences([how, self.about(winner, "end-you-win", "end-they-win")])
    }

    pub fn score(self) -> String {
        let first = self.view.seat.unwrap_or(Seat::Creator);
        let [ours, theirs] = [first, first.other()]
            .map(|seat| self.view.player(seat).map_or(0, |player| player.wins));
        say!(
            self.words,
            "score",
            nick = self.name(first),
            wins = ours,
            other = self.name(first.other()),
            losses = theirs
        )
    }

    /// A shot's cell and result. A sinking may be greeted as the `titanic`.
    pub fn shot(self, shot: &Shot, titanic: bool) -> String {
        let (words, target) = (self.words, shot.by.other());
        let result = match shot.result {
            Outcome::Miss => "result-miss",
            Outcome::Hit => "result-hit",
            Outcome::Sunk if titanic => "result-titanic",
            Outcome::Sunk => "result-sunk",
        };
        let (nick, cell) = (self.name(shot.by), shot.at.to_string());
        let key = if self.is_me(shot.by) {
            "shot-mine"
        } else {
            "shot-theirs"
        };
        let fact = say!(
            words,
            key,
            nick = nick.as_str(),
            cell = cell,
            result = say!(words, result)
        );
        let ship = match (
            shot.ship.map(usize::from),
            Sight::of(self.view, target, shot.at),
        ) {
            (Some(ship), _) if self.is_me(target) => {
                say!(
                    words,
                    "sank-yours",
                    nick = nick,
                    ship = self.ship(ship, ".your")
                )
            }
            (Some(ship), _) if self.is_me(shot.by) => {
                say!(words, "sank-by-you", ship = self.ship(ship, ".the"))
            }
            (Some(ship), _) => say!(
                words,
                "sank-by-them",
                nick = nick,
                ship = self.ship(ship, ".the")
            ),
            (None, Sight::Hit(Some(ship)) | Sight::Sunk(Some(ship))) if self.is_me(target) => {
                say!(words, "hit-yours", ship = self.ship(ship, ".your"))
            }
            _ => String::new(),
        };
        let late = if shot.timed_out {
            say!(words, "shot-timed-out")
        } else {
            String::new()
        };
        sentences([fact, ship, late])
    }

    /// One line for each player, about what that player has done to the other.
    pub fn situation(self) -> String {
        let (fleet, first) = (
            self.view.rules.fleet(),
            self.view.seat.unwrap_or(Seat::Creator),
        );
        let line = |seat: Seat| {
            let target = self
                .view
                .player(seat.other())
                .filter(|_| self.view.player(seat).is_some())?;
            let (ships, hits) = (fleet.len() as u32, target.grid.hits());
            let afloat = target.afloat(&self.view.rules).count() as u32;
            Some(say!(
                self.words,
                "situation",
                nick = self.name(seat),
                other = self.name(seat.other()),
                sunk = ships - afloat,
                hits = hits,
                ships = afloat,
                parts = fleet
                    .iter()
                    .map(|&length| u32::from(length))
                    .sum::<u32>()
                    .saturating_sub(hits),
                accuracy = percent(hits, target.grid.shots()),
                progress = percent(ships - afloat, ships),
            ))
        };
        let lines: Vec<String> = [first, first.other()]
            .into_iter()
            .filter_map(line)
            .collect();
        if lines.is_empty() {
            self.turn()
        } else {
            lines.join("\n")
        }
    }

    fn sight(self, owner: Seat, cell: Cell) -> String {
        let (key, ship) = match Sight::of(self.view, owner, cell) {
            Sight::Untried if self.is_me(owner) => ("sight-water", None),
            Sight::Untried => ("sight-untried", None),
            Sight::RuledOut => ("sight-ruled-out", None),
            Sight::Miss => ("sight-miss", None),
            Sight::Ship(ship) => return self.ship(ship, ""),
            Sight::Hit(ship) => ("sight-hit", ship),
            Sight::Sunk(ship) => ("sight-sunk", ship),
        };
        let state = say!(self.words, key);
        ship.map_or(state.clone(), |ship| {
            format!("{state}, {}", self.ship(ship, ""))
        })
    }

    pub fn cell(self, owner: Seat, cell: Cell) -> String {
        format!("{cell}, {}", self.sight(owner, cell))
    }

    pub fn grid_title(self, owner: Seat) -> String {
        self.about(owner, "grid-yours", "grid-theirs")
    }

    /// The row or the column through a cell.
    pub fn line(self, owner: Seat, which: Command, through: Cell) -> String {
        self.line_of(which, through, |cell| self.sight(owner, cell))
    }

    /// Like cells are read as one run, which is far quicker to hear.
    pub fn line_of(
        self,
        which: Command,
        through: Cell,
        describe: impl Fn(Cell) -> String,
    ) -> String {
        let is_row = which == Command::Row;
        let on_it = |cell: &Cell| {
            if is_row {
                cell.row() == through.row()
            } else {
                cell.col() == through.col()
            }
        };
        let cells: Vec<(Cell, String)> = Cell::all(self.view.rules.size())
            .filter(on_it)
            .map(|cell| (cell, describe(cell)))
            .collect();
        let run = |run: &[(Cell, String)]| match run {
            [(first, what), .., (last, _)] => format!(
                "{}, {what}",
                say!(
                    self.words,
                    "span",
                    from = first.to_string(),
                    to = last.to_string()
                )
            ),
            _ => run
                .iter()
                .map(|(cell, what)| format!("{cell}, {what}"))
                .collect(),
        };
        let runs: Vec<String> = cells.chunk_by(|a, b| a.1 == b.1).map(run).collect();
        let name = if is_row {
            (through.row() + 1).to_string()
        } else {
            through.letter().to_string()
        };
        say!(
            self.words,
            if is_row { "read-row" } else { "read-column" },
            name = name,
            cells = runs.join(". ")
        )
    }

    /// Each ship, with as much of its state and place as the viewer knows.
    pub fn fleet(self, owner: Seat) -> String {
        let Some(player) = self.view.player(owner) else {
            return self.turn();
        };
        let ships = (0..)
            .zip(player.ships.iter().zip(self.view.rules.fleet()))
            .map(|(index, (ship, &length))| {
                let name = self.ship(index, "");
                let Some(ship) = *ship else {
                    return say!(self.words, "fleet-hidden", ship = name, length = length);
                };
                let hits = ship
                    .cells(length)
                    .filter(|&cell| player.grid.mark(cell) == Mark::Hit)
                    .count();
                let key = if player.has_lost(index) {
                    "fleet-sunk"
                } else {
                    "fleet-afloat"
                };
                say!(
                    self.words,
                    key,
                    ship = name,
                    span = span(self.words, ship, length),
                    hits = hits
                )
            });
        let title = self.about(owner, "fleet-yours", "fleet-theirs");
        say!(
            self.words,
            "fleet-list",
            title = title,
            ships = ships.collect::<Vec<_>>().join(". ")
        )
    }

    pub fn rules(self) -> Vec<String> {
        let (words, rules) = (self.words, &self.view.rules);
        let mut lines = vec![
            say!(words, "rules-grid", size = rules.size()),
            say!(words, "rules-fleet", fleet = fleet_lengths(rules.fleet())),
            say!(
                words,
                if rules.touching() {
                    "rules-touching"
                } else {
                    "rules-apart"
                }
            ),
            say!(words, format!("rules-{}", name_of(TURNS, &rules.turn()))),
        ];
        lines.extend(
            rules
                .clock()
                .map(|clock| say!(words, "rules-clock", seconds = clock.as_secs())),
        );
        lines
    }
}
