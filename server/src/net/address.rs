//! Whose connection it is: the peer's, or that of a client behind a trusted proxy.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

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

pub fn is_trusted(proxies: &[IpNet], address: IpAddr) -> bool {
    proxies
        .iter()
        .any(|network| network.contains(&address.to_canonical()))
}

/// The nearest address that is no trusted proxy. Anything further left is the client's own claim.
pub fn client_address(proxies: &[IpNet], peer: IpAddr, forwarded_for: &str) -> IpAddr {
    let mut hops = forwarded_for.rsplit(',').map_while(parse_hop);
    let mut nearest = peer;
    while is_trusted(proxies, nearest)
        && let Some(hop) = hops.next()
    {
        nearest = hop;
    }
    nearest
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
