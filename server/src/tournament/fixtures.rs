//! The rooms of a tournament's games under way, as one node holds them.

use std::{collections::HashMap, sync::Arc};

use battleship_game::{
    Fixture, Glimpse,
    tournament::{Present, Session, Tournament},
};
use battleship_protocol::{Code, Limit, Refusal};
use futures_util::future::join_all;
use tokio::sync::Notify;

use crate::room::{HeldRoom, Rooms, Sighting};

enum Progress {
    /// The room is as its fixture was when this was noted.
    Held(HeldRoom, Fixture),
    /// The code is another room's.
    Taken,
    /// The room could not be made. It is tried again after a while.
    Refused(Refusal),
}

pub struct Fixtures {
    rooms: Arc<Rooms>,
    /// Told when a game ends.
    alarm: Arc<Notify>,
    by_code: HashMap<Code, Progress>,
    /// How many changes the tournament had when every room was last in line with it.
    arranged_for: Option<u64>,
}

impl Fixtures {
    pub fn new(rooms: Arc<Rooms>, alarm: Arc<Notify>) -> Self {
        Self {
            rooms,
            alarm,
            by_code: HashMap::new(),
            arranged_for: None,
        }
    }

    /// How the game in this room stands. `None` unless the room is there.
    pub fn glimpse(&self, code: Code) -> Option<Glimpse> {
        match self.sighting(code)? {
            Sighting::Game(glimpse) => Some(glimpse),
            Sighting::Gone => None,
        }
    }

    fn sighting(&self, code: Code) -> Option<Sighting> {
        match self.by_code.get(&code)? {
            Progress::Held(room, _) => Some(room.lookout.sighting()),
            Progress::Taken => Some(Sighting::Gone),
            Progress::Refused(_) => None,
        }
    }

    pub fn lack_room(&self) -> bool {
        let is_capped = |it: &Progress| matches!(it, Progress::Refused(why) if why.limit == Some(Limit::MaxRooms));
        self.by_code.values().any(is_capped)
    }

    /// Puts what the rooms show to the tournament, which takes each result only once.
    pub fn report_to(&self, session: &mut Session, present: &Present) {
        for &code in self.by_code.keys() {
            match self.sighting(code) {
                Some(Sighting::Game(Glimpse {
                    score: Some(score), ..
                })) => session.record(code, score, present),
                Some(Sighting::Gone) => session.relocate(code, &mut rand::rng()),
                _ => {}
            }
        }
    }

    /// Has the next [`Self::arrange`] try again whatever has failed.
    pub fn retry(&mut self) {
        self.arranged_for = None;
        self.by_code
            .retain(|_, progress| !matches!(progress, Progress::Refused(_)));
        for progress in self.by_code.values() {
            if let Progress::Held(room, _) = progress {
                room.keep_running();
            }
        }
    }

    /// Makes or loads the room of each game under way, and lets go of the rest.
    pub async fn arrange(&mut self, tournament: &Tournament) {
        if self.arranged_for.replace(tournament.stored()) == Some(tournament.stored()) {
            return;
        }
        let mut before = std::mem::take(&mut self.by_code);
        let fixtures = tournament.fixtures().into_iter();
        let steps = fixtures
            .map(|(code, fixture)| self.step(tournament, code, fixture, before.remove(&code)));
        self.by_code = join_all(steps).await.into_iter().collect();
        // A room that was loaded may hold a result already.
        if self.by_code.keys().any(|&code| self.awaits_report(code)) {
            self.alarm.notify_one();
        }
    }

    fn awaits_report(&self, code: Code) -> bool {
        !matches!(
            self.sighting(code),
            None | Some(Sighting::Game(Glimpse { score: None, .. }))
        )
    }

    async fn step(
        &self,
        tournament: &Tournament,
        code: Code,
        wanted: Fixture,
        before: Option<Progress>,
    ) -> (Code, Progress) {
        let progress = match before {
            Some(progress) => progress,
            None => self.hold(tournament, code, &wanted).await,
        };
        match progress {
            Progress::Held(room, known) if !known.has_same_terms(&wanted) => {
                let is_in_line = room.rearrange(&wanted).await.is_ok();
                (
                    code,
                    Progress::Held(room, if is_in_line { wanted } else { known }),
                )
            }
            progress => (code, progress),
        }
    }

    async fn hold(&self, tournament: &Tournament, code: Code, wanted: &Fixture) -> Progress {
        match HeldRoom::arrange(&self.rooms, code, tournament.rules(), wanted, &self.alarm).await {
            Ok(Some((room, found))) => Progress::Held(room, found),
            Ok(None) => Progress::Taken,
            Err(refusal) => {
                if let Some(limit) = refusal.limit {
                    self.rooms.limit_log.note(limit);
                }
                Progress::Refused(refusal)
            }
        }
    }
}
