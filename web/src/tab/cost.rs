//! How long an input may keep a tab busy, so that the server can choose a thread for it.

use battleship_protocol::{Phase, Rules, ServerMessage};

use super::{Tab, TabInput, Whereabouts};
use crate::channel::{Move, PageMessage, Wish};

#[derive(Debug, PartialEq)]
pub enum Cost<'a> {
    /// Microseconds.
    Slight,
    /// Drawing or checking a fleet under these rules.
    Placing(&'a Rules),
    /// Working out odds, going through records, or making a QR code.
    Study,
}

impl Tab {
    pub fn cost<'a>(&'a self, input: &'a TabInput) -> Cost<'a> {
        match input {
            TabInput::Page(PageMessage(wish)) => self.cost_of_wish(wish),
            TabInput::Server(ServerMessage::Update(update)) => {
                let view = &update.view;
                let draws_a_fleet = match &self.whereabouts {
                    Whereabouts::Inside(stay) => {
                        view.phase == Phase::Placing && view.game != stay.play.view().game
                    }
                    _ => true,
                };
                if draws_a_fleet {
                    Cost::Placing(&view.rules)
                } else {
                    Cost::Slight
                }
            }
            TabInput::Server(_) | TabInput::Tick => Cost::Slight,
        }
    }

    fn cost_of_wish(&self, wish: &Wish) -> Cost<'_> {
        match wish {
            Wish::Move {
                what: Move::Shuffle | Move::PutShip { .. },
            } => match &self.whereabouts {
                Whereabouts::Inside(stay) => Cost::Placing(&stay.play.view().rules),
                _ => Cost::Slight,
            },
            Wish::Report { .. } if self.review.is_some() => Cost::Study,
            Wish::Review { .. } | Wish::Replay { .. } | Wish::Transfer | Wish::Tally(_) => {
                Cost::Study
            }
            Wish::Move { .. }
            | Wish::Report { .. }
            | Wish::Ping
            | Wish::Prefer(_)
            | Wish::Look { .. }
            | Wish::Enter(_) => Cost::Slight,
        }
    }
}
