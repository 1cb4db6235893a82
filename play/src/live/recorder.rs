//! Follows updates as they arrive, ahead of their telling, so that leaving cannot lose a record.

use battleship_protocol::{Event, Seat, Shot, Update};

use super::room::MOST_SHOTS;
use crate::Record;

#[derive(Default)]
pub struct Recorder {
    /// The number of the game that is being followed.
    game: u32,
    shots: Vec<Shot>,
    is_recorded: bool,
}

impl Recorder {
    /// Gives a game's record once: with the first update in which it is over.
    pub fn follow(&mut self, update: &Update, keeper: Option<Seat>) -> Option<Record> {
        if update.view.game != self.game {
            *self = Self {
                game: update.view.game,
                ..Self::default()
            };
        }
        match &update.event {
            Event::Attached(attached) => self.shots.clone_from(&attached.shots),
            Event::Shot(shot) if self.shots.len() < MOST_SHOTS => self.shots.push(*shot),
            _ => {}
        }
        let is_over = update.view.winner.is_some();
        let was_recorded = std::mem::replace(&mut self.is_recorded, is_over);
        if was_recorded || !is_over {
            return None;
        }
        Record::kept_by(keeper?, &update.view, &self.shots)
    }
}
