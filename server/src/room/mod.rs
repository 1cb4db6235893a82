//! Live rooms, found by their codes.

mod audience;
mod autopilot;
mod live;
mod outbox;
mod state;
mod upkeep;

use std::{
    collections::HashMap,
    sync::{
        Arc, Weak,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use battleship_protocol::{Code, Create, ErrorCode, Refusal};
use parking_lot::Mutex;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use self::state::State;
pub use self::{
    live::Room,
    outbox::{Outbox, Outgoing},
    state::Asker,
};
use crate::{
    Config,
    game::{BrokenHistory, Change, Entry, Game},
    metrics::Metrics,
    rate::Rate,
    store::{Store, Unavailable},
};

pub struct Rooms {
    pub store: Arc<Store>,
    pub metrics: Metrics,
    /// Cancelled when the server begins to stop.
    pub stopped: CancellationToken,
    loaded: Mutex<HashMap<Code, Weak<Room>>>,
    /// As of the last count, plus those that this node has created since.
    stored: AtomicI64,
    max_rooms: i64,
    max_spectators: u32,
    chat_rate: Rate,
    claim_after: Duration,
    public_url: Option<String>,
}

impl Rooms {
    pub fn new(store: Arc<Store>, metrics: Metrics, config: &Config) -> Self {
        Self {
            store,
            metrics,
            stopped: CancellationToken::new(),
            loaded: Mutex::default(),
            stored: AtomicI64::new(0),
            max_rooms: config.limits.max_rooms.into(),
            max_spectators: config.limits.max_spectators,
            chat_rate: Rate::new(
                config.limits.chat_per_minute,
                Duration::from_secs(60),
                &config.limits,
            ),
            claim_after: config.times.claim_after,
            public_url: config.public_url().map(str::to_owned),
        }
    }

    /// Opens a room, and seats its creator.
    pub async fn create(
        self: &Arc<Self>,
        create: Create,
        asker: Asker<'_>,
    ) -> Result<Arc<Room>, Refusal> {
        let Create {
            nick,
            token,
            rules,
            computer,
            ..
        } = create;
        let checked = spawn_blocking(move || rules.check_room().map(|()| rules))
            .await
            .map_err(|_| Unavailable)?;
        let rules = checked.map_err(|fault| Refusal::new(ErrorCode::BadRules, fault))?;
        let reserve = |count| (count < self.max_rooms).then_some(count + 1);
        if self
            .stored
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, reserve)
            .is_err()
        {
            return Err(Refusal::new(
                ErrorCode::ServerFull,
                "the server holds all the rooms that it allows",
            ));
        }
        let entry = Entry {
            at: self.store.now(),
            change: Change::Created {
                rules,
                nick,
                key: token.into(),
                computer,
            },
        };
        loop {
            let code = Code::from_random(rand::random());
            let game = Game::replay(code, std::slice::from_ref(&entry))
                .map_err(|fault| broken(code, fault))?;
            if self.store.append(code, 0, &entry, game.phase()).await? {
                tracing::info!(%code, "room created");
                let room = self.keep(code, game);
                room.open(asker).await;
                return Ok(room);
            }
        }
    }

    /// The room with this code, which may be behind the store until it catches up.
    pub async fn find(self: &Arc<Self>, code: Code) -> Result<Arc<Room>, Refusal> {
        if let Some(room) = self.loaded(code) {
            return Ok(room);
        }
        let news = self.store.read(code, 0).await?.ok_or_else(unknown_code)?;
        Ok(self.keep(
            code,
            Game::replay(code, &news.entries).map_err(|fault| broken(code, fault))?,
        ))
    }

    fn loaded(&self, code: Code) -> Option<Arc<Room>> {
        self.loaded.lock().get(&code)?.upgrade()
    }

    /// Keeps a game in memory, unless another connection has loaded the room meanwhile.
    fn keep(self: &Arc<Self>, code: Code, game: Game) -> Arc<Room> {
        let mut loaded = self.loaded.lock();
        loaded
            .get(&code)
            .and_then(Weak::upgrade)
            .unwrap_or_else(|| {
                let state = State::new(code, game, self).into();
                let room = Arc::new(Room {
                    code,
                    rooms: self.clone(),
                    state,
                    refresh_due: false.into(),
                });
                loaded.insert(code, Arc::downgrade(&room));
                self.metrics.rooms_in_memory.inc();
                room
            })
    }

    fn forget(&self, code: Code) {
        self.metrics.rooms_in_memory.dec();
        let mut loaded = self.loaded.lock();
        if loaded
            .get(&code)
            .is_some_and(|room| room.strong_count() == 0)
        {
            loaded.remove(&code);
        }
    }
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

fn unknown_code() -> Refusal {
    Refusal::new(ErrorCode::UnknownCode, "no room has this code")
}

fn broken(code: Code, fault: BrokenHistory) -> Unavailable {
    tracing::error!(%code, %fault, "a room is damaged");
    Unavailable
}
