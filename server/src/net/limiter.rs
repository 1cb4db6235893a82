//! The limits on each address, and on connections in all.

use std::{collections::HashMap, net::IpAddr, sync::Arc, time::Duration};

use battleship_protocol::{Limit, Refusal};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::{
    address::Subscriber,
    crowd::{Crowd, Dismissal, too_many_connections},
};
use crate::{
    account::Account,
    config::Limits,
    password::{Fingerprint, WrongPasswords},
    rate::{Meter, Rate},
};

const HOUR: Duration = Duration::from_secs(3600);

/// How far idle connections may pass a limit, so that each has time to show a seat's token.
pub const SPARE_CONNECTIONS: u32 = 64;

/// The time that they have for that.
const TIME_TO_SHOW_A_TOKEN: Duration = Duration::from_secs(3);

/// What one subscriber has open, and has lately spent.
#[derive(Default)]
struct AddressUsage {
    connections: Crowd,
    rooms: Meter,
    wrong_codes: Meter,
    wrong_passwords: WrongPasswords,
    account: Option<Arc<Account>>,
}

impl AddressUsage {
    fn matters(&self) -> bool {
        // A room can hold an account after its connections have closed.
        let is_in_use =
            |account: &Arc<Account>| Arc::strong_count(account) > 1 || !account.is_rested();
        self.connections.open() > 0
            || !self.rooms.is_rested()
            || !self.wrong_codes.is_rested()
            || !self.wrong_passwords.is_rested()
            || self.account.as_ref().is_some_and(is_in_use)
    }
}

#[derive(Default)]
struct Books {
    everyone: Crowd,
    addresses: HashMap<Subscriber, AddressUsage>,
    /// Who each connection is charged to, if anybody yet. One that was dismissed is no longer here.
    holders: HashMap<u64, Option<Subscriber>>,
    last_number: u64,
}

impl Books {
    /// The crowds that a connection is in, each with its limit and how many that allows.
    fn crowds_of(
        &self,
        number: u64,
        limits: &Limits,
    ) -> impl Iterator<Item = (&Crowd, Limit, u32)> {
        let holder = self.holders.get(&number).copied().flatten();
        let usage = holder.and_then(|holder| self.addresses.get(&holder));
        let own = usage.filter(|_| !limits.no_rate_limits).map(|usage| {
            (
                &usage.connections,
                Limit::ConnectionsPerAddress,
                limits.connections_per_address,
            )
        });
        own.into_iter().chain([(
            &self.everyone,
            Limit::MaxConnections,
            limits.max_connections,
        )])
    }

    /// A crowd of this connection's that is past its limit.
    fn overfull(&self, number: u64, limits: &Limits) -> Option<(&Crowd, Limit)> {
        let mut crowds = self.crowds_of(number, limits);
        let (crowd, limit, _) = crowds.find(|&(crowd, _, most)| crowd.open() > most)?;
        Some((crowd, limit))
    }

    /// Closes the oldest other idle connection of each crowd that is past its limit, if that crowd
    /// has more than `spared` idle ones. It gives a limit for which none could be closed.
    fn make_room(&mut self, number: u64, spared: usize, limits: &Limits) -> Option<Limit> {
        let mut unmet = None;
        // The address comes first, since making room there makes room on the server too.
        for limit in [Limit::ConnectionsPerAddress, Limit::MaxConnections] {
            let is_passed =
                |&(crowd, it, most): &(&Crowd, _, _)| it == limit && crowd.open() > most;
            let Some((crowd, ..)) = self.crowds_of(number, limits).find(is_passed) else {
                continue;
            };
            match crowd.oldest_idle(number).filter(|_| crowd.idle() > spared) {
                Some((oldest, dismissal)) => {
                    dismissal.dismiss(limit);
                    self.remove(oldest);
                }
                None => unmet = unmet.or(Some(limit)),
            }
        }
        unmet
    }

    fn remove(&mut self, number: u64) {
        let Some(holder) = self.holders.remove(&number) else {
            return;
        };
        self.everyone.remove(number);
        if let Some(usage) = holder.and_then(|holder| self.addresses.get_mut(&holder)) {
            usage.connections.remove(number);
        }
    }
}

pub struct Limiter {
    limits: Limits,
    open: Gauge,
    server_stopped: CancellationToken,
    books: Mutex<Books>,
}

impl Limiter {
    pub fn new(limits: Limits, open: Gauge, server_stopped: CancellationToken) -> Self {
        Self {
            limits,
            open,
            server_stopped,
            books: Mutex::default(),
        }
    }

    /// Counts a connection, and charges it to its `client` if that is known.
    ///
    /// None is refused here, since any may hold a seat. Past a limit, idle ones make way instead.
    pub fn enter(self: &Arc<Self>, client: Option<IpAddr>) -> Permit {
        self.open.inc();
        let dismissal = Arc::new(Dismissal::new(&self.server_stopped));
        let mut books = self.books.lock();
        books.last_number += 1;
        let number = books.last_number;
        books.holders.insert(number, None);
        books.everyone.add(number, dismissal.clone());
        drop(books);
        let mut permit = Permit {
            limiter: self.clone(),
            number,
            holder: None,
            dismissal,
        };
        permit.arrive(client);
        permit
    }

    /// Forgets the addresses that have nothing open and owe nothing.
    pub fn prune(&self) {
        self.books
            .lock()
            .addresses
            .retain(|_, usage| usage.matters());
    }

    pub fn account_of(&self, client: IpAddr) -> Arc<Account> {
        let mut books = self.books.lock();
        let account = &mut books.addresses.entry(client.into()).or_default().account;
        let open = || Arc::new(Account::new(&self.limits));
        account.get_or_insert_with(open).clone()
    }

    /// Closes a connection that came past a limit, unless it has taken a seat or there is room by now.
    async fn dismiss_if_still_spare(self: Arc<Self>, number: u64, dismissal: Arc<Dismissal>) {
        dismissal
            .token
            .run_until_cancelled(sleep(TIME_TO_SHOW_A_TOKEN))
            .await;
        let mut books = self.books.lock();
        if books.everyone.is_idle(number)
            && let Some((_, limit)) = books.overfull(number, &self.limits)
        {
            dismissal.dismiss(limit);
            books.remove(number);
        }
    }
}

/// One open connection. Dropping it gives its place back.
pub struct Permit {
    limiter: Arc<Limiter>,
    number: u64,
    holder: Option<Subscriber>,
    pub dismissal: Arc<Dismissal>,
}

impl Permit {
    /// Charges the connection to its client. Behind a proxy, only the request says who that is.
    pub fn charge(&mut self, client: IpAddr) {
        if self.holder.is_none() {
            self.arrive(Some(client));
        }
    }

    fn arrive(&mut self, client: Option<IpAddr>) {
        let limiter = &self.limiter;
        let mut books = limiter.books.lock();
        self.holder = client.map(Subscriber::from);
        let Some(holder) = books.holders.get_mut(&self.number) else {
            return;
        };
        *holder = self.holder;
        if let Some(holder) = self.holder {
            let usage = books.addresses.entry(holder).or_default();
            usage.connections.add(self.number, self.dismissal.clone());
        }
        books.make_room(self.number, SPARE_CONNECTIONS as usize, &limiter.limits);
        if books.overfull(self.number, &limiter.limits).is_some() {
            tokio::spawn(
                limiter
                    .clone()
                    .dismiss_if_still_spare(self.number, self.dismissal.clone()),
            );
        }
    }

    /// Asked before taking a new seat, or watching. Past a limit, it closes an idle connection, or refuses.
    pub fn make_room(&self) -> Result<(), Refusal> {
        let mut books = self.limiter.books.lock();
        if !books.everyone.is_idle(self.number) {
            return Ok(());
        }
        match books.make_room(self.number, 0, &self.limiter.limits) {
            Some(limit) => Err(too_many_connections(limit)),
            None => Ok(()),
        }
    }

    /// The connection has entered a room or a tournament, and from now on makes way for none.
    pub fn settle(&self) {
        self.limiter.books.lock().everyone.settle(self.number);
        self.usage(|usage| usage.connections.settle(self.number));
    }

    /// A permit that is charged to nobody yet has an account to itself.
    pub fn account(&self) -> Arc<Account> {
        match self.holder {
            Some(Subscriber(address)) => self.limiter.account_of(address),
            None => Arc::new(Account::new(&self.limiter.limits)),
        }
    }

    /// Spends one of the address's new rooms, if it has any left.
    pub fn may_create(&self) -> bool {
        let limits = &self.limiter.limits;
        let rate = limits.rate(limits.rooms_per_hour, HOUR);
        self.usage(|usage| usage.rooms.try_spend(rate))
    }

    /// Judges a guess at the password, and counts a wrong one against the address.
    pub fn try_password(&self, guess: Fingerprint, right: &Fingerprint) -> Result<(), Refusal> {
        let limits = &self.limiter.limits;
        let rate = limits.rate(limits.wrong_passwords_per_hour, HOUR);
        self.usage(|usage| usage.wrong_passwords.judge(guess, right, rate))
    }

    /// Whether the address is within its limit on wrong codes. Asking spends nothing.
    pub fn may_guess(&self) -> bool {
        self.usage(|usage| usage.wrong_codes.allows(self.guess_rate()))
    }

    pub fn guessed_wrong(&self) {
        self.usage(|usage| usage.wrong_codes.try_spend(self.guess_rate()));
    }

    fn guess_rate(&self) -> Rate {
        let limits = &self.limiter.limits;
        limits.rate(limits.wrong_codes_per_hour, HOUR)
    }

    fn usage<T>(&self, with: impl FnOnce(&mut AddressUsage) -> T) -> T {
        match self.holder {
            Some(holder) => with(
                self.limiter
                    .books
                    .lock()
                    .addresses
                    .entry(holder)
                    .or_default(),
            ),
            None => with(&mut AddressUsage::default()),
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.limiter.books.lock().remove(self.number);
        // For the task that may be waiting to dismiss it.
        self.dismissal.token.cancel();
        self.limiter.open.dec();
    }
}
