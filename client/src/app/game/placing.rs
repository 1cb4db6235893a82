//! Laying the fleet out, before it is sent.

use battleship_protocol::{Action, Cell, Direction, Fleet, FleetError, RulesError, Ship, View};
use battleship_words::{Words, say};
use rand::RngExt;

use super::Game;
use crate::{
    app::{
        narrate::{Narrator, ship_name, span},
        out::{Out, sentences},
    },
    fault::Fault,
};

#[derive(Debug, Default)]
pub struct Placing {
    /// The first ships of the fleet, in order.
    pub ships: Vec<Ship>,
    direction: Direction,
}

pub struct Preview {
    pub ship: Ship,
    pub length: u8,
    pub fits: Result<(), FleetError>,
}

impl Placing {
    /// Starts from the fleet that the server holds, if it holds one.
    pub(super) fn resume(view: &View) -> Self {
        let ships = view
            .me()
            .into_iter()
            .flat_map(|me| &me.ships)
            .map_while(|ship| *ship);
        Self {
            ships: ships.collect(),
            ..Self::default()
        }
    }
}

impl Game {
    /// The view, with the ships that are being placed in place of any that were sent.
    pub fn shown_view(&self) -> View {
        let mut view = self.view.clone();
        if let Some(me) = view
            .players
            .get_mut(self.near().index())
            .filter(|_| self.is_placing())
        {
            (0..)
                .zip(&mut me.ships)
                .for_each(|(index, ship)| *ship = self.placing.ships.get(index).copied());
        }
        view
    }

    /// The next ship, as it would lie at the cursor.
    pub fn preview(&self) -> Option<Preview> {
        let (rules, placed) = (&self.view.rules, &self.placing.ships);
        let &length = rules
            .fleet()
            .get(placed.len())
            .filter(|_| self.is_placing())?;
        let ship = Ship {
            at: self.cursor(),
            dir: self.placing.direction,
        };
        Some(Preview {
            ship,
            length,
            fits: Fleet::check_next(rules, placed, ship),
        })
    }

    pub(super) fn preview_words(&self, words: &Words) -> Option<String> {
        let Preview { ship, length, fits } = self.preview()?;
        let (cell, name) = (ship.at.to_string(), |other| {
            ship_name(words, &self.view.rules, other, ".the")
        });
        Some(match fits {
            Ok(()) => say!(words, "spot-free", span = span(words, ship, length)),
            Err(FleetError::Overlap { other, .. }) => {
                say!(words, "spot-overlap", cell = cell, ship = name(other))
            }
            Err(FleetError::Touching { other, .. }) => {
                say!(words, "spot-touching", cell = cell, ship = name(other))
            }
            Err(_) => say!(words, "spot-off-grid", cell = cell),
        })
    }

    fn is_sent(&self) -> bool {
        self.view.me().is_some_and(|me| {
            me.ships
                .iter()
                .copied()
                .eq(self.placing.ships.iter().copied().map(Some))
        })
    }

    pub fn has_ships_to_send(&self) -> bool {
        self.is_placing() && !self.is_sent()
    }

    /// What the player should do next, or else whose turn it is.
    pub fn next_step(&self, words: &Words) -> String {
        match self.preview() {
            Some(Preview { length, .. }) => {
                let ship = ship_name(words, &self.view.rules, self.placing.ships.len(), ".your");
                say!(words, "place-next", ship = ship, length = length)
            }
            None if self.has_ships_to_send() => say!(words, "place-confirm"),
            None => self.narrator(words).turn(),
        }
    }

    pub(super) fn turn_ship(&mut self, direction: Direction, out: &mut Out) {
        (self.placing.direction, self.touched) = (direction, true);
        let said = say!(
            out.words,
            if direction == Direction::Vertical {
                "vertical"
            } else {
                "horizontal"
            }
        );
        out.point(sentences([said, self.under_cursor(&out.words)]));
    }

    pub(super) fn place_typed(&mut self, cell: Cell, direction: Option<Direction>, out: &mut Out) {
        if self.preview().is_none() {
            return out.refuse(sentences([
                say!(out.words, "place-all-done"),
                self.next_step(&out.words),
            ]));
        }
        self.cursors[self.looking_at] = cell;
        self.placing.direction = direction.unwrap_or(self.placing.direction);
        self.confirm_ship(out);
    }

    pub(super) fn confirm_ship(&mut self, out: &mut Out) {
        self.touched = true;
        match self.preview() {
            Some(Preview { fits: Err(_), .. }) => {
                return out.refuse(self.under_cursor(&out.words) + ".");
            }
            Some(Preview { ship, length, .. }) => {
                let name = ship_name(
                    &out.words,
                    &self.view.rules,
                    self.placing.ships.len(),
                    ".your",
                );
                self.placing.ships.push(ship);
                let placed = say!(
                    out.words,
                    "place-done",
                    ship = name,
                    span = span(&out.words, ship, length)
                );
                out.reply(sentences(
                    [placed]
                        .into_iter()
                        .chain(self.preview().map(|_| self.next_step(&out.words))),
                ));
                out.focus = self.preview_words(&out.words).unwrap_or_default();
            }
            None if self.is_sent() => return out.reply(self.next_step(&out.words)),
            None => {}
        }
        if self.preview().is_none() {
            self.send(
                Action::Place {
                    ships: self.placing.ships.clone(),
                },
                out,
            );
        }
    }

    pub(super) fn take_back(&mut self, out: &mut Out) {
        let Some(ship) = self.placing.ships.pop() else {
            return out.refuse(say!(out.words, "place-none-yet"));
        };
        (self.cursors[self.looking_at], self.placing.direction) = (ship.at, ship.dir);
        let name = ship_name(
            &out.words,
            &self.view.rules,
            self.placing.ships.len(),
            ".your",
        );
        let taken = say!(out.words, "place-taken-back", ship = name);
        out.reply(sentences([
            taken,
            self.older_fleet_warning(&out.words),
            self.next_step(&out.words),
        ]));
        out.focus = self.under_cursor(&out.words);
    }

    pub(super) fn place_at_random(&mut self, and_send: bool, out: &mut Out) {
        let Some(fleet) = Fleet::random(&self.view.rules, out.rng.random()) else {
            return out.report(&Fault::Rules(RulesError::TooCrowded));
        };
        (self.placing.ships, self.touched) = (fleet.ships().to_vec(), true);
        let layout = Narrator {
            words: &out.words,
            view: &self.shown_view(),
        }
        .fleet(self.near());
        if and_send {
            out.describe(layout);
            self.confirm_ship(out);
        } else {
            out.describe(sentences([
                layout,
                self.older_fleet_warning(&out.words),
                self.next_step(&out.words),
            ]));
        }
    }

    fn older_fleet_warning(&self, words: &Words) -> String {
        self.view
            .me()
            .filter(|me| me.placed)
            .map(|_| say!(words, "place-older-counts"))
            .unwrap_or_default()
    }
}
