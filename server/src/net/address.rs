//! Whose connection it is: the peer's, or that of a client behind a trusted proxy.

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::Once,
};

use hyper::HeaderMap;
use ipnet::IpNet;

/// Who a limit is charged to: an IPv4 address, or the /64 that one IPv6 subscriber is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subscriber(pub IpAddr);

impl From<IpAddr> for Subscriber {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// Any of these shows that a request has come through a proxy, or claims to.
const FORWARDING_HEADERS: [&str; 4] = [
    "x-forwarded-for",
    "x-forwarded-proto",
    "x-real-ip",
    "forwarded",
];

/// The proxies whose word is taken.
pub struct Proxies {
    trusted: Vec<IpNet>,
    advice: Once,
}

impl Proxies {
    pub fn new(trusted: Vec<IpNet>) -> Self {
        let advice = Once::new();
        Self { trusted, advice }
    }

    pub fn is_trusted(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        self.trusted.iter().any(|it| it.contains(&address))
    }

    /// The nearest address that is no trusted proxy. Anything further left is the client's own claim.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        if is_forwarded(headers) && !self.is_trusted(peer) {
            self.advise_trusting(peer.to_canonical());
        }
        let lists = headers.get_all("x-forwarded-for").iter().rev();
        let hops = lists.flat_map(|list| list.to_str().unwrap_or("").rsplit(','));
        let mut hops = hops.map_while(parse_hop);
        let mut nearest = peer;
        while self.is_trusted(nearest)
            && let Some(hop) = hops.next()
        {
            nearest = hop;
        }
        nearest
    }

    fn advise_trusting(&self, proxy: IpAddr) {
        self.advice.call_once(|| {
            tracing::warn!(
                "ignoring the forwarding headers from {proxy}, so all who come through it share \
                its limits. If that is your own proxy or tunnel, and nobody else can connect from \
                there, add --trusted-proxy {proxy}, or in Docker Compose TRUSTED_PROXY={proxy}"
            );
        });
    }
}

fn is_forwarded(headers: &HeaderMap) -> bool {
    FORWARDING_HEADERS
        .iter()
        .any(|&it| headers.contains_key(it))
}

/// Whether a request was made on the server's own computer, and not only passed on there.
pub fn is_from_this_computer(peer: IpAddr, headers: &HeaderMap) -> bool {
    peer.to_canonical().is_loopback() && !is_forwarded(headers)
}

/// Some proxies add the client's port.
fn parse_hop(hop: &str) -> Option<IpAddr> {
    let hop = hop.trim();
    match hop.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => hop.parse().ok(),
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
        let proxies = Proxies::new(vec!["10.0.0.0/8".parse().unwrap()]);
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
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", header.parse().unwrap());
            assert_eq!(
                proxies.client(ip(peer), &headers),
                ip(client),
                "{peer} {header}"
            );
        }
    }
}
