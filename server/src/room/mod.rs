//! Live rooms, found by their codes.

mod absences;
mod audience;
mod autopilot;
mod chat;
mod fixture;
mod live;
mod loading;
mod outbox;
mod queries;
mod state;
mod summoning;
mod upkeep;

use std::{
    collections::HashMap,
    fmt::Display,
    slice,
    sync::{
        Arc, Weak,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use battleship_game::{Change, Credentials, Entry, Game};
use battleship_protocol::{Code, Create, ErrorCode, Lane, Level, Limit, Refusal, Rules, Token};
use parking_lot::Mutex;
use tokio::sync::{OnceCell, RwLock};
use tokio_util::sync::CancellationToken;

use self::{chat::ChatLimit, state::RoomState};
pub use self::{
    fixture::{HeldRoom, Sighting},
    live::Room,
    outbox::{Outbox, Outgoing},
    state::ReplyTo,
};
use crate::{
    Config,
    account::Account,
    limit_log::LimitLog,
    metrics::Metrics,
    password::Fingerprint,
    push::Notifier,
    store::{Append, Store, Unavailable},
};

pub struct Rooms {
    pub store: Arc<Store>,
    pub metrics: Metrics,
    /// Cancelled when the server begins to stop.
    pub stopped: CancellationToken,
    /// `None` if the server sends no notifications.
    pub notifier: Option<Arc<Notifier>>,
    pub chat_limit: ChatLimit,
    pub limit_log: LimitLog,
    /// What a connection must give before it asks for [`Rooms::create`].
    pub create_password: Option<Fingerprint>,
    loaded: Mutex<HashMap<Code, Weak<Room>>>,
    /// As of the last count, plus those that this node has created since.
    stored: AtomicI64,
    /// Shared while a room is being created, and exclusive during a count, which would miss it.
    counting: RwLock<()>,
    first_count: OnceCell<()>,
    max_rooms: i64,
    pub max_spectators: u32,
    /// Pays for the clock's work and for upkeep, so that no player's queue can hold it up.
    own_account: Arc<Account>,
    claim_after: Duration,
    pub public_url: Option<String>,
}

impl Rooms {
    pub fn new(store: Arc<Store>, metrics: Metrics, config: &Config) -> Self {
        let stopped = CancellationToken::new();
        let notifier = || Arc::new(Notifier::new(store.clone(), config, stopped.clone()));
        Self {
            notifier: (!config.no_push).then(notifier),
            store,
            metrics,
            stopped,
            loaded: Mutex::default(),
            stored: AtomicI64::new(0),
            counting: RwLock::default(),
            first_count: OnceCell::new(),
            max_rooms: config.limits.max_rooms.into(),
            max_spectators: config.limits.max_spectators,
            chat_limit: ChatLimit::new(&config.limits),
            limit_log: LimitLog::default(),
            create_password: config.create_password,
            own_account: Arc::new(Account::new(&config.limits)),
            claim_after: config.times.claim_after,
            public_url: config.public_url().map(str::to_owned),
        }
    }

    /// Opens a room, and seats its creator.
    pub async fn create(
        self: &Arc<Self>,
        create: Create,
        mut lane: Option<Lane>,
        account: &Arc<Account>,
        reply_to: ReplyTo<'_>,
    ) -> Result<Arc<Room>, Refusal> {
        let Create {
            nick,
            token,
            rules,
            computer,
            history,
            device,
            ..
        } = create;
        // Nothing is stored of a player that their opponent has no use for.
        let useful = history
            .on_grid(rules.size())
            .filter(|_| computer == Some(Level::Admiral));
        let history = useful.cloned().collect();
        account.check_storage()?;
        let rules = check_room(rules, account).await?;
        let entry = Entry {
            at: self.store.now(),
            change: Change::Created {
                rules,
                nick,
                key: token.into(),
                computer,
                history,
                device: device.map(Into::into),
            },
        };
        loop {
            let code = self.draw_code(lane.take());
            if let Some(room) = self.store_new_room(code, &entry, account).await? {
                room.open(reply_to).await;
                return Ok(room);
            }
        }
    }

    /// A code that may be free. Give a lane only for the first try, since it might be full.
    pub fn draw_code(&self, lane: Option<Lane>) -> Code {
        let code = Code::from_random(rand::random());
        match lane {
            Some(lane) if self.store.is_shared() => code.in_lane(lane),
            _ => code,
        }
    }

    /// Stores a room's first change. `None` if its code is taken.
    async fn store_new_room(
        self: &Arc<Self>,
        code: Code,
        entry: &Entry,
        account: &Arc<Account>,
    ) -> Result<Option<Arc<Room>>, Refusal> {
        let game =
            Game::replay(code, slice::from_ref(entry)).map_err(|fault| broken(code, fault))?;
        let phase = game.phase();
        let append = Append::new(code, 0, entry, phase, game.time_allowed(phase));
        if !self.claim_code(append, account).await? {
            return Ok(None);
        }
        tracing::info!(%code, "room created");
        Ok(Some(self.keep(code, game, account)))
    }

    /// Stores the first change under a code, if the cap on rooms allows. Says whether the code was free.
    pub async fn claim_code(&self, first: Append, account: &Account) -> Result<bool, Refusal> {
        self.count_once().await?;
        let _no_count_meanwhile = self.counting.read().await;
        self.reserve_room()?;
        account.note_stored(first.text_bytes());
        let was_free = self.store.append(first).await?;
        if !was_free {
            self.stored.fetch_sub(1, Ordering::Relaxed);
        }
        Ok(was_free)
    }

    /// Counts one more room against the cap.
    fn reserve_room(&self) -> Result<(), Refusal> {
        let one_more = |count| (count < self.max_rooms).then_some(count + 1);
        let reserved = self
            .stored
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more);
        if reserved.is_err() {
            let reason = "the server holds all the rooms that it allows";
            return Err(Refusal::past(Limit::MaxRooms, reason));
        }
        Ok(())
    }

    /// The room with this code, which may be behind the store until it catches up.
    pub async fn find(
        self: &Arc<Self>,
        code: Code,
        account: &Arc<Account>,
    ) -> Result<Arc<Room>, Refusal> {
        if let Some(room) = self.loaded(code) {
            return Ok(room);
        }
        let loaded = self.load(code, account).await?;
        Ok(self.keep(code, loaded.game, account))
    }

    fn loaded(&self, code: Code) -> Option<Arc<Room>> {
        self.loaded.lock().get(&code)?.upgrade()
    }

    /// Keeps a game in memory, unless another connection has loaded the room meanwhile.
    fn keep(self: &Arc<Self>, code: Code, game: Game, payer: &Arc<Account>) -> Arc<Room> {
        let mut loaded = self.loaded.lock();
        if let Some(room) = loaded.get(&code).and_then(Weak::upgrade) {
            return room;
        }
        let room = Arc::new(Room {
            code,
            rooms: self.clone(),
            state: RoomState::new(code, game, payer.clone(), self).into(),
            viewers: 0.into(),
            refresh_due: false.into(),
        });
        loaded.insert(code, Arc::downgrade(&room));
        self.metrics.rooms_in_memory.inc();
        room
    }

    /// Follows a room's drop. By then its code may belong to a newer copy, which stays.
    fn forget(&self, code: Code) {
        self.metrics.rooms_in_memory.dec();
        let mut loaded = self.loaded.lock();
        if let Some(room) = loaded.get(&code)
            && room.strong_count() == 0
        {
            loaded.remove(&code);
        }
    }
}

/// Refuses a fleet that does not fit its grid. The search is too slow for a worker thread.
pub async fn check_room(rules: Rules, account: &Account) -> Result<Rules, Refusal> {
    let queue = account.placing(&rules);
    let search = move || rules.check_room().map(|()| rules);
    let checked = queue.run(search).await;
    checked.map_err(|fault| Refusal::new(ErrorCode::BadRules, fault))
}

impl From<Unavailable> for Refusal {
    fn from(_: Unavailable) -> Self {
        Self::new(
            ErrorCode::Unavailable,
            "the store failed: join again and read the view",
        )
    }
}

pub fn not_in_game() -> Refusal {
    Refusal::new(ErrorCode::NotInGame, "this connection holds no seat")
}

pub fn is_a_tournament() -> Refusal {
    let reason = "this code is a tournament's: send `join_tournament` or `watch_tournament`";
    Refusal::new(ErrorCode::IsTournament, reason)
}

pub fn credentials(token: Token, device: Option<Token>) -> Credentials {
    Credentials {
        key: token.into(),
        device: device.map(Into::into),
    }
}

pub fn broken(code: Code, fault: impl Display) -> Unavailable {
    tracing::error!(%code, %fault, "a room is damaged");
    Unavailable
}
