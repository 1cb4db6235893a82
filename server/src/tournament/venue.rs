//! What a connection can do at a tournament.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use battleship_game::SeatKey;
use battleship_protocol::{
    Code, Id, JoinTournament, Limit, Order, Refusal, ServerMessage, TournamentState,
};
use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc, oneshot};

use super::audience::{Audience, Follower};
use crate::{
    account::Account,
    room::{Outbox, Rooms},
    store::Unavailable,
};

/// A tournament takes as many watchers as so many rooms, or latecomers would shut its projector out.
const ROOMS_OF_WATCHERS: usize = 10;

/// Something for the director to decide. Each is answered once its outcome is stored.
pub(super) enum Errand {
    /// With `newcomers` false, only for a key that is known already.
    Join {
        join: JoinTournament,
        newcomers: bool,
    },
    Order {
        order: Order,
        by: Option<SeatKey>,
    },
    /// It changes nothing, and is answered once the snapshot is up to date.
    Look,
}

pub(super) type QueuedErrand = (Errand, oneshot::Sender<Result<(), Refusal>>);

/// What a tournament's director shares with the connections.
pub struct Venue {
    pub(super) code: Code,
    pub(super) rooms: Arc<Rooms>,
    pub(super) audience: Mutex<Audience>,
    pub(super) errands: mpsc::Sender<QueuedErrand>,
    /// Asks the director for a round.
    pub(super) alarm: Arc<Notify>,
    /// The store may hold changes that the director lacks.
    pub(super) is_stale: AtomicBool,
}

impl Venue {
    pub(super) fn invalidate(&self) {
        self.is_stale.store(true, Ordering::Release);
        self.alarm.notify_one();
    }

    /// Whether somebody at this account's address follows it, so that its code is no secret there.
    pub fn is_known_to(&self, account: &Arc<Account>) -> bool {
        self.audience.lock().knows(account)
    }

    /// The same, for the room of one of its games under way.
    pub fn shows_game_to(&self, room: Code, account: &Arc<Account>) -> bool {
        let audience = self.audience.lock();
        let mut games = audience
            .snapshot()
            .into_iter()
            .flat_map(|it| &it.standings.games);
        games.any(|game| game.code == room) && audience.knows(account)
    }

    /// How it stands, for a key's holder or for anybody, who does not go on to follow it.
    pub async fn look(&self, key: Option<SeatKey>) -> Result<TournamentState, Refusal> {
        self.run(Errand::Look).await?;
        self.state_for(&self.audience.lock(), key)
    }

    /// Lets a follower in, and answers it. With no `join`, its key must need no entering.
    pub async fn admit(
        self: Arc<Self>,
        follower: Follower,
        join: Option<JoinTournament>,
        newcomers: bool,
        id: &Option<Id>,
    ) -> Result<Following, Refusal> {
        if let Some(JoinTournament {
            token,
            device: Some(device),
            resume: true,
            ..
        }) = join
        {
            self.audience.lock().check_resuming(token.into(), device)?;
        }
        let following = self.enrol(follower)?;
        let errand = join.map_or(Errand::Look, |join| Errand::Join { join, newcomers });
        following.venue.run(errand).await?;
        following.answer(id, false)?;
        Ok(following)
    }

    fn enrol(self: Arc<Self>, follower: Follower) -> Result<Following, Refusal> {
        let (key, outbox) = (follower.key, follower.outbox.clone());
        let mut audience = self.audience.lock();
        let most = ROOMS_OF_WATCHERS * self.rooms.max_spectators as usize;
        if key.is_none() && audience.watchers() >= most {
            let reason = "the tournament has all the spectators it allows";
            return Err(Refusal::past(Limit::MaxSpectators, reason));
        }
        let ticket = audience.add(follower);
        drop(audience);
        Ok(Following {
            venue: self,
            ticket,
            key,
            outbox,
        })
    }

    async fn run(&self, errand: Errand) -> Result<(), Refusal> {
        let (done, outcome) = oneshot::channel();
        self.errands
            .send((errand, done))
            .await
            .map_err(|_| Unavailable)?;
        outcome.await.map_err(|_| Unavailable)?
    }

    fn state_for(
        &self,
        audience: &Audience,
        key: Option<SeatKey>,
    ) -> Result<TournamentState, Refusal> {
        let snapshot = audience.snapshot().ok_or(Unavailable)?;
        let mut state = snapshot.state_for(key, self.rooms.store.now())?;
        state.public_url.clone_from(&self.rooms.public_url);
        Ok(state)
    }
}

/// One connection's place at a tournament. Dropping it leaves.
pub struct Following {
    venue: Arc<Venue>,
    ticket: u64,
    key: Option<SeatKey>,
    outbox: Arc<Outbox>,
}

impl Following {
    /// Carries out an order, and answers it. A refusal is left to the caller to send.
    pub async fn order(&self, order: Order, id: &Option<Id>) -> Result<(), Refusal> {
        self.venue.audience.lock().note_activity(self.ticket);
        let with_results = order == Order::TournamentResults;
        self.venue
            .run(Errand::Order {
                order,
                by: self.key,
            })
            .await?;
        self.answer(id, with_results)
    }

    /// Whether this is a player or the organiser, and that is the room of one of their tournament's games.
    pub fn is_invited_to(&self, room: Code) -> bool {
        let audience = self.venue.audience.lock();
        let is_listed = audience
            .snapshot()
            .is_some_and(|it| it.tournament.rooms().any(|code| code == room));
        self.key.is_some() && is_listed
    }

    fn answer(&self, id: &Option<Id>, with_results: bool) -> Result<(), Refusal> {
        // Under the lock, so that no later state can get in front of this one.
        let mut audience = self.venue.audience.lock();
        let mut state = self.venue.state_for(&audience, self.key)?;
        state.id.clone_from(id);
        if with_results {
            state.results = audience.snapshot().map(|it| it.tournament.reports());
        }
        audience.note_answer(self.ticket, state.game);
        self.outbox.send(ServerMessage::Tournament(Box::new(state)));
        Ok(())
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        self.venue.audience.lock().remove(self.ticket);
        self.venue.alarm.notify_one();
    }
}
