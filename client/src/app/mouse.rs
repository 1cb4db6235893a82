//! What the mouse does. A move takes two clicks, so that one which only wakes the window is safe.

use std::time::{Duration, Instant};

use battleship_play::{Ability, Intent};
use battleship_protocol::{Cell, Direction, Seat};

use super::{App, Dialog, Screen, Target, typed_cell::TypedCell};
use crate::input::{Gesture, Key};

/// A second click within this time is part of the same gesture.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

impl App {
    pub(super) fn mouse(&mut self, gesture: Gesture, target: Option<Target>, now: Instant) {
        self.typed_cell = TypedCell::Nothing;
        self.announcer.note_input(false);
        let is_reading = matches!(self.dialog, Some(Dialog::Page(_)));
        let is_in_a_game = matches!(self.screen(), Screen::Game(_));
        let scrolls = is_reading || (self.dialog.is_none() && !is_in_a_game);
        let is_asked = matches!(self.dialog, Some(Dialog::Confirmation { .. }));
        let is_hasty = self.last_key.is_some_and(|(_, at)| now - at < DOUBLE_CLICK);
        match (gesture, target) {
            // The button for yes may appear under the one that was double-clicked.
            _ if is_asked && is_hasty => {}
            (Gesture::Click, Some(Target::Key(key))) => {
                self.key(key, now);
                self.typed_cell = TypedCell::Nothing;
            }
            (Gesture::WheelUp, _) if scrolls => self.key(Key::Up, now),
            (Gesture::WheelDown, _) if scrolls => self.key(Key::Down, now),
            _ if is_reading => self.dialog = None,
            _ if self.dialog.is_some() => {}
            (Gesture::Click, Some(Target::Row(index, part))) => {
                let outcome = self.menu.click(index, part, &self.settings);
                self.follow_menu(outcome);
            }
            (Gesture::Click, Some(Target::Cell(owner, cell))) => self.click_cell(owner, cell, now),
            (Gesture::RightClick, _) => self.turn_ship(now),
            _ => {}
        }
    }

    /// A click aims, and another on the same cell places or fires.
    fn click_cell(&mut self, owner: Seat, cell: Cell, now: Instant) {
        let Screen::Game(play) = self.screen() else {
            return;
        };
        let is_aimed_at = play.looking_at() == owner && play.cursor() == cell;
        let is_a_target = play.can(Ability::Fire) && owner != play.near();
        let has_a_move = is_a_target || play.preview().is_some();
        if is_aimed_at && has_a_move && self.last_click == Some((owner, cell)) {
            self.intend(Intent::Act, now);
        } else {
            self.last_click = Some((owner, cell));
            self.intend(Intent::Aim { owner, cell }, now);
        }
    }

    fn turn_ship(&mut self, now: Instant) {
        let Some(preview) = self.play().and_then(|play| play.preview()) else {
            return;
        };
        let turned = match preview.ship.dir {
            Direction::Horizontal => Direction::Vertical,
            Direction::Vertical => Direction::Horizontal,
        };
        self.intend(Intent::TurnShip(turned), now);
    }
}
