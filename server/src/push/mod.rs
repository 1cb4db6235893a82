//! Web Push: telling a player who is away that a game wants them. No move waits for any of it.

mod attention;
mod courier;
mod encryption;
mod endpoint;
mod retries;
mod signer;
mod subscriber;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use battleship_game::Credentials;
use battleship_protocol::{Code, ErrorCode, Refusal, Seat, Status, Subscription};
use parking_lot::Mutex;
use tokio::{
    sync::{OnceCell, Semaphore},
    time::Instant,
};
use tokio_util::sync::CancellationToken;

pub use self::{
    attention::Attention,
    endpoint::{KNOWN_SERVICES, Service},
};
use self::{
    courier::{Courier, Outcome},
    retries::Retries,
    signer::Signer,
    subscriber::{Registration, Subscriber},
};
use crate::{
    Config,
    account::Account,
    blocking,
    store::{Store, Subscriptions, Unavailable},
};

/// Past so many messages under way, new ones are dropped.
const UNDER_WAY: usize = 10_000;

/// The wait before each further try, unless the service names one.
const RETRY_AFTER: [Duration; 3] = [
    Duration::from_secs(10),
    Duration::from_secs(60),
    Duration::from_secs(600),
];

const LONGEST_WAIT: Duration = Duration::from_secs(3600);

/// The least time between two warnings.
const WARNINGS_APART: Duration = Duration::from_secs(60);

/// Something to tell one player.
pub struct Notice {
    pub seat: Seat,
    pub holder: Credentials,
    /// The number of the room's change that it tells of.
    pub change: i64,
    /// All that the message is made from. It has no grid, ship or chat.
    pub status: Status,
}

pub struct Notifier {
    subscriptions: Subscriptions,
    services: Vec<Service>,
    courier: Courier,
    retries: Retries,
    signer: OnceCell<Arc<Signer>>,
    /// How long a connected player has to show that they are looking.
    grace: Duration,
    places: Arc<Semaphore>,
    warned_at: Mutex<Option<Instant>>,
    stopped: CancellationToken,
}

impl Notifier {
    pub fn new(store: Arc<Store>, config: &Config, stopped: CancellationToken) -> Self {
        Self {
            subscriptions: Subscriptions::new(store),
            services: config.push_services.clone(),
            courier: Courier::new(config.push_services.len()),
            retries: Retries::default(),
            signer: OnceCell::new(),
            grace: config.times.push_after,
            places: Arc::new(Semaphore::new(UNDER_WAY)),
            warned_at: Mutex::default(),
            stopped,
        }
    }

    /// What a browser subscribes with.
    pub async fn public_key(&self) -> Result<String, Unavailable> {
        Ok(self.signer().await?.public_key())
    }

    async fn signer(&self) -> Result<&Arc<Signer>, Unavailable> {
        let load = async || {
            let key = self.subscriptions.key(Signer::new_key()).await?;
            Signer::with_key(&key).map(Arc::new).ok_or_else(|| {
                self.warn("the key in the table push_key is damaged: delete its row");
                Unavailable
            })
        };
        self.signer.get_or_try_init(load).await
    }

    /// Sets where a seat's holder is notified. A page says it again on every visit.
    pub async fn subscribe(
        &self,
        (code, seat): (Code, Seat),
        holder: Credentials,
        subscription: Subscription,
        account: &Account,
    ) -> Result<(), Refusal> {
        Subscriber::check(&subscription, &self.services)?;
        self.retries.call_off((code, seat));
        let stored = self.subscriptions.find(code, seat).await?;
        let registration = Registration {
            holder,
            subscription,
        };
        let body = serde_json::to_string(&registration).expect("it has only string keys");
        if stored.is_none_or(|stored| stored.body != body) {
            account.check_storage()?;
            account.note_stored(body.len());
            self.subscriptions.set(code, seat, body).await?;
        }
        Ok(())
    }

    /// With an `endpoint`, a subscription to any other stays.
    pub async fn unsubscribe(
        &self,
        (code, seat): (Code, Seat),
        endpoint: Option<String>,
    ) -> Result<(), Unavailable> {
        let Some(stored) = self.subscriptions.find(code, seat).await? else {
            return Ok(());
        };
        let registration = serde_json::from_str::<Registration>(&stored.body).ok();
        if let Some((registration, endpoint)) = registration.zip(endpoint)
            && registration.subscription.endpoint != endpoint
        {
            return Ok(());
        }
        self.subscriptions.remove(code, seat, stored.body).await
    }

    /// Returns at once. A player with an `attention` is connected, and is told only if they are not looking.
    pub fn notify(self: &Arc<Self>, notice: Notice, attention: Option<&Attention>) {
        let Ok(place) = self.places.clone().try_acquire_owned() else {
            return self.warn("too many are waiting to be sent");
        };
        let is_looking = attention.map(|attention| attention.is_shown_within(self.grace));
        let notifier = self.clone();
        let tell = async move {
            if let Some(is_looking) = is_looking
                && is_looking.await
            {
                return;
            }
            // The store logs its own failures. Boxed, since most of these tasks end above.
            let _ = Box::pin(notifier.send(notice)).await;
            drop(place);
        };
        tokio::spawn(self.stopped.clone().run_until_cancelled_owned(tell));
    }

    async fn send(&self, notice: Notice) -> Result<(), Unavailable> {
        let (code, seat, change) = (notice.status.code, notice.seat, notice.change);
        let Some(stored) = self.subscriptions.find(code, seat).await? else {
            return Ok(());
        };
        let Some(subscriber) = self.subscriber_in(&stored.body, notice.holder) else {
            return Ok(());
        };
        if !self.subscriptions.claim(code, seat, change).await? {
            return Ok(());
        }
        let mut waits = RETRY_AFTER.into_iter();
        loop {
            let fault = match (self.try_once(&subscriber, &notice).await?, waits.next()) {
                (Outcome::Accepted, _) => return Ok(()),
                (Outcome::Gone, _) => {
                    return self.subscriptions.remove(code, seat, stored.body).await;
                }
                (Outcome::NotNow(_, asked), Some(usual)) => {
                    let wait = asked.unwrap_or(usual).min(LONGEST_WAIT);
                    if self.retries.is_due_after(wait, (code, seat)).await
                        && let Some(now) = self.subscriptions.find(code, seat).await?
                        && now.told == change
                        && now.body == stored.body
                    {
                        continue;
                    }
                    // The player has been back, or it has been overtaken or turned off.
                    return Ok(());
                }
                (Outcome::NotNow(fault, _) | Outcome::Failed(fault), _) => fault,
            };
            self.warn(&format!("{}: {fault:#}", subscriber.endpoint.host));
            return Ok(());
        }
    }

    /// `None` if the seat has moved to another device since, or its service is no longer allowed.
    fn subscriber_in(&self, body: &str, holder: Credentials) -> Option<Arc<Subscriber>> {
        let registration: Registration = serde_json::from_str(body).ok()?;
        let subscriber = Subscriber::check(&registration.subscription, &self.services).ok()?;
        (registration.holder == holder).then(|| Arc::new(subscriber))
    }

    async fn try_once(
        &self,
        subscriber: &Arc<Subscriber>,
        notice: &Notice,
    ) -> Result<Outcome, Unavailable> {
        let signer = self.signer().await?.clone();
        let (to, status) = (subscriber.clone(), notice.status.clone());
        let Some(parcel) = blocking::run(move || to.parcel(&status, &signer)).await else {
            return Ok(Outcome::Gone);
        };
        Ok(self.courier.deliver(&subscriber.endpoint, parcel).await)
    }

    fn warn(&self, cause: &str) {
        let mut warned_at = self.warned_at.lock();
        if warned_at.is_none_or(|then| then.elapsed() >= WARNINGS_APART) {
            *warned_at = Some(Instant::now());
            tracing::warn!(cause, "could not send a notification");
        }
    }
}

pub fn turned_off() -> Refusal {
    Refusal::new(
        ErrorCode::BadSubscription,
        "this server sends no notifications",
    )
}
