//! The limits on each address, and on connections in all.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
    time::Duration,
};

use battleship_protocol::{ErrorCode, Refusal};
use ipnet::IpNet;
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;

use crate::{
    config::Limits,
    rate::{Meter, Rate},
};

const HOUR: Duration = Duration::from_secs(3600);

/// Who a limit is charged to: an IPv4 address, or the /64 that one IPv6 subscriber is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subscriber(IpAddr);

impl From<IpAddr> for Subscriber {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

pub fn is_trusted(proxies: &[IpNet], address: IpAddr) -> bool {
    proxies
        .iter()
        .any(|network| network.contains(&address.to_canonical()))
}

/// The nearest address that is no trusted proxy. Anything further left is the client's own claim.
pub fn client_address(proxies: &[IpNet], peer: IpAddr, forwarded_for: &str) -> IpAddr {
    let parse = |hop: &str| {
        hop.parse()
            .or_else(|_| {
                hop.parse()
                    .map(|with_port: std::net::SocketAddr| with_port.ip())
            })
            .ok()
    };
    let mut hops = forwarded_for.rsplit(',').map_while(|hop| parse(hop.trim()));
    let mut nearest = peer;
    while is_trusted(proxies, nearest)
        && let Some(hop) = hops.next()
    {
        nearest = hop;
    }
    nearest
}

#[derive(Default)]
struct Account {
    connections: u32,
    rooms: Meter,
    wrong_codes: Meter,
}

pub struct Gate {
    limits: Limits,
    open: Gauge,
    accounts: Mutex<HashMap<Subscriber, Account>>,
}

impl Gate {
    pub fn new(limits: Limits, open: Gauge) -> Self {
        Self {
            limits,
            open,
            accounts: Mutex::default(),
        }
    }

    pub fn enter(self: &Arc<Self>) -> Result<Pass, Refusal> {
        let before = self.open.inc();
        let pass = Pass {
            gate: self.clone(),
            holder: None,
        };
        if before < self.limits.max_connections.into() {
            return Ok(pass);
        }
        Err(Refusal::new(
            ErrorCode::ServerFull,
            "the server has all the connections that it allows",
        ))
    }

    /// Forgets the addresses that have nothing open and owe nothing.
    pub fn prune(&self) {
        let matters = |account: &Account| {
            account.connections > 0
                || !account.rooms.is_rested()
                || !account.wrong_codes.is_rested()
        };
        self.accounts.lock().retain(|_, account| matters(account));
    }
}

/// One open connection. Dropping it gives its place back.
pub struct Pass {
    gate: Arc<Gate>,
    holder: Option<Subscriber>,
}

impl Pass {
    /// Charges the connection to its client. Behind a proxy, only the request says who that is.
    pub fn charge(mut self, client: IpAddr) -> Result<Self, Refusal> {
        let limits = self.gate.limits;
        if self.holder.is_none() {
            self.holder = Some(client.into());
            let open = self.account(|account| {
                account.connections += 1;
                account.connections
            });
            if open > limits.connections_per_address && !limits.no_rate_limits {
                return Err(Refusal::new(
                    ErrorCode::RateLimited,
                    "too many connections from this address",
                ));
            }
        }
        Ok(self)
    }

    pub fn may_create(&self) -> bool {
        let rate = Rate::new(self.gate.limits.rooms_per_hour, HOUR, &self.gate.limits);
        self.account(|account| account.rooms.try_spend(rate))
    }

    pub fn may_guess(&self) -> bool {
        self.account(|account| account.wrong_codes.allows(self.guess_rate()))
    }

    pub fn guessed_wrong(&self) {
        self.account(|account| account.wrong_codes.try_spend(self.guess_rate()));
    }

    fn guess_rate(&self) -> Rate {
        Rate::new(
            self.gate.limits.wrong_codes_per_hour,
            HOUR,
            &self.gate.limits,
        )
    }

    fn account<T>(&self, with: impl FnOnce(&mut Account) -> T) -> T {
        match self.holder {
            Some(holder) => with(self.gate.accounts.lock().entry(holder).or_default()),
            None => with(&mut Account::default()),
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.account(|account| account.connections = account.connections.saturating_sub(1));
        self.gate.open.dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn ipv6_is_counted_by_its_first_64_bits() {
        let same = |a, b| Subscriber::from(ip(a)) == Subscriber::from(ip(b));
        assert!(same("2001:db8:0:1::1", "2001:db8:0:1:ffff::2"));
        assert!(!same("2001:db8:0:1::1", "2001:db8:0:2::1"));
        assert!(same("::ffff:192.0.2.1", "192.0.2.1"));
        assert!(!same("::ffff:192.0.2.1", "::ffff:192.0.2.2"));
    }

    #[test]
    fn only_trusted_proxies_are_believed() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (peer, header, client) in [
            ("192.0.2.9", "198.51.100.1", "192.0.2.9"),
            ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
            ("::ffff:10.0.0.1", "198.51.100.1:4711", "198.51.100.1"),
            (
                "10.0.0.1",
                "203.0.113.7, 198.51.100.1, 10.0.0.2",
                "198.51.100.1",
            ),
            ("10.0.0.1", "203.0.113.7, nonsense", "10.0.0.1"),
            ("10.0.0.1", "", "10.0.0.1"),
        ] {
            assert_eq!(
                client_address(&proxies, ip(peer), header),
                ip(client),
                "{peer} {header}"
            );
        }
    }
}
