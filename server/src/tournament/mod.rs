//! Live tournaments, found by their codes.
//!
//! Each has one task, its `Director`, which decides, stores, and arranges the rooms. Connections
//! reach it through its `Venue`, and are told of it by its `Audience`.

mod audience;
mod director;
mod fixtures;
mod ledger;
mod venue;

use std::{collections::HashMap, sync::Arc};

use battleship_game::tournament::Tournament;
use battleship_protocol::{Code, CreateTournament, Lane, Refusal, TournamentPhase};
use parking_lot::Mutex;

pub use self::{
    audience::Follower,
    venue::{Following, Venue},
};
use self::{director::Director, ledger::Ledger};
use crate::{
    account::Account,
    room::{Rooms, check_room},
    store::{Append, Invalidation},
};

pub struct Tournaments {
    rooms: Arc<Rooms>,
    loaded: Mutex<HashMap<Code, Arc<Venue>>>,
}

impl Tournaments {
    pub fn new(rooms: Arc<Rooms>) -> Self {
        let loaded = Mutex::default();
        Self { rooms, loaded }
    }

    /// Stores a new tournament, and gives its code.
    pub async fn create(
        &self,
        create: &CreateTournament,
        mut lane: Option<Lane>,
        account: &Account,
    ) -> Result<Code, Refusal> {
        account.check_storage()?;
        let first = Tournament::found(create)?;
        check_room(create.rules.clone(), account).await?;
        loop {
            let code = self.rooms.draw_code(lane.take());
            let now = self.rooms.store.now();
            let append = Append::of_tournament(code, 0, &first, now, TournamentPhase::Waiting);
            if self.rooms.claim_code(append, account).await? {
                tracing::info!(%code, "tournament created");
                return Ok(code);
            }
        }
    }

    /// The tournament with this code. Its director works for as long as this is held, or games go on.
    pub async fn find(
        self: &Arc<Self>,
        code: Code,
        account: &Account,
    ) -> Result<Arc<Venue>, Refusal> {
        if let Some(venue) = self.loaded(code) {
            return Ok(venue);
        }
        let ledger = Ledger::load(self.rooms.store.clone(), code, account).await?;
        let mut loaded = self.loaded.lock();
        // Another connection may have loaded it meanwhile.
        let venue = loaded
            .entry(code)
            .or_insert_with(|| Director::start(self.clone(), ledger));
        Ok(venue.clone())
    }

    pub fn loaded(&self, code: Code) -> Option<Arc<Venue>> {
        self.loaded.lock().get(&code).cloned()
    }

    /// Whether a code is that of a tournament that this address follows, or of a game under way there.
    pub fn is_known_to(&self, code: Code, account: &Arc<Account>) -> bool {
        let loaded = self.loaded.lock();
        match loaded.get(&code) {
            Some(venue) => venue.is_known_to(account),
            None => loaded.values().any(|it| it.shows_game_to(code, account)),
        }
    }

    /// Has the tournaments in question read the store again.
    pub fn invalidate(&self, invalidation: &Invalidation) {
        let loaded = self.loaded.lock();
        match invalidation {
            Invalidation::Room(code) => loaded.get(code).into_iter().for_each(|it| it.invalidate()),
            Invalidation::Shot(_) => {}
            Invalidation::Everything | Invalidation::OutOfTouch => {
                loaded.values().for_each(|venue| venue.invalidate())
            }
        }
    }

    /// Forgets a tournament if only its director holds it, and says whether that was so.
    fn forget_if_unused(&self, venue: &Arc<Venue>) -> bool {
        let mut loaded = self.loaded.lock();
        // The other is the one that is listed.
        Arc::strong_count(venue) == 2 && loaded.remove(&venue.code).is_some()
    }

    fn forget(&self, venue: &Venue) {
        self.loaded.lock().remove(&venue.code);
    }
}
