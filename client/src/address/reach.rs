//! Who can reach an address, and which addresses are this computer's.

use std::net::Ipv4Addr;

use battleship_play::Reach;
use battleship_system::network::{is_listened_on, is_own_ip, own_ips};

use super::Address;

impl Address {
    /// Judged from the address alone: no name is looked up.
    pub fn reach(&self) -> Reach {
        Reach::of(&self.host)
    }

    /// For `localhost` and the like: the same server at each network address where it listens.
    ///
    /// The likeliest comes first. Any other address has none.
    pub fn on_the_network(&self) -> Vec<Self> {
        if self.reach() != Reach::ThisComputer {
            return Vec::new();
        }
        let mut own = own_ips();
        own.retain(|&ip| is_listened_on((ip, self.port).into()));
        let with_host = |host: String| Self {
            host,
            ..self.clone()
        };
        own.iter().map(|ip| with_host(ip.to_string())).collect()
    }

    /// Spells this computer as `127.0.0.1`, where that reaches the same server.
    ///
    /// A browser cannot open `0.0.0.0`, and `localhost` may mean another address to it.
    pub fn dialable(mut self) -> Self {
        let loopback = Ipv4Addr::LOCALHOST;
        let is_every_address = self.ip().is_some_and(|ip| ip.is_unspecified());
        let is_plain_localhost = self.host == "localhost" && !self.tls;
        if is_every_address || (is_plain_localhost && is_listened_on((loopback, self.port).into()))
        {
            self.host = loopback.to_string();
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
        self.reach() == Reach::ThisComputer || self.ip().is_some_and(is_own_ip)
    }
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
        for own in own_ips() {
            assert!(saved.is_same_server(&std::net::SocketAddr::new(own, 7878).into()));
        }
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
