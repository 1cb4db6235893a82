//! Who can reach an address, and which addresses are this computer's.

use std::net::{IpAddr, Ipv4Addr};

use battleship_play::Reach;
use if_addrs::Interface;

use super::Address;

/// How the names of interfaces begin that lead to containers, virtual machines or tunnels.
const VIRTUAL_INTERFACES: [&str; 8] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vEthernet",
    "tun",
    "utun",
];

impl Address {
    /// Judged from the address alone: no name is looked up.
    pub fn reach(&self) -> Reach {
        Reach::of(&self.host)
    }

    /// Puts this computer's network address in the place of `localhost` and the like.
    pub fn for_a_friend(mut self) -> Self {
        if self.reach() == Reach::ThisComputer {
            let own = likeliest_own_ip().unwrap_or(Ipv4Addr::LOCALHOST.into());
            self.host = own.to_string();
        }
        self
    }

    /// Whether two addresses are the same, or differ only in how they name this computer.
    pub fn is_same_server(&self, other: &Self) -> bool {
        let is_same_door =
            self.tls == other.tls && self.port == other.port && self.prefix == other.prefix;
        is_same_door && (self.host == other.host || (self.is_here() && other.is_here()))
    }

    fn is_here(&self) -> bool {
        let has_this_ip = |interface: &Interface| Some(interface.ip()) == self.ip();
        self.reach() == Reach::ThisComputer || interfaces().iter().any(has_this_ip)
    }
}

fn interfaces() -> Vec<Interface> {
    if_addrs::get_if_addrs().unwrap_or_default()
}

/// The address by which a friend on the same network most likely reaches this computer.
fn likeliest_own_ip() -> Option<IpAddr> {
    let mut usable = interfaces();
    usable.retain(|interface| !interface.is_loopback() && !interface.is_link_local());
    let best = usable.into_iter().min_by_key(drawbacks)?;
    Some(best.ip())
}

/// What speaks against an interface, the gravest first.
fn drawbacks(interface: &Interface) -> [bool; 3] {
    let is_down = !interface.is_oper_up();
    let is_virtual = VIRTUAL_INTERFACES
        .iter()
        .any(|start| interface.name.starts_with(start));
    [is_down, is_virtual, interface.ip().is_ipv6()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Address {
        text.parse().unwrap()
    }

    #[test]
    fn every_name_of_this_computer_is_the_same_server_and_nothing_else_is() {
        let saved = address("localhost:7878");
        for same in ["127.0.0.1", "[::1]:7878", "ws://LOCALHOST:7878/ws"] {
            assert!(saved.is_same_server(&address(same)), "{same}");
        }
        assert!(saved.is_same_server(&saved.clone().for_a_friend()));
        for other in [
            "localhost:7879",
            "wss://localhost:7878",
            "localhost:7878/sea",
            "localhost.example.org:7878",
            "203.0.113.9:7878",
        ] {
            assert!(!saved.is_same_server(&address(other)), "{other}");
        }
    }
}
