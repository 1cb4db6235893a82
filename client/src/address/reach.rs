//! Who can reach an address, and which addresses are this computer's.

use std::net::Ipv4Addr;

use battleship_play::Reach;
use battleship_system::network::{is_own_ip, likeliest_own_ip};

use super::Address;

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
